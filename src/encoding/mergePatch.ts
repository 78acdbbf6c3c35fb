import { isJsonObject, own } from '../kube/object.ts';
import { equalJson } from './json.ts';

/**
 * The JSON merge patch (RFC 7386) that makes one value into another. Undefined if they are equal. A null counts as an
 * absent member. It recurses, so it is for values whose schema bounds their depth.
 */
export function mergePatchBetween(from: unknown, to: unknown): unknown {
  if (!isJsonObject(from) || !isJsonObject(to)) return equalJson(from ?? null, to ?? null) ? undefined : (to ?? null);
  const changes = [...new Set([...Object.keys(from), ...Object.keys(to)])]
    .map((key) => [key, mergePatchBetween(own(from, key), own(to, key))])
    .filter(([, change]) => change !== undefined);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
