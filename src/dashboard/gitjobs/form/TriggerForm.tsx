import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { mutate } from '../../api/mutate.ts';
import { TriggerDocument } from '../../generated/operations.ts';
import { navigate } from '../../view/address.ts';
import { keyOf, opening } from '../../view/dialogs.ts';
import { followInReport, newIdempotencyKey } from '../triggers.tsx';
import type { GitJobDetails } from '../types.ts';
import { Form } from './Form.tsx';

export function TriggerForm({ gitJob }: { gitJob: GitJobDetails }): JSX.Element {
  const target = keyOf(gitJob);
  // Pressing again after a lost reply repeats the key, and so starts no second run. Another revision is another run.
  const [formKey] = useState(newIdempotencyKey);
  return (
    <Form
      id={`trigger ${gitJob.id}`}
      initial={{ revision: '' }}
      button="Trigger"
      failureTitle="Not triggered"
      subject={() => target}
      send={async ({ revision }) => {
        const idempotencyKey = formKey + revision;
        const answer = await mutate(TriggerDocument, { ...target, revision: revision || undefined, idempotencyKey });
        if (answer.data?.run) followInReport(target, answer.data.run.id);
        return answer;
      }}
      done={({ data }) => navigate(opening('gitjob', target, data?.run?.id), { replace: true })}
    >
      <small>A revision is for this run alone. Without one, it runs what the GitJob follows.</small>
    </Form>
  );
}
