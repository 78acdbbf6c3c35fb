import type { TargetedSubmitEvent } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { codeOf, type Problem } from '../api/answer.ts';
import { mutate } from '../api/mutate.ts';
import { CreateDocument } from '../generated/operations.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice } from '../ui/Notice.tsx';
import { FIELDS, type Field, manifestOf } from './manifest.ts';

/** The field at fault, for errors that come without `causes`. */
const BLAMED: Record<string, Field> = { ALREADY_EXISTS: FIELDS.name, NOT_FOUND: FIELDS.namespace };

export function CreateDialog({ onClose }: { onClose(): void }) {
  const form = useRef<HTMLFormElement>(null);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem | undefined>(undefined);
  useEffect(() => {
    if (problem) form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [problem]);

  async function submit(event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    const failure = await mutate(CreateDocument, { input: manifestOf(new FormData(event.currentTarget)) });
    setProblem(failure);
    setBusy(false);
    if (!failure) onClose();
  }

  const causes = problem
    ? (problem.extensions?.causes ?? [{ field: BLAMED[codeOf(problem) ?? '']?.path, message: problem.message }])
    : [];
  const allPlaced = causes.every(({ field }) => Object.values(FIELDS).some(({ path }) => path === field));
  return (
    <Dialog title="New GitJob" onClose={onClose}>
      <form ref={form} class="create" onSubmit={submit}>
        {Object.entries(FIELDS).map(([name, field]) => (
          <Input
            key={name}
            name={name}
            {...field}
            error={causes.find((cause) => cause.field === field.path)?.message}
          />
        ))}
        {!allPlaced && (
          <Notice tone="bad" title={codeOf(problem) === 'OUTCOME_UNKNOWN' ? 'Not confirmed' : 'Not created'}>
            {problem?.message}
          </Notice>
        )}
        <button type="submit" class="primary" aria-disabled={busy}>
          Create
        </button>
      </form>
    </Dialog>
  );
}

function Input({ name, label, example, optional, multiline, error }: Field & { name: string; error?: string }) {
  const id = useId();
  const Control = multiline ? 'textarea' : 'input';
  return (
    <div class={`field ${name}`}>
      <label for={id}>
        {label} {optional && <small>optional</small>}
      </label>
      <Control
        {...{ id, name }}
        placeholder={example}
        required={!optional}
        spellcheck={false}
        autocapitalize="none"
        aria-invalid={error !== undefined}
        aria-describedby={error && `${id}-error`}
      />
      {error && (
        <p id={`${id}-error`} class="field-error">
          {error}
        </p>
      )}
    </div>
  );
}
