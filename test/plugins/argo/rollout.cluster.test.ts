// The statuses here follow those that the controller of Argo Rollouts 1.9.1 wrote, in their order. Its pods are those of
// a Deployment of the same name, so that a real controller makes them.
import { describe, test } from 'vitest';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { OPEN, object, text } from '../../support/crds.ts';
import { gatewayOn } from '../../support/gateway.ts';
import {
  again,
  customKind,
  failed,
  integer,
  succeeded,
  superseded,
  unfinished,
  verdict,
} from '../../support/objectRuns.ts';
import { WORKLOADS, workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
const [open, flag] = [object({}, OPEN), { type: 'boolean' }];
const ROLLOUTS = await customKind(cluster, {
  group: 'argoproj.io',
  kind: 'Rollout',
  spec: { replicas: integer, paused: flag, restartAt: text, selector: open, template: open, strategy: open },
  status: {
    ...{ observedGeneration: text, phase: text, message: text, currentPodHash: text, stableRS: text },
    ...{ abort: flag, promoteFull: flag, controllerPause: flag, restartedAt: text },
    ...{ currentStepIndex: integer, updatedReplicas: integer, pauseConditions: { type: 'array', items: open } },
  },
});
const gateway = await gatewayOn(cluster, { resources: [ROLLOUTS.resource], writable: [ROLLOUTS.resource] });
const stage = await workloadStage(cluster);
const { namespace } = stage;

const steps = [{ setWeight: 50 }, { pause: {} }, { setWeight: 100 }, { pause: {} }];
const GOING = { phase: 'Progressing', message: null, controllerPause: null, pauseConditions: null };
const healthy = (hash) => ({ ...GOING, phase: 'Healthy', currentPodHash: hash, stableRS: hash, currentStepIndex: 4 });
const pausedAt = (currentStepIndex) => ({
  ...{ phase: 'Paused', message: 'CanaryPauseStep', currentPodHash: 'new', currentStepIndex, updatedReplicas: 1 },
  controllerPause: true,
  pauseConditions: [{ reason: 'CanaryPauseStep', startTime: `2030-01-01T00:00:0${currentStepIndex}Z` }],
});

/** A healthy Rollout of the revision "old", with one pod. */
async function rollout() {
  const key = { namespace, name: unique('web') };
  const path = `/v1/namespaces/${namespace}/${ROLLOUTS.resource}/${key.name}`;
  const deployment = stage.manifest('Deployment', key.name);
  const { selector, template } = deployment.spec;
  template.metadata = { labels: { ...template.metadata.labels, 'rollouts-pod-template-hash': 'old' } };
  const spec = (image) => ({
    ...{ replicas: 1, selector, strategy: { canary: { steps } } },
    template: { spec: { containers: [{ name: 'main', image }] } },
  });
  const it = {
    key,
    read: () => cluster.get(ROLLOUTS, key),
    put: (image) => gateway.rest('PUT', `${path}?wait=0&settle=0`, { body: { spec: spec(image) } }),
    act: (action, body) => gateway.rest('POST', `${path}/${action}?wait=0&settle=0`, { body }),
    async report(status) {
      const observedGeneration = String((await it.read()).metadata.generation);
      await cluster.patch(ROLLOUTS, key, { status: { observedGeneration, ...status } }, 'status');
    },
  };
  await cluster.create(WORKLOADS.Deployment, deployment);
  await it.put('web:1');
  await it.report(healthy('old'));
  return it;
}

async function paused() {
  const it = await rollout();
  await it.put('web:2');
  await it.report(pausedAt(1));
  return it;
}

const now = async (answer) => verdict(await again(gateway, answer));
const atEnd = async (answer) => verdict(await again(gateway, answer, 30));

describe.concurrent('a write', () => {
  test('waits through a pause, and fails on an abort, unlike the write that goes back', async ({ expect }) => {
    const it = await rollout();
    const answer = await it.put('web:2');
    expect(verdict(answer)).toEqual(unfinished('PENDING', 'has seen generation 1'));
    await it.report(pausedAt(1));
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'CanaryPauseStep'));
    await it.report({ ...GOING, abort: true, phase: 'Degraded', message: 'RolloutAborted: Rollout aborted update' });
    expect(await now(answer)).toEqual(failed('RolloutAborted'));
    const back = await it.put('web:1');
    await it.report({ abort: null, currentPodHash: 'old' });
    expect(await now(back)).toEqual(unfinished('RUNNING', 'leaving a revision'));
  });

  test("survives the controller's rewrite of the template, and can be followed by another", async ({ expect }) => {
    const it = await rollout();
    const answer = await it.put('web:2');
    const template = { metadata: {}, spec: { containers: [{ name: 'main', image: 'web:2', resources: {} }] } };
    const rewrite = [
      '--type=merge',
      '--field-manager=rollouts-controller',
      '-p',
      JSON.stringify({ spec: { template } }),
    ];
    await cluster.kubectl(['patch', ROLLOUTS.resource, it.key.name, '-n', namespace, ...rewrite]);
    await it.report(healthy('new'));
    expect(await now(answer)).toEqual(succeeded());
    expect(verdict(await it.put('web:3'))).toEqual(unfinished('PENDING', 'has seen generation'));
  });

  test('does not fail on the deadline of the revision that it leaves', async ({ expect }) => {
    const it = await rollout();
    const broken = await it.put('web:missing');
    const message = `ProgressDeadlineExceeded: ReplicaSet "${it.key.name}-bad" has timed out progressing.`;
    await it.report({ phase: 'Degraded', currentPodHash: 'bad', message });
    expect(await now(broken)).toEqual(failed('ProgressDeadlineExceeded'));
    const fix = await it.put('web:1');
    await it.report({ currentPodHash: 'old' });
    expect(await now(fix)).toEqual(unfinished('RUNNING', 'leaving a revision'));
    await it.report(healthy('old'));
    expect(await now(fix)).toEqual(succeeded());
  });
});

describe.concurrent('an action', () => {
  test('promote succeeds at the next pause, and not at the one that it ends', async ({ expect }) => {
    const it = await paused();
    const answer = await it.act('promote');
    expect((await it.read()).status.pauseConditions).toBeUndefined();
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'being promoted'));
    await it.report(pausedAt(3));
    expect(await now(answer)).toEqual(succeeded(expect.stringContaining('reached a pause')));
  });

  test('a full promotion succeeds only when it is healthy, and for no later revision', async ({ expect }) => {
    const it = await paused();
    const answer = await it.act('promote', { full: true });
    expect((await it.read()).status.promoteFull).toBe(true);
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'CanaryPauseStep'));
    await it.report({ ...healthy('new'), promoteFull: null });
    expect(await now(answer)).toEqual(succeeded());
    await it.put('web:3');
    await it.report(healthy('newer'));
    expect(await now(answer)).toEqual(superseded('another revision'));
  });

  test('abort succeeds when only the stable version serves', async ({ expect }) => {
    const it = await paused();
    const answer = await it.act('abort');
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'has not acted'));
    await it.report({ ...GOING, phase: 'Degraded', message: 'RolloutAborted', currentStepIndex: 0 });
    await expect.poll(() => now(answer)).toEqual(unfinished('RUNNING', 'still takes traffic'));
    await it.report({ updatedReplicas: null });
    expect(await atEnd(answer)).toEqual(succeeded('The stable version serves.'));
    expect((await it.act('promote')).json).toMatchObject({ status: 422, detail: expect.stringContaining('aborted') });
  });

  test.for(['promote', 'abort'])('%s is refused until the controller has seen the spec', async (action, { expect }) => {
    const it = await paused();
    await it.put('web:3');
    const before = await it.read();
    expect((await it.act(action)).json).toMatchObject({ status: 409, code: 'CONFLICT' });
    expect(await it.read()).toEqual(before);
  });

  test('a restart succeeds only on pods that were made after it', async ({ expect }) => {
    const it = await rollout();
    await expect.poll(() => stage.pods(it.key.name)).toHaveLength(1);
    const answer = await it.act('trigger');
    const { restartAt } = (await it.read()).spec;
    await it.report({});
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'restarting'));
    await it.report({ restartedAt: restartAt });
    expect(await now(answer)).toEqual(unfinished('RUNNING', '0 of 1'));
    await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(restartAt));
    await cluster.kubectl(['delete', 'pods', '-n', namespace, '-l', `app=${it.key.name}`, '--wait=false']);
    expect(await atEnd(answer)).toEqual(succeeded());
  });
});
