import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useSeesAll } from '../api/rights.ts';
import { useLive } from '../api/useLive.ts';
import { NodeDetailsDocument, type NodeDetailsSubscription, PodUseDocument } from '../generated/operations.ts';
import { type Column, type Sort, type Sorting, Table } from '../list/Table.tsx';
import { Age } from '../ui/Age.tsx';
import { Badge, type Tone } from '../ui/Badge.tsx';
import { Caveats } from '../ui/Caveats.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Facts } from '../ui/Facts.tsx';
import { HEALTH } from '../ui/health.ts';
import { Output } from '../ui/Output.tsx';
import type { Key } from '../view/dialogs.ts';
import { NodeActions } from './NodeActions.tsx';
import { NodeStatus } from './NodeStatus.tsx';
import { Usage, type Use, UseNote } from './Usage.tsx';

type Node = NonNullable<NodeDetailsSubscription['nodes']>['items'][number];
type Condition = NonNullable<NonNullable<Node['status']>['conditions']>[number] & { id: string };
type Pod = NonNullable<Node['pods']>['items'][number] & Partial<Use>;
type Event = NonNullable<Node['events']>['items'][number];

const age = (since: string | null): JSX.Element | string => (since ? <Age since={since} /> : '–');

/** As kubectl top prints it. */
const amount = (value: number | null | undefined, size: number, unit: string): string =>
  value == null ? '–' : `${Math.round(value / size)}${unit}`;

const CONDITIONS: Column<Condition>[] = [
  { title: 'Condition', cell: ({ id }) => id },
  { title: 'Status', cell: (condition) => <Badge tone={toneOf(condition)}>{condition.status}</Badge> },
  { title: 'Message', cell: ({ reason, message }) => <Output text={message ?? reason ?? '–'} /> },
  { title: 'Age', cell: ({ lastTransitionTime }) => age(lastTransitionTime) },
];

const PODS: Column<Pod, keyof Use>[] = [
  { title: 'Pod', cell: ({ namespace, name }) => `${namespace}/${name}` },
  {
    title: 'Status',
    cell: ({ _health, statusText }) => <Badge tone={_health ? HEALTH[_health].tone : 'plain'}>{statusText}</Badge>,
  },
  { title: 'CPU', sortBy: ['cpuUsed'], largestFirst: true, cell: ({ cpuUsed }) => amount(cpuUsed, 0.001, 'm') },
  {
    title: 'Memory',
    sortBy: ['memoryUsed'],
    largestFirst: true,
    cell: ({ memoryUsed }) => amount(memoryUsed, 2 ** 20, 'Mi'),
  },
  { title: 'Restarts', cell: ({ restarts }) => restarts },
  { title: 'Age', cell: ({ createdAt }) => age(createdAt) },
];

const EVENTS: Column<Event>[] = [
  { title: 'Reason', cell: ({ type, reason }) => <Badge tone={type === 'Warning' ? 'warn' : 'plain'}>{reason}</Badge> },
  { title: 'Message', cell: ({ message }) => <Output text={message ?? '–'} /> },
  { title: 'Count', cell: ({ series, count }) => series?.count ?? (count || 1) },
  { title: 'Age', cell: ({ lastSeen }) => age(lastSeen) },
];

export function NodeDialog({ target }: { target: Key }): JSX.Element {
  const answer = useLive(NodeDetailsDocument, { cluster: target.cluster, name: target.name });
  const node = answer.data?.nodes?.items[0];
  return (
    <Dialog subject={target} wide>
      <Caveats answer={answer} partial={Boolean(node)} cluster={target.cluster} />
      {node && <Details node={node} />}
      {!node && !answer.errors && <p class="placeholder">{answer.loading ? 'Loading…' : 'There is no such Node.'}</p>}
    </Dialog>
  );
}

function Details({ node }: { node: Node }): JSX.Element {
  const conditions = (node.status?.conditions ?? []).map((each) => ({ ...each, id: each.id ?? '' }));
  const seesAllPods = useSeesAll(node._cluster ?? '', 'pods');
  const seesAllEvents = useSeesAll(node._cluster ?? '', 'events');
  const use = useLive(PodUseDocument, { cluster: node._cluster ?? '', name: node.name });
  const [measured] = use.data?.nodes?.items ?? [];
  const [sort, sortBy] = useState<Sort>({ title: 'Memory', descending: true });
  const pods = node.pods && { ...node.pods, items: byUse(node.pods.items, measured?.pods?.items ?? [], sort) };
  const facts = {
    Status: <NodeStatus node={node} />,
    Roles: node.roles?.join(', '),
    Zone: node.zone,
    Type: node.instanceType,
    Address: node.internalIP,
    Version: node.kubeletVersion,
    Age: age(node.createdAt),
    Taints: node.taints?.join(', '),
  };
  const amounts = {
    'CPU used': <Usage of="CPU" side="used" amount={measured?.cpuUsed} {...node.cpu} />,
    'CPU requested': <Usage of="CPU" side="requested" amount={node.cpu?.requested} {...node.cpu} />,
    'Memory used': <Usage of="Memory" side="used" amount={measured?.memoryUsed} {...node.memory} />,
    'Memory requested': <Usage of="Memory" side="requested" amount={node.memory?.requested} {...node.memory} />,
  };
  return (
    <>
      {/* First, because a cordon changes the facts, which would move them. */}
      <NodeActions node={node} />
      <Facts facts={facts} />
      <Facts facts={amounts} />
      <Part title="Conditions" columns={CONDITIONS} list={{ items: conditions, totalCount: conditions.length }} />
      <Part title="Pods" columns={PODS} list={pods} whole={seesAllPods} sorting={{ sort, sortBy }} />
      <UseNote answer={use} />
      <Part title="Events" columns={EVENTS} list={node.events} whole={seesAllEvents} />
    </>
  );
}

/** The page sorts them, because the gateway would refuse the whole list to a caller who may not see use. */
function byUse(pods: Pod[], samples: (Use & { id: string })[], { title, descending }: Sort): Pod[] {
  const field = title === 'CPU' ? 'cpuUsed' : 'memoryUsed';
  return pods
    .map((pod) => ({ ...pod, ...samples.find(({ id }) => id === pod.id) }))
    .sort((a, b) => ((a[field] ?? -1) - (b[field] ?? -1)) * (descending ? -1 : 1));
}

interface PartProps<Item> {
  title: string;
  columns: Column<Item, unknown>[];
  sorting?: Sorting;
  list: { items: Item[]; totalCount: number } | null;
  /** False where the caller's rights may hide some. */
  whole?: boolean;
}

function Part<Item extends { id: string }>({
  title,
  columns,
  list,
  sorting,
  whole = true,
}: PartProps<Item>): JSX.Element | null {
  if (!list) return null;
  const { items, totalCount } = list;
  return (
    <section>
      <h3>
        {title} <span class="total">{items.length < totalCount ? `${items.length} of ${totalCount}` : totalCount}</span>
        {!whole && totalCount > 0 && <small> that you may list</small>}
      </h3>
      {totalCount > 0 ? (
        <Table label={title} columns={columns} items={items} sorting={sorting} />
      ) : (
        <p class="quiet">{whole ? 'None.' : 'None that you may list.'}</p>
      )}
    </section>
  );
}

/** Ready is good when true, and Kubernetes' other conditions when false. An add-on's could mean either. */
function toneOf({ id, status }: Condition): Tone {
  if (id === 'Ready') return status === 'True' ? 'good' : 'bad';
  if (id === 'NetworkUnavailable' && status === 'True') return 'bad';
  return /Pressure$|^NetworkUnavailable$/.test(id) && status !== 'False' ? 'warn' : 'plain';
}
