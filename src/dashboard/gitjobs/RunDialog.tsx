import { useConnection } from '../api/connection.ts';
import { useLive } from '../api/useLive.ts';
import { CurrentRunDocument, type CurrentRunSubscription } from '../generated/operations.ts';
import { Badge } from '../ui/Badge.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Caveats, Notice } from '../ui/Notice.tsx';
import { PHASES } from './statuses.ts';

type Run = NonNullable<NonNullable<CurrentRunSubscription['gitJobs']>['items'][number]['run']>;

const TAIL_LINES = 1000;

/** Follows whichever run is the GitJob's current one. */
export function RunDialog({ namespace, name, onClose }: { namespace: string; name: string; onClose(): void }) {
  const answer = useLive(CurrentRunDocument, { namespace, name, tailLines: TAIL_LINES });
  const run = answer.data?.gitJobs?.items[0]?.run;
  const { state } = useConnection();
  return (
    <Dialog title={`${namespace}/${name}`} onClose={onClose}>
      {state !== 'live' && (
        <Notice tone="warn" title="Not live">
          This run is not being updated.
        </Notice>
      )}
      <Caveats answer={answer} partial={Boolean(run)} />
      {run && <Facts {...run} />}
      {run?.message && <p class={`notice message ${PHASES[run.phase].tone}`}>{run.message}</p>}
      {run?.logs && (
        <div class="logs" role="log" aria-label="Logs" aria-live="off">
          <pre>{run.logs}</pre>
        </div>
      )}
      {run?.logs && run.logs.split('\n').length > TAIL_LINES && <small>The last {TAIL_LINES} lines.</small>}
      {!run?.logs && !answer.errors && (
        <p class="placeholder">{answer.loading ? 'Loading…' : run ? 'No logs.' : 'This GitJob is gone.'}</p>
      )}
    </Dialog>
  );
}

function Facts({ phase, generation, commit, startedAt, finishedAt }: Run) {
  const time = (at: string | null) => at && new Date(at).toLocaleString();
  const facts = {
    Phase: <Badge tone={PHASES[phase].tone}>{PHASES[phase].label}</Badge>,
    Generation: generation,
    Started: time(startedAt),
    Finished: time(finishedAt),
    Commit: commit && <code>{commit}</code>,
  };
  return (
    <dl>
      {Object.entries(facts).map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}
