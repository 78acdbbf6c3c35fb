// The simulated kubelet under Kubernetes' real workload controllers, as kubectl sees them.
import { describe, test } from 'vitest';
import { EVENTS, PODS } from '../../src/kube/builtins.ts';
import { sharedCluster } from '../support/cluster.ts';
import { eventually, until } from '../support/waiting.ts';
import { workloadStage } from '../support/workloads.ts';

const cluster = sharedCluster();

async function stageFor(context, options) {
  const stage = await workloadStage(cluster, { context, ...options });
  const { namespace } = stage;
  return {
    ...stage,
    kubectl: (...args) => cluster.kubectl(['--namespace', namespace, ...args]),
    warnings: () => cluster.list(EVENTS, { namespace, fieldSelector: 'type=Warning,involvedObject.kind=Pod' }),
    podWaiting: (reason) =>
      until(async () =>
        (await stage.pods()).find(({ status }) => status.containerStatuses?.[0].state.waiting?.reason === reason),
      ),
  };
}

describe.concurrent('the simulated kubelet', () => {
  test.for([
    ['Deployment', { replicas: 2, minReadySeconds: 1 }],
    ['StatefulSet', { replicas: 2 }],
    ['DaemonSet', {}],
  ])('lets a %s roll out over two Nodes, and then change its image', async ([kind, spec], context) => {
    const { create, kubectl, pods, nodes } = await stageFor(context, { nodes: 2 });
    await create(kind, 'web', spec);
    await kubectl('rollout', 'status', `${kind}/web`);
    context.expect((await pods()).map(({ spec }) => spec.nodeName).sort()).toEqual(nodes);
    await kubectl('set', 'image', `${kind}/web`, 'main=web:2');
    await kubectl('rollout', 'status', `${kind}/web`);
    await eventually(async () =>
      context.expect((await pods()).map(({ spec }) => spec.containers[0].image)).toEqual(['web:2', 'web:2']),
    );
  });

  test("runs a CronJob's Job", async (context) => {
    const { create, kubectl } = await stageFor(context);
    await create('CronJob', 'report', { env: { SIMULATE_SECONDS: 0, SIMULATE_LOG: 'done' } });
    await kubectl('create', 'job', 'now', '--from=cronjob/report');
    await kubectl('wait', 'job/now', '--for=condition=Complete', '--timeout=90s');
    context.expect(await kubectl('logs', 'job/now')).toBe('done\n');
  });

  test('fails to pull the tag "missing", until the progress deadline passes', async (context) => {
    const { create, kubectl, podWaiting, warnings } = await stageFor(context);
    await create('Deployment', 'web', { image: 'web:missing', progressDeadlineSeconds: 1 });
    const pod = await podWaiting('ImagePullBackOff');
    context.expect(pod.status.phase).toBe('Pending');
    context
      .expect(await warnings())
      .toMatchObject([
        { message: 'Failed to pull image "web:missing": not found', involvedObject: { uid: pod.metadata.uid } },
        { message: 'Error: ImagePullBackOff' },
      ]);
    await context.expect(kubectl('rollout', 'status', 'deployment/web')).rejects.toThrow(/progress deadline/);
    await context.expect(kubectl('logs', pod.metadata.name, '--previous')).rejects.toThrow(/previous terminated/);
  });

  test('restarts the tag "crash", keeping its previous log and counting its warnings', async (context) => {
    const { create, kubectl, podWaiting, warnings } = await stageFor(context);
    const env = { SIMULATE_SECONDS: 0, SIMULATE_BACKOFF_SECONDS: 2, SIMULATE_LOG: 'a\npanic' };
    await create('Deployment', 'web', { image: 'web:crash', env });
    const { metadata, status } = await podWaiting('CrashLoopBackOff');
    context.expect(status.containerStatuses[0].lastState.terminated.exitCode).toBe(1);
    const log = await kubectl('logs', metadata.name, '--previous', '--timestamps', '--tail=1');
    context.expect(log).toMatch(/^\d{4}-\S+\.\d{9}Z panic\n$/);
    context.expect(await kubectl('logs', metadata.name, '--since-time=2999-01-01T00:00:00Z')).toBe('');
    await until(async () => (await warnings()).some(({ reason, count }) => reason === 'BackOff' && count > 1));
  });

  test('holds the tag "unready" until it is told otherwise, and lets it take its time to stop', async (context) => {
    const { create, kubectl, pods, warnings, setReady } = await stageFor(context);
    await create('Deployment', 'web', { image: 'web:unready', env: { SIMULATE_STOP_SECONDS: 'forever' } });
    await until(async () => (await warnings()).some(({ reason }) => reason === 'Unhealthy'));
    const [pod] = await pods();
    context.expect(pod.status).toMatchObject({ phase: 'Running', containerStatuses: [{ ready: false }] });
    await setReady(pod, true);
    await kubectl('rollout', 'status', 'deployment/web');
    await kubectl('delete', 'pod', pod.metadata.name, '--wait=false', '--grace-period=600');
    await until(async () => (await pods()).filter(({ status }) => status.phase === 'Running').length === 2);
    await kubectl('delete', 'pod', pod.metadata.name, '--grace-period=1');
    context.expect(await cluster.get(PODS, pod.metadata)).toBeUndefined();
  });

  test('schedules a pod only once its Node has room', async (context) => {
    const { create, kubectl, warnings } = await stageFor(context, { node: { status: { allocatable: { cpu: '1' } } } });
    const pod = { containers: [{ name: 'main', image: 'web:1', resources: { requests: { cpu: '600m' } } }] };
    await create('Deployment', 'first', { pod });
    await kubectl('rollout', 'status', 'deployment/first');
    await create('Deployment', 'second', { pod });
    const { message } = await until(async () => (await warnings())[0]);
    context.expect(message).toBe('0/1 nodes are available: 1 Insufficient cpu.');
    await kubectl('delete', 'deployment/first');
    await kubectl('rollout', 'status', 'deployment/second');
  });
});
