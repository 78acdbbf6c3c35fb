// The drains that this page has started. A drain evicts only while its request lasts, so the request is kept here,
// where closing a dialog does not end it. Leaving the page does, and so does signing out.
import type { JSX } from 'preact';
import type { Answer } from '../../api/answer.ts';
import { connection } from '../../api/connection.ts';
import { stream } from '../../api/stream.ts';
import { DrainDocument, type DrainMutation, type DrainMutationVariables } from '../../generated/operations.ts';
import { createStore, useStore } from '../../store.ts';
import { type Status, StatusBadge } from '../../ui/Badge.tsx';
import { Link } from '../../ui/Link.tsx';
import { askBeforeLeaving } from '../../ui/leaving.ts';
import { Subject } from '../../ui/Names.tsx';
import { dismiss, report } from '../../ui/Reports.tsx';
import { type Key, opening } from '../../view/dialogs.ts';
import type { DrainedPod } from './pods.ts';

const WAIT_SECONDS = 600;

/** The kinds of pod that a drain evicts only if it is told to. */
export type Consent = Pick<DrainMutationVariables, 'force' | 'deleteEmptyDirData'>;

export interface Drain {
  planned: DrainedPod[];
  stop(): void;
  /** Set once it is over. It is empty if the user stopped it. */
  outcome?: Answer<DrainMutation>;
}

const drains = createStore<Readonly<Record<string, Drain | undefined>>>({});

const idOf = ({ cluster, name }: Key): string => `drain ${cluster} ${name}`;

connection.listen(() => {
  if (connection.get().state !== 'signed out') return;
  for (const drain of Object.values(drains.get())) drain?.stop();
  drains.set({});
});

export function useDrain(target: Key): Drain | undefined {
  return useStore(drains)[idOf(target)];
}

export function startDrain(target: Key, consent: Consent, planned: DrainedPod[]): void {
  const id = idOf(target);
  if (drains.get()[id]) return;
  const variables = { cluster: target.cluster, name: target.name, ...consent, waitSeconds: WAIT_SECONDS };
  const hangUp = stream<DrainMutation>({ query: DrainDocument.toString(), variables }, end);
  const mayLeave = askBeforeLeaving();

  function show(drain: Drain): void {
    drains.set({ ...drains.get(), [id]: drain });
    report(id, <Subject target={target} />, <Summary target={target} drain={drain} />);
  }

  function end(outcome: Answer<DrainMutation>): void {
    hangUp();
    mayLeave();
    show({ planned, stop() {}, outcome });
  }

  show({ planned, stop: () => end({}) });
}

/** Forgets a drain that is over, so that the next one starts with a preview. */
export function forgetDrain(target: Key): void {
  const id = idOf(target);
  if (!drains.get()[id]?.outcome) return;
  drains.set({ ...drains.get(), [id]: undefined });
  dismiss(id);
}

export function statusOf({ outcome }: Drain): Status {
  if (!outcome) return { label: 'Draining', tone: 'busy' };
  if (outcome.data?.run?.phase === 'SUCCEEDED') return { label: 'Drained', tone: 'good' };
  return outcome.data || outcome.errors ? { label: 'Not drained', tone: 'bad' } : { label: 'Stopped', tone: 'warn' };
}

function Summary({ target, drain }: { target: Key; drain: Drain }): JSX.Element {
  return (
    <span>
      <StatusBadge {...statusOf(drain)} /> <Link to={opening('drain', target)}>Open the drain</Link>
    </span>
  );
}
