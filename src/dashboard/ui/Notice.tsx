import type { ComponentChildren, JSX } from 'preact';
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
