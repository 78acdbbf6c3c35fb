import type { KubeObject } from '../../kube/object.ts';
import type { Column, ColumnValue } from '../../model/kind.ts';
import type { Filter, ValueFilter } from '../filter.ts';
import { type Leaf, MAX_LEAF_OBJECTS } from '../objectTree.ts';
import { type Comparable, comparable } from '../values.ts';
import { allRows, bytesOfValues, type CellReader, type Rows } from './cells.ts';
import type { Memo } from './memo.ts';
import { bitsNeededBy, hasBit, TRIGRAM_BYTES, type Trigrams, trigramsOf } from './trigrams.ts';

/** Gives those of the rows that pass, in the same order. */
export type Selector = (leaf: Leaf, rows: Rows) => Rows;

/** Where a selector gets a column's values, and keeps what it derives from them. */
export interface Columns {
  cells(column: Column): CellReader;
  memo<T>(what: string, column: Column): Memo<T>;
}

const NONE: Rows = [];
/** Fewer texts are quicker to read than to summarise. */
const MIN_TEXTS_FOR_TRIGRAMS = 32;
/** The rows that have passed so far in one loop. An array that grew row by row would be most of a scan's garbage. */
const passed: number[] = Array.from({ length: MAX_LEAF_OBJECTS }, () => 0);

/** Applies a filter to a whole leaf at a time. It passes the same objects as `passes` does one by one. */
export function selectorOf(filter: Filter, columns: Columns): Selector {
  if ('column' in filter) return valueSelector(filter, columns);
  if ('test' in filter) return (leaf, rows) => rows.filter((row) => filter.test(leaf.objects[row] as KubeObject));
  if ('not' in filter) {
    const select = selectorOf(filter.not, columns);
    return (leaf, rows) => except(rows, select(leaf, rows));
  }
  if ('all' in filter) {
    const parts = filter.all.map((part) => selectorOf(part, columns));
    return (leaf, rows) => parts.reduce((left, select) => (left.length > 0 ? select(leaf, left) : left), rows);
  }
  return selectorOf({ not: { all: filter.any.map((not) => ({ not })) } }, columns);
}

function valueSelector(filter: ValueFilter, columns: Columns): Selector {
  const { column, holds } = filter;
  const cells = column.type === 'DateTime' ? timeReader(column, columns) : columns.cells(column);
  const select: Selector = (leaf, rows) => {
    const values = cells.read(leaf, rows);
    let count = 0;
    let list: ColumnValue = null;
    let listPasses = false;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] as number;
      const value = values[row] as ColumnValue;
      if (typeof value === 'object' && value !== list) {
        list = value;
        listPasses = value?.some((item) => holds(item)) ?? false;
      }
      if (typeof value === 'object' ? listPasses : holds(value)) passed[count++] = row;
    }
    return count === rows.length ? rows : passed.slice(0, count);
  };

  const bits = bitsNeededBy(filter);
  if (!bits) return select;
  const memo = columns.memo<Trigrams>('trigrams', column);
  if (!memo.kept) return select;
  return (leaf, rows) => {
    if (rows.length < MIN_TEXTS_FOR_TRIGRAMS) return select(leaf, rows);
    const trigrams =
      memo.get(leaf, '') ?? memo.set(leaf, '', trigramsOf(cells.read(leaf, allRows(leaf))), TRIGRAM_BYTES);
    return bits.every((bit) => hasBit(trigrams, bit)) ? select(leaf, rows) : NONE;
  };
}

/** Times are stored as text, and compared as milliseconds. */
function timeReader(column: Column, columns: Columns): Pick<CellReader, 'read'> {
  const cells = columns.cells(column);
  const times: CellReader['read'] = (leaf, rows) =>
    cells.read(leaf, rows).map((value) => comparable(column, value ?? null));
  if (column.from) return { read: times };
  const memo = columns.memo<readonly ColumnValue[]>('times', column);
  return {
    read(leaf, rows) {
      const known = memo.get(leaf, '');
      if (known) return known;
      const values = times(leaf, rows) as Comparable[];
      return memo.set(leaf, '', values, bytesOfValues(values));
    },
  };
}

/** `excluded` is a part of `rows`, in the same order. */
function except(rows: Rows, excluded: Rows): Rows {
  if (excluded.length === 0) return rows;
  if (excluded.length === rows.length) return NONE;
  let next = 0;
  return rows.filter((row) => row !== excluded[next] || next++ < 0);
}
