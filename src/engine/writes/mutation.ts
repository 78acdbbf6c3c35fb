import { GateError } from '../../base/errors.ts';
import { type KubeObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import type { Session } from '../session.ts';

export interface Mutation {
  verb: 'create' | 'apply' | 'patch' | 'delete' | 'trigger' | 'cancel';
  ref: ResourceRef;
  namespace?: unknown;
  name?: unknown;
  dryRun?: boolean | null | undefined;
}

/** Every write runs in here: it obeys `--read-only`, and leaves one log line, with the user and without the body. */
export async function mutate<T>(
  session: Session,
  { verb, ref, namespace, name, dryRun }: Mutation,
  write: () => Promise<T>,
): Promise<T> {
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value.slice(0, 253) : undefined);
  const line = {
    verb,
    cluster: session.cluster,
    resource: resourceName(ref),
    namespace: text(namespace),
    name: text(name),
    dryRun: Boolean(dryRun),
  };
  const user = session.username();
  try {
    if (session.execution.readOnly) throw new GateError('FORBIDDEN', 'This gateway takes no writes (--read-only).');
    session.execution.budget.spend(MUTATION_COST);
    await session.starting;
    const result = await write();
    session.execution.log.info({ ...line, user: (await user) ?? null, outcome: 'OK' }, 'mutation');
    return result;
  } catch (error) {
    session.execution.log.info(
      {
        ...line,
        user: (await user) ?? null,
        outcome: error instanceof GateError ? error.code : 'INTERNAL_SERVER_ERROR',
      },
      'mutation',
    );
    throw session.located(error);
  } finally {
    session.execution.forget();
  }
}

const MUTATION_COST = 1000;

export function checkWritable({ writable, resource }: Kind): void {
  if (!writable) throw new GateError('FORBIDDEN', `This gateway takes no writes to ${resource}; --writable adds them.`);
}

/** Makes later reads through this gateway see what a write answered with. */
export function expectInCache(session: Session, ref: ResourceRef, object: KubeObject): void {
  if (isFinalized(object)) session.expectRemoved(ref, object.metadata, object.metadata.uid);
  else session.expectStored(ref, object);
}

/** An object with nothing left to hold up its deletion is gone, and the answer shows an old version of it. */
function isFinalized(object: KubeObject): boolean {
  const { deletionTimestamp, deletionGracePeriodSeconds, finalizers } = object.metadata;
  return (
    Boolean(deletionTimestamp) && !deletionGracePeriodSeconds && !finalizers?.length && object.kind !== 'Namespace'
  );
}
