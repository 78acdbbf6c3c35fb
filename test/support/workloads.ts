import { NODES, PODS } from '../../src/kube/builtins.ts';
import { startKubelet } from '../../src/sandbox/kubelet/kubelet.ts';
import { READY_ANNOTATION } from '../../src/sandbox/kubelet/script.ts';
import { ref } from './cluster.ts';
import { cleanUp, memoryLog } from './gateway.ts';

export const WORKLOADS = {
  Deployment: ref('apps/v1', 'Deployment', 'deployments'),
  ReplicaSet: ref('apps/v1', 'ReplicaSet', 'replicasets'),
  StatefulSet: ref('apps/v1', 'StatefulSet', 'statefulsets'),
  DaemonSet: ref('apps/v1', 'DaemonSet', 'daemonsets'),
  CronJob: ref('batch/v1', 'CronJob', 'cronjobs'),
};

/**
 * A new namespace, with Nodes and a simulated kubelet of its own. They end with the test or, at the top of a file, with
 * the file. A concurrent test passes its `context`. `node` is merged into each Node's manifest.
 */
export async function workloadStage(cluster, { context, nodes: count = 1, node, script } = {}) {
  const namespace = await cluster.namespace('work');
  // Without this, a DaemonSet would want a pod on the Nodes of every other test.
  const nodeSelector = { stage: namespace };
  const names = Array.from({ length: count }, (_, index) => `${namespace}-${index}`);
  const nodes = names.map((name) => ({
    ...node,
    metadata: { name, labels: { ...node?.metadata?.labels, ...nodeSelector } },
  }));
  const kubelet = await startKubelet({ plane: cluster, log: memoryLog().log, nodes, namespace, script });
  (context?.onTestFinished ?? cleanUp)(async () => {
    await kubelet.stop();
    await Promise.all(names.map((name) => cluster.delete(NODES, { name })));
  });

  /** Its container is called `main`. `env` is a map, `pod` adds to the pod's spec, and the rest to the object's spec. */
  function manifest(kind, name, { image = 'web:1', env = {}, pod, ...spec } = {}) {
    const variables = Object.entries(env).map(([name, value]) => ({ name, value: `${value}` }));
    const labels = { app: name };
    const podSpec = { nodeSelector, containers: [{ name: 'main', image, env: variables }], ...pod };
    const jobTemplate = { spec: { backoffLimit: 0, template: { spec: { restartPolicy: 'Never', ...podSpec } } } };
    const usual =
      kind === 'CronJob'
        ? { schedule: '0 0 29 2 *', jobTemplate }
        : { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } };
    const { group, version } = WORKLOADS[kind];
    return { apiVersion: `${group}/${version}`, kind, metadata: { namespace, name }, spec: { ...usual, ...spec } };
  }

  return {
    namespace,
    nodes: names,
    nodeSelector,
    manifest,
    create: (kind, name, options) => cluster.create(WORKLOADS[kind], manifest(kind, name, options)),
    read: (kind, name) => cluster.get(WORKLOADS[kind], { namespace, name }),
    pods: (app) => cluster.list(PODS, { namespace, labelSelector: app && `app=${app}` }),
    setReady: ({ metadata }, ready) =>
      cluster.patch(PODS, metadata, { metadata: { annotations: { [READY_ANNOTATION]: `${ready}` } } }),
  };
}
