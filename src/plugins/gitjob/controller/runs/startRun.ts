import { JOBS, type Job } from '../../../../builtins.ts';
import { resourcePath } from '../../../../cluster/connection/paths.ts';
import { GateError, hasCode } from '../../../../errors.ts';
import type { RunRecord } from '../../annotations.ts';
import { GITJOBS, type GitJob } from '../../types.ts';
import type { Context } from '../context.ts';
import type { Poll } from '../git/poller.ts';
import { bounded, type RunKey, recordOf, timestamp } from './history.ts';
import { readJob } from './jobApi.ts';
import { isOwnedBy } from './jobCache.ts';
import { jobManifest, jobName } from './jobManifest.ts';

/**
 * Creates a run's Job and gives the record to store, which is a failure with no Job if the run cannot start.
 * Throws when a later try may do better.
 */
export async function startRun(context: Context, gitJob: GitJob, run: RunKey, poll: Poll): Promise<RunRecord> {
  const { client, settings, signal } = context;
  const { namespace, resourceVersion } = gitJob.metadata;
  // Judged from a stale GitJob, a run could be repeated whose Job has since ended and been deleted.
  const live = await client.json<GitJob>({ path: resourcePath(GITJOBS, gitJob.metadata), signal });
  if (live.metadata.resourceVersion !== resourceVersion) throw new GateError('CONFLICT', 'The GitJob has changed.');

  let { problem } = poll;
  if (poll.problem === undefined) {
    try {
      const body = jobManifest(gitJob, { ...run, ...poll }, settings);
      const path = resourcePath(JOBS, { namespace });
      return recordOf(await client.json<Job>({ method: 'POST', path, body, signal }));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      problem = `The API server refused the Job: ${error.message}`;
    }
  }

  // An earlier try may have created the Job without hearing so.
  const job = await readJob(context, { namespace, name: jobName(gitJob, run) });
  if (job && isOwnedBy(job, gitJob)) return recordOf(job);
  const commit = poll.problem === undefined ? poll.commit : undefined;
  return { ...run, commit, phase: 'FAILED', message: bounded(problem ?? ''), finishedAt: timestamp() };
}

/** A full quota is refused as a forbidden Job is, but passes by itself. */
function isRefusal(error: unknown): error is GateError {
  return (
    hasCode(error, 'BAD_USER_INPUT', 'LIMIT_EXCEEDED', 'ALREADY_EXISTS', 'FORBIDDEN') &&
    !/exceeded quota|status unknown for quota/.test(error.message)
  );
}
