/**
 * What an object owns, directly or not.
 *
 * Owner references point upwards, and any kind can be a step between the object and what is asked for. Looking into
 * every served kind would start a watch of each. So this first walks up from the kind that is asked for, to learn which
 * kinds own any of it, and then walks down from the object through those alone. Both walks use indexes, and see only
 * lists that the caller may read in the object's namespace, so not even an error tells of anything else.
 */

import { badArgument } from '../../base/errors.ts';
import { limitExceeded } from '../../base/limits.ts';
import type { Collection } from '../../cluster/cache/collection.ts';
import { compareObjects, groupOf, type KubeObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import { byOwner, type Index } from '../../model/indexes.ts';
import type { Kind } from '../../model/kind.ts';
import type { Session } from '../session.ts';

const ALL_NAMESPACES = '*';

/** Files an object under the kind of each of its owners: once for its namespace, and once for all. */
const byOwnerKind: Index = ({ metadata: { namespace = '', ownerReferences = [] } }) =>
  ownerReferences.flatMap(({ apiVersion, kind }) =>
    [namespace, ALL_NAMESPACES].map((place) => ownerKindValue(place, { group: groupOf(apiVersion), kind })),
  );

function ownerKindValue(place: string, { group, kind }: Pick<ResourceRef, 'group' | 'kind'>): string {
  return `${place}/${group}/${kind}`;
}

/** `resource` is spelt as in REST paths. The result is in the default order. */
export async function ownedBy(session: Session, owner: KubeObject, resource: string): Promise<KubeObject[]> {
  const { model, account, limits } = session.execution;
  const target = model.named(resource);
  if (!target) throw badArgument('resource', `${model.whyNotServed(resource)} Write it as pods or replicasets.apps.`);
  const { namespace } = owner.metadata;
  // Kubernetes lets nothing outside a namespace have an owner inside one.
  if ((namespace !== undefined && !target.namespaced) || session.kinds.has(target) === false) return [];

  const collections = await collectionsAbove(session, owner, target);
  for (const objects of collections.values()) await objects.prepare(byOwner);
  const owned: KubeObject[] = [];
  // Iterating a Set also visits what is added meanwhile, and a circle of owners adds nothing twice.
  const uids = new Set([owner.metadata.uid]);
  for (const uid of uids) {
    for (const [kind, objects] of collections) {
      const children = objects.lookup(byOwner, uid);
      account.scan(1 + children.length);
      for (const child of children) {
        // Anyone can write an owner's uid into an object in a namespace of their own.
        if (uids.has(child.metadata.uid) || child.metadata.namespace !== (namespace ?? child.metadata.namespace))
          continue;
        uids.add(child.metadata.uid);
        if (kind === target) owned.push(child);
      }
    }
  }
  if (owned.length > limits.maxItems)
    throw limitExceeded(limits, 'maxItems', `List ${target.resource} in pages instead.`);
  return owned.sort(compareObjects);
}

/** The objects of the target kind, and of each kind that could be a step between the owner and them. */
async function collectionsAbove(
  session: Session,
  owner: KubeObject,
  target: Kind,
): Promise<Map<ResourceRef, Collection>> {
  const { model, account } = session.execution;
  const { namespace } = owner.metadata;
  const ownersKind = model.kindOf(owner);
  const expected =
    ownersKind?.many.flatMap(({ via, index, target }) => via?.target ?? (index === byOwner ? target : [])) ?? [];
  const expectedNames = new Set(expected.map(resourceName));
  const unserved =
    ownersKind?.many.flatMap(({ via }) => (via && !model.named(resourceName(via.target)) ? via.target : [])) ?? [];
  const candidates = new Set<ResourceRef>(
    [...model.kinds.filter((kind) => session.kinds.has(kind) !== false), ...unserved].filter(
      (kind) => kind !== target && (kind.namespaced || namespace === undefined),
    ),
  );

  const collections = new Map<ResourceRef, Collection>([
    [target, await session.reader.view(target, { verb: 'list', namespace })],
  ]);
  for (const objects of collections.values()) {
    account.scan(candidates.size);
    await objects.prepare(byOwnerKind);
    for (const kind of candidates) {
      if (objects.bucket(byOwnerKind, ownerKindValue(namespace ?? ALL_NAMESPACES, kind)).size === 0) continue;
      candidates.delete(kind);
      // A kind that the owner is known to own must be readable, or the answer would be short with no word of it.
      // Any other is passed over, so that somebody else's Jobs in the namespace do not refuse a Deployment's pods.
      if (expectedNames.has(resourceName(kind)) || (await session.access.may('list', kind, { namespace })))
        collections.set(kind, await session.reader.viewOnTheWay(kind, { namespace }));
    }
  }
  return collections;
}
