import type { JSX } from 'preact';
import type { NodeColumn, NodeRowFragment } from '../generated/operations.ts';
import { clusterColumn } from '../list/List.tsx';
import type { Column } from '../list/Table.tsx';
import { Link } from '../ui/Link.tsx';
import { Clipped } from '../ui/Output.tsx';
import { keyOf, opening } from '../view/dialogs.ts';
import type { Scope } from '../view/scope.ts';
import { NodeStatus } from './NodeStatus.tsx';
import { Usage } from './Usage.tsx';

export function columnsFor(scope: Scope): Column<NodeRowFragment, NodeColumn>[] {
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
    {
      title: 'CPU requested',
      width: 'minmax(116px, 2fr)',
      sortBy: ['CPU_REQUESTED_RATIO'],
      largestFirst: true,
      cell: ({ cpu }) => <Usage of="CPU" {...cpu} />,
    },
    {
      title: 'Memory requested',
      width: 'minmax(132px, 2fr)',
      sortBy: ['MEMORY_REQUESTED_RATIO'],
      largestFirst: true,
      cell: ({ memory }) => <Usage of="Memory" {...memory} />,
    },
  ];
}

/** The prefix of Kubernetes' own taints would fill the column. The Node's dialog has them in full. */
function Taint({ taint }: { taint: string }): JSX.Element {
  return (
    <small>
      <Clipped text={taint.replace(/^node(-role)?\.kubernetes\.io\//, '')} />
    </small>
  );
}
