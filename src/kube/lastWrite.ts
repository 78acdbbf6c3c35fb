/**
 * The latest write to an object that was not to its status, by its `managedFields`. The cache drops those, so the answer
 * is put on the object when it is read: as a small integer and a shared string, which take no memory but their slots.
 */
import { type KubeObject, type ManagedFieldsEntry, UPDATED_AT, UPDATED_BY } from './object.ts';
import { sharedText } from './sharedText.ts';

interface LastWrite {
  /** Since 1970. */
  seconds: number | undefined;
  manager: string | undefined;
}

/** Times are whole seconds. Of two writes in one second, the one that the API server lists last counts. */
export function lastWriteIn(entries: readonly ManagedFieldsEntry[] | undefined): LastWrite {
  let latest: ManagedFieldsEntry | undefined;
  // The API server writes every time in UTC and in one form, so their texts compare.
  for (const entry of entries ?? [])
    if (entry.time && entry.time >= (latest?.time ?? '') && !isOfStatus(entry)) latest = entry;
  const seconds = Math.floor(Date.parse(latest?.time ?? '') / 1000) || undefined;
  return { seconds, manager: latest?.manager ? sharedText(latest.manager) : undefined };
}

/** An object that was created with nothing but a name has no manager. Its creation is then its latest write. */
export function updatedAt({ [UPDATED_AT]: seconds, metadata }: KubeObject): string | undefined {
  if (seconds === undefined) return metadata.creationTimestamp;
  return new Date(seconds * 1000).toISOString().replace('.000Z', 'Z');
}

export function updatedBy(object: KubeObject): string | undefined {
  return object[UPDATED_BY];
}

/** A kind with no status subresource names none, and nor does Kubernetes before 1.22. */
function isOfStatus({ subresource, fieldsV1 }: ManagedFieldsEntry): boolean {
  return subresource === 'status' || (fieldsV1?.['f:status'] !== undefined && Object.keys(fieldsV1).length === 1);
}
