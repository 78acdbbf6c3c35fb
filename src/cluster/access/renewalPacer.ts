/**
 * Limits the reviews with which one caller's subscriptions keep their per-namespace decisions up to date.
 *
 * While those need fewer than REVIEWS_PER_SECOND, it does nothing. Past that the caller is "crowded", and a decision
 * whose age is harmless may outlive its expiry and wait for its turn, first come first served:
 * - A "no". Keeping it shows nothing that it should not. It stops waiting when the namespace's RBAC is seen to change.
 * - A "yes" that is known still to hold: RBAC alone decides, the user is the same, and so are the binding and the role.
 * Any other "yes" is reviewed on time, however many there are. Turns are taken only when a subscription asks, so the
 * reviews stop with the last subscription.
 */
import { TokenBucket } from '../../base/tokenBucket.ts';
import type { Decision } from './decision.ts';
import type { RbacOnlyProbe } from './rbacOnlyProbe.ts';
import type { RbacWatch } from './rbacWatch.ts';

export const REVIEWS_PER_SECOND = 15;
const BURST = 30;
/** A caller stays crowded for this long after the last sign of it, and a decision that is unused this long loses its turn. */
const LINGER_MS = 10_000;

export class RenewalPacer {
  readonly #watch: RbacWatch;
  readonly #probe: RbacOnlyProbe;
  readonly #allowance = new TokenBucket(REVIEWS_PER_SECOND, BURST);
  /** The decisions that wait, in order, each with the function that renews it. */
  readonly #waiting = new Map<Decision, () => void>();
  /** Set while the caller is crowded. */
  #crowded: NodeJS.Timeout | undefined;
  #crowdedSince = 0;

  constructor(watch: RbacWatch, probe: RbacOnlyProbe) {
    this.#watch = watch;
    this.#probe = probe;
  }

  /**
   * Counts a review that cannot wait for a turn. For a crowded caller, it should be sent once the returned promise has
   * resolved, because only a "yes" that is given after the watch has begun can be known to hold.
   */
  count(): Promise<unknown> | undefined {
    this.#takeTurn();
    return this.#crowded && Promise.all([this.#watch.keepRunning(), this.#probe.refresh()]);
  }

  /** To be called as a counted review is sent. A long queue of them then keeps the caller crowded and the watch running. */
  sending(): void {
    if (!this.#crowded) return;
    this.#crowded.refresh();
    void this.#watch.keepRunning();
    void this.#probe.refresh();
  }

  /** Gives true if a decision that is due for renewal may be used as it is. `renew` is then called in its turn. */
  defer(decision: Decision, namespace: string, renew: () => void): boolean {
    if (!this.#crowded || !this.#mayWait(decision, namespace)) return false;
    if (!this.#waiting.has(decision)) this.#waiting.set(decision, renew);
    for (const [next, renewNext] of this.#waiting) {
      const inUse = next === decision || performance.now() < next.usedAt + LINGER_MS;
      if (inUse && !this.#takeTurn()) break;
      this.#waiting.delete(next);
      if (inUse) renewNext();
    }
    return true;
  }

  #mayWait({ settled, grant, sentAt }: Decision, namespace: string): boolean {
    void this.#watch.keepRunning();
    if (settled === false)
      return sentAt > this.#crowdedSince - LINGER_MS && !this.#watch.sawChangeIn(namespace, sentAt);
    void this.#probe.refresh();
    return grant !== undefined && this.#probe.holdsSince(sentAt) && this.#watch.isUnchanged(grant, sentAt);
  }

  #takeTurn(): boolean {
    if (!this.#allowance.empty) {
      this.#allowance.take();
      return true;
    }
    if (!this.#crowded) this.#crowdedSince = performance.now();
    this.#crowded ??= setTimeout(() => {
      this.#crowded = undefined;
      this.#waiting.clear();
    }, LINGER_MS).unref();
    this.#crowded.refresh();
    return false;
  }
}
