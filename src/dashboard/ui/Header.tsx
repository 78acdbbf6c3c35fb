import type { ComponentChildren, JSX } from 'preact';
import { type Connection, connection, signOut } from '../api/connection.ts';
import { LAGS, type Lag, lags } from '../api/useLive.ts';
import { useViewer } from '../api/viewer.ts';
import { currentToken } from '../signIn/session.ts';
import { useStore } from '../store.ts';
import { Badge, type Tone } from './Badge.tsx';

const TONES: Record<Connection['state'] | Lag, Tone> = {
  live: 'good',
  connecting: 'plain',
  waiting: 'plain',
  stale: 'warn',
  incomplete: 'warn',
  paused: 'warn',
  disconnected: 'bad',
  'signed out': 'plain',
};

interface Props {
  /** To the other page. */
  link: { href: string; text: string };
  children?: ComponentChildren;
}

/** The top of both pages. */
export function Header({ link, children }: Props): JSX.Element {
  const { state } = useStore(connection);
  const lagging = useStore(lags).map(({ lag }) => lag);
  const shown = (state === 'live' && LAGS.find((lag) => lagging.includes(lag))) || state;
  const viewer = useViewer();
  return (
    <header class="masthead">
      <img src="icon.svg" alt="" width={26} height={26} />
      <h1>kubegate</h1>
      <span role="status" class="connection">
        <Badge tone={TONES[shown]}>{shown}</Badge>
      </span>
      {children}
      <nav>
        <a href={link.href}>{link.text}</a>
        {viewer?.username && (
          <span class="viewer clipped" title={`${viewer.username}\nGroups: ${viewer.groups?.join(', ')}`}>
            {viewer.username}
          </span>
        )}
        {currentToken() !== undefined && (
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        )}
      </nav>
    </header>
  );
}
