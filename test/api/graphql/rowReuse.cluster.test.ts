import { expect, test } from 'vitest';
import { NODES, PODS } from '../../../src/kube/builtins.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aNode, aPod } from '../../support/objects.ts';

const cluster = sharedCluster();
const team = unique('team');
const names = Array.from({ length: 6 }, (_, index) => `${team}-${index}`);
// The fifth has a number that is too large for its field.
for (const [index, name] of names.entries()) {
  await cluster.create(
    NODES,
    aNode(name, { team }, { images: [{ names: ['é"\\'], sizeBytes: index === 4 ? 2 ** 60 : index + 1 }] }),
  );
}
const gateway = await gatewayOn(cluster, { limits: { maxWork: 20_000 } });
const list = (selection, more = '') => `nodes(labelSelector: "team=${team}", first: $first ${more}) { ${selection} }`;
let serial = 0;

/** A query over HTTP reuses rows, and one over a WebSocket does not. The unused variable keeps the whole answer from being reused. */
async function expectSame(query, variables) {
  const plain = ({ data, errors }) =>
    JSON.stringify([data, errors?.map(({ message, path }) => [message, path]).sort()]);
  const expected = await gateway.subscribe('ws', query, variables).next();
  const result = await gateway.graphql(query, { ...variables, unused: serial++ });
  expect(plain(result)).toBe(plain(expected));
  return result;
}

test.each([
  [
    'own data',
    `query($first: Int) { ${list('totalCount items { __typename name metadata { labels } } pageInfo { hasNextPage }')} }`,
  ],
  [
    'two lists',
    `query($first: Int) { a: ${list('x: items { ...F } y: items { ready }')} b: ${list('items { ...F }')} } fragment F on Node { raw }`,
  ],
  ['a row with an error', `query($first: Int) { ${list('items { name status { images { names sizeBytes } } }')} }`],
  [
    'a variable in a fragment',
    `query($first: Int, $path: String) { ${list('items { ...F }')} } fragment F on Node { raw(path: $path) }`,
  ],
  [
    'a variable in a directive',
    `query($first: Int, $on: Boolean!) { ${list('items { name ready @include(if: $on) }')} }`,
  ],
])('with %s, reused rows give the same answer as executed ones', async (_, query) => {
  for (const [round, first] of [2, 3, 6, 0, 6, 5].entries()) {
    const { data } = await expectSame(query, {
      first,
      path: round % 2 ? 'kind' : 'metadata.name',
      on: round % 2 === 0,
    });
    expect(Object.values(Object.values(data)[0]).find(Array.isArray)).toHaveLength(first);
  }
});

test('a row follows its object, and what the object is related to', async () => {
  const own = `query($first: Int) { ${list('items { metadata { annotations } }')} }`;
  const related = `query($first: Int) { ${list('items { pods { totalCount } }')} }`;
  for (const query of [own, related, own, related, own, related]) await expectSame(query, { first: 2 });
  await cluster.patch(NODES, { name: names[1] }, { metadata: { annotations: { changed: 'yes' } } });
  await cluster.create(PODS, aPod(await cluster.namespace(), 'a', { nodeName: names[1] }));
  const second = async (query) => (await gateway.data(query, { first: 2 })).nodes.items[1];
  await expect.poll(() => second(own)).toEqual({ metadata: { annotations: { changed: 'yes' } } });
  await expect.poll(() => second(related)).toEqual({ pods: { totalCount: 1 } });
});

test('a live query that reuses rows sends what an executed query gives', async () => {
  const selection = `($first: Int) { ${list('items { name metadata { annotations } status { images { names } } }')} }`;
  const live = gateway.subscribe('ws', `subscription${selection}`, { first: 6 });
  await live.next();
  for (const name of [names[0], names[3]]) {
    await cluster.patch(NODES, { name }, { metadata: { annotations: { live: 'é"' } } });
    const { data } = await live.next();
    expect(data.nodes.items.find((item) => item.name === name).metadata.annotations.live).toBe('é"');
    expect(data).toEqual((await gateway.subscribe('ws', `query${selection}`, { first: 6 }).next()).data);
  }
});

test('kept rows are not shown to a caller who may not list them', async () => {
  const query = `query($first: Int) { ${list('items { name }')} }`;
  for (let round = 0; round < 3; round++) await expectSame(query, { first: 6 });
  expect(await gateway.as((await cluster.user()).token).graphql(query, { first: 6 })).toMatchObject({
    data: { nodes: null },
    codes: ['FORBIDDEN'],
  });
});

test("a kept row shows its pod's Node as it is now, and only to a caller who may get that Node", async () => {
  const namespace = await cluster.namespace();
  for (const index of [2, 3]) await cluster.create(PODS, aPod(namespace, `p${index}`, { nodeName: names[index] }));
  const query = `{ pods(namespace: "${namespace}") { items { node { metadata { annotations } } } } }`;
  const shown = async (client) => {
    const { data } = await client.graphql(query, { unused: serial++ });
    return data.pods.items.map(({ node }) => node && (node.metadata.annotations?.row ?? 'none'));
  };
  await expect.poll(() => shown(gateway)).toEqual(['none', 'none']);
  await cluster.patch(NODES, { name: names[2] }, { metadata: { annotations: { row: 'new' } } });
  await expect.poll(() => shown(gateway)).toEqual(['new', 'none']);

  const { token, grant } = await cluster.user();
  await grant([{ verbs: ['list'], resources: ['pods'] }], namespace);
  await grant([{ verbs: ['get'], resources: ['nodes'], resourceNames: [names[3]] }]);
  expect(await shown(gateway.as(token))).toEqual([null, 'none']);
});

test('an operation that runs out of work halfway leaves no half-made rows', async () => {
  const raws = Array.from({ length: 20 }, (_, index) => `a${index}: raw`).join(' ');
  const query = `query($first: Int, $where: NodeWhere) { ${list(`items { ${raws} }`, ', where: $where')} }`;
  await gateway.data(query, { first: 0 });
  // From too costly down to affordable, so that the work runs out at each point in turn.
  let result = {};
  for (let length = 82_000; !result.data?.nodes; length -= 200) {
    result = await gateway.graphql(query, { first: 6, where: { name: { ne: 'x'.repeat(length) } } });
  }
  expect(result.data.nodes.items.flatMap(Object.values)).not.toContain(null);
});
