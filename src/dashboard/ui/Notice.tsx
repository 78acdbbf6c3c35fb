import type { ComponentChildren, JSX } from 'preact';
import { type Answer, codeOf } from '../api/answer.ts';
import { connection } from '../api/connection.ts';
import { useStore } from '../store.ts';
import type { Tone } from './Badge.tsx';

interface Props {
  tone: Tone;
  title: string;
  children?: ComponentChildren;
}

export function Notice({ tone, title, children }: Props): JSX.Element {
  return (
    <div role="alert" class={`notice ${tone}`}>
      <strong>{title}.</strong> {children}
    </div>
  );
}

/** Says why nothing is being updated, if that is so. */
export function ConnectionNotice(): JSX.Element | null {
  const current = useStore(connection);
  if (current.state === 'paused') {
    return (
      <Notice tone="warn" title="Updates are paused">
        {current.reason}
      </Notice>
    );
  }
  if (current.state !== 'disconnected') return null;
  return (
    <Notice tone="bad" title="The gateway cannot be reached">
      Nothing below is being updated. Reconnecting…
    </Notice>
  );
}

const TITLES: Record<string, string> = {
  FORBIDDEN: 'Forbidden',
  NOT_INSTALLED: 'Not installed',
  UNAUTHENTICATED: 'Not signed in',
  UNAVAILABLE: 'Unavailable',
};

interface CaveatsProps {
  answer: Answer<unknown>;
  /** There is data despite the errors. */
  partial: boolean;
  /** The clusters to name if the answer is stale. The answer itself says only since when. */
  staleClusters?: string[];
}

/** All that keeps an answer from being whole and current. */
export function Caveats({ answer, partial, staleClusters = [] }: CaveatsProps): JSX.Element {
  const staleSince = answer.extensions?.staleSince;
  // A refused field has an error for each row, so one of each code stands for all.
  const problems = new Map(answer.errors?.toReversed().map((problem) => [codeOf(problem) ?? '', problem.message]));
  return (
    <>
      {staleSince && (
        <Notice tone="warn" title="Stale">
          The gateway has not heard from {staleClusters.join(', ') || 'an API server'} since{' '}
          {new Date(staleSince).toLocaleString()}.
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
