import type { JSX } from 'preact';
import { useLive } from '../api/useLive.ts';
import {
  type NodeColumn,
  NodeCountsDocument,
  type NodeRowFragment,
  NodesDocument,
  NodeTotalDocument,
  type NodeWhere,
} from '../generated/operations.ts';
import { countOf, type Filter } from '../list/Counts.tsx';
import { CLUSTER_COLUMN, List } from '../list/List.tsx';
import type { Column } from '../list/Table.tsx';
import { useView } from '../list/useView.ts';
import { wordsOf } from '../list/words.ts';
import { Link } from '../ui/Link.tsx';
import { Clipped } from '../ui/Output.tsx';
import { keyOf, opening, useOpenDialog } from '../view/dialogs.ts';
import type { Scope } from '../view/scope.ts';
import { NodeDialog } from './NodeDialog.tsx';
import { CORDONED, NOT_READY, NodeStatus, READY } from './NodeStatus.tsx';
import { Usage } from './Usage.tsx';

const COLUMNS: Column<NodeRowFragment, NodeColumn>[] = [
  {
    title: 'Name',
    sortBy: ['NAME'],
    cell: (node) => (
      <Link to={opening('node', keyOf(node))}>
        <b>{node.name}</b>
      </Link>
    ),
  },
  CLUSTER_COLUMN,
  { title: 'Status', sortBy: ['STATUS_TEXT'], cell: (node) => <NodeStatus node={node} /> },
  {
    title: 'Taints',
    cell: ({ taints }) => (taints?.length ? taints.map((taint) => <Taint key={taint} taint={taint} />) : '–'),
  },
  { title: 'Roles', sortBy: ['ROLES'], cell: ({ roles }) => roles?.join(', ') || '–' },
  { title: 'Zone', sortBy: ['ZONE'], cell: ({ zone }) => zone ?? '–' },
  { title: 'Version', sortBy: ['KUBELET_VERSION'], cell: ({ kubeletVersion }) => kubeletVersion ?? '–' },
  {
    title: 'CPU requested',
    sortBy: ['CPU_REQUESTED_RATIO'],
    largestFirst: true,
    cell: ({ cpu }) => <Usage of="CPU" {...cpu} />,
  },
  {
    title: 'Memory requested',
    sortBy: ['MEMORY_REQUESTED_RATIO'],
    largestFirst: true,
    cell: ({ memory }) => <Usage of="Memory" {...memory} />,
  },
];

const FILTERS = {
  notReady: { ...NOT_READY, where: { ready: { eq: false } } },
  pressure: { label: 'Under pressure', tone: 'warn', where: { pressure: { contains: 'Pressure' } } },
  cordoned: { ...CORDONED, where: { schedulable: { eq: false } } },
  ready: { ...READY, where: { ready: { eq: true } } },
} satisfies Record<string, Filter<NodeWhere>>;

export function Nodes({ scope }: { scope: Scope }): JSX.Element {
  const view = useView('nodes', COLUMNS);
  const found = { ...scope.listArguments, search: searchFor(view.search) };
  const where = Object.values(FILTERS).find(({ label }) => label === view.filter)?.where;
  const answer = useLive(NodesDocument, { ...found, where, ...view.page });
  const groups = useLive(NodeCountsDocument, found).data?.nodes;
  const underPressure = useLive(NodeTotalDocument, { ...found, where: FILTERS.pressure.where }).data?.nodes;
  const counts = [
    { ...FILTERS.notReady, count: countOf(groups?.ready, false) },
    { ...FILTERS.pressure, count: underPressure?.totalCount },
    { ...FILTERS.cordoned, count: countOf(groups?.schedulable, false) },
    { ...FILTERS.ready, count: countOf(groups?.ready, true) },
  ];
  const { dialog, key } = useOpenDialog(scope.home);
  return (
    <>
      <List title="Nodes" empty="There are no Nodes." columns={COLUMNS} {...{ scope, counts, view, answer }} />
      {dialog === 'node' && <NodeDialog key={JSON.stringify(key)} target={key} scope={scope} />}
    </>
  );
}

/** The `search` argument for a text. What the page calls cordoned, the API calls SchedulingDisabled, as kubectl does. */
function searchFor(text: string): string | undefined {
  const words = wordsOf(text).map((word) => word.replace(/^cordoned$/i, 'SchedulingDisabled'));
  return words.join(' ') || undefined;
}

/** The prefix of Kubernetes' own taints would fill the column. The Node's dialog has them in full. */
function Taint({ taint }: { taint: string }): JSX.Element {
  return (
    <small>
      <Clipped text={taint.replace(/^node(-role)?\.kubernetes\.io\//, '')} />
    </small>
  );
}
