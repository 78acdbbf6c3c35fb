/** The resource metrics API, which metrics-server serves and `kubectl top` reads. */
import type { ResourceRef } from './object.ts';

export const METRICS_API = { group: 'metrics.k8s.io', version: 'v1beta1' };
export const NODE_METRICS: ResourceRef = { ...METRICS_API, plural: 'nodes', kind: 'NodeMetrics', namespaced: false };
export const POD_METRICS: ResourceRef = { ...METRICS_API, plural: 'pods', kind: 'PodMetrics', namespaced: true };

/** As quantities. */
export interface Usage {
  cpu?: string;
  memory?: string;
}

/** A NodeMetrics has `usage`, and a PodMetrics `containers`. */
export interface Metrics {
  metadata: { name: string; namespace?: string | undefined; labels?: Record<string, string> | undefined };
  usage?: Usage;
  containers?: { name: string; usage?: Usage }[] | null;
}
