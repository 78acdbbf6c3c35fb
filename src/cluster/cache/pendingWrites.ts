import { LRUCache } from 'lru-cache';
import type { KubeObject, ObjectKey } from '../../object.ts';
import type { Store } from './store.ts';

interface Expectation {
  arrived(relisted: boolean): boolean;
  writtenAt: number;
}

/** How long after a write a read waits for the watch, before it asks the API server instead. */
const PATIENCE_MS = 1000;
/** By then a watch has delivered the write, or has been found broken and its answers are marked stale. */
const FORGET_MS = 120_000;

/** The gateway's own writes that a store has yet to see, so that a read can wait for them. */
export class PendingWrites {
  readonly #store: Store;
  readonly #pending = new Set<Expectation>();
  /** The watch can report a deletion before the DELETE's own answer is in. */
  readonly #deleted = new LRUCache<string, true>({ max: 2000 });

  constructor(store: Store) {
    this.#store = store;
    store.listen((event) => {
      if (event.type === 'deleted') this.#deleted.set(event.object.metadata.uid, true);
      this.#sweep(event.type === 'reset' && store.state === 'ready');
    });
  }

  stored({ metadata }: KubeObject): void {
    this.#expect(() => isAtLeast(this.#store.resourceVersion, metadata.resourceVersion));
  }

  /** A deletion's answer has no usable resourceVersion. */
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
    this.#pending.add({ arrived, writtenAt: Date.now() });
    // Answers that were kept for reuse predate the write.
    this.#store.emit({ type: 'freshness' });
  }

  #sweep(relisted: boolean): void {
    for (const each of this.#pending) {
      if (each.arrived(relisted) || Date.now() - each.writtenAt > FORGET_MS) this.#pending.delete(each);
    }
  }
}

/** Resource versions of one kind are decimal numbers of any length. */
function isAtLeast(version: string, other: string): boolean {
  return version.length === other.length ? version >= other : version.length > other.length;
}
