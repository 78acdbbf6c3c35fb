import { apiVersionOf, CLUSTER, type KubeObject, type ResourceRef } from '../../object.ts';

/** The object as `kubectl get -o json` shows it: with its type, which list items lack, and no managedFields. */
export function normalizeObject(ref: ResourceRef, object: KubeObject): KubeObject {
  const { managedFields: _, ...metadata } = object.metadata;
  const type = { apiVersion: apiVersionOf(ref), kind: ref.kind };
  return { ...type, ...object, metadata, [CLUSTER]: ref.cluster };
}
