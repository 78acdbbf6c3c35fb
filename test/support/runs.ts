import { JOBS, NODES, PODS } from '../../src/kube/builtins.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { startKubelet } from '../../src/sandbox/kubelet/kubelet.ts';
import { EXIT_ANNOTATION } from '../../src/sandbox/kubelet/script.ts';
import { memoryLog } from './gateway.ts';
import { until } from './waiting.ts';

/** A Job's spec for the simulated kubelet. With `seconds: 'forever'` it runs until the stage's `finish`. */
export function simulatedJob({ seconds = 0, exitCode = 0, log = 'Built $(COMMIT)', waiting, ...jobSpec } = {}) {
  const env = Object.entries({ SECONDS: seconds, EXIT_CODE: exitCode, LOG: log, WAITING: waiting })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ({ name: `SIMULATE_${name}`, value: `${value}` }));
  const container = { name: 'main', image: 'alpine', terminationMessagePolicy: 'FallbackToLogsOnError', env };
  return { backoffLimit: 0, template: { spec: { restartPolicy: 'Never', containers: [container] } }, ...jobSpec };
}

/** A namespace with a simulated kubelet, for one test and its GitJob `site`. `context` is the test's own. */
export async function stage(cluster, context, { script } = {}) {
  const namespace = await cluster.namespace('run');
  const node = { metadata: { name: namespace } };
  const kubelet = await startKubelet({ plane: cluster, log: memoryLog().log, nodes: [node], namespace, script });
  context.onTestFinished(async () => {
    await kubelet.stop();
    await cluster.delete(NODES, node.metadata);
  });
  const key = { namespace, name: 'site' };
  const self = {
    cluster,
    context,
    namespace,
    key,
    collection: `/v1/namespaces/${namespace}/gitjobs`,
    path: `/v1/namespaces/${namespace}/gitjobs/site`,
    manifest: (git, job, { metadata, ...spec } = {}) => ({
      apiVersion: 'gitjob.cattle.io/v1',
      kind: 'GitJob',
      metadata: { ...key, ...metadata },
      spec: { git, syncInterval: 1, jobSpec: simulatedJob(job), ...spec },
    }),
    create: (...args) => cluster.create(GITJOBS, self.manifest(...args)),
    read: (name = key.name) => cluster.get(GITJOBS, { namespace, name }),
    patch: (change, subresource) => cluster.patch(GITJOBS, key, change, subresource),
    jobs: () => cluster.list(JOBS, { namespace }),
    /** The running pod of the Job with these annotations. */
    runningPod: (annotations = {}) =>
      until(async () => {
        const wanted = (await self.jobs())
          .filter(({ metadata }) => Object.entries(annotations).every(([k, v]) => metadata.annotations[k] === `${v}`))
          .map(({ metadata }) => metadata.uid);
        return (await cluster.list(PODS, { namespace })).find(
          ({ metadata, status }) => status.phase === 'Running' && wanted.includes(metadata.ownerReferences?.[0].uid),
        );
      }),
    async finish(annotations, exitCode = 0) {
      const { metadata } = await self.runningPod(annotations);
      await cluster.patch(PODS, metadata, { metadata: { annotations: { [EXIT_ANNOTATION]: `${exitCode}` } } });
    },
  };
  return self;
}

/** For a stage's `create` or `manifest`: a later run stops the running Job. */
export const REPLACES = { metadata: { annotations: { 'kubegate.dev/concurrency': 'replace' } } };
