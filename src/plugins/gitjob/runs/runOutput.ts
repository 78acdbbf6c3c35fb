import { ignoring } from '../../../base/errors.ts';
import { getObject } from '../../../engine/reads/get.ts';
import { relatedTo } from '../../../engine/reads/related.ts';
import { logSourceIn } from '../../../engine/runs/podOutput.ts';
import type { LogSource } from '../../../engine/runs/runner.ts';
import type { Session } from '../../../engine/session.ts';
import type { Pod } from '../../../kube/builtins.ts';
import type { KubeObject } from '../../../kube/object.ts';
import { byAge, failingContainer, failureOf, stuckReason } from '../../../kube/podTrouble.ts';
import { hasEnded } from '../../../kube/status.ts';
import { isDone } from '../../../model/runRules.ts';
import { EVENTS_OF } from '../../core/event.ts';
import { PODS_OF_JOB } from '../../workloads/job.ts';
import { runHistory } from '../annotations.ts';
import { CLONE_CONTAINERS } from '../jobs.ts';
import { GITJOBS } from '../types.ts';
import type { Run } from './run.ts';

/** Every Job is without a pod for a moment, which is no reason to start watching Events. */
const FIRST_POD_MS = 3000;

/** Why a run failed or is not getting on. The pods say most; a caller who may not list them gets what the Job says. */
export async function messageOfRun(session: Session, run: Run): Promise<string | undefined> {
  if (run.isNewUntil && Date.now() < run.isNewUntil) {
    session.execution.reads.expire(run.isNewUntil);
    return 'Waiting for a controller to start on this new GitJob.';
  }
  const recorded = run.phase === 'FAILED' ? run.attempt.record?.message : undefined;
  if (recorded || (run.phase !== 'FAILED' && run.phase !== 'RUNNING')) return recorded ?? run.note;
  const told = run.phase === 'RUNNING' ? holdUpOf(session, run) : causeOf(session, run);
  return (await told.catch(ignoring('FORBIDDEN', 'UNAVAILABLE'))) ?? run.note;
}

/** The watches of pods and of GitJobs can each be a moment behind that of Jobs, which has told of the failure. */
async function causeOf(session: Session, run: Run): Promise<string | undefined> {
  const cached = await podsOf(session, run);
  if (session.execution.streaming) return failureOf(cached, run.note);
  // The Job's end is not on record yet, so a pod that the cache lacks may be one that it has still to hear of.
  const justEnded = run.attempt.ordinal !== undefined && !run.attempt.record?.phase;
  const lagging = cached.length > 0 ? !hasEnded(cached.at(-1)) : justEnded;
  const live = lagging ? await podsOf(session, run, true) : [];
  const pods = live.length > 0 ? live : cached;
  const recorded = justEnded && !pods.some(failingContainer) ? await justRecorded(session, run) : undefined;
  return recorded ?? failureOf(pods, run.note);
}

/** Under `restartPolicy: OnFailure` the pod is gone, and only the controller's record has the cause. */
async function justRecorded(session: Session, { key, job }: Run): Promise<string | undefined> {
  if (!job) return undefined;
  const gitJob = await getObject(session, session.execution.model.get(GITJOBS), key, true);
  return gitJob && runHistory.read(gitJob).find((record) => record.job?.uid === job.metadata.uid)?.message;
}

/** Why pods are refused, as over a quota or a missing service account, is told only in the Job's Events. */
async function holdUpOf(session: Session, run: Run): Promise<string | undefined> {
  const newest = (await podsOf(session, run)).at(-1);
  if (newest) return stuckReason(newest);
  if (!run.job) return undefined;
  const overdueAt = Date.parse(run.startedAt ?? '') + FIRST_POD_MS;
  if (Date.now() < overdueAt) return void session.execution.reads.expire(overdueAt);
  const events = await relatedTo<KubeObject & { reason?: string; message?: string }>(session, EVENTS_OF, run.job);
  const refusal = events.toSorted(byAge).findLast(({ reason }) => reason === 'FailedCreate');
  return refusal && `${refusal.reason}: ${refusal.message}`;
}

/** Where a run's log is: in its newest pod, the container that failed, or else the first. Undefined until it starts. */
export async function logSourceOf(
  session: Session,
  run: Run,
  wanted: string | null | undefined,
): Promise<LogSource | undefined> {
  let pod = (await podsOf(session, run)).at(-1);
  if (isDone(run) && !hasEnded(pod) && !session.execution.streaming) pod = (await podsOf(session, run, true)).at(-1);
  if (!pod) return undefined;
  const first = pod.spec?.containers.find(({ name }) => !CLONE_CONTAINERS.includes(name))?.name;
  return logSourceIn(pod, wanted ?? failingContainer(pod)?.name ?? first);
}

async function podsOf(session: Session, { job }: Run, live = false): Promise<Pod[]> {
  return job ? (await relatedTo<Pod>(session, PODS_OF_JOB, job, live)).toSorted(byAge) : [];
}
