import type { JSX } from 'preact';
import { mutate } from '../../api/mutate.ts';
import { PatchDocument } from '../../generated/operations.ts';
import { navigate } from '../../view/address.ts';
import { keyOf, opening } from '../../view/dialogs.ts';
import type { GitJobDetails } from '../types.ts';
import { Form } from './Form.tsx';
import { patchOf, valuesOf } from './manifest.ts';

export function EditForm({ gitJob }: { gitJob: GitJobDetails }): JSX.Element {
  const target = keyOf(gitJob);
  return (
    <Form
      id={`edit ${gitJob.id}`}
      initial={valuesOf(gitJob)}
      button="Save"
      failureTitle="Not saved"
      subject={() => target}
      send={(_, changes) => mutate(PatchDocument, { ...target, type: 'JSON', patch: patchOf(gitJob, changes) })}
      done={() => navigate(opening('gitjob', target), { replace: true })}
    >
      <small>Saving a change starts a run. Settings that are not shown here stay as they are.</small>
    </Form>
  );
}
