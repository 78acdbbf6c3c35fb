import type { JSX } from 'preact';
import { useLive } from '../api/useLive.ts';
import { FollowRunDocument, RunLogsDocument } from '../generated/operations.ts';
import { Caveats } from '../ui/Notice.tsx';
import { Output } from '../ui/Output.tsx';
import { RunStatus, statusOf } from './RunStatus.tsx';

const TAIL_LINES = 1000;

/** One run's outcome and log. The log has a subscription of its own, because it takes more rights and more time. */
export function RunOutput({ id }: { id: string }): JSX.Element {
  const followed = useLive(FollowRunDocument, { id });
  const run = followed.data?.run;
  const answer = useLive(RunLogsDocument, { id, tailLines: TAIL_LINES });
  const logs = answer.data?.run?.logs;
  const absent = answer.loading ? 'Loading…' : run?.done ? 'No log. A log lasts as long as its pod.' : 'No log yet.';
  return (
    <section class="run" aria-label="Run">
      <h3>Run {run && <RunStatus run={run} />}</h3>
      {run?.message && (
        <p class={`notice message ${statusOf(run).tone}`}>
          <Output text={run.message} />
        </p>
      )}
      <Caveats answer={answer} partial={Boolean(run)} />
      {logs && (
        <div class="logs" role="log" aria-label="Logs" aria-live="off">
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
