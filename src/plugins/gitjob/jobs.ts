import type { Job, Pod } from '../../builtins.ts';
import { compareText, type KubeObject } from '../../object.ts';
import { containerStatuses } from '../../status.ts';

/** On a Job that our controller made: its run's `ordinal`. A Job without it is another controller's. */
export const ORDINAL_ANNOTATION = 'kubegate.dev/ordinal';

/** The containers that clone the repository: ours and Rancher's, then that of Rancher's early versions. */
export const CLONE_CONTAINER = 'gitcloner-initializer';
export const CLONE_CONTAINERS: readonly string[] = [CLONE_CONTAINER, 'step-git-source'];

export function generationOf(job: Job): number {
  return Number(job.metadata.annotations?.generation);
}

export function commitOf(job: Job): string | undefined {
  return job.metadata.annotations?.commit || undefined;
}

export function ordinalOf(job: Job): number | undefined {
  const ordinal = Number(job.metadata.annotations?.[ORDINAL_ANNOTATION]);
  return Number.isSafeInteger(ordinal) && Number.isSafeInteger(generationOf(job)) ? ordinal : undefined;
}

export interface Outcome {
  phase: 'SUCCEEDED' | 'FAILED';
  finishedAt: string | undefined;
  /** The Job controller's own reason for a failure. */
  message: string | undefined;
}

/** How a Job ended, or undefined while it has not. */
export function outcomeOf(job: Job): Outcome | undefined {
  const end = job.status?.conditions?.find(
    ({ type, status }) => status === 'True' && (type === 'Complete' || type === 'Failed'),
  );
  if (!end) return undefined;
  const finishedAt = job.status?.completionTime ?? end.lastTransitionTime;
  if (end.type === 'Complete') return { phase: 'SUCCEEDED', finishedAt, message: undefined };
  return { phase: 'FAILED', finishedAt, message: [end.reason, end.message].filter(Boolean).join(': ') || undefined };
}

export function byAge(a: KubeObject, b: KubeObject): number {
  return compareText(a.metadata.creationTimestamp ?? '', b.metadata.creationTimestamp ?? '');
}

/** The first container, init containers included, that exited with an error. */
export function failingContainer(pod: Pod): { name: string; text: string } | undefined {
  for (const { name, state, lastState } of containerStatuses(pod)) {
    const end = state?.terminated ?? (state?.waiting && lastState?.terminated);
    if (!end?.exitCode) continue;
    const reason = end.reason && end.reason !== 'Error' ? ` (${end.reason})` : '';
    const output = end.message?.trim() ? `: ${end.message.trim()}` : '';
    return { name, text: `Container ${name} exited with code ${end.exitCode}${reason}${output}` };
  }
  return undefined;
}

/** Why a Job failed, from the newest of its pods that says. The Job's own reason leads if it stopped the pod itself. */
export function failureOf(pods: readonly Pod[], jobReason: string | undefined): string | undefined {
  for (const pod of pods.toSorted(byAge).reverse()) {
    const text = failingContainer(pod)?.text ?? (pod.status?.phase === 'Failed' ? pod.status.message : undefined);
    if (text) return jobReason?.startsWith('DeadlineExceeded') ? `${jobReason}. ${text}` : text;
  }
  return jobReason;
}

const STARTING_NORMALLY = ['ContainerCreating', 'PodInitializing'];

/** Why a pod is not getting on, such as `ImagePullBackOff`. */
export function stuckReason(pod: Pod): string | undefined {
  const stuck =
    containerStatuses(pod)
      .map(({ state }) => state?.waiting)
      .find((waiting) => waiting?.reason && !STARTING_NORMALLY.includes(waiting.reason)) ??
    pod.status?.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  return stuck && [stuck.reason, stuck.message].filter(Boolean).join(': ');
}
