import type { JSX } from 'preact';
import { mutate } from '../api/mutate.ts';
import { PatchDocument, type RunCause, type RunFragment } from '../generated/operations.ts';
import { type Column, Table } from '../list/Table.tsx';
import { Action } from '../ui/Action.tsx';
import { StatusBadge } from '../ui/Badge.tsx';
import { Facts } from '../ui/Facts.tsx';
import { HEALTH } from '../ui/health.ts';
import { Link } from '../ui/Link.tsx';
import { Message } from '../ui/Message.tsx';
import { useWrite } from '../ui/useWrite.tsx';
import { navigate } from '../view/address.ts';
import { type DialogName, keyOf, opening } from '../view/dialogs.ts';
import { healthMessageOf } from './healthMessage.ts';
import { Commit, RunStatus } from './RunStatus.tsx';
import { useRefusalTo, useRefusalToTrigger } from './rights.ts';
import { ShownRun } from './ShownRun.tsx';
import type { GitJobDetails } from './types.ts';

const CAUSES: Record<RunCause, string> = { TRIGGER: 'Trigger', COMMIT: 'New commit', CHANGE: 'Created or edited' };

const RUNS: Column<RunFragment>[] = [
  {
    title: 'Started',
    cell: ({ id, startedAt, done }) => (
      <Link to={{ run: id }}>{startedAt ? new Date(startedAt).toLocaleString() : done ? 'Never' : 'Not yet'}</Link>
    ),
  },
  { title: 'Phase', cell: (run) => <RunStatus run={run} /> },
  { title: 'Commit', cell: ({ commit }) => <Commit commit={commit} /> },
  { title: 'Cause', cell: ({ cause }) => (cause ? CAUSES[cause] : '–') },
  { title: 'Triggered by', cell: ({ triggeredBy }) => triggeredBy ?? '–' },
];

/** A GitJob's health, what can be done to it, and its runs. Without `runId` it follows whichever run is current. */
export function GitJobOverview({ gitJob, runId }: { gitJob: GitJobDetails; runId?: string }): JSX.Element {
  const { _health, runs } = gitJob;
  const message = healthMessageOf(gitJob);
  const shown = runId ?? gitJob.run?.id;
  const facts = {
    Health: _health && <StatusBadge {...HEALTH[_health]} />,
    Repository: gitJob.repo,
    Branch: gitJob.branch,
    Revision: gitJob.revision,
    Commit: gitJob.commit && <Commit commit={gitJob.commit} />,
  };
  // The run below already says why it failed, or what it is waiting for.
  const toldByRun = shown === gitJob.run?.id && gitJob.run?.message && message?.includes(gitJob.run.message);
  return (
    <>
      <Facts facts={facts} />
      {_health && message && !toldByRun && (
        <Message tone={_health === 'READY' ? 'warn' : HEALTH[_health].tone} text={message} />
      )}
      <Actions gitJob={gitJob} />
      {shown && <ShownRun key={shown} gitJob={gitJob} id={shown} />}
      {runs && (
        <section>
          <h3>
            Runs <span class="total">{runs.length}</span>
          </h3>
          <Table label="Runs" columns={RUNS} items={runs} selected={shown} />
        </section>
      )}
    </>
  );
}

function Actions({ gitJob }: { gitJob: GitJobDetails }): JSX.Element {
  const target = keyOf(gitJob);
  const mayNotPatch = useRefusalTo('patch', gitJob);
  const pausing = useWrite(target, gitJob.paused ? 'Not resumed' : 'Not paused');
  const open = (dialog: DialogName) => (): void => navigate(opening(dialog, target));

  function togglePause(): void {
    const patch = { metadata: { annotations: { 'kubegate.dev/paused': gitJob.paused ? null : 'true' } } };
    void pausing.send(() => mutate(PatchDocument, { ...target, patch }));
  }

  return (
    <>
      <div class="actions">
        <Action class="primary" refusal={useRefusalToTrigger(gitJob)} onPress={open('trigger')}>
          Trigger…
        </Action>
        <Action refusal={mayNotPatch} onPress={togglePause}>
          {gitJob.paused ? 'Resume' : 'Pause'}
        </Action>
        <Action refusal={mayNotPatch} onPress={open('edit')}>
          Edit
        </Action>
        <Action class="danger" refusal={useRefusalTo('delete', gitJob)} onPress={open('delete')}>
          Delete
        </Action>
      </div>
      {pausing.failure}
    </>
  );
}
