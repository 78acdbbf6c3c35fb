import type { Pod } from '../../../builtins.ts';
import type { LogOptions } from '../../../engine/logs.ts';
import { relatedTo } from '../../../engine/related.ts';
import type { Session } from '../../../engine/session.ts';
import { ignoring } from '../../../errors.ts';
import type { KubeObject } from '../../../object.ts';
import { containerStatuses, hasEnded } from '../../../status.ts';
import { EVENTS_OF } from '../../core/event.ts';
import { PODS_OF_JOB } from '../../workloads/job.ts';
import { byAge, CLONE_CONTAINERS, failingContainer, failureOf, stuckReason } from '../jobs.ts';
import type { Run } from './run.ts';

/** Every Job is without a pod for a moment, which is no reason to start watching Events. */
const FIRST_POD_MS = 3000;

/** Why a run failed or is not getting on. The pods say most; a caller who may not list them gets what the Job says. */
export async function messageOfRun(session: Session, run: Run): Promise<string | undefined> {
  const recorded = run.phase === 'FAILED' ? run.attempt.record?.message : undefined;
  if (recorded || (run.phase !== 'FAILED' && run.phase !== 'RUNNING')) return recorded ?? run.note;
  const told = run.phase === 'RUNNING' ? holdUpOf(session, run) : causeOf(session, run);
  return (await told.catch(ignoring('FORBIDDEN', 'UNAVAILABLE'))) ?? run.note;
}

async function causeOf(session: Session, run: Run): Promise<string | undefined> {
  const pods = await podsOf(session, run);
  // The pods' watch can be a moment behind the Jobs'.
  const lagging = pods.length > 0 && !hasEnded(pods.at(-1)) && !session.execution.streaming;
  return failureOf(lagging ? await podsOf(session, run, true) : pods, run.note);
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
  wanted: LogOptions['container'],
): Promise<{ pod: Pod; container: string | undefined } | undefined> {
  let pod = (await podsOf(session, run)).at(-1);
  if (run.done && !hasEnded(pod) && !session.execution.streaming) pod = (await podsOf(session, run, true)).at(-1);
  if (!pod) return undefined;
  const first = pod.spec?.containers.find(({ name }) => !CLONE_CONTAINERS.includes(name))?.name;
  const container = wanted ?? failingContainer(pod)?.name ?? first;
  const declared = [...(pod.spec?.initContainers ?? []), ...(pod.spec?.containers ?? [])].some(
    ({ name }) => name === container,
  );
  const { state, lastState } = containerStatuses(pod).find(({ name }) => name === container) ?? {};
  const started = state?.running ?? state?.terminated ?? lastState?.terminated;
  // A container that the pod lacks is left to the API server, whose refusal lists those that it has.
  return started || !declared ? { pod, container } : undefined;
}

async function podsOf(session: Session, { job }: Run, live = false): Promise<Pod[]> {
  return job ? (await relatedTo<Pod>(session, PODS_OF_JOB, job, live)).toSorted(byAge) : [];
}
