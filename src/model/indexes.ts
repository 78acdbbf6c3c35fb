import { type KubeObject, keyOf } from '../kube/object.ts';
import type { KindName, ManyRelation } from './kind.ts';

/** The values under which an object can be looked up. The function's identity names the index. */
export type Index<T extends KubeObject = KubeObject> = (object: T) => readonly string[];

export const byNamespace: Index = ({ metadata }) => [metadata.namespace ?? ''];

export const byOwner: Index = ({ metadata }) => metadata.ownerReferences?.map(({ uid }) => uid) ?? [];

export const byKey: Index = ({ metadata }) => [keyOf(metadata)];

export const byLabel: Index = ({ metadata }) => labelValues(metadata.namespace, metadata.labels);

/** The values under which `byLabel` files an object of this namespace that has these labels. */
export function labelValues(namespace = '', labels: Record<string, string> = {}): string[] {
  return Object.entries(labels).map(([key, value]) => `${namespace}/${key}=${value}`);
}

/** One of 2,048 values. A bucket for each name or uid would cost more memory than all other indexes together. */
export function hashBucket(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return String(hash >>> 21);
}

/** The relation from an object to those of one kind that name it as an owner. */
export function ownedRelation<Target extends KindName>(
  name: string,
  description: string,
  target: Target,
): ManyRelation & { target: Target } {
  return { name, description, target, index: byOwner, values: ({ metadata }) => [metadata.uid] };
}
