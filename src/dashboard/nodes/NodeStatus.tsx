import type { JSX } from 'preact';
import type { NodeRowFragment } from '../generated/operations.ts';
import { Badge, type Status, StatusBadge } from '../ui/Badge.tsx';
import { HEALTH } from '../ui/health.ts';
import { Clipped } from '../ui/Output.tsx';

export const NOT_READY: Status = { label: 'Not ready', tone: 'bad' };
export const CORDONED: Status = { label: 'Cordoned', tone: 'warn' };

/** A ready kubelet does not make a healthy Node: it may have no network, or fail one of the gateway's own rules. */
export function NodeStatus({ node }: { node: NodeRowFragment }): JSX.Element {
  const health = node._health ?? 'UNKNOWN';
  return (
    <>
      <span class="badges">
        <StatusBadge {...(node.ready ? HEALTH[health] : NOT_READY)} />{' '}
        {node.schedulable === false && <StatusBadge {...CORDONED} />}
        {node.pressure?.map((condition) => (
          <Badge key={condition} tone="warn">
            {condition}
          </Badge>
        ))}
      </span>
      {node.ready && health !== 'READY' && node._healthMessage && (
        <small>
          <Clipped text={node._healthMessage} />
        </small>
      )}
    </>
  );
}
