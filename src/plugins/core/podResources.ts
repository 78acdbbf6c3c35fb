/** What pods request and are limited to, added up as the scheduler does it. Amounts are in cores, bytes or units. */
import type { Container, Pod } from '../../kube/builtins.ts';
import { own } from '../../kube/object.ts';
import { containerStatuses, hasEnded } from '../../kube/status.ts';
import { parseQuantity, sumExactly } from '../../query/quantity.ts';

export type Side = 'requests' | 'limits';

/** The resources that a pod can ask for as a whole, in its own `spec.resources`. */
const POD_LEVEL = /^(cpu$|memory$|hugepages-)/;

/** The total of a Node's pods. One that has finished holds nothing, and each other takes one of the resource `pods`. */
export function totalOf(pods: readonly Pod[], side: Side, resource: string): number {
  const unfinished = pods.filter((pod) => !hasEnded(pod));
  if (resource === 'pods' && side === 'requests') return unfinished.length;
  return sumExactly(unfinished.map((pod) => amountOfPod(pod, side, resource)));
}

/** The pod's own amount if it has one, or else that of its containers, plus the overhead of its runtime. */
export function amountOfPod(pod: Pod, side: Side, resource: string): number {
  const asWhole = POD_LEVEL.test(resource) ? amountIn(pod.spec?.resources?.[side], resource) : undefined;
  const total = asWhole ?? peakOfContainers(pod, side, resource);
  // A pod with no limit stays without one.
  if (side === 'limits' && total === 0) return 0;
  return sumExactly([total, amountIn(pod.spec?.overhead, resource) ?? 0]);
}

/** The most that the containers need at any moment: while an init container runs beside the sidecars so far, or after. */
function peakOfContainers(pod: Pod, side: Side, resource: string): number {
  const amount = (list: object | undefined): number => amountIn(list, resource) ?? 0;
  const statuses = side === 'requests' ? containerStatuses(pod) : [];

  /** During a resize in place, a container holds the larger of what it had and what it asks for. */
  const whileRunning = ({ name, resources }: Container): number => {
    const status = statuses.find((each) => each.name === name);
    if (!status?.resources) return amount(resources?.[side]);
    const asked = resizeIsInfeasible(pod) ? 0 : amount(resources?.requests);
    return Math.max(asked, amount(status.resources.requests), amount(status.allocatedResources));
  };

  let sidecars = 0;
  let peak = 0;
  for (const container of pod.spec?.initContainers ?? []) {
    if (container.restartPolicy === 'Always') sidecars += whileRunning(container);
    else peak = Math.max(peak, sidecars + amount(container.resources?.[side]));
  }
  return Math.max(peak, sidecars + sumExactly((pod.spec?.containers ?? []).map(whileRunning)));
}

function resizeIsInfeasible({ status }: Pod): boolean {
  return (
    status?.conditions?.some(({ type, reason }) => type === 'PodResizePending' && reason === 'Infeasible') ?? false
  );
}

function amountIn(list: object | undefined, resource: string): number | undefined {
  return parseQuantity(own(list, resource) as string | undefined);
}
