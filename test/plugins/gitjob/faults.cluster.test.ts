import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultRig, isGitJobs } from '../../support/faultRig.ts';
import { aGitJob } from '../../support/objects.ts';

const cluster = sharedCluster();
const lists = ({ calls }) => calls.filter((call) => isGitJobs(call) && !call.watch && !call.query.continue);

test('a watch that goes silent is noticed and resumed', async () => {
  const rig = await faultRig(cluster, { watchSeconds: 2 });
  await expect.poll(() => rig.proxy.watches('gitjobs')).toHaveLength(1);
  rig.proxy.watches('gitjobs')[0].silence();
  await rig.change();
  await rig.converges();
  expect(lists(rig.proxy)).toHaveLength(1);
});

test('a watch that is reset in the middle of an event loses nothing, and needs no new list', async () => {
  const rig = await faultRig(cluster);
  const [watch] = rig.proxy.watches('gitjobs');
  watch.cutMidEvent();
  await rig.change();
  await rig.converges();
  expect(rig.proxy.watches('gitjobs')).not.toContain(watch);
  expect(lists(rig.proxy)).toHaveLength(1);
});

test('after a 410, what was deleted and recreated meanwhile reaches everyone, and nothing else does', async () => {
  const rig = await faultRig(cluster);
  rig.proxy.watches('gitjobs')[0].silence();
  await rig.change();
  rig.proxy.intercept = (call) => isGitJobs(call) && lists(rig.proxy).length === 1 && call.refuse(410, 'Expired');
  rig.cutWatches();
  await rig.converges();
  expect(lists(rig.proxy)).toHaveLength(2);
  const sent = rig.subscribers
    .at(-1)
    .messages.slice(1)
    .flatMap(({ data }) => data.watchGitJobs.upserted);
  expect(sent.map(({ name }) => name)).toEqual(['added', 'changed', 'recreated']);
});

test('a list whose continue token expires starts over, and half a list is never served', async () => {
  const rig = await faultRig(cluster);
  for (let from = 0; from < 260; from += 20)
    await Promise.all(Array.from({ length: 20 }, (_, n) => rig.create(`n${from + n}`)));
  await rig.converges();
  const before = (await rig.ask()).data;
  rig.proxy.intercept = (call) => isGitJobs(call) && (call.watch || call.query.continue) && call.refuse(410, 'Expired');
  rig.cutWatches();
  await rig.change();
  await expect.poll(() => lists(rig.proxy).length).toBeGreaterThan(2);
  await rig.isMarkedStale();
  expect((await rig.ask()).data).toEqual(before);
  rig.proxy.intercept = undefined;
  await rig.converges();
  await cluster.client.json({
    method: 'DELETE',
    path: `/apis/gitjob.cattle.io/v1/namespaces/${rig.namespace}/gitjobs`,
  });
});

test('a 429 is retried no sooner than Retry-After says', async () => {
  const rig = await faultRig(cluster);
  const since = Date.now();
  rig.proxy.intercept = (call) => isGitJobs(call) && call.refuse(429, 'TooManyRequests', { 'retry-after': '2' });
  rig.cutWatches();
  await rig.change();
  for (const gap of await rig.gapsBetween(3, since)) expect(gap).toBeGreaterThan(1950);
  await rig.isMarkedStale();
  rig.proxy.intercept = undefined;
  await rig.converges();
});

test('a 500 is retried with growing pauses', async () => {
  const rig = await faultRig(cluster);
  const since = Date.now();
  rig.proxy.intercept = (call) => isGitJobs(call) && call.refuse(500);
  rig.cutWatches();
  await rig.change();
  for (const [index, gap] of (await rig.gapsBetween(4, since)).entries()) expect(gap).toBeGreaterThan(190 * 2 ** index);
  await rig.isMarkedStale();
  expect(
    await rig.gateway.metric('kubegate_cache_stale_seconds', { resource: 'gitjobs.gitjob.cattle.io' }),
  ).toBeGreaterThan(1);
  rig.proxy.intercept = undefined;
  await rig.converges();
});

test('while access cannot be checked, reads fail closed and subscriptions pause', async () => {
  const rig = await faultRig(cluster);
  rig.proxy.intercept = (call) => call.path.endsWith('accessreviews') && call.refuse(500);
  await expect.poll(async () => (await rig.ask()).codes).toEqual(['UNAVAILABLE']);
  const counts = () => rig.subscribers.map(({ messages }) => messages.length);
  const [before, calls, since] = [counts(), rig.proxy.calls.length, Date.now()];
  await rig.change();
  const answers = await Promise.all(Array.from({ length: 50 }, rig.ask));
  expect(answers.filter(({ data }) => data?.gitJobs)).toEqual([]);
  // A failed review is tried again by the clock, and not for each request.
  expect(rig.proxy.calls.length - calls).toBeLessThan(25 + (Date.now() - since) / 200);
  await pause(1000);
  expect(counts()).toEqual(before);
  rig.proxy.intercept = undefined;
  await rig.converges();
});

test('a review that meets a closed connection is sent again', async () => {
  const { proxy, gateway } = await faultRig(cluster);
  const { token } = await cluster.user();
  proxy.intercept = (call) => proxy.calls.find((each) => each.token === token) === call && call.cut();
  expect((await gateway.as(token).graphql('{ __typename }')).codes).toEqual([]);
});

test('the gateway’s own token is replaced without a restart', async () => {
  const [old, fresh] = [await cluster.user(), await cluster.user()];
  for (const user of [old, fresh]) await user.grant([{ verbs: ['get', 'list', 'watch'], resources: ['*'] }]);
  const tokenFile = join(cluster.folder, unique('token'));
  writeFileSync(tokenFile, old.token);
  const rig = await faultRig(cluster, {
    kubeconfig: ({ url }) => cluster.kubeconfigFor({ tokenFile }, { server: url }),
  });
  writeFileSync(`${tokenFile}.new`, fresh.token);
  renameSync(`${tokenFile}.new`, tokenFile);
  rig.proxy.intercept = (call) => call.token === old.token && call.refuse(401, 'Unauthorized');
  rig.cutWatches();
  await rig.change();
  await rig.converges();
  expect(rig.proxy.watches('gitjobs').map(({ token }) => token)).toEqual([fresh.token]);
});

test('a write whose reply is lost is OUTCOME_UNKNOWN, and is not sent again', async () => {
  const rig = await faultRig(cluster);
  const isWrite = (call) => call.method !== 'GET' && call.path.includes('/gitjobs') && !call.query.dryRun;
  rig.proxy.intercept = (call) => isWrite(call) && call.loseReply();
  const path = `/v1/namespaces/${rig.namespace}/gitjobs`;
  const generated = { ...aGitJob(rig.namespace), metadata: { generateName: 'generated-' } };
  const writes = [
    ['POST', path, generated],
    ['PUT', `${path}/applied`, aGitJob(rig.namespace, 'applied')],
    ['PATCH', `${path}/changed`, { spec: { git: { branch: 'patched' } } }],
    ['DELETE', `${path}/deleted`],
  ];
  for (const [method, url, body] of writes) {
    const { status, json } = await rig.gateway.rest(method, url, { body });
    expect([status, json.code], method).toEqual([502, 'OUTCOME_UNKNOWN']);
  }
  expect(rig.proxy.calls.filter(isWrite)).toHaveLength(writes.length);
  await rig.converges();
  expect((await rig.ask()).data.gitJobs.items.map(({ name }) => name.split('-')[0])).toEqual([
    'applied',
    'changed',
    'generated',
    'kept',
    'recreated',
  ]);
});

test.each([1, 2])('writes and faults in random order, seed %i', async (seed) => {
  const rig = await faultRig(cluster, { watchSeconds: 2 });
  const { proxy, gateway, namespace } = rig;
  const path = `/v1/namespaces/${namespace}/gitjobs`;
  const armed = [];
  proxy.intercept = (call) => {
    const index = armed.findIndex(([applies]) => applies(call));
    return index >= 0 && armed.splice(index, 1)[0][1](call);
  };
  const failNext = (...refusal) => {
    armed.push([isGitJobs, (call) => call.refuse(...refusal)]);
    rig.cutWatches();
  };
  const created = [];
  const steps = {
    create: (name, step) => rig.create(name, step).catch(() => {}),
    patch: (name, branch) => cluster.patch(GITJOBS, { namespace, name }, { spec: { git: { branch } } }).catch(() => {}),
    delete: (name) => cluster.delete(GITJOBS, { namespace, name }).catch(() => {}),
    async applyAndRead(name, branch) {
      const { status } = await gateway.rest('PUT', `${path}/${name}?force=true`, {
        body: aGitJob(namespace, name, { branch }),
      });
      if (status < 300) expect((await gateway.rest('GET', `${path}/${name}`)).json.spec.git.branch).toBe(branch);
      else expect(status).toBe(502);
    },
    async deleteAndRead(name) {
      const { status } = await gateway.rest('DELETE', `${path}/${name}`);
      if (status < 300) expect((await gateway.rest('GET', `${path}/${name}`)).status).toBe(404);
    },
    async createUnheard(_, branch) {
      armed.push([
        (call) => call.method === 'POST' && call.path.endsWith('/gitjobs') && !call.query.dryRun,
        (call) => call.loseReply(),
      ]);
      await gateway.rest('POST', path, {
        body: { ...aGitJob(namespace, '', { branch }), metadata: { generateName: 'once-' } },
      });
      created.push(branch);
    },
    cut: rig.cutWatches,
    cutMidEvent: () => proxy.watches('gitjobs')[0]?.cutMidEvent(),
    silence: () => proxy.watches('gitjobs')[0]?.silence(),
    expire: () => failNext(410, 'Expired'),
    fail: () => failNext(500),
    throttle: () => failNext(429, 'TooManyRequests', { 'retry-after': '1' }),
    rest: () => pause(600),
  };
  const writes = ['create', 'patch', 'delete', 'applyAndRead', 'deleteAndRead'];
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(steps), ...writes, ...writes),
    fc.constantFrom('kept', 'changed', 'a', 'b'),
  );
  for (const [index, [what, name]] of fc.sample(step, { seed, numRuns: 60, unbiased: true }).entries())
    await steps[what](name, `step${index}`);
  proxy.intercept = undefined;
  await rig.converges();
  const once = (await rig.ask()).data.gitJobs.items.filter(({ name }) => name.startsWith('once-'));
  expect(once.map(({ branch }) => branch).sort()).toEqual(created.sort());
});
