import {
  GraphQLBoolean,
  GraphQLEnumType,
  type GraphQLFieldConfigArgumentMap,
  GraphQLFloat,
  type GraphQLInputObjectType,
  GraphQLInt,
  type GraphQLLeafType,
  GraphQLList,
  GraphQLNonNull,
  type GraphQLNullableType,
  GraphQLString,
} from 'graphql';
import { isAnyKind } from '../../../model/anyKind.ts';
import type { ColumnType, Kind } from '../../../model/kind.ts';
import { helperName } from '../../../model/kindNames.ts';
import { constantCase } from '../../../model/names.ts';
import { operatorsOf } from '../../../query/where.ts';
import { inputObject, type Registry } from './registry.ts';
import { scalarType } from './shapeTypes.ts';

export function listOf<Type extends GraphQLNullableType>(type: Type): GraphQLList<GraphQLNonNull<Type>> {
  return new GraphQLList(new GraphQLNonNull(type));
}

export const LIVE_ARGUMENT: GraphQLFieldConfigArgumentMap = {
  live: { type: GraphQLBoolean, description: 'Read from the API server instead of the cache.' },
};

export interface InCluster {
  cluster?: string | null;
}

export const CLUSTER_ARGUMENT: GraphQLFieldConfigArgumentMap = {
  cluster: { type: GraphQLString, description: "Default: the request's home." },
};

/** The arguments that name one object. */
export function keyArguments(kind: Kind): GraphQLFieldConfigArgumentMap {
  const text = { type: new GraphQLNonNull(GraphQLString) };
  return { ...(kind.namespaced && { namespace: text }), name: text, ...CLUSTER_ARGUMENT };
}

/** Of root lists and watches. A relation stays in its object's cluster. */
export const CLUSTERS_ARGUMENTS: GraphQLFieldConfigArgumentMap = {
  clusters: {
    type: listOf(GraphQLString),
    description: "Names, in which * is a wildcard. Default: the request's home.",
  },
  partial: {
    type: GraphQLBoolean,
    description: 'Leave out the clusters that refuse you or cannot be read, and name them in `skipped`.',
  },
};

/** The arguments that say which objects. A watch takes these alone. */
export function matchArguments(types: Registry, kind: Kind): GraphQLFieldConfigArgumentMap {
  const across = isAnyKind(kind);
  return {
    ...(across && {
      resources: {
        type: new GraphQLNonNull(listOf(GraphQLString)),
        description: 'As for --resources: all, pods, deployments.apps, *.cert-manager.io. Secrets must be named.',
      },
    }),
    ...(kind.namespaced && {
      namespace: { type: GraphQLString, description: 'Default: all namespaces.' },
      namespaces: { type: listOf(GraphQLString) },
      onlyPermitted: {
        type: GraphQLBoolean,
        description: `Leave out the ${across ? 'kinds and ' : ''}namespaces that you may not list.`,
      },
    }),
    labelSelector: { type: GraphQLString, description: "As kubectl's -l." },
    fieldSelector: { type: GraphQLString, description: "As kubectl's --field-selector, on any path." },
    search: {
      type: GraphQLString,
      description: 'Words that must all occur, in any case, in a text column or a label.',
    },
    where: { type: whereType(types, kind) },
  };
}

export function listArguments(types: Registry, kind: Kind): GraphQLFieldConfigArgumentMap {
  return {
    ...matchArguments(types, kind),
    orderBy: {
      type: listOf(orderByType(types, kind)),
      description: 'Ties, and the default order: namespace, name, then cluster.',
    },
    first: { type: GraphQLInt },
    after: { type: GraphQLString },
    last: { type: GraphQLInt },
    before: { type: GraphQLString },
    offset: { type: GraphQLInt, description: 'How many matches to skip. Not with a cursor or last.' },
    ...LIVE_ARGUMENT,
  };
}

/** The type of one value of a column. */
export function valueType(types: Registry, type: ColumnType): GraphQLLeafType {
  if (typeof type === 'object') return enumType(types, type.name, type.values);
  return scalarType(types, type === 'StringList' ? 'String' : type);
}

/** What to add up: exactly one of these. */
export function sumArguments(types: Registry, kind: Kind): GraphQLFieldConfigArgumentMap {
  return {
    field: { type: columnEnum(types, kind) },
    path: { type: GraphQLString, description: 'In place of field: a path such as spec.replicas.' },
  };
}

/** What to sort or group by: exactly one of these. */
export function choiceArguments(types: Registry, kind: Kind): GraphQLFieldConfigArgumentMap {
  return {
    ...sumArguments(types, kind),
    label: { type: GraphQLString, description: "In place of field: a label's key." },
  };
}

function columnEnum(types: Registry, kind: Kind): GraphQLEnumType {
  return enumType(
    types,
    helperName(kind, 'Column'),
    kind.columns.map(({ name }) => name),
  );
}

function enumType(types: Registry, name: string, values: readonly string[]): GraphQLEnumType {
  const entries = values.map((value) => [constantCase(value), { value }]);
  return types.named(name, () => new GraphQLEnumType({ name, values: Object.fromEntries(entries) }));
}

function orderByType(types: Registry, kind: Kind): GraphQLInputObjectType {
  return inputObject(types, helperName(kind, 'OrderBy'), () => ({
    ...choiceArguments(types, kind),
    direction: { type: enumType(types, 'SortDirection', ['ASC', 'DESC']), defaultValue: 'ASC' },
  }));
}

function whereType(types: Registry, kind: Kind): GraphQLInputObjectType {
  return inputObject(types, helperName(kind, 'Where'), () => ({
    ...Object.fromEntries(kind.columns.map(({ name, type }) => [name, { type: filterType(types, type) }])),
    _path: { type: pathFilterType(types) },
    _search: { type: GraphQLString, description: 'As the argument `search`, for use inside `or` and `not`.' },
    and: { type: listOf(whereType(types, kind)) },
    or: { type: listOf(whereType(types, kind)) },
    not: { type: whereType(types, kind) },
  }));
}

function pathFilterType(types: Registry): GraphQLInputObjectType {
  return inputObject(types, 'PathFilter', () => ({
    path: {
      type: new GraphQLNonNull(GraphQLString),
      description: 'Such as spec.containers.image. Through a list, any item may match.',
    },
    text: { type: filterType(types, 'String') },
    number: { type: filterType(types, 'Float'), description: 'A quantity counts as its number.' },
    time: { type: filterType(types, 'DateTime') },
    boolean: { type: filterType(types, 'Boolean') },
  }));
}

function filterType(types: Registry, column: ColumnType): GraphQLInputObjectType {
  const numeric = column === 'Int64' || column === 'Float';
  const value = numeric ? GraphQLFloat : valueType(types, column);
  const operand = (operator: string) =>
    operator === 'isNull' ? GraphQLBoolean : ['in', 'notIn'].includes(operator) ? listOf(value) : value;
  return inputObject(types, `${numeric ? 'Number' : value.name}Filter`, () =>
    Object.fromEntries(operatorsOf(column).map((operator) => [operator, { type: operand(operator) }])),
  );
}
