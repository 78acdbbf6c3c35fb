import { expect, test } from 'vitest';
import { sharedCluster } from '../../support/cluster.ts';
import { controlledStage } from '../../support/controller.ts';
import { faultProxy, holdWatches } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { gitServer, unavailable } from '../../support/git.ts';
import { simulatedJob, stage } from '../../support/runs.ts';
import { until } from '../../support/waiting.ts';

const cluster = sharedCluster();
const server = await gitServer();
const gateway = await gatewayOn(cluster);

const waiters = (replica = gateway) => replica.metric('kubegate_subscribers');
const currentRun = async (replica, { namespace }, selection, args = '') =>
  (await replica.data(`{ gitJob(namespace: "${namespace}", name: "site") { run${args} { ${selection} } } }`)).gitJob
    ?.run;

/** A replica that has seen the current run reach this phase, and from then on hears nothing of a kind, or any. */
async function laggingReplica(site, phase, plural = '') {
  const proxy = await faultProxy(cluster);
  const replica = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig });
  await expect.poll(() => currentRun(replica, site, 'phase')).toEqual({ phase });
  await replica.data(`{ pods(namespace: "${site.namespace}") { totalCount } }`);
  return { ...replica, catchUp: holdWatches(proxy, plural) };
}

test('a replica that still sees the last success does not give it for the next run', async (context) => {
  const [site, repo] = [await controlledStage(cluster, context), await server.repository()];
  await site.create({ repo: repo.url }, { seconds: 'forever' });
  await site.finish();
  await site.runsAre([{ phase: 'SUCCEEDED' }]);
  const lagging = await laggingReplica(site, 'SUCCEEDED');

  const { id } = (await gateway.rest('POST', `${site.path}/trigger`)).json;
  await site.runningPod({ generation: 2 });
  expect(await currentRun(lagging, site, 'generation')).toEqual({ generation: 1 });
  const [byId, current] = await Promise.all([
    lagging.rest('GET', `${site.path}/runs/${id}?wait=1`),
    currentRun(lagging, site, 'id phase', '(waitSeconds: 1)'),
  ]);
  expect(byId.json).toMatchObject({ code: 'WAIT_TIMEOUT', run: { generation: 2, phase: 'RUNNING' } });
  expect(current).toEqual({ id, phase: 'RUNNING' });

  const waiting = lagging.rest('GET', `${site.path}/runs/${id}?wait=60`);
  await site.finish({ generation: 2 }, 1);
  expect((await waiting).json).toMatchObject({ code: 'RUN_FAILED', run: { message: expect.stringMatching(/code 1/) } });
});

test('a replica that still sees a run that could not start does not fail the run after it', async (context) => {
  const [site, repo] = [await controlledStage(cluster, context), await server.repository()];
  repo.intercept = unavailable;
  await site.create({ repo: repo.url });
  await site.statusIs({ Stalled: { reason: 'CannotStart' } });
  const lagging = await laggingReplica(site, 'FAILED');

  repo.intercept = undefined;
  await site.runsAre([{ phase: 'FAILED' }, { phase: 'SUCCEEDED' }]);
  const { id } = await currentRun(gateway, site, 'id', '(waitSeconds: 60)');
  expect((await lagging.rest('GET', `${site.path}/runs/${id}?wait=5`)).json.phase).toBe('SUCCEEDED');
});

test("a finished run has its log although the pods' watch lags", async (context) => {
  const [site, repo] = [await controlledStage(cluster, context), await server.repository()];
  await site.create({ repo: repo.url });
  const lagging = await laggingReplica(site, 'SUCCEEDED', '/pods');
  const trigger = `triggerGitJob(namespace: "${site.namespace}", name: "site", waitSeconds: 60)`;
  expect(await lagging.data(`mutation { ${trigger} { logs } }`)).toEqual({
    triggerGitJob: { logs: `Built ${repo.first}\n` },
  });
});

test('a failed run has its cause although neither its pod nor its record has reached the replica', async (context) => {
  const [site, repo] = [await controlledStage(cluster, context), await server.repository()];
  await site.create({ repo: repo.url });
  const lagging = await laggingReplica(site, 'SUCCEEDED', '/pods');
  await site.patch({ spec: { jobSpec: simulatedJob({ seconds: 'forever' }) } });
  await site.runningPod({ generation: 2 });
  await site.runsAre([{ phase: 'SUCCEEDED' }, { generation: 2, job: expect.anything() }]);
  await site.controller.stop();
  await site.finish({ generation: 2 }, 3);
  expect(await currentRun(lagging, site, 'phase message', '(waitSeconds: 60)')).toEqual({
    phase: 'FAILED',
    message: expect.stringContaining('exited with code 3'),
  });
});

test('a wait outlasts broken watches', async (context) => {
  const [site, repo] = [await controlledStage(cluster, context), await server.repository()];
  await site.create({ repo: repo.url }, { seconds: 'forever' });
  const lagging = await laggingReplica(site, 'RUNNING');
  const waiting = currentRun(lagging, site, 'phase', '(waitSeconds: 60)');
  await expect.poll(() => waiters(lagging)).toBe(1);
  await site.finish();
  await site.runsAre([{ phase: 'SUCCEEDED' }]);
  lagging.catchUp();
  expect(await waiting).toEqual({ phase: 'SUCCEEDED' });
});

test('a wait on a replica that shuts down is answered so that a retry elsewhere gets the same run', async (context) => {
  const site = await stage(cluster, context);
  await site.create({ repo: server.origin });
  const leaving = await gatewayOn(cluster);
  const headers = { 'idempotency-key': 'build' };
  const waiting = leaving.rest('POST', `${site.path}/trigger?wait=100`, { headers });
  await expect.poll(() => waiters(leaving)).toBe(1);
  await leaving.close();
  expect((await waiting).status).toBe(503);
  expect((await gateway.rest('POST', `${site.path}/trigger`, { headers })).json.generation).toBe(2);
});

test('a wait is released when its client leaves', async (context) => {
  const site = await stage(cluster, context);
  await site.create({ repo: server.origin });
  const { id } = await until(() => currentRun(gateway, site, 'id'));
  const leaving = new AbortController();
  const { signal } = leaving;
  const requests = Promise.allSettled([
    gateway.rest('GET', `${site.path}/runs/${id}?wait=600`, { signal }),
    gateway.rest('GET', `${site.path}/runs/${id}/logs?follow=true`, { signal }),
    gateway.rest('POST', '/graphql', {
      signal,
      body: { query: `{ gitJobRun(id: "${id}", waitSeconds: 600) { id } }` },
    }),
  ]);
  await expect.poll(waiters).toBe(3);
  leaving.abort();
  await requests;
  await expect.poll(waiters).toBe(0);
});

test.for(['gitjobs', 'jobs'])('a wait ends when the right to read %s is revoked', async (resource, context) => {
  const site = await stage(cluster, context);
  await site.create({ repo: server.origin });
  const user = await cluster.user();
  const revoke = {
    gitjobs: await user.grant([{ resources: ['gitjobs'], verbs: ['get', 'patch'] }], site.namespace),
    jobs: await user.grant([{ resources: ['jobs'], verbs: ['list'] }], site.namespace),
  };
  const caller = gateway.as(user.token);
  await expect.poll(async () => (await caller.rest('GET', `${site.path}/runs`)).status).toBe(200);
  const waiting = caller.rest('POST', `${site.path}/trigger?wait=100`);
  await expect.poll(waiters).toBe(1);
  await revoke[resource]();
  expect((await waiting).json.code).toBe('FORBIDDEN');
  expect(await waiters()).toBe(0);
});

test('an id gives nothing without the rights, and one that names no run is not found', async (context) => {
  const site = await stage(cluster, context);
  const { metadata } = await site.create({ repo: server.origin });
  const { id } = await until(() => currentRun(gateway, site, 'id'));
  const stranger = gateway.as((await cluster.user()).token);
  expect((await stranger.graphql(`{ gitJobRun(id: "${id}") { phase } }`)).codes).toEqual(['FORBIDDEN']);

  const idOf = (...rest) =>
    Buffer.from(JSON.stringify([1, site.namespace, 'site', metadata.uid, ...rest])).toString('base64url');
  expect(idOf(1)).toBe(id.split('.')[0]);
  for (const path of ['site/runs/x', `site/runs/${idOf(2)}`, `site/runs/${idOf(1, { ordinal: 1 })}`, `a/runs/${id}`]) {
    expect((await gateway.rest('GET', `${site.collection}/${path}`)).json.code, path).toBe('NOT_FOUND');
  }
});
