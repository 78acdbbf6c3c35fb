import type { Job } from '../../../../builtins.ts';
import type { RunRecord } from '../../annotations.ts';
import { outcomeOf } from '../../jobs.ts';
import type { GitJob } from '../../types.ts';
import type { Context } from '../context.ts';
import { bounded, compareRuns, recordOf, timestamp, withRecords } from './history.ts';
import { deleteJob, readFailure, readJob, setTtl } from './jobApi.ts';
import { TTL_ANNOTATION } from './jobManifest.ts';

const JOBS_KEPT = 5;

export interface KnownJobs {
  live: readonly Job[];
  deleted: readonly Job[];
}

/** The history with every Job in it, and with the outcome of each run that has ended. */
export async function withOutcomes(
  context: Context,
  gitJob: GitJob,
  stored: readonly RunRecord[],
  { live, deleted }: KnownJobs,
): Promise<RunRecord[]> {
  const history = withRecords(stored, [...live, ...deleted].map(recordOf));
  const latest = history.at(-1);

  async function ending(record: RunRecord, name: string, uid: string): Promise<Partial<RunRecord>> {
    const matches = (job: Job | undefined): boolean => job?.metadata.uid === uid;
    const lastSeen = deleted.find(matches);
    // A Job that the cache has never held may be one that it has not heard of yet.
    const job = lastSeen ?? live.find(matches) ?? (await readJob(context, { ...gitJob.metadata, name }));
    const outcome = job && matches(job) ? outcomeOf(job) : undefined;
    if (job && outcome) {
      const why = outcome.phase === 'FAILED' && ((await readFailure(context, job)) ?? 'The Job failed');
      return { ...outcome, message: why ? bounded(why) : undefined };
    }
    if (!lastSeen && matches(job)) return {};
    return record === latest
      ? { phase: 'FAILED', message: `The Job ${name} was deleted before it was seen to end`, finishedAt: timestamp() }
      : { phase: 'SUPERSEDED', message: 'A later run replaced it', finishedAt: timestamp() };
  }

  return Promise.all(
    history.map(async (record) =>
      record.job && !record.phase ? { ...record, ...(await ending(record, record.job.name, record.job.uid)) } : record,
    ),
  );
}

/**
 * Acts on the history as it is stored: stops Jobs that a later run replaced, and lets finished ones expire.
 * A run is recorded as superseded only once its Job is gone, so a Job that ends at that instant keeps its outcome.
 */
export async function tidyJobs(context: Context, history: readonly RunRecord[], jobs: readonly Job[]): Promise<void> {
  const latest = history.at(-1);
  const newestFirst = jobs.toSorted((a, b) => compareRuns(recordOf(b), recordOf(a)));
  for (const [index, job] of newestFirst.entries()) {
    if (job.metadata.deletionTimestamp) continue;
    const record = history.find((each) => each.job?.uid === job.metadata.uid);
    const ttl = job.metadata.annotations?.[TTL_ANNOTATION];
    if (!outcomeOf(job)) {
      if (latest && compareRuns(recordOf(job), latest) < 0) await deleteJob(context, job);
    } else if (!record || record.phase) {
      if (index >= JOBS_KEPT) await deleteJob(context, job);
      else if (ttl && job.spec?.ttlSecondsAfterFinished === undefined) await setTtl(context, job, Number(ttl));
    }
  }
}
