import type { JSX } from 'preact';
import { mutate } from '../../api/mutate.ts';
import { DeleteDocument } from '../../generated/operations.ts';
import { Action } from '../../ui/Action.tsx';
import { useWrite } from '../../ui/useWrite.tsx';
import { closeDialog, type Key } from '../../view/dialogs.ts';

/** It stays mounted when the GitJob is gone, because the subscription can learn that before the reply comes. */
export function DeleteForm({ target, exists }: { target: Key; exists: boolean }): JSX.Element | null {
  const write = useWrite(target, 'Not deleted');
  if (!exists) return null;
  return (
    <div class="fields">
      <p>This removes the GitJob with its runs and their logs, and stops a run that is under way.</p>
      {write.failure}
      <footer>
        <Action class="primary danger" onPress={() => write.send(() => mutate(DeleteDocument, target), closeDialog)}>
          Delete
        </Action>
      </footer>
    </div>
  );
}
