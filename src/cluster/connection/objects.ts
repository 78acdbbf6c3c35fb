import { apiVersionOf, CLUSTER, type KubeObject, type ResourceRef } from '../../kube/object.ts';

/** The object as `kubectl get -o json` shows it: with its type, which list items lack, and no managedFields. */
export function normalizeObject(ref: ResourceRef, object: KubeObject): KubeObject {
  const { managedFields: _, ...metadata } = object.metadata;
  const { apiVersion = apiVersionOf(ref), kind = ref.kind, ...content } = object;
  // A literal that began with a spread would give each object a hidden class of its own, and slow down every read of one.
  return { apiVersion, kind, ...content, metadata, [CLUSTER]: ref.cluster };
}
