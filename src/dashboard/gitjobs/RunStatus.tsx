import type { JSX } from 'preact';
import type { RunFragment, RunPhase } from '../generated/operations.ts';
import { Age } from '../ui/Age.tsx';
import { Badge, type Status } from '../ui/Badge.tsx';

const PHASES: Record<RunPhase, Status> = {
  PENDING: { label: 'Pending', tone: 'warn' },
  RUNNING: { label: 'Running', tone: 'busy' },
  SUCCEEDED: { label: 'Succeeded', tone: 'good' },
  FAILED: { label: 'Failed', tone: 'bad' },
  SUPERSEDED: { label: 'Superseded', tone: 'plain' },
};

export function statusOf({ phase, cancelled }: RunFragment): Status {
  return cancelled ? { label: 'Cancelled', tone: 'plain' } : PHASES[phase];
}

/** `muted` keeps an old success from looking green beside a GitJob that is failing now. */
export function RunStatus({ run, muted }: { run: RunFragment; muted?: boolean }): JSX.Element {
  const { label, tone } = statusOf(run);
  const at = run.finishedAt ?? run.startedAt;
  return (
    <>
      <Badge tone={muted && tone === 'good' ? 'plain' : tone}>{label}</Badge>{' '}
      {at && (
        <small>
          <Age since={at} /> {run.finishedAt && 'ago'}
        </small>
      )}
    </>
  );
}

export function Commit({ commit }: { commit: string | null }): JSX.Element {
  if (!commit) return <>–</>;
  // A revision can also be a tag.
  return <code title={commit}>{/^[0-9a-f]{40,}$/.test(commit) ? commit.slice(0, 7) : commit}</code>;
}
