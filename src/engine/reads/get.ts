import { badArgument, GateError } from '../../base/errors.ts';
import { bulkOf } from '../../kube/bulk.ts';
import { clusterOf, type KubeObject, keyOf, type ObjectKey } from '../../kube/object.ts';
import type { Kind, OneRelation } from '../../model/kind.ts';
import { serialOf } from '../../query/objectTree.ts';
import type { Execution } from '../execution.ts';
import type { Session } from '../session.ts';
import { parseId } from './objectId.ts';

/** One object, or undefined when the caller may know that there is none. */
export async function getObject<T extends KubeObject = KubeObject>(
  session: Session,
  kind: Kind,
  { namespace, name }: ObjectKey,
  live?: boolean | null,
): Promise<T | undefined> {
  if (kind.namespaced && namespace === undefined)
    throw badArgument('namespace', `is needed to name one of ${kind.resource}`);
  const key = { namespace: kind.namespaced ? namespace : undefined, name };
  const objects = await session.reader
    .view(kind, { verb: 'get', ...key, live, keys: [keyOf(key)] })
    .catch((error) => Promise.reject(session.located(error)));
  return objects.get(key) as T | undefined;
}

/**
 * For each object, a number that is another whenever `getObject` would give another at the far end of the relation.
 * It checks and records the same reads. Undefined where only `getObject` can tell, or would fail.
 */
export async function relatedSerials(
  execution: Execution,
  relation: OneRelation,
  objects: readonly KubeObject[],
): Promise<(number | undefined)[]> {
  const kind = execution.model.get(relation.target);
  await execution.account.turn(objects.length);
  const keysByCluster = new Map<string, string[]>();
  const keys = objects.map((object) => {
    execution.account.work(1 + bulkOf(object));
    const given = relation.key(object);
    if (!given) return undefined;
    const key = { namespace: kind.namespaced ? given.namespace : undefined, name: given.name };
    const inCluster = keysByCluster.get(clusterOf(object));
    if (inCluster) inCluster.push(keyOf(key));
    else keysByCluster.set(clusterOf(object), [keyOf(key)]);
    return key;
  });
  const reading = [...keysByCluster].map(async ([cluster, wanted]) => {
    const view = await execution
      .session(cluster)
      .reader.viewAtHand(kind, wanted)
      .catch(() => undefined);
    return [cluster, view?.tree] as const;
  });
  const trees = new Map(await Promise.all(reading));
  await execution.account.turn(objects.length);
  return keys.map((key, at) => {
    const tree = trees.get(clusterOf(objects[at] as KubeObject));
    return key ? tree && serialOf(tree, key) : 0;
  });
}

/** As `getObject`, by the object's `id`. */
export async function getById(execution: Execution, kind: Kind, id: string): Promise<KubeObject | undefined> {
  const { cluster, uid } = parseId(id, kind.kind, execution.clusterNames);
  const session = execution.session(cluster);
  return session.reader.withUid(kind, uid).catch((error) => Promise.reject(session.located(error)));
}

/** As `getObject`, for a caller to whom a missing object is an error. */
export async function getExisting<T extends KubeObject = KubeObject>(
  session: Session,
  kind: Kind,
  key: ObjectKey,
  live?: boolean,
): Promise<T> {
  let object = await getObject<T>(session, kind, key, live);
  // Scripts act on "there is none", and an error has no mark for being stale.
  if (!object && !live && session.execution.reads.staleSince) object = await getObject<T>(session, kind, key, true);
  if (!object) throw new GateError('NOT_FOUND', `There is no ${kind.kind} ${keyOf(key)}.`);
  return object;
}

/** The owners that are of served kinds and still exist. Each is a get of its own. */
export async function ownersOf(session: Session, { metadata }: KubeObject): Promise<KubeObject[]> {
  const owners = (metadata.ownerReferences ?? []).map(async (reference) => {
    const kind = session.execution.model.kindOf(reference);
    if (!kind || session.kinds.has(kind) === false || (kind.namespaced && !metadata.namespace)) return [];
    const owner = await getObject(session, kind, { namespace: metadata.namespace, name: reference.name });
    return owner?.metadata.uid === reference.uid ? [owner] : [];
  });
  return (await Promise.all(owners)).flat();
}
