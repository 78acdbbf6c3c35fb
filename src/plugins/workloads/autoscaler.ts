import type { V1HorizontalPodAutoscaler, V2HorizontalPodAutoscaler } from '@kubernetes/client-node';
import type { Stored } from '../../kube/builtins.ts';
import { own } from '../../kube/object.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { AGE, count, text, texts } from '../core/tableColumns.ts';
import { outdatedBy } from '../undatedStatus.ts';
import { autoscalerHealth } from './autoscalerHealth.ts';

/** Either version can be the one that is served. */
type Autoscaler = Stored<V2HorizontalPodAutoscaler> & Stored<V1HorizontalPodAutoscaler>;

interface Amount {
  value?: string;
  averageValue?: string;
  averageUtilization?: number;
}

/** What the five types of metric have in common, in the spec and in the status. Only a resource has a name. */
interface Metric {
  name?: string;
  target?: Amount;
  current?: Amount;
}

const UNKNOWN = '<unknown>';

export const HORIZONTAL_POD_AUTOSCALER: KindDefinition<Autoscaler> = {
  group: 'autoscaling',
  plural: 'horizontalpodautoscalers',
  health: autoscalerHealth,
  // New metrics may mend a failure. In a healthy status, the list of those that were read shows whether they are new.
  rollout: outdatedBy(
    (changed, written) =>
      changed.includes('scaleTargetRef') ||
      (changed.includes('metrics') && autoscalerHealth(written).health === 'FAILED'),
  ),
  columns: [
    text('reference', "kubectl's REFERENCE, such as Deployment/web.", ({ spec }) =>
      spec ? `${spec.scaleTargetRef.kind}/${spec.scaleTargetRef.name}` : undefined,
    ),
    texts('targets', "kubectl's TARGETS, all of them, such as cpu: 35%/80%.", targets),
    count('minPods', "kubectl's MINPODS.", ({ spec }) => spec?.minReplicas),
    count('maxPods', "kubectl's MAXPODS.", ({ spec }) => spec?.maxReplicas),
    count('replicas', "kubectl's REPLICAS: how many pods there are now.", ({ status }) => status?.currentReplicas),
    AGE,
  ],
};

function targets({ spec, status }: Autoscaler): string[] {
  // autoscaling/v1 has fields for CPU alone.
  if (spec?.targetCPUUtilizationPercentage !== undefined)
    return [`cpu: ${percent(status?.currentCPUUtilizationPercentage)}/${percent(spec.targetCPUUtilizationPercentage)}`];
  return (spec?.metrics ?? []).map((metric, index) => {
    // The metric of type ContainerResource is in the field containerResource, and so on.
    const field = metric.type.replace(/^./, (first) => first.toLowerCase());
    const { current } = (own(status?.currentMetrics?.[index], field) ?? {}) as Metric;
    return describeMetric(metric.type, { ...(own(metric, field) as Metric), current });
  });
}

function describeMetric(type: string, { name, target = {}, current = {} }: Metric): string {
  const prefix = name ? `${name}: ` : '';
  if (target.averageValue !== undefined) {
    const suffix = type === 'Object' || type === 'External' ? ' (avg)' : '';
    return `${prefix}${current.averageValue ?? UNKNOWN}/${target.averageValue}${suffix}`;
  }
  if (name) return `${prefix}${percent(current.averageUtilization)}/${percent(target.averageUtilization)}`;
  return `${current.value ?? UNKNOWN}/${target.value}`;
}

function percent(value: number | undefined): string {
  return value === undefined ? UNKNOWN : `${value}%`;
}
