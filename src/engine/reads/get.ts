import { badArgument, GateError } from '../../base/errors.ts';
import { type KubeObject, keyOf, type ObjectKey } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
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
