import type { Job } from '../../../kube/builtins.ts';
import { byAge } from '../../../kube/podTrouble.ts';
import { type RunRecord, runHistory, storedParameters, triggerOf } from '../annotations.ts';
import { commitOf, generationOf, ordinalOf, originOf } from '../jobs.ts';
import { digestOf } from '../parameters.ts';
import type { GitJob } from '../types.ts';

/** What is stored about one run: its Job, the controller's record, or both. With neither, the run is still to come. */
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

/** A generation's first run, as far as the GitJob alone tells. */
export function firstAttemptOf(gitJob: GitJob, generation: number): Attempt {
  return attemptsOf(gitJob, []).find((each) => each.generation === generation && each.ordinal === 0) ?? { generation };
}

/** The digest of the parameters that the run is shown to have been started with. */
export function givenParameters({ job, record }: Attempt): string | undefined {
  return job ? originOf(job).parameters : record?.parameters;
}

/** The digest of the parameters that the run was given, or else that a trigger asked it to be given. */
export function parametersOf(gitJob: GitJob | undefined, attempt: Attempt): string | undefined {
  const { generation, ordinal = 0 } = attempt;
  const given = givenParameters(attempt);
  if (given || !gitJob || ordinal > 0) return given;
  const stored = storedParameters.read(gitJob).find((each) => each.generation === generation);
  return triggerOf(gitJob, { generation, ordinal })?.parameters ?? (stored && digestOf(stored));
}

/** Given a new revision, Rancher's controller first makes a Job for the old one, and replaces it a moment later. */
export function isFalseStart({ metadata, spec }: GitJob, job: Job): boolean {
  const revision = spec?.git?.revision;
  if (!revision || ordinalOf(job) !== undefined || generationOf(job) !== metadata.generation) return false;
  return (commitOf(job) ?? revision) !== revision;
}
