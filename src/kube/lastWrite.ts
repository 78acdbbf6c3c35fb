/**
 * The latest write to an object that was not to its status, by its `managedFields`. The cache drops those, so the answer
 * is put on the object when it is read.
 */
import { type KubeObject, type ManagedFieldsEntry, UPDATED_AT, UPDATED_BY } from './object.ts';
import { sharedText } from './sharedText.ts';

interface LastWrite {
  time: string | undefined;
  manager: string | undefined;
}

/** Times are whole seconds. Of two writes in one second, the one that the API server lists last counts. */
export function lastWriteIn(entries: readonly ManagedFieldsEntry[] | undefined): LastWrite {
  let latest: ManagedFieldsEntry | undefined;
  // The API server writes every time in UTC and in one form, so their texts compare.
  for (const entry of entries ?? [])
    if (entry.time && entry.time >= (latest?.time ?? '') && !isOfStatus(entry)) latest = entry;
  const { time, manager } = latest ?? {};
  return { time: time && sharedText(time), manager: manager ? sharedText(manager) : undefined };
}

/** An object that was created with nothing but a name has no manager. Its creation is then its latest write. */
export function updatedAt(object: KubeObject): string | undefined {
  return object[UPDATED_AT] ?? object.metadata.creationTimestamp;
}

export function updatedBy(object: KubeObject): string | undefined {
  return object[UPDATED_BY];
}

/** A kind with no status subresource names none, and nor does Kubernetes before 1.22. */
function isOfStatus({ subresource, fieldsV1 }: ManagedFieldsEntry): boolean {
  return subresource === 'status' || (fieldsV1?.['f:status'] !== undefined && Object.keys(fieldsV1).length === 1);
}
