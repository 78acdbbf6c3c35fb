// A run's phase, from its Job and its record. `status.jobStatus` has no say, since it can be left from an earlier run.
import type { RunPhase } from '../../../model/runPhase.ts';
import { cancelRequestFor, hasOurController, runHistory } from '../annotations.ts';
import { waitsForRunningJob } from '../controls.ts';
import { outcomeOf } from '../jobs.ts';
import { CANNOT_START, conditionOf, type GitJob, JOB_NOT_CREATED } from '../types.ts';
import { type Attempt, givenParameters, parametersOf } from './attempts.ts';
import type { GitJobRunKey } from './runKey.ts';

export interface State {
  phase: RunPhase;
  /** What is known without looking at the pods. */
  note?: string | undefined;
  finishedAt?: string | undefined;
  /** Until this time, in milliseconds, it is too early to say the note: that no controller has seen the GitJob. */
  isNewUntil?: number | undefined;
}

/** How long a controller may take to show that it has seen a new GitJob. */
const NEW_FOR_MS = 10_000;

export function stateOf(gitJob: GitJob | undefined, attempt: Attempt): State {
  return stateForKey({ parameters: parametersOf(gitJob, attempt) }, gitJob, attempt);
}

/** A run succeeds for a key only if it had exactly the key's parameters, which for a write's run are none. */
export function stateForKey(
  { parameters: expected }: Pick<GitJobRunKey, 'parameters'>,
  gitJob: GitJob | undefined,
  attempt: Attempt,
): State {
  if (!expected && parametersOf(gitJob, attempt)) {
    const note =
      "The latest run had a trigger's own revision or variables. Trigger the GitJob to run its spec as it is.";
    return { phase: 'SUPERSEDED', note };
  }
  const state = phaseOf(gitJob, attempt);
  if (expected === givenParameters(attempt) || (state.phase !== 'RUNNING' && state.phase !== 'SUCCEEDED')) return state;
  const note = "Its Job is not known to have had the trigger's revision and variables.";
  return { ...state, phase: 'FAILED', note };
}

/** The first rule that fits. */
function phaseOf(gitJob: GitJob | undefined, attempt: Attempt): State {
  const { generation, job, record, deleted, replaced } = attempt;
  // A script that is told to stop may exit with 0, so the outcome of a Job that is being cancelled does not count.
  const stopping =
    record?.cancelled || (job?.metadata.deletionTimestamp && gitJob && isBeingCancelled(gitJob, attempt));
  const outcome = job && !stopping ? outcomeOf(job) : undefined;
  if (outcome)
    return { phase: outcome.phase, note: outcome.message, finishedAt: outcome.finishedAt ?? record?.finishedAt };
  if (record?.phase) return { phase: record.phase, note: record.message, finishedAt: record.finishedAt };
  if (!gitJob) return { phase: 'SUPERSEDED', note: 'The GitJob has been deleted.' };

  const started = Boolean(job || record);
  const outdated = replaced || generation < (gitJob.metadata.generation ?? 1);
  if (outdated && !(started && queuesRuns(gitJob)))
    return { phase: 'SUPERSEDED', note: 'A later run has replaced it.' };
  if (deleted) return { phase: 'SUPERSEDED', note: 'Its Job was deleted before it finished.' };
  if (isBeingCancelled(gitJob, attempt)) {
    return { phase: started ? 'RUNNING' : 'PENDING', note: 'Waiting for the controller to cancel it.' };
  }
  if (started) return { phase: 'RUNNING' };

  const stalled = conditionOf(gitJob, 'Stalled', 'True');
  if (stalled?.reason === CANNOT_START && gitJob.status?.observedGeneration === generation) {
    return { phase: 'FAILED', note: stalled.message, finishedAt: stalled.lastUpdateTime || undefined };
  }
  const note = whyPending(gitJob, attempt);
  return note ? { phase: 'PENDING', note } : unseen(gitJob);
}

function isBeingCancelled(gitJob: GitJob, { generation, ordinal = 0 }: Attempt): boolean {
  return cancelRequestFor(gitJob, { generation, ordinal }) !== undefined;
}

/** Rancher's controller replaces a running Job, whatever the annotation says. */
function queuesRuns(gitJob: GitJob): boolean {
  return waitsForRunningJob(gitJob) && hasOurController(gitJob);
}

/** Undefined if there is no sign of a controller. */
function whyPending(gitJob: GitJob, { generation, withdrawn }: Attempt): string | undefined {
  if (queuesRuns(gitJob) && runHistory.read(gitJob).some(({ phase }) => !phase)) {
    return 'Waiting for the running Job to end. To stop that one, cancel its run.';
  }
  const complaint = complaintOf(gitJob);
  if (complaint) return `No Job yet. The controller last reported: ${complaint}`;
  if (withdrawn) return 'Its Job was deleted before it finished. Waiting for the controller to make it again.';
  const { observedGeneration, commit, conditions } = gitJob.status ?? {};
  if (commit && observedGeneration === generation) {
    return 'The controller has acted on this generation, but there is no Job or record of it. A trigger starts a new run.';
  }
  const seen = hasOurController(gitJob) || observedGeneration || commit || conditions?.length;
  return seen ? 'Waiting for the controller to make the Job.' : undefined;
}

/** What may be holding the run up, as opposed to why the run before it failed. */
function complaintOf(gitJob: GitJob): string | undefined {
  const stalled = conditionOf(gitJob, 'Stalled', 'True');
  // Our controller fails a run whose poll fails, so only one of its complaints keeps a run pending.
  if (hasOurController(gitJob)) return stalled?.reason === JOB_NOT_CREATED ? stalled.message : undefined;
  const ofPoll = gitJob.status?.jobStatus === 'Failed' ? undefined : stalled?.message;
  return conditionOf(gitJob, 'Synced', 'False')?.message || ofPoll;
}

function unseen({ metadata }: GitJob): State {
  return {
    phase: 'PENDING',
    note: 'No controller has seen this GitJob. Is Rancher\'s, or "kubegate controller", running?',
    isNewUntil: metadata.generation === 1 ? Date.parse(metadata.creationTimestamp ?? '') + NEW_FOR_MS : undefined,
  };
}
