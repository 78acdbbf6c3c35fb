import { expect, test } from 'vitest';
import { listObjects } from '../../../src/engine/reads/list.ts';
import { clusterOf } from '../../../src/kube/object.ts';
import { anyKindOf } from '../../../src/model/anyKind.ts';
import { columnToGroup } from '../../../src/query/columnChoice.ts';
import { memoryEngine, modelWithTag, NAMESPACES } from '../../support/memoryEngine.ts';
import { seededRandom } from '../../support/random.ts';

const model = await modelWithTag('team');
const ANY = anyKindOf(model);
const CLUSTERS = ['east', 'west'];
const KINDS = [
  ['jobs', 'batch/v1', 'Job', 120],
  ['nodes', 'v1', 'Node', 40],
  ['pods', 'v1', 'Pod', 2600],
] as const;
const RESOURCES = KINDS.map(([resource]) => resource);

/** Names repeat across kinds and clusters, and values tie. One tree is three levels deep. */
function populated({ below, pick }) {
  const engine = memoryEngine(CLUSTERS, model);
  function put(cluster, [plural, apiVersion, kind, count]) {
    const name = `app-${below(count)}`;
    const metadata = {
      name,
      namespace: kind === 'Node' ? undefined : pick(NAMESPACES),
      uid: `${kind}/${name}`,
      creationTimestamp: `2030-01-${10 + below(20)}T00:00:00Z`,
      labels: { team: pick(['web', 'db', 'ml']), ...(below(2) && { tier: pick(['front', 'back']) }) },
    };
    const pod = { containers: [{ image: pick(['nginx', 'redis']) }] };
    const spec = kind === 'Job' ? { template: { spec: pod } } : pod;
    engine.put(cluster, plural, { apiVersion, kind, metadata, spec, status: { phase: pick(['Succeeded', 'Failed']) } });
  }
  for (const kind of KINDS) for (let n = 0; n < kind[3]; n++) put(below(8) ? 'east' : 'west', kind);
  return { engine, change: () => put(pick(CLUSTERS), pick(KINDS)) };
}

const everything = CLUSTERS.flatMap((cluster) => RESOURCES.map((resource) => `${cluster}/${resource}/`));
const idOf = (object) => [clusterOf(object), object.kind, object.metadata.namespace, object.metadata.name].join('/');

const FILTERS = [
  {},
  { labelSelector: 'team=web,tier' },
  { where: { _health: { ne: 'READY' } } },
  { search: 'nginx db' },
  { fieldSelector: 'metadata.name=app-7' },
  { where: { name: { eq: 'nothing' } } },
];
const label = (key) => (object) => object.metadata.labels[key];
/** Each with its sort keys, as the test reads them. */
const ORDERS = [
  [[], []],
  [[{ field: 'createdAt', direction: 'DESC' }], [({ metadata }) => -Date.parse(metadata.creationTimestamp)]],
  [[{ label: 'tier' }], [(object) => label('tier')(object) ?? '~']],
  [
    [{ label: 'team' }, { label: 'tier' }],
    [label('team'), (object) => label('tier')(object) ?? '~'],
  ],
  [[{ field: 'name' }], [({ metadata }) => metadata.name]],
];
const TIES = [
  ({ metadata }) => metadata.namespace ?? '',
  ({ metadata }) => metadata.name,
  clusterOf,
  ({ kind }) => kind,
];
const by = (keys) => (a, b) => {
  const key = keys.find((each) => each(a) !== each(b));
  return key(a) < key(b) ? -1 : 1;
};

test.each([1, 2])("objects is the merge of each kind's own list, for any caller (seed %i)", async (seed) => {
  const random = seededRandom(seed);
  const { engine, change } = populated(random);
  for (let round = 0; round < 30; round++) {
    change();
    const rights = everything.flatMap((all) =>
      random.pick([[all], [all], [], all.includes('nodes') ? [] : [`${all}a`, `${all}c`]]),
    );
    const list = (kind, args) => listObjects(engine.execution(engine.caller('someone', rights)), kind, args);
    const [orderBy, keys] = random.pick(ORDERS);
    const args = { ...random.pick(FILTERS), orderBy, onlyPermitted: true };
    const expected = [];
    for (const cluster of CLUSTERS) {
      for (const resource of RESOURCES) {
        if (resource === 'nodes' && !rights.includes(`${cluster}/nodes/`)) continue;
        expected.push(...(await (await list(model.named(resource), { ...args, clusters: [cluster] })).items()));
      }
    }
    expected.sort(by([...keys, ...TIES]));

    const merged = await list(ANY, { ...args, resources: RESOURCES, clusters: ['*'] });
    expect((await merged.items()).map(idOf)).toEqual(expected.map(idOf));
    expect(await merged.count()).toBe(expected.length);
    const groups = await merged.groupBy(columnToGroup(ANY, { field: '_resource' }));
    const counts = KINDS.map(([resource, , kind]) => [resource, expected.filter((each) => each.kind === kind).length]);
    expect(groups.map(({ value, count }) => [value, count]).sort()).toEqual(counts.filter(([, count]) => count > 0));
  }
});

test.each([3, 4])('pages taken backwards or by offset are those taken forwards (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const { below, pick } = random;
  const { engine, change } = populated(random);
  const admin = engine.caller('admin', everything);
  for (let round = 0; round < 40; round++) {
    change();
    const [kind, scope] = pick([
      [ANY, { resources: RESOURCES, clusters: ['*'] }],
      [model.named('pods'), { clusters: ['*'], namespaces: ['a', 'b'] }],
      [model.named('pods'), {}],
    ]);
    const args = { ...scope, ...pick(FILTERS), orderBy: pick(ORDERS)[0] };
    const list = (paging) => listObjects(engine.execution(admin), kind, { ...args, ...paging });
    const edges = await (await list({})).edges();
    const total = edges.length;
    async function expectPage(paging, start, end, flags = { previous: start > 0, next: end < total }) {
      const listing = await list(paging);
      const wanted = edges.slice(start, end);
      const got = { items: (await listing.items()).map(idOf), ...(await listing.pageInfo()) };
      expect({ ...got, previous: await listing.hasPreviousPage() }, JSON.stringify([args, paging])).toEqual({
        items: wanted.map(({ node }) => idOf(node)),
        startCursor: wanted[0]?.cursor ?? null,
        endCursor: wanted.at(-1)?.cursor ?? null,
        hasNextPage: flags.next,
        previous: flags.previous,
      });
    }

    const size = pick([0, 1, 7, 150]);
    for (const offset of [0, 1, below(total), Math.max(0, total - 1), total, total + 9])
      await expectPage({ offset, first: size }, Math.min(offset, total), offset + size);
    await expectPage({ last: size }, Math.max(0, total - size), total);
    if (total === 0) continue;
    const to = below(total);
    const from = Math.max(0, to - below(12));
    const [after, before] = [edges[from].cursor, edges[to].cursor];
    await expectPage({ after, first: size }, from + 1, from + 1 + size);
    await expectPage({ before, last: size }, Math.max(0, to - size), to);
    await expectPage({ before }, 0, to);
    const more = Math.max(0, to - from - 1) > size;
    await expectPage({ after, before, last: size }, Math.max(from + 1, to - size), to, {
      previous: more,
      next: from + 1 < total,
    });
    await expectPage({ after, before, first: size }, from + 1, Math.min(to, from + 1 + size), {
      previous: true,
      next: more,
    });
    const head = Math.min(total, 9);
    await expectPage({ first: 9, last: 2 }, Math.max(0, head - 2), head);
  }
});

test('a page is out of date when an object moves it, even one that it does not show', async () => {
  const engine = memoryEngine(['east'], model);
  const put = (name) => engine.put('east', 'nodes', { apiVersion: 'v1', kind: 'Node', metadata: { name, uid: name } });
  for (const name of 'cdefgh') put(name);
  async function survives(paging, name) {
    const execution = engine.execution(engine.caller('admin', everything));
    await (await listObjects(execution, model.named('nodes'), paging)).items();
    put(name);
    return execution.reads.current;
  }
  expect(await survives({ offset: 2, first: 1 }, 'a')).toBe(false);
  expect(await survives({ offset: 2, first: 1 }, 'x')).toBe(true);
  expect(await survives({ last: 2 }, 'y')).toBe(false);
  expect(await survives({ last: 2 }, 'b')).toBe(true);
});

test('a kind that may not be read fails the list, or is named', async () => {
  const { engine } = populated(seededRandom(5));
  const caller = engine.caller('someone', ['east/pods/', 'west/pods/', 'east/nodes/']);
  const list = (args) =>
    listObjects(engine.execution(caller), ANY, { resources: ['pods', 'nodes'], clusters: ['*'], ...args });
  await expect(list({})).rejects.toMatchObject({ code: 'FORBIDDEN', cluster: 'west' });
  expect((await list({ partial: true })).skipped).toMatchObject([
    { cluster: 'west', resource: 'nodes', code: 'FORBIDDEN' },
  ]);
  await expect(list({ partial: true, resources: ['jobs.batch'] })).rejects.toMatchObject({ code: 'FORBIDDEN' });
  // Nodes are in no namespace, so this list does not read them.
  expect((await list({ namespace: 'a' })).skipped).toEqual([]);
});

test.each([
  [{ resources: [] }, 'resources: must name a kind'],
  [{ resources: ['pods', 'widgets'] }, '"widgets" is not served'],
  [{ resources: ['Pod'] }, 'Did you mean pods?'],
  [{ resources: ['*.acme.io'] }, '"*.acme.io" is not served'],
  [{ resources: ['a b'] }, 'names no kind'],
  [{ resources: ['pods', 'nodes'], fieldSelector: 'spec.nodeName=a' }, 'for nodes, "spec.nodeName" is not a path'],
  [{ where: { restarts: { gt: 1 } } }, '"restarts" is not a column'],
  [{ offset: -1 }, 'offset: must not be negative'],
  [{ last: -1 }, 'last: must not be negative'],
  [{ offset: 0, after: 'x' }, 'offset: cannot be given with a cursor'],
  [{ offset: 1, before: 'x' }, 'offset: cannot be given with a cursor'],
  [{ offset: 1, last: 1 }, 'offset: cannot be given with last'],
  [{ before: 'x' }, 'before: is not a cursor'],
  [{ last: 10_001 }, '--max-items'],
])('%j is refused', async (args, message) => {
  const engine = memoryEngine(['east'], model);
  const execution = engine.execution(engine.caller('admin', everything));
  await expect(listObjects(execution, ANY, { resources: ['pods'], ...args })).rejects.toThrow(message);
});
