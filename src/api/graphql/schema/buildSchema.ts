import { setImmediate as breathe } from 'node:timers/promises';
import { addResolversToSchema } from '@graphql-tools/schema';
import { assertInterfaceType, assertObjectType, extendSchema, GraphQLObjectType, GraphQLSchema, parse } from 'graphql';
import type { Kind } from '../../../model/kind.ts';
import type { Model } from '../../../model/model.ts';
import { meterTypes } from '../execution/meter.ts';
import { schemaExtensions } from './extensions.ts';
import { Registry } from './registry.ts';
import { type RootFields, rootFields } from './rootFields.ts';

type IResolvers = Parameters<typeof addResolversToSchema>[0]['resolvers'];

const ROOTS = ['Query', 'Mutation', 'Subscription'] as const;
/** A few milliseconds of work. */
const TYPES_IN_ONE_TURN = 100;

/** The default set is derived and extended with the hand-written part; then the other kinds are added to that. */
export async function buildSchema(model: Model): Promise<GraphQLSchema> {
  const derived = defaultSchema(model);
  await breathe();
  const extensions = schemaExtensions(model.kinds.flatMap(({ definitions }) => definitions));
  const resolvers: IResolvers = {};
  for (const [type, fields] of extensions.flatMap((extension) => Object.entries(extension.resolvers))) {
    resolvers[type] = Object.assign(resolvers[type] ?? {}, fields);
  }
  const schema = addResolversToSchema({
    // The deriver gives only valid types, and the tests hold it to that; checking them would stall the first request.
    schema: extendSchema(derived, parse(extensions.map(({ typeDefs }) => typeDefs).join('\n')), { assumeValid: true }),
    resolvers,
    updateResolversInPlace: true,
  });
  const core = Object.values(schema.getTypeMap());
  const types = new Registry(core);
  for (const kind of model.kinds.filter(({ inDefaultSet }) => !inDefaultSet)) await addKind(schema, types, model, kind);
  meterTypes(core);
  return schema;
}

function defaultSchema(model: Model): GraphQLSchema {
  const types = new Registry([]);
  const all = model.kinds.filter(({ inDefaultSet }) => inDefaultSet).map((kind) => rootFields(types, model, kind));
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
