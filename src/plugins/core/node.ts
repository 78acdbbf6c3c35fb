import { NODES, type Node, PODS, type Pod } from '../../kube/builtins.ts';
import { own } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import { type Column, inDefaultSet, type KindDefinition, type ManyRelation } from '../../model/kind.ts';
import { parseQuantity } from '../../query/quantity.ts';
import { totalOf } from './podResources.ts';
import { texts } from './tableColumns.ts';

const byNode: Index<Pod> = ({ spec }) => (spec?.nodeName ? [spec.nodeName] : []);

export const PODS_ON_NODE: ManyRelation<Node> = {
  name: 'pods',
  description: 'The pods that are bound to this Node, finished ones included.',
  target: PODS,
  index: byNode,
  values: ({ metadata }) => [metadata.name],
};

export const NODE: KindDefinition<Node> = {
  ...inDefaultSet({ ...NODES, eager: true }),
  many: [PODS_ON_NODE],
  // A Node is cordoned or labelled above all when it is not healthy.
  rollout: { provedByStoring: true },
  // An autoscaler's finalizer can hold it for hours, while its pods leave.
  worksUntilGone: true,
  columns: [
    {
      name: 'ready',
      type: 'Boolean',
      description: 'Whether its Ready condition is True.',
      value: (node) => readiness(node) === 'True',
    },
    {
      name: 'schedulable',
      type: 'Boolean',
      description: 'False when it is cordoned.',
      value: ({ spec }) => !spec?.unschedulable,
    },
    { name: 'roles', type: 'StringList', description: "kubectl's ROLES.", value: roles },
    { name: 'statusText', type: 'String', description: "kubectl's STATUS.", value: statusText },
    {
      name: 'kubeletVersion',
      type: 'String',
      sortsAsVersion: true,
      value: ({ status }) => status?.nodeInfo?.kubeletVersion || null,
    },
    {
      name: 'internalIP',
      type: 'String',
      value: ({ status }) => status?.addresses?.find(({ type }) => type === 'InternalIP')?.address,
    },
    label('zone', 'topology.kubernetes.io/zone', 'failure-domain.beta.kubernetes.io/zone'),
    label('instanceType', 'node.kubernetes.io/instance-type', 'beta.kubernetes.io/instance-type'),
    amount('cpuCapacity', 'capacity', 'cpu', 'cores'),
    amount('cpuAllocatable', 'allocatable', 'cpu', 'cores'),
    amount('memoryCapacity', 'capacity', 'memory', 'bytes'),
    amount('memoryAllocatable', 'allocatable', 'memory', 'bytes'),
    texts('pressure', 'The pressure conditions that are True, such as MemoryPressure.', ({ status }) =>
      status?.conditions?.flatMap(({ type, status }) => (status === 'True' && type.endsWith('Pressure') ? type : [])),
    ),
    texts('taints', 'Each as key=value:Effect.', ({ spec }) =>
      spec?.taints?.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`),
    ),
    { ...requested('podCount', 'pods', 'How many of its pods have not finished.'), type: 'Int64' },
    requested('cpuRequested', 'cpu', 'In cores, by its unfinished pods.'),
    requested('memoryRequested', 'memory', 'In bytes, by its unfinished pods.'),
    requestedRatio('cpuRequestedRatio', 'cpu'),
    requestedRatio('memoryRequestedRatio', 'memory'),
  ],
};

/** In cores, bytes or units; undefined when the Node reports no such resource. */
export function amountOf({ status }: Node, which: 'capacity' | 'allocatable', resource: string): number | undefined {
  return parseQuantity(own(status?.[which], resource) as string | undefined);
}

function readiness({ status }: Node): string | undefined {
  return status?.conditions?.findLast(({ type }) => type === 'Ready')?.status;
}

function statusText(node: Node): string {
  const ready = readiness(node);
  const text = ready === undefined ? 'Unknown' : ready === 'True' ? 'Ready' : 'NotReady';
  return node.spec?.unschedulable ? `${text},SchedulingDisabled` : text;
}

const ROLE_PREFIX = 'node-role.kubernetes.io/';

function roles({ metadata: { labels = {} } }: Node): string[] {
  const named = Object.keys(labels).flatMap((key) =>
    key.startsWith(ROLE_PREFIX) ? key.slice(ROLE_PREFIX.length) : [],
  );
  return [...new Set([...named, labels['kubernetes.io/role'] ?? ''])].filter(Boolean).sort();
}

function label(name: string, key: string, olderKey: string): Column<Node> {
  return {
    name,
    type: 'String',
    description: `The label ${key}, or else ${olderKey}.`,
    value: ({ metadata: { labels } }) => labels?.[key] ?? labels?.[olderKey],
  };
}

function amount(name: string, which: 'capacity' | 'allocatable', resource: string, unit: string): Column<Node> {
  return { name, type: 'Float', description: `In ${unit}.`, value: (node) => amountOf(node, which, resource) };
}

function requested(name: string, resource: string, description: string): Column<Node> {
  return {
    name,
    type: 'Float',
    description: `${description} It needs the right to list all pods.`,
    from: PODS_ON_NODE,
    onRequest: true,
    value: (_, pods) => totalOf(pods, 'requests', resource),
  };
}

function requestedRatio(name: string, resource: string): Column<Node> {
  return {
    ...requested(name, resource, `The ${resource} that is requested, divided by what is allocatable.`),
    value(node, pods) {
      const allocatable = amountOf(node, 'allocatable', resource);
      return allocatable ? totalOf(pods, 'requests', resource) / allocatable : null;
    },
  };
}
