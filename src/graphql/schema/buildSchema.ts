import { setImmediate as breathe } from 'node:timers/promises';
import { addResolversToSchema } from '@graphql-tools/schema';
import { extendSchema, GraphQLObjectType, GraphQLSchema } from 'graphql';
import type { Kind } from '../../model/kind.ts';
import type { Model } from '../../model/model.ts';
import { meterSchema } from '../execution/meter.ts';
import { Registry } from './registry.ts';
import { RESOLVERS } from './resolvers.ts';
import { type RootFields, rootFields } from './rootFields.ts';
import { TYPE_DEFS } from './typeDefs.ts';

/**
 * The default set is derived and extended with the hand-written part; then the other kinds are added on top.
 * Extending copies a whole schema in one go, which is why it comes first, while the schema is small.
 */
export async function buildSchema(model: Model): Promise<GraphQLSchema> {
  const defaults = model.kinds.filter(({ definition }) => definition);
  const derived = await withKinds(model, defaults, undefined);
  await breathe();
  const core = addResolversToSchema({
    schema: extendSchema(derived, TYPE_DEFS, { assumeValidSDL: true }),
    resolvers: RESOLVERS,
    updateResolversInPlace: true,
  });
  const schema = await withKinds(model, model.kinds.slice(defaults.length), core);
  await breathe();
  meterSchema(schema);
  return schema;
}

async function withKinds(
  model: Model,
  kinds: readonly Kind[],
  base: GraphQLSchema | undefined,
): Promise<GraphQLSchema> {
  const types = new Registry(Object.values(base?.getTypeMap() ?? {}));
  const added: RootFields[] = [];
  for (const kind of kinds) {
    await breathe();
    added.push(rootFields(types, model, kind));
    types.finish();
  }
  await breathe();
  const root = (name: keyof RootFields): GraphQLObjectType => {
    const existing = (base?.getType(name) as GraphQLObjectType | undefined)?.toConfig().fields;
    return new GraphQLObjectType({ name, fields: Object.assign({}, existing, ...added.map((each) => each[name])) });
  };
  // The deriver gives only valid names, and the tests hold it to that; checking here would stall every request.
  return new GraphQLSchema({
    query: root('Query'),
    mutation: root('Mutation'),
    subscription: root('Subscription'),
    assumeValid: true,
  });
}
