import type { JSX } from 'preact';
import { mutate } from '../api/mutate.ts';
import { useLive } from '../api/useLive.ts';
import { CancelDocument, FollowRunDocument, type RunFragment, RunLogsDocument } from '../generated/operations.ts';
import { Action } from '../ui/Action.tsx';
import { Caveats } from '../ui/Caveats.tsx';
import { Link } from '../ui/Link.tsx';
import { Message } from '../ui/Message.tsx';
import { Output } from '../ui/Output.tsx';
import { useWrite } from '../ui/useWrite.tsx';
import { navigate } from '../view/address.ts';
import { keyOf, opening } from '../view/dialogs.ts';
import { RunStatus, statusOf } from './RunStatus.tsx';
import { useRefusalToCancel } from './rights.ts';
import type { GitJobDetails } from './types.ts';

const TAIL_LINES = 1000;

/** One run's outcome and log. The log has a subscription of its own, because it takes more rights and more time. */
export function ShownRun({ gitJob, id }: { gitJob: GitJobDetails; id: string }): JSX.Element {
  const target = keyOf(gitJob);
  const run = useLive(FollowRunDocument, { id }).data?.run;
  const answer = useLive(RunLogsDocument, { id, tailLines: TAIL_LINES });
  const logs = answer.data?.run?.logs;
  const absent = answer.loading ? 'Loading…' : run?.done ? 'No log. A log lasts as long as its pod.' : 'No log yet.';
  const mayNotCancel = useRefusalToCancel(gitJob);
  const cancelling = useWrite(target, 'Not cancelled');

  function cancel(): void {
    if (run?.phase === 'PENDING') void cancelling.send(() => mutate(CancelDocument, { id }));
    else navigate(opening('cancel', target, id));
  }

  return (
    <section class="run" aria-label="Run">
      <header>
        <h3>Run {run && <RunStatus run={run} />}</h3>
        {run && !run.done && (
          <Action refusal={mayNotCancel} does={`cancel ${run.phase}`} onPress={cancel}>
            Cancel run
          </Action>
        )}
      </header>
      {cancelling.failure}
      {run && <OtherRuns gitJob={gitJob} shown={run} />}
      {run?.message && <Message tone={statusOf(run).tone} text={run.message} />}
      <Caveats answer={answer} partial={Boolean(run)} cluster={target.cluster} />
      {logs && (
        <div class="logs tail" role="log" aria-label="Logs" aria-live="off">
          <pre>
            <Output text={logs} />
          </pre>
        </div>
      )}
      {logs && logs.split('\n').length > TAIL_LINES && <small>The last {TAIL_LINES} lines.</small>}
      {!logs && !answer.errors && <p class="quiet">{absent}</p>}
    </section>
  );
}

/** Points to a newer run than the one shown, or else to the one that it is waiting for. */
function OtherRuns({
  gitJob: { run, runs },
  shown,
}: {
  gitJob: GitJobDetails;
  shown: RunFragment;
}): JSX.Element | null {
  // Under Fleet, a trigger's id is not the one that its run has in the history.
  const place = runs?.findIndex(({ id }) => id === shown.id) ?? -1;
  if (run && (place > 0 || run.generation > shown.generation)) {
    return (
      <p class="notice busy">
        There is a newer run: <RunStatus run={run} /> <Link to={{ run: undefined }}>Show the latest</Link>
      </p>
    );
  }
  const running = shown.phase === 'PENDING' && runs?.find(({ id, phase }) => id !== shown.id && phase === 'RUNNING');
  if (!running) return null;
  return (
    <p class="notice busy">
      An earlier run is still going. <Link to={{ run: running.id }}>Show that one</Link>
    </p>
  );
}
