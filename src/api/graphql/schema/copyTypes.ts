import {
  GraphQLEnumType,
  type GraphQLFieldConfig,
  GraphQLInputObjectType,
  GraphQLInterfaceType,
  GraphQLList,
  type GraphQLNamedType,
  GraphQLNonNull,
  GraphQLObjectType,
  GraphQLScalarType,
  type GraphQLSchema,
  type GraphQLType,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isListType,
  isNonNullType,
  isObjectType,
  isScalarType,
  isSpecifiedScalarType,
} from 'graphql';
import { naturalCompare } from 'graphql/jsutils/naturalCompare.js';
import type { Work } from '../../../base/scheduler.ts';
import { ROOTS } from './registry.ts';

export type AnyField = GraphQLFieldConfig<unknown, unknown>;

export interface CopyOptions {
  /** Is not asked about the root types and GraphQL's own scalars. */
  typeName?(name: string): string;
  rootFieldName?(name: string): string;
  keeps?(field: AnyField, name: string, isOfRoot: boolean): boolean;
  descriptions?: boolean;
}

/**
 * Copies the types that a schema's kept fields lead to, with their resolvers, in the order of `printSdl`. It yields after
 * each type. The libraries' mapSchema and lexicographicSortSchema work in one piece, which takes seconds for a large schema.
 */
export function* copyTypes(schema: GraphQLSchema, options: CopyOptions): Work<GraphQLNamedType[]> {
  const { typeName = same, rootFieldName = same, keeps, descriptions = true } = options;
  const copies = new Map<GraphQLNamedType, GraphQLNamedType>();
  const describe = <Config extends object>(config: Config): Config =>
    descriptions ? config : { ...config, description: undefined };

  function copy<Type extends GraphQLType>(type: Type): Type {
    if (isNonNullType(type)) return new GraphQLNonNull(copy(type.ofType)) as Type;
    if (isListType(type)) return new GraphQLList(copy(type.ofType)) as Type;
    const named = type as GraphQLNamedType;
    if (isSpecifiedScalarType(named)) return type;
    const known = copies.get(named) ?? copyNamed(named);
    copies.set(named, known);
    return known as Type;
  }

  const copyMember = <Member extends { type: GraphQLType }>(member: Member): Member =>
    describe({ ...member, type: copy(member.type) });

  function copyFields(fields: Record<string, AnyField>, isOfRoot: boolean): Record<string, AnyField> {
    const kept = Object.entries(fields).filter(([name, field]) => keeps?.(field, name, isOfRoot) ?? true);
    const named = Object.fromEntries(kept.map(([name, field]) => [isOfRoot ? rootFieldName(name) : name, field]));
    return mapSorted(named, (field) => ({ ...copyMember(field), args: mapSorted(field.args ?? {}, copyMember) }));
  }

  function copyNamed(type: GraphQLNamedType): GraphQLNamedType {
    const isRoot = ROOTS.some((root) => root === type.name);
    const name = isRoot ? type.name : typeName(type.name);
    if (isScalarType(type)) return new GraphQLScalarType(describe({ ...type.toConfig(), name }));
    if (isEnumType(type)) {
      const config = describe(type.toConfig());
      return new GraphQLEnumType({ ...config, name, values: mapSorted(config.values, describe) });
    }
    if (isInputObjectType(type)) {
      const config = describe(type.toConfig());
      return new GraphQLInputObjectType({ ...config, name, fields: () => mapSorted(config.fields, copyMember) });
    }
    if (isObjectType(type)) {
      const config = describe(type.toConfig());
      const interfaces = (): GraphQLInterfaceType[] => config.interfaces.map(copy);
      return new GraphQLObjectType({ ...config, name, interfaces, fields: () => copyFields(config.fields, isRoot) });
    }
    if (!isInterfaceType(type)) throw new Error(`The union ${type.name} cannot be copied.`);
    const config = describe(type.toConfig());
    return new GraphQLInterfaceType({
      ...config,
      name,
      fields: () => copyFields(config.fields, false),
      resolveType(...args) {
        const resolved = config.resolveType?.(...args);
        return typeof resolved === 'string' ? typeName(resolved) : undefined;
      },
    });
  }

  for (const root of ROOTS) copy(schema.getType(root) as GraphQLNamedType);
  // The iterator also visits the types that each one adds.
  for (const type of copies.values()) {
    if ('getFields' in type) type.getFields();
    if ('getInterfaces' in type) type.getInterfaces();
    yield;
  }
  return [...copies.values()]
    .filter((type) => !isObjectType(type) || Object.keys(type.getFields()).length > 0)
    .sort((a, b) => naturalCompare(a.name, b.name));
}

function same(name: string): string {
  return name;
}

function mapSorted<Value>(
  map: Readonly<Record<string, Value>>,
  change: (value: Value) => Value,
): Record<string, Value> {
  const entries = Object.entries(map).sort(([a], [b]) => naturalCompare(a, b));
  return Object.fromEntries(entries.map(([key, value]) => [key, change(value)]));
}
