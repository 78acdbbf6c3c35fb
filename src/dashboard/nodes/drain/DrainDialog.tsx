import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../api/answer.ts';
import { mutate } from '../../api/mutate.ts';
import { useLive } from '../../api/useLive.ts';
import { usePolled } from '../../api/usePolled.ts';
import { DrainDocument, PodsLeftDocument, type RunPhase } from '../../generated/operations.ts';
import { type Column, Table } from '../../list/Table.tsx';
import { Action } from '../../ui/Action.tsx';
import { type Status, StatusBadge } from '../../ui/Badge.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Message } from '../../ui/Message.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { navigate } from '../../view/address.ts';
import { type Key, opening } from '../../view/dialogs.ts';
import { type Consent, type Drain, forgetDrain, startDrain, statusOf, useDrain } from './drains.tsx';
import { type DrainedPod, idOf, progressOf } from './pods.ts';

const CONSENTS: [keyof Consent, string][] = [
  ['force', 'Also evict pods that nothing would replace'],
  ['deleteEmptyDirData', 'Also evict pods whose local data would be lost'],
];
const EVERYTHING: Consent = { force: true, deleteEmptyDirData: true };

const PHASES: Partial<Record<RunPhase, Status>> = {
  SUCCEEDED: { label: 'Evicted', tone: 'good' },
  RUNNING: { label: 'Terminating', tone: 'busy' },
  FAILED: { label: 'Refused', tone: 'bad' },
};

const PODS: Column<DrainedPod & { id: string }>[] = [
  { title: 'Pod', cell: ({ id }) => id },
  { title: 'Status', cell: (pod) => <StatusBadge {...statusOfPod(pod)} /> },
  { title: 'Message', cell: ({ message }) => message },
];

/** What a drain would evict, and once it is confirmed, how each pod is getting on. */
export function DrainDialog({ target }: { target: Key }): JSX.Element {
  const drain = useDrain(target);
  return (
    <Dialog title="Drain" subject={target} wide onClose={() => navigate(opening('node', target))}>
      {drain ? <Progress target={target} drain={drain} /> : <Preview target={target} />}
    </Dialog>
  );
}

async function dryRun({ cluster, name }: Key, consent: Consent): Promise<{ pods?: DrainedPod[]; problem?: Problem }> {
  const { data, problem } = await mutate(DrainDocument, { cluster, name, ...consent, dryRun: true });
  return { pods: data?.run?.objects ?? undefined, problem };
}

function Preview({ target }: { target: Key }): JSX.Element {
  const [consent, setConsent] = useState<Consent>({});
  // The first dry run tells which pods need consent, and then lists no others. The second lists them all.
  const preview = usePolled('preview', async () => {
    const plain = await dryRun(target, {});
    const causes = plain.problem?.extensions?.causes ?? [];
    return { causes, ...(causes.length > 0 ? await dryRun(target, EVERYTHING) : plain) };
  });
  if (!preview) return <p class="placeholder">Checking what would be evicted…</p>;
  const { causes, pods, problem } = preview;
  if (!pods) {
    return (
      <Notice tone="bad" title="No preview">
        {problem?.message}
      </Notice>
    );
  }

  const needed = CONSENTS.filter(([argument]) => causes.some(({ field }) => field === argument));
  const count = pods.filter(({ action }) => action === 'EVICT').length;
  return (
    <div class="fields">
      <p>
        This cordons the Node and evicts {count === 1 ? 'one pod' : `${count} pods`}. Disruption budgets hold: a blocked
        pod is tried again for ten minutes.
      </p>
      <Pods pods={pods} />
      {needed.map(([argument, label]) => (
        <label key={argument} class="notice warn consent">
          <input
            type="checkbox"
            checked={Boolean(consent[argument])}
            onChange={({ currentTarget }) => setConsent({ ...consent, [argument]: currentTarget.checked })}
          />{' '}
          <strong>{label}</strong>
          {causes.map(({ field, message }) => field === argument && <small key={message}>{message}</small>)}
        </label>
      ))}
      <footer>
        <Action
          class="primary danger"
          refusal={needed.some(([argument]) => !consent[argument]) && 'Some pods need your consent above.'}
          onPress={() => startDrain(target, consent, pods)}
        >
          Drain
        </Action>
      </footer>
    </div>
  );
}

function Progress({ target, drain }: { target: Key; drain: Drain }): JSX.Element {
  const { outcome } = drain;
  const run = outcome?.data?.run;
  const rehearsed = usePolled('progress', async () => (run ? undefined : (await dryRun(target, EVERYTHING)).pods));
  const left = useLive(PodsLeftDocument, { cluster: target.cluster, name: target.name }).data?.nodes?.items[0]?.pods;
  const present = left && left.items.length === left.totalCount ? left.items : undefined;
  const pods = run?.objects ?? progressOf(drain.planned, rehearsed, present);
  const toEvict = pods.filter(({ action }) => action === 'EVICT');
  const status = statusOf(drain);
  const message = outcome?.errors?.[0]?.message ?? run?.message;
  return (
    <div class="fields">
      <p>
        <StatusBadge {...status} /> {toEvict.filter(({ phase }) => phase === 'SUCCEEDED').length} of {toEvict.length}{' '}
        evicted. {outcome ? 'A cordon stays until you lift it.' : 'It goes on while this tab is open.'}
      </p>
      {message && <Message tone={status.tone} text={message} />}
      <Pods pods={pods} />
      <footer>
        {!outcome && (
          <button type="button" onClick={drain.stop}>
            Stop
          </button>
        )}
        {outcome && run?.phase !== 'SUCCEEDED' && <Action onPress={() => forgetDrain(target)}>Drain again…</Action>}
      </footer>
    </div>
  );
}

function Pods({ pods }: { pods: DrainedPod[] }): JSX.Element | null {
  const items = pods.map((pod) => ({ ...pod, id: idOf(pod) }));
  return items.length > 0 ? <Table label="Pods" columns={PODS} items={items} /> : null;
}

function statusOfPod({ action, phase, message }: DrainedPod): Status {
  if (action === 'LEAVE') return { label: 'Stays', tone: 'plain' };
  return PHASES[phase] ?? (message ? { label: 'Blocked', tone: 'warn' } : { label: 'To evict', tone: 'busy' });
}
