/**
 * Performs an action of any kind, a trigger included. This file has what they all share: the arguments' check, the door
 * (`--read-only`, `--writable`, dry runs, the log line), retries, and the wait. `procedure.ts` says what each one adds.
 */
import { badArgument, hasCode } from '../../base/errors.ts';
import { checkName } from '../../cluster/connection/paths.ts';
import { type JsonObject, keyOf, type ObjectKey } from '../../kube/object.ts';
import type { ActionArguments } from '../../model/actionRules.ts';
import type { Kind } from '../../model/kind.ts';
import { isDone } from '../../model/runRules.ts';
import type { ClusterState } from '../freshness/clusterState.ts';
import { objectRunner } from '../runs/objectRunner.ts';
import { type Run, type RunPlace, toRun } from '../runs/run.ts';
import type { RunState } from '../runs/runner.ts';
import { checkRoomToWait, followRun } from '../runs/runs.ts';
import { termsOf, type Wait } from '../runs/terms.ts';
import { waitFor } from '../runs/waitFor.ts';
import type { Session } from '../session.ts';
import { hashKey } from '../writes/creationKey.ts';
import type { Writer } from '../writes/door.ts';
import { checkArguments } from './arguments.ts';
import { actionOf } from './catalog.ts';
import { persist } from './persist.ts';
import { type Procedure, TRIGGER } from './procedure.ts';

export interface ActionRequest extends ObjectKey, Pick<Wait, 'waitSeconds' | 'settleSeconds'> {
  /** The action's name. */
  action: string;
  /** The request's body, or the mutation's own arguments. It is called behind the door, so that a refusal is logged. */
  input(): JsonObject;
  idempotencyKey?: string | null | undefined;
  dryRun?: boolean | null | undefined;
}

/** A dry run starts nothing, so this names no run. */
const DRY_RUN_ID = 'dry-run';

export async function performAction(session: Session, kind: Kind, request: ActionRequest): Promise<Run> {
  const { action, namespace, name, dryRun, waitSeconds } = request;
  const procedure = actionOf(kind, action);
  const place = { session, kind, runner: procedure.runner ?? objectRunner() };
  const { run, isFinal, warnings } = await session.write(
    { verb: action, kind, namespace, name, dryRun },
    async (writer) => ({ ...(await work(place, procedure, request, writer)), warnings: [...writer.warnings] }),
  );
  if (dryRun) return { ...asDryRun(place, run), warnings };
  if (isFinal) return { ...toRun(place, run), warnings };
  const followed = await followRun({ ...place, key: run.key }, { waitSeconds }).catch((error) => {
    if (waitSeconds || !hasCode(error, 'FORBIDDEN', 'UNAVAILABLE')) throw error;
    const note = `The run has started, but its phase is not known. ${error.message}`;
    return toRun(place, { ...run, phase: 'PENDING', note });
  });
  return { ...followed, warnings };
}

/** All that needs the door to be open. `isFinal` says that the run is the request's answer as it is. */
async function work(
  { session, kind }: RunPlace,
  procedure: Procedure,
  request: ActionRequest,
  writer: Writer,
): Promise<{ run: RunState; isFinal: boolean }> {
  const { action, namespace, name, waitSeconds, settleSeconds } = request;
  const dryRun = Boolean(request.dryRun);
  if (namespace !== undefined) checkName('namespace', namespace);
  checkName('name', name);
  const input = request.input();
  const args = procedure.runner ? (input as ActionArguments) : checkArguments(action, procedure, input);
  const key = keyIn(request);
  const { settle } = termsOf({ settleSeconds }, session.execution.limits);
  if (dryRun && waitSeconds != null) throw badArgument('wait', 'cannot be used with dryRun, which starts no run');
  const seconds = checkRoomToWait(session, waitSeconds);
  const waits = seconds > 0;
  if (procedure.needsWait && !waits && !dryRun)
    throw badArgument('wait', `is needed, or else dryRun, because ${action} goes on only while its request lasts`);
  if (waits) await procedure.admit(session, kind, { namespace, name });

  const attempt = () => procedure.start(session, kind, { namespace, name, action, args, key, dryRun, waits, writer });
  const { run, current, driver } = await inTurn(session, `${kind.resource} ${keyOf(request)}`, () =>
    persist(attempt, key !== undefined && procedure.storesKeys === true),
  );
  if (driver && waits) return { run: await waitFor(session, seconds, driver, isDone), isFinal: true };
  const settled = { ...run, key: { ...run.key, settle: settle ?? run.key.settle } };
  return { run: settled, isFinal: current && (!waits || isDone(run)) };
}

/** Each action has keys of its own, so that a script can give its build's number to a trigger and then to an undo. */
function keyIn({ action, idempotencyKey }: ActionRequest): string | undefined {
  if (idempotencyKey == null) return undefined;
  const key = hashKey(idempotencyKey);
  return action === TRIGGER ? key : hashKey(`${action} ${key}`);
}

/** A dry run succeeds unless it has found that the real one would fail. */
function asDryRun(place: RunPlace, state: RunState): Run {
  const note = `A dry run: nothing was changed.${state.objects ? ` ${state.note}` : ''}`;
  const runner = { ...place.runner, message: async () => note };
  const phase = state.phase === 'FAILED' ? 'FAILED' : 'SUCCEEDED';
  return { ...toRun({ ...place, runner }, { ...state, phase }), id: DRY_RUN_ID };
}

/** The last action that is under way in each queue. */
const QUEUES: ClusterState<Map<string, Promise<unknown>>> = { create: () => new Map() };

/**
 * One caller's actions on one object take turns, which saves them from conflicting with each other. Each caller has
 * queues of its own, so that one who may not write the object cannot hold up those who may.
 */
function inTurn<T>(session: Session, object: string, task: () => Promise<T>): Promise<T> {
  const queues = session.state(QUEUES);
  const queue = `${session.execution.caller.id} ${object}`;
  const turn = (queues.get(queue) ?? Promise.resolve()).then(task);
  const last: Promise<unknown> = turn.catch(() => {}).then(() => queues.get(queue) === last && queues.delete(queue));
  queues.set(queue, last);
  return turn;
}
