import type { Budget } from '../../query/budget.ts';
import type { Evict, HeldBytes, Hold } from './heldBytes.ts';

/** What any request takes, however small: its objects, promises and closures. */
const BASE_BYTES = 4096;

/** The memory of one execution, counted against its caller until `release`: its request, and its answer as it grows. */
export class Footprint {
  readonly #held: HeldBytes;
  readonly #callerId: string;
  readonly #evict: Evict;
  readonly #hold: Hold;
  readonly #shares: (() => void)[] = [];
  #added = BASE_BYTES;
  #answer = 0;

  /** `cutOff` ends the request when its memory is taken back, since a spent budget does not end a wait. */
  constructor(held: HeldBytes, callerId: string, budget: Budget, cutOff?: Evict) {
    this.#held = held;
    this.#callerId = callerId;
    this.#evict = (reason) => {
      budget.exceeded ??= reason;
      cutOff?.(reason);
    };
    this.#hold = held.open(callerId, this.#evict);
    budget.onGrowth = (bytes) => {
      this.#answer = Math.max(this.#answer, bytes);
      this.add(0);
    };
  }

  /** Throws LIMIT_EXCEEDED if there is no room. */
  add(bytes: number): void {
    this.#hold.resize(this.#added + bytes + this.#answer);
    this.#added += bytes;
  }

  /** Like `add`, for something that other executions may be using too. */
  share(thing: object, bytes: number): void {
    this.#shares.push(this.#held.share(thing, bytes, this.#callerId, this.#evict));
  }

  release(): void {
    this.#hold.release();
    for (const release of this.#shares) release();
  }
}
