import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharedCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { GADGETS, installGadgets } from '../../support/sampleObjects.ts';

const cluster = sharedCluster();
await installGadgets(cluster);
const namespaces = [await cluster.namespace('lists-a'), await cluster.namespace('lists-b')];
const [one, two] = namespaces;
const SPECS = {
  a: [two, { colour: 'red', size: 10, weight: 0.1, shiny: true, due: '2030-01-01T12:00:00Z' }],
  b: [one, { colour: 'dark red', size: 9, weight: 0.2, shiny: false, due: '2030-01-01T13:00:00+02:00' }],
  c: [one, { colour: 'red', size: 0, free: { toString: 1, odd: { toString: 1 }, 'a.b': [{ c: 2 }] } }],
  d: [one, { colour: '', size: -1, due: '2030-01-02T00:00:00Z' }],
  e: [two, {}],
};
for (const [name, [namespace, spec]] of Object.entries(SPECS))
  await cluster.create(GADGETS, { metadata: { namespace, name }, spec });
const options = { resources: ['gadgets.samples.test'] };
const [gateway, replica] = [await gatewayOn(cluster, options), await gatewayOn(cluster, options)];

async function list(args, selection = 'items { name }', through = gateway) {
  const { data, errors } = await through.graphql(
    `query($namespaces: [String!], $where: SamplesTestGadget_Where, $orderBy: [SamplesTestGadget_OrderBy!], $first: Int,
      $after: String, $live: Boolean, $fieldSelector: String) {
      it: samplesTestGadgets(namespaces: $namespaces, where: $where, orderBy: $orderBy, first: $first, after: $after,
        live: $live, fieldSelector: $fieldSelector) { ${selection} }
    }`,
    { namespaces, ...args },
  );
  return errors?.[0].extensions ?? data.it;
}
const restList = async (query) =>
  (await gateway.rest('GET', `/v1/gadgets.samples.test?${new URLSearchParams({ namespaces, ...query })}`)).json;
const names = ({ items }) => items.map(({ name }) => name).join('');

test.each([
  ['colour', 'eq', 'red', 'ca'],
  ['colour', 'eq', '', 'd'],
  ['colour', 'ne', 'red', 'bde'],
  ['colour', 'in', ['dark red', 'blue'], 'b'],
  ['colour', 'notIn', ['red', ''], 'be'],
  ['colour', 'contains', 'red', 'bca'],
  ['colour', 'contains', '.', ''],
  ['colour', 'startsWith', 'red', 'ca'],
  ['colour', 'isNull', true, 'e'],
  ['colour', 'isNull', false, 'bcda'],
  ['size', 'eq', 0, 'c'],
  ['size', 'lt', 9, 'cd'],
  ['size', 'lte', 9, 'bcd'],
  ['size', 'gt', 9, 'a'],
  ['size', 'gte', 0, 'bca'],
  ['weight', 'in', [0.2, 3], 'b'],
  ['shiny', 'eq', false, 'b'],
  ['shiny', 'ne', true, 'bcde'],
  ['due', 'eq', '2030-01-01T11:00:00Z', 'b'],
  ['due', 'gt', '2030-01-01T13:30:00+02:00', 'da'],
  ['due', 'lt', '2030-01-02', 'ba'],
])('where %s %s %j, in GraphQL, live and in REST', async (column, operator, operand, expected) => {
  const where = { [column]: { [operator]: operand } };
  const answers = [
    await list({ where }),
    await list({ where, live: true }),
    await restList({ [`where.${column}.${operator}`]: operand }),
  ];
  expect(answers.map(names)).toEqual([expected, expected, expected]);
});

test.each([
  [{ size: { gt: -1, lt: 10 }, colour: { eq: 'red' } }, 'c'],
  [{ or: [{ shiny: { eq: true } }, { and: [{ size: { lt: 0 } }, { due: { isNull: false } }] }] }, 'da'],
  [{ not: { size: { gt: 0 } } }, 'cde'],
  [{ or: [] }, ''],
  [{ size: { in: [] } }, ''],
  [{ and: [], colour: null, size: {}, not: null }, 'bcdae'],
])('where %j', async (where, expected) => {
  expect(names(await list({ where }))).toBe(expected);
});

test.each([
  ['spec.weight=0.1', 'a'],
  ['spec.free.toString=1', 'c'],
  ['spec.free["a.b"][0].c==2', 'c'],
  ['spec.free.odd!=,spec.colour=red', 'c'],
  ['spec.free.constructor!=', ''],
  ['metadata.labels.__proto__=', 'bcdae'],
])('the field selector %s works on a path that the API server would not take', async (fieldSelector, expected) => {
  expect(names(await list({ fieldSelector }))).toBe(expected);
});

test.each([
  [{ where: { colour: { eq: null } } }, 'where.colour.eq'],
  [{ where: { due: { gt: 'yesterday' } } }, 'where.due.gt'],
  [{ fieldSelector: 'spec.color=red' }, 'fieldSelector'],
  [{ first: -1 }, 'first'],
  [{ after: 'nonsense' }, 'after'],
  [{ namespaces: ['a/b'] }, 'namespace'],
])('%j is refused by name', async (args, field) => {
  expect(await list(args)).toMatchObject({ code: 'BAD_USER_INPUT', causes: [{ field }] });
});

test.each([
  ['', 'bcdae'],
  ['size', 'dcbae'],
  ['-size', 'abcde'],
  ['due', 'badce'],
  ['-colour,-size', 'acbde'],
  ['-shiny', 'abcde'],
])('pages by %j cover the whole order, whichever replica and API takes the cursor', async (keys, expected) => {
  const orderBy = keys
    .split(',')
    .filter(Boolean)
    .map((key) => ({ field: key.replace('-', '').toUpperCase(), direction: key[0] === '-' ? 'DESC' : 'ASC' }));
  const selection = 'totalCount items { name } edges { cursor node { name } } pageInfo { hasNextPage endCursor }';
  const start = await list({ orderBy, first: 2 }, selection);
  const middle = await restList({ ...(keys && { orderBy: keys }), first: 2, after: start.pageInfo.endCursor });
  const end = await list({ orderBy, first: 1, after: middle.pageInfo.endCursor }, selection, replica);
  const pages = [start, middle, end];
  expect(pages.map(names).join('')).toBe(expected);
  expect(pages.map(({ totalCount, pageInfo }) => [totalCount, pageInfo.hasNextPage])).toEqual([
    [5, true],
    [5, true],
    [5, false],
  ]);
  expect(names(await list({ orderBy, after: start.edges[0].cursor, live: true }))).toBe(expected.slice(1));
  expect((await list({ orderBy: [{ field: 'WEIGHT' }], after: start.pageInfo.endCursor })).causes).toEqual([
    { field: 'after', message: expect.stringContaining('another orderBy') },
  ]);
});

test('an object that stays put is seen once, though the one under the cursor goes and others come', async () => {
  const namespace = await cluster.namespace('lists-churn');
  const create = (name, size) => cluster.create(GADGETS, { metadata: { namespace, name }, spec: { size } });
  const sizes = fc.sample(fc.nat(3), { seed: 1, numRuns: 12 });
  await Promise.all(sizes.map((size, index) => create(`old-${index}`, size)));
  const args = { namespaces: [namespace], orderBy: [{ field: 'SIZE', direction: 'DESC' }], first: 3 };
  for (const each of [gateway, replica])
    await expect.poll(() => list(args, 'totalCount', each)).toEqual({ totalCount: sizes.length });

  const seen = [];
  for (let page = 0, after = null; page === 0 || after; page++) {
    const { items, pageInfo } = await list(
      { ...args, after },
      'items { name size } pageInfo { hasNextPage endCursor }',
      page % 2 ? gateway : replica,
    );
    seen.push(...items.map(({ name }) => name));
    after = pageInfo.hasNextPage && pageInfo.endCursor;
    await cluster.delete(GADGETS, { namespace, name: items.at(-1).name });
    await Promise.all([create(`early-${page}`, 9), create(`late-${page}`, -1)]);
  }
  expect(seen.filter((name) => name.startsWith('old-')).sort()).toEqual(sizes.map((_, index) => `old-${index}`).sort());
});

test('totalCount, groupBy and sum are of all matches, not of the page, and REST agrees', async () => {
  const where = { name: { ne: 'd' } };
  const selection =
    'totalCount sum(field: WEIGHT) groupBy(field: COLOUR) { value count size: sum(field: SIZE) } items { name }';
  const groups = [
    { value: 'red', count: 2, size: 10 },
    { value: 'dark red', count: 1, size: 9 },
    { value: null, count: 1, size: 0 },
  ];
  expect(await list({ where, first: 0 }, selection)).toEqual({ totalCount: 4, sum: 0.3, groupBy: groups, items: [] });
  expect((await restList({ 'where.name.ne': 'd', groupBy: 'colour', sum: 'size' })).items).toEqual(groups);
  expect(await list({}, 'sum(field: COLOUR)')).toMatchObject({ code: 'BAD_USER_INPUT' });
});

test('a filter whose variable is not given does not apply', async () => {
  const query = `query($colour: String, $size: Float) { it: samplesTestGadgets(namespace: "${one}",
    where: { colour: { eq: $colour }, and: [{ size: { gte: $size } }] }) { items { name } } }`;
  const answers = [await gateway.data(query, {}), await gateway.data(query, { size: 0 })];
  expect(answers.map(({ it }) => names(it))).toEqual(['bcd', 'bc']);
});

test('namespaces narrows a list, in any order and with repeats', async () => {
  expect(names(await list({ namespaces: [two, 'none', one, two] }))).toBe('bcdae');
  expect(names(await list({ namespaces: [two] }))).toBe('ae');
  expect(names(await list({ namespaces: [] }))).toBe('');
});

test.each([false, true])('raw is what kubectl shows, or a part of it (live: %s)', async (live) => {
  const paths = [
    'spec.free["a.b"][0].c',
    'spec.free.a\\.b[1]',
    '.spec.size',
    'spec.constructor',
    '__proto__',
    'metadata.name.length',
  ];
  const selection = `items { raw ${paths.map((path, index) => `p${index}: raw(path: ${JSON.stringify(path)})`)} }`;
  const [{ raw, ...parts }] = (await list({ fieldSelector: 'metadata.name=c', live }, selection)).items;
  expect(raw).toEqual(JSON.parse(await cluster.kubectl(['get', '-n', one, 'gadgets.samples.test/c', '-o', 'json'])));
  expect(Object.values(parts)).toEqual([2, null, 0, null, null, null]);
});
