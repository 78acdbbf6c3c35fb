import type { KubeObject } from '../../kube/object.ts';
import type { Column, ColumnValue, ManyRelation } from '../../model/kind.ts';
import { type Leaf, MAX_LEAF_OBJECTS } from '../objectTree.ts';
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
}

/** Gives a leaf's values, of which at least those of `rows` are filled in. */
export type CellReader = (leaf: Leaf, rows: Rows) => readonly ColumnValue[];

const ALL_ROWS: Rows[] = Array.from({ length: MAX_LEAF_OBJECTS + 1 }, (_, size) => [...Array(size).keys()]);

export function allRows(leaf: Leaf): Rows {
  return ALL_ROWS[leaf.size] as Rows;
}

/** Computes a column once for each version of an object, and of the objects that the value comes from. */
export function cellReader(column: Column, memo: Memo<Cells>, related: Related): CellReader {
  const { from } = column;
  if (!from) {
    return (leaf) => {
      const known = memo.get(leaf, '');
      if (known) return known.values as ColumnValue[];
      const cells = carriedOver(memo.latest(leaf), leaf, false);
      const { values } = cells;
      for (let row = 0; row < leaf.size; row++)
        if (values[row] === undefined) values[row] = column.value(leaf.objects[row] as KubeObject, []) ?? null;
      return memo.set(leaf, '', cells, bytesOfValues(values)).values as ColumnValue[];
    };
  }
  // Only the rows asked for, because the caller may have no right to what the others are computed from.
  return (leaf, rows) => {
    const known = memo.get(leaf, '');
    const cells = known ?? carriedOver(memo.latest(leaf), leaf, true);
    const { values, stamps = [] } = cells;
    let computed = false;
    for (const row of rows) {
      const object = leaf.objects[row] as KubeObject;
      const stamp = related.stampOf(from, object);
      if (stamps[row] === stamp) continue;
      values[row] = column.value(object, related.objectsOf(from, object)) ?? null;
      stamps[row] = stamp;
      computed = true;
    }
    if (computed || !known) memo.set(leaf, '', cells, bytesOfValues(values) + bytesOfValues(stamps));
    return values as ColumnValue[];
  };
}

/** Cells for this leaf, with the values of the objects that it shares with an earlier version of itself. */
function carriedOver(earlier: Cells | undefined, { serials }: Leaf, stamped: boolean): Cells {
  const places = serials.map((serial, row) =>
    !earlier ? -1 : earlier.serials[row] === serial ? row : earlier.serials.indexOf(serial),
  );
  return {
    serials,
    values: places.map((place) => (place < 0 ? undefined : earlier?.values[place])),
    stamps: stamped ? places.map((place) => (place < 0 ? undefined : earlier?.stamps?.[place])) : undefined,
  };
}

/** A text that the object holds anyway counts too, since there is no telling it from a computed one. */
export function bytesOfValues(values: Iterable<unknown>): number {
  let bytes = 16;
  for (const value of values) {
    if (typeof value === 'string') bytes += 24 + value.length;
    else if (Array.isArray(value)) bytes += 40 + bytesOfValues(value);
    else bytes += typeof value === 'number' && (value | 0) !== value ? 24 : 8;
  }
  return bytes;
}
