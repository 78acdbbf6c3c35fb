import { badArgument } from '../base/errors.ts';
import { jsonIn } from '../encoding/json.ts';
import {
  clusterOf,
  compareKeys,
  compareText,
  isJsonObject,
  type JsonObject,
  type KubeObject,
  type ObjectKey,
} from '../kube/object.ts';
import type { AnyKind } from '../model/anyKind.ts';
import type { Column, Kind } from '../model/kind.ts';
import { type ColumnChoice, columnToOrder } from './columnChoice.ts';
import { type Comparable, isComparable, type Readers, sortKey, withVersionOrder } from './values.ts';

export interface OrderBy extends ColumnChoice {
  direction?: 'ASC' | 'DESC' | null | undefined;
}

export interface SortKey {
  column: Column;
  descending: boolean;
}

/** A place in an ordered list. It stays meaningful when the object that was there has gone. */
export interface Position {
  values: Comparable[];
  key: ObjectKey;
  /** Empty when it comes from a cursor that names none. */
  cluster: string;
  /** Only in a list over several kinds, where a Service and a Deployment can have all else in common. */
  resource: string | undefined;
}

/** Paths and labels can be made up without end, and each key is held for every object that is sorted. */
const MAX_KEYS = 64;

export function parseOrder(orderBy: readonly OrderBy[], kind: Kind): SortKey[] {
  const keys = new Map<string, SortKey>();
  for (const choice of orderBy) {
    const column = columnToOrder(kind, choice);
    // A column decides nothing the second time.
    if (!keys.has(column.name)) keys.set(column.name, { column, descending: choice.direction === 'DESC' });
    if (keys.size > MAX_KEYS) throw badArgument('orderBy', `has more than ${MAX_KEYS} keys`);
  }
  return [...keys.values()];
}

/** A total order: the sort keys, with missing values last in both directions, then namespace, name, cluster and kind. */
export class Order {
  readonly keys: readonly SortKey[];
  readonly #readers: ((object: KubeObject) => Comparable)[];
  readonly #anyKind: AnyKind | undefined;

  constructor(keys: readonly SortKey[], readers: Readers, anyKind?: AnyKind) {
    this.#anyKind = anyKind;
    this.keys = keys;
    this.#readers = keys.map(({ column }) => {
      const read = readers(column);
      return (object) => sortKey(column, read(object));
    });
  }

  positionOf(object: KubeObject): Position {
    return {
      values: this.#readers.map((read) => read(object)),
      key: object.metadata,
      cluster: clusterOf(object),
      resource: this.#anyKind?.kindOf(object)?.resource,
    };
  }

  compare(a: Position, b: Position): number {
    for (let index = 0; index < this.keys.length; index++) {
      const order = this.compareByKey(index, a.values[index], b.values[index]);
      if (order !== 0) return order;
    }
    return compareKeys(a.key, b.key) || compareOrigins(a, b);
  }

  compareByKey(index: number, left: Comparable = null, right: Comparable = null): number {
    if (left === right) return 0;
    if (left === null || right === null) return left === null ? 1 : -1;
    return left < right === this.keys[index]?.descending ? 1 : -1;
  }
}

type Origin = { cluster: string; resource?: string | undefined };

/** Decides between objects of the same namespace and name. */
export function compareOrigins(a: Origin, b: Origin): number {
  return compareText(a.cluster, b.cluster) || compareText(a.resource ?? '', b.resource ?? '');
}

function signatureOf(keys: readonly SortKey[]): string {
  return keys.map(({ column, descending }) => (descending ? '-' : '') + column.name).join();
}

export function encodeCursor(keys: readonly SortKey[], { values, key, cluster, resource }: Position): string {
  const place = cluster ? [{ cluster, resource }] : [];
  return Buffer.from(JSON.stringify([signatureOf(keys), key.namespace ?? '', key.name, ...values, ...place])).toString(
    'base64url',
  );
}

export function decodeCursor(keys: readonly SortKey[], cursor: string, argument: string): Position {
  const [signature, namespace, name, ...values] = readCursor(cursor);
  const { cluster, resource }: JsonObject = isJsonObject(values.at(-1))
    ? (values.pop() as JsonObject)
    : { cluster: '' };
  if (
    typeof signature !== 'string' ||
    typeof namespace !== 'string' ||
    typeof name !== 'string' ||
    typeof cluster !== 'string' ||
    (resource !== undefined && typeof resource !== 'string')
  ) {
    throw badArgument(argument, 'is not a cursor that this API gave out');
  }
  const fits = keys.every(({ column }, index) => isComparable(column, values[index]));
  if (signature !== signatureOf(keys) || values.length !== keys.length || !fits) {
    throw badArgument(argument, 'is a cursor of a list with another orderBy');
  }
  const sortKeys = keys.map(({ column }, index) => withVersionOrder(column, values[index] as Comparable));
  return { values: sortKeys, key: { namespace, name }, cluster, resource };
}

function readCursor(cursor: string): unknown[] {
  const parsed = jsonIn(Buffer.from(cursor, 'base64url').toString());
  return Array.isArray(parsed) ? parsed : [];
}
