/**
 * Reads a set's objects from the API server, as the caller. A set never uses the cache: its decisions need
 * `managedFields`, and must not rest on a watch that lags.
 */
import { ignoring } from '../../base/errors.ts';
import type { KubeObject } from '../../kube/object.ts';
import { getObject } from '../reads/get.ts';
import type { Session } from '../session.ts';
import { type Identity, servedKind } from './members.ts';
import { memberId, PART_OF_LABEL } from './membership.ts';

/** How many requests a set has under way at once. */
export const WIDTH = 16;

/** Undefined if it, or its kind, does not exist. */
export async function readOne(session: Session, object: Identity): Promise<KubeObject | undefined> {
  const kind = servedKind(session, object.resource);
  return kind && getObject(session.fork(), kind, object, true).catch(ignoring('NOT_INSTALLED'));
}

/**
 * The objects by their ids, with one list for each kind and namespace. One that lacks the set's label may be missing.
 * For a caller who may not list, each is read by its name.
 */
export async function readMany(
  session: Session,
  setId: string,
  objects: readonly Identity[],
  onError: (object: Identity) => (error: unknown) => undefined = () => rethrow,
): Promise<Map<string, KubeObject>> {
  const found = new Map<string, KubeObject>();
  const single: Identity[] = [];
  const keep = (object: Identity, live: KubeObject | undefined): void =>
    void (live && found.set(memberId(object), live));
  await inParallel(
    groupBy(objects, ({ resource, namespace }) => `${resource} ${namespace}`),
    async (group) => {
      const [{ resource, namespace }] = group;
      const kind = servedKind(session, resource);
      const request = { verb: 'list', namespace, labelSelector: `${PART_OF_LABEL}=${setId}`, live: true } as const;
      const listed =
        kind &&
        group.length > 1 &&
        (await session.fork().reader.view(kind, request).catch(ignoring('FORBIDDEN', 'NOT_INSTALLED')));
      for (const object of group) {
        if (listed) keep(object, listed.get(object));
        else single.push(object);
      }
    },
  );
  await inParallel(single, async (object) => keep(object, await readOne(session, object).catch(onError(object))));
  return found;
}

/** After an error it starts no more work, but lets that end which is under way, so that no write outlasts its request. */
export async function inParallel<T>(
  items: readonly T[],
  work: (item: T) => Promise<void>,
  width = WIDTH,
): Promise<void> {
  const errors: unknown[] = [];
  const queue = items.values();
  async function worker(): Promise<void> {
    for (const item of queue) if (errors.length === 0) await work(item).catch((error) => errors.push(error));
  }
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, worker));
  if (errors.length > 0) throw errors[0];
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<unknown, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

function rethrow(error: unknown): never {
  throw error;
}
