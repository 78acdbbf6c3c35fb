import { addResolversToSchema } from '@graphql-tools/schema';
import { assertObjectType, extendSchema, GraphQLObjectType, GraphQLSchema, parse } from 'graphql';
import { run, type Work } from '../../../base/scheduler.ts';
import type { Model } from '../../../model/model.ts';
import { meter, meterFields } from '../execution/meter.ts';
import { schemaExtensions } from './extensions.ts';
import { Registry, ROOTS } from './registry.ts';
import { anyKindFields, type RootFields, rootFields } from './rootFields.ts';

type IResolvers = Parameters<typeof addResolversToSchema>[0]['resolvers'];

/**
 * The default set is derived and extended with the hand-written part; then the other kinds are added to that. Extending
 * copies every type in one go, which would take seconds for the tens of thousands that a large cluster has.
 */
export async function buildSchema(model: Model): Promise<GraphQLSchema> {
  return run(schemaOf(model));
}

function* schemaOf(model: Model): Work<GraphQLSchema> {
  const derived = defaultSchema(model);
  yield;
  const extended = extend(derived, model);
  return model.kinds.every(({ inDefaultSet }) => inDefaultSet) ? extended : yield* withOtherKinds(extended, model);
}

function defaultSchema(model: Model): GraphQLSchema {
  const types = new Registry([]);
  const kinds = model.kinds.filter(({ inDefaultSet }) => inDefaultSet);
  const all = kinds.map((kind) => rootFields(types, model, kind));
  if (kinds[0]) all.push(anyKindFields(types, model, kinds[0]));
  const [query, mutation, subscription] = ROOTS.map(
    (name) => new GraphQLObjectType({ name, fields: fieldsOf(name, all) }),
  );
  return new GraphQLSchema({ query, mutation, subscription });
}

function extend(derived: GraphQLSchema, model: Model): GraphQLSchema {
  const extensions = schemaExtensions(model.kinds.flatMap(({ definitions }) => definitions));
  const resolvers: IResolvers = {};
  for (const [type, fields] of extensions.flatMap((extension) => Object.entries(extension.resolvers))) {
    const metered = Object.entries(fields).map(([name, resolve]) => [
      name,
      name.startsWith('__') ? resolve : meter(resolve as Parameters<typeof meter>[0]),
    ]);
    resolvers[type] = Object.assign(resolvers[type] ?? {}, Object.fromEntries(metered));
  }
  return addResolversToSchema({
    // The deriver gives only valid types, and the tests hold it to that; checking them would stall the first request.
    schema: extendSchema(derived, parse(extensions.map(({ typeDefs }) => typeDefs).join('\n')), { assumeValid: true }),
    resolvers,
    updateResolversInPlace: true,
  });
}

/** The new types are finished a few at a time, so that making the schema has only to list them. */
function* withOtherKinds(base: GraphQLSchema, model: Model): Work<GraphQLSchema> {
  const types = Object.values(base.getTypeMap()).filter(({ name }) => !ROOTS.some((root) => root === name));
  const registry = new Registry(types);
  const added: RootFields[] = [];
  for (const kind of model.kinds.filter(({ inDefaultSet }) => !inDefaultSet)) {
    added.push(rootFields(registry, model, kind));
    for (const type of registry.finish()) {
      types.push(type);
      yield;
    }
  }
  const [query, mutation, subscription] = ROOTS.map((name) => {
    const config = assertObjectType(base.getType(name)).toConfig();
    return new GraphQLObjectType({ ...config, fields: { ...config.fields, ...fieldsOf(name, added) } });
  });
  yield;
  return new GraphQLSchema({
    query,
    mutation,
    subscription,
    types,
    directives: base.getDirectives(),
    assumeValid: true,
  });
}

function fieldsOf(root: keyof RootFields, all: readonly RootFields[]): RootFields[keyof RootFields] {
  return meterFields(Object.assign({}, ...all.map((each) => each[root])));
}
