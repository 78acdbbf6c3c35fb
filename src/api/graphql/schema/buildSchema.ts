import { setImmediate as breathe } from 'node:timers/promises';
import { addResolversToSchema } from '@graphql-tools/schema';
import { assertInterfaceType, assertObjectType, extendSchema, GraphQLObjectType, GraphQLSchema } from 'graphql';
import type { Kind } from '../../../model/kind.ts';
import type { Model } from '../../../model/model.ts';
import { meterTypes } from '../execution/meter.ts';
import { Registry } from './registry.ts';
import { RESOLVERS } from './resolvers.ts';
import { type RootFields, rootFields } from './rootFields.ts';
import { TYPE_DEFS } from './typeDefs.ts';

const ROOTS = ['Query', 'Mutation', 'Subscription'] as const;
/** A few milliseconds of work. */
const TYPES_IN_ONE_TURN = 100;

/** The default set is derived and extended with the hand-written part; then the other kinds are added to that. */
export async function buildSchema(model: Model): Promise<GraphQLSchema> {
  const derived = defaultSchema(model);
  await breathe();
  const schema = addResolversToSchema({
    // The deriver gives only valid types, and the tests hold it to that; checking them would stall the first request.
    schema: extendSchema(derived, TYPE_DEFS, { assumeValid: true }),
    resolvers: RESOLVERS,
    updateResolversInPlace: true,
  });
  const core = Object.values(schema.getTypeMap());
  const types = new Registry(core);
  for (const kind of model.kinds.filter(({ definition }) => !definition)) await addKind(schema, types, model, kind);
  meterTypes(core);
  return schema;
}

function defaultSchema(model: Model): GraphQLSchema {
  const types = new Registry([]);
  const all = model.kinds.filter(({ definition }) => definition).map((kind) => rootFields(types, model, kind));
  const [query, mutation, subscription] = ROOTS.map((name) => rootType(name, all));
  return new GraphQLSchema({ query, mutation, subscription });
}

/** In place, before the schema is served: a new GraphQLSchema would walk tens of thousands of types in one go. */
async function addKind(schema: GraphQLSchema, types: Registry, model: Model, kind: Kind): Promise<void> {
  const fields = rootFields(types, model, kind);
  for (const name of ROOTS) {
    Object.assign(assertObjectType(schema.getType(name)).getFields(), rootType(name, [fields]).getFields());
  }
  let count = 0;
  for (const type of types.finish()) {
    schema.getTypeMap()[type.name] = type;
    meterTypes([type]);
    if (count++ % TYPES_IN_ONE_TURN === 0) await breathe();
  }
  const kinds = schema.getPossibleTypes(assertInterfaceType(schema.getType('Resource'))) as GraphQLObjectType[];
  kinds.push(assertObjectType(schema.getType(kind.typeName)));
}

function rootType(name: keyof RootFields, all: readonly RootFields[]): GraphQLObjectType {
  return new GraphQLObjectType({ name, fields: Object.assign({}, ...all.map((each) => each[name])) });
}
