// A drain answers only when it is over. Until then, its progress is pieced together from what else the API tells.
import type { DrainRunFragment, Health } from '../../generated/operations.ts';

export type DrainedPod = NonNullable<DrainRunFragment['objects']>[number];

export const idOf = ({ namespace, name }: { namespace: string | null; name: string }): string => `${namespace}/${name}`;

/**
 * Each pod, as the drain itself would report it. `planned` is from the preview. `rehearsed` is from a later dry run, which
 * says what blocks a pod. `present` are the Node's pods now. The last two are missing while they are not known.
 */
export function progressOf(
  planned: DrainedPod[],
  rehearsed: DrainedPod[] | undefined,
  present: { namespace: string | null; name: string; _health: Health | null }[] | undefined,
): DrainedPod[] {
  const pods = new Map([...planned, ...(rehearsed ?? [])].map((pod) => [idOf(pod), pod]));
  return [...pods].map(([id, pod]) => {
    if (pod.action === 'LEAVE') return pod;
    const live = present?.find((each) => idOf(each) === id);
    const isGone = present ? !live : rehearsed && !rehearsed.includes(pod);
    if (isGone) return { ...pod, phase: 'SUCCEEDED', message: null };
    return live?._health === 'TERMINATING' ? { ...pod, phase: 'RUNNING', message: null } : pod;
  });
}
