import type { GateError } from '../errors.ts';
import { type LimitName, type Limits, limitExceeded } from '../limits.ts';

/** Comparing is much cheaper than resolving and sending a value. */
const COMPARISONS_PER_VALUE = 8;

/** A long text or a free-form value counts once for each so many bytes. */
export const BYTES_PER_VALUE = 64;

/** The work that one operation may still do, in resolved values. */
export class Budget {
  readonly limits: Limits;
  /** Set once a limit is passed; from then on, nothing more may be spent. */
  exceeded: GateError | undefined;
  #values: number;
  #liveReads: number;
  #nameReviews = 0;

  constructor(limits: Limits) {
    this.limits = limits;
    this.#values = limits.maxWork;
    this.#liveReads = limits.maxLiveReads;
  }

  spend(values: number): void {
    this.#values -= values;
    if (this.#values < 0 || this.exceeded) throw this.#exceed('maxWork');
  }

  /** Like `spend`, for work that has already begun: it never throws. */
  owe(values: number): void {
    this.#values -= values;
    if (this.#values < 0) this.#exceed('maxWork');
  }

  scan(comparisons: number): void {
    this.spend(comparisons / COMPARISONS_PER_VALUE);
  }

  liveRead(): void {
    if (--this.#liveReads < 0 || this.exceeded) throw this.#exceed('maxLiveReads');
  }

  /** Refuses this one read and leaves the rest of the answer, as the review itself would most likely do. */
  nameReview(): void {
    if (++this.#nameReviews <= this.limits.maxNameReviews) return;
    throw limitExceeded(this.limits, 'maxNameReviews', 'You may not read all of this kind, so each name is checked.');
  }

  #exceed(limit: LimitName): GateError {
    this.exceeded ??= limitExceeded(this.limits, limit, 'Ask for fewer items or fields.');
    return this.exceeded;
  }
}

/** What a value that is sent as it is, such as a text or a map, costs. */
export function weigh(value: unknown): number {
  return 1 + Math.floor(bytesOf(value) / BYTES_PER_VALUE);
}

/** About the size of its JSON. Not recursive, because a stored object can nest deeper than the call stack allows. */
export function bytesOf(root: unknown): number {
  if (typeof root === 'string') return root.length;
  let bytes = 0;
  for (const pending = [root]; pending.length > 0; ) {
    const value = pending.pop();
    if (typeof value !== 'object' || value === null) {
      bytes += typeof value === 'string' ? value.length : 4;
      continue;
    }
    bytes += 2;
    for (const key in value) {
      bytes += key.length + 4;
      pending.push(value[key as keyof typeof value]);
    }
  }
  return bytes;
}
