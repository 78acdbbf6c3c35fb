import { badArgument, quote } from '../base/errors.ts';
import type { KubeObject } from '../kube/object.ts';
import type { Column, ColumnValue, Kind } from '../model/kind.ts';
import { versionKey } from './versionOrder.ts';

export type Reader = (object: KubeObject) => ColumnValue;

/** Gives the reader of a column that has been made ready: one that is computed from another kind needs that kind. */
export type Readers = (column: Column) => Reader;

/** A column's value in the form in which it compares: a time as milliseconds, a list as its text. */
export type Comparable = string | number | boolean | null;

export function comparable(column: Column, value: ColumnValue): Comparable {
  if (value === null) return null;
  if (typeof value === 'object') return value.length > 0 ? value.join(',') : null;
  if (column.type !== 'DateTime') return value;
  const time = Date.parse(String(value));
  return Number.isNaN(time) ? null : time;
}

/** A column's value in the form in which it sorts, with `<`. */
export function sortKey(column: Column, value: ColumnValue): Comparable {
  return withVersionOrder(column, comparable(column, value));
}

/** It leaves a sort key as it is, so it also suits a cursor, which can hold either a key or the version as written. */
export function withVersionOrder({ sortsAsVersion }: Column, value: Comparable): Comparable {
  return sortsAsVersion && typeof value === 'string' ? versionKey(value) : value;
}

export function isSameValue(a: ColumnValue | undefined, b: ColumnValue | undefined): boolean {
  if (a === b) return true;
  return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, at) => item === b[at]);
}

/** Visits the values, or the items of those that are lists, except where the value before has the same in that place. */
export function forEachNewItem(values: readonly (ColumnValue | undefined)[], visit: (item: Comparable) => void): void {
  let previous: ColumnValue | undefined;
  for (const value of values) {
    if (value === previous || value === undefined) continue;
    if (typeof value !== 'object' || value === null) visit(value);
    else {
      const before = typeof previous === 'object' ? previous : null;
      for (let at = 0; at < value.length; at++) if (value[at] !== before?.[at]) visit(value[at] as string);
    }
    previous = value;
  }
}

export function isComparable(column: Column, value: unknown): value is Comparable {
  if (value === null) return true;
  if (column.type === 'Boolean') return typeof value === 'boolean';
  return isNumeric(column) || column.type === 'DateTime' ? typeof value === 'number' : typeof value === 'string';
}

const TIME = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/i;

/** A date, or a time with its zone. Date.parse alone would guess at `01/02/2024`, a missing zone and February 31. */
export function isTime(text: string): boolean {
  const [, date] = TIME.exec(text) ?? [];
  return date !== undefined && !Number.isNaN(Date.parse(text)) && new Date(date).toISOString().startsWith(date);
}

export function isNumeric({ type }: Column): boolean {
  return type === 'Int64' || type === 'Float';
}

export function columnNamed(kind: Kind, argument: string, name: string): Column {
  const column = kind.columns.find((each) => each.name === name);
  if (column) return column;
  const known = kind.columns.map((each) => each.name).join(', ');
  throw badArgument(argument, `${quote(name)} is not a column of ${kind.kind}. Its columns are ${known}.`);
}
