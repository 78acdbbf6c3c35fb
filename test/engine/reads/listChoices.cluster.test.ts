// Search, paths and labels through both APIs: over two clusters, in pages, and as the objects change.
import { expect, test } from 'vitest';
import { DEPLOYMENTS, NODES, PODS } from '../../../src/kube/builtins.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { fleetOf, stateOf } from '../../support/fleet.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { deploymentSpec, podSpec } from '../../support/sampleObjects.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('choices', { frozen: true });
// Two names for one control plane: each object is in both clusters.
const fleet = await fleetOf({ east: cluster, west: cluster });
const gateway = await gatewayOn(cluster, { ...fleet.options, shareTokens: true, resources: ['deployments.apps'] });

const deploy = (name, replicas, image, cpu, labels) =>
  cluster.create(DEPLOYMENTS, {
    metadata: { namespace, name, labels },
    spec: { ...deploymentSpec({ image, resources: { requests: { cpu } } }), replicas },
  });
await Promise.all([
  deploy('a', 10, 'nginx:1.9', '100m', { team: 'web', version: 'v1.10' }),
  deploy('b', 9, 'nginx:1.27', '0.2', { team: 'web', version: 'v1.9' }),
  deploy('c', 2, 'Redis:7', '1', { team: 'data' }),
  deploy('d', 0, 'redis:7', undefined),
]);

const CPU = 'spec.template.spec.containers.resources.requests.cpu';
const IMAGE = 'spec.template.spec.containers.image';
const list = async (query) => (await gateway.rest('GET', `/v1/namespaces/${namespace}/deployments.apps?${query}`)).json;
const graphql = async (args, selection, variables) =>
  (
    await gateway.data(
      `query($after: String) { it: deployments(namespace: "${namespace}", after: $after, ${args}) { ${selection} } }`,
      variables,
    )
  ).it;

test.each([
  ['-spec.replicas', '{ path: "spec.replicas", direction: DESC }', 'abcd'],
  ['label:version', '{ label: "version" }', 'bacd'],
  [`-${CPU}`, `{ path: "${CPU}", direction: DESC }`, 'cbad'],
  [IMAGE, `{ path: "${IMAGE}" }`, 'cabd'],
  ['images', '{ field: IMAGES }', 'cabd'],
  ['label:team,spec.replicas', '{ label: "team" }, { path: "spec.replicas" }', 'cbad'],
])('pages by %s cover both clusters, and the two APIs take the same cursors', async (orderBy, keys, names) => {
  const seen = [];
  let page = null;
  for (let turn = 0; page?.pageInfo.hasNextPage !== false; turn++) {
    const after = page?.pageInfo.endCursor;
    page =
      turn % 2
        ? await list(`clusters=*&first=3&orderBy=${orderBy}&after=${after}`)
        : await graphql(
            `clusters: ["*"], first: 3, orderBy: [${keys}]`,
            'items { name _cluster } pageInfo { hasNextPage endCursor }',
            { after },
          );
    seen.push(...page.items.map(({ name, _cluster }) => `${name} ${_cluster}`));
  }
  expect(seen).toEqual([...names].flatMap((name) => [`${name} east`, `${name} west`]));
});

test('groups and sums are the same in both APIs', async () => {
  const groups = [
    ['web', 4, 38, 0.6],
    ['data', 2, 4, 2],
    [null, 2, 0, 0],
  ];
  const { groupBy } = await graphql(
    'clusters: ["*"]',
    `groupBy(label: "team") { value count replicas: sum(path: "spec.replicas") cpu: sum(path: "${CPU}") }`,
  );
  expect(groupBy.map(Object.values)).toEqual(groups);
  expect((await list(`clusters=*&groupBy=label:team&sum=spec.replicas,${CPU}`)).items).toEqual(
    groups.map(([value, count, replicas, cpu]) => ({ value, count, 'spec.replicas': replicas, [CPU]: cpu })),
  );
  expect((await list(`groupBy=${CPU}`)).items.map(({ value }) => value)).toEqual([0.1, 0.2, 1, null]);
});

test.each([
  ['search=REDIS', 'cd'],
  ['search=redis+team%3Ddata', 'c'],
  ['search=west&clusters=*', 'abcd'],
  [`where.${IMAGE}.contains=nginx&where.spec.replicas.lt=10`, 'b'],
  [`where.${CPU}.gte=200m&live`, 'bc'],
  ['where.images.startsWith=nginx&where.desired=10', 'a'],
])('?%s', async (query, names) => {
  expect((await list(query)).items.map(({ name }) => name).join('')).toBe(names);
});

test('a path that cannot be is an error that names it, even where there is no object', async () => {
  const { errors } = await gateway.graphql(`{
    a: deployments(namespace: "none", where: { _path: { path: "spec.replcas", number: { gt: 1 } } }) { totalCount }
    b: deployments(namespace: "none") { groupBy(path: "spec.replcas") { value } sum(path: "spec.replcas") }
  }`);
  const named = { message: expect.stringContaining('"spec.replcas"'), extensions: { code: 'BAD_USER_INPUT' } };
  expect(errors).toMatchObject([named, named, named]);
  expect(await list('orderBy=spec.replcas')).toMatchObject({ status: 400, detail: named.message });
});

test('watches and live queries follow a search, a path and a label as an object changes', async () => {
  const scope = `namespace: "${namespace}", clusters: ["*"]`;
  const watches = ['search: "valkey"', `where: { _path: { path: "${IMAGE}", text: { startsWith: "valkey" } } }`].map(
    (filter) =>
      gateway.subscribe(
        'ws',
        `subscription { watchDeployments(${scope}, ${filter}) { reset upserted { id } removed { id } } }`,
      ),
  );
  const live = gateway.subscribe(
    'sse',
    `subscription { deployments(${scope}) { groupBy(label: "tier") { value sum(path: "spec.replicas") } } }`,
  );
  const state = () => [
    ...watches.map(({ messages }) => messages.length > 0 && stateOf(messages).size),
    live.messages.at(-1)?.data.deployments.groupBy.find(({ value }) => value === 'cache')?.sum,
  ];
  const change = (image, tier) =>
    cluster.patch(
      DEPLOYMENTS,
      { namespace, name: 'c' },
      { metadata: { labels: { tier } }, spec: { template: { spec: podSpec({ image }) } } },
    );

  await expect.poll(state).toEqual([0, 0, undefined]);
  await change('valkey:8', 'cache');
  await expect.poll(state).toEqual([2, 2, 4]);
  await change('redis:8', null);
  await expect.poll(state).toEqual([0, 0, undefined]);
});

test("a Node's load follows its pods, in a watch's filter and in a live query's order", async () => {
  const names = ['a', 'b'].map((name) => `${namespace}-${name}`);
  for (const name of names) {
    await cluster.create(NODES, {
      metadata: { name, labels: { [namespace]: '' } },
      status: { capacity: { cpu: '2' } },
    });
    cleanUp(() => cluster.delete(NODES, { name }));
  }
  const scope = `labelSelector: "${namespace}"`;
  const watch = gateway.subscribe(
    'ws',
    `subscription { watchNodes(${scope}, where: { podCount: { gt: 0 } }) { reset upserted { id } removed { id } } }`,
  );
  const live = gateway.subscribe(
    'ws',
    `subscription { nodes(${scope}, first: 1, orderBy: [{ field: CPU_REQUESTED_RATIO, direction: DESC }]) { items { name cpuRequestedRatio } } }`,
  );
  const state = () => [stateOf(watch.messages).size, ...Object.values(live.messages.at(-1)?.data.nodes.items[0] ?? {})];

  await expect.poll(state).toEqual([0, names[0], 0]);
  const metadata = { namespace, name: 'heavy' };
  await cluster.create(PODS, {
    metadata,
    spec: { ...podSpec(), nodeName: names[1], resources: { requests: { cpu: '1500m' } } },
  });
  await expect.poll(state).toEqual([1, names[1], 0.75]);
  await cluster.patch(PODS, metadata, { status: { phase: 'Succeeded' } }, 'status');
  await expect.poll(state).toEqual([0, names[0], 0]);
});

test('groups of one size are in the order of their versions', async () => {
  const { items } = await list('groupBy=label:version&labelSelector=version');
  expect(items.map(({ value }) => value)).toEqual(['v1.9', 'v1.10']);
});
