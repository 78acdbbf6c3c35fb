import { useRef, useState } from 'preact/hooks';
import { codeOf, type Problem } from '../api/answer.ts';
import { mutate } from '../api/mutate.ts';
import { TriggerDocument } from '../generated/operations.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice } from '../ui/Notice.tsx';

export function TriggerButton({ namespace, name }: { namespace: string; name: string }) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem | undefined>(undefined);
  // Kept until a trigger is known to have worked, so that pressing again after a lost reply starts no second run.
  const key = useRef<string | undefined>(undefined);

  async function trigger(): Promise<void> {
    // randomUUID is missing from a page that is served over plain HTTP.
    key.current ??= crypto.getRandomValues(new Uint32Array(4)).join('-');
    setBusy(true);
    const failure = await mutate(TriggerDocument, { namespace, name, idempotencyKey: key.current });
    if (!failure) key.current = undefined;
    setProblem(failure);
    setBusy(false);
  }

  return (
    <>
      {/* The second click of a double click would replace the run that the first began. */}
      <button type="button" aria-disabled={busy} onClick={({ detail }) => !busy && detail < 2 && trigger()}>
        Trigger
      </button>
      {problem && (
        <Dialog title={`Trigger ${namespace}/${name}`} onClose={() => setProblem(undefined)}>
          {codeOf(problem) === 'OUTCOME_UNKNOWN' ? (
            <Notice tone="warn" title="Not confirmed">
              The run may have started. Pressing Trigger again is safe: it will not start a second one.
            </Notice>
          ) : (
            <Notice tone="bad" title="Not triggered">
              {problem.message}
            </Notice>
          )}
        </Dialog>
      )}
    </>
  );
}
