import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { GateError, hasCode, messageOf } from '../../base/errors.ts';
import type { Connection } from '../connection/connection.ts';
import { type Credential, OWN_CREDENTIAL } from '../connection/credential.ts';
import type { Reachability } from '../reachability.ts';
import { type ReviewStatus, rbacAloneDecides, sendAccessReview } from './accessReview.ts';
import type { Check } from './check.ts';
import { type Decision, grantIn, type Verdict } from './decision.ts';
import { RbacWatch } from './rbacWatch.ts';

export type DecisionObserver = (outcome: 'allowed' | 'denied' | 'failed') => void;

const TIMEOUT_MS = 3000;
const REVIEWS_AT_ONCE = 64;
const BYTES_PER_DECISION = 300;
/** An API server can reload its authorizers. A decision lasts 4 s more, so one that is added counts within 5 s. */
const AUTHORIZERS_TTL_MS = 1000;

/** Asks one API server what a caller may do, and holds all callers' recent decisions in one bounded cache. */
export class Reviewer {
  readonly decisions = new LRUCache<string, Decision>({
    maxSize: 16 << 20,
    sizeCalculation: (_, key) => key.length + BYTES_PER_DECISION,
  });
  readonly rbacWatch: RbacWatch;
  readonly #connection: Connection;
  readonly #reachability: Reachability;
  readonly #observe: DecisionObserver;
  readonly #gate = pLimit(REVIEWS_AT_ONCE);
  #authorizers: { areRbacAlone: Promise<boolean>; expiresAt: number } | undefined;

  constructor(connection: Connection, reachability: Reachability, observe: DecisionObserver) {
    this.#reachability = reachability;
    this.#connection = connection;
    this.#observe = observe;
    this.rbacWatch = new RbacWatch(connection.as(OWN_CREDENTIAL));
  }

  async review({ throughout, screened: _, ...resourceAttributes }: Check, credential: Credential): Promise<Verdict> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      this.#reachability.require();
      const ask = (): Promise<ReviewStatus | undefined> =>
        sendAccessReview(this.#connection.as(credential), resourceAttributes, signal);
      const counts = !throughout || this.#rbacAloneDecides();
      const status = await this.#gate(ask);
      this.#reachability.reviewAnswered();
      const allowed = status?.allowed === true && (await counts);
      this.#observe(allowed ? 'allowed' : 'denied');
      return { allowed, grant: allowed ? grantIn(status?.reason) : undefined };
    } catch (error) {
      this.#observe('failed');
      if (hasCode(error, 'UNAUTHENTICATED', 'FORBIDDEN')) throw error;
      if (credential.type === 'own') this.#reachability.ownReviewFailed();
      throw new GateError('UNAVAILABLE', `Your access could not be checked. ${messageOf(error)}`);
    }
  }

  /** One answer serves all callers. Without an answer it is false, which only makes them ask their exact questions. */
  #rbacAloneDecides(): Promise<boolean> {
    if (!this.#authorizers || performance.now() >= this.#authorizers.expiresAt) {
      const asked = rbacAloneDecides(this.#connection.as(OWN_CREDENTIAL), AbortSignal.timeout(TIMEOUT_MS));
      this.#authorizers = { areRbacAlone: asked.catch(() => false), expiresAt: performance.now() + AUTHORIZERS_TTL_MS };
    }
    return this.#authorizers.areRbacAlone;
  }
}
