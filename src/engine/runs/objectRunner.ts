/** The Runner of every kind that does not bring its own. It stores no runs: an id is judged against the object. */
import { badArgument, GateError } from '../../base/errors.ts';
import { type KubeObject, resourceName } from '../../kube/object.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { ObjectFollower, type ObjectRun, toObjectRun } from './objectFollower.ts';
import { decodeObjectKey, encodeObjectKey, type ObjectRunKey, type RunDetails } from './objectKey.ts';
import { tryTrigger } from './objectTrigger.ts';
import { explainRun, logSourceOfRun } from './podOutput.ts';
import { whyUnprovable } from './proof.ts';
import { authorizeReads, type Freshness } from './relatedReads.ts';
import { detailsOfObject, detailsOfWrite } from './runDetails.ts';
import type { Runner } from './runner.ts';
import type { Terms } from './terms.ts';

/** The terms matter only when a run is first named, because its id carries them from then on. */
export function objectRunner(terms: Terms = {}): Runner<ObjectRun> {
  async function judged(
    session: Session,
    kind: Kind,
    object: KubeObject,
    details: RunDetails,
    freshness: Freshness,
  ): Promise<ObjectRun> {
    const key = keyOfRun(kind, object, details);
    return toObjectRun(key, await new ObjectFollower(kind, key).judge(session, object, freshness));
  }
  return {
    encode: encodeObjectKey,
    decode: decodeObjectKey,
    async admit(session, kind, target, cause, plan) {
      const byHealth = cause === 'write' && terms.goal === undefined;
      const unprovable = byHealth ? whyUnprovable(kind, plan?.planned) : undefined;
      if (unprovable) throw badArgument('wait', unprovable);
      await session.authorize('get', kind, target);
      const rule = cause === 'trigger' ? ruleOf(kind, 'trigger') : byHealth ? ruleOf(kind, 'rollout') : undefined;
      await authorizeReads(session, rule?.reads, target.namespace, plan?.planned);
    },
    ofWrite: (session, kind, write) => judged(session, kind, write.object, detailsOfWrite(kind, write, terms), 'live'),
    ofObject: (session, kind, object, waits) =>
      judged(session, kind, object, detailsOfObject(kind, object, terms), waits ? 'live' : 'cached'),
    async trigger(session, kind, attempt) {
      const trigger = ruleOf(kind, 'trigger');
      if (!trigger) throw noTrigger(kind);
      const { object, details, isNew } = await tryTrigger(session, kind, trigger, attempt, (write) =>
        detailsOfWrite(kind, write, {}),
      );
      return {
        run: toObjectRun(keyOfRun(kind, object, { ...details, settle: terms.settle ?? details.settle }), {
          phase: 'PENDING',
        }),
        current: isNew,
      };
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
