import type { JSX } from 'preact';
import { mutate } from '../../api/mutate.ts';
import { useLive } from '../../api/useLive.ts';
import { CancelDocument, FollowRunDocument } from '../../generated/operations.ts';
import { Action } from '../../ui/Action.tsx';
import { Caveats } from '../../ui/Caveats.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { useWrite } from '../../ui/useWrite.tsx';
import { navigate } from '../../view/address.ts';
import { type Key, opening } from '../../view/dialogs.ts';
import { Commit, RunStatus } from '../RunStatus.tsx';

/** Asks before a running Job is stopped. It is about this one run, whichever becomes the current one meanwhile. */
export function CancelForm({ target, id }: { target: Key; id: string }): JSX.Element {
  const answer = useLive(FollowRunDocument, { id });
  const run = answer.data?.run;
  const write = useWrite(target, 'Not cancelled');
  const back = (): void => navigate(opening('gitjob', target, id), { replace: true });
  return (
    <div class="fields">
      <Caveats answer={answer} partial={Boolean(run)} cluster={target.cluster} />
      {run && (
        <>
          <Facts
            facts={{
              Run: <RunStatus run={run} />,
              Commit: <Commit commit={run.commit} />,
              'Triggered by': run.triggeredBy,
            }}
          />
          <p>This stops its Job wherever it is, and undoes nothing. If a run is waiting, that one starts next.</p>
          {write.failure}
          <footer>
            <Action
              class="primary danger"
              refusal={run.done && 'It has ended.'}
              onPress={() => write.send(() => mutate(CancelDocument, { id }), back)}
            >
              Stop the Job
            </Action>
          </footer>
        </>
      )}
    </div>
  );
}
