import { expect, test } from 'vitest';
import { NODES, PODS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob, aNode, aPod } from '../../support/objects.ts';

const cluster = sharedCluster();

async function setUp() {
  const proxy = await faultProxy(cluster);
  const gateway = await gatewayOn(cluster, proxy.quietOptions);
  const callsFor = (plural) =>
    proxy.calls
      .filter(({ path, query }) => path.endsWith(`/${plural}`) && !query.continue)
      .map(({ watch }) => (watch ? 'watch' : 'list'));
  return { proxy, gateway, callsFor, namespace: await cluster.namespace() };
}

test('each kind costs one list and one watch, which start on first use', async () => {
  const { gateway, callsFor, namespace } = await setUp();
  await cluster.create(PODS, aPod(namespace, 'a'));
  expect(['nodes', 'gitjobs', 'pods'].map(callsFor)).toEqual([['list', 'watch'], ['list', 'watch'], []]);
  const user = await cluster.user();
  await user.grant([{ verbs: ['list'], resources: ['pods', 'nodes'] }]);
  const query = `{ pods(namespace: "${namespace}") { totalCount } nodes { totalCount } }`;
  const answers = await Promise.all(
    Array.from({ length: 40 }, (_, index) => (index % 2 ? gateway : gateway.as(user.token)).data(query)),
  );
  expect(new Set(answers.map(({ pods }) => pods.totalCount))).toEqual(new Set([1]));
  expect(['nodes', 'pods'].map(callsFor)).toEqual([
    ['list', 'watch'],
    ['list', 'watch'],
  ]);
});

test('an answer is not reused once what it read has changed', async () => {
  const { gateway } = await setUp();
  const name = unique('node');
  await cluster.create(NODES, aNode(name, { round: '0' }));
  const round = async () =>
    (await gateway.data(`{ node(name: "${name}") { metadata { labels } } }`)).node?.metadata.labels.round;
  for (const next of ['1', '2', '3']) {
    const reused = await gateway.metric('kubegate_answers_reused_total');
    await expect
      .poll(async () => (await round()) && gateway.metric('kubegate_answers_reused_total'))
      .toBeGreaterThan(reused);
    await cluster.patch(NODES, { name }, { metadata: { labels: { round: next } } });
    await expect.poll(round).toBe(next);
  }
});

test('with a watch that lags, a read sees the gateway’s own writes, and `live` sees all', async () => {
  const { proxy, gateway, namespace } = await setUp();
  const names = async (live = false) =>
    (await gateway.data(`{ gitJobs(namespace: "${namespace}", live: ${live}) { items { name } } }`)).gitJobs.items.map(
      ({ name }) => name,
    );
  await cluster.create(GITJOBS, aGitJob(namespace, 'old'));
  await expect.poll(names).toEqual(['old']);
  for (const watch of proxy.watches('gitjobs')) watch.silence();

  await cluster.create(GITJOBS, aGitJob(namespace, 'theirs'));
  expect([await names(), await names(), await names(true)]).toEqual([['old'], ['old'], ['old', 'theirs']]);
  await gateway.rest('POST', `/v1/namespaces/${namespace}/gitjobs`, { body: aGitJob(namespace, 'ours') });
  expect(await names()).toContain('ours');
  await gateway.rest('DELETE', `/v1/namespaces/${namespace}/gitjobs/old`);
  expect(await names()).not.toContain('old');
});

test('an answer that waited for one write is not reused by the author of the next', async () => {
  const { proxy, gateway, namespace } = await setUp();
  const write = (branch) =>
    gateway.rest('PUT', `/v1/namespaces/${namespace}/gitjobs/site`, { body: aGitJob(namespace, 'site', { branch }) });
  const read = async () =>
    (await gateway.data(`{ gitJob(namespace: "${namespace}", name: "site") { branch } }`)).gitJob.branch;
  await write('main');
  expect([await read(), await read()]).toEqual(['main', 'main']);
  const last = unique('last');
  const letEarlierThrough = proxy.watches('gitjobs')[0].holdFrom(last);
  await write('first');
  const waiting = read();
  await write(last);
  await expect.poll(letEarlierThrough, { interval: 5 }).toBe(true);
  await waiting;
  expect(await read()).toBe(last);
});
