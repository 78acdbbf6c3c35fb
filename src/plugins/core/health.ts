/** The health of the built-in kinds that are not workloads. */
import type { V1PersistentVolumeClaim, V1Service } from '@kubernetes/client-node';
import { CRDS, NODES, type Node, PODS, type Pod, SERVICES, type Stored } from '../../kube/builtins.ts';
import type { KubeObject } from '../../kube/object.ts';
import { failingContainer, stuckReason } from '../../kube/podTrouble.ts';
import {
  conditionOf,
  conditionsOf,
  describeCondition,
  failed,
  type HealthReport,
  progressing,
  ready,
} from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { CLAIM_ROLLOUT, POD_ROLLOUT } from './rollouts.ts';

/** How long a new Pod may be unschedulable before that counts as a failure. The value is kstatus's. */
const SCHEDULING_GRACE_MS = 15_000;

export function podHealth(pod: Pod): HealthReport {
  const { phase, message, reason, containerStatuses = [] } = pod.status ?? {};
  if (phase === 'Succeeded') return ready('It has completed.');
  if (phase === 'Failed') return failed(failingContainer(pod)?.text ?? message ?? reason ?? 'It has failed.');
  if (phase === 'Running') {
    if (conditionOf(pod, 'Ready')?.status === 'True') return ready();
    const crashing = containerStatuses.find(({ state }) => state?.waiting?.reason === 'CrashLoopBackOff');
    if (crashing) return failed(`CrashLoopBackOff: ${failingContainer(pod)?.text ?? `container ${crashing.name}`}`);
    return progressing(stuckReason(pod) ?? 'It is running, but is not ready.');
  }
  const overdue = Date.now() >= (schedulingDeadline(pod) ?? Number.POSITIVE_INFINITY);
  return (overdue ? failed : progressing)(stuckReason(pod) ?? `It is ${phase ?? 'Pending'}.`);
}

/** When an unschedulable Pod turns from PROGRESSING to FAILED, with no change to the object. */
export function schedulingDeadline(pod: Pod): number | undefined {
  if (pod.status?.phase !== 'Pending') return undefined;
  const scheduled = conditionOf(pod, 'PodScheduled');
  if (scheduled?.status !== 'False' || scheduled.reason !== 'Unschedulable') return undefined;
  return (Date.parse(pod.metadata.creationTimestamp ?? '') || 0) + SCHEDULING_GRACE_MS;
}

export function nodeHealth(node: Node): HealthReport {
  const readiness = conditionOf(node, 'Ready');
  if (!readiness) return failed('Its kubelet has not reported.');
  if (readiness.status !== 'True') return failed(describeCondition(readiness));
  const pressures = conditionsOf(node).filter(({ type, status }) => type.endsWith('Pressure') && status === 'True');
  return ready(pressures.length > 0 ? `It reports ${pressures.map(({ type }) => type).join(', ')}.` : undefined);
}

export function claimHealth({ status }: Stored<V1PersistentVolumeClaim>): HealthReport {
  return status?.phase === 'Bound' ? ready() : progressing(`It is ${status?.phase ?? 'Pending'}, not Bound.`);
}

export function serviceHealth({ spec }: Stored<V1Service>): HealthReport {
  return spec?.type === 'LoadBalancer' && !spec.clusterIP ? progressing('It has no cluster IP yet.') : ready();
}

export function crdHealth(crd: KubeObject): HealthReport {
  const names = conditionOf(crd, 'NamesAccepted');
  if (names?.status === 'False') return failed(describeCondition(names));
  const established = conditionOf(crd, 'Established');
  if (established?.status === 'True') return ready();
  if (established?.status === 'False' && established.reason !== 'Installing')
    return failed(describeCondition(established));
  return progressing('It is being installed.');
}

/** The status of these kinds tells of their use, and not of whether they work. */
const IN_EFFECT_ONCE_STORED = [
  ['', 'namespaces'],
  ['', 'persistentvolumes'],
  ['', 'resourcequotas'],
  ['admissionregistration.k8s.io', 'validatingadmissionpolicies'],
  ['autoscaling', 'horizontalpodautoscalers'],
  ['batch', 'cronjobs'],
  ['certificates.k8s.io', 'certificatesigningrequests'],
  ['flowcontrol.apiserver.k8s.io', 'flowschemas'],
  ['flowcontrol.apiserver.k8s.io', 'prioritylevelconfigurations'],
  ['networking.k8s.io', 'ingresses'],
  ['networking.k8s.io', 'servicecidrs'],
  ['resource.k8s.io', 'resourceclaims'],
  ['storage.k8s.io', 'volumeattachments'],
];

export const CORE_HEALTH: KindDefinition[] = [
  ...IN_EFFECT_ONCE_STORED.map(([group, plural]) => ({ group, plural, health: () => ready() })),
  { group: PODS.group, plural: PODS.plural, health: podHealth, rollout: POD_ROLLOUT },
  { group: NODES.group, plural: NODES.plural, health: nodeHealth },
  { group: SERVICES.group, plural: SERVICES.plural, health: serviceHealth },
  { group: '', plural: 'persistentvolumeclaims', health: claimHealth, rollout: CLAIM_ROLLOUT },
  { group: CRDS.group, plural: CRDS.plural, health: crdHealth },
  { group: 'policy', plural: 'poddisruptionbudgets', health: () => ready(), rollout: { reportsGeneration: true } },
];
