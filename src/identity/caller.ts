import { type Check, checkKey } from '../cluster/access/check.ts';
import type { Decision, Reviewer } from '../cluster/access/reviewer.ts';
import { bearer, type Credential, OWN_CREDENTIAL } from '../cluster/connection/credential.ts';
import { hasCode } from '../errors.ts';
import { Gate } from '../gate.ts';

/** From when its review was sent. Streams look again every RECHECK_MS, so a revoked right ends within 5 s. */
const DECISION_TTL_MS = 4000;
export const RECHECK_MS = 750;

/** A decision in use is renewed from this age on, so that a busy caller never waits for a review. */
const RENEW_AFTER_MS = 3000;
/** A failed review is the answer for this long, so that an API server in trouble is not asked by every request. */
const FAILURE_TTL_MS = 500;
const REVIEWS_AT_ONCE = 8;

/** Someone on whose behalf the gateway acts. */
export class Caller {
  /** A hash of the token. */
  readonly id: string;
  /** Undefined for the kubeconfig's own user. */
  readonly token: string | undefined;
  readonly credential: Credential;
  /** Until when the API server's last acceptance of the token counts. */
  acceptedUntil = 0;
  readonly #reviewer: Reviewer;
  readonly #gate = new Gate(REVIEWS_AT_ONCE);

  constructor(id: string, token: string | undefined, reviewer: Reviewer) {
    this.id = id;
    this.token = token;
    this.credential = token === undefined ? OWN_CREDENTIAL : bearer(token);
    this.#reviewer = reviewer;
  }

  /** Rejects when no decision can be had. */
  may(check: Check): Promise<boolean> {
    const key = `${this.id}/${checkKey(check)}`;
    const { decisions } = this.#reviewer;
    const known = decisions.get(key);
    const now = performance.now();
    if (!known || now >= known.expiresAt) {
      const decision = this.#decide(check);
      decisions.set(key, decision);
      return decision.allowed;
    }
    if (now >= known.renewAt) {
      known.renewAt = Number.POSITIVE_INFINITY;
      const renewed = this.#decide(check);
      renewed.allowed.then(
        () => decisions.get(key) === known && decisions.set(key, renewed),
        () => {},
      );
    }
    return known.allowed;
  }

  #decide(check: Check): Decision {
    const never = Number.POSITIVE_INFINITY;
    const decision: Decision = {
      expiresAt: never,
      renewAt: never,
      allowed: this.#gate.pass(async () => {
        const sentAt = performance.now();
        try {
          const allowed = await this.#reviewer.review(check, this.credential);
          decision.expiresAt = this.acceptedUntil = sentAt + DECISION_TTL_MS;
          decision.renewAt = sentAt + RENEW_AFTER_MS;
          return allowed;
        } catch (error) {
          decision.expiresAt = performance.now() + FAILURE_TTL_MS;
          if (hasCode(error, 'UNAUTHENTICATED')) this.acceptedUntil = 0;
          // The cache holds only what these very credentials fetched, so their owner may see it during an outage.
          if (this.token === undefined && hasCode(error, 'UNAVAILABLE')) return true;
          throw error;
        }
      }),
    };
    return decision;
  }
}
