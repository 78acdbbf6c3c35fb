// The page's one WebSocket. It reconnects for as long as the page is open, unless what it lacks is a token.
import { type Client, CloseCode, createClient } from 'graphql-ws/client';
import { useLayoutEffect, useState } from 'preact/hooks';
import { codeOf, type Problem } from './answer.ts';
import { credentials, ENDPOINT, storedToken, storeToken } from './credentials.ts';

export type Connection =
  | { state: 'live'; client: Client }
  | { state: 'connecting' | 'disconnected' }
  | { state: 'paused'; reason: string }
  | { state: 'signed out'; rejected: boolean };

const HEARTBEAT_MS = 5000;
const SILENCE_MS = 15_000;
const LONGEST_RETRY_MS = 5000;
const TRY_AGAIN_LATER = 1013;

let current: Connection = { state: 'connecting' };
let client: Client | undefined;
let timer: number | undefined;
let failures = 0;
const listeners = new Set<(connection: Connection) => void>();

export function useConnection(): Connection {
  const [connection, setConnection] = useState(current);
  useLayoutEffect(() => {
    listeners.add(setConnection);
    return () => listeners.delete(setConnection);
  }, []);
  return connection;
}

export function signIn(token: string): void {
  storeToken(token);
  connect();
}

export function signOut(rejected = false): void {
  storeToken(null);
  hangUp({ state: 'signed out', rejected });
}

export function connect(): void {
  hangUp(current);
  const own: Client = createClient({
    url: ENDPOINT.href.replace(/^http/, 'ws'),
    connectionParams: credentials,
    lazy: false,
    retryAttempts: 0,
    connectionAckWaitTimeout: SILENCE_MS,
    on: { connected: () => heartbeat(own) },
    onNonLazyError: (event) => own === client && closed(event as Partial<CloseEvent>),
  });
  client = own;
}

/** A quiet subscription looks the same as a dead socket, or as one paused because rights cannot be checked. So ask. */
function heartbeat(own: Client): void {
  after(SILENCE_MS, () => own.terminate());
  function answered(problem?: Problem): void {
    if (own !== client) return;
    failures = 0;
    after(HEARTBEAT_MS, () => heartbeat(own));
    if (codeOf(problem) === 'UNAUTHENTICATED') signOut(true);
    else if (problem) publish({ state: 'paused', reason: problem.message });
    else if (current.state !== 'live' || current.client !== own) publish({ state: 'live', client: own });
  }
  own.subscribe(
    { query: '{ __typename }' },
    { next: () => answered(), error: (errors) => Array.isArray(errors) && answered(errors[0]), complete() {} },
  );
}

function closed({ code, reason = '' }: Partial<CloseEvent>): void {
  if (code === CloseCode.Forbidden) {
    signOut(storedToken() !== null);
    return;
  }
  hangUp(code === TRY_AGAIN_LATER ? { state: 'paused', reason } : { state: 'disconnected' });
  // The random part keeps all open pages from returning to a restarted gateway at once.
  after(Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2), connect);
}

function hangUp(next: Connection): void {
  const last = client;
  client = undefined;
  clearTimeout(timer);
  last?.terminate();
  publish(next);
}

function after(ms: number, action: () => void): void {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function publish(next: Connection): void {
  current = next;
  for (const listener of listeners) listener(next);
}
