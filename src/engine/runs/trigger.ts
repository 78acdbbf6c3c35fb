/** Starts a run of any kind that has a trigger, and makes that safe to repeat. */
import { Backoff } from '../../base/backoff.ts';
import { type GateError, hasCode } from '../../base/errors.ts';
import { checkName } from '../../cluster/connection/paths.ts';
import { type JsonObject, keyOf, type ObjectKey } from '../../kube/object.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import type { ClusterState } from '../freshness/clusterState.ts';
import type { Session } from '../session.ts';
import { hashKey } from '../writes/creationKey.ts';
import { noTrigger } from './objectRunner.ts';
import { ownRunnerOf, placeOf, type Run, toRun } from './run.ts';
import { checkRoomToWait, followRun } from './runs.ts';
import type { Wait } from './terms.ts';

export interface TriggerRequest extends ObjectKey, Pick<Wait, 'waitSeconds' | 'settleSeconds'> {
  idempotencyKey?: string | null | undefined;
  /** For a kind whose trigger takes any. */
  parameters?: JsonObject | undefined;
}

/** How long a trigger is tried again while others keep changing the object. */
const DEADLINE_MS = 30_000;

export function hasTrigger(kind: Kind): boolean {
  return (ownRunnerOf(kind) ?? ruleOf(kind, 'trigger')) !== undefined;
}

export async function triggerRun(session: Session, kind: Kind, request: TriggerRequest): Promise<Run> {
  const { namespace, name, idempotencyKey, waitSeconds, settleSeconds, parameters } = request;
  if (!hasTrigger(kind)) throw noTrigger(kind);
  const place = placeOf(session, kind, { settleSeconds });
  const { run, current, warnings } = await session.write({ verb: 'trigger', kind, namespace, name }, async (writer) => {
    const key = idempotencyKey == null ? undefined : hashKey(idempotencyKey);
    if (namespace !== undefined) checkName('namespace', namespace);
    checkName('name', name);
    if (checkRoomToWait(session, waitSeconds) > 0)
      await place.runner.admit(session, kind, { namespace, name }, 'trigger');
    const attempt = () => place.runner.trigger(session, kind, { namespace, name, key, parameters, writer });
    const triggered = await inTurn(session, `${kind.resource} ${keyOf(request)}`, () =>
      persist(attempt, key !== undefined),
    );
    return { ...triggered, warnings: [...writer.warnings] };
  });
  if (current && !waitSeconds) return { ...toRun(place, run), warnings };
  const followed = await followRun({ ...place, key: run.key }, { waitSeconds }).catch((error) => {
    if (waitSeconds || !hasCode(error, 'FORBIDDEN', 'UNAVAILABLE')) throw error;
    const note = `The run is triggered, but its phase is not known. ${error.message}`;
    return toRun(place, { ...run, phase: 'PENDING', note });
  });
  return { ...followed, warnings };
}

/** Repeats a guarded write after a conflict and, if it is `keyed` and so safe to repeat, after a lost reply. */
export async function persist<T>(attempt: () => Promise<T>, keyed: boolean): Promise<T> {
  const deadline = Date.now() + DEADLINE_MS;
  const backoff = new Backoff(10, 500);
  let unconfirmed: GateError | undefined;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      // With a key, the next attempt's read shows whether a write whose reply was lost went through.
      if (keyed && hasCode(error, 'OUTCOME_UNKNOWN') && Date.now() < deadline) unconfirmed = error;
      else if (!hasCode(error, 'CONFLICT') || Date.now() >= deadline) throw unconfirmed ?? error;
      await backoff.wait();
    }
  }
}

/** The last trigger that is under way in each queue. */
const QUEUES: ClusterState<Map<string, Promise<unknown>>> = { create: () => new Map() };

/**
 * One caller's triggers of one object take turns, which saves them from conflicting with each other. Each caller has
 * queues of its own, so that one who may not trigger the object cannot hold up those who may.
 */
function inTurn<T>(session: Session, object: string, task: () => Promise<T>): Promise<T> {
  const queues = session.state(QUEUES);
  const queue = `${session.execution.caller.id} ${object}`;
  const turn = (queues.get(queue) ?? Promise.resolve()).then(task);
  const last: Promise<unknown> = turn.catch(() => {}).then(() => queues.get(queue) === last && queues.delete(queue));
  queues.set(queue, last);
  return turn;
}
