import { useState } from 'preact/hooks';
import { codeOf, type Problem } from '../api/answer.ts';
import { mutate } from '../api/mutate.ts';
import { TriggerDocument } from '../generated/operations.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice } from '../ui/Notice.tsx';

/** randomUUID is missing from a page that is served over plain HTTP. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export function TriggerButton({ namespace, name }: { namespace: string; name: string }) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<{ problem: Problem; idempotencyKey: string } | undefined>(undefined);

  async function trigger(idempotencyKey: string): Promise<void> {
    if (busy) return;
    setBusy(true);
    const problem = await mutate(TriggerDocument, { namespace, name, idempotencyKey });
    setFailure(problem && { problem, idempotencyKey });
    setBusy(false);
  }

  return (
    <>
      {/* The second click of a double click would replace the run that the first began. */}
      <button type="button" aria-disabled={busy} onClick={({ detail }) => detail < 2 && trigger(newKey())}>
        Trigger
      </button>
      {failure && (
        <Dialog title={`Trigger ${namespace}/${name}`} onClose={() => setFailure(undefined)}>
          {codeOf(failure.problem) === 'OUTCOME_UNKNOWN' ? (
            <Notice tone="warn" title="Not confirmed">
              The run may have started. Trying again here is safe: it will not start a second one.
            </Notice>
          ) : (
            <Notice tone="bad" title="Not triggered">
              {failure.problem.message}
            </Notice>
          )}
          <button type="button" class="primary" aria-disabled={busy} onClick={() => trigger(failure.idempotencyKey)}>
            Try again
          </button>
        </Dialog>
      )}
    </>
  );
}
