import { GateError, hasCode, messageOf } from '../../../../base/errors.ts';
import { resourcePath } from '../../../../cluster/connection/paths.ts';
import { JOBS, type Job } from '../../../../kube/builtins.ts';
import { hasEnded } from '../../../../kube/status.ts';
import { type RunRecord, runHistory } from '../../annotations.ts';
import { waitsForRunningJob } from '../../controls.ts';
import { mayHavePodsRunning } from '../../jobs.ts';
import { GITJOBS, type GitJob } from '../../types.ts';
import type { Context } from '../context.ts';
import type { Checkout } from '../git/poller.ts';
import { bounded, recordOf, timestamp } from './history.ts';
import { listJobsOf, listPodsOf, readJob } from './jobApi.ts';
import { isJobOf } from './jobCache.ts';
import { jobManifest, jobName } from './jobManifest.ts';
import type { NextRun } from './nextRun.ts';

/**
 * Creates a run's Job and gives the record to store, which is a failure with no Job if the run cannot start.
 * Throws when a later try may do better.
 */
export async function startRun(context: Context, gitJob: GitJob, run: NextRun): Promise<RunRecord> {
  const { generation, ordinal, poll, origin, head } = run;
  if (waitsForRunningJob(gitJob)) await confirmNothingRuns(context, gitJob);
  await confirmUpToDate(context, gitJob);
  const created = poll.problem === undefined ? await createJob(context, gitJob, { ...run, ...poll }) : poll.problem;
  if (typeof created !== 'string') return { ...recordOf(created), head };

  // An earlier try may have created the Job without hearing so.
  const job = await readJob(context, { namespace: gitJob.metadata.namespace, name: jobName(gitJob, run) });
  if (job && isJobOf(job, gitJob)) return { ...recordOf(job), head };
  const commit = poll.problem === undefined ? poll.commit : undefined;
  const failure = { phase: 'FAILED', message: bounded(created), finishedAt: timestamp() } as const;
  return { generation, ordinal, commit, head, ...origin, ...failure };
}

/** The cache of Jobs may lag, and the pods of a Job that somebody deleted go on for their grace period. */
async function confirmNothingRuns(context: Context, gitJob: GitJob): Promise<void> {
  if ((await listJobsOf(context, gitJob)).some(mayHavePodsRunning)) {
    throw new GateError('CONFLICT', 'A Job is running that the cache does not have yet.');
  }
  const last = runHistory.read(gitJob).findLast(({ job }) => job);
  if (!last?.job || last.phase === 'SUCCEEDED') return;
  const running = (await listPodsOf(context, gitJob.metadata.namespace, last.job.uid)).find((pod) => !hasEnded(pod));
  if (running) throw new Error(`the pod ${running.metadata.name} of the run before has not stopped`);
}

/** The run was decided from the cached GitJob. If that lags, a run could be repeated whose Job is gone. */
async function confirmUpToDate({ client, signal }: Context, gitJob: GitJob): Promise<void> {
  const live = await client.json<GitJob>({ path: resourcePath(GITJOBS, gitJob.metadata), signal });
  if (live.metadata.resourceVersion !== gitJob.metadata.resourceVersion) {
    throw new GateError('CONFLICT', 'The GitJob has changed.');
  }
}

/** The Job, or why there can be none. */
async function createJob(context: Context, gitJob: GitJob, run: NextRun & Checkout): Promise<Job | string> {
  const { client, settings, signal } = context;
  let body: object;
  try {
    body = jobManifest(gitJob, run, settings);
  } catch (error) {
    return `spec.jobSpec cannot be made into a Job: ${messageOf(error)}`;
  }
  const path = resourcePath(JOBS, { namespace: gitJob.metadata.namespace });
  return client.json<Job>({ method: 'POST', path, body, signal }).catch((error) => {
    if (!isRefusal(error)) throw error;
    return `The API server refused the Job: ${error.message}`;
  });
}

/** A full quota gives the same 403 as a forbidden Job does, but it passes by itself, so that run stays pending. */
function isRefusal(error: unknown): error is GateError {
  return (
    hasCode(error, 'BAD_USER_INPUT', 'LIMIT_EXCEEDED', 'ALREADY_EXISTS', 'FORBIDDEN') &&
    !/exceeded quota|status unknown for quota/.test(error.message)
  );
}
