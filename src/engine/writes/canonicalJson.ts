import { stringifyJson } from '../../encoding/json.ts';
import { compareText, isJsonObject } from '../../kube/object.ts';

/** The same text for equal parts of manifests, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  return stringifyJson(sorted(value ?? null));
}

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(entries.map(([key, each]) => [key, sorted(each)]));
}
