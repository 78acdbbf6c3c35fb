import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hashKey } from '../../../src/engine/writes/creationKey.ts';
import { JOBS } from '../../../src/kube/builtins.ts';
import { triggerHistory } from '../../../src/plugins/gitjob/annotations.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { controlledStage, pollsPass } from '../../support/controller.ts';
import { curl } from '../../support/curl.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { gitServer } from '../../support/git.ts';
import { stage } from '../../support/runs.ts';
import { scratchFolders } from '../../support/scratch.ts';

const cluster = sharedCluster();
const server = await gitServer();
const repo = await server.repository();
const folder = scratchFolders()();
const proxy = await faultProxy(cluster);
const [first, second] = [await gatewayOn(cluster), await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig })];

async function idle(context, extra) {
  const site = await stage(cluster, context);
  await site.create({ repo: repo.url }, {}, extra);
  return site;
}

const trigger = (gateway, { path }, key, query = '') =>
  gateway.rest('POST', `${path}/trigger${query}`, { headers: key === undefined ? {} : { 'idempotency-key': key } });
const generationOf = async (site) => (await site.read()).metadata.generation;
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

test('a trigger changes one field, and answers with where its run is', async (context) => {
  const site = await idle(context, { forceUpdateGeneration: 2 });
  const { spec } = await site.patch({ status: { updateGeneration: 7, jobStatus: 'Current' } }, 'status');
  const { status, headers, json } = await trigger(first, site);
  expect({ status, json }).toMatchObject({ status: 202, json: { generation: 2, phase: 'PENDING', done: false } });
  expect(json.message).toMatch(/^No controller has seen/);
  expect((await site.read()).spec).toEqual({ ...spec, forceUpdateGeneration: 8 });
  expect((await second.rest('GET', headers.get('location'))).json).toEqual(json);
});

test('a dry run of a trigger changes nothing, and names no run', async (context) => {
  const site = await idle(context);
  const before = await site.read();
  const { status, json } = await trigger(first, site, 'build-1', '?dryRun');
  expect([status, json.id, json.message]).toEqual([200, 'dry-run', expect.stringContaining('nothing was changed')]);
  expect(await site.read()).toEqual(before);
});

test('fifty at once, on two replicas, give fifty generations, and the last gets its run', async (context) => {
  const site = await controlledStage(cluster, context);
  await site.create({ repo: repo.url });
  const runs = (await many(50, (index) => trigger(index % 2 ? first : second, site))).map(({ json }) => json);
  runs.sort((a, b) => a.generation - b.generation);
  expect(runs.map(({ generation }) => generation)).toEqual(Array.from({ length: 50 }, (_, index) => index + 2));
  expect((await first.rest('GET', `${site.path}/runs/${runs.at(-1).id}?wait=60`)).json.phase).toBe('SUCCEEDED');
  await pollsPass(repo);
  const generations = site.created.map(({ metadata }) => metadata.annotations.generation);
  expect(generations).toEqual([...new Set(generations)]);
});

test("one gateway's fifty cost fifty writes", async (context) => {
  const site = await idle(context);
  await many(50, () => trigger(second, site));
  expect(proxy.calls.filter(({ method, path }) => method === 'PATCH' && path.includes(site.namespace))).toHaveLength(
    50,
  );
});

test('a key gives one run, on any replica, at once or later', async (context) => {
  const site = await controlledStage(cluster, context);
  await site.create({ repo: repo.url });
  const answers = await many(10, (index) => trigger(index % 2 ? first : second, site, 'build 1', '?wait=60'));
  const { json } = answers[0];
  expect(json).toMatchObject({ generation: 2, phase: 'SUCCEEDED' });
  expect(answers.map((answer) => answer.json)).toEqual(answers.map(() => json));

  expect((await trigger(first, site, 'build 2')).json.generation).toBe(3);
  await site.statusIs({ observedGeneration: 3 });
  await cluster.delete(JOBS, { namespace: site.namespace, name: json.jobName });
  const repeat = `triggerGitJob(namespace: "${site.namespace}", name: "site", idempotencyKey: "build 1") { id phase }`;
  expect(await second.data(`mutation { ${repeat} }`)).toEqual({ triggerGitJob: { id: json.id, phase: 'SUCCEEDED' } });
  expect(await generationOf(site)).toBe(3);
  expect(JSON.stringify(await site.read())).not.toContain('build 1');
});

test('the last 200 keys hold, through triggers without one and through an apply', async (context) => {
  const site = await idle(context);
  const older = Array.from({ length: 198 }, (_, index) => ({ generation: 1, key: hashKey(`older ${index}`) }));
  await site.patch({ metadata: { annotations: triggerHistory.write(await site.read(), older) } });
  for (let index = 0; index <= 2; index++) await trigger(first, site, `key ${index}`);
  await many(21, () => trigger(first, site));
  const body = { ...site.manifest({ repo: repo.url }), metadata: { annotations: { 'kubegate.dev/triggers': '' } } };
  expect((await first.rest('PUT', `${site.path}?force=true`, { body })).status).toBe(200);
  const generation = await generationOf(site);
  expect((await trigger(second, site, 'key 1')).json.generation).toBe(3);
  expect((await trigger(second, site, 'older 1')).json.generation).toBe(1);
  expect((await trigger(second, site, 'older 0')).json.generation).toBe(generation + 1);
});

test('a trigger whose reply is lost is not doubled', async (context) => {
  const site = await idle(context);
  const loseNextReply = () => {
    proxy.intercept = (call) => {
      if (call.method !== 'PATCH') return false;
      proxy.intercept = undefined;
      return call.loseReply();
    };
  };
  loseNextReply();
  expect(await trigger(second, site, 'key')).toMatchObject({ status: 202, json: { generation: 2 } });
  loseNextReply();
  expect(await trigger(second, site)).toMatchObject({ status: 502, json: { code: 'OUTCOME_UNKNOWN' } });
  expect(await generationOf(site)).toBe(3);
});

test("curl's --retry repeats a trigger without starting another run", async (context) => {
  const site = await idle(context);
  let down = false;
  proxy.intercept = (call) => {
    if (!call.path.endsWith('/gitjobs/site')) return false;
    if (call.method === 'PATCH') {
      down = true;
      return call.loseReply();
    }
    if (down) proxy.intercept = undefined;
    return down && call.refuse(503);
  };
  const options = {
    headers: { 'idempotency-key': 'key' },
    flags: ['--retry', '2', '--retry-delay', '1', '-o', join(folder, 'answer')],
  };
  expect(await curl(second, 'POST', `${site.path}/trigger`, options)).toMatchObject({ code: 0, status: 202 });
  expect(down).toBe(true);
  expect(await generationOf(site)).toBe(2);
});

test('a refused trigger starts nothing', async (context) => {
  const site = await idle(context);
  const user = await cluster.user();
  await user.grant([{ resources: ['gitjobs'], verbs: ['get', 'patch'] }], site.namespace);
  const refusals = [
    await trigger(first, site, ''),
    await trigger(first, site, undefined, '?wait=soon'),
    await trigger(first, site, undefined, '?wait=3601'),
    await first.rest('POST', `${site.path}/trigger`, { body: { wait: 60 } }),
    await trigger(first, { path: `${site.collection}/other` }),
    // Waiting needs the right to list Jobs.
    await trigger(first.as(user.token), site, undefined, '?wait=60'),
  ];
  expect(refusals.map(({ json }) => json.code)).toEqual([
    'BAD_USER_INPUT',
    'BAD_USER_INPUT',
    'LIMIT_EXCEEDED',
    'BAD_USER_INPUT',
    'NOT_FOUND',
    'FORBIDDEN',
  ]);
  expect(await generationOf(site)).toBe(1);
  await expect.poll(async () => (await trigger(first.as(user.token), site, 'key')).json.generation).toBe(2);
});
