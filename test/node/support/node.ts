// What a test on the real node uses. All files share the node, so keep to your own namespaces.
import { inject } from 'vitest';
import { PODS } from '../../../src/kube/builtins.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { BUSYBOX } from './images.ts';

/**
 * Gives the `cluster`, the Node's `name`, the `address` at which pods reach a test's own servers, and a client of the
 * `gateway`: the chart's pod, or with --no-image one in this process. Await it at the top of a file.
 */
export async function realNode() {
  const { name, address, kinds, gatewayUrl } = inject('node');
  const cluster = sharedCluster();
  const gateway = gatewayUrl
    ? clientOf(gatewayUrl, cluster.tokens.admin)
    : await gatewayOn(cluster, { resources: kinds, writable: kinds });
  const pods = (namespace, app) => cluster.list(PODS, { namespace, labelSelector: app && `app=${app}` });
  return { name, address, cluster, gateway, pods };
}

/** A container that runs a shell script in BusyBox. */
export const shell = (script) => ({ name: 'main', image: BUSYBOX, command: ['sh', '-c', script] });

export const BEHAVIOURS = {
  works: shell('sleep 86400'),
  'crashes at once': shell('exit 1'),
  'crashes late': shell('sleep 2; exit 1'),
  'never becomes ready': { ...shell('sleep 86400'), readinessProbe: { tcpSocket: { port: 80 } } },
};

/** The manifest of a Pod, a Job, or a workload of `apps/v1`, with one container. `pod` adds to the pod's spec. */
export function manifestOf(kind, name, container, { pod, ...spec } = {}) {
  const labels = { app: name };
  // As a container's first process, a shell ignores SIGTERM, and so uses up any grace period.
  const podSpec = { containers: [container], terminationGracePeriodSeconds: 1, ...pod };
  if (kind === 'Pod') return { apiVersion: 'v1', kind, metadata: { name, labels }, spec: podSpec };
  const template = { metadata: { labels }, spec: podSpec };
  if (kind === 'Job') {
    template.spec = { restartPolicy: 'Never', ...podSpec };
    return { apiVersion: 'batch/v1', kind, metadata: { name }, spec: { backoffLimit: 0, template, ...spec } };
  }
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name },
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

/** The gateway's REST path of the manifest's collection. */
export function collectionOf(namespace, { apiVersion, kind }) {
  const group = apiVersion.includes('/') ? `.${apiVersion.split('/')[0]}` : '';
  return `/v1/namespaces/${namespace}/${kind.toLowerCase()}s${group}`;
}
