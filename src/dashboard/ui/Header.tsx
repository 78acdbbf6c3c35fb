import { type Connection, signOut } from '../api/connection.ts';
import { storedToken } from '../api/credentials.ts';
import { Badge, type Tone } from './Badge.tsx';

type State = Exclude<Connection['state'], 'signed out'>;

const TONES: Record<State, Tone> = { live: 'good', connecting: 'plain', paused: 'warn', disconnected: 'bad' };

export function Header({ state }: { state: State }) {
  return (
    <header class="masthead">
      <img src="icon.svg" alt="" width={26} height={26} />
      <h1>kubegate</h1>
      <span role="status" class="connection">
        <Badge tone={TONES[state]}>{state}</Badge>
      </span>
      <nav>
        <a href="graphql">GraphiQL</a>
        {storedToken() !== null && (
          <button type="button" onClick={() => signOut()}>
            Sign out
          </button>
        )}
      </nav>
    </header>
  );
}
