/** What the two pages need in order to sign a person in. The flow itself runs in the browser. */
import { isLoopback } from '../base/loopback.ts';

export interface LoginOptions {
  /** The OpenID provider at which the pages sign in. Default: they only take a pasted token. */
  loginIssuer?: string | undefined;
  /** A client of that provider. */
  loginClientId?: string | undefined;
  /** For a provider that has no public clients, such as Google. It never leaves the gateway but for that provider. */
  loginClientSecret?: string | undefined;
  /** Default: openid, and those of email, profile and offline_access that the provider lists. */
  loginScopes?: readonly string[] | undefined;
}

/** Anybody may read these, at `/login.json`. */
export interface LoginSettings {
  issuer: string;
  clientId: string;
  /** Undefined leaves the choice to the page. */
  scopes: string[] | undefined;
  /** Set where the page must ask for tokens through the gateway, which adds the client's secret. */
  relayed: true | undefined;
}

/** Throws, with the cause, for options that cannot work. */
export function loginSettings({
  loginIssuer: issuer,
  loginClientId: clientId,
  loginClientSecret: secret,
  loginScopes,
}: LoginOptions): LoginSettings | undefined {
  if (!issuer && !clientId && !secret && !loginScopes) return undefined;
  if (!issuer || !clientId)
    throw new Error('--login-issuer and --login-client-id go together, and the other --login-… flags need both.');
  const url = URL.parse(issuer);
  const onLoopback = url?.protocol === 'http:' && isLoopback(url.hostname);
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
  const scopes = loginScopes?.flatMap((each) => each.split(/[\s,]+/)).filter(Boolean);
  return {
    issuer,
    clientId,
    scopes: scopes && [...new Set(['openid', ...scopes])],
    relayed: secret ? true : undefined,
  };
}
