// A form of GitJob fields. What is typed is kept in the tab as a draft until it has been saved or discarded, so that
// Escape, Back, a reload and an expired sign-in lose nothing.
import type { ComponentChildren, JSX, TargetedSubmitEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { codeOf, type Problem } from '../../api/answer.ts';
import { load, save } from '../../api/tabStorage.ts';
import { useViewer } from '../../api/viewer.ts';
import { useWrite } from '../../ui/useWrite.tsx';
import type { Key } from '../../view/dialogs.ts';
import { currentDraft, type Draft, isOvertaken, withInput } from './draft.ts';
import { entriesOf, errorsOf, FIELDS, type FieldName, type Texts } from './fields.ts';
import { Input } from './Input.tsx';

interface Kept {
  draft: Draft;
  /** Who typed it. After a sign-in has expired, the next may be another user's. */
  author?: string | null;
}

interface Props<Result> {
  /** Names the draft. */
  id: string;
  /** The fields to show, with their values before any edit. */
  initial: Texts;
  /** The fields that say where to write. A draft keeps them as they were when it was begun. */
  pinned?: FieldName[];
  /** What a field offers, given what has been typed so far. */
  useChoices?(values: Texts): Partial<Record<FieldName, string[]>>;
  /** The field at fault for each code of error that comes without `causes`, and what to say there. */
  blame?: Record<string, [FieldName, string]>;
  button: string;
  failureTitle: string;
  /** What a failure is about, should the form be closed before it comes. */
  subject(values: Texts): Key;
  /** Gets trimmed values that have passed their checks, and those of them that differ from `initial`. */
  send(values: Texts, changes: Texts): Promise<Result>;
  done(result: Result, values: Texts): void;
  children?: ComponentChildren;
}

export function Form<Result extends { problem?: Problem }>(props: Props<Result>): JSX.Element {
  const { initial, pinned = [] } = props;
  const storedAs = `form ${props.id}`;
  const user = useViewer()?.username;
  const [kept, setKept] = useState(() => load<Kept>(storedAs));
  const draft = kept && (!user || !kept.author || kept.author === user) ? currentDraft(kept.draft, initial) : {};
  const [wasKept, setWasKept] = useState(kept !== undefined);
  const restored = wasKept && Object.values(draft).some(({ text, was }) => text !== was);
  const [errors, setErrors] = useState<Texts>({});
  const [submissions, setSubmissions] = useState(0);
  const typed: Texts = Object.fromEntries(
    entriesOf(initial).map(([name, value]) => [name, draft[name]?.text ?? value]),
  );
  const values: Texts = Object.fromEntries(entriesOf(typed).map(([name, value]) => [name, value.trim()]));
  const choices = props.useChoices?.(values);
  const write = useWrite(props.subject(values), props.failureTitle);

  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const target = submissions > 0 ? '[aria-invalid=true]' : 'input';
    // Deferred, because the dialog around a new form opens after this effect and takes the focus.
    queueMicrotask(() => form.current?.querySelector<HTMLElement>(target)?.focus());
  }, [submissions]);

  function keep(next: Kept | undefined): void {
    setKept(next);
    setWasKept(restored && next !== undefined);
    save(storedAs, next);
  }

  function warningAt(name: FieldName): string | undefined {
    if (isOvertaken(draft[name], initial[name]))
      return `Somebody has changed this to "${initial[name]}" meanwhile. Saving replaces that.`;
    const isElsewhere = restored && pinned.includes(name) && initial[name] && typed[name] !== initial[name];
    return isElsewhere ? 'As in your draft, and not as the page is set now.' : undefined;
  }

  function showErrors(found: Texts): void {
    setErrors(found);
    setSubmissions((count) => count + 1);
  }

  async function request(): Promise<Result> {
    const changes = Object.fromEntries(entriesOf(values).filter(([name, value]) => value !== initial[name]?.trim()));
    const result = await props.send(values, changes);
    if (result.problem) showErrors(errorsFrom(result.problem, props));
    // By now the form may have been opened again, with a newer draft.
    else if (JSON.stringify(load(storedAs)) === JSON.stringify(kept)) save(storedAs, undefined);
    return result;
  }

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const found = errorsOf(values, initial);
    showErrors(found);
    if (Object.keys(found).length === 0) void write.send(request, (result) => props.done(result, values));
  }

  function discard(): void {
    keep(undefined);
    setErrors({});
    form.current?.querySelector('input')?.focus();
  }

  const toldAtFields = write.problem && Object.keys(errorsFrom(write.problem, props)).length > 0;
  return (
    <form ref={form} class="fields" noValidate onSubmit={submit}>
      {entriesOf(typed).map(([name, value]) => (
        <Input
          key={name}
          {...{ name, value }}
          choices={choices?.[name]}
          error={errors[name]}
          warning={warningAt(name)}
          onInput={(text) => {
            keep({ draft: withInput(draft, initial, pinned, name, text), author: user ?? kept?.author });
            setErrors({ ...errors, [name]: undefined });
          }}
        />
      ))}
      {props.children}
      {!toldAtFields && write.failure}
      <footer>
        {restored && (
          <>
            <small>What you typed before was kept.</small>
            <button type="button" onClick={discard}>
              Discard
            </button>
          </>
        )}
        <button type="submit" class="primary" aria-disabled={write.busy}>
          {props.button}
        </button>
      </footer>
    </form>
  );
}

/** A refusal as errors at the fields. It is empty unless every cause has a field, and the whole message is shown then. */
function errorsFrom(problem: Problem, { initial, blame }: Pick<Props<unknown>, 'initial' | 'blame'>): Texts {
  const blamed = blame?.[codeOf(problem) ?? ''];
  if (blamed) return Object.fromEntries([blamed]);
  const names = entriesOf(initial).map(([name]) => name);
  const placed = (problem.extensions?.causes ?? []).map(({ field, message }) => [
    names.find((name) => field === name || field === FIELDS[name].path),
    message,
  ]);
  return placed.every(([name]) => name) ? Object.fromEntries(placed) : {};
}
