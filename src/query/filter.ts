import type { KubeObject } from '../kube/object.ts';
import type { Column } from '../model/kind.ts';
import { type Comparable, comparable, type Readers } from './values.ts';

/**
 * A list's selectors, `where` and `search` as one tree. It is data rather than a function so that a scan can test a
 * column's stored values for many objects in one loop, without touching the objects.
 */
export type Filter =
  { all: readonly Filter[] } | { any: readonly Filter[] } | { not: Filter } | ValueFilter | ObjectFilter;

/** Passes an object whose value passes. A missing value never passes, and a list passes when one of its items does. */
export interface ValueFilter {
  column: Column;
  /** Is given a single value in its comparable form, or an item of a list as it is. */
  holds(value: NonNullable<Comparable>): boolean;
  /** Text that every value that passes contains. With it, a scan skips the blocks in which that text cannot occur. */
  contains?: string | undefined;
}

/** A test of the object's own data that no column describes. It is several times slower than a ValueFilter. */
export interface ObjectFilter {
  test(object: KubeObject): boolean;
}

/** Whether one object passes. */
export function passes(filter: Filter, object: KubeObject, readers: Readers): boolean {
  if ('all' in filter) return filter.all.every((part) => passes(part, object, readers));
  if ('any' in filter) return filter.any.some((part) => passes(part, object, readers));
  if ('not' in filter) return !passes(filter.not, object, readers);
  if ('test' in filter) return filter.test(object);
  const value = readers(filter.column)(object);
  if (typeof value === 'object') return value?.some((item) => filter.holds(item)) ?? false;
  const compared = comparable(filter.column, value);
  return compared !== null && filter.holds(compared);
}

/** The columns that a filter reads, with repeats. */
export function columnsOf(filter: Filter): Column[] {
  if ('all' in filter) return filter.all.flatMap(columnsOf);
  if ('any' in filter) return filter.any.flatMap(columnsOf);
  if ('not' in filter) return columnsOf(filter.not);
  return 'column' in filter ? [filter.column] : [];
}
