import type { Job } from '../../../builtins.ts';
import type { RunPhase } from '../../../model/runPhase.ts';
import { commitOf, outcomeOf } from '../jobs.ts';
import { CANNOT_START, type GitJob, type GitJobCondition } from '../types.ts';
import type { Attempt } from './attempts.ts';
import { encodeRunId, type RunKey } from './runId.ts';

interface State {
  phase: RunPhase;
  /** What is known without looking at the pods. */
  note?: string | undefined;
  finishedAt?: string | undefined;
}

export interface Run extends State {
  id: string;
  key: RunKey;
  generation: number;
  done: boolean;
  commit: string | undefined;
  startedAt: string | undefined;
  attempt: Attempt;
  /** Undefined before the Job is made and after it is deleted. */
  job: Job | undefined;
}

export function toRun(key: RunKey, attempt: Attempt, state: State): Run {
  const { job, record, generation } = attempt;
  return {
    ...state,
    id: encodeRunId(key),
    key,
    generation,
    done: state.phase !== 'PENDING' && state.phase !== 'RUNNING',
    commit: (job && commitOf(job)) ?? record?.commit,
    startedAt: record?.startedAt ?? job?.metadata.creationTimestamp,
    attempt,
    job: attempt.deleted ? undefined : job,
  };
}

/** The phase of a run, by the first rule that fits. `jobStatus` has no say: it can be left from an earlier run. */
export function stateOf(gitJob: GitJob | undefined, attempt: Attempt): State {
  const { generation, job, record, deleted, replaced } = attempt;
  const outcome = job && outcomeOf(job);
  if (outcome) return { phase: outcome.phase, note: outcome.message, finishedAt: outcome.finishedAt };
  if (record?.phase) return { phase: record.phase, note: record.message, finishedAt: record.finishedAt };
  if (!gitJob) return { phase: 'SUPERSEDED', note: 'The GitJob has been deleted.' };
  if (replaced || generation < (gitJob.metadata.generation ?? 1))
    return { phase: 'SUPERSEDED', note: 'A later run has replaced it.' };
  if (deleted) return { phase: 'SUPERSEDED', note: 'Its Job was deleted before it finished.' };
  if (job || record) return { phase: 'RUNNING' };

  const stalled = condition(gitJob, 'Stalled', 'True');
  if (stalled?.reason === CANNOT_START && gitJob.status?.observedGeneration === generation) {
    return { phase: 'FAILED', note: stalled.message, finishedAt: stalled.lastUpdateTime || undefined };
  }
  return { phase: 'PENDING', note: whyPending(gitJob, attempt) };
}

function whyPending(gitJob: GitJob, { generation, withdrawn }: Attempt): string {
  const complaint = condition(gitJob, 'Synced', 'False')?.message || condition(gitJob, 'Stalled', 'True')?.message;
  if (complaint) return `No Job yet. The controller last reported: ${complaint}`;
  if (withdrawn) return 'Its Job was deleted before it finished. Waiting for the controller to make it again.';
  const { observedGeneration, commit, conditions } = gitJob.status ?? {};
  if (commit && observedGeneration === generation)
    return 'The controller has acted on this generation, but there is no Job or record of it. A trigger starts a new run.';
  if (observedGeneration || commit || conditions?.length) return 'Waiting for the controller to make the Job.';
  return 'No controller has seen this GitJob. Is Rancher\'s, or "kubegate controller", running?';
}

function condition({ status }: GitJob, type: string, value: string): GitJobCondition | undefined {
  return status?.conditions?.find((each) => each.type === type && each.status === value);
}
