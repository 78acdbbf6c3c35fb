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
  const add = (value: unknown): void => {
    if (typeof value === 'object' && value !== null) pending.push(value);
    else length += typeof value === 'string' ? value.length : 4;
  };
  for (let value = pending.pop(); value && length <= enough; value = pending.pop()) {
    length += 2;
    if (Array.isArray(value)) {
      length += 4 * value.length;
      if (length <= enough) for (const item of value) add(item);
    } else {
      for (const key in value) {
        length += key.length + 4;
        add((value as JsonObject)[key]);
      }
    }
  }
  return length;
}
