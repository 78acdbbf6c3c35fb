import { NODES, PODS, type Pod } from '../../kube/builtins.ts';
import { conditionIsTrue, hasEnded } from '../../kube/status.ts';
import { type Column, inDefaultSet, type KindDefinition } from '../../model/kind.ts';
import { amountOfPod } from './podResources.ts';
import { images, text } from './tableColumns.ts';

type Ending = { reason?: string; signal?: number; exitCode: number };

export const POD: KindDefinition<Pod> = {
  ...inDefaultSet(PODS),
  one: [
    {
      name: 'node',
      description: 'The Node that it is bound to.',
      target: NODES,
      key: ({ spec }) => (spec?.nodeName ? { name: spec.nodeName } : undefined),
    },
  ],
  columns: [
    { name: 'phase', type: 'String', value: ({ status }) => status?.phase },
    { name: 'statusText', type: 'String', description: "kubectl's STATUS.", value: statusText },
    { name: 'nodeName', type: 'String', value: ({ spec }) => spec?.nodeName },
    { name: 'restarts', type: 'Int64', description: "kubectl's RESTARTS.", value: restarts },
    {
      name: 'ready',
      type: 'Boolean',
      description: 'Whether its Ready condition is True.',
      value: (pod) => conditionIsTrue(pod, 'Ready'),
    },
    text('podIP', "kubectl's IP.", ({ status }) => status?.podIP),
    images(({ spec }) => spec?.containers),
    requested('cpuRequested', 'cpu', 'cores'),
    requested('memoryRequested', 'memory', 'bytes'),
    text('workload', 'What runs it, such as Deployment/web. Null for a pod with no controller.', workload),
  ],
};

/** The container whose log kubectl shows when none is named. */
export function defaultContainer({ metadata, spec }: Pod): string | undefined {
  const preferred = metadata.annotations?.['kubectl.kubernetes.io/default-container'];
  return (spec?.containers.find(({ name }) => name === preferred) ?? spec?.containers[0])?.name;
}

function requested(name: string, resource: string, unit: string): Column<Pod> {
  const description = `In ${unit}, as the scheduler counts it.`;
  return { name, type: 'Float', description, value: (pod) => amountOfPod(pod, 'requests', resource) };
}

/**
 * A Deployment names each ReplicaSet after itself and the hash of its template, and labels the pods with that hash.
 * So the pod alone tells its Deployment, and the column needs no right to read ReplicaSets.
 */
function workload({ metadata: { ownerReferences, labels } }: Pod): string | undefined {
  const { kind, name } = ownerReferences?.find(({ controller }) => controller) ?? {};
  if (!kind || !name) return undefined;
  const hash = labels?.['pod-template-hash'];
  if (kind !== 'ReplicaSet' || !hash || !name.endsWith(`-${hash}`)) return `${kind}/${name}`;
  return `Deployment/${name.slice(0, -hash.length - 1)}`;
}

function isSidecar({ spec }: Pod, name: string): boolean {
  return spec?.initContainers?.find((container) => container.name === name)?.restartPolicy === 'Always';
}

/** The position of the first init container that has yet to do its part, or -1. */
function pendingInit(pod: Pod): number {
  return (
    pod.status?.initContainerStatuses?.findIndex(
      ({ name, state, started }) => state?.terminated?.exitCode !== 0 && !(started && isSidecar(pod, name)),
    ) ?? -1
  );
}

function describeEnding({ reason, signal, exitCode }: Ending): string {
  return reason || (signal ? `Signal:${signal}` : `ExitCode:${exitCode}`);
}

function statusText(pod: Pod): string | undefined {
  const { status, metadata } = pod;
  if (metadata.deletionTimestamp && status?.reason === 'NodeLost') return 'Unknown';
  if (metadata.deletionTimestamp && !hasEnded(pod)) return 'Terminating';
  const init = initText(pod);
  if (init && !conditionIsTrue(pod, 'Initialized')) return init;

  const containers = status?.containerStatuses ?? [];
  let text: string | undefined;
  for (const { state } of containers)
    text ||= state?.waiting?.reason || (state?.terminated && describeEnding(state.terminated));
  text ||= init ?? (isGated(pod) ? 'SchedulingGated' : status?.reason || status?.phase);
  if (text !== 'Completed' || !containers.some(({ ready, state }) => ready && state?.running)) return text;
  return conditionIsTrue(pod, 'Ready') ? 'Running' : 'NotReady';
}

function isGated({ status }: Pod): boolean {
  return (
    status?.conditions?.some(({ type, reason }) => type === 'PodScheduled' && reason === 'SchedulingGated') ?? false
  );
}

function initText(pod: Pod): string | undefined {
  const index = pendingInit(pod);
  if (index < 0) return undefined;
  const { terminated, waiting } = pod.status?.initContainerStatuses?.[index]?.state ?? {};
  if (terminated) return `Init:${describeEnding(terminated)}`;
  if (waiting?.reason && waiting.reason !== 'PodInitializing') return `Init:${waiting.reason}`;
  return `Init:${index}/${pod.spec?.initContainers?.length ?? 0}`;
}

/** Those of the init containers while they run; after that, those of the sidecars and the main containers. */
function restarts(pod: Pod): number {
  const index = pendingInit(pod);
  const isInitializing = index >= 0 && !conditionIsTrue(pod, 'Initialized');
  const startedInits = pod.status?.initContainerStatuses?.slice(0, index < 0 ? undefined : index + 1) ?? [];
  let total = 0;
  for (const { name, restartCount } of startedInits) if (isInitializing || isSidecar(pod, name)) total += restartCount;
  if (!isInitializing) for (const { restartCount } of pod.status?.containerStatuses ?? []) total += restartCount;
  return total;
}
