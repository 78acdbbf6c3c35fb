// The schema for some CRDs, and reads and writes through its types, with no cluster.
import { coerceInputValue, execute, GraphQLObjectType, GraphQLSchema, parse, validateSchema } from 'graphql';
import { expect } from 'vitest';
import { buildSchema } from '../../src/api/graphql/schema/buildSchema.ts';
import { reservedNames } from '../../src/api/graphql/schema/extensions.ts';
import { fromInput } from '../../src/api/graphql/schema/fromInput.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { plainJson } from '../../src/encoding/plainJson.ts';
import { conform } from '../../src/engine/writes/conform.ts';
import { crdSource } from '../../src/model/crdSource.ts';
import { defaultSetOf } from '../../src/model/kind.ts';
import { buildModel } from '../../src/model/model.ts';
import { Selection } from '../../src/model/selection.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { memoryEngine } from './memoryEngine.ts';
import { asTyped, selectAll } from './selectAll.ts';

const ALL = new Selection(['all']);

export const sourceOf = (crd) => crdSource(crd, ALL, defaultSetOf(BUILT_IN_PLUGINS));

export const modelOf = (sources) =>
  buildModel({ definitions: BUILT_IN_PLUGINS, reservedNames: reservedNames(BUILT_IN_PLUGINS), sources, writable: ALL });

/** Checks that the schema is valid, which the gateway takes on trust. */
export async function derive(sources) {
  const model = await modelOf(sources);
  const schema = await buildSchema(model);
  const [query, mutation, subscription] = ['Query', 'Mutation', 'Subscription'].map((name) => schema.getType(name));
  const rebuilt = new GraphQLSchema({ query, mutation, subscription });
  expect(validateSchema(rebuilt)).toEqual([]);
  expect(Object.keys(schema.getTypeMap()).sort()).toEqual(Object.keys(rebuilt.getTypeMap()).sort());
  const resource = schema.getType('Resource');
  expect(model.kinds.filter(({ typeName }) => !schema.isSubType(resource, schema.getType(typeName)))).toEqual([]);
  return { model, schema };
}

/** Expects to read all of an object from its kind's type, and to get it back from its input, less its status. */
export async function expectNothingLost({ model, schema }, object) {
  const kind = model.kindOf(object);
  const type = schema.getType(kind.typeName);
  const columns = kind.columns.map(({ name }) => name);
  const query = new GraphQLObjectType({ name: 'Query', fields: { it: { type, resolve: () => object } } });
  const document = parse(`{ it ${selectAll(type, columns)} }`);
  const contextValue = { execution: memoryEngine([], model).execution({}) };
  const read = await execute({ schema: new GraphQLSchema({ query, assumeValid: true }), document, contextValue });
  expect(JSON.parse(JSON.stringify(read))).toEqual({ data: { it: asTyped(object, type, columns) } });

  const { status: _, ...manifest } = object;
  const inputType = schema.getType(`${kind.typeName}Input`);
  const input = coerceInputValue(plainJson(asTyped(manifest, inputType), DEFAULT_LIMITS), inputType);
  expect(JSON.parse(JSON.stringify(conform(kind, fromInput(input, kind.shape), 'drop')))).toEqual(manifest);
}
