/**
 * A column or a path is priced as if its object were of an ordinary size, but one object can hold a list of 500,000
 * items, and nobody knows which parts a column walks. So a bulky object is marked when it is read, and whatever computes
 * a value from an object charges `bulkOf` it first.
 */
import type { KubeObject } from './object.ts';

const BULK = Symbol('bulk');

/** Shorter JSON is not worth counting. */
const ORDINARY_BYTES = 16 * 1024;
const ORDINARY_VALUES = 2048;
/** Walking past so many values takes about as long as resolving one. */
const WALKED_PER_VALUE = 64;

/** `bytes` is about the size of the object's JSON. */
export function markBulk<T extends KubeObject>(object: T, bytes: number): T {
  if (bytes <= ORDINARY_BYTES) return object;
  let count = 0;
  const pending: object[] = [object];
  for (let holder = pending.pop(); holder; holder = pending.pop()) {
    const values: unknown[] = Array.isArray(holder) ? holder : Object.values(holder);
    count += values.length;
    for (const value of values) if (typeof value === 'object' && value !== null) pending.push(value);
  }
  if (count <= ORDINARY_VALUES) return object;
  return Object.assign(object, { [BULK]: Math.ceil((count - ORDINARY_VALUES) / WALKED_PER_VALUE) });
}

/** What walking all of an object costs beyond the ordinary, in resolved values. For nearly all, it is 0. */
export function bulkOf(object: object): number {
  return (object as { [BULK]?: number })[BULK] ?? 0;
}
