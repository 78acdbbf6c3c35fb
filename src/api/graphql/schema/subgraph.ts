/**
 * The API as an Apollo Federation 2 subgraph: the same fields and resolvers under prefixed names, and `_service` and
 * `_entities`. Those two are written here, because @apollo/subgraph would build the schema again in one piece, with
 * resolvers that nobody is charged for, and it marks the objects that it resolves, which the cache shares.
 */
import {
  assertObjectType,
  GraphQLList,
  type GraphQLNamedType,
  GraphQLNonNull,
  GraphQLObjectType,
  GraphQLScalarType,
  GraphQLSchema,
  GraphQLString,
  GraphQLUnionType,
  printType,
} from 'graphql';
import { badArgument, type GateError, presentable, quote } from '../../../base/errors.ts';
import { limitExceeded } from '../../../base/limits.ts';
import type { Work } from '../../../base/scheduler.ts';
import type { Execution } from '../../../engine/execution.ts';
import { getById, getObject } from '../../../engine/reads/get.ts';
import { type KubeObject, own } from '../../../kube/object.ts';
import type { Kind } from '../../../model/kind.ts';
import { lowerFirstWord } from '../../../model/names.ts';
import type { RequestContext, Served } from '../context.ts';
import { ERROR_COST } from '../execution/costPlan.ts';
import { meterFields, READ_COST } from '../execution/meter.ts';
import { copyTypes } from './copyTypes.ts';
import { listOf } from './listArguments.ts';
import { type Fields, ROOTS } from './registry.ts';

/** 2.4 is the first version under which a router passes on subscriptions. */
const LINK = 'extend schema @link(url: "https://specs.apollo.dev/federation/v2.4", import: ["@key"])';

export function* subgraphSchema({ model, schema }: Served, prefix: string): Work<GraphQLSchema> {
  const copies = yield* copyTypes(schema, {
    typeName: (name) => prefix + name,
    rootFieldName: (name) => lowerFirstWord(prefix) + name.replace(/^./, (first) => first.toUpperCase()),
  });
  const types = new Map<string, GraphQLNamedType>(copies.map((type) => [type.name, type]));
  const entities = new Map(model.kinds.map((kind) => [prefix + kind.typeName, kind]));
  const definitions = [LINK];
  for (const type of copies) {
    definitions.push(withKeys(printType(type), type.name, entities.get(type.name)));
    yield;
  }
  const sdl = `${definitions.join('\n\n')}\n`;

  const entity = new GraphQLUnionType({
    name: '_Entity',
    types: [...entities.keys()].map((name) => assertObjectType(types.get(name))),
    resolveType: (object: KubeObject) => prefix + model.kindOf(object)?.typeName,
  });
  const federation: Fields<unknown> = {
    _service: {
      type: new GraphQLNonNull(
        new GraphQLObjectType({ name: '_Service', fields: { sdl: { type: new GraphQLNonNull(GraphQLString) } } }),
      ),
      resolve(_, __, context) {
        const { incomplete } = context as RequestContext;
        if (incomplete) throw incomplete;
        return { sdl };
      },
    },
    _entities: {
      type: new GraphQLNonNull(new GraphQLList(entity)),
      args: { representations: { type: new GraphQLNonNull(listOf(new GraphQLScalarType({ name: '_Any' }))) } },
      resolve: (_, { representations }: { representations: unknown[] }, { execution }) =>
        resolveEntities(execution, entities, representations),
    },
  };
  const config = assertObjectType(types.get('Query')).toConfig();
  types.set('Query', new GraphQLObjectType({ ...config, fields: { ...config.fields, ...meterFields(federation) } }));
  const [query, mutation, subscription] = ROOTS.map((name) => assertObjectType(types.get(name)));
  yield;
  return new GraphQLSchema({ query, mutation, subscription, types: [...types.values()], assumeValid: true });
}

/** Puts an entity's keys at the end of the line that opens its definition. */
function withKeys(definition: string, name: string, kind: Kind | undefined): string {
  if (!kind) return definition;
  const keys = `@key(fields: "id") @key(fields: "_cluster ${kind.namespaced ? 'namespace ' : ''}name")`;
  return definition.replace(new RegExp(`^(type ${name} implements \\w+) \\{$`, 'm'), `$1 ${keys} {`);
}

/** All are asked for at once, so equal access checks are made once. A failure is an error of that entity alone. */
function resolveEntities(
  execution: Execution,
  entities: ReadonlyMap<string, Kind>,
  representations: readonly unknown[],
): Promise<(KubeObject | GateError | undefined)[]> {
  const { account, limits, log } = execution;
  if (representations.length > limits.maxItems) throw limitExceeded(limits, 'maxItems', 'Send fewer representations.');
  account.spend(representations.length * READ_COST);
  const resolved = representations.map(async (representation, at) => {
    try {
      await account.turn(READ_COST);
      return await resolveEntity(execution, entities, representation, `representations[${at}]`);
    } catch (error) {
      account.spend(ERROR_COST);
      return presentable(error, log);
    }
  });
  return Promise.all(resolved);
}

function resolveEntity(
  execution: Execution,
  entities: ReadonlyMap<string, Kind>,
  representation: unknown,
  argument: string,
): Promise<KubeObject | undefined> {
  const has = (key: string): boolean => own(representation, key) != null;
  function text(key: string): string {
    const value = own(representation, key);
    if (typeof value !== 'string' || value === '') throw badArgument(argument, `needs ${key}, as a string`);
    return value;
  }

  const kind = entities.get(text('__typename'));
  if (!kind) throw badArgument(argument, `${quote(text('__typename'))} is not an entity of this subgraph`);
  if (has('id')) return getById(execution, kind, text('id'));
  if (!has('name'))
    throw badArgument(argument, `needs id, or _cluster${kind.namespaced ? ', namespace' : ''} and name`);
  const key = { namespace: kind.namespaced ? text('namespace') : undefined, name: text('name') };
  return getObject(execution.session(has('_cluster') ? text('_cluster') : undefined), kind, key);
}
