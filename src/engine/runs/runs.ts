/**
 * Runs of every kind: what a write, a deletion or an object's present state set going, and waiting for how that ends.
 * `../actions/` has the runs that an action starts. A run is SUCCEEDED only if its Runner has proof of that.
 */

import { badArgument, type ErrorCode, GateError } from '../../base/errors.ts';
import type { Target } from '../../cluster/connection/paths.ts';
import { CRDS } from '../../kube/builtins.ts';
import { type KubeObject, type ObjectKey, resourceName, valueAt } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import type { RunPhase } from '../../model/runPhase.ts';
import { isDone } from '../../model/runRules.ts';
import { getExisting, getObject } from '../reads/get.ts';
import { asDryRun, isDryRun } from '../reads/objectId.ts';
import type { Session } from '../session.ts';
import { toAnswer, writeOf } from '../writes/answer.ts';
import { type DeletedResource, type DeleteOptions, planDelete, toDeletedResource } from '../writes/delete.ts';
import { commit, type Plan, type Write } from '../writes/plan.ts';
import { digestOf } from './digest.ts';
import { isCreation } from './goal.ts';
import { keyOfRun } from './objectKey.ts';
import { objectRunner } from './objectRunner.ts';
import { type FoundRun, ownRunnerOf, placeOf, type Run, type RunPlace, toRun } from './run.ts';
import type { Follower, LogSource, Moment, Runner, RunState } from './runner.ts';
import { termsOf, type Wait } from './terms.ts';
import { checkWait, waitFor } from './waitFor.ts';

/**
 * Commits a plan, unless it is for a dry run. First it refuses each of these waits that could not be served.
 * Gives the object to answer with, which `runOf` takes.
 */
export async function carryOut(session: Session, plan: Plan, waits: readonly Wait[] = []): Promise<KubeObject> {
  const { kind, dryRun } = plan.mutation;
  if (dryRun) return asDryRun(toAnswer(kind, plan.planned));
  const isUnnamed = plan.isNew && valueAt(plan.request.body, ['metadata', 'name']) === undefined;
  if (isUnnamed && waits.some(({ waitSeconds }) => waitSeconds != null))
    throw badArgument(
      'idempotencyKey',
      'is needed with generateName and a wait, since a retry would create a second object. In REST it is the header Idempotency-Key',
    );
  for (const wait of waits) await admit(session, kind, plan.request.target, wait, plan);
  const write = await commit(session, plan);
  return toAnswer(kind, write.current ?? write.object, write);
}

/**
 * The run of an object that a write has just answered with, or else the one that the object stands in.
 * Undefined for the result of a dry run.
 */
export async function runOf(session: Session, kind: Kind, object: KubeObject, wait: Wait): Promise<Run | undefined> {
  const seconds = checkWait(session, wait.waitSeconds);
  const place = placeOf(session, kind, wait);
  if (isDryRun(object)) return undefined;
  const write = writeOf(object);
  if (write) return runOfWrite(place, write, seconds);
  if (seconds === 0) return toRun(place, await place.runner.ofObject(session, kind, object, false));
  await place.runner.admit(session, kind, object.metadata);
  // A lagging cache would name the run before.
  const live = await getObject(session, kind, object.metadata, true);
  if (live?.metadata.uid === object.metadata.uid)
    return awaitRun(place, await place.runner.ofObject(session, kind, live, true), seconds);
  return followRun({ ...place, key: (await place.runner.ofObject(session, kind, object, false)).key }, wait);
}

/** The run that a committed write started, once it is done or the time is up. */
async function runOfWrite(place: RunPlace & { runner: Runner }, write: Write, waitSeconds: number): Promise<Run> {
  const { session, kind } = place;
  const state = await place.runner.ofWrite(session, kind, write, waitSeconds > 0);
  // A repeat's object is from the past: it can name the run, but not tell how that stands.
  const run = await (write.current
    ? followRun({ ...place, key: state.key }, { waitSeconds })
    : awaitRun(place, state, waitSeconds));
  // Whoever waits for a CRD is about to use its kind.
  if (run.phase === 'SUCCEEDED' && resourceName(kind) === resourceName(CRDS)) await session.kinds.catchUp(run.key.name);
  return { ...run, warnings: write.warnings };
}

/** The run that an object stands in, as a live read finds it. */
export async function runAt(session: Session, kind: Kind, key: ObjectKey, wait: Wait): Promise<Run> {
  await admit(session, kind, key, wait);
  const place = placeOf(session, kind, wait);
  if (wait.for?.some(isCreation)) {
    const unborn = keyOfRun(kind, { metadata: { ...key, uid: '' } }, termsOf(wait, session.execution.limits));
    return followRun({ ...place, key: unborn }, wait);
  }
  const object = await getExisting(session, kind, key, true);
  const state = await place.runner.ofObject(session, kind, object, true);
  return awaitRun(place, state, checkWait(session, wait.waitSeconds));
}

/** Deletes an object, and waits until its uid is gone. */
export async function runDeletion(
  session: Session,
  kind: Kind,
  options: DeleteOptions,
  waitSeconds: number,
): Promise<{ deleted: DeletedResource; run: Run }> {
  if (options.dryRun) throw badArgument('wait', 'cannot be used with dryRun, which starts no run');
  checkRoomToWait(session, waitSeconds);
  await session.access.authorize('get', kind, options);
  const server = digestOf(await session.reader.asGateway.clusterIdentity());
  const { object, warnings } = await commit(session, await planDelete(session, kind, options));
  const key = keyOfRun(kind, object, { deletes: true, server });
  const run = await followRun({ session, kind, runner: objectRunner(), key }, { waitSeconds });
  return { deleted: toDeletedResource(session, object), run: { ...run, warnings } };
}

/** One run, once it is done or the time is up. The wait's `settleSeconds` replaces that of the run's key. */
export async function followRun<State extends RunState>(
  found: FoundRun<State>,
  { waitSeconds, settleSeconds }: Wait = {},
): Promise<Run<State>> {
  const { session, kind, runner } = found;
  const key = { ...found.key, settle: termsOf({ settleSeconds }, session.execution.limits).settle ?? found.key.settle };
  const follower = runner.follower(kind, key);
  const watcher: Follower<State> = {
    look: (fresh, moment) => follower.look(fresh, moment),
    concerns: (object) => object.metadata.uid === key.uid || (follower.concerns?.(object) ?? true),
  };
  const state = await waitFor(session, checkWait(session, waitSeconds), watcher, isDone);
  return toRun(found, { ...state, key });
}

/** Where a run's log is. With `follow`, it first waits for a container to start. */
export async function logSourceOf(found: FoundRun, container: string | undefined, follow = false): Promise<LogSource> {
  const { session, kind, runner, key } = found;
  const follower = runner.follower(kind, key);
  async function look(fresh: Session, moment: Moment) {
    const state = await follower.look(fresh, moment);
    return { state, source: await runner.logSource(fresh, state, container) };
  }
  const seconds = follow ? session.execution.limits.maxWaitSeconds : 0;
  const { state, source } = await waitFor(session, seconds, { look }, (seen) => isDone(seen.state) || !!seen.source);
  if (source) return source;
  const message = `The run is ${state.phase}, and has no started container to give a log. ${state.note ?? ''}`;
  throw new GateError('NOT_FOUND', message.trim());
}

/** The known runs of the object with this name. A kind that keeps no history is refused before anything is read. */
export async function historyAt(session: Session, kind: Kind, key: ObjectKey): Promise<Run[]> {
  if (!ownRunnerOf(kind)?.history) {
    const advice = 'Get the object with a wait, or a run by its id.';
    throw new GateError('NOT_FOUND', `${kind.resource} keep no history of runs. ${advice}`);
  }
  return historyOf(session, kind, await getExisting(session, kind, key));
}

/** The known runs of an object, newest first. */
export async function historyOf(session: Session, kind: Kind, object: KubeObject): Promise<Run[]> {
  if (isDryRun(object)) return [];
  const place = placeOf(session, kind);
  const states = (await place.runner.history?.(session, object)) ?? [];
  return states.map((state) => toRun(place, state));
}

export function messageOfRun(run: Run): Promise<string | undefined> {
  return run.runner.message(run.session, run);
}

const VERDICTS: Record<Exclude<RunPhase, 'SUCCEEDED'>, [ErrorCode, string]> = {
  FAILED: ['RUN_FAILED', 'The run failed.'],
  SUPERSEDED: ['RUN_SUPERSEDED', 'The run was superseded.'],
  RUNNING: ['WAIT_TIMEOUT', 'The wait ran out while the run was still going.'],
  PENDING: ['WAIT_TIMEOUT', 'The wait ran out before the run started.'],
};

/** The error that a wait ends with. Undefined for a run that succeeded, and for no other. */
export function failureOfRun({ phase }: Run, message: string | undefined): GateError | undefined {
  if (phase === 'SUCCEEDED') return undefined;
  const [code, summary] = VERDICTS[phase];
  return new GateError(code, message ? `${summary} ${message}` : summary);
}

/** Refuses a wait that is too long, or for which the caller has no slot left. Gives its length in seconds. */
export function checkRoomToWait(session: Session, waitSeconds: number | null | undefined): number {
  const seconds = checkWait(session, waitSeconds);
  if (seconds > 0) session.execution.takeStreamSlot()();
  return seconds;
}

async function admit(session: Session, kind: Kind, target: Target, wait: Wait, plan?: Plan): Promise<void> {
  checkRoomToWait(session, wait.waitSeconds);
  const { runner } = placeOf(session, kind, wait);
  if (wait.waitSeconds != null) await runner.admit(session, kind, target, plan);
}

function awaitRun(place: RunPlace, state: RunState, waitSeconds: number): Promise<Run> | Run {
  return isDone(state) || waitSeconds === 0
    ? toRun(place, state)
    : followRun({ ...place, key: state.key }, { waitSeconds });
}
