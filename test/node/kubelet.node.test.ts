// Holds the sandbox's simulated kubelet, on which most other tests rely, to what the real one does.
import { afterAll, test, vi } from 'vitest';
import { Reflector } from '../../src/cluster/cache/reflector.ts';
import { NODES, PODS } from '../../src/kube/builtins.ts';
import { startKubelet } from '../../src/sandbox/kubelet/kubelet.ts';
import { memoryLog } from '../support/gateway.ts';
import { eventually } from '../support/waiting.ts';
import { BEHAVIOURS, manifestOf, realNode, shell } from './support/node.ts';

const { cluster, name: realName } = await realNode();
const namespace = await cluster.namespace('kubelet');
const { log } = memoryLog();

// The taint keeps other tests' pods off this Node. The pods here name their Node, so they pass no scheduler.
const node = { metadata: { name: namespace }, spec: { taints: [{ key: 'simulated', effect: 'NoSchedule' }] } };
const simulated = await startKubelet({ plane: cluster, log, nodes: [node], namespace });
const pods = new Reflector(PODS, { client: cluster.client, log, namespace });
afterAll(async () => {
  pods.stop();
  await simulated.stop();
  await cluster.delete(NODES, node.metadata);
});

/** One status of a pod in words, or undefined until its container has started. */
function describeStatus({ phase, conditions, containerStatuses: [container] = [] }) {
  if (!container?.containerID) return undefined;
  const { state, lastState, restartCount, ready, started } = container;
  const readyCondition = conditions.find(({ type }) => type === 'Ready');
  const isReadySinceStart = readyCondition.lastTransitionTime >= state.running?.startedAt;
  return [
    phase,
    state.running ? 'running' : state.terminated ? `exited ${state.terminated.exitCode}` : state.waiting.reason,
    `restarts ${restartCount}`,
    `last exit ${lastState.terminated?.exitCode ?? 'none'}`,
    `started ${started}, ready ${ready}, Ready ${readyCondition.status}`,
    ...(ready && restartCount === 0 ? [`Ready since its start ${isReadySinceStart}`] : []),
  ].join(', ');
}

/** Creates a pod, and gives the list to which each of its statuses is added as it first appears. */
async function play(name, nodeName, container, pod) {
  const seen = [];
  pods.store.listen(({ object }) => {
    const status = object?.metadata.name === name && describeStatus(object.status);
    if (status && !seen.includes(status)) seen.push(status);
  });
  const { spec } = manifestOf('Pod', name, container, { pod: { nodeName, ...pod } });
  await cluster.create(PODS, { metadata: { namespace, name }, spec });
  return seen;
}

const probe = { readinessProbe: BEHAVIOURS['never becomes ready'].readinessProbe };
const crash = (seconds) => ({
  env: [
    { name: 'SIMULATE_EXIT_CODE', value: '1' },
    { name: 'SIMULATE_SECONDS', value: `${seconds}` },
  ],
});
const SECOND_CRASH = /exited 1, restarts 1|CrashLoopBackOff/;

// Each row: the real container, what makes a simulated one do the same, the status to play up to, and the pod's spec.
test.concurrent.for([
  ['works', BEHAVIOURS.works, {}, /running/],
  ['never becomes ready', BEHAVIOURS['never becomes ready'], { image: 'web:unready' }, /running/],
  ['crashes at once', BEHAVIOURS['crashes at once'], { image: 'web:crash' }, SECOND_CRASH],
  ['crashes late', shell('sleep 5; exit 1'), crash(5), /running, restarts 2/],
  ['crashes behind a probe', { ...shell('sleep 5; exit 1'), ...probe }, { ...crash(5), ...probe }, SECOND_CRASH],
  ['fails for good', shell('sleep 5; exit 1'), crash(5), /^Failed/, { restartPolicy: 'Never' }],
])(
  'a container that %s goes through the same statuses on both',
  async ([what, real, script, last, pod], { expect }) => {
    await pods.store.until(() => pods.store.state === 'ready', 60_000);
    const name = what.replaceAll(' ', '-');
    const [onReal, onSimulated] = await Promise.all([
      play(`real-${name}`, realName, real, pod),
      play(`simulated-${name}`, namespace, { name: 'main', image: 'web:1', ...script }, pod),
    ]);
    const upToLast = (seen) => seen.slice(0, seen.findIndex((status) => last.test(status)) + 1);
    await eventually(() => expect(upToLast(onSimulated)).not.toEqual([]));
    await vi.waitFor(() => expect(upToLast(onReal)).not.toEqual([]), { timeout: 180_000, interval: 200 });

    // The real kubelet samples its containers, so it can miss a brief status. It must show no other, and no other order.
    const expected = upToLast(onReal);
    await eventually(() => expect(onSimulated.filter((status) => expected.includes(status))).toEqual(expected));
    // A container that runs for seconds is not missed, so both must agree on whether it is ever ready.
    const everReady = (seen) => seen.some((status) => status.includes('Ready True'));
    if (what !== 'crashes at once') expect(everReady(onSimulated)).toBe(everReady(onReal));
  },
);
