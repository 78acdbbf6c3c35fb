/** What Nodes and pods are measured to use, as `kubectl top` shows it. */
import type { Plugin } from '../../api/plugin.ts';
import { NODES, type Node, PODS } from '../../kube/builtins.ts';
import { type Metrics, NODE_METRICS, POD_METRICS } from '../../kube/metrics.ts';
import { type KubeObject, keyOf, type ResourceRef, resourceName } from '../../kube/object.ts';
import type { Column, SampledRelation } from '../../model/kind.ts';
import { parseRareQuantity } from '../../query/quantity.ts';
import { amountOf } from './node.ts';

const UNITS = { cpu: 'cores', memory: 'bytes' };
/** Nanocores and bytes in one unit. These are whole numbers, which add up exactly. */
const STEPS = { cpu: 1e9, memory: 1 };
type Resource = keyof typeof UNITS;

/** All that is kept of an item of the metrics API. */
type Sample = Record<Resource, number | undefined>;

const NODE_USAGE = usageIn(NODE_METRICS);
const POD_USAGE = usageIn(POD_METRICS);

export const USAGE: Plugin[] = [
  {
    group: NODES.group,
    plural: NODES.plural,
    columns: [used(NODE_USAGE, 'cpu'), used(NODE_USAGE, 'memory'), usedRatio('cpu'), usedRatio('memory')],
  },
  { group: PODS.group, plural: PODS.plural, columns: [used(POD_USAGE, 'cpu'), used(POD_USAGE, 'memory')] },
];

function usageIn(target: ResourceRef): SampledRelation {
  const key = ({ metadata }: KubeObject): string[] => [keyOf(metadata)];
  const sampled = { reduce: toSample, installHint: 'Install metrics-server.' };
  return { name: 'usage', target, index: key, values: key, sampled };
}

function toSample(metrics: Metrics): Sample {
  return { cpu: totalIn(metrics, 'cpu'), memory: totalIn(metrics, 'memory') };
}

/** A Node has one usage, and a pod one for each container. */
function totalIn(metrics: Metrics, resource: Resource): number | undefined {
  let steps: number | undefined;
  for (const { usage } of metrics.containers ?? [metrics]) {
    const amount = parseRareQuantity(usage?.[resource] ?? '');
    if (amount !== undefined) steps = (steps ?? 0) + Math.round(amount * STEPS[resource]);
  }
  return steps && steps / STEPS[resource];
}

function used(from: SampledRelation, resource: Resource, what = `In ${UNITS[resource]}, as in kubectl top.`): Column {
  return {
    name: `${resource}Used`,
    type: 'Float',
    description: `${what} Null with no sample. It needs the right to list ${resourceName(from.target)}.`,
    from,
    onRequest: true,
    value: (_, [sample]) => (sample as Sample | undefined)?.[resource],
  };
}

function usedRatio(resource: Resource): Column<Node> {
  const amount = used(NODE_USAGE, resource, `The ${resource} that is used, divided by what is allocatable.`);
  return {
    ...amount,
    name: `${resource}UsedRatio`,
    value(node, samples) {
      const [inUse, allocatable] = [amount.value(node, samples), amountOf(node, 'allocatable', resource)];
      return typeof inUse === 'number' && allocatable ? inUse / allocatable : null;
    },
  };
}
