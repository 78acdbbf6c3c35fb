import type { JSX } from 'preact';
import { useLive } from '../api/useLive.ts';
import { GitJobDetailsDocument } from '../generated/operations.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Caveats } from '../ui/Notice.tsx';
import { navigate } from '../view/address.ts';
import { closeDialog, type Key, opening, pathOf } from '../view/dialogs.ts';
import type { Scope } from '../view/scope.ts';
import { DeleteForm } from './form/DeleteForm.tsx';
import { EditForm } from './form/EditForm.tsx';
import { TriggerForm } from './form/TriggerForm.tsx';
import { GitJobOverview } from './GitJobOverview.tsx';

const VERBS = { gitjob: '', edit: 'Edit ', trigger: 'Trigger ', delete: 'Delete ' };

interface Props {
  dialog: keyof typeof VERBS;
  target: Key;
  /** The id of the run to show, in place of the current one. */
  run?: string;
  scope: Scope;
}

/** The dialogs of one GitJob, which share its subscription. Closing a form returns to the overview. */
export function OpenGitJob({ dialog, target, run, scope }: Props): JSX.Element {
  const answer = useLive(GitJobDetailsDocument, target);
  const gitJob = answer.data?.gitJobs?.items[0];
  const isForm = dialog !== 'gitjob';
  return (
    <Dialog
      key={dialog}
      title={VERBS[dialog] + pathOf(target)}
      cluster={scope.several && target.cluster}
      wide={!isForm}
      onClose={isForm && gitJob ? () => navigate(opening('gitjob', target)) : closeDialog}
    >
      {!(isForm && gitJob) && <Caveats answer={answer} partial={Boolean(gitJob)} />}
      {gitJob && dialog === 'gitjob' && <GitJobOverview gitJob={gitJob} runId={run} />}
      {gitJob && dialog === 'edit' && <EditForm gitJob={gitJob} />}
      {gitJob && dialog === 'trigger' && <TriggerForm gitJob={gitJob} />}
      {dialog === 'delete' && <DeleteForm target={target} exists={Boolean(gitJob)} />}
      {!gitJob && !answer.errors && (
        <p class="placeholder">{answer.loading ? 'Loading…' : 'There is no such GitJob.'}</p>
      )}
    </Dialog>
  );
}
