import { JOBS, type Job, PODS, type Pod } from '../../../../builtins.ts';
import { resourcePath } from '../../../../cluster/connection/paths.ts';
import { ignoring } from '../../../../errors.ts';
import type { ObjectKey } from '../../../../object.ts';
import { failureOf, outcomeOf } from '../../jobs.ts';
import type { Context } from '../context.ts';

export function readJob({ client, signal }: Context, key: ObjectKey): Promise<Job | undefined> {
  return client.json<Job>({ path: resourcePath(JOBS, key), signal }).catch(ignoring('NOT_FOUND'));
}

/** Deletes a Job and its pods, unless it has changed since this version. The change then comes through the watch. */
export async function deleteJob({ client, signal }: Context, { metadata }: Job): Promise<void> {
  const { uid, resourceVersion } = metadata;
  const body = { propagationPolicy: 'Background', preconditions: { uid, resourceVersion } };
  await client
    .json({ method: 'DELETE', path: resourcePath(JOBS, metadata), body, signal })
    .catch(ignoring('NOT_FOUND', 'CONFLICT'));
}

export async function setTtl({ client, signal }: Context, { metadata }: Job, seconds: number): Promise<void> {
  const body = { metadata: { resourceVersion: metadata.resourceVersion }, spec: { ttlSecondsAfterFinished: seconds } };
  await client
    .json({ method: 'PATCH', path: resourcePath(JOBS, metadata), body, signal })
    .catch(ignoring('NOT_FOUND', 'CONFLICT'));
}

/** Why a Job failed, with what its pods say if any is left. */
export async function readFailure({ client, signal }: Context, job: Job): Promise<string | undefined> {
  const { namespace, uid } = job.metadata;
  const labels = Object.entries(job.spec?.selector?.matchLabels ?? {});
  const query = { labelSelector: labels.map((label) => label.join('=')).join(',') };
  const list = await client
    .json<{ items: Pod[] }>({ path: resourcePath(PODS, { namespace }), query, signal })
    .catch(ignoring('FORBIDDEN'));
  const pods = list?.items.filter((pod) => pod.metadata.ownerReferences?.some((owner) => owner.uid === uid)) ?? [];
  return failureOf(pods, outcomeOf(job)?.message);
}
