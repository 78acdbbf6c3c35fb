import type { Account } from '../../base/account.ts';
import { atOnce, overdue, type Work } from '../../base/scheduler.ts';
import { bulkOf } from '../../kube/bulk.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Column, ColumnValue, ManyRelation } from '../../model/kind.ts';
import { type Leaf, MAX_LEAF_OBJECTS } from '../objectTree.ts';
import { forEachNewItem, isSameValue } from '../values.ts';
import type { Memo } from './memo.ts';

/** Places in a leaf. */
export type Rows = readonly number[];

/** One moment of a relation's kind. It holds no objects, so it can be kept. */
export interface RelatedVersion {
  /** Another text whenever any object of the kind has changed. */
  id: string;
  /** Where the objects come from a cache: its collection's id, and its store's revision. */
  cached: { collection: number; revision: number } | undefined;
}

/** The objects of other kinds that one cluster's columns are computed from. */
export interface Related {
  versionOf(relation: ManyRelation): RelatedVersion;
  /** The index values of the objects that have changed since, before and after. Undefined if that is not known. */
  changedSince(relation: ManyRelation, earlier: RelatedVersion): readonly string[] | undefined;
  /** Whether the far end of a sampled relation could not be read, as opposed to being empty. */
  isUnknown(relation: ManyRelation): boolean;
  /** Another value whenever the objects at the far end from this one have changed. */
  stampOf(relation: ManyRelation, object: KubeObject): number | string;
  objectsOf(relation: ManyRelation, object: KubeObject): readonly KubeObject[];
}

/** One column's values in one leaf. */
export interface Cells {
  serials: readonly number[];
  /** Undefined where a value has not been needed yet. */
  values: (ColumnValue | undefined)[];
  /** For a column from another kind: the `stampOf` with which each value was computed. */
  stamps: (number | string | undefined)[] | undefined;
  /** Whether one of the values is a long list or a long text, which costs more to read. */
  long: boolean;
}

/** The price of a list covers so many comparisons for each value that it reads. */
const ORDINARY_COMPARISONS = 8;
const CHARACTERS_PER_COMPARISON = 32;
/** In resolved values, for each object that a column from another kind is computed from. */
const RELATED_COST = 1 / 8;

const NO_OBJECTS: readonly KubeObject[] = [];
const ALL_ROWS: Rows[] = Array.from({ length: MAX_LEAF_OBJECTS + 1 }, (_, size) => [...Array(size).keys()]);

export function allRows(leaf: Leaf): Rows {
  return ALL_ROWS[leaf.size] as Rows;
}

/**
 * Gives one request a column's values. Each is computed once for each version of its object, and of the objects that it
 * comes from. A list has paid for objects and values of an ordinary size; this charges for the rest, before it is done.
 */
export class CellReader {
  readonly #column: Column;
  readonly #memo: Memo<Cells>;
  readonly #related: Related;
  readonly #account: Account;
  /** What `prepare` computed last, with the bytes that are held for it. The memo may drop it before it is read. */
  #prepared: { leaf: Leaf; cells: Cells; bytes: number } | undefined;

  constructor(column: Column, memo: Memo<Cells>, related: Related, account: Account) {
    this.#column = column;
    this.#memo = memo;
    this.#related = related;
    this.#account = account;
  }

  /** A leaf's values, of which at least those of `rows` are filled in. */
  read(leaf: Leaf, rows: Rows): readonly ColumnValue[] {
    const { from } = this.#column;
    const { values, long } = from
      ? this.#relatedCells(from, leaf, rows)
      : (this.#known(leaf) ?? atOnce(this.prepare(leaf)));
    if (long) for (const row of rows) this.#account.scan(costOfReading(values[row]));
    return values as ColumnValue[];
  }

  /** For a column of the objects' own data: computes what `read` would otherwise compute in one piece. */
  *prepare(leaf: Leaf): Work<Cells> {
    const known = this.#known(leaf);
    if (known) return known;
    const cells = carriedOver(this.#memo.latest(leaf), leaf, false);
    const { values } = cells;
    let bytes = 0;
    let previous: ColumnValue | undefined;
    for (let row = 0; row < leaf.size; row++) {
      const object = leaf.objects[row] as KubeObject;
      if (values[row] === undefined)
        values[row] = asBefore(computeColumn(this.#column, object, NO_OBJECTS, this.#account), previous);
      previous = values[row];
      const cost = costOfReading(previous);
      if (cost > 0) {
        const size = bytesOfValue(previous);
        this.#account.scan(cost);
        this.#account.hold(size);
        bytes += size;
        cells.long = true;
      }
      if (cost + bulkOf(object) > 0 && overdue()) yield;
    }
    this.#account.free(this.#prepared?.bytes ?? 0);
    this.#prepared = { leaf, cells, bytes };
    return this.#memo.set(leaf, '', cells, bytesOfCells(values));
  }

  #known(leaf: Leaf): Cells | undefined {
    return this.#prepared?.leaf === leaf ? this.#prepared.cells : this.#memo.get(leaf, '');
  }

  /** Only the rows asked for, because the caller may have no right to what the others are computed from. */
  #relatedCells(from: ManyRelation, leaf: Leaf, rows: Rows): Cells {
    const known = this.#memo.get(leaf, '');
    const cells = known ?? carriedOver(this.#memo.latest(leaf), leaf, true);
    const { values, stamps = [] } = cells;
    let computed = !known;
    for (const row of rows) {
      const object = leaf.objects[row] as KubeObject;
      const stamp = this.#related.stampOf(from, object);
      if (stamps[row] === stamp) continue;
      values[row] = computeColumn(this.#column, object, this.#related.objectsOf(from, object), this.#account);
      stamps[row] = stamp;
      computed = true;
    }
    if (!computed) return cells;
    cells.long = values.some((value) => costOfReading(value) > 0);
    return this.#memo.set(leaf, '', cells, bytesOfValues(values) + bytesOfValues(stamps));
  }
}

/** A column's value, after charging for the objects that it is computed from. */
export function computeColumn(
  column: Column,
  object: KubeObject,
  related: readonly KubeObject[],
  account: Account,
): ColumnValue {
  let values = bulkOf(object);
  for (const each of related) values += RELATED_COST + bulkOf(each);
  if (values > 0) account.work(values);
  return column.value(object, related) ?? null;
}

/** Neighbours mostly have equal values. Held as one, they take no memory, and a filter tests them once. */
function asBefore(value: ColumnValue, previous: ColumnValue | undefined): ColumnValue {
  return isSameValue(value, previous) ? (previous as ColumnValue) : value;
}

/** In comparisons, beyond those of an ordinary value. */
function costOfReading(value: ColumnValue | undefined): number {
  let cost = typeof value === 'string' ? value.length / CHARACTERS_PER_COMPARISON : 0;
  if (Array.isArray(value))
    for (const item of value)
      cost += Math.max(1, typeof item === 'string' ? item.length / CHARACTERS_PER_COMPARISON : 0);
  return Math.max(0, cost - ORDINARY_COMPARISONS);
}

/** Cells for this leaf, with the values of the objects that it shares with an earlier version of itself. */
function carriedOver(earlier: Cells | undefined, { serials }: Leaf, stamped: boolean): Cells {
  const places =
    earlier && serials.map((serial, row) => (earlier.serials[row] === serial ? row : earlier.serials.indexOf(serial)));
  const carried = <T>(values: readonly T[] | undefined): (T | undefined)[] =>
    places?.map((place) => (place < 0 ? undefined : values?.[place])) ?? Array(serials.length).fill(undefined);
  return {
    serials,
    long: false,
    values: carried(earlier?.values),
    stamps: stamped ? carried(earlier?.stamps) : undefined,
  };
}

/** A text that the object holds anyway counts too, since there is no telling it from a computed one. */
export function bytesOfValues(values: Iterable<unknown>): number {
  let bytes = 16;
  for (const value of values) bytes += bytesOfValue(value);
  return bytes;
}

/** As `bytesOfValues`, where what equals the row before is held once. */
function bytesOfCells(values: Cells['values']): number {
  let bytes = 16 + 8 * values.length;
  values.forEach((value, row) => {
    if (Array.isArray(value) && (row === 0 || value !== values[row - 1])) bytes += 48 + 8 * value.length;
  });
  forEachNewItem(values, (item) => (bytes += bytesOfValue(item) - 8));
  return bytes;
}

function bytesOfValue(value: unknown): number {
  if (typeof value === 'string') return 24 + value.length;
  if (Array.isArray(value)) return 40 + bytesOfValues(value);
  return typeof value === 'number' && (value | 0) !== value ? 24 : 8;
}
