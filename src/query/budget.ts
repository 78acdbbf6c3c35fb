import { GateError } from '../base/errors.ts';
import { type LimitName, type Limits, limitExceeded } from '../base/limits.ts';
import { roughLength } from '../encoding/jsonChunks.ts';

/** Comparing is much cheaper than resolving and sending a value. */
const COMPARISONS_PER_VALUE = 8;

/** A long text or a free-form value counts once for each so many bytes. It is also about what a value takes in memory. */
export const BYTES_PER_VALUE = 64;

/** Memory is reported in steps of this many values, so that a small operation never reports any. */
const VALUES_PER_REPORT = 1024;

/** The work that one operation may still do, in resolved values, and the memory that its answer has taken so far. */
export class Budget {
  readonly limits: Limits;
  /** Set once a limit is passed; from then on, nothing more may be spent. */
  exceeded: GateError | undefined;
  /** Told the bytes that the answer is thought to take, as it grows. If it throws, that ends the operation. */
  onGrowth: ((bytes: number) => void) | undefined;
  #values: number;
  #liveReads: number;
  #nameReviews = 0;
  #built = 0;
  #reported = 0;

  constructor(limits: Limits) {
    this.limits = limits;
    this.#values = limits.maxWork;
    this.#liveReads = limits.maxLiveReads;
  }

  /** The values that the answer holds so far. */
  get built(): number {
    return this.#built;
  }

  /** For values that exist now. */
  spend(values: number): void {
    this.reserve(values);
    this.build(values);
    if (this.exceeded) throw this.exceeded;
  }

  /** For work that leaves nothing in memory, or values that will exist once `build` is called for them. */
  reserve(values: number): void {
    this.#values -= values;
    if (this.#values < 0 || this.exceeded) throw this.exceed('maxWork');
  }

  /** Records that reserved values now exist. It never throws, but may set `exceeded`. */
  build(values: number): void {
    this.#built += values;
    if (this.#built - this.#reported < VALUES_PER_REPORT || this.exceeded) return;
    this.#reported = this.#built;
    try {
      this.onGrowth?.(this.#built * BYTES_PER_VALUE);
    } catch (error) {
      if (!(error instanceof GateError)) throw error;
      this.exceeded = error;
    }
  }

  /** Like `spend`, for work that has already begun: it never throws. */
  owe(values: number): void {
    this.#values -= values;
    if (this.#values < 0) this.exceed('maxWork');
    this.build(values);
  }

  scan(comparisons: number): void {
    this.reserve(comparisons / COMPARISONS_PER_VALUE);
  }

  liveRead(): void {
    if (--this.#liveReads < 0 || this.exceeded) throw this.exceed('maxLiveReads');
  }

  /** Refuses this one read and leaves the rest of the answer, as the review itself would most likely do. */
  nameReview(): void {
    if (++this.#nameReviews <= this.limits.maxNameReviews) return;
    throw limitExceeded(this.limits, 'maxNameReviews', 'You may not read all of this kind, so each name is checked.');
  }

  /** Ends the operation for passing this limit, unless it has already passed another. */
  exceed(limit: LimitName): GateError {
    this.exceeded ??= limitExceeded(this.limits, limit, 'Ask for fewer items or fields.');
    return this.exceeded;
  }
}

/** What a value that is sent as it is, such as a text or a map, costs. */
export function weigh(value: unknown): number {
  return 1 + Math.floor(roughLength(value) / BYTES_PER_VALUE);
}
