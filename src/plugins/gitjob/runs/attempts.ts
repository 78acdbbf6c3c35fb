import type { Job } from '../../../builtins.ts';
import { type RunRecord, runHistory } from '../annotations.ts';
import { byAge, commitOf, generationOf, ordinalOf } from '../jobs.ts';
import type { GitJob } from '../types.ts';

/** The evidence of one run. With no Job and no record, it is only the promise of one. */
export interface Attempt {
  generation: number;
  /** Its place in its generation, if our controller made it. */
  ordinal?: number | undefined;
  record?: RunRecord | undefined;
  job?: Job | undefined;
  /** The Job has been deleted, and `job` is how it was last seen. */
  deleted?: boolean;
  /** Its Job was deleted unfinished, and another controller is expected to make it again. */
  withdrawn?: boolean;
  /** A later run of the same generation is known. */
  replaced?: boolean;
}

/** Every run that a GitJob's record or its Jobs tell of, oldest first. */
export function attemptsOf(gitJob: GitJob, jobs: readonly Job[]): Attempt[] {
  const attempts: Attempt[] = runHistory
    .read(gitJob)
    .map((record) => ({ generation: record.generation, ordinal: record.ordinal, record }));
  for (const job of jobs.toSorted(byAge)) {
    const [generation, ordinal, uid] = [generationOf(job), ordinalOf(job), job.metadata.uid];
    if (!Number.isInteger(generation) || isFalseStart(gitJob, job)) continue;
    const recorded =
      ordinal !== undefined && attempts.find((each) => each.generation === generation && each.ordinal === ordinal);
    if (!recorded) attempts.push({ generation, ordinal, job });
    // A copy of a Job has its annotations too.
    else if ((recorded.record?.job?.uid ?? recorded.job?.metadata.uid ?? uid) === uid) recorded.job = job;
  }
  attempts.sort((a, b) => a.generation - b.generation || (a.ordinal ?? 0) - (b.ordinal ?? 0));
  attempts.forEach((attempt, index) => {
    attempt.replaced = attempts[index + 1]?.generation === attempt.generation;
  });
  return attempts;
}

/** The latest run of the GitJob's present generation. */
export function currentAttempt(gitJob: GitJob, jobs: readonly Job[]): Attempt {
  const generation = gitJob.metadata.generation ?? 1;
  return attemptsOf(gitJob, jobs).findLast((attempt) => attempt.generation === generation) ?? { generation };
}

/** Given a new revision, Rancher's controller first makes a Job for the old one, and replaces it a moment later. */
export function isFalseStart({ metadata, spec }: GitJob, job: Job): boolean {
  const revision = spec?.git?.revision;
  if (!revision || ordinalOf(job) !== undefined || generationOf(job) !== metadata.generation) return false;
  return (commitOf(job) ?? revision) !== revision;
}
