/** What the two pages need in order to sign a person in. The flow itself runs in the browser. */
import type { Logger } from 'pino';
import { pause } from '../base/backoff.ts';
import { messageOf } from '../base/errors.ts';
import { IssuerClient } from '../cluster/connection/issuerClient.ts';

export interface LoginOptions {
  /** The OpenID provider at which the pages sign in. Default: they only take a pasted token. */
  loginIssuer?: string | undefined;
  /** A public client of that provider. */
  loginClientId?: string | undefined;
  /** Default: openid, email, profile and offline_access. */
  loginScopes?: readonly string[] | undefined;
}

export interface LoginSettings {
  issuer: string;
  clientId: string;
  scopes: string[];
}

const DEFAULT_SCOPES = ['openid', 'email', 'profile', 'offline_access'];
const RETRY_MS = 10_000;

/** Throws, with the cause, for options that cannot work. */
export function loginSettings({
  loginIssuer: issuer,
  loginClientId: clientId,
  loginScopes,
}: LoginOptions): LoginSettings | undefined {
  if (!issuer && !clientId && !loginScopes) return undefined;
  if (!issuer || !clientId)
    throw new Error('--login-issuer and --login-client-id go together, and --login-scopes needs both.');
  const url = URL.parse(issuer);
  const onLoopback = url?.protocol === 'http:' && ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
  if (
    !url ||
    (url.protocol !== 'https:' && !onLoopback) ||
    url.username ||
    url.search ||
    url.hash ||
    /\s/.test(issuer)
  ) {
    throw new Error('--login-issuer must be an https URL with no user, query or fragment.');
  }
  // OAuth separates scopes with spaces, so that is how people paste them. Without "openid" there is no ID token.
  const scopes = (loginScopes ?? DEFAULT_SCOPES).flatMap((each) => each.split(/[\s,]+/)).filter(Boolean);
  return { issuer, clientId, scopes: [...new Set(['openid', ...scopes])] };
}

/** The origins that the pages call while signing in, which their Content-Security-Policy must allow. */
export class LoginOrigins {
  /** The issuer's own at first. A provider may keep its endpoints elsewhere, and those are added once discovered. */
  current: string[];

  constructor(issuer: string, ca: string | undefined, log: Logger, closing: AbortSignal) {
    this.current = [new URL(issuer).origin];
    void this.#discover(issuer, new IssuerClient(ca, closing), log, closing);
  }

  async #discover(issuer: string, client: IssuerClient, log: Logger, closing: AbortSignal): Promise<void> {
    for (let attempt = 0; !closing.aborted; attempt++) {
      try {
        const { token_endpoint, jwks_uri, revocation_endpoint } = await client.discover(issuer);
        const origins = [issuer, token_endpoint, jwks_uri, revocation_endpoint].map(
          (url) => URL.parse(url ?? '')?.origin ?? '',
        );
        // A host name may hold characters that mean something in a policy.
        this.current = [...new Set(origins.filter((origin) => /^https?:\/\/[\w.:[\]-]+$/.test(origin)))];
        return;
      } catch (error) {
        if (attempt === 0 && !closing.aborted)
          log.warn({ issuer, reason: messageOf(error) }, "cannot read the login issuer's discovery document");
        await pause(RETRY_MS, closing);
      }
    }
  }
}
