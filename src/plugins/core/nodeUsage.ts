import type { Container, Node, Pod } from '../../builtins.ts';
import { relatedTo } from '../../engine/related.ts';
import type { Session } from '../../engine/session.ts';
import { own } from '../../object.ts';
import { parseQuantity, sumExactly } from '../../query/quantity.ts';
import { hasEnded } from '../../status.ts';
import { PODS_ON_NODE } from './node.ts';

type Side = 'requests' | 'limits';

/** What a Node's unfinished pods request, or are limited to, as `kubectl describe node` adds it up. */
export async function usageOf(session: Session, node: Node, side: Side, resource: string): Promise<number> {
  const pods = await relatedTo<Pod>(session, PODS_ON_NODE, node);
  session.execution.budget.spend(pods.length);
  const unfinished = pods.filter((pod) => !hasEnded(pod));
  if (resource === 'pods' && side === 'requests') return unfinished.length;
  return sumExactly(unfinished.map((pod) => podUsage(pod, side, resource)));
}

/**
 * The most that a pod needs at any moment: while an init container runs beside the sidecars so far, or afterwards.
 * Like kubectl 1.34, it counts the containers and not the pod's own `spec.resources`.
 */
function podUsage(pod: Pod, side: Side, resource: string): number {
  const amount = (list: object | undefined): number => parseQuantity(own(list, resource) as string | undefined) ?? 0;
  const statuses = [...(pod.status?.containerStatuses ?? []), ...(pod.status?.initContainerStatuses ?? [])];
  const infeasible = pod.status?.conditions?.some(
    ({ type, reason }) => type === 'PodResizePending' && reason === 'Infeasible',
  );

  /** During a resize in place, a container holds the larger of what it had and what it asks for. */
  const lasting = ({ name, resources }: Container): number => {
    const status = side === 'requests' ? statuses.find((each) => each.name === name) : undefined;
    if (!status?.resources) return amount(resources?.[side]);
    return Math.max(
      infeasible ? 0 : amount(resources?.requests),
      amount(status.resources.requests),
      amount(status.allocatedResources),
    );
  };

  let sidecars = 0;
  let peak = 0;
  for (const container of pod.spec?.initContainers ?? []) {
    if (container.restartPolicy === 'Always') sidecars += lasting(container);
    else peak = Math.max(peak, sidecars + amount(container.resources?.[side]));
  }
  const total = Math.max(peak, sidecars + sumExactly((pod.spec?.containers ?? []).map(lasting)));
  // A pod with no limit stays without one.
  return side === 'limits' && total === 0 ? 0 : total + amount(pod.spec?.overhead);
}
