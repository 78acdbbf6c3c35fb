// Spreads one operation's work over turns of the event loop. A read from the cache waits for nothing but promises, so
// thousands of them would otherwise hold up every other request. An operation's first reads start at once; after those,
// or when the present turn has had its time, its work waits here and `turns` lets it out slice by slice.

import { performance } from 'node:perf_hooks';
import type { Steps } from '../../base/steps.ts';
import { type Job, turns } from './turns.ts';

const READS_PER_SLICE = 128;
/** An operation that has asked for more reads than this is heavy, and waits for its caller's earlier heavy ones. */
const HEAVY_READS = 4 * READS_PER_SLICE;
/** Resolving this many values, or filtering, sorting or grouping this many objects, takes about as long as a read. */
const VALUES_PER_READ = 200;
/** Less work than this is cheaper to do than to put off. */
export const WORTH_A_TURN = 50;
const STEPS_SLICE_MS = 8;

export class Pacer implements Job {
  readonly #callerId: string;
  readonly #waiting: { reads: number; start(): void }[] = [];
  #asked = 0;

  constructor(callerId = '') {
    this.#callerId = callerId;
  }

  /** Undefined when the read may start at once. */
  turn(reads = 1): Promise<void> | undefined {
    this.#asked += reads;
    if (this.#asked <= READS_PER_SLICE && !turns.overdue) return undefined;
    turns.add(this.#callerId, this, this.#asked > HEAVY_READS);
    return new Promise((start) => this.#waiting.push({ reads, start }));
  }

  /** For going through so many objects or values. */
  turnFor(values: number): Promise<void> | undefined {
    return values < WORTH_A_TURN ? undefined : this.turn(values / VALUES_PER_READ);
  }

  /** Runs work that can be interrupted, a few milliseconds in each turn. */
  async run<Result>(steps: Steps<Result>): Promise<Result> {
    const turn = this.turn(0);
    if (turn) await turn;
    for (let until = performance.now() + STEPS_SLICE_MS; ; ) {
      const step = steps.next();
      if (step.done) return step.value;
      if (performance.now() < until) continue;
      await this.turn(READS_PER_SLICE + 1);
      until = performance.now() + STEPS_SLICE_MS;
    }
  }

  get ready(): boolean {
    return this.#waiting.length > 0;
  }

  runSlice(): void {
    // The newest first, which finishes one branch of an answer before it starts the next.
    for (let left = READS_PER_SLICE; left > 0; ) {
      const next = this.#waiting.pop();
      if (!next) return;
      left -= next.reads;
      next.start();
    }
  }
}
