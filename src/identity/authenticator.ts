/**
 * Turns an Authorization header into a Caller.
 *
 * | The header has                   | Who judges it                  | The caller acts with            |
 * | nothing, in kubeconfig mode      | nobody                         | the gateway's own credentials   |
 * | a JWT of a trusted issuer        | the gateway alone              | those, and `Impersonate-*`      |
 * | any other bearer token           | the request's home cluster     | that token                      |
 *
 * An accepted token is remembered as its Caller, and each later request only confirms that it is still good.
 */
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { GateError, hasCode } from '../base/errors.ts';
import type { Limits } from '../base/limits.ts';
import { bearer, OWN_CREDENTIAL } from '../cluster/connection/credential.ts';
import { Caller, type CallerOptions } from './caller.ts';
import { SignIn } from './jwt/signIn.ts';
import type { TrustedIssuers } from './jwt/trustedIssuers.ts';
import { TokenAdmission } from './tokenAdmission.ts';

export type AuthMode = 'token' | 'kubeconfig';

export interface AuthenticatorOptions {
  mode: AuthMode;
  /** Whether a caller's token may be sent to clusters other than the request's home. */
  shareTokens: boolean;
  issuers?: Pick<TrustedIssuers, 'verify'> | undefined;
  limits: Limits;
  clusters: CallerOptions['clusters'];
}

/** A token that lists some hundred groups is larger than the 16 KiB that Node.js allows for all headers. */
const MAX_TOKEN_BYTES = 64 * 1024;
/** For the longest token and all that comes beside it, in a request's headers or a WebSocket's first message. */
export const MAX_HEADER_BYTES = MAX_TOKEN_BYTES + 16 * 1024;

export class Authenticator {
  readonly #options: AuthenticatorOptions;
  readonly #admission: TokenAdmission;
  /** Both are keyed by token and home: that one cluster accepts a token says nothing about another. */
  readonly #known = new LRUCache<string, Caller>({ max: 20_000, maxSize: 32 << 20 });
  readonly #newcomers = new Map<string, Promise<Caller>>();

  constructor(options: AuthenticatorOptions) {
    this.#options = options;
    this.#admission = new TokenAdmission(options.limits);
  }

  /** `connection` is any object that stands for the client's connection. */
  async authenticate(authorization: string | undefined, home: string, connection: object): Promise<Caller> {
    const { mode, clusters } = this.#options;
    const token = authorization === undefined && mode === 'kubeconfig' ? undefined : bearerToken(authorization);
    if (home !== clusters.defaultHome) clusters.get(home);
    const id = token === undefined ? 'kubeconfig' : hash('sha256', token, 'base64url');
    const key = `${id}/${home}`;
    const known = this.#known.get(key);
    // A JWT whose issuer's settings or keys have changed is judged afresh, since it may now stand for other groups.
    if (known && known.signIn?.isCurrent !== false) {
      try {
        await known.confirm();
        return known;
      } catch (error) {
        if (hasCode(error, 'UNAUTHENTICATED')) this.#known.delete(key);
        throw error;
      }
    }
    this.#known.delete(key);
    const pending = this.#newcomers.get(key);
    if (pending) return pending;
    try {
      const admission = this.#admit(token, id, home, connection);
      this.#newcomers.set(key, admission);
      const caller = await admission;
      this.#known.set(key, caller, { size: 2048 + (token?.length ?? 0) });
      return caller;
    } finally {
      this.#newcomers.delete(key);
    }
  }

  async #admit(token: string | undefined, id: string, home: string, connection: object): Promise<Caller> {
    const { issuers, shareTokens, clusters } = this.#options;
    if (token === undefined) return new Caller({ id, home, credential: OWN_CREDENTIAL, roams: true, clusters });
    const verifying = issuers?.verify(token);
    if (!verifying) {
      const caller = new Caller({ id, home, credential: bearer(token), roams: shareTokens, clusters });
      await this.#admission.admit(caller, connection);
      return caller;
    }
    const signIn = new SignIn(await verifying, () => issuers?.verify(token));
    const { user } = signIn;
    // A person's tokens all have one id, so that a renewed token keeps their decisions and counts against their limits.
    const userId = `jwt:${hash('sha256', JSON.stringify(user), 'base64url')}`;
    return new Caller({ id: userId, home, credential: { type: 'impersonated', user }, signIn, roams: true, clusters });
  }
}

/** An empty token would pass as the anonymous user, so it never goes upstream. */
function bearerToken(authorization: string | undefined): string {
  const token = /^\s*bearer\s+([!-~]+)\s*$/i.exec(authorization ?? '')?.[1];
  if (!token) throw new GateError('UNAUTHENTICATED', 'Send a Kubernetes token as "Authorization: Bearer <token>".');
  if (token.length > MAX_TOKEN_BYTES) throw headersTooLarge();
  return token;
}

export function headersTooLarge(): GateError {
  const message = 'A token may have 64 KiB, and the URL and the other headers 16 KiB beside it.';
  return new GateError('LIMIT_EXCEEDED', message, { status: 431 });
}

/** Throws for an `Impersonate-*` header. To ignore one would run the request as the caller, who may be an administrator. */
export function refuseImpersonation(headers: object): void {
  for (const name in headers) {
    if (/^impersonate-/i.test(name)) {
      throw new GateError(
        'BAD_USER_INPUT',
        'The gateway does not take Impersonate-* headers. Send the token of the user whom you want to act as.',
      );
    }
  }
}
