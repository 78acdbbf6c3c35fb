/**
 * One caller as one cluster knows them: the credential that is sent there, and what that cluster lets them do.
 *
 * Every "yes" comes from an access review, and so does every "no" that the NamespaceScreen cannot give.
 *
 * A review is cached as a Decision. A decision is pending, then fresh, then due
 * (it is still used, and using it starts the next review), then expired (the asker waits for a new review). So a "yes"
 * is never used more than DECISION_TTL_MS after its review was sent, unless the RenewalPacer knows that it still holds.
 */
import pLimit, { type LimitFunction } from 'p-limit';
import { GateError, hasCode } from '../../base/errors.ts';
import type { KubeClient } from '../connection/client.ts';
import type { Connection } from '../connection/connection.ts';
import type { Credential, UserInfo } from '../connection/credential.ts';
import { type Check, checkKey } from './check.ts';
import { type Asker, DECISION_TTL_MS, type Decision } from './decision.ts';
import { NamespaceScreen } from './namespaceScreen.ts';
import { RbacOnlyProbe } from './rbacOnlyProbe.ts';
import { RenewalPacer } from './renewalPacer.ts';
import type { Reviewer } from './reviewer.ts';
import { UserLookup } from './userLookup.ts';

export { RECHECK_MS } from './decision.ts';

/** A decision in use is renewed from this age on, so that a busy caller never waits for a review. */
const RENEW_AFTER_MS = 3000;
/** A failed review is the answer for this long, so that an API server in trouble is not asked by every request. */
const FAILURE_TTL_MS = 500;
const REVIEWS_AT_ONCE = 8;
/** An object's size is known, and paid for, only when it has arrived. This bounds what is on its way meanwhile. */
const GETS_AT_ONCE = 8;
const NEVER = Number.POSITIVE_INFINITY;

/** An ordinary request, which is taken never to leave. */
const ANYONE: Asker = { streaming: false };

/** The parts of a Cluster that decide. */
export interface Authority {
  connection: Pick<Connection, 'as'>;
  reviewer: Pick<Reviewer, 'decisions' | 'review' | 'rbacWatch'>;
}

export class Principal {
  readonly credential: Credential;
  readonly client: KubeClient;
  /** Until when the API server's last acceptance of the credential counts. */
  acceptedUntil = 0;
  readonly #id: string;
  readonly #reviewer: Authority['reviewer'];
  readonly #gate = pLimit(REVIEWS_AT_ONCE);
  #getGates: Map<string, LimitFunction> | undefined;
  readonly #probe: RbacOnlyProbe;
  readonly #screen: NamespaceScreen;
  readonly #lookup: UserLookup;
  #pacerInstance: RenewalPacer | undefined;

  /** `id` is equal for two callers only if their credentials are. */
  constructor(id: string, credential: Credential, { connection, reviewer }: Authority) {
    this.#id = id;
    this.#reviewer = reviewer;
    this.credential = credential;
    this.client = connection.as(credential);
    this.#probe = new RbacOnlyProbe(this.client);
    this.#screen = new NamespaceScreen(reviewer.rbacWatch, this.#probe);
    this.#lookup = new UserLookup(this.client, credential);
  }

  /** Rejects when no decision can be had. */
  may(check: Check, asker = ANYONE): Promise<boolean> {
    if (!check.screened) return this.#decisionFor(check, asker).allowed;
    return Promise.resolve(this.#screen.gather()).then(
      () => !this.#screen.rulesOut(check) && this.#decisionFor(check, asker).allowed,
    );
  }

  /** What `may` would give, if that needs no waiting. */
  known(check: Check, asker = ANYONE): boolean | GateError | undefined {
    if (check.screened && this.#screen.gather()) return undefined;
    return !this.isRuledOut(check) && this.#decisionFor(check, asker).settled;
  }

  /** Whether the answer is known to be no without a review. */
  isRuledOut(check: Check): boolean {
    return check.screened === true && this.#screen.rulesOut(check);
  }

  /** Whom the cluster takes the caller for. Undefined where it is too old to say. */
  user(): Promise<UserInfo | undefined> {
    return this.#lookup.user();
  }

  /** The caller's name, for a log or a record. It never rejects: undefined means that it could not be found out. */
  username(): Promise<string | undefined> {
    return this.#lookup.username();
  }

  /** What the caller's live reads of single objects pass through. Each resource has one, since its API may hang alone. */
  gateForGets(resource: string): LimitFunction {
    this.#getGates ??= new Map();
    const gate = this.#getGates.get(resource) ?? pLimit(GETS_AT_ONCE);
    this.#getGates.set(resource, gate);
    return gate;
  }

  get #pacer(): RenewalPacer {
    this.#pacerInstance ??= new RenewalPacer(this.#reviewer.rbacWatch, this.#probe);
    return this.#pacerInstance;
  }

  #decisionFor(check: Check, asker: Asker): Decision {
    const key = `${this.#id}/${checkKey(check)}`;
    const { decisions } = this.#reviewer;
    const known = decisions.get(key);
    const now = performance.now();
    if (known && now < known.renewAt && now < known.expiresAt) {
      known.askers?.add(asker);
    } else if (!known || !this.#outlastsRenewal(key, check, known, asker)) {
      const decision = this.#decide(check, asker);
      decisions.set(key, decision);
      return decision;
    }
    known.usedAt = now;
    return known;
  }

  /** Whether a decision that is no longer fresh may be used meanwhile. If so, its renewal is started or queued. */
  #outlastsRenewal(key: string, check: Check, known: Decision, asker: Asker): boolean {
    const renewInTurn = (): void => this.#renew(key, check, known, ANYONE);
    const mayQueue = isPaced(check, asker) && typeof known.settled === 'boolean';
    if (mayQueue && this.#pacer.defer(known, check.namespace ?? '', renewInTurn)) return true;
    if (performance.now() >= known.expiresAt) return false;
    this.#renew(key, check, known, asker);
    return true;
  }

  /** Replaces a decision once its successor has an answer. If that review fails, the old one runs out as it would have. */
  #renew(key: string, check: Check, known: Decision, asker: Asker): void {
    const { decisions } = this.#reviewer;
    if (known.renewAt === NEVER || decisions.peek(key) !== known) return;
    known.renewAt = NEVER;
    const renewed = this.#decide(check, asker);
    renewed.allowed.then(
      () => decisions.peek(key) === known && decisions.set(key, renewed),
      () => {
        known.renewAt = performance.now() + RENEW_AFTER_MS;
      },
    );
  }

  #decide(check: Check, asker: Asker): Decision {
    const pacer = isPaced(check, asker) ? this.#pacer : undefined;
    const review = (): Promise<boolean> =>
      this.#gate(() => {
        pacer?.sending();
        return this.#review(check, decision);
      });
    const decision: Decision = {
      askers: new Set([asker]),
      sentAt: NEVER,
      renewAt: NEVER,
      expiresAt: NEVER,
      usedAt: performance.now(),
      allowed: Promise.resolve(pacer?.count()).then(review),
    };
    const settle = (outcome: boolean | GateError): void => {
      decision.settled = outcome;
    };
    decision.allowed.then(settle, settle);
    return decision;
  }

  async #review(check: Check, decision: Decision): Promise<boolean> {
    const askers = [...(decision.askers ?? [])];
    decision.askers = undefined;
    // One request can queue a review for each namespace. Those that nobody waits for any more are not sent.
    if (check.namespace !== undefined && askers.every(({ signal }) => signal?.aborted)) {
      decision.expiresAt = 0;
      throw new GateError('UNAVAILABLE', 'Your access was not checked, because the request had ended.');
    }
    const sentAt = performance.now();
    try {
      const { allowed, grant } = await this.#reviewer.review(check, this.credential);
      Object.assign(decision, { grant, sentAt, renewAt: sentAt + RENEW_AFTER_MS, expiresAt: sentAt + DECISION_TTL_MS });
      this.acceptedUntil = Math.max(this.acceptedUntil, decision.expiresAt);
      return allowed;
    } catch (error) {
      decision.expiresAt = performance.now() + FAILURE_TTL_MS;
      if (hasCode(error, 'UNAUTHENTICATED')) this.acceptedUntil = 0;
      // The cache holds only what these very credentials fetched, so their owner may see it during an outage.
      // The Reviewer has told Reachability of the failure, so what is read is marked stale.
      const readsCache = check.subresource === undefined && ['get', 'list', 'watch'].includes(check.verb);
      if (this.credential.type === 'own' && readsCache && hasCode(error, 'UNAVAILABLE')) return true;
      throw error;
    }
  }
}

/** Only a subscription's checks of single namespaces can be both many and endless. */
function isPaced({ namespace }: Check, { streaming }: Asker): boolean {
  return streaming && namespace !== undefined;
}
