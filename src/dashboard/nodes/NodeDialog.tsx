import type { JSX } from 'preact';
import { useSeesAll } from '../api/rights.ts';
import { useLive } from '../api/useLive.ts';
import { NodeDetailsDocument, type NodeDetailsSubscription } from '../generated/operations.ts';
import { type Column, Table } from '../list/Table.tsx';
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
import { Usage } from './Usage.tsx';

type Node = NonNullable<NodeDetailsSubscription['nodes']>['items'][number];
type Condition = NonNullable<NonNullable<Node['status']>['conditions']>[number] & { id: string };
type Pod = NonNullable<Node['pods']>['items'][number];
type Event = NonNullable<Node['events']>['items'][number];

const age = (since: string | null): JSX.Element | string => (since ? <Age since={since} /> : '–');

const CONDITIONS: Column<Condition>[] = [
  { title: 'Condition', cell: ({ id }) => id },
  { title: 'Status', cell: (condition) => <Badge tone={toneOf(condition)}>{condition.status}</Badge> },
  { title: 'Message', cell: ({ reason, message }) => <Output text={message ?? reason ?? '–'} /> },
  { title: 'Age', cell: ({ lastTransitionTime }) => age(lastTransitionTime) },
];

const PODS: Column<Pod>[] = [
  { title: 'Pod', cell: ({ namespace, name }) => `${namespace}/${name}` },
  {
    title: 'Status',
    cell: ({ _health, statusText }) => <Badge tone={_health ? HEALTH[_health].tone : 'plain'}>{statusText}</Badge>,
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
  const facts = {
    Status: <NodeStatus node={node} />,
    Roles: node.roles?.join(', '),
    Zone: node.zone,
    Type: node.instanceType,
    Address: node.internalIP,
    Version: node.kubeletVersion,
    Age: age(node.createdAt),
    'CPU requested': <Usage of="CPU" {...node.cpu} />,
    'Memory requested': <Usage of="Memory" {...node.memory} />,
    Taints: node.taints?.join(', '),
  };
  return (
    <>
      <Facts facts={facts} />
      <NodeActions node={node} />
      <Part title="Conditions" columns={CONDITIONS} list={{ items: conditions, totalCount: conditions.length }} />
      <Part title="Pods" columns={PODS} list={node.pods} whole={seesAllPods} />
      <Part title="Events" columns={EVENTS} list={node.events} whole={seesAllEvents} />
    </>
  );
}

interface PartProps<Item> {
  title: string;
  columns: Column<Item>[];
  list: { items: Item[]; totalCount: number } | null;
  /** False where the caller's rights may hide some. */
  whole?: boolean;
}

function Part<Item extends { id: string }>({
  title,
  columns,
  list,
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
        <Table label={title} columns={columns} items={items} />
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
