/**
 * Has a cluster judge the Kubernetes tokens that the gateway has not seen before.
 *
 * Only the API server can tell a good token from a bad one, so anybody could use the gateway to flood it. Rejections
 * are therefore rationed: for each connection first, which leaves the common allowance to others, and then in all.
 */

import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { GateError, hasCode } from '../base/errors.ts';
import { type Limits, limitExceeded } from '../base/limits.ts';
import { TokenBucket } from '../base/tokenBucket.ts';
import type { Caller } from './caller.ts';

const NEWCOMERS_AT_ONCE = 16;
const REJECTION_TTL_MS = 2000;

export class TokenAdmission {
  readonly #limits: Limits;
  /** Until when a token that a cluster rejected is refused without asking again. */
  readonly #rejectedUntil = new LRUCache<string, number>({ max: 10_000 });
  /** One for each home, so that new tokens for a cluster that hangs hold up nobody else's. */
  readonly #gates = new Map<string, LimitFunction>();
  readonly #allRejections: TokenBucket;
  readonly #rejectionsByConnection = new WeakMap<object, TokenBucket>();

  constructor(limits: Limits) {
    this.#limits = limits;
    this.#allRejections = new TokenBucket(limits.maxBadTokens, limits.maxBadTokens * 2);
  }

  /** Resolves if the caller's home cluster accepts their token. */
  async admit(caller: Caller, connection: object): Promise<void> {
    const key = `${caller.id}/${caller.home}`;
    if (performance.now() < (this.#rejectedUntil.get(key) ?? 0)) {
      throw new GateError('UNAUTHENTICATED', 'The API server did not accept the token.');
    }
    const own = this.#rejectionsByConnection.get(connection) ?? new TokenBucket(1, 10);
    this.#rejectionsByConnection.set(connection, own);
    const gate = this.#gates.get(caller.home) ?? pLimit(NEWCOMERS_AT_ONCE);
    this.#gates.set(caller.home, gate);
    await gate(async () => {
      if (own.empty || this.#allRejections.empty)
        throw limitExceeded(this.#limits, 'maxBadTokens', 'Try again shortly.');
      try {
        await caller.confirm();
      } catch (error) {
        // With a stand-in, the token has cost a healthy cluster a request.
        if (hasCode(error, 'UNAVAILABLE') && !caller.standIn) throw error;
        own.take();
        this.#allRejections.take();
        if (hasCode(error, 'UNAUTHENTICATED')) this.#rejectedUntil.set(key, performance.now() + REJECTION_TTL_MS);
        throw error;
      }
    });
  }
}
