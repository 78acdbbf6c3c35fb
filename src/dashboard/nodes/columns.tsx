import type { JSX } from 'preact';
import type { NodeColumn, NodeRowFragment } from '../generated/operations.ts';
import { clusterColumn } from '../list/List.tsx';
import type { Column } from '../list/Table.tsx';
import { Link } from '../ui/Link.tsx';
import { Clipped } from '../ui/Output.tsx';
import { keyOf, opening } from '../view/dialogs.ts';
import type { Scope } from '../view/scope.ts';
import { NodeStatus } from './NodeStatus.tsx';
import { Usage, type Use } from './Usage.tsx';

export type Row = NodeRowFragment & Partial<Use>;

export function columnsFor(scope: Scope): Column<Row, NodeColumn>[] {
  return [
    {
      title: 'Name',
      width: 'minmax(120px, 3fr)',
      sortBy: ['NAME'],
      cell: (node) => (
        <Link to={opening('node', keyOf(node))}>
          <b>{node.name}</b>
        </Link>
      ),
    },
    ...clusterColumn(scope),
    {
      title: 'Status',
      width: 'minmax(150px, 4fr)',
      sortBy: ['STATUS_TEXT'],
      cell: (node) => (
        <>
          <NodeStatus node={node} />
          {node.taints?.map((taint) => (
            <Taint key={taint} taint={taint} />
          ))}
        </>
      ),
    },
    { title: 'Roles', sortBy: ['ROLES'], cell: ({ roles }) => roles?.join(', ') || '–' },
    { title: 'Zone', sortBy: ['ZONE'], cell: ({ zone }) => zone ?? '–' },
    {
      title: 'Version',
      sortBy: ['KUBELET_VERSION'],
      cell: ({ kubeletVersion }) => kubeletVersion ?? '–',
    },
    amountColumn('CPU', 'used', 'CPU_USED_RATIO', ({ cpu, cpuUsed }) => ({ ...cpu, amount: cpuUsed })),
    amountColumn('CPU', 'requested', 'CPU_REQUESTED_RATIO', ({ cpu }) => ({ ...cpu, amount: cpu?.requested })),
    amountColumn('Memory', 'used', 'MEMORY_USED_RATIO', ({ memory, memoryUsed }) => ({
      ...memory,
      amount: memoryUsed,
    })),
    amountColumn('Memory', 'requested', 'MEMORY_REQUESTED_RATIO', ({ memory }) => ({
      ...memory,
      amount: memory?.requested,
    })),
  ];
}

function amountColumn(
  of: 'CPU' | 'Memory',
  side: 'used' | 'requested',
  ratio: NodeColumn,
  read: (node: Row) => { amount?: number | null; allocatable?: number | null },
): Column<Row, NodeColumn> {
  return {
    title: `${of} ${side}`,
    width: side === 'used' ? 'minmax(88px, 1.8fr)' : 'minmax(132px, 2.4fr)',
    sortBy: [ratio],
    largestFirst: true,
    cell: (node) => <Usage {...{ of, side }} {...read(node)} />,
  };
}

/** The prefix of Kubernetes' own taints would fill the column. The Node's dialog has them in full. */
function Taint({ taint }: { taint: string }): JSX.Element {
  return (
    <small>
      <Clipped text={taint.replace(/^node(-role)?\.kubernetes\.io\//, '')} />
    </small>
  );
}
