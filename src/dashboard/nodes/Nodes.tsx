import { useLive } from '../api/useLive.ts';
import {
  type NodeColumn,
  NodeCountsDocument,
  NodesDocument,
  type NodesSubscription,
  type NodeWhere,
} from '../generated/operations.ts';
import type { Count } from '../list/Counts.tsx';
import { List } from '../list/List.tsx';
import { containing } from '../list/Search.tsx';
import type { Column } from '../list/Table.tsx';
import { useView } from '../list/useView.ts';
import { Badge, type Tone } from '../ui/Badge.tsx';
import { Usage } from './Usage.tsx';

type Node = NonNullable<NodesSubscription['list']>['items'][number];

const readiness = (ready: unknown): { label: string; tone: Tone } =>
  ready ? { label: 'Ready', tone: 'good' } : { label: 'Not ready', tone: 'bad' };

const COLUMNS: Column<Node, NodeColumn>[] = [
  { title: 'Name', sortBy: 'NAME', cell: ({ name }) => <b>{name}</b> },
  {
    title: 'Status',
    sortBy: 'STATUS_TEXT',
    cell: ({ ready, schedulable }) => (
      <>
        <Badge tone={readiness(ready).tone}>{readiness(ready).label}</Badge>{' '}
        {schedulable === false && <Badge tone="warn">Cordoned</Badge>}
      </>
    ),
  },
  { title: 'Roles', sortBy: 'ROLES', cell: ({ roles }) => roles?.join(', ') || '–' },
  { title: 'Zone', sortBy: 'ZONE', cell: ({ zone }) => zone ?? '–' },
  { title: 'Version', sortBy: 'KUBELET_VERSION', cell: ({ kubeletVersion }) => kubeletVersion ?? '–' },
  { title: 'CPU', sortBy: 'CPU_ALLOCATABLE', cell: ({ cpu }) => <Usage of="CPU" {...cpu} /> },
  { title: 'Memory', sortBy: 'MEMORY_ALLOCATABLE', cell: ({ memory }) => <Usage of="Memory" {...memory} /> },
];

export function Nodes() {
  const view = useView<NodeColumn, Count<NodeWhere>>();
  const found = containing(view.search, ['name', 'roles', 'zone', 'kubeletVersion']);
  const answer = useLive(NodesDocument, { where: { ...found, ...view.filter?.where }, ...view.page });
  const tallies = useLive(NodeCountsDocument, { where: found }).data?.nodes?.readiness ?? [];
  const counts: Count<NodeWhere>[] = tallies.map(({ value, count }) => ({
    ...readiness(value),
    count,
    where: { ready: { eq: value === true } },
  }));
  return <List title="Nodes" empty="The cluster has no Nodes." columns={COLUMNS} {...{ counts, view, answer }} />;
}
