/** What marks an object as a member of a set. The labels and the id are those of KEP-3659, which kubectl follows too. */
import { hash } from 'node:crypto';
import { GateError } from '../../base/errors.ts';
import { ownersOfField } from '../../kube/fieldOwners.ts';
import {
  type KubeObject,
  keyOf,
  type ManagedFieldsEntry,
  type ObjectKey,
  type OwnerReference,
  own,
  valueAt,
} from '../../kube/object.ts';
import { digestOf } from '../runs/digest.ts';
import { isApplyOf } from '../writes/handover.ts';
import { MANAGERS } from '../writes/ownership.ts';

export const ID_LABEL = 'applyset.kubernetes.io/id';
export const PART_OF_LABEL = 'applyset.kubernetes.io/part-of';

export interface SetName {
  namespace: string;
  name: string;
}

/** The set's ConfigMap. It has a prefix because a chart often has a ConfigMap with the name of its release. */
export function parentOf({ namespace, name }: SetName): SetName {
  return { namespace, name: `applyset-${name}` };
}

export function idOfSet(set: SetName): string {
  const { namespace, name } = parentOf(set);
  return `applyset-${hash('sha256', `${name}.${namespace}.ConfigMap.`, 'base64url')}-v1`;
}

/** Names a member within its cluster, in any version of its kind. */
export function memberId(member: ObjectKey & { resource: string }): string {
  return `${member.resource} ${keyOf(member)}`;
}

/** The label alone proves nothing, since controllers copy labels to what they make. It must be one that we applied. */
export function wasAppliedBy(setId: string, object: KubeObject): boolean {
  const owners = ownersOfField(object, ['metadata', 'labels', PART_OF_LABEL]) ?? [];
  return object.metadata.labels?.[PART_OF_LABEL] === setId && owners.some((entry) => isApplyOf(MANAGERS.apply, entry));
}

/** Refuses an object that belongs to a Helm release, or to another set: as its member, or as its ConfigMap. */
export function checkOwner(setId: string, { metadata: { labels, annotations } }: KubeObject): void {
  const set = labels?.[PART_OF_LABEL] ?? labels?.[ID_LABEL];
  if (set === setId) return;
  const release = annotations?.['meta.helm.sh/release-name'];
  const owner = set ? `another apply set (${set})` : release && `the Helm release ${JSON.stringify(release)}`;
  if (owner) throw new GateError('CONFLICT', `It belongs to ${owner}. To take it over, give force.`);
}

/** The controller that has taken a member over, as an ExternalSecret does a Secret. An owner in its manifest is none. */
export function adopterOf(object: KubeObject): OwnerReference | undefined {
  const applied = valueAt(ourFieldsOf(object), ['fieldsV1', 'f:metadata', 'f:ownerReferences']);
  return object.metadata.ownerReferences?.find(({ uid }) => !own(applied, `k:${JSON.stringify({ uid })}`));
}

/** The names of the fields that we applied, and when. Whoever changes one of them becomes its owner, and alters this. */
export function ourFieldsOf({ metadata }: KubeObject): ManagedFieldsEntry | undefined {
  return metadata.managedFields?.find((entry) => isApplyOf(MANAGERS.apply, entry));
}

/** It is made of no value, so it may be stored for a Secret too. */
export function ownershipDigestOf(object: KubeObject): string | undefined {
  const ours = ourFieldsOf(object);
  return ours && digestOf([ours.time, ours.fieldsV1]);
}
