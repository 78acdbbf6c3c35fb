import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { NODES } from '../builtins.ts';
import { type Check, checksFor } from '../cluster/access/check.ts';
import type { Reviewer } from '../cluster/access/reviewer.ts';
import { GateError, hasCode } from '../errors.ts';
import { Gate } from '../gate.ts';
import { type Limits, limitExceeded } from '../limits.ts';
import { Caller } from './caller.ts';
import { TokenBucket } from './tokenBucket.ts';

export type AuthMode = 'token' | 'kubeconfig';

/** Any review proves a token. This one is likely to be needed anyway. */
const PROOF = checksFor('list', NODES)[0] as Check;

const MAX_TOKEN_LENGTH = 16_384;
const NEWCOMERS_AT_ONCE = 16;

/** Turns an Authorization header into a Caller whose token the API server has just accepted. */
export class Authenticator {
  readonly #reviewer: Reviewer;
  readonly #limits: Limits;
  /** Undefined in token mode. */
  readonly #owner: Caller | undefined;
  readonly #known = new LRUCache<string, Caller>({ max: 20_000, maxSize: 32 << 20, sizeCalculation: sizeOf });
  readonly #newcomers = new Map<string, Promise<Caller>>();
  readonly #rejected = new LRUCache<string, true>({ max: 10_000, ttl: 2000 });
  readonly #gate = new Gate(NEWCOMERS_AT_ONCE);
  readonly #allRejections: TokenBucket;
  readonly #rejectionsByConnection = new WeakMap<object, TokenBucket>();

  constructor(mode: AuthMode, reviewer: Reviewer, limits: Limits) {
    this.#reviewer = reviewer;
    this.#limits = limits;
    this.#owner = mode === 'kubeconfig' ? new Caller('kubeconfig', undefined, reviewer) : undefined;
    this.#allRejections = new TokenBucket(limits.maxBadTokens, limits.maxBadTokens * 2);
  }

  /** `connection` is any object that stands for the client's connection. */
  async authenticate(authorization: string | undefined, connection: object): Promise<Caller> {
    if (authorization === undefined && this.#owner) return this.#owner;
    const token = bearerToken(authorization);
    const id = hash('sha256', token, 'base64url');
    const caller = this.#known.get(id);
    if (!caller) return this.#newcomers.get(id) ?? this.#admit(new Caller(id, token, this.#reviewer), connection);
    try {
      await confirm(caller);
      return caller;
    } catch (error) {
      if (hasCode(error, 'UNAUTHENTICATED')) this.#known.delete(id);
      throw error;
    }
  }

  /**
   * Only the API server can judge a new token, so bad ones are rationed: for each connection first, which leaves
   * the common allowance to others, and then in all. Tokens that were accepted before are never held up.
   */
  #admit(caller: Caller, connection: object): Promise<Caller> {
    if (this.#rejected.has(caller.id))
      throw new GateError('UNAUTHENTICATED', 'The API server did not accept the token.');
    const own = this.#rejectionsByConnection.get(connection) ?? new TokenBucket(1, 10);
    this.#rejectionsByConnection.set(connection, own);
    const admission = this.#gate.pass(async () => {
      if (own.empty || this.#allRejections.empty)
        throw limitExceeded(this.#limits, 'maxBadTokens', 'Try again shortly.');
      try {
        await confirm(caller);
      } catch (error) {
        if (hasCode(error, 'UNAVAILABLE')) throw error;
        own.take();
        this.#allRejections.take();
        if (hasCode(error, 'UNAUTHENTICATED')) this.#rejected.set(caller.id, true);
        throw error;
      }
      this.#known.set(caller.id, caller);
      return caller;
    });
    this.#newcomers.set(caller.id, admission);
    return admission.finally(() => this.#newcomers.delete(caller.id));
  }
}

/** Resolves if the API server still accepts the caller's token. */
export async function confirm(caller: Caller): Promise<void> {
  if (caller.token !== undefined && performance.now() >= caller.acceptedUntil) await caller.may(PROOF);
}

/** An empty token would pass as the anonymous user, so it never goes upstream. */
function bearerToken(authorization: string | undefined): string {
  const token =
    (authorization?.length ?? 0) <= MAX_TOKEN_LENGTH && /^\s*bearer\s+([!-~]+)\s*$/i.exec(authorization ?? '')?.[1];
  if (!token) throw new GateError('UNAUTHENTICATED', 'Send a Kubernetes token as "Authorization: Bearer <token>".');
  return token;
}

function sizeOf({ token }: Caller): number {
  return 512 + (token?.length ?? 0);
}
