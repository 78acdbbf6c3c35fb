import {
  type GraphQLFieldConfig,
  type GraphQLInputFieldConfigMap,
  GraphQLInputObjectType,
  type GraphQLInterfaceType,
  type GraphQLNamedType,
  GraphQLObjectType,
} from 'graphql';
import type { Context } from '../context.ts';
import { meterFields } from '../execution/meter.ts';

export const ROOTS = ['Query', 'Mutation', 'Subscription'] as const;

export type FieldConfig<Source, Args = unknown> = GraphQLFieldConfig<Source, Context, Args>;

/** Fields by name, each with arguments of its own type. */
export type Fields<Source> = Record<string, GraphQLFieldConfig<Source, Context>>;

/** The named types of one schema, each made once. */
export class Registry {
  readonly #types: Map<string, GraphQLNamedType>;
  #unfinished: GraphQLNamedType[] = [];

  constructor(existing: Iterable<GraphQLNamedType>) {
    this.#types = new Map([...existing].map((type) => [type.name, type]));
  }

  named<Type extends GraphQLNamedType>(name: string, make: () => Type): Type {
    let type = this.#types.get(name);
    if (!type) {
      type = make();
      this.#types.set(name, type);
      this.#unfinished.push(type);
    }
    return type as Type;
  }

  /** Gives each new type once its fields are built, which graphql-js would leave for one long stall at the end. */
  *finish(): Generator<GraphQLNamedType> {
    for (let type = this.#unfinished.pop(); type; type = this.#unfinished.pop()) {
      if ('getFields' in type) type.getFields();
      yield type;
    }
  }
}

/** The object type of that name. Its resolvers are metered. */
export function objectType<Source>(
  types: Registry,
  name: string,
  fields: () => Fields<Source>,
  details?: { description: string | undefined; interfaces?: () => GraphQLInterfaceType[] },
): GraphQLObjectType {
  return types.named(name, () => new GraphQLObjectType({ name, ...details, fields: () => meterFields(fields()) }));
}

export function inputObject(
  types: Registry,
  name: string,
  fields: () => GraphQLInputFieldConfigMap,
): GraphQLInputObjectType {
  return types.named(name, () => new GraphQLInputObjectType({ name, fields }));
}
