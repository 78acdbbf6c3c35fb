// The outcomes of the user's actions, in a corner of the page. They are kept here and not in a row or a dialog,
// because the row can leave the list, and the dialog can be closed, before the outcome is known.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { codeOf, type Problem } from '../api/answer.ts';
import { createStore, useStore } from '../store.ts';
import { Notice } from './Notice.tsx';

const reports = createStore<ReadonlyMap<string, { subject: ComponentChildren; content: ComponentChildren }>>(new Map());

/** Replaces any earlier report with this id. */
export function report(id: string, subject: ComponentChildren, content: ComponentChildren): void {
  reports.set(new Map(reports.get()).set(id, { subject, content }));
}

export function dismiss(id: string): void {
  reports.set(new Map([...reports.get()].filter(([other]) => other !== id)));
}

export function Reports(): JSX.Element {
  // This mounts at each sign-in, and whatever is here by then is about the last user's actions.
  useLayoutEffect(() => reports.set(new Map()), []);
  return (
    <aside class="reports" aria-label="Your actions" aria-live="polite">
      {[...useStore(reports)].map(([id, { subject, content }]) => (
        <div key={id} class="report">
          <b>{subject}</b>
          {content}
          <button type="button" class="dismiss" aria-label="Dismiss" onClick={() => dismiss(id)}>
            ×
          </button>
        </div>
      ))}
    </aside>
  );
}

/** A write that did not succeed. `title` is for one that certainly failed: a lost reply says that instead. */
export function Failure({ title, problem }: { title: string; problem: Problem }): JSX.Element {
  const unknown = codeOf(problem) === 'OUTCOME_UNKNOWN';
  return (
    <Notice tone={unknown ? 'warn' : 'bad'} title={unknown ? 'Not confirmed' : title}>
      {problem.message}
    </Notice>
  );
}
