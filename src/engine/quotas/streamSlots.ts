import { type Limits, limitExceeded } from '../../base/limits.ts';
import type { Caller } from '../../identity/caller.ts';

/** Counts the subscriptions and waits that are open, for each caller and in all. */
export class StreamSlots {
  readonly #limits: Limits;
  readonly #byCaller = new Map<string, number>();
  #total = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get open(): number {
    return this.#total;
  }

  /** Returns the function that gives the slot back, to be called once. */
  take({ id }: Caller): () => void {
    if ((this.#byCaller.get(id) ?? 0) >= this.#limits.maxCallerStreams)
      throw limitExceeded(this.#limits, 'maxCallerStreams');
    if (this.#total >= this.#limits.maxStreams) throw limitExceeded(this.#limits, 'maxStreams');
    this.#count(id, 1);
    return () => this.#count(id, -1);
  }

  #count(id: string, change: number): void {
    const count = (this.#byCaller.get(id) ?? 0) + change;
    if (count === 0) this.#byCaller.delete(id);
    else this.#byCaller.set(id, count);
    this.#total += change;
  }
}
