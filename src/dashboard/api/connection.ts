// The page's one WebSocket, and whether it can be trusted right now.
//
//   connecting     No answer yet since the page loaded.
//   live           The gateway answered the last heartbeat.
//   paused         It answers, but cannot check the caller's token or rights, so subscriptions send nothing.
//   disconnected   The socket is closed or silent. It is opened again for as long as the page is open.
//   signed out     The gateway wants a token. A pasted one leaves this state only once the gateway has accepted it.
import { type Client, CloseCode, createClient } from 'graphql-ws/client';
import {
  credentials,
  currentToken,
  dropCredential,
  endSessions,
  isRenewalDue,
  keepPastedToken,
  renewIfDue,
  takeProblem,
} from '../signIn/session.ts';
import { createStore, useStore } from '../store.ts';
import { SOCKET } from './addresses.ts';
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
const REJECTED = 'The gateway did not accept the token. It may have expired.';
const SLOW = 'The gateway is waiting for an API server to confirm your access.';
const RENEWING = 'Your sign-in has expired, and is being renewed.';
const PROVIDER_DOWN =
  'Your sign-in has expired, and the identity provider cannot be reached to renew it. Trying again…';

export const connection = createStore<Connection>({ state: 'connecting' });

let client: Client | undefined;
let socket: WebSocket | undefined;
/** Whether the gateway has answered the ping that went with the latest question. */
let hasPonged = false;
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
  if (problem) askForToken(problem);
  else connect();
}

export function signIn(token: string): void {
  candidate = token;
  connection.set({ state: 'signed out', checking: true });
  connect();
}

export function signOut(): void {
  endSessions();
  askForToken();
}

/** The user has not asked to leave, so what they have typed into a form stays for their next sign-in. */
function askForToken(problem?: string): void {
  candidate = undefined;
  dropCredential();
  hangUp();
  connection.set({ state: 'signed out', problem });
}

function connect(): void {
  hangUp();
  const own: Client = createClient({
    url: SOCKET,
    connectionParams() {
      sentToken = candidate ?? currentToken();
      return credentials(sentToken);
    },
    lazy: false,
    retryAttempts: 0,
    on: {
      opened(opened) {
        if (own !== client) return;
        socket = opened as WebSocket;
        ping();
      },
      pong(received) {
        hasPonged ||= received && own === client;
      },
      connected: () => own === client && heartbeat(own),
    },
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
  if (isRenewalDue()) pause(RENEWING);
  await renewIfDue();
  const signedInMeanwhile = client !== undefined;
  if (signedInMeanwhile) return;
  const token = candidate ?? currentToken();
  if (token !== sentToken) connect();
  else if (isRenewalDue()) retry({ state: 'paused', reason: PROVIDER_DOWN });
  else askForToken(token === undefined ? undefined : REJECTED);
}

function closed({ code, reason = '' }: Partial<CloseEvent>): void {
  if (code === CloseCode.Forbidden) void refused();
  else retry(code === TRY_AGAIN_LATER ? { state: 'paused', reason } : { state: 'disconnected' });
}

function retry(meanwhile: Connection): void {
  hangUp();
  interrupted(meanwhile);
  // The random part keeps all open pages from returning to a restarted gateway at once.
  schedule([Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2), connect]);
}

function interrupted(next: Connection): void {
  const cause = next.state === 'paused' ? next.reason : 'The gateway cannot be reached.';
  const problem = `The token has not been checked yet. ${cause}`;
  connection.set(candidate === undefined ? next : { state: 'signed out', checking: true, problem });
}

/** A pause that has a reason already keeps it, which is the more exact one. */
function pause(reason: string): void {
  if (connection.get().state !== 'paused') interrupted({ state: 'paused', reason });
}

/** An answer can wait for an API server, and a pong cannot. So a pong tells a cluster that hangs from a lost gateway. */
function expectAnswer(): void {
  ping();
  schedule(
    [OVERDUE_MS, () => (hasPonged ? pause(SLOW) : interrupted({ state: 'disconnected' }))],
    [SILENCE_MS, () => retry(hasPonged ? { state: 'paused', reason: SLOW } : { state: 'disconnected' })],
  );
}

function ping(): void {
  hasPonged = false;
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: 'ping' }));
}

function hangUp(): void {
  const last = client;
  client = undefined;
  socket = undefined;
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
