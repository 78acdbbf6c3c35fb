/** Why a pod failed or is not getting on, in words for a run's message. */
import type { Pod } from './builtins.ts';
import { compareText, type KubeObject } from './object.ts';
import { containerStatuses } from './status.ts';

export function byAge(a: KubeObject, b: KubeObject): number {
  return compareText(a.metadata.creationTimestamp ?? '', b.metadata.creationTimestamp ?? '');
}

/** The first container, init containers included, that exited with an error, or else that was restarted after one. */
export function failingContainer(pod: Pod): { name: string; text: string } | undefined {
  const statuses = containerStatuses(pod);
  const ends = [
    ...statuses.map(({ name, state, lastState }) => {
      // Deleting a pod kills a container that had been restarted. The exit before that one is the cause.
      const earlier = (state?.waiting || pod.metadata.deletionTimestamp) && lastState?.terminated;
      return { name, end: earlier || state?.terminated };
    }),
    ...statuses.map(({ name, state, lastState }) => ({ name, end: state?.running && lastState?.terminated })),
  ];
  for (const { name, end } of ends) {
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
