import type { ContainerStatus, Pod } from './builtins.ts';

interface WithConditions {
  status?: { conditions?: { type: string; status: string }[] };
}

/** Whether the object has this condition, with the status True. */
export function conditionIsTrue({ status }: WithConditions, condition: string): boolean {
  return status?.conditions?.some(({ type, status }) => type === condition && status === 'True') ?? false;
}

export function hasEnded(pod: Pod | undefined): boolean {
  return pod?.status?.phase === 'Succeeded' || pod?.status?.phase === 'Failed';
}

/** Those of the init containers come first. */
export function containerStatuses(pod: Pod): ContainerStatus[] {
  return [...(pod.status?.initContainerStatuses ?? []), ...(pod.status?.containerStatuses ?? [])];
}
