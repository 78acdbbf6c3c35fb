/** A Pod's health. Lists filter hundreds of thousands of Pods by it, so a ready one is answered first, in one pass. */
import type { ContainerStatus, Pod } from '../../kube/builtins.ts';
import { failingContainer, stuckReason } from '../../kube/podTrouble.ts';
import { containerStatuses } from '../../kube/status.ts';
import { conditionOf, describeCondition, failed, type HealthReport, progressing, ready } from '../../model/health.ts';

/** How long a new Pod may be unschedulable before that counts as a failure. The value is kstatus's. */
const SCHEDULING_GRACE_MS = 15_000;

/** No retry mends these. A pull that fails, or a Secret that is missing, may yet succeed. */
const HOPELESS_REASONS = ['InvalidImageName', 'ErrImageNeverPull'];

export function podHealth(pod: Pod): HealthReport {
  const { phase, reason, message } = pod.status ?? {};
  if (phase === 'Succeeded') return ready('It has completed.');
  const report = phase === 'Running' ? healthWhileReady(pod) : undefined;
  if (report) return report;
  // The Pod's own reason, such as Evicted, is why its containers were stopped.
  const cause = reason && message ? `${reason}: ${message}` : reason;
  if (phase === 'Failed') return failed(cause ?? failingContainer(pod)?.text ?? message ?? 'It has failed.');
  if (phase === 'Unknown' || reason === 'NodeLost') return failed(cause ?? 'Its Node does not report on it.');
  for (const container of containerStatuses(pod)) {
    const fault = faultOf(container, pod);
    if (fault) return failed(fault);
  }
  if (phase === 'Running') return progressing(stuckReason(pod) ?? whyUnready(pod));
  const overdue = Date.now() >= (schedulingDeadline(pod) ?? Number.POSITIVE_INFINITY);
  return (overdue ? failed : progressing)(stuckReason(pod) ?? `It is ${phase ?? 'Pending'}.`);
}

/** Undefined unless the Ready condition is true. */
function healthWhileReady({ status }: Pod): HealthReport | undefined {
  let isReady = false;
  let change: HealthReport | undefined;
  for (const { type, status: value, reason, message } of status?.conditions ?? []) {
    if (value !== 'True') continue;
    if (type === 'Ready') isReady = true;
    else if (type === 'DisruptionTarget') change = progressing(`It is about to be stopped: ${message ?? reason}`);
    else if (type === 'PodResizePending' || type === 'PodResizeInProgress')
      change ??= (reason === 'Infeasible' ? failed : progressing)(
        `It has not been resized${message ? `: ${message}` : ' yet.'}`,
      );
  }
  return isReady ? (change ?? ready()) : undefined;
}

function faultOf({ name, state, restartCount }: ContainerStatus, pod: Pod): string | undefined {
  const { waiting, terminated } = state ?? {};
  if (waiting?.reason && HOPELESS_REASONS.includes(waiting.reason))
    return `${waiting.reason}: ${waiting.message ?? `container ${name}`}`;
  const crashLoop = (): string =>
    `CrashLoopBackOff: ${failingContainer(pod)?.text ?? `Container ${name} keeps exiting.`}`;
  if (waiting?.reason === 'CrashLoopBackOff') return crashLoop();
  if (!terminated) return undefined;
  const policy = restartPolicyOf(name, pod);
  if (terminated.exitCode === 0 && policy !== 'Always') return undefined;
  if (policy === 'Never') return failingContainer(pod)?.text;
  // For most of a back-off, the kubelet shows the container as terminated, and not as waiting.
  return restartCount > 0 ? crashLoop() : undefined;
}

/** A sidecar is an init container with a policy of its own. Any other init container is done once it has succeeded. */
function restartPolicyOf(name: string, { spec }: Pod): string {
  const policy = spec?.restartPolicy ?? 'Always';
  const init = spec?.initContainers?.find((container) => container.name === name);
  if (init) return init.restartPolicy ?? (policy === 'Always' ? 'OnFailure' : policy);
  return spec?.containers?.find((container) => container.name === name)?.restartPolicy ?? policy;
}

function whyUnready(pod: Pod): string {
  const readiness = conditionOf(pod, 'Ready');
  if (readiness?.reason === 'ReadinessGatesNotReady') return describeCondition(readiness);
  // When a Node goes silent, the node controller takes Ready from its Pods, and leaves the rest of their status.
  if (conditionOf(pod, 'ContainersReady')?.status === 'True') return 'It is not ready, because its Node is not.';
  return `It is running, but is not ready${readiness?.message ? `: ${readiness.message}` : '.'}`;
}

/** When an unschedulable Pod turns from PROGRESSING to FAILED, with no change to the object. */
export function schedulingDeadline(pod: Pod): number | undefined {
  if (pod.status?.phase !== 'Pending') return undefined;
  const scheduled = conditionOf(pod, 'PodScheduled');
  if (scheduled?.status !== 'False' || scheduled.reason !== 'Unschedulable') return undefined;
  return (Date.parse(pod.metadata.creationTimestamp ?? '') || 0) + SCHEDULING_GRACE_MS;
}
