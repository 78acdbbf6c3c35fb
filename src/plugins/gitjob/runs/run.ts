import type { RunState } from '../../../engine/runs/runner.ts';
import type { Job } from '../../../kube/builtins.ts';
import { hasOurController, triggerOf } from '../annotations.ts';
import { firstCause } from '../cause.ts';
import { commitOf, ordinalOf, originOf, type RunOrigin } from '../jobs.ts';
import type { GitJob, RunCause } from '../types.ts';
import type { Attempt } from './attempts.ts';
import type { State } from './phase.ts';
import type { GitJobRunKey } from './runKey.ts';

/** A GitJob's run at one moment. */
export interface Run extends RunState<GitJobRunKey>, State {
  generation: number;
  commit: string | undefined;
  startedAt: string | undefined;
  cancelled: boolean;
  cause: RunCause | undefined;
  triggeredBy: string | undefined;
  attempt: Attempt;
  /** Undefined before the Job is made and after it is deleted. */
  job: Job | undefined;
}

export function toRun(key: GitJobRunKey, gitJob: GitJob | undefined, attempt: Attempt, state: State): Run {
  const { job, record, generation } = attempt;
  const { cause, triggeredBy } = originOfRun(gitJob, attempt);
  const commit = (job && commitOf(job)) ?? record?.commit;
  return {
    ...state,
    key,
    generation,
    commit,
    revision: commit,
    startedAt: record?.startedAt ?? job?.metadata.creationTimestamp,
    cancelled: record?.cancelled === true && state.phase === 'FAILED',
    cause,
    triggeredBy,
    attempt,
    job: attempt.deleted ? undefined : job,
  };
}

/** Until the controller has said why it started the run, the stored triggers tell. */
function originOfRun(gitJob: GitJob | undefined, { generation, ordinal = 0, job, record }: Attempt): RunOrigin {
  if (record) return record;
  if (job && ordinalOf(job) !== undefined) return originOf(job);
  const trigger = gitJob && triggerOf(gitJob, { generation, ordinal });
  if (trigger) return { cause: 'TRIGGER', triggeredBy: trigger.by };
  const isNext = gitJob?.metadata.generation === generation && ordinal === 0 && !job;
  if (!isNext || !hasOurController(gitJob)) return {};
  return { cause: firstCause(gitJob) };
}
