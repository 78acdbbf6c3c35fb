/** The Runner of every kind that does not bring its own. It stores no runs: an id is judged against the object. */
import { badArgument, GateError } from '../../base/errors.ts';
import { type KubeObject, resourceName } from '../../kube/object.ts';
import { suspendingField } from '../../model/health.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import { footprintOf, writtenFields } from './footprint.ts';
import { judgeWrite, whyUnprovable } from './judge.ts';
import { ObjectFollower, type ObjectRun, toObjectRun } from './objectFollower.ts';
import { decodeObjectKey, encodeObjectKey, type ObjectRunKey, type RunDetails } from './objectKey.ts';
import { tryTrigger } from './objectTrigger.ts';
import { explainRun, logSourceOfRun } from './podOutput.ts';
import type { Runner, Write } from './runner.ts';

/** `goal` is the wait's `for`. It matters only when a run is first named, because the id carries it from then on. */
export function objectRunner(goal?: string): Runner<ObjectRun> {
  const judged = (kind: Kind, object: KubeObject, details: RunDetails): ObjectRun => {
    const key = keyOfRun(kind, object, { ...details, goal });
    return toObjectRun(key, judgeWrite(kind, key, object));
  };
  return {
    encode: encodeObjectKey,
    decode: decodeObjectKey,
    async admit(session, kind, target, cause) {
      const unprovable = cause === 'write' && goal === undefined ? whyUnprovable(kind) : undefined;
      if (unprovable) throw badArgument('wait', unprovable);
      await session.authorize('get', kind, target);
      for (const { verb, ref, allNamespaces } of (cause === 'trigger' && ruleOf(kind, 'trigger')?.reads) || [])
        await session.authorize(verb, ref, { namespace: allNamespaces ? undefined : target.namespace });
    },
    async ofWrite(_, kind, write) {
      const suspends = (goal === undefined && onlySuspends(write)) || undefined;
      return judged(kind, write.object, { ...detailsOf(kind, write), suspends });
    },
    // As if somebody had just written all of it, and changed nothing.
    ofObject: async (_, kind, object) => judged(kind, object, detailsOf(kind, { object, before: object, paths: [[]] })),
    async trigger(session, kind, attempt) {
      const trigger = ruleOf(kind, 'trigger');
      if (!trigger) throw noTrigger(kind);
      const { object, details, isNew } = await tryTrigger(session, kind, trigger, attempt, (write) =>
        detailsOf(kind, write),
      );
      return { run: toObjectRun(keyOfRun(kind, object, details), { phase: 'PENDING' }), current: isNew };
    },
    follower: (kind, key) => new ObjectFollower(kind, key),
    message: explainRun,
    logSource: logSourceOfRun,
  };
}

export function noTrigger(kind: Kind): GateError {
  return new GateError('NOT_FOUND', `${kind.resource} have no trigger. To wait for a write, give that write a wait.`);
}

export function keyOfRun(
  kind: Kind,
  { metadata }: { metadata: Pick<KubeObject['metadata'], 'namespace' | 'name' | 'uid'> },
  details: RunDetails,
): ObjectRunKey {
  const { namespace, name, uid = '' } = metadata;
  return { resource: resourceName(kind), namespace, name, uid, ...details };
}

function detailsOf(kind: Kind, write: Write): RunDetails {
  const { object } = write;
  const remembered = ruleOf(kind, 'rollout')?.remember?.(object, writtenFields(write).changed);
  return { generation: object.metadata.generation, ...footprintOf(write), remembered };
}

/** A repeat of such a write changes nothing, so then it is what the write names that counts. */
function onlySuspends(write: Write): boolean {
  const { set, changed } = writtenFields(write);
  const [field, ...others] = changed.length > 0 ? changed : set;
  return field !== undefined && others.length === 0 && field === suspendingField(write.object);
}
