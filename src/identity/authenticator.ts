import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { ClusterSet } from '../cluster/clusterSet.ts';
import { bearer, OWN_CREDENTIAL } from '../cluster/connection/credential.ts';
import { GateError, hasCode } from '../errors.ts';
import { Gate } from '../gate.ts';
import { type Limits, limitExceeded } from '../limits.ts';
import { Caller } from './caller.ts';
import { TokenBucket } from './tokenBucket.ts';

export type AuthMode = 'token' | 'kubeconfig';

export interface AuthenticatorOptions {
  mode: AuthMode;
  /** Whether a caller's token may be sent to clusters other than the request's home. */
  shareTokens: boolean;
  limits: Limits;
  clusters: ClusterSet;
}

const MAX_TOKEN_LENGTH = 16_384;
const NEWCOMERS_AT_ONCE = 16;

/** Turns an Authorization header into a Caller whose token the home cluster has just accepted. */
export class Authenticator {
  readonly #options: AuthenticatorOptions;
  readonly #limits: Limits;
  /** These three are keyed by `homeKey`: that one cluster accepts or rejects a token says nothing about another. */
  readonly #known = new LRUCache<string, Caller>({ max: 20_000, maxSize: 32 << 20, sizeCalculation: sizeOf });
  readonly #newcomers = new Map<string, Promise<Caller>>();
  readonly #rejected = new LRUCache<string, true>({ max: 10_000, ttl: 2000 });
  /** One for each home, so that new tokens for a cluster that hangs hold up nobody else's. */
  readonly #gates = new Map<string, Gate>();
  readonly #allRejections: TokenBucket;
  readonly #rejectionsByConnection = new WeakMap<object, TokenBucket>();

  constructor(options: AuthenticatorOptions) {
    const { limits } = options;
    this.#options = options;
    this.#limits = limits;
    this.#allRejections = new TokenBucket(limits.maxBadTokens, limits.maxBadTokens * 2);
  }

  /** `connection` is any object that stands for the client's connection. */
  async authenticate(authorization: string | undefined, home: string, connection: object): Promise<Caller> {
    const { mode, shareTokens, clusters } = this.#options;
    const token = authorization === undefined && mode === 'kubeconfig' ? undefined : bearerToken(authorization);
    if (home !== clusters.defaultHome) clusters.get(home);
    const id = token === undefined ? 'kubeconfig' : hash('sha256', token, 'base64url');
    const key = homeKey(id, home);
    const caller = this.#known.get(key);
    if (!caller && token === undefined) {
      const owner = new Caller({ id, home, credential: OWN_CREDENTIAL, roams: true, clusters });
      this.#known.set(key, owner);
      return owner;
    }
    if (!caller) {
      const newcomer = new Caller({ id, home, credential: bearer(token as string), roams: shareTokens, clusters });
      return this.#newcomers.get(key) ?? this.#admit(newcomer, connection);
    }
    try {
      await caller.confirm();
      return caller;
    } catch (error) {
      if (hasCode(error, 'UNAUTHENTICATED')) this.#known.delete(key);
      throw error;
    }
  }

  /**
   * Only the API server can judge a new token, so bad ones are rationed: for each connection first, which leaves
   * the common allowance to others, and then in all. Tokens that were accepted before are never held up.
   */
  #admit(caller: Caller, connection: object): Promise<Caller> {
    const key = homeKey(caller.id, caller.home);
    if (this.#rejected.has(key)) throw new GateError('UNAUTHENTICATED', 'The API server did not accept the token.');
    const own = this.#rejectionsByConnection.get(connection) ?? new TokenBucket(1, 10);
    this.#rejectionsByConnection.set(connection, own);
    const gate = this.#gates.get(caller.home) ?? new Gate(NEWCOMERS_AT_ONCE);
    this.#gates.set(caller.home, gate);
    const admission = gate.pass(async () => {
      if (own.empty || this.#allRejections.empty)
        throw limitExceeded(this.#limits, 'maxBadTokens', 'Try again shortly.');
      try {
        await caller.confirm();
      } catch (error) {
        if (hasCode(error, 'UNAVAILABLE')) throw error;
        own.take();
        this.#allRejections.take();
        if (hasCode(error, 'UNAUTHENTICATED')) this.#rejected.set(key, true);
        throw error;
      }
      this.#known.set(key, caller);
      return caller;
    });
    this.#newcomers.set(key, admission);
    return admission.finally(() => this.#newcomers.delete(key));
  }
}

/** An empty token would pass as the anonymous user, so it never goes upstream. */
function bearerToken(authorization: string | undefined): string {
  const token =
    (authorization?.length ?? 0) <= MAX_TOKEN_LENGTH && /^\s*bearer\s+([!-~]+)\s*$/i.exec(authorization ?? '')?.[1];
  if (!token) throw new GateError('UNAUTHENTICATED', 'Send a Kubernetes token as "Authorization: Bearer <token>".');
  return token;
}

function sizeOf({ credential }: Caller): number {
  return 512 + (credential.type === 'bearer' ? credential.token.length : 0);
}

function homeKey(id: string, home: string): string {
  return `${id}/${home}`;
}
