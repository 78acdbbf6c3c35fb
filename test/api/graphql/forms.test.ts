// Directives and interfaces stay compiled and keep their rows. compiled.cluster.test.ts draws many more documents.
import { execute, getOperationAST, parse } from 'graphql';
import { compileQuery } from 'graphql-jit';
import { afterAll, expect, test, vi } from 'vitest';
import { executeOperation } from '../../../src/api/graphql/execution/executor.ts';
import { RowCache } from '../../../src/api/graphql/rowCache.ts';
import { buildSchema } from '../../../src/api/graphql/schema/buildSchema.ts';
import { Splicer } from '../../../src/api/graphql/splicer.ts';
import { memoryEngine, modelWithTag } from '../../support/memoryEngine.ts';

vi.mock('graphql-jit', { spy: true });
// Files share their modules, and only this one is to have those that were loaded with the spy.
vi.hoisted(() => vi.resetModules());
afterAll(() => void vi.resetModules());

const model = await modelWithTag('team');
const schema = await buildSchema(model);
const engine = memoryEngine(['one'], model);
const caller = engine.caller('ada', ['one/pods/', 'one/nodes/']);
caller.on = () => ({ may: async () => true });
engine.put('one', 'nodes', { apiVersion: 'v1', kind: 'Node', metadata: { name: 'n', uid: 'n' } });
for (const name of ['a', 'b']) {
  const metadata = { namespace: 'shop', name, uid: name, labels: { team: 'web' } };
  engine.put('one', 'pods', { apiVersion: 'v1', kind: 'Pod', metadata, spec: { nodeName: 'n' } });
}

/** Runs one document again and again. Each result must be graphql-js's. Gives what had to be compiled and executed. */
function runner(source, operationName) {
  const [document, rows] = [parse(source), new RowCache()];
  const parsed = { source, document, operation: getOperationAST(document, operationName) };
  const keep = vi.spyOn(rows, 'keep');
  const context = () => ({ schema, execution: engine.execution(caller) });
  return async (variables) => {
    for (const spy of [keep, compileQuery]) spy.mockClear();
    const ours = context();
    const splicer = new Splicer(rows, ours.execution);
    const { data, errors } = await executeOperation(parsed, variables, { splicer, ...ours });
    const expected = await execute({
      schema,
      document: parse(source),
      operationName,
      variableValues: variables,
      contextValue: context(),
    });
    expect(splicer.splice(JSON.stringify(data)).toString()).toBe(JSON.stringify(expected.data));
    expect(errors?.map(({ path }) => path)).toEqual(expected.errors?.map(({ path }) => path));
    return {
      compiled: compileQuery.mock.results.filter(({ value }) => value.query).length,
      rows: keep.mock.calls.length,
    };
  };
}

test('each combination of conditions is compiled once, and has rows of its own', async () => {
  const run = runner(`
    query ($wide: Boolean!, $short: Boolean = false) { pods { __typename totalCount @skip(if: $short) items { ...Row } } }
    fragment Row on Pod { __typename id tag @include(if: $wide) name metadata { name @skip(if: $short) } }`);
  const combinations = [{ wide: true }, { wide: false }, { wide: true, short: true }];
  for (const variables of combinations) expect(await run(variables)).toEqual({ compiled: 1, rows: 2 });
  for (const variables of combinations) expect(await run(variables)).toEqual({ compiled: 0, rows: 0 });
  await run({ wide: true, short: null });
});

test.each([
  '{ pods { items { name @skip(if: true) name tag @include(if: false) } } }',
  '{ pods { items { metadata @skip(if: true) { name } id metadata { uid } } } }',
  '{ pods { items { ...F @skip(if: true) tag ...F } } } fragment F on Pod { name }',
  '{ pods { items { name ... @skip(if: false) @include(if: false) { tag } } } }',
  '{ pods { items { node @skip(if: true) { name } } } }',
])('%s is compiled', async (source) => {
  expect(await runner(source)()).toEqual({ compiled: 1, rows: 2 });
});

test("another operation's conditions need no value", async () => {
  const source = '{ pods { items { name } } } query Other($x: Boolean!) { pods @skip(if: $x) { totalCount } }';
  expect(await runner(`query Chosen ${source}`, 'Chosen')()).toEqual({ compiled: 1, rows: 2 });
});

test('an operation with nothing left gives empty data', () => runner('{ pods @skip(if: true) { totalCount } }')());

const objects = (fields) => `{ objects(resources: ["pods", "nodes"]) { items { ${fields} } } }`;

test("a list of an interface is compiled, and keeps rows with the kinds' own fields", async () => {
  const run = runner(objects('__typename name ... on Pod { tag } ... on Node { ... on Resource { id } }'));
  expect(await run()).toEqual({ compiled: 1, rows: 3 });
  expect(await run()).toEqual({ compiled: 0, rows: 0 });
});

test('no row is kept that shows another object', async () => {
  expect(await runner(objects('name ... on Pod { node { name } }'))()).toEqual({ compiled: 1, rows: 0 });
});

test('interfaces that would multiply into too much code are interpreted', async () => {
  const nested = `${'owners { '.repeat(25)} name ${'}'.repeat(25)}`;
  expect(await runner(objects(nested))()).toEqual({ compiled: 0, rows: 0 });
});
