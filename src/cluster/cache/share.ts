import type { JsonObject } from '../../kube/object.ts';
import { sharedText } from '../../kube/sharedText.ts';

/** Deeper parts are left as they are. A stored object can nest far deeper than the call stack allows. */
const MAX_DEPTH = 64;

/**
 * Makes freshly parsed JSON point at the equal parts of `like`, and returns `like` itself when all of it is equal.
 * Pods of one template, or two versions of one Node, then hold their common parts once.
 */
export function share<T>(fresh: T, like: unknown, depth = 0): T {
  if (fresh === like) return like as T;
  if (typeof fresh === 'string') return sharedText(fresh) as T;
  if (typeof fresh !== 'object' || fresh === null) return fresh;
  if (typeof like !== 'object' || like === null || depth > MAX_DEPTH) return fresh;
  const equal = Array.isArray(fresh)
    ? Array.isArray(like) && shareItems(fresh, like, depth + 1)
    : !Array.isArray(like) && shareFields(fresh as JsonObject, like as JsonObject, depth + 1);
  return equal ? (like as T) : fresh;
}

function shareItems(fresh: unknown[], like: readonly unknown[], depth: number): boolean {
  let equal = fresh.length === like.length;
  for (let at = 0; at < fresh.length && at < like.length; at++) {
    fresh[at] = share(fresh[at], like[at], depth);
    equal &&= fresh[at] === like[at];
  }
  return equal;
}

/** Every part of every object passes here. The keys nearly always line up, which is quicker to see than `hasOwn`. */
function shareFields(fresh: JsonObject, like: JsonObject, depth: number): boolean {
  const likeKeys = Object.keys(like);
  let at = 0;
  let equal = true;
  for (const key in fresh) {
    const other = likeKeys[at] === key || Object.hasOwn(like, key) ? like[key] : undefined;
    const shared = share(fresh[key], other, depth);
    fresh[key] = shared;
    equal &&= shared === other;
    at++;
  }
  return equal && at === likeKeys.length;
}
