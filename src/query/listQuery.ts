import { badArgument } from '../base/errors.ts';
import type { Limits } from '../base/limits.ts';
import { reachesManagedFields } from '../kube/managedFields.ts';
import { type AnyKind, isAnyKind } from '../model/anyKind.ts';
import type { Column, Kind } from '../model/kind.ts';
import type { ClusterScope } from './clusterScope.ts';
import { type CostedFilter, combine } from './costedFilter.ts';
import { compileAcrossKinds, compileFieldSelector, exactName, parseFieldSelector } from './fieldSelector.ts';
import { columnsOf, type Filter } from './filter.ts';
import { checkFilterSize } from './filterSize.ts';
import { parseLabelSelector } from './labelSelector.ts';
import { type OrderBy, parseOrder, type SortKey } from './order.ts';
import { type Paging, type PagingArguments, parsePaging } from './paging.ts';
import { parsePath } from './path.ts';
import { compileSearch } from './search.ts';
import { compileWhere, type Where } from './where.ts';

/** The arguments of a list, in GraphQL and REST alike. Null is the same as leaving one out. */
export interface ListArguments extends ClusterScope, PagingArguments {
  /** Only for `objects`. */
  resources?: readonly string[] | null | undefined;
  namespace?: string | null | undefined;
  namespaces?: readonly string[] | null | undefined;
  onlyPermitted?: boolean | null | undefined;
  live?: boolean | null | undefined;
  labelSelector?: string | null | undefined;
  fieldSelector?: string | null | undefined;
  search?: string | null | undefined;
  where?: Where | null | undefined;
  orderBy?: readonly OrderBy[] | null | undefined;
}

/** A list's arguments, checked and compiled. */
export interface ListQuery extends Paging {
  /** Set for a list over several kinds. */
  anyKind: AnyKind | undefined;
  /** Sorted. Undefined for all namespaces. */
  namespaces: string[] | undefined;
  /** The one name that the field selector allows. */
  name: string | undefined;
  /** The columns that the filter and the order read. */
  columns: Column[];
  /** Whether the filter or the order reads what the cache drops. */
  readsManagedFields: boolean;
  /** How many comparisons filtering one object can cost. */
  filterSize: number;
  /** Undefined when everything matches. */
  filter: Filter | undefined;
  /** Two lists of a kind with the same key have the same filter. Empty when there is none. */
  filterKey: string;
  order: SortKey[];
}

/** `members` are the kinds that a list over several kinds reads. */
export function parseListQuery(
  kind: Kind,
  args: ListArguments,
  limits: Limits,
  members: readonly Kind[] = [],
): ListQuery {
  const anyKind = isAnyKind(kind) ? kind : undefined;
  if (args.namespace != null && args.namespaces != null)
    throw badArgument('namespaces', 'cannot be given with namespace');
  checkFilterSize(args, limits);

  const terms = parseFieldSelector(args.fieldSelector ?? '');
  const parts = [
    ...selectorPart(['labels', args.labelSelector], parseLabelSelector(args.labelSelector ?? '')),
    ...selectorPart(
      ['fields', terms],
      anyKind ? compileAcrossKinds(terms, anyKind, members) : compileFieldSelector(terms, kind),
    ),
    ...compileSearch(args.search ?? '', kind),
    ...(args.where ? [compileWhere(args.where, kind)] : []),
  ];
  const { filter, key = '', size = 0 }: Partial<CostedFilter> = parts.length > 0 ? combine('all', parts) : {};
  const order = parseOrder(args.orderBy ?? [], kind);
  const namespaces = args.namespace != null ? [args.namespace] : args.namespaces;
  const columns = [...new Set([...(filter ? columnsOf(filter) : []), ...order.map(({ column }) => column)])];
  const { first, after, last, before, offset } = parsePaging(args, order, limits);
  return {
    anyKind,
    namespaces: namespaces ? [...new Set(namespaces)].sort() : undefined,
    name: exactName(terms),
    columns,
    readsManagedFields:
      columns.some(isOfManagedFields) ||
      terms.some(({ field }) => reachesManagedFields(parsePath('fieldSelector', field))),
    filterSize: size,
    filter,
    filterKey: key,
    order,
    first,
    after,
    last,
    before,
    offset,
  };
}

/** The name of a path's column ends in that path, as JSON. */
export function isOfManagedFields({ name }: Column): boolean {
  return /^\w+:\["metadata","managedFields"/.test(name);
}

function selectorPart(identity: unknown[], requirements: readonly Filter[]): CostedFilter[] {
  if (requirements.length === 0) return [];
  return [{ filter: { all: requirements }, key: JSON.stringify(identity), size: requirements.length }];
}
