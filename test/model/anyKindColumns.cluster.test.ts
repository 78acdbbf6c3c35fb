import { expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { sharedCluster, unique } from '../support/cluster.ts';
import { crdOf, expectColumns, OPEN, refOf } from '../support/crds.ts';
import { gatewayOn } from '../support/gateway.ts';

const PATHS = [
  '.spec.text',
  '.spec.count',
  '.spec.ratio',
  '.spec.on',
  '.spec.missing.below',
  '.spec.hosts',
  '.spec.hosts[*]',
  '.spec.hosts[1]',
  '.spec.hosts[-1]',
  '.spec.hosts[-1:]',
  '.spec.hosts[9]',
  '.spec.hosts[1,0]',
  '.spec.only',
  '.spec.only.*',
  '.spec..deep',
  ".spec['text']",
  '.metadata.labels.example\\.com/team',
  ".metadata.labels['example\\.com/team']",
  '.spec.conditions[*].reason',
  '.spec.conditions[::2].reason',
  '.spec.conditions[?(@.type=="Ready")].status',
  ".spec.conditions[?(@.type == 'Synced')].tries",
  '.spec.conditions[?(.type=="Ready")].status',
  '.spec.conditions[?(@.type!="Ready")].type',
  '.spec.conditions[?(@.type=="a==b")].status',
  '.spec.conditions[?(@.type=="Gone")].status',
  '.spec.conditions[?(@.reason)].type',
  '.spec.conditions[?(@.tries>=2)].type',
  '.spec.conditions[?(@.tries<@.limit)].type',
  '.spec.conditions[?(@.last==true)].type',
];

const spec = {
  text: 'plain',
  count: 5_000_000_000,
  ratio: 1.5,
  on: false,
  at: '2020-01-02T03:04:05Z',
  hosts: ['a', 'b', 'c'],
  only: { one: { deep: 'found' } },
  conditions: [
    { type: 'Ready', status: 'True', tries: 1, limit: 1 },
    { type: 'Synced', status: 'False', reason: 'Late', tries: 2, limit: 3 },
    { type: 'a==b', status: 'Unknown', reason: 'Odd', last: true },
  ],
};

const cluster = sharedCluster();
const namespace = await cluster.namespace();
const group = `${unique('columns')}.test`;

async function serve(kind, columns) {
  const crd = crdOf({ group, kind, schema: { type: 'object', ...OPEN }, columns });
  await installCrd(cluster.client, crd);
  const metadata = { namespace, name: 'one', labels: { 'example.com/team': 'web' } };
  await cluster.create(refOf(crd), { metadata, spec });
  const gateway = await gatewayOn(cluster, { resources: [crd.metadata.name] });
  const { resources } = await gateway.data(
    '{ resources { group version plural namespaced getField listField columns warnings } }',
  );
  return { gateway, metadata, served: resources.find((each) => each.group === group) };
}

test("printer columns of every type hold the cells of the API server's table", async () => {
  const typed = ['string', 'integer', 'number', 'boolean'].flatMap((type) =>
    PATHS.map((jsonPath) => ({ type, jsonPath })),
  );
  const dates = ['.spec.at', '.spec.count', '.spec.missing'].map((jsonPath) => ({ type: 'date', jsonPath }));
  const columns = [...typed, ...dates].map((column, index) => ({ ...column, name: `C${index}` }));
  const { gateway, served, metadata } = await serve('Table', columns);
  expect(served.warnings).toEqual([]);
  const cells = await expectColumns(gateway, cluster, served, metadata);
  expect(cells.slice(0, PATHS.length).filter((cell) => cell === null)).toHaveLength(3);
});

test('columns that collide can all be filtered and grouped by, and one that cannot be read is explained', async () => {
  const column = (name, jsonPath) => ({ name, jsonPath, type: 'string' });
  const { gateway, served } = await serve('Clash', [
    column('Name', '.spec.text'),
    column('constructor', '.spec.hosts[0]'),
    column('Constructor', '.spec.hosts[1]'),
    column('Broken', '.spec.hosts['),
  ]);
  expect(served.warnings).toEqual([expect.stringContaining('The printer column "Broken" is left out')]);
  const [, , , ...names] = served.columns.filter((name) => !name.startsWith('_'));
  expect(names).toEqual(['nameColumn', 'constructor', expect.stringMatching(/^constructor_\w{6}$/)]);
  const { it } = await gateway.data(`{
    it: ${served.listField}(where: { nameColumn: { eq: "plain" }, ${names[2]}: { eq: "b" } }) {
      items { name ${names} }
      groupBy(field: CONSTRUCTOR) { value count }
    }
  }`);
  expect(Object.values(it.items[0])).toEqual(['one', 'plain', 'a', 'b']);
  expect(it.groupBy).toEqual([{ value: 'a', count: 1 }]);
});
