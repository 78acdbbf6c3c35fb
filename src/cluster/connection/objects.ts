import { lastWriteIn } from '../../kube/lastWrite.ts';
import { apiVersionOf, CLUSTER, type KubeObject, type ResourceRef, UPDATED_AT, UPDATED_BY } from '../../kube/object.ts';

/**
 * An object that was just read from the API server, with its type, which list items lack. Its `managedFields` can be
 * read by name but are not enumerable, so its JSON is what `kubectl get -o json` shows, and a spread drops them.
 */
export function normalizeObject(ref: ResourceRef, object: KubeObject): KubeObject {
  const normalized = normalizeForCache(ref, object);
  Object.defineProperty(normalized.metadata, 'managedFields', { value: object.metadata.managedFields });
  return normalized;
}

/** The same object without `managedFields`, which can be half of its size, but with the latest write in them. */
export function normalizeForCache(ref: ResourceRef, object: KubeObject): KubeObject {
  const { managedFields, ...metadata } = object.metadata;
  const { time, manager } = lastWriteIn(managedFields);
  const { apiVersion = apiVersionOf(ref), kind = ref.kind, ...content } = object;
  // A literal that began with a spread would give each object a hidden class of its own, and slow down every read of one.
  return {
    apiVersion,
    kind,
    ...content,
    metadata,
    [CLUSTER]: ref.cluster,
    [UPDATED_AT]: time,
    [UPDATED_BY]: manager,
  };
}
