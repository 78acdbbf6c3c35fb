// Whatever is kept between requests, be it a view or a whole answer that its read log calls current, must give what a
// plain scan of the objects gives.
import { expect, test, vi } from 'vitest';
import { getObject } from '../../../src/engine/reads/get.ts';
import { listObjects } from '../../../src/engine/reads/list.ts';
import { RelatedViews, readColumn } from '../../../src/engine/reads/related.ts';
import { clusterOf, keyOf } from '../../../src/kube/object.ts';
import { columnToGroup, columnToSum } from '../../../src/query/columnChoice.ts';
import { passes } from '../../../src/query/filter.ts';
import { parseListQuery } from '../../../src/query/listQuery.ts';
import { MAX_LEAF_OBJECTS } from '../../../src/query/objectTree.ts';
import { encodeCursor, Order } from '../../../src/query/order.ts';
import { sumExactly } from '../../../src/query/quantity.ts';
import { memoryEngine, modelWithTag, NAMESPACES, randomObjects } from '../../support/memoryEngine.ts';
import { seededRandom } from '../../support/random.ts';

const MODELS = [await modelWithTag('team'), await modelWithTag('tier')];

const show = (object) => object && `${clusterOf(object)} ${keyOf(object.metadata)} ${object.metadata.resourceVersion}`;
const columnOf = (kind, name) => kind.columns.find((column) => column.name === name);

/** A request for a list, with some of the parts that a screen can ask of it. */
function randomRequest({ below, pick }, fleet) {
  const sometimes = (part) => (below(2) === 0 ? part() : undefined);
  const pods = below(3) > 0;
  const leaf = () =>
    pods
      ? pick([
          { restarts: { gt: below(12) } },
          { name: { contains: `d-${below(40)}` } },
          { tag: { in: ['web', 'front'] } },
          { images: { eq: 'redis' } },
          { createdAt: { lt: `2030-01-${10 + below(20)}` } },
        ])
      : pick([{ podCount: { gt: below(6) } }, { cpuAllocatable: { ne: 8 } }, { cpuRequestedRatio: { lt: 0.4 } }]);
  const columns = pods
    ? [{ field: 'restarts' }, { field: 'tag' }, { field: 'createdAt' }, { field: 'images' }, { label: 'tier' }]
    : [{ field: 'podCount' }, { field: 'cpuAllocatable' }, { field: 'cpuRequested' }, { label: 'team' }];
  const name = { fieldSelector: `metadata.name=${pods ? 'pod' : 'node'}-${below(20)}` };
  const scopes = pods ? [{ namespace: pick(NAMESPACES) }, { namespaces: ['c', 'a'] }, { onlyPermitted: true }] : [];
  return {
    plural: pods ? 'pods' : 'nodes',
    args: {
      ...pick([{}, ...scopes, ...scopes]),
      ...(fleet && pick([{ clusters: ['*'] }, { clusters: ['*'] }, { clusters: ['two'] }, {}])),
      ...pick([{}, {}, {}, { labelSelector: 'team!=db,tier' }, { search: `ML ${below(30)}` }, name]),
      where: sometimes(() => pick([leaf(), { not: leaf() }, { or: [leaf(), leaf()] }, { and: [leaf(), leaf()] }])),
      orderBy: Array.from({ length: below(3) }, () => ({ ...pick(columns), direction: pick(['ASC', 'DESC']) })),
      first: pick([0, 1, 5, 20, 140]),
    },
    skip: pick([0, 0, 3, 130]),
    count: below(2) === 0,
    groups: sometimes(() => [pick(columns), pick(columns)]),
    sum: sometimes(() => ({ field: 'cpuRequested' })),
    related: below(2) === 0,
  };
}

async function execute(engine, caller, { plural, args, count, groups, sum, related }) {
  const execution = engine.execution(caller);
  const [kind, pods, nodes] = [plural, 'pods', 'nodes'].map((name) => engine.model.named(name));
  const summed = (source) => sum && source.sum(columnToSum(kind, sum));
  async function grouped(source, [choice, ...inner]) {
    const found = choice ? await source.groupBy(columnToGroup(kind, choice)) : [];
    return Promise.all(
      found.map(async (each) => [each.value, each.count, await summed(each), await grouped(each, inner)]),
    );
  }
  async function relationOf(object) {
    const session = execution.sessionOf(object);
    if (plural === 'pods') return show(await getObject(session, nodes, { name: object.spec.nodeName }));
    const from = { relation: nodes.many.find(({ name }) => name === 'pods'), object };
    const failed = await listObjects(execution, pods, { where: { phase: { eq: 'Failed' } } }, { from });
    return [await failed.count(), (await readColumn(execution, columnOf(nodes, 'podCount'), [object]))(object)];
  }
  try {
    const listing = await listObjects(execution, kind, args);
    const items = await listing.items();
    const answer = {
      items: items.map(show),
      more: (await listing.pageInfo()).hasNextPage,
      count: count && (await listing.count()),
      groups: await grouped(listing, groups ?? []),
      sum: await summed(listing),
      related: related && (await Promise.all(items.slice(0, 3).map(relationOf))),
    };
    return { answer, reads: execution.reads };
  } catch (error) {
    if (error.code !== 'FORBIDDEN') throw error;
    return { answer: 'FORBIDDEN', reads: execution.reads };
  }
}

/** The same answer from plain arrays. It also gives the cursor of each match. */
function scan(engine, caller, { plural, args, count, groups, sum, related }) {
  const kind = engine.model.named(plural);
  const query = parseListQuery(kind, args, engine.limits);
  const all = (cluster, name) => engine.store(cluster, name).objects.all();
  const may = (cluster, name, namespace) =>
    [namespace, ''].some((each) => caller.rights.has(`${cluster}/${name}/${each}`));
  let refused = false;
  const need = (...right) => {
    refused ||= !may(...right);
  };
  const clusters = args.clusters?.[0] === '*' ? ['one', 'three', 'two'] : (args.clusters ?? ['one']);
  const podsByNode = new Map();
  for (const pod of plural === 'nodes' ? clusters.flatMap((cluster) => all(cluster, 'pods')) : []) {
    const key = `${clusterOf(pod)}/${pod.spec.nodeName}`;
    podsByNode.set(key, [...(podsByNode.get(key) ?? []), pod]);
  }
  function podsOn(node) {
    need(clusterOf(node), 'pods');
    return podsByNode.get(`${clusterOf(node)}/${node.metadata.name}`) ?? [];
  }
  const read = (column) => (object) => column.value(object, column.from ? podsOn(object) : []) ?? null;

  const candidates = clusters.flatMap((cluster) => {
    if (!args.onlyPermitted) for (const namespace of query.namespaces ?? ['']) need(cluster, plural, namespace);
    return all(cluster, plural).filter(
      ({ metadata: { namespace, name } }) =>
        may(cluster, plural, namespace) &&
        query.namespaces?.includes(namespace) !== false &&
        name === (query.name ?? name),
    );
  });
  if (query.columns.some(({ from }) => from)) candidates.forEach(podsOn);
  const order = new Order(query.order, read);
  const matches = candidates.filter((object) => !query.filter || passes(query.filter, object, read));
  const sorted = matches.map((object) => ({ object, ...order.positionOf(object) })).sort((a, b) => order.compare(a, b));
  const rest = sorted
    .filter((each) => !query.after || order.compare(each, query.after) > 0)
    .slice(query.offset)
    .map(({ object }) => object);
  const items = rest.slice(0, args.first);

  const summed = (members) => sum && sumExactly(members.map(read(columnToSum(kind, sum))).map(Number));
  function grouped(members, [choice, ...inner]) {
    if (!choice) return [];
    const byValue = new Map();
    for (const object of members) {
      for (const value of new Set([read(columnToGroup(kind, choice))(object)].flat()))
        byValue.get(value)?.push(object) ?? byValue.set(value, [object]);
    }
    return [...byValue]
      .sort(([a, as], [b, bs]) => bs.length - as.length || (a === null || (b !== null && a > b) ? 1 : -1))
      .map(([value, own]) => [value, own.length, summed(own), grouped(own, inner)]);
  }
  function relationOf(object) {
    if (plural === 'nodes') {
      const failed = podsOn(object).filter(({ status }) => status.phase === 'Failed').length;
      return [failed, read(columnOf(kind, 'podCount'))(object)];
    }
    need(clusterOf(object), 'nodes');
    return show(all(clusterOf(object), 'nodes').find(({ metadata }) => metadata.name === object.spec.nodeName));
  }
  const answer = {
    items: items.map(show),
    more: rest.length > items.length,
    count: count && matches.length,
    groups: grouped(matches, groups ?? []),
    sum: summed(matches),
    related: related && items.slice(0, 3).map(relationOf),
  };
  return {
    answer: refused ? 'FORBIDDEN' : answer,
    cursorAt: (at) => sorted[at] && encodeCursor(query.order, sorted[at]),
  };
}

test.each([
  [1, ['one'], { pods: 600, nodes: 200 }, 24],
  [2, ['one'], { pods: 4000, nodes: 40 }, 8],
  [3, ['one', 'three', 'two'], { pods: 300, nodes: 40 }, 36],
  [4, ['one'], { pods: 600, nodes: 900 }, 16],
])('kept answers equal a plain scan (seed %i, clusters %j)', async (seed, clusters, sizes, rounds) => {
  const random = seededRandom(seed);
  const { below, pick } = random;
  const make = randomObjects(random, sizes);
  const engine = memoryEngine(clusters, MODELS[0]);
  for (const cluster of clusters) {
    for (const plural of ['pods', 'nodes'])
      for (let count = 0; count < sizes[plural]; count++) engine.put(cluster, plural, make[plural]());
  }
  const rightsIn = (cluster) => [`${cluster}/nodes/`, ...['', ...NAMESPACES].map((each) => `${cluster}/pods/${each}`)];
  const admin = engine.caller('admin', clusters.flatMap(rightsIn));
  const user = engine.caller(
    'user',
    [...admin.rights].filter((right) => !/pods\/b?$/.test(right)),
  );

  function change() {
    const [cluster, plural] = [pick(clusters), pick(['pods', 'pods', 'nodes'])];
    const store = engine.store(cluster, plural);
    const dice = below(100);
    if (dice < 65) engine.put(cluster, plural, make[plural]());
    else if (dice < 85) store.remove(pick(store.objects.all()), 100);
    else if (dice < 88) engine.relist(cluster, plural, (objects) => objects.filter(() => below(30) > 0));
    // More events than a store remembers, and enough to split its leaves.
    else if (dice < 90) for (let count = 0; count < 1100; count++) engine.put(cluster, plural, make[plural]());
    else if (dice < 93) {
      engine.model = MODELS.find((model) => model !== engine.model);
      engine.topology.emit();
    } else {
      const right = pick([...admin.rights]);
      user.rights.delete(right) || user.rights.add(right);
    }
  }
  function newScreen() {
    const request = randomRequest(random, clusters.length > 1);
    if (request.skip && request.related) request.args.offset = request.skip;
    else if (request.skip) request.args.after = scan(engine, admin, request).cursorAt(request.skip);
    return { request, kept: undefined };
  }

  const screens = Array.from({ length: 16 }, newScreen);
  const seen = { reused: 0, executed: 0, refused: 0 };
  for (let round = 0; round < rounds; round++) {
    for (let changes = 1 + below(3); changes > 0; changes--) change();
    screens[below(screens.length)] = newScreen();
    for (const screen of screens) {
      const caller = pick([admin, admin, user]);
      const reusable = screen.kept?.reads.current && (await screen.kept.reads.holdsFor(caller));
      if (!reusable) screen.kept = await execute(engine, caller, screen.request);
      const what = `round ${round}, ${caller.id}, reused ${reusable}: ${JSON.stringify(screen.request)}`;
      expect(screen.kept.answer, what).toEqual(scan(engine, caller, screen.request).answer);
      seen[screen.kept.answer === 'FORBIDDEN' ? 'refused' : reusable ? 'reused' : 'executed']++;
    }
  }
  // Every round changes something, so an answer is reused only because its read log knew the change to be harmless.
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(rounds / 2);
});

const pod = (namespace, name, restartCount, nodeName = 'node-1', phase = 'Running') => ({
  metadata: { namespace, name, uid: name },
  spec: { nodeName, containers: [] },
  status: { phase, containerStatuses: [{ restartCount }] },
});
const TOP = { first: 1, orderBy: [{ field: 'restarts', direction: 'DESC' }] };

test.each([
  ['another namespace', { args: { namespace: 'a' }, count: true }, pod('b', 'new', 0), pod('a', 'new', 0)],
  ['what the filter leaves out', { args: { where: { restarts: { gt: 8 } } } }, pod('a', 'low', 2), pod('a', 'low', 9)],
  ['a later page', { args: TOP, count: true }, pod('a', 'low', 2), pod('a', 'low', 99)],
  [
    'another column',
    { args: TOP, groups: [{ field: 'phase' }] },
    pod('a', 'low', 2),
    pod('a', 'low', 2, 'node-1', 'Failed'),
  ],
  ['another name', { args: { fieldSelector: 'metadata.name=top' } }, pod('a', 'low', 2), pod('b', 'top', 0)],
  [
    'the pods of another Node',
    { plural: 'nodes', args: {}, related: true },
    pod('a', 'new', 0, 'node-2'),
    pod('a', 'new', 0),
  ],
])('a change in %s does not disturb an answer', async (_, request, harmless, telling) => {
  const engine = memoryEngine(['one'], MODELS[0]);
  engine.put('one', 'nodes', { metadata: { name: 'node-1' } });
  for (const each of [pod('a', 'top', 9), pod('a', 'next', 8), pod('a', 'low', 1)]) engine.put('one', 'pods', each);
  const { reads } = await execute(engine, engine.caller('admin', ['one/pods/', 'one/nodes/']), {
    plural: 'pods',
    ...request,
  });
  const heard = [];
  const stop = reads.onChange(({ metadata }) => heard.push(metadata.name));
  engine.put('one', 'pods', harmless);
  expect([reads.current, heard]).toEqual([true, []]);
  engine.put('one', 'pods', telling);
  expect([reads.current, heard]).toEqual([false, [telling.metadata.name]]);
  stop();
  expect(engine.store('one', 'pods').followers).toBe(0);
});

test("a pod's change costs a list of Nodes by load the leaf of that pod's Node, and no other", async ({
  onTestFinished,
}) => {
  const NODES = 10 * MAX_LEAF_OBJECTS;
  const engine = memoryEngine(['one'], MODELS[0]);
  const caller = engine.caller('admin', ['one/pods/', 'one/nodes/']);
  for (let n = 0; n < NODES; n++) engine.put('one', 'nodes', { metadata: { name: `node-${1000 + n}` } });
  const request = { plural: 'nodes', args: { first: 1, orderBy: [{ field: 'podCount', direction: 'DESC' }] } };
  const stampOf = vi.spyOn(RelatedViews.prototype, 'stampOf');
  onTestFinished(() => stampOf.mockRestore());
  async function fullest() {
    stampOf.mockClear();
    const { answer } = await execute(engine, caller, request);
    return {
      name: answer.items[0].split(/[ /]/).at(-2),
      leaves: Math.round(new Set(stampOf.mock.calls.map(([, node]) => node)).size / MAX_LEAF_OBJECTS),
    };
  }
  expect(await fullest()).toEqual({ name: 'node-1000', leaves: 10 });
  for (let round = 0; round < 3; round++) await fullest();

  engine.put('one', 'pods', pod('a', 'new', 0, 'node-1700'));
  expect(await fullest()).toEqual({ name: 'node-1700', leaves: 1 });
  // The Node that a pod leaves counts too.
  engine.put('one', 'pods', pod('a', 'new', 0, 'node-2000'));
  expect(await fullest()).toEqual({ name: 'node-2000', leaves: 2 });
});
