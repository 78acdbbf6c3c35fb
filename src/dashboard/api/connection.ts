// The page's one WebSocket, and whether it can be trusted right now.
//
//   connecting     No answer yet since the page loaded.
//   live           The gateway answered the last heartbeat.
//   paused         It answers, but cannot check the caller's rights, so subscriptions send nothing.
//   disconnected   The socket is closed or silent. It is opened again for as long as the page is open.
//   signed out     The gateway wants a token. A pasted one leaves this state only once the gateway has accepted it.
import { type Client, CloseCode, createClient } from 'graphql-ws/client';
import { credentials, currentToken, endSession, keepPastedToken, renewIfDue, takeProblem } from '../signIn/session.ts';
import { createStore, useStore } from '../store.ts';
import { ENDPOINT } from './addresses.ts';
import { codeOf, type Problem } from './answer.ts';

export interface SignedOut {
  state: 'signed out';
  problem?: string;
  /** A pasted token is waiting for the gateway's verdict. */
  checking?: boolean;
}

export type Connection =
  | { state: 'live'; client: Client }
  | { state: 'connecting' | 'disconnected' }
  | { state: 'paused'; reason: string }
  | SignedOut;

const HEARTBEAT_MS = 2000;
/** After this long without an answer, the page stops saying that it is live. */
const OVERDUE_MS = 4000;
/** After this long, the socket is replaced. */
const SILENCE_MS = 15_000;
const LONGEST_RETRY_MS = 5000;
const TRY_AGAIN_LATER = 1013;
const REJECTED = 'The cluster did not accept the token. It may have expired.';

export const connection = createStore<Connection>({ state: 'connecting' });

let client: Client | undefined;
/** The token with which `client` connected. */
let sentToken: string | undefined;
/** A pasted token that the gateway has not judged yet. */
let candidate: string | undefined;
let timers: number[] = [];
let failures = 0;

/** Undefined unless the connection is live. */
export function useClient(): Client | undefined {
  const current = useStore(connection);
  return current.state === 'live' ? current.client : undefined;
}

export function start(): void {
  const problem = takeProblem();
  if (problem) signOut(problem);
  else connect();
}

export function signIn(token: string): void {
  candidate = token;
  connection.set({ state: 'signed out', checking: true });
  connect();
}

export function signOut(problem?: string): void {
  candidate = undefined;
  endSession();
  hangUp();
  connection.set({ state: 'signed out', problem });
}

function connect(): void {
  hangUp();
  const own: Client = createClient({
    url: ENDPOINT.href.replace(/^http/, 'ws'),
    async connectionParams() {
      await renewIfDue();
      sentToken = candidate ?? currentToken();
      return credentials(sentToken);
    },
    lazy: false,
    retryAttempts: 0,
    on: { connected: () => own === client && heartbeat(own) },
    onNonLazyError: (event) => own === client && closed(event as Partial<CloseEvent>),
  });
  client = own;
  expectAnswer();
}

/** A quiet subscription looks the same as a dead socket, or as one paused because rights cannot be checked. So ask. */
function heartbeat(own: Client): void {
  expectAnswer();
  function answered(problem?: Problem): void {
    if (own !== client) return;
    failures = 0;
    schedule([HEARTBEAT_MS, () => heartbeat(own)]);
    if (codeOf(problem) === 'UNAUTHENTICATED') void refused();
    else if (problem) interrupted({ state: 'paused', reason: problem.message });
    else accepted(own);
  }
  own.subscribe(
    { query: '{ __typename }' },
    { next: () => answered(), error: (errors) => Array.isArray(errors) && answered(errors[0]), complete() {} },
  );
}

function accepted(own: Client): void {
  if (candidate !== undefined) keepPastedToken(candidate);
  candidate = undefined;
  const current = connection.get();
  if (current.state !== 'live' || current.client !== own) connection.set({ state: 'live', client: own });
  // A socket keeps the token that it began with, so a renewed token needs a new socket.
  void renewIfDue().then(() => own === client && currentToken() !== sentToken && connect());
}

/** The token may only have expired while the computer slept, so renewing comes before signing out. */
async function refused(): Promise<void> {
  hangUp();
  await renewIfDue();
  const token = candidate ?? currentToken();
  if (token === sentToken) signOut(token === undefined ? undefined : REJECTED);
  else connect();
}

function closed({ code, reason = '' }: Partial<CloseEvent>): void {
  if (code === CloseCode.Forbidden) {
    void refused();
    return;
  }
  hangUp();
  interrupted(code === TRY_AGAIN_LATER ? { state: 'paused', reason } : { state: 'disconnected' });
  // The random part keeps all open pages from returning to a restarted gateway at once.
  schedule([Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2), connect]);
}

function interrupted(next: Connection): void {
  const cause = next.state === 'paused' ? next.reason : 'The gateway cannot be reached.';
  const problem = `The token has not been checked yet. ${cause}`;
  connection.set(candidate === undefined ? next : { state: 'signed out', checking: true, problem });
}

function expectAnswer(): void {
  schedule([OVERDUE_MS, () => interrupted({ state: 'disconnected' })], [SILENCE_MS, () => closed({})]);
}

function hangUp(): void {
  const last = client;
  client = undefined;
  schedule();
  // Disposing waits for a socket that is still connecting, and rejects if that fails.
  Promise.resolve(last?.dispose()).catch(() => {});
  last?.terminate();
}

/** Replaces whatever was scheduled before. */
function schedule(...steps: [delayMs: number, action: () => void][]): void {
  for (const timer of timers) clearTimeout(timer);
  timers = steps.map(([delayMs, action]) => setTimeout(action, delayMs));
}
