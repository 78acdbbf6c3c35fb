/**
 * The `fieldsV1` of a `managedFields` entry: a tree of what one manager owns. A key is `f:name` for a member,
 * `k:{"name":"web"}` for an item of a list with keys, `v:"text"` for an item of a set, or `.` for the node itself.
 */
import { isJsonObject, own, valueAt } from '../../kube/object.ts';

export interface FieldSet {
  [key: string]: FieldSet;
}

/** The keys on the way to one node. */
export type FieldPath = readonly string[];

export function toFieldPath(names: readonly string[]): FieldPath {
  return names.map((name) => `f:${name}`);
}

export function fieldSetOf(path: FieldPath): FieldSet {
  return path.reduceRight<FieldSet>((below, key) => ({ [key]: below }), {});
}

/** Removes a node, in place, and says whether the set had it. */
export function removeField(set: unknown, path: FieldPath): boolean {
  const [parent, key = ''] = [valueAt(set, path.slice(0, -1)), path.at(-1)];
  return isJsonObject(parent) && Object.hasOwn(parent, key) && delete parent[key];
}

export function union(a: FieldSet, b: FieldSet): FieldSet {
  const merged = Object.entries(b).map(([key, below]) => [key, union((own(a, key) as FieldSet) ?? {}, below)]);
  return { ...a, ...Object.fromEntries(merged) };
}
