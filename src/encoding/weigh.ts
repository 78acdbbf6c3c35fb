import { BYTES_PER_VALUE } from '../base/account.ts';
import type { JsonObject } from '../kube/object.ts';

/** What a value that is sent as it is, such as a text or a map, costs in resolved values. */
export function weigh(value: unknown): number {
  return 1 + Math.floor(roughLength(value) / BYTES_PER_VALUE);
}

/** About the length of a value's JSON, at any depth. It stops counting soon after `enough`. */
export function roughLength(root: unknown, enough = Number.POSITIVE_INFINITY): number {
  if (typeof root !== 'object' || root === null) return typeof root === 'string' ? root.length : 4;
  let length = 0;
  const pending: object[] = [root];
  for (let value = pending.pop(); value && length <= enough; value = pending.pop()) {
    length += 2;
    if (Array.isArray(value)) {
      length += 4 * value.length;
      if (length <= enough) for (const item of value) length += lengthOrPut(item, pending);
    } else {
      for (const key in value) length += key.length + 4 + lengthOrPut((value as JsonObject)[key], pending);
    }
  }
  return length;
}

/** The length of a plain value. An array or object is put aside instead. */
function lengthOrPut(value: unknown, pending: object[]): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 4;
  pending.push(value);
  return 0;
}
