/** The Runner of every kind that does not bring its own. It stores no runs: an id is judged against the object. */
import { badArgument } from '../../base/errors.ts';
import type { KubeObject } from '../../kube/object.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import { actionOf } from '../actions/catalog.ts';
import { TRIGGER } from '../actions/procedure.ts';
import type { Session } from '../session.ts';
import { ObjectFollower, type ObjectRun, toObjectRun } from './objectFollower.ts';
import { decodeObjectKey, encodeObjectKey, keyOfRun, type RunDetails } from './objectKey.ts';
import { explainRun, logSourceOfRun } from './podOutput.ts';
import { whyUnprovable } from './proof.ts';
import { authorizeReads, type Freshness } from './relatedReads.ts';
import { detailsOfObject, detailsOfWrite, rememberedOfPlan } from './runDetails.ts';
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
    async admit(session, kind, target, plan) {
      const byHealth = terms.goal === undefined;
      const unprovable = byHealth && whyUnprovable(kind, plan?.planned, plan && rememberedOfPlan(kind, plan));
      if (unprovable) throw badArgument('wait', unprovable);
      await session.access.authorize('get', kind, target);
      const rule = byHealth ? ruleOf(kind, 'rollout') : undefined;
      await authorizeReads(session, rule?.reads, target.namespace, plan?.planned);
    },
    ofWrite: (session, kind, write) => judged(session, kind, write.object, detailsOfWrite(kind, write, terms), 'live'),
    ofObject: (session, kind, object, waits) =>
      judged(session, kind, object, detailsOfObject(kind, object, terms), waits ? 'live' : 'cached'),
    follower(kind, key) {
      const action = key.action ?? (key.token === undefined ? undefined : TRIGGER);
      return (action ? actionOf(kind, action).follower?.(kind, key) : undefined) ?? new ObjectFollower(kind, key);
    },
    message: explainRun,
    logSource: logSourceOfRun,
  };
}
