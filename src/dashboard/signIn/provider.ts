// Sign-in at an OpenID Connect provider: authorization code with PKCE. The token that the gateway
// gets is the ID token, as with kubectl.
//
// The provider always returns to the gateway's root, so only one redirect URI has to be registered. The page there
// exchanges the code, and then goes on to the page on which the sign-in began.
import * as oauth from 'oauth4webapi';
import { BASE, ROOT } from '../api/addresses.ts';
import { load, save, take } from '../api/tabStorage.ts';

/** From the `--login-…` flags. */
export interface LoginSettings {
  issuer: string;
  clientId: string;
  scopes?: string[];
  /** Whether requests for tokens go through the gateway, which adds the client's secret. */
  relayed?: boolean;
}

interface Provider {
  settings: LoginSettings;
  server: oauth.AuthorizationServer;
}

/** The result of a sign-in, with all that is needed to renew or revoke it. */
export interface Grant extends Provider {
  /** The same for all renewals of one sign-in, and in a copy of its tab. */
  id: string;
  idToken: string;
  subject: string;
  refreshToken?: string;
  /** By this browser's clock. */
  renewAt: number;
}

/** A sign-in that has left for the provider. */
interface Attempt extends Provider {
  state: string;
  nonce: string;
  verifier: string;
  returnTo: string;
  /** The user whose sign-in this renews, if it does. */
  subject?: string;
}

/** The share of a token's lifetime after which it is renewed. The rest is left for retries. */
const RENEW_AFTER = 0.7;
const TIMEOUT_MS = 10_000;
const GOOGLE = 'https://accounts.google.com';

/** Undefined when the gateway has no provider. Rejects when the gateway does not answer. */
export async function loginSettings(): Promise<LoginSettings | undefined> {
  const settings: Partial<LoginSettings> = await (await fetch(new URL('login.json', BASE))).json();
  return settings.issuer ? (settings as LoginSettings) : undefined;
}

/** Leaves the page for the provider. `renewing` asks it to come straight back, without showing anything. */
export async function startLogin(settings: LoginSettings, renewing?: Grant): Promise<void> {
  if (!isSecureContext) throw new Error('Browsers allow this only on HTTPS or localhost.');
  const issuer = new URL(settings.issuer);
  const server = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, options(settings)));
  const [state, nonce] = [oauth.generateRandomState(), oauth.generateRandomNonce()];
  const verifier = oauth.generateRandomCodeVerifier();
  const url = new URL(server.authorization_endpoint ?? '');
  oauth.checkProtocol(url, issuer.protocol === 'https:');
  const parameters = {
    response_type: 'code',
    client_id: settings.clientId,
    redirect_uri: ROOT.href,
    scope: (settings.scopes ?? defaultScopes(server)).join(' '),
    state,
    nonce,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    ...promptFor(settings, renewing),
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  const attempt = { settings, server, state, nonce, verifier, returnTo: location.href, subject: renewing?.subject };
  save('login', attempt satisfies Attempt, ROOT);
  if (renewing) location.replace(url);
  else location.assign(url);
}

/** Google, GitLab and Cognito refuse a whole sign-in for a scope that they do not list, as `offline_access` is. */
function defaultScopes({ scopes_supported: listed = ['email', 'profile'] }: oauth.AuthorizationServer): string[] {
  return ['openid', ...['email', 'profile', 'offline_access'].filter((scope) => listed.includes(scope))];
}

/** Google has no `login` prompt, and renews silently among several accounts only if it is told which. */
function promptFor(settings: LoginSettings, renewing: Grant | undefined): Record<string, string> {
  const isGoogle = settings.issuer === GOOGLE;
  if (renewing) return { prompt: 'none', ...(isGoogle && { login_hint: renewing.subject }) };
  return localStorage.getItem(signedOutKey(settings)) ? { prompt: isGoogle ? 'select_account' : 'login' } : {};
}

/** Whether this page load is the provider's answer to a sign-in that this tab began. */
export function isLoginAnswer(): boolean {
  return new URLSearchParams(location.search).has('state') && load('login', ROOT) !== undefined;
}

export async function finishLogin(): Promise<{ returnTo: URL; grant?: Grant; problem?: string }> {
  const { settings, server, state, nonce, verifier, subject, ...attempt } = take('login', ROOT) as Attempt;
  const client = clientOf(settings);
  const returnTo = new URL(attempt.returnTo);
  try {
    const answer = oauth.validateAuthResponse(server, client, new URL(location.href), state);
    const response = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      oauth.None(),
      answer,
      ROOT.href,
      verifier,
      tokenOptions(settings),
    );
    const tokens = await oauth.processAuthorizationCodeResponse(server, client, response, { expectedNonce: nonce });
    localStorage.removeItem(signedOutKey(settings));
    return { returnTo, grant: grantOf(tokens, { settings, server, subject, id: nonce }) };
  } catch (error) {
    return { returnTo, problem: `${subject ? 'Your sign-in has ended' : 'The sign-in failed'}: ${explain(error)}` };
  }
}

/** Undefined when the provider will not renew this grant by refresh token. Rejects when it does not answer. */
export async function refresh(grant: Grant): Promise<Grant | undefined> {
  const { settings, server, refreshToken } = grant;
  if (!refreshToken) return undefined;
  const client = clientOf(settings);
  const response = await oauth.refreshTokenGrantRequest(
    server,
    client,
    oauth.None(),
    refreshToken,
    tokenOptions(settings),
  );
  if (response.status >= 500 || response.status === 429) throw new Error(`The provider answered ${response.status}.`);
  return oauth
    .processRefreshTokenResponse(server, client, response)
    .then((tokens) => grantOf(tokens, grant))
    .catch(() => undefined);
}

/** The provider's own session goes on, so the next sign-in in this browser is made to ask who is there. */
export async function revoke({ settings, server, refreshToken }: Grant): Promise<void> {
  localStorage.setItem(signedOutKey(settings), 'true');
  if (!refreshToken || !server.revocation_endpoint) return;
  // GraphiQL reloads on signing out, which would cancel an ordinary request.
  const sending = tokenOptions(settings, { keepalive: true });
  await oauth.revocationRequest(server, clientOf(settings), oauth.None(), refreshToken, sending);
}

export function explain(error: unknown): string {
  if (error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError) {
    return error.error_description ?? error.error;
  }
  // This is all that fetch tells a page about a network error or a CORS refusal.
  if (error instanceof TypeError) return "The provider cannot be reached, or does not allow this page's origin.";
  return (error as Error).message;
}

function grantOf(tokens: oauth.TokenEndpointResponse, last: Provider & Partial<Grant> & Pick<Grant, 'id'>): Grant {
  const claims = oauth.getValidatedIdTokenClaims(tokens);
  if (!claims || !tokens.id_token) throw new Error('The provider gave no ID token.');
  if (last.subject !== undefined && last.subject !== claims.sub) throw new Error('Another user has signed in.');
  return {
    settings: last.settings,
    server: last.server,
    id: last.id,
    idToken: tokens.id_token,
    subject: claims.sub,
    refreshToken: tokens.refresh_token ?? last.refreshToken,
    renewAt: Date.now() + (claims.exp - claims.iat) * 1000 * RENEW_AFTER,
  };
}

const clientOf = ({ clientId }: LoginSettings): oauth.Client => ({ client_id: clientId });

const signedOutKey = ({ issuer }: LoginSettings): string => `kubegate signed out of ${issuer}`;

function options({ issuer }: LoginSettings): { signal: AbortSignal; [oauth.allowInsecureRequests]: boolean } {
  return { signal: AbortSignal.timeout(TIMEOUT_MS), [oauth.allowInsecureRequests]: issuer.startsWith('http:') };
}

function tokenOptions(settings: LoginSettings, init?: RequestInit): oauth.TokenEndpointRequestOptions {
  return {
    ...options(settings),
    [oauth.customFetch]: (url, request) =>
      fetch(settings.relayed ? new URL('login/token', ROOT) : url, { ...request, ...init }),
  };
}
