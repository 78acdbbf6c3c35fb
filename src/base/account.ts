/**
 * An account is what one execution has used of the gateway: work, memory and time on the event loop. It is why no
 * request can exhaust the heap or hold up other callers, provided that all code keeps to this protocol:
 *
 * 1. Charge first. Before a loop or an allocation whose size a caller or a stored object decides, call `work` or `scan`
 *    for the time, `hold` for the memory, or `spend` for values of the answer, which take both.
 * 2. Never compute for long in one piece. Write it as `Work` and give it to `run`, or await `turn` before each piece.
 * 3. Let a refusal through. Every charge throws LIMIT_EXCEEDED once any has, so the execution ends by itself.
 * 4. Whoever makes an account calls `close`. Memory that outlasts the execution needs a Hold of its own in `HeldBytes`.
 *
 * Most code charges nothing itself, because its primitives do: resolvers (`meter.ts`), column values (`cells.ts`),
 * groups (`totals.ts`), live reads, logs, and the writing of answers. test/engine/quotas/charges.test.ts draws requests
 * from the whole API, and fails on work or memory that no account was charged for.
 */
import { GateError } from './errors.ts';
import type { Evict, HeldBytes, Hold } from './heldBytes.ts';
import { type LimitName, type Limits, limitExceeded } from './limits.ts';
import { Task } from './scheduler.ts';

/** Comparing is much cheaper than resolving and sending a value. */
const COMPARISONS_PER_VALUE = 8;

/** A long text or a free-form value counts once for each so many bytes. It is also about what a value takes in memory. */
export const BYTES_PER_VALUE = 64;

/** What any request takes, however small: its objects, promises and closures. */
const BASE_BYTES = 4096;

export class Account extends Task {
  readonly limits: Limits;
  /** The refusal, once there has been one. */
  exceeded: GateError | undefined;
  /** Ends the request when its memory is taken back for others, since a refusal alone does not end a wait. */
  cutOff: Evict | undefined;
  readonly #callerId: string;
  readonly #held: HeldBytes | undefined;
  readonly #shares: (() => void)[] = [];
  #parent: Account | undefined;
  #hold: Hold | undefined;
  #isClosed = false;
  #worked = 0;
  #liveReads = 0;
  #nameReviews = 0;
  #bytes = 0;
  /** The most that one of its forks has held. */
  #forkBytes = 0;
  /** The size of `#hold`, which is kept a little ahead so that most charges need not touch it. */
  #granted = 0;

  constructor(limits: Limits, callerId = '', held?: HeldBytes) {
    super(callerId);
    this.limits = limits;
    this.#callerId = callerId;
    this.#held = held;
  }

  /** The work so far, in resolved values. */
  get worked(): number {
    return this.#worked;
  }

  /** The memory that it holds now. */
  get bytes(): number {
    return this.#bytes;
  }

  /** For work that takes as long as resolving so many values. */
  work(values: number): void {
    this.#worked += values;
    if (this.#worked > this.limits.maxWork || this.exceeded) throw this.exceed('maxWork');
  }

  /** For filtering, sorting and grouping. */
  scan(comparisons: number): void {
    this.work(comparisons / COMPARISONS_PER_VALUE);
  }

  /** For memory, until `free` or `close`. It counts against the caller's limit and the gateway's. */
  hold(bytes: number): void {
    this.#bytes += bytes;
    if (this.exceeded) throw this.exceeded;
    if (this.#bytes + this.#forkBytes <= this.#granted) return;
    // HeldBytes leaves the largest hold out of its limits, so this is what bounds that one.
    const { maxWork, maxCallerBytes } = this.limits;
    if (this.#bytes > Math.max(2 * maxWork * BYTES_PER_VALUE, maxCallerBytes)) throw this.exceed('maxWork');
    try {
      this.#resize();
    } catch (error) {
      if (error instanceof GateError) this.exceeded = error;
      throw error;
    }
  }

  free(bytes: number): void {
    this.#bytes -= bytes;
  }

  /** For values of the answer. */
  spend(values: number): void {
    this.work(values);
    this.hold(values * BYTES_PER_VALUE);
  }

  /** Like `hold`, for something that other executions may be using too. */
  share(thing: object, bytes: number): void {
    if (this.#held) this.#shares.push(this.#held.share(thing, bytes, this.#callerId, this.#evict));
  }

  liveRead(): void {
    if (++this.#liveReads > this.limits.maxLiveReads || this.exceeded) throw this.exceed('maxLiveReads');
  }

  /** Refuses this one read and leaves the rest of the answer, as the review itself would most likely do. */
  nameReview(): void {
    if (++this.#nameReviews <= this.limits.maxNameReviews) return;
    throw limitExceeded(this.limits, 'maxNameReviews', 'You may not read all of this kind, so each name is checked.');
  }

  /** Ends the execution for passing this limit, unless it has already passed another. */
  exceed(limit: LimitName): GateError {
    this.exceeded ??= limitExceeded(this.limits, limit, 'Ask for fewer items or fields.');
    return this.exceeded;
  }

  /** An account with fresh limits, for one look of a wait. It needs no `close`: its memory counts against this one. */
  fork(): Account {
    const fork = new Account(this.limits, this.#callerId);
    fork.#parent = this.#parent ?? this;
    return fork;
  }

  close(): void {
    this.#isClosed = true;
    this.#hold?.release();
    for (const release of this.#shares.splice(0)) release();
  }

  #resize(): void {
    const bytes = this.#bytes + this.#forkBytes;
    const granted = bytes + Math.max(BASE_BYTES, bytes / 64);
    const parent = this.#parent;
    if (parent && granted > parent.#forkBytes) {
      parent.#forkBytes = granted;
      parent.#resize();
    }
    if (!this.#isClosed) this.#hold ??= this.#held?.open(this.#callerId, this.#evict);
    this.#hold?.resize(granted);
    this.#granted = granted;
  }

  readonly #evict: Evict = (reason) => {
    this.exceeded ??= reason;
    this.cutOff?.(reason);
  };
}
