import { isJsonObject, own } from '../../kube/object.ts';

/** What a JSON merge patch (RFC 7386) makes of a value. It stands in for the dry run that an aggregated API does not get. */
export function mergePatched(target: unknown, patch: unknown): unknown {
  if (!isJsonObject(patch)) return patch === undefined ? target : patch;
  const members = Object.entries(patch).map(([key, value]) => [key, mergePatched(own(target, key), value)]);
  const all = { ...(isJsonObject(target) && target), ...Object.fromEntries(members) };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null));
}
