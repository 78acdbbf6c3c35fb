import type { JSX } from 'preact';
import { useLive } from '../api/useLive.ts';
import { GitJobDetailsDocument } from '../generated/operations.ts';
import { Caveats } from '../ui/Caveats.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { navigate } from '../view/address.ts';
import { closeDialog, type DialogName, type Key, opening } from '../view/dialogs.ts';
import { CancelForm } from './form/CancelForm.tsx';
import { DeleteForm } from './form/DeleteForm.tsx';
import { EditForm } from './form/EditForm.tsx';
import { TriggerForm } from './form/TriggerForm.tsx';
import { GitJobOverview } from './GitJobOverview.tsx';

const VERBS = { gitjob: '', edit: 'Edit', trigger: 'Trigger', cancel: 'Cancel the run of', delete: 'Delete' };

export function isOfGitJob(dialog: DialogName | undefined): dialog is keyof typeof VERBS {
  return dialog !== undefined && Object.hasOwn(VERBS, dialog);
}

interface Props {
  dialog: keyof typeof VERBS;
  target: Key;
  /** The id of the run to show, in place of the current one. */
  run?: string;
}

/** The dialogs of one GitJob, which share its subscription. Closing a form returns to the overview. */
export function OpenGitJob({ dialog, target, run }: Props): JSX.Element {
  const answer = useLive(GitJobDetailsDocument, target);
  const gitJob = answer.data?.gitJobs?.items[0];
  const isForm = dialog !== 'gitjob';
  return (
    <Dialog
      key={dialog}
      title={VERBS[dialog]}
      subject={target}
      wide={!isForm}
      onClose={isForm && gitJob ? () => navigate(opening('gitjob', target, run)) : closeDialog}
    >
      {!(isForm && gitJob) && <Caveats answer={answer} partial={Boolean(gitJob)} cluster={target.cluster} />}
      {gitJob && dialog === 'gitjob' && <GitJobOverview gitJob={gitJob} runId={run} />}
      {gitJob && dialog === 'edit' && <EditForm gitJob={gitJob} />}
      {gitJob && dialog === 'trigger' && <TriggerForm gitJob={gitJob} />}
      {gitJob && dialog === 'cancel' && run && <CancelForm key={run} target={target} id={run} />}
      {dialog === 'delete' && <DeleteForm target={target} exists={Boolean(gitJob)} />}
      {!gitJob && !answer.errors && (
        <p class="placeholder">{answer.loading ? 'Loading…' : 'There is no such GitJob.'}</p>
      )}
    </Dialog>
  );
}
