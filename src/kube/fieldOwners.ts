/** What an object's `managedFields` say about who wrote it, and when. Only an object that was read live has them. */
import { type KubeObject, type ManagedFieldsEntry, valueAt } from './object.ts';

/** The entries that hold this field, or something below it. Undefined if the object has no `managedFields`. */
export function ownersOfField({ metadata }: KubeObject, path: readonly string[]): ManagedFieldsEntry[] | undefined {
  const marked = ['fieldsV1', ...path.map((name) => `f:${name}`)];
  return metadata.managedFields?.filter((entry) => valueAt(entry, marked) !== undefined);
}

/**
 * When a manager that holds some of this part last changed the object, in milliseconds, to the second.
 * One that holds some of both is a controller that has filled in defaults, and its time is that of its last status.
 */
export function lastWriteTo(object: KubeObject, part: 'spec' | 'status'): number | undefined {
  const controllers = part === 'spec' ? ownersOfField(object, ['status']) : [];
  const writers = ownersOfField(object, [part])?.filter((entry) => !controllers?.includes(entry)) ?? [];
  const known = writers.map(({ time = '' }) => Date.parse(time)).filter(Number.isFinite);
  return known.length > 0 ? Math.max(...known) : undefined;
}
