// A trigger, from the press of the button to the end of its run. It is followed in a report and not in its row,
// because a trigger changes the GitJob's health, which can take the row out of the list.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { codeOf, type Problem } from '../api/answer.ts';
import { mutate } from '../api/mutate.ts';
import { useLive } from '../api/useLive.ts';
import { FollowRunDocument, type GitJobRowFragment, TriggerDocument } from '../generated/operations.ts';
import { createStore, useStore } from '../store.ts';
import { Action } from '../ui/Action.tsx';
import { Caveats } from '../ui/Caveats.tsx';
import { Link } from '../ui/Link.tsx';
import { Subject } from '../ui/Names.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Clipped } from '../ui/Output.tsx';
import { dismiss, report } from '../ui/Reports.tsx';
import { type Key, keyOf, opening, pathOf } from '../view/dialogs.ts';
import { RunStatus } from './RunStatus.tsx';
import { useRefusalToTrigger } from './rights.ts';

/** A second press this soon after the reply is a slip, and would replace the run that the first one began. */
const REPEAT_GUARD_MS = 2000;
const SUCCESS_SHOWN_MS = 8000;

/** The GitJobs, by `reportId`, that cannot be triggered again yet. */
const held = createStore<readonly string[]>([]);

const reportId = (target: Key): string => `trigger ${target.cluster} ${pathOf(target)}`;

/** randomUUID is missing from a page that is served over plain HTTP. */
export const newIdempotencyKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export function TriggerButton({ gitJob }: { gitJob: GitJobRowFragment }): JSX.Element {
  const target = keyOf(gitJob);
  const justTriggered = useStore(held).includes(reportId(target));
  const refusal = useRefusalToTrigger(gitJob) ?? (justTriggered && 'Just triggered.');
  return (
    <Action refusal={refusal} onPress={() => trigger(target, newIdempotencyKey())}>
      Trigger
    </Action>
  );
}

async function trigger(target: Key, idempotencyKey: string): Promise<void> {
  const id = reportId(target);
  if (held.get().includes(id)) return;
  const release = (): void => held.set(held.get().filter((other) => other !== id));
  const show = (content: JSX.Element): void => report(id, <Subject target={target} />, content);
  held.set([...held.get(), id]);
  show(<span class="quiet">Triggering…</span>);
  const { data, problem } = await mutate(TriggerDocument, { ...target, idempotencyKey });
  if (data?.run) {
    followInReport(target, data.run.id);
    setTimeout(release, REPEAT_GUARD_MS);
  } else {
    show(<NotTriggered problem={problem} retry={() => trigger(target, idempotencyKey)} />);
    release();
  }
}

export function followInReport(target: Key, runId: string): void {
  report(reportId(target), <Subject target={target} />, <TriggeredRun key={runId} target={target} id={runId} />);
}

/** A success goes away by itself. Any other outcome stays until it is dismissed. */
function TriggeredRun({ target, id }: { target: Key; id: string }): JSX.Element {
  const answer = useLive(FollowRunDocument, { id });
  const run = answer.data?.run;
  const succeeded = run?.phase === 'SUCCEEDED';
  useEffect(() => {
    const timer = succeeded ? setTimeout(() => dismiss(reportId(target)), SUCCESS_SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [succeeded]);
  return (
    <>
      <span>
        {run ? <RunStatus run={run} /> : 'Triggered.'} <Link to={opening('gitjob', target, id)}>Open the run</Link>
      </span>
      {run?.message && <Clipped text={run.message} />}
      <Caveats answer={answer} partial cluster={target.cluster} />
    </>
  );
}

function NotTriggered({ problem, retry }: { problem?: Problem; retry(): void }): JSX.Element {
  return (
    <>
      {codeOf(problem) === 'OUTCOME_UNKNOWN' ? (
        <Notice tone="warn" title="Not confirmed">
          The run may have started. Trying again here is safe: it will not start a second one.
        </Notice>
      ) : (
        <Notice tone="bad" title="Not triggered">
          {problem?.message}
        </Notice>
      )}
      <button type="button" onClick={retry}>
        Try again
      </button>
    </>
  );
}
