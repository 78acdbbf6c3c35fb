// The credential of this tab: a pasted token, a provider's grant, or none (enough in kubeconfig mode).
import { load, save, take, takeAll } from '../api/tabStorage.ts';
import { refreshInTurn } from './copies.ts';
import { finishLogin, type Grant, revoke, startLogin } from './provider.ts';

const RETRY_RENEWAL_MS = 5000;

let renewal: Promise<void> | undefined;
let nextRenewalAttempt = 0;

export function currentToken(): string | undefined {
  return load<Grant>('grant')?.idToken ?? load<string>('token');
}

/** HTTP headers, which serve as a WebSocket's connection parameters too. */
export function credentials(token = currentToken()): Record<string, string> {
  return token === undefined ? {} : { authorization: `Bearer ${token}` };
}

export function keepPastedToken(token: string): void {
  save('token', token);
}

export function dropCredential(): void {
  save('grant', undefined);
  save('token', undefined);
}

/** Drops every cluster's credential, since Back leads to those pages, and all else that the user left in the tab. */
export function endSessions(): void {
  // The refresh tokens are gone from the tab even if the provider is down.
  for (const grant of takeAll<Grant>('grant')) revoke(grant).catch(() => {});
}

export function isRenewalDue(): boolean {
  return Date.now() >= (load<Grant>('grant')?.renewAt ?? Number.POSITIVE_INFINITY);
}

/** Renews a provider's token if it is near its expiry. It never rejects: a failed attempt is repeated later. */
export async function renewIfDue(): Promise<void> {
  const grant = load<Grant>('grant');
  if (!grant || Date.now() < Math.max(grant.renewAt, nextRenewalAttempt)) return;
  // A refresh token may be good for one use only, so callers share one attempt.
  renewal ??= renew(grant)
    .catch(() => {
      nextRenewalAttempt = Date.now() + RETRY_RENEWAL_MS;
    })
    .finally(() => {
      renewal = undefined;
    });
  await renewal;
}

async function renew(grant: Grant): Promise<void> {
  await refreshInTurn(grant);
  const isRenewedOrSignedOut = currentToken() !== grant.idToken;
  if (isRenewedOrSignedOut) return;
  // Without a usable refresh token, the provider's own session can still renew. The URL brings the view back.
  await startLogin(grant.settings, grant);
  // The page is leaving. Until then, nothing may start a second sign-in or go on with the old token.
  await new Promise(() => {});
}

/** Stores the provider's answer for the page on which the sign-in began, and goes there. */
export async function returnFromProvider(): Promise<void> {
  const { returnTo, grant, problem } = await finishLogin();
  const folder = new URL('.', returnTo);
  save('grant', grant, folder);
  save('problem', problem, folder);
  location.replace(returnTo);
}

/** Keeps the reason for a sign-out across a reload. */
export function leaveProblem(problem: string | undefined): void {
  save('problem', problem);
}

export function takeProblem(): string | undefined {
  return take('problem');
}
