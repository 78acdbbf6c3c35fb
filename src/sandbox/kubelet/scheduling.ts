// The part of kube-scheduler that the sandbox needs. It honours readiness, cordons, taints, `nodeSelector`, required
// node affinity (by which a DaemonSet names each pod's Node) and requested CPU and memory. It ignores pod affinity,
// spread constraints and volumes.
import type { Node, Pod } from '../../kube/builtins.ts';
import { conditionIsTrue } from '../../kube/status.ts';
import { parseQuantity } from '../../query/quantity.ts';

/** A Node, and the pods on it that have not ended. */
export interface Candidate {
  node: Node;
  pods: Pod[];
}

export type Placement = { node: string } | { unschedulable: string };

interface Requirement {
  key: string;
  operator: string;
  values?: string[];
}

type Taint = NonNullable<NonNullable<Node['spec']>['taints']>[number];

const CORDON: Taint = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };

export function isReady(node: Node): boolean {
  return conditionIsTrue(node, 'Ready');
}

/** Of the Nodes that fit, takes the one with the fewest pods of the same owner, and then the one with the most free CPU. */
export function place(pod: Pod, candidates: Candidate[]): Placement {
  const obstacles = candidates.map((candidate) => obstacle(pod, candidate));
  const siblings = ({ pods }: Candidate): number => pods.filter((other) => ownerOf(other) === ownerOf(pod)).length;
  const [best] = candidates
    .filter((_, index) => !obstacles[index])
    .sort((a, b) => siblings(a) - siblings(b) || shareRequested(a, 'cpu') - shareRequested(b, 'cpu'));
  if (best) return { node: best.node.metadata.name };
  const counts = [...new Set(obstacles)].map((why) => `${obstacles.filter((each) => each === why).length} ${why}`);
  return { unschedulable: `0/${candidates.length} nodes are available: ${counts.sort().join(', ')}.` };
}

/** Why the pod cannot go to this Node, in kube-scheduler's words. */
function obstacle(pod: Pod, { node, pods }: Candidate): string | undefined {
  if (!isReady(node)) return 'node(s) were not ready';
  if (node.spec?.unschedulable && !tolerates(pod, CORDON)) return 'node(s) were unschedulable';
  if (node.spec?.taints?.some((taint) => !tolerates(pod, taint))) return 'node(s) had untolerated taint(s)';
  if (!selects(pod, node)) return "node(s) didn't match Pod's node affinity/selector";
  const lacking = ['cpu', 'memory'].find((name) => shareRequested({ node, pods: [...pods, pod] }, name) > 1);
  return lacking && `Insufficient ${lacking}`;
}

function tolerates({ spec }: Pod, taint: Taint): boolean {
  return (
    taint.effect === 'PreferNoSchedule' ||
    (spec?.tolerations ?? []).some(
      ({ key, operator, value, effect }) =>
        (!key || key === taint.key) &&
        (!effect || effect === taint.effect) &&
        (operator === 'Exists' || value === taint.value),
    )
  );
}

function selects({ spec }: Pod, { metadata: { name, labels = {} } }: Node): boolean {
  const terms = spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const matchesTerm = terms?.some(
    ({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.every((each) => meets(labels[each.key], each)) && matchFields.every((each) => meets(name, each)),
  );
  return (
    (matchesTerm ?? true) && Object.entries(spec?.nodeSelector ?? {}).every(([key, value]) => labels[key] === value)
  );
}

function meets(value: string | undefined, { operator, values = [] }: Requirement): boolean {
  const listed = value !== undefined && values.includes(value);
  const outcomes: Record<string, boolean> = {
    In: listed,
    NotIn: !listed,
    Exists: value !== undefined,
    DoesNotExist: value === undefined,
    Gt: Number(value) > Number(values[0]),
    Lt: Number(value) < Number(values[0]),
  };
  return outcomes[operator] ?? false;
}

/** A Node that does not say what it can allocate has room for everything. */
function shareRequested({ node, pods }: Candidate, resource: string): number {
  const allocatable = parseQuantity(node.status?.allocatable?.[resource] ?? '0');
  const requested = pods
    .flatMap(({ spec }) => spec?.containers ?? [])
    .reduce((sum, { resources }) => sum + (parseQuantity(resources?.requests?.[resource] ?? '0') ?? 0), 0);
  return allocatable ? requested / allocatable : 0;
}

function ownerOf({ metadata }: Pod): string | undefined {
  return metadata.ownerReferences?.[0]?.uid;
}
