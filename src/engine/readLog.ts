import { type Check, checkKey } from '../cluster/access/check.ts';
import type { Store } from '../cluster/cache/store.ts';
import type { Caller } from '../identity/caller.ts';

interface StoreRead {
  revision: number;
  /** The only objects that mattered; undefined if any might have. */
  keys: Set<string> | undefined;
}

/** What one execution read and was allowed. It decides for how long, and for whom, the answer is good. */
export class ReadLog {
  readonly stores = new Map<Store, StoreRead>();
  readonly decisions = new Map<string, { check: Check; allowed: boolean }>();
  /** The caller whose token fetched some of the answer. Such an answer is good for nobody else, and only once. */
  fetchedBy: string | undefined;
  /** Whether an access review failed. */
  undecided = false;
  staleSince: Date | undefined;
  /** When the answer may be another although nothing that it read has changed. */
  expiresAt = Number.POSITIVE_INFINITY;

  read(store: Store, keys?: readonly string[]): void {
    const read = this.stores.get(store) ?? { revision: store.revision, keys: new Set<string>() };
    this.stores.set(store, read);
    if (keys) for (const key of keys) read.keys?.add(key);
    else read.keys = undefined;
    if (store.staleSince && !(this.staleSince && this.staleSince < store.staleSince))
      this.staleSince = store.staleSince;
  }

  expire(at: number): void {
    this.expiresAt = Math.min(this.expiresAt, at);
  }

  decided(check: Check, allowed: boolean): void {
    const key = checkKey(check);
    // An answer that was built on both outcomes fits neither.
    if (this.decisions.get(key)?.allowed === !allowed) this.undecided = true;
    this.decisions.set(key, { check, allowed });
  }

  /** Whether running the operation again, with the same decisions, would give the same answer. */
  get current(): boolean {
    if (this.fetchedBy !== undefined || this.undecided || Date.now() >= this.expiresAt) return false;
    for (const [store, { revision }] of this.stores) if (store.revision !== revision) return false;
    return true;
  }

  /** Whether this caller gets the same outcome, now, for every check. Rejects when there is no decision. */
  async holdsFor(caller: Caller): Promise<boolean> {
    if (this.fetchedBy !== undefined && this.fetchedBy !== caller.id) return false;
    const same = [...this.decisions.values()].map(async ({ check, allowed }) => (await caller.may(check)) === allowed);
    return !(await Promise.all(same)).includes(false);
  }

  /** Takes in an earlier execution that this one only adds to. Returns false if their decisions disagree. */
  inherit(earlier: ReadLog): boolean {
    for (const [store, { keys }] of earlier.stores) this.read(store, keys && [...keys]);
    for (const [key, decision] of earlier.decisions) {
      if (this.decisions.get(key)?.allowed === !decision.allowed) return false;
      this.decisions.set(key, decision);
    }
    return true;
  }
}
