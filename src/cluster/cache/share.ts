import { type JsonObject, own } from '../../kube/object.ts';

/** Deeper parts are left as they are. A stored object can nest far deeper than the call stack allows. */
const MAX_DEPTH = 64;

/**
 * Makes freshly parsed JSON point at the equal parts of `like`, and returns `like` itself when all of it is equal.
 * Pods of one template, or two versions of one Node, then hold their common parts once.
 */
export function share<T>(fresh: T, like: unknown, depth = 0): T {
  if (typeof fresh !== 'object' || fresh === null) return fresh === like ? (like as T) : fresh;
  if (typeof like !== 'object' || like === null || Array.isArray(fresh) !== Array.isArray(like)) return fresh;
  if (depth > MAX_DEPTH) return fresh;
  const keys = Object.keys(fresh);
  let equal = keys.length === Object.keys(like).length;
  for (const key of keys) {
    const other = own(like, key);
    const shared = share((fresh as JsonObject)[key], other, depth + 1);
    if (shared === other) (fresh as JsonObject)[key] = other;
    else equal = false;
  }
  return equal ? (like as T) : fresh;
}
