// The usage columns, from an aggregated API behind the real API server, and beside the real `kubectl top`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { NAMESPACES, NODES, PODS, SERVICE_ACCOUNTS } from '../../../src/kube/builtins.ts';
import { kubeconfigOf } from '../../../src/sandbox/kubeconfig.ts';
import { startMetricsApi } from '../../../src/sandbox/metricsApi.ts';
import { ownCluster, sharedCluster } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { until } from '../../support/waiting.ts';

const MiB = 2 ** 20;
const cluster = await ownCluster({ gitJobs: false, controllerManager: false });

const allocatable = { cpu: '3900m', memory: '4Gi' };
for (const name of ['busy', 'calm', 'new'])
  await cluster.create(NODES, { metadata: { name }, status: { allocatable } });
for (const namespace of ['ads', 'shop']) {
  await cluster.create(NAMESPACES, { metadata: { name: namespace } });
  await cluster.create(SERVICE_ACCOUNTS, { metadata: { namespace, name: 'default' } });
}
const keyOf = (path) => ({ namespace: path.split('/')[0], name: path.split('/')[1] });
const PLACES = { 'ads/feed': 'busy', 'ads/idle': 'calm', 'shop/db': 'busy', 'shop/new': 'busy', 'shop/web': 'calm' };
for (const [path, nodeName] of Object.entries(PLACES))
  await cluster.create(PODS, { metadata: keyOf(path), spec: { nodeName, containers: [{ name: 'a', image: 'a' }] } });

const podSample = (path, ...usages) => ({
  metadata: keyOf(path),
  containers: usages.map(([cpu, memory], at) => ({ name: `c${at}`, usage: { cpu, memory } })),
});
const samples = { nodes: [], pods: [] };
const metricsApi = await startMetricsApi(cluster, { nodes: () => samples.nodes, pods: () => samples.pods });
afterAll(() => metricsApi.stop());
const proxy = await faultProxy(cluster);
const gateway = await gatewayOn(cluster, proxy.quietOptions);

beforeEach(() => {
  samples.nodes = [
    { metadata: { name: 'busy' }, usage: { cpu: '2925000001n', memory: '3145728Ki' } },
    { metadata: { name: 'calm' }, usage: { cpu: '39m', memory: '1Gi' } },
  ];
  samples.pods = [
    podSample('ads/feed', ['1500u', '307200Ki']),
    podSample('ads/idle', ['0', '1Mi']),
    podSample('shop/db', ['100m', '1Gi'], ['200000000n', '24Mi']),
    podSample('shop/web', ['1', '200Mi']),
  ];
  proxy.intercept = undefined;
  proxy.calls.length = 0;
});

const API = '/apis/metrics.k8s.io/v1beta1/';
const requests = () => proxy.calls.filter(({ path }) => path.startsWith(API)).map(({ path }) => path.slice(API.length));
const namesIn = ({ items }) => items.map(({ name }) => name);
const BUSIEST = `{ nodes(clusters: ["*"], first: 10, orderBy: [{ field: MEMORY_USED_RATIO, direction: DESC }]) {
  items { _cluster name memoryUsedRatio pods(first: 3, orderBy: [{ field: MEMORY_USED, direction: DESC }]) { items { name memoryUsed } } } } }`;

async function userWith(metricsIn) {
  const user = await cluster.user();
  await user.grant([{ apiGroups: [''], resources: ['nodes', 'pods'], verbs: ['get', 'list', 'watch'] }]);
  const rule = { apiGroups: ['metrics.k8s.io'], resources: ['nodes', 'pods'], verbs: ['list'] };
  const revoke = await Promise.all(metricsIn.map((namespace) => user.grant([rule], namespace)));
  return { ...gateway.as(user.token), revoke };
}

test('usage is what kubectl top shows, and null where there is no sample', async () => {
  const top = async (...args) =>
    (await cluster.kubectl(['top', ...args, '--no-headers']))
      .trim()
      .split('\n')
      .map((line) => line.trim().split(/ +/));
  // kubectl rounds millicores up, and the rest down.
  const shown = (value, format) => (value === null ? '<unknown>' : format(value));
  const cores = (value) => `${Math.ceil(value * 1000)}m`;
  const bytes = (value) => `${Math.floor(value / MiB)}Mi`;
  const percent = (value) => `${Math.floor(value * 100)}%`;
  const { nodes, pods } = await gateway.data(`{
    nodes { items { name cpuUsed cpuUsedRatio memoryUsed memoryUsedRatio } }
    pods(where: { cpuUsed: { gte: 0 } }) { items { namespace name cpuUsed memoryUsed } }
  }`);
  expect(
    nodes.items.map((each) => [
      each.name,
      shown(each.cpuUsed, cores),
      shown(each.cpuUsedRatio, percent),
      shown(each.memoryUsed, bytes),
      shown(each.memoryUsedRatio, percent),
    ]),
  ).toEqual(await top('nodes'));
  expect(pods.items.map((each) => [each.namespace, each.name, cores(each.cpuUsed), bytes(each.memoryUsed)])).toEqual(
    await top('pods', '-A'),
  );
  const { items } = (await gateway.rest('GET', '/v1/pods?fields=name,cpuUsed,memoryUsed')).json;
  expect(items.slice(1, 4)).toEqual([
    { name: 'idle', cpuUsed: 0, memoryUsed: MiB },
    { name: 'db', cpuUsed: 0.3, memoryUsed: 1048 * MiB },
    { name: 'new', cpuUsed: null, memoryUsed: null },
  ]);
});

test('it is filtered, sorted, paged and summed, by the samples of the moment', async () => {
  const query = `query ($after: String) {
    hungry: pods(where: { memoryUsed: { gt: ${250 * MiB} } }) { totalCount items { name } }
    pods(first: 2, after: $after, orderBy: [{ field: CPU_USED, direction: DESC }]) {
      items { name } pageInfo { endCursor } sum(field: CPU_USED) groupBy(field: NAMESPACE) { value sum(field: MEMORY_USED) }
    }
  }`;
  // What is asked again is kept, unless it rests on a sample.
  for (let round = 0; round < 3; round++) await gateway.data(query);
  const { hungry, pods } = await gateway.data(query);
  expect([hungry.totalCount, namesIn(hungry), namesIn(pods), pods.sum]).toEqual([
    2,
    ['feed', 'db'],
    ['web', 'db'],
    1.3015,
  ]);
  expect(pods.groupBy).toEqual([
    { value: 'shop', sum: 1248 * MiB },
    { value: 'ads', sum: 301 * MiB },
  ]);
  expect(namesIn((await gateway.data(query, { after: pods.pageInfo.endCursor })).pods)).toEqual(['feed', 'idle']);

  samples.pods = [podSample('shop/new', ['2', '1Gi'])];
  const later = await gateway.data(query);
  expect([later.hungry.totalCount, namesIn(later.hungry), namesIn(later.pods), later.pods.sum]).toEqual([
    1,
    ['new'],
    ['new', 'feed'],
    2,
  ]);
});

describe('the requests for metrics', () => {
  test('are one for the Nodes and one for all their pods', async () => {
    const { items } = (await gateway.data(BUSIEST)).nodes;
    expect(items.map(({ name, memoryUsedRatio, pods }) => [name, memoryUsedRatio, namesIn(pods)])).toEqual([
      ['busy', 0.75, ['db', 'feed', 'new']],
      ['calm', 0.25, ['web', 'idle']],
      ['new', null, []],
    ]);
    expect(requests()).toEqual(['nodes', 'pods']);
  });

  test.for([
    ['/v1/pods?fields=cpuUsed,memoryUsed', ['pods']],
    ['/v1/namespaces/shop/pods?fields=cpuUsed&orderBy=-memoryUsed', ['namespaces/shop/pods']],
    ['/v1/nodes?sum=cpuUsed,memoryUsed&groupBy=name', ['nodes']],
    ['/v1/nodes', []],
    ['/v1/pods', []],
  ])('of %s are %j', async ([path, expected]) => {
    const { status, text } = await gateway.rest('GET', path);
    expect([status, text.includes('Used'), requests()]).toEqual([200, expected.length > 0, expected]);
  });

  test('are at most one for each scope where only the rows ask', async () => {
    await gateway.data('{ pods { items { cpuUsed memoryUsed node { cpuUsed cpuUsedRatio } } } }');
    // A busy gateway may resolve the first namespace's rows before it sees the others.
    expect(
      requests()
        .filter((path) => path !== 'namespaces/ads/pods')
        .sort(),
    ).toEqual(['nodes', 'pods']);
    expect(new Set(requests()).size).toBe(requests().length);
  });

  test('are one for each namespace for a caller who may not read the whole cluster', async () => {
    const user = await userWith(['ads', 'shop']);
    const { pods } = await user.data(
      '{ pods(first: 1, orderBy: [{ field: CPU_USED, direction: DESC }]) { items { cpuUsed } } }',
    );
    expect([pods.items, requests().sort()]).toEqual([
      [{ cpuUsed: 1 }],
      ['namespaces/ads/pods', 'namespaces/shop/pods'],
    ]);
    expect(new Set(proxy.calls.filter(({ path }) => path.startsWith(API)).map(({ token }) => token))).toEqual(
      new Set([user.token]),
    );
  });
});

describe('a caller with no right to the metrics', async () => {
  const [stranger, shopkeeper] = [await userWith([]), await userWith(['shop'])];

  test.for([
    '{ it: nodes(orderBy: [{ field: CPU_USED }]) { items { name } } }',
    '{ it: pods(orderBy: [{ field: MEMORY_USED }]) { items { name } } }',
    '{ it: pods(namespace: "ads", where: { not: { cpuUsed: { gt: 0 } } }) { totalCount } }',
    '{ pods { it: sum(field: CPU_USED) } }',
    '{ pods { it: groupBy(field: MEMORY_USED) { value } } }',
    '{ pod(namespace: "ads", name: "feed") { it: cpuUsed } }',
  ])('learns nothing from %s, however often others have asked', async (query) => {
    for (let round = 0; round < 3; round++) await gateway.data(query);
    const [, ...answers] = await Promise.all([gateway, stranger, shopkeeper].map((each) => each.graphql(query)));
    for (const { codes, data } of answers)
      expect([codes, JSON.stringify(data)]).toEqual([['FORBIDDEN'], expect.stringContaining('"it":null')]);
  });

  test('gets null cells from REST, where others get the values, and 403 for an order', async () => {
    const cells = async (client) =>
      (await client.rest('GET', '/v1/pods?fields=cpuUsed')).json.items.map(({ cpuUsed }) => cpuUsed);
    for (let round = 0; round < 3; round++) expect(await cells(gateway)).toEqual([0.0015, 0, 0.3, null, 1]);
    expect(await cells(shopkeeper)).toEqual([null, null, 0.3, null, 1]);
    expect(await cells(stranger)).toEqual(Array(5).fill(null));
    expect((await stranger.rest('GET', '/v1/nodes?orderBy=cpuUsed')).json).toMatchObject({
      status: 403,
      detail: 'You may not list nodes.metrics.k8s.io.',
    });
  });
});

describe('with no usage to be had', () => {
  test.for([
    ['answers 503', (call) => call.refuse(503, 'ServiceUnavailable'), 'It answers with HTTP 503.'],
    ['answers 401', (call) => call.refuse(401, 'Unauthorized'), 'It answers with HTTP 401.'],
    ['drops the connection', (call) => call.cut(), 'Cannot reach'],
  ])('because the API %s, it is null with a reason, and the rest stands', async ([, fault, why]) => {
    proxy.intercept = (call) => call.path.startsWith(API) && fault(call);
    const { data, errors, extensions } = await gateway.graphql(
      '{ nodes(orderBy: [{ field: CPU_USED }]) { items { name cpuUsed } sum(field: CPU_USED) } }',
    );
    const items = ['busy', 'calm', 'new'].map((name) => ({ name, cpuUsed: null }));
    expect([data, errors]).toEqual([{ nodes: { items, sum: null } }, undefined]);
    const reason = expect.stringContaining(`The usage is not known: metrics.k8s.io cannot be read. ${why}`);
    expect(extensions.warnings).toEqual([reason]);
    const { json, headers } = await gateway.rest('GET', '/v1/nodes?sum=cpuUsed');
    expect([json.items, headers.get('warning')]).toEqual([[{ value: null, count: 3, cpuUsed: null }], reason]);
  });

  const plain = sharedCluster();

  test('in one cluster of a fleet, the others keep theirs, and no sum passes for the whole', async ({
    onTestFinished,
  }) => {
    const metadata = { name: `unmeasured-${Date.now()}`, labels: { unmeasured: 'yes' } };
    await plain.create(NODES, { metadata, spec: { unschedulable: true } });
    onTestFinished(() => plain.delete(NODES, metadata));
    const entry = ({ server, certFile, tokens }) => ({
      cluster: { server, 'certificate-authority': certFile },
      user: { token: tokens.admin },
    });
    const kubeconfig = join(cluster.folder, 'fleet');
    writeFileSync(kubeconfig, kubeconfigOf({ measured: entry(cluster), plain: entry(plain) }));
    const fleet = (await gatewayOn(cluster, { kubeconfig, auth: 'kubeconfig', clusters: ['all'] })).as(undefined);
    const { data, errors, extensions } = await fleet.graphql(`{
      nodes(clusters: ["*"], first: 2, orderBy: [{ field: MEMORY_USED, direction: DESC }]) {
        items { name } sum(field: MEMORY_USED) groupBy(field: _CLUSTER) { value sum(field: MEMORY_USED) }
      }
    }`);
    expect([errors, namesIn(data.nodes), data.nodes.sum]).toEqual([undefined, ['busy', 'calm'], null]);
    expect(Object.fromEntries(data.nodes.groupBy.map(({ value, sum }) => [value, sum]))).toEqual({
      measured: 4096 * MiB,
      plain: null,
    });
    expect(extensions.warnings).toEqual([
      'Cluster "plain": The usage is not known: the cluster has no metrics.k8s.io. Install metrics-server.',
    ]);

    // No role allows an API that the cluster lacks, which must not cost a caller the list.
    const reader = await plain.user();
    await reader.grant([{ apiGroups: [''], resources: ['nodes'], verbs: ['list'] }]);
    const query = '{ nodes(labelSelector: "unmeasured", orderBy: [{ field: CPU_USED }]) { items { cpuUsed } } }';
    expect(await (await gatewayOn(plain)).as(reader.token).graphql(query)).toMatchObject({
      codes: [],
      data: { nodes: { items: [{ cpuUsed: null }] } },
      extensions: { warnings: [expect.stringContaining('Install metrics-server.')] },
    });
  });
});

test('subscriptions read again when their samples are due, and not at each change; each caller has their own', async () => {
  const [reader, stranger] = [await userWith([undefined]), await userWith([])];
  const LIVE =
    'subscription { pods(first: 1, orderBy: [{ field: CPU_USED, direction: DESC }]) { items { name cpuUsed metadata { labels } } } }';
  const live = reader.subscribe('ws', LIVE);
  expect((await live.next()).data.pods.items).toMatchObject([{ name: 'web', cpuUsed: 1 }]);
  const watch = reader.subscribe(
    'sse',
    'subscription { watchPods(where: { cpuUsed: { gt: 0.5 } }) { upserted { name } removed { name } } }',
  );
  expect((await watch.next()).data.watchPods.upserted).toEqual([{ name: 'web' }]);
  expect((await stranger.subscribe('ws', LIVE).next()).errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);

  samples.pods = [podSample('ads/idle', ['3', '1Mi'])];
  await cluster.patch(PODS, keyOf('shop/web'), { metadata: { labels: { touched: 'yes' } } });
  await until(() => live.messages.at(-1).data.pods.items[0].name === 'idle');
  expect((await watch.next()).data.watchPods).toEqual({ upserted: [{ name: 'idle' }], removed: [{ name: 'web' }] });
  const [first, ...later] = proxy.calls.filter(({ path }) => path.startsWith(API));
  for (const { at } of later) expect(at - first.at).toBeGreaterThan(14_900);

  await reader.revoke[0]();
  await until(() => live.ended);
  expect(live.messages.at(-1).errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);
});
