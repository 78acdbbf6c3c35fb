/** What an object's `managedFields` say about who wrote it, and when. Only an object that was read live has them. */
import { type KubeObject, type ManagedFieldsEntry, valueAt } from './object.ts';

/** The entries that hold this field, or something below it. Undefined if the object has no `managedFields`. */
export function ownersOfField({ metadata }: KubeObject, path: readonly string[]): ManagedFieldsEntry[] | undefined {
  const marked = ['fieldsV1', ...path.map((name) => `f:${name}`)];
  return metadata.managedFields?.filter((entry) => valueAt(entry, marked) !== undefined);
}

/** When a manager that holds some of this part last changed the object, in milliseconds, to the second. */
export function lastWriteTo(object: KubeObject, part: 'spec' | 'status'): number | undefined {
  const times = ownersOfField(object, [part])?.map(({ time = '' }) => Date.parse(time));
  const known = times?.filter(Number.isFinite) ?? [];
  return known.length > 0 ? Math.max(...known) : undefined;
}
