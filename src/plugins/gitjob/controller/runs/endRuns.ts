import type { Job } from '../../../../kube/builtins.ts';
import { cancelRequestFor, compareRuns, type RunRecord, runHistory } from '../../annotations.ts';
import { waitsForRunningJob } from '../../controls.ts';
import { type Outcome, outcomeOf } from '../../jobs.ts';
import type { GitJob } from '../../types.ts';
import type { Context } from '../context.ts';
import { bounded, recordOf, rememberedGenerations, timestamp, withRecords } from './history.ts';
import { deleteJob, readFailure, readJob, setTtl } from './jobApi.ts';
import { TTL_ANNOTATION } from './jobManifest.ts';
import { cancellation } from './nextRun.ts';

const JOBS_KEPT = 5;

export interface KnownJobs {
  live: readonly Job[];
  /** The last state of those that have just been deleted. */
  deleted: readonly Job[];
  /** Why a container of the Job last failed, if it was seen to be restarted for that. */
  lastCrashOf(job: Job): string | undefined;
}

/** The history with every Job in it, and with the outcome of each run that has ended. It stops cancelled runs' Jobs. */
export async function withOutcomes(context: Context, gitJob: GitJob, jobs: KnownJobs): Promise<RunRecord[]> {
  const { live, deleted } = jobs;
  const ofJobs = [...live, ...deleted].map(recordOf);
  const history = withRecords(runHistory.read(gitJob), ofJobs, rememberedGenerations(gitJob));

  async function update(record: RunRecord, name: string, uid: string): Promise<Partial<RunRecord>> {
    const matches = (job: Job): boolean => job.metadata.uid === uid;
    const gone = deleted.find(matches);
    // A Job that the cache has never held may be one that it has not heard of yet.
    const found = gone ?? live.find(matches) ?? (await readJob(context, { ...gitJob.metadata, name }));
    const job = found && matches(found) ? found : undefined;
    const outcome = job && outcomeOf(job);
    const crash = (job && jobs.lastCrashOf(job)) ?? record.message;

    const cancel = cancelRequestFor(gitJob, record);
    // What a Job reports once it is being deleted does not count: a script may well exit with 0 when it is told to stop.
    if (cancel && (!outcome || job.metadata.deletionTimestamp)) {
      const stopped = !job || gone || job.metadata.deletionTimestamp || (await deleteJob(context, job, 'Foreground'));
      if (!stopped) return {};
      return { ...cancellation(cancel.by), head: record.parameters ? record.head : record.commit };
    }
    if (outcome) return endingOf(context, job, outcome, crash);
    if (job && !gone) return { message: crash && bounded(crash) };
    return record === history.at(-1) || waitsForRunningJob(gitJob)
      ? { phase: 'FAILED', message: `The Job ${name} was deleted before it was seen to end`, finishedAt: timestamp() }
      : { phase: 'SUPERSEDED', message: 'A later run replaced it', finishedAt: timestamp() };
  }

  return Promise.all(
    history.map(async (record) =>
      record.job && !record.phase ? { ...record, ...(await update(record, record.job.name, record.job.uid)) } : record,
    ),
  );
}

async function endingOf(
  context: Context,
  job: Job,
  { phase, finishedAt = timestamp(), message: reason }: Outcome,
  crash: string | undefined,
): Promise<Partial<RunRecord>> {
  if (phase === 'SUCCEEDED') return { phase, finishedAt, message: undefined };
  const fromCrash = crash && (reason?.startsWith('DeadlineExceeded') ? `${reason}. ${crash}` : crash);
  return { phase, finishedAt, message: bounded(fromCrash ?? (await readFailure(context, job)) ?? 'The Job failed') };
}

export async function tidyJobs(context: Context, gitJob: GitJob, jobs: readonly Job[]): Promise<void> {
  for (const { job, ttl } of tidyingOf(gitJob, jobs))
    await (ttl === undefined ? deleteJob(context, job) : setTtl(context, job, ttl));
}

/**
 * The Jobs to delete, and with a `ttl` those to let expire. It goes by the history as it is stored: a run is recorded as
 * superseded only once its Job is gone, so a Job that ends at that instant keeps its outcome.
 */
export function tidyingOf(gitJob: GitJob, jobs: readonly Job[]): { job: Job; ttl?: number }[] {
  const history = runHistory.read(gitJob);
  const latest = history.at(-1);
  const newestFirst = jobs.toSorted((a, b) => compareRuns(recordOf(b), recordOf(a)));
  return newestFirst.flatMap((job, index) => {
    if (job.metadata.deletionTimestamp) return [];
    if (!outcomeOf(job)) {
      const replaced = latest && compareRuns(recordOf(job), latest) < 0;
      return replaced && !waitsForRunningJob(gitJob) ? { job } : [];
    }
    const record = history.find((each) => each.job?.uid === job.metadata.uid);
    if (record && !record.phase) return [];
    if (index >= JOBS_KEPT) return { job };
    const ttl = job.metadata.annotations?.[TTL_ANNOTATION];
    return ttl && job.spec?.ttlSecondsAfterFinished === undefined ? { job, ttl: Number(ttl) } : [];
  });
}
