/**
 * Decides whether a GitJob is owed a run, from the GitJob, its history and its polls alone.
 *
 * Each generation is owed a first run (ordinal 0), which a trigger or a change of the spec asked for. After that, a run
 * is owed whenever polls find a commit other than the one that the latest run dealt with. A run that was cancelled or
 * given parameters is a one-off: it is never retried, and it counts as having dealt with the branch's head.
 */
import { cancelRequestFor, type RunPosition, type RunRecord, storedParameters, triggerOf } from '../../annotations.ts';
import { firstCause } from '../../cause.ts';
import { isPaused } from '../../controls.ts';
import type { RunOrigin } from '../../jobs.ts';
import { digestOf, parameterProblems, type RunParameters } from '../../parameters.ts';
import { CANNOT_START, conditionOf, type GitJob } from '../../types.ts';
import type { Poll, Polls } from '../git/poller.ts';
import { timestamp } from './history.ts';

/** Who asked for a run, and for what. */
interface RunRequest {
  origin: RunOrigin;
  parameters?: RunParameters;
  /** Why the run cannot be given the parameters that its trigger had. */
  problem?: string;
}

export interface Progress {
  next: RunPosition;
  request: RunRequest;
  /** The commit that needs no further run in this generation. */
  handled: string | undefined;
  /** The spec names a revision, and it has had its run, so there is nothing to poll for. */
  pinned: boolean;
}

export interface NextRun extends RunPosition {
  /** Its commit, or why it has none. */
  poll: Poll;
  origin: RunOrigin;
  env: RunParameters['env'];
  head: string | undefined;
  /** The run before it could not start, and this is another try at the same. */
  isRetry: boolean;
}

export function progressOf(gitJob: GitJob, history: readonly RunRecord[]): Progress {
  const { generation = 0 } = gitJob.metadata;
  const last = latestOfGeneration(gitJob, history);
  const { ordinal, handled } = last
    ? { ordinal: last.ordinal + 1, handled: isOneOff(last) ? last.head : last.job && last.commit }
    : progressInStatus(gitJob);
  const next = { generation, ordinal };
  const pinned = Boolean(gitJob.spec?.git?.revision && (handled || (last && isOneOff(last))));
  if (ordinal === 0) return { next, handled, pinned, request: firstRequest(gitJob) };
  const origin: RunOrigin =
    last && !handled ? { cause: last.cause, triggeredBy: last.triggeredBy } : { cause: 'COMMIT' };
  return { next, handled, pinned, request: { origin } };
}

export function nextRun(gitJob: GitJob, history: readonly RunRecord[], polls: Polls): NextRun | undefined {
  const { next, handled, request } = progressOf(gitJob, history);
  const { origin, parameters, problem } = request;
  const { latest } = polls;
  if (!latest) return undefined;
  const run = { ...next, poll: latest, origin, env: [], head: undefined, isRetry: false };
  if (next.ordinal > 0) {
    const moved = latest.problem === undefined && latest.commit !== handled;
    return moved && !isPaused(gitJob) ? { ...run, isRetry: !handled } : undefined;
  }
  if (problem) return { ...run, poll: { problem } };
  if (!parameters) return run;
  const { revision, env } = parameters;
  if (!revision) return { ...run, env, head: commitIn(latest) };
  // The head is the one at the trigger. A commit that came while the run waited its turn is still to run.
  return polls.ofRevision && { ...run, poll: polls.ofRevision, env, head: commitIn(polls.first) };
}

/** Records the generation's first run as cancelled, if that was asked for before it had a Job. */
export function withCancelledRun(gitJob: GitJob, history: readonly RunRecord[]): readonly RunRecord[] {
  const { next, request } = progressOf(gitJob, history);
  const cancel = cancelRequestFor(gitJob, next);
  return cancel ? [...history, { ...next, ...request.origin, ...cancellation(cancel.by) }] : history;
}

export function cancellation(by: string | undefined): Partial<RunRecord> {
  const message = `The run was cancelled${by ? ` by ${by}` : ''}.`;
  return { phase: 'FAILED', cancelled: true, message, finishedAt: timestamp() };
}

/** A one-off run can be recorded before any poll has succeeded. The first that does then gives its `head`. */
export function withHead(gitJob: GitJob, history: readonly RunRecord[], polls: Polls): readonly RunRecord[] {
  const last = latestOfGeneration(gitJob, history);
  const head = commitIn(polls.first) ?? commitIn(polls.latest);
  return last && isOneOff(last) && !last.head && head ? history.with(-1, { ...last, head }) : history;
}

function latestOfGeneration({ metadata }: GitJob, history: readonly RunRecord[]): RunRecord | undefined {
  const last = history.at(-1);
  return last?.generation === metadata.generation ? last : undefined;
}

function isOneOff({ cancelled, parameters }: RunRecord): boolean {
  return Boolean(cancelled || parameters);
}

function commitIn(poll: Poll | undefined): string | undefined {
  return poll && poll.problem === undefined ? poll.commit : undefined;
}

/** `kubectl replace` drops the history. The status then still says whether this generation has had its run. */
function progressInStatus(gitJob: GitJob): { ordinal: number; handled?: string | undefined } {
  const { observedGeneration, commit } = gitJob.status ?? {};
  if (observedGeneration !== gitJob.metadata.generation) return { ordinal: 0 };
  if (conditionOf(gitJob, 'Stalled', 'True')?.reason === CANNOT_START) return { ordinal: 1 };
  return commit ? { ordinal: 1, handled: commit } : { ordinal: 0 };
}

function firstRequest(gitJob: GitJob): RunRequest {
  const { generation = 0 } = gitJob.metadata;
  const trigger = triggerOf(gitJob, { generation, ordinal: 0 });
  const parameters = storedParameters.read(gitJob).find((stored) => stored.generation === generation);
  const digest = parameters && digestOf(parameters);
  const origin: RunOrigin = {
    cause: firstCause(gitJob),
    triggeredBy: trigger?.by,
    parameters: trigger?.parameters ?? digest,
  };
  if (origin.parameters !== digest) {
    return { origin, problem: "The trigger's revision and variables were changed or removed before the run started" };
  }
  const [invalid] = parameters ? parameterProblems(parameters) : [];
  return invalid ? { origin, problem: `The trigger's ${invalid.field} ${invalid.message}` } : { origin, parameters };
}
