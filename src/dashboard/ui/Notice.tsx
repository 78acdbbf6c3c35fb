import type { ComponentChildren } from 'preact';
import { type Answer, codeOf } from '../api/answer.ts';
import type { Tone } from './Badge.tsx';

export function Notice({ tone, title, children }: { tone: Tone; title: string; children: ComponentChildren }) {
  return (
    <p role="alert" class={`notice ${tone}`}>
      <strong>{title}.</strong> {children}
    </p>
  );
}

const TITLES: Record<string, string> = {
  FORBIDDEN: 'Forbidden',
  NOT_INSTALLED: 'Not installed',
  UNAVAILABLE: 'Unavailable',
};

/** All that keeps an answer from being whole and current. `partial` says that there is data despite the errors. */
export function Caveats({ answer, partial }: { answer: Answer<unknown>; partial: boolean }) {
  const staleSince = answer.extensions?.staleSince;
  // A refused field has an error for each row, so one of each code stands for all.
  const problems = new Map(answer.errors?.toReversed().map((problem) => [codeOf(problem) ?? '', problem.message]));
  return (
    <>
      {staleSince && (
        <Notice tone="warn" title="Stale">
          The gateway has not heard from the API server since {new Date(staleSince).toLocaleString()}.
        </Notice>
      )}
      {[...problems].map(([code, message]) => (
        <Notice
          key={code}
          tone={partial ? 'plain' : 'bad'}
          title={partial ? 'Partly shown' : (TITLES[code] ?? 'Error')}
        >
          {message}
        </Notice>
      ))}
    </>
  );
}
