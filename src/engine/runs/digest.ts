/** Short digests of parts of objects, for run ids. */
import { hash } from 'node:crypto';
import { stringifyJson } from '../../encoding/json.ts';
import { compareText, isJsonObject } from '../../kube/object.ts';
import { parseQuantity } from '../../query/quantity.ts';

const LENGTH = 8;
/** Stored values can nest deeper than the call stack allows. Below this level they are compared as they are. */
const MAX_DEPTH = 32;

/** The API server writes an object's keys in one order, so equal values give equal text. */
export const digestOf = remembering((value) =>
  hash('sha256', stringifyJson(value ?? null), 'base64url').slice(0, LENGTH),
);

/**
 * As `digestOf`, but equal for values that mean the same to a controller written in Go. When such a controller updates a
 * custom object, it adds and drops zero values, and spells quantities and durations in its own way.
 */
export const digestOfMeaning = remembering((value) => digestOf(meaningOf(value, MAX_DEPTH)));

/** Versions of a cached object share their unchanged parts, so a template is hashed once for all waits on it. */
function remembering(compute: (value: unknown) => string): (value: unknown) => string {
  const known = new WeakMap<object, string>();
  return (value) => {
    if (typeof value !== 'object' || value === null) return compute(value);
    const digest = known.get(value) ?? compute(value);
    known.set(value, digest);
    return digest;
  };
}

/** Undefined for a zero value. */
function meaningOf(value: unknown, depth: number, areQuantities = false): unknown {
  if (depth === 0) return value;
  if (Array.isArray(value))
    return value.length > 0 ? value.map((item) => meaningOf(item, depth - 1) ?? null) : undefined;
  if (!isJsonObject(value)) return (typeof value === 'string' && secondsOf(value)) || value || undefined;
  const members = Object.entries(value)
    .map(([key, each]): [string, unknown] => [
      key,
      (areQuantities && parseQuantity(String(each))) ||
        meaningOf(each, depth - 1, key === 'limits' || key === 'requests'),
    ])
    .filter(([, each]) => each !== undefined);
  return members.length > 0 ? Object.fromEntries(members.sort(([a], [b]) => compareText(a, b))) : undefined;
}

/** `90s` and `1m30s` are both `90s`. Undefined for text that is no duration. */
function secondsOf(text: string): string | undefined {
  const [whole, hours = 0, minutes = 0, seconds = 0] =
    /^(?:(\d{1,9})h)?(?:(\d{1,9})m)?(?:(\d{1,9})s)?$/.exec(text) ?? [];
  return whole ? `${(Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)}s` : undefined;
}
