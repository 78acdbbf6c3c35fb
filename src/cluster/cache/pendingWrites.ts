/**
 * Lets a caller read their own writes. A write goes to the API server, and reaches the cache a moment later through
 * the watch. In between it is pending: a read of that kind waits for it, and goes to the API server instead if the
 * wait is too long. A write stops being pending when the watch passes it, when a new list shows that the API server
 * has gone back to a time before it, or after two minutes.
 */
import { LRUCache } from 'lru-cache';
import type { KubeObject, ObjectKey } from '../../kube/object.ts';
import { compareResourceVersions } from '../connection/resourceVersion.ts';
import type { Store } from './store.ts';

interface Expectation {
  arrived(relisted: boolean): boolean;
  writtenAt: number;
  /** The store's resourceVersion at the time of the write. */
  since: string;
}

/** How long after a write a read waits for the watch, before it asks the API server instead. */
const PATIENCE_MS = 1000;
/** By then a watch has delivered the write, or has been found broken and its answers are marked stale. */
const FORGET_MS = 120_000;

export class PendingWrites {
  readonly #store: Store;
  readonly #pending = new Set<Expectation>();
  /** The uids of recent deletions. The watch can report one before the DELETE's own answer is in. */
  readonly #deleted = new LRUCache<string, true>({ max: 2000 });

  constructor(store: Store) {
    this.#store = store;
    store.listen((event) => {
      if (event.type === 'deleted') this.#deleted.set(event.object.metadata.uid, true);
      this.#sweep(event.type === 'reset' && store.state === 'ready');
    });
  }

  stored({ metadata }: KubeObject): void {
    this.#expect(() => compareResourceVersions(this.#store.resourceVersion, metadata.resourceVersion) >= 0);
  }

  /** A deletion's answer has no usable resourceVersion, so it is recognised by its uid. */
  removed(key: ObjectKey, uid: string): void {
    this.#expect(
      (relisted) => this.#deleted.has(uid) || (relisted && this.#store.objects.get(key)?.metadata.uid !== uid),
    );
  }

  get none(): boolean {
    return this.#pending.size === 0;
  }

  /** Whether the store has, or soon gets, every write made so far. */
  async settled(): Promise<boolean> {
    this.#sweep(false);
    const awaited = [...this.#pending];
    const newest = awaited.at(-1);
    if (!newest) return true;
    const patience = Math.max(0, newest.writtenAt + PATIENCE_MS - Date.now());
    return this.#store.until(() => !awaited.some((each) => this.#pending.has(each)), patience);
  }

  #expect(arrived: Expectation['arrived']): void {
    // If the watch was quicker than the write's answer, its event has already ended the answers that it affects.
    if (arrived(false)) return;
    this.#pending.add({ arrived, writtenAt: Date.now(), since: this.#store.resourceVersion });
    // The answers that are kept for reuse were made before this write, and must not be given to its author.
    this.#store.announce('freshness');
  }

  #sweep(relisted: boolean): void {
    for (const each of this.#pending) {
      const undone = relisted && compareResourceVersions(this.#store.resourceVersion, each.since) < 0;
      if (undone || each.arrived(relisted) || Date.now() - each.writtenAt > FORGET_MS) this.#pending.delete(each);
    }
  }
}
