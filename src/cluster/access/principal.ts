import { type GateError, hasCode } from '../../errors.ts';
import { Gate } from '../../gate.ts';
import type { Cluster } from '../cluster.ts';
import type { KubeClient } from '../connection/client.ts';
import type { Credential } from '../connection/credential.ts';
import { type Check, checkKey } from './check.ts';
import type { Decision } from './reviewer.ts';

/** From when its review was sent. Streams look again every RECHECK_MS, so a revoked right ends within 5 s. */
const DECISION_TTL_MS = 4000;
export const RECHECK_MS = 750;

/** A decision in use is renewed from this age on, so that a busy caller never waits for a review. */
const RENEW_AFTER_MS = 3000;
/** A failed review is the answer for this long, so that an API server in trouble is not asked by every request. */
const FAILURE_TTL_MS = 500;
const REVIEWS_AT_ONCE = 8;

/** One caller as one cluster knows them: the credential that is sent there, and what that cluster lets them do. */
export class Principal {
  readonly credential: Credential;
  readonly client: KubeClient;
  /** Until when the API server's last acceptance of the credential counts. */
  acceptedUntil = 0;
  readonly #id: string;
  readonly #cluster: Cluster;
  readonly #gate = new Gate(REVIEWS_AT_ONCE);

  /** `id` is equal for two callers only if their credentials are. */
  constructor(id: string, credential: Credential, cluster: Cluster) {
    this.#id = id;
    this.#cluster = cluster;
    this.credential = credential;
    this.client = cluster.connection.as(credential);
  }

  /** Rejects when no decision can be had. */
  may(check: Check): Promise<boolean> {
    return this.#decisionFor(check).allowed;
  }

  /** What `may` would give, if that needs no waiting. */
  known(check: Check): boolean | GateError | undefined {
    return this.#decisionFor(check).settled;
  }

  #decisionFor(check: Check): Decision {
    const key = `${this.#id}/${checkKey(check)}`;
    const { decisions } = this.#cluster.reviewer;
    const known = decisions.get(key);
    const now = performance.now();
    if (!known || now >= known.expiresAt) {
      const decision = this.#decide(check);
      decisions.set(key, decision);
      return decision;
    }
    if (now >= known.renewAt) {
      known.renewAt = Number.POSITIVE_INFINITY;
      const renewed = this.#decide(check);
      renewed.allowed.then(
        () => decisions.get(key) === known && decisions.set(key, renewed),
        () => {},
      );
    }
    return known;
  }

  #decide(check: Check): Decision {
    const never = Number.POSITIVE_INFINITY;
    const decision: Decision = {
      expiresAt: never,
      renewAt: never,
      allowed: this.#gate.pass(async () => {
        const sentAt = performance.now();
        try {
          const allowed = await this.#cluster.reviewer.review(check, this.credential);
          decision.expiresAt = this.acceptedUntil = sentAt + DECISION_TTL_MS;
          decision.renewAt = sentAt + RENEW_AFTER_MS;
          return allowed;
        } catch (error) {
          decision.expiresAt = performance.now() + FAILURE_TTL_MS;
          if (hasCode(error, 'UNAUTHENTICATED')) this.acceptedUntil = 0;
          // The cache holds only what these very credentials fetched, so their owner may see it during an outage.
          if (this.credential.type === 'own' && hasCode(error, 'UNAVAILABLE')) return true;
          throw error;
        }
      }),
    };
    const settle = (outcome: boolean | GateError): void => {
      decision.settled = outcome;
    };
    decision.allowed.then(settle, settle);
    return decision;
  }
}
