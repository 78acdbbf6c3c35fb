// Rows that show a related object. rowReuse.cluster.test.ts has rows of own data, and the API server's rights.
import { execute, getOperationAST, parse } from 'graphql';
import { expect, test, vi } from 'vitest';
import { executeOperation } from '../../../src/api/graphql/execution/executor.ts';
import { RowCache } from '../../../src/api/graphql/rowCache.ts';
import { buildSchema } from '../../../src/api/graphql/schema/buildSchema.ts';
import { Splicer } from '../../../src/api/graphql/splicer.ts';
import { memoryEngine, modelWithTag, randomObjects } from '../../support/memoryEngine.ts';
import { seededRandom } from '../../support/random.ts';

const model = await modelWithTag('team');
const schema = await buildSchema(model);
const CLUSTERS = ['one', 'two'];
const EVERYTHING = CLUSTERS.flatMap((cluster) => [`${cluster}/pods/`, `${cluster}/nodes/`]);

function rig(selection) {
  const engine = memoryEngine(CLUSTERS, model);
  const source = `{ pods(clusters: ["*"]) { items { ${selection} } } }`;
  const [document, rows] = [parse(source), new RowCache()];
  const keep = vi.spyOn(rows, 'keep');

  async function run(caller, beforeRowsAreExecuted = () => {}) {
    keep.mockClear();
    const execution = engine.execution(caller);
    const splicer = new Splicer(rows, execution);
    const missing = splicer.missing.bind(splicer);
    splicer.missing = (...args) => Promise.resolve(missing(...args)).finally(beforeRowsAreExecuted);
    const parsed = { source, document, operation: getOperationAST(document) };
    const { data, errors } = await executeOperation(parsed, {}, { schema, execution, splicer });
    const text = splicer.splice(JSON.stringify(data)).toString();
    return { text, errors, reads: execution.reads, work: execution.account.worked, newRows: keep.mock.calls.length };
  }

  async function expectExecuted(caller) {
    const result = await run(caller);
    const contextValue = { execution: engine.execution(caller) };
    const { data, errors } = await execute({ schema, document: parse(source), contextValue });
    const pathsOf = (all = []) => all.map(({ path }) => path.join()).sort();
    expect([result.text, pathsOf(result.errors)]).toEqual([JSON.stringify(data), pathsOf(errors)]);
    return result;
  }
  return { engine, admin: engine.caller('admin', EVERYTHING), run, expectExecuted };
}

const pod = (name, nodeName) => ({ metadata: { namespace: 'shop', name, uid: name }, spec: { nodeName } });
const node = (name, team) => ({ metadata: { name, uid: name, labels: { team } } });
const WITH_NODE = 'name node { id metadata { labels } }';

// It comes first, while no other query has used the schema.
test("what a query costs does not depend on others' queries", async () => {
  const costOfNested = async () => {
    const { engine, admin, run } = rig('node { pods { items { name } } }');
    engine.put('one', 'nodes', node('n'));
    for (const name of ['a', 'b', 'c']) engine.put('one', 'pods', pod(name, 'n'));
    return (await run(admin)).work;
  };
  const before = await costOfNested();
  const { admin, run } = rig(WITH_NODE);
  await run(admin);
  expect(await costOfNested()).toBe(before);
});

test("a row is executed again only when its pod or that pod's Node has changed", async () => {
  const { engine, admin, expectExecuted } = rig(WITH_NODE);
  for (const each of [pod('a', 'n'), pod('b', 'n'), pod('c', 'gone'), pod('pending')]) engine.put('one', 'pods', each);
  engine.put('one', 'nodes', node('n', 'web'));
  expect(await expectExecuted(admin)).toMatchObject({ newRows: 4 });

  const { newRows, reads } = await expectExecuted(admin);
  expect(newRows).toBe(0);
  engine.put('one', 'nodes', node('other', 'web'));
  engine.put('two', 'nodes', node('n', 'db'));
  expect([reads.current, (await expectExecuted(admin)).newRows]).toEqual([true, 0]);
  engine.put('one', 'nodes', node('n', 'db'));
  expect([reads.current, (await expectExecuted(admin)).newRows]).toEqual([false, 2]);
  engine.put('one', 'nodes', node('gone', 'db'));
  expect(await expectExecuted(admin)).toMatchObject({ newRows: 1 });
});

test('a Node that comes during an execution and goes after it leaves no row behind', async () => {
  const { engine, admin, run, expectExecuted } = rig(WITH_NODE);
  engine.put('one', 'pods', pod('a', 'n'));
  const { text } = await run(admin, () => engine.put('one', 'nodes', node('n', 'web')));
  expect(text).toContain('web');
  engine.store('one', 'nodes').remove(node('n'), 100);
  await expectExecuted(admin);
});

test.each([
  [1, WITH_NODE],
  [2, 'tag ... on Pod { a: node { name createdAt } } b: node { ... on Resource { id } } b: node { cpuAllocatable }'],
  [3, 'name node { name pods { totalCount } }'],
  [4, 'name node { cpuRequested }'],
])('whatever changes and whoever asks, the answer is the executed one (seed %i)', async (seed, selection) => {
  const random = seededRandom(seed);
  const { below, pick } = random;
  const { engine, admin, expectExecuted } = rig(selection);
  const make = randomObjects(random, { pods: 12, nodes: 6 });
  const callers = [admin, admin, engine.caller('pods', EVERYTHING.slice(0, 3))];
  for (let step = 0; step < 150; step++) {
    const [cluster, plural, dice] = [pick(CLUSTERS), pick(['pods', 'nodes']), below(10)];
    const store = engine.store(cluster, plural);
    if (dice < 7) engine.put(cluster, plural, make[plural]());
    else if (dice < 9 && store.objects.size > 0) store.remove(pick(store.objects.all()), 100);
    else engine.relist(cluster, plural, (objects) => objects.filter(() => below(5) > 0));
    await expectExecuted(pick(callers));
  }
});
