import { ignoring } from '../../../../base/errors.ts';
import { listEach } from '../../../../cluster/connection/listStream.ts';
import { resourcePath } from '../../../../cluster/connection/paths.ts';
import { JOBS, type Job, PODS, type Pod } from '../../../../kube/builtins.ts';
import { isOwnedBy, type ObjectKey } from '../../../../kube/object.ts';
import { failureOf } from '../../../../kube/podTrouble.ts';
import { outcomeOf } from '../../jobs.ts';
import type { GitJob } from '../../types.ts';
import type { Context } from '../context.ts';
import { isJobOf } from './jobCache.ts';

export function readJob({ client, signal }: Context, key: ObjectKey): Promise<Job | undefined> {
  return client.json<Job>({ path: resourcePath(JOBS, key), signal }).catch(ignoring('NOT_FOUND'));
}

export async function listJobsOf({ client, signal }: Context, gitJob: GitJob): Promise<Job[]> {
  const jobs: Job[] = [];
  await listEach(client, JOBS, { namespace: gitJob.metadata.namespace, signal }, ({ object: job }) => {
    if (isJobOf(job, gitJob)) jobs.push(job);
  });
  return jobs;
}

/** The pods that a Job made, found by a label that they keep when the Job is deleted. */
export function listPodsOf(context: Context, namespace: string | undefined, jobUid: string): Promise<Pod[]> {
  return listPods(context, namespace, `controller-uid=${jobUid}`);
}

async function listPods({ client, signal }: Context, namespace: string | undefined, labelSelector: string) {
  const path = resourcePath(PODS, { namespace });
  return (await client.json<{ items: Pod[] }>({ path, query: { labelSelector }, signal })).items;
}

/**
 * Deletes a Job and its pods. Gives false if the Job has changed since this version, and may have ended; that change
 * then comes through the watch. In the foreground, the Job stays until its pods have stopped.
 */
export async function deleteJob(
  { client, signal }: Context,
  { metadata }: Job,
  propagationPolicy: 'Background' | 'Foreground' = 'Background',
): Promise<boolean> {
  const { uid, resourceVersion } = metadata;
  const body = { propagationPolicy, preconditions: { uid, resourceVersion } };
  const answer = await client
    .json({ method: 'DELETE', path: resourcePath(JOBS, metadata), body, signal })
    .catch(ignoring('NOT_FOUND', 'CONFLICT'));
  return answer !== undefined;
}

export async function setTtl({ client, signal }: Context, { metadata }: Job, seconds: number): Promise<void> {
  const body = { metadata: { resourceVersion: metadata.resourceVersion }, spec: { ttlSecondsAfterFinished: seconds } };
  await client
    .json({ method: 'PATCH', path: resourcePath(JOBS, metadata), body, signal })
    .catch(ignoring('NOT_FOUND', 'CONFLICT'));
}

/** Why a Job failed, with what its pods say if any is left. */
export async function readFailure(context: Context, job: Job): Promise<string | undefined> {
  const { namespace } = job.metadata;
  const labels = Object.entries(job.spec?.selector?.matchLabels ?? {});
  const selector = labels.map((label) => label.join('=')).join(',');
  const listed = (await listPods(context, namespace, selector).catch(ignoring('FORBIDDEN'))) ?? [];
  const pods = listed.filter((pod) => isOwnedBy(pod, job));
  return failureOf(pods, outcomeOf(job)?.message);
}
