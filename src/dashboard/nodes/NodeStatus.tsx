import type { JSX } from 'preact';
import type { NodeRowFragment } from '../generated/operations.ts';
import { Badge, type Status, StatusBadge } from '../ui/Badge.tsx';

export const READY: Status = { label: 'Ready', tone: 'good' };
export const NOT_READY: Status = { label: 'Not ready', tone: 'bad' };
export const CORDONED: Status = { label: 'Cordoned', tone: 'warn' };

export function NodeStatus({ node }: { node: NodeRowFragment }): JSX.Element {
  return (
    <span class="badges">
      <StatusBadge {...(node.ready ? READY : NOT_READY)} />{' '}
      {node.schedulable === false && <StatusBadge {...CORDONED} />}
      {node.pressure?.map((condition) => (
        <Badge key={condition} tone="warn">
          {condition}
        </Badge>
      ))}
    </span>
  );
}
