// Each test plays the writes that rancher/gitjob v0.9.4 was seen to make.

import { describe, expect, test } from 'vitest';
import { sharedCluster } from '../../support/cluster.ts';
import { faultProxy, holdWatches } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { stage } from '../../support/runs.ts';
import { rancherOn } from '../../support/runsByHand.ts';
import { eventually } from '../../support/waiting.ts';

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster);
const REPO = 'https://git.kubegate.invalid/site.git';

/** A GitJob whose first run, of commit `a`, has succeeded. */
async function settled(context) {
  const site = await stage(cluster, context);
  const rancher = rancherOn(site);
  const run = async (id, query = '', replica = gateway) => {
    const { json } = await replica.rest('GET', `${site.path}/runs/${id}${query}`);
    return json.run ?? json;
  };
  const current = async (replica = gateway) => (await replica.rest('GET', `${site.path}/runs`)).json.items?.[0];
  const becomes = (id, expected) => eventually(async () => expect(await run(id)).toMatchObject(expected));
  await site.create({ repo: REPO, branch: 'main' });
  await rancher.report({ commit: 'a', observedGeneration: 1, jobStatus: 'Current', lastExecutedCommit: 'a' });
  await rancher.makeJob('a', {});
  await eventually(async () => expect(await current()).toMatchObject({ phase: 'SUCCEEDED' }));
  const trigger = async () => (await gateway.rest('POST', `${site.path}/trigger`)).json.id;
  return { site, rancher, run, current, becomes, trigger };
}

describe.concurrent("under Rancher's controller", () => {
  test("a trigger's run is neither the last Job nor the jobStatus that it left", async (context) => {
    const { site, rancher, run, becomes, trigger } = await settled(context);
    const id = await trigger();
    expect(await run(id, '?wait=1')).toMatchObject({ phase: 'PENDING', jobName: null });
    await rancher.deleteJob('a');
    await rancher.makeJob('a');
    await rancher.report({ observedGeneration: 2, updateGeneration: 1 });
    await becomes(id, { phase: 'RUNNING' });
    await site.finish({ generation: 2 }, 1);
    expect(await run(id, '?wait=60')).toMatchObject({ phase: 'FAILED', message: expect.stringMatching(/code 1/) });
  });

  test("a trigger's body and a cancel, which it would ignore, are refused", async (context) => {
    const { site, trigger } = await settled(context);
    const refusal = { status: 422, json: { detail: expect.stringContaining('would ignore it') } };
    expect(await gateway.rest('POST', `${site.path}/trigger`, { body: { env: { A: 'b' } } })).toMatchObject(refusal);
    expect(await gateway.rest('POST', `${site.path}/runs/${await trigger()}/cancel`)).toMatchObject(refusal);
  });

  test('a Job that is deleted and made again, many times, is still one run', async (context) => {
    const { site, rancher, run, current, becomes, trigger } = await settled(context);
    const id = await trigger();
    const waiting = run(id, '?wait=90');
    for (let again = 0; again < 7; again++) {
      await rancher.deleteJob('a');
      await becomes(id, { phase: 'PENDING', ...(again > 0 && { message: expect.stringMatching(/make it again/) }) });
      await rancher.makeJob('a');
      await becomes(id, { phase: 'RUNNING' });
      // The Job controller keeps count of the pods it awaits by Job name, so a Job replaced sooner may get none.
      await site.runningPod({ generation: 2 });
    }
    await site.finish({ generation: 2 });
    expect(await waiting).toMatchObject({ id, phase: 'SUCCEEDED' });
    expect(await current()).toMatchObject({ id });
  });

  test('a polled commit is a new run of the same generation, and the last keeps its outcome', async (context) => {
    const { rancher, run, current } = await settled(context);
    const first = await current();
    await rancher.report({ commit: 'b' });
    await rancher.makeJob('b');
    await rancher.deleteJob('a');
    await eventually(async () => expect(await current()).toMatchObject({ commit: 'b', phase: 'RUNNING' }));
    expect(await run(first.id)).toMatchObject({ commit: 'a', phase: 'SUCCEEDED' });
  });

  test('between two Jobs of one generation, the current run is the coming one', async (context) => {
    const { site, rancher, run, current } = await settled(context);
    await rancher.report({ commit: 'b' });
    await rancher.deleteJob('a');
    await eventually(async () => expect(await current()).toMatchObject({ phase: 'PENDING' }));
    const { id } = await current();
    const wait = `{ gitJob(namespace: "${site.namespace}", name: "site") { run(waitSeconds: 1) { phase } } }`;
    expect((await gateway.data(wait)).gitJob.run).toEqual({ phase: 'PENDING' });
    await rancher.makeJob('b', { exitCode: 1 });
    expect(await run(id, '?wait=60')).toMatchObject({ phase: 'FAILED', commit: 'b' });
  });

  test("a trigger's Job has the old commit, and the next poll supersedes it", async (context) => {
    const { rancher, run, current, becomes, trigger } = await settled(context);
    const id = await trigger();
    await rancher.deleteJob('a');
    await rancher.makeJob('a');
    await becomes(id, { phase: 'RUNNING' });
    await rancher.report({ commit: 'b', observedGeneration: 2, updateGeneration: 1 });
    await rancher.makeJob('b', {});
    await rancher.deleteJob('a');
    await eventually(async () => expect(await current()).toMatchObject({ commit: 'b', phase: 'SUCCEEDED' }));
    expect(await run(id, '?wait=1')).toMatchObject({ phase: 'SUPERSEDED', commit: 'a' });
  });

  test('the Job that a new revision first gets, with the old commit, is not its run', async (context) => {
    const { site, rancher, run, current, becomes } = await settled(context);
    await gateway.rest('PATCH', site.path, { body: { spec: { git: { branch: null, revision: 'b' } } } });
    const { id } = await current();
    await rancher.deleteJob('a');
    const conditions = [{ type: 'Synced', status: 'False', reason: 'Error', message: 'Replace Wait' }];
    await rancher.report({ conditions });
    await becomes(id, { phase: 'PENDING', message: expect.stringContaining('Replace Wait') });
    await rancher.makeJob('a', {});
    await eventually(async () => expect((await site.jobs())[0].status.completionTime).toBeDefined());
    await rancher.report({ commit: 'b', observedGeneration: 2, conditions: [] });
    expect(await run(id, '?wait=1')).toMatchObject({ phase: 'PENDING' });
    await rancher.makeJob('b', {});
    await rancher.deleteJob('a');
    expect(await run(id, '?wait=60')).toMatchObject({ phase: 'SUCCEEDED', commit: 'b' });
  });

  test('a failure with level=fatal stays one, although the retry succeeds', async (context) => {
    const { rancher, run, current, becomes, trigger } = await settled(context);
    const id = await trigger();
    await rancher.deleteJob('a');
    await rancher.makeJob('a', { exitCode: 1, log: 'level=fatal' });
    await becomes(id, { phase: 'FAILED' });
    await rancher.deleteJob('a');
    await rancher.makeJob('a', {});
    await eventually(async () => expect(await current()).toMatchObject({ generation: 2, phase: 'SUCCEEDED' }));
    expect(await run(id, '?wait=1')).toMatchObject({ phase: 'FAILED' });
  });

  test('a poll error, which may be left from before, keeps the run pending and is its message', async (context) => {
    const { rancher, run, trigger } = await settled(context);
    await rancher.deleteJob('a');
    await rancher.report({
      conditions: [{ type: 'Stalled', status: 'True', reason: 'Stalled', message: 'not found' }],
    });
    const message = 'No Job yet. The controller last reported: not found';
    expect(await run(await trigger(), '?wait=1')).toMatchObject({ phase: 'PENDING', message });
  });
});

test("a replica that comes late does not give a later commit's success for a trigger", async (context) => {
  const { rancher, run, current, trigger } = await settled(context);
  const id = await trigger();
  await rancher.report({ commit: 'b', observedGeneration: 2 });
  await rancher.makeJob('b', {});
  await rancher.deleteJob('a');
  await eventually(async () => expect(await current()).toMatchObject({ commit: 'b', phase: 'SUCCEEDED' }));
  expect(await run(id, '?wait=1', await gatewayOn(cluster))).toMatchObject({ phase: 'SUPERSEDED' });
});

test("a replica that lags does not give an earlier commit's success for the current run", async (context) => {
  const { site, rancher, current } = await settled(context);
  const proxy = await faultProxy(cluster);
  const lagging = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig });
  expect(await current(lagging)).toMatchObject({ phase: 'SUCCEEDED' });
  holdWatches(proxy);
  await rancher.report({ commit: 'b' });
  await rancher.makeJob('b');
  await rancher.deleteJob('a');
  const { json } = await lagging.rest('PATCH', `${site.path}?wait=1`, { body: { metadata: { labels: { a: 'b' } } } });
  expect(json).toMatchObject({ code: 'WAIT_TIMEOUT', run: { commit: 'b', phase: 'RUNNING' } });
});
