import type { GraphQLResolveInfo } from 'graphql';
import type { Procedure } from '../engine/actions/procedure.ts';
import type { ClusterState } from '../engine/freshness/clusterState.ts';
import type { Runner } from '../engine/runs/runner.ts';
import type { JsonObject, KubeObject } from '../kube/object.ts';
import type { KindDefinition } from '../model/kind.ts';
import type { Context } from './graphql/context.ts';
import type { Fields, Registry } from './graphql/schema/registry.ts';
import type { Route } from './rest/routes.ts';

/** A built-in kind's definition, with what it adds to the two APIs by hand. Users' plug-ins cannot have these members. */
export interface Plugin<T extends KubeObject = KubeObject> extends KindDefinition<T> {
  graphql?: SchemaExtension;
  /** Further fields of a kind outside the default set, whose type `graphql` cannot extend. */
  fields?(types: Registry): Fields<KubeObject>;
  rest?: RestExtension;
  /** By name, the actions that `actions` cannot express. */
  procedures?: Readonly<Record<string, Procedure>>;
  state?: ClusterState<unknown>;
  /** In place of `rollout`, for a kind that keeps a history of its runs. */
  runner?: Runner;
}

/** Hand-written GraphQL. It can add types, and extend the root types and those of the default set. */
export interface SchemaExtension {
  typeDefs: string;
  /** By type, then by field. A subscription is run like a query, so its fields have plain resolvers too. */
  resolvers: Record<string, Resolvers<never>>;
}

/** The resolvers of one type's fields. Each states the type of its own arguments. */
export type Resolvers<Source> = Record<
  string,
  (source: Source, args: never, context: Context, info: GraphQLResolveInfo) => unknown
>;

export interface RestExtension {
  routes: Route[];
  /** The OpenAPI operations of those routes, by path and method. A path replaces the kind's usual one. */
  paths(): Record<string, Record<string, JsonObject>>;
  /** For a kind whose runs have members of their own: their JSON Schema, and its name in the OpenAPI document. */
  run?: { name: string; schema: JsonObject };
}

/** The last of a kind's definitions that has this part. */
export function partOf<Part extends keyof Plugin>(
  definitions: readonly Plugin[],
  part: Part,
): Plugin[Part] | undefined {
  return definitions.findLast((definition) => definition[part] !== undefined)?.[part];
}
