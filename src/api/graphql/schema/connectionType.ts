import {
  GraphQLBoolean,
  GraphQLFloat,
  GraphQLInt,
  type GraphQLInterfaceType,
  GraphQLNonNull,
  type GraphQLObjectType,
  GraphQLString,
} from 'graphql';
import { andThen } from '../../../base/scheduler.ts';
import type { Kind } from '../../../model/kind.ts';
import { helperName } from '../../../model/kindNames.ts';
import { type ColumnChoice, columnToGroup, columnToSum } from '../../../query/columnChoice.ts';
import type { Group } from '../../../query/groups.ts';
import type { Listing, PageInfo } from '../../../query/listing.ts';
import { choiceArguments, listOf, sumArguments } from './listArguments.ts';
import { type FieldConfig, objectType, type Registry } from './registry.ts';
import { scalarType } from './shapeTypes.ts';

export type ItemType = GraphQLObjectType | GraphQLInterfaceType;

export function connectionType(types: Registry, kind: Kind, item: ItemType): GraphQLObjectType {
  return objectType<Listing>(types, helperName(kind, 'Connection'), () => ({
    totalCount: {
      type: new GraphQLNonNull(GraphQLInt),
      description: 'Of all matches, not of the page.',
      resolve: (listing) => listing.count(),
    },
    items: {
      type: new GraphQLNonNull(listOf(item)),
      resolve: (listing, _, { splicer }, info) =>
        andThen(listing.items(), (items) => splicer?.missing(items, info) ?? items),
    },
    edges: {
      type: new GraphQLNonNull(listOf(edgeType(types, kind, item))),
      resolve: (listing) => listing.edges(),
    },
    pageInfo: {
      type: new GraphQLNonNull(pageInfoType(types)),
      resolve: (listing) => andThen(listing.pageInfo(), (info) => ({ listing, ...info })),
    },
    skipped: skippedField(types),
    groupBy: {
      type: listOf(tallyType(types, kind)),
      description: 'All matches by the value of a column, a path or a label, the largest group first.',
      args: choiceArguments(types, kind),
      resolve: (listing, choice: ColumnChoice) => listing.groupBy(columnToGroup(kind, choice)),
    },
    sum: sumField(types, kind),
  }));
}

export function skippedField(types: Registry): FieldConfig<unknown> {
  const text = { type: new GraphQLNonNull(GraphQLString) };
  const skipped = objectType(types, 'SkippedCluster', () => ({
    cluster: text,
    resource: { type: GraphQLString, description: 'For `objects`: the kind that was left out there.' },
    code: text,
    message: text,
  }));
  return { type: new GraphQLNonNull(listOf(skipped)), description: 'The clusters that `partial` left out, and why.' };
}

function edgeType(types: Registry, kind: Kind, item: ItemType): GraphQLObjectType {
  return objectType(types, helperName(kind, 'Edge'), () => ({
    cursor: { type: new GraphQLNonNull(GraphQLString) },
    node: { type: new GraphQLNonNull(item) },
  }));
}

function pageInfoType(types: Registry): GraphQLObjectType {
  return objectType<PageInfo & { listing: Listing }>(types, 'PageInfo', () => ({
    hasNextPage: { type: new GraphQLNonNull(GraphQLBoolean) },
    hasPreviousPage: { type: new GraphQLNonNull(GraphQLBoolean), resolve: ({ listing }) => listing.hasPreviousPage() },
    startCursor: { type: GraphQLString },
    endCursor: { type: GraphQLString },
  }));
}

function tallyType(types: Registry, kind: Kind): GraphQLObjectType {
  return objectType<Group>(types, helperName(kind, 'Tally'), () => ({
    value: {
      type: scalarType(types, 'JSON'),
      description: 'A string, number or boolean; null for those that have none.',
    },
    count: { type: new GraphQLNonNull(GraphQLInt) },
    sum: sumField(types, kind),
    groupBy: {
      type: listOf(tallyType(types, kind)),
      description: 'The members of this group, grouped again.',
      args: choiceArguments(types, kind),
      resolve: (group, choice: ColumnChoice) => group.groupBy(columnToGroup(kind, choice)),
    },
  }));
}

function sumField(types: Registry, kind: Kind): FieldConfig<Listing | Group, ColumnChoice> {
  return {
    type: GraphQLFloat,
    description: 'The total of a numeric column or path.',
    args: sumArguments(types, kind),
    resolve: (source, choice) => source.sum(columnToSum(kind, choice)),
  };
}
