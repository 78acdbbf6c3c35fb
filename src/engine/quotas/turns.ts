// Shares the event loop among callers. Work that has had its time queues here, and one slice of it runs in each turn
// of the loop, so a request that arrives meanwhile waits for one slice and not for the whole queue.
//
// Ordinary work takes turns slice by slice, one queue after another, and a queue that was idle goes first. Heavy work
// does not take turns: an answer that is half built holds memory, so two callers' heavy operations run at a time, each
// to its end, and the others have not yet grown.

import { performance } from 'node:perf_hooks';
import { setImmediate, setTimeout } from 'node:timers';

/** A turn of the event loop that has lasted this long starts no more work. */
const TURN_MS = 15;
/** A request takes several turns. After a slice this long the queue rests, so that they do not each follow one. */
const LONG_SLICE_MS = 40;
const REST_MS = 10;
const HEAVY_AT_ONCE = 2;

export interface Job {
  /** Whether it has a slice to run. A job that has none leaves its queue. */
  readonly ready: boolean;
  /** Settles the promises that the slice waits for. The work itself follows in their callbacks. */
  runSlice(): void;
}

type Queues = Map<string, Set<Job>>;

class Turns {
  readonly #ordinary: Queues = new Map();
  /** The ordinary queues that have had no slice yet. A queue is idle again only once the round has found it empty. */
  readonly #newcomers = new Set<string>();
  readonly #heavy: Queues = new Map();
  /** When work was first seen in the present turn. */
  #startedAt: number | undefined;
  #running = false;
  #slices = 0;
  #heavySlices = 0;

  /** Whether the present turn has had its time. */
  get overdue(): boolean {
    if (this.#startedAt !== undefined) return performance.now() - this.#startedAt > TURN_MS;
    this.#startedAt = performance.now();
    setImmediate(this.#endTurn);
    return false;
  }

  /** Puts a job at the end of the named queue, unless it is in that queue already. */
  add(queue: string, job: Job, heavy: boolean): void {
    const queues = heavy ? this.#heavy : this.#ordinary;
    if (!heavy && !queues.has(queue)) this.#newcomers.add(queue);
    if (!queues.get(queue)?.add(job)) queues.set(queue, new Set([job]));
    if (heavy) this.#ordinary.get(queue)?.delete(job);
    if (this.#running) return;
    this.#running = true;
    setImmediate(this.#runSlice);
  }

  /** Resolves when it is this queue's turn. */
  wait(queue: string): Promise<void> {
    return new Promise((resolve) => {
      const job = {
        ready: true,
        runSlice(): void {
          job.ready = false;
          resolve();
        },
      };
      this.add(queue, job, false);
    });
  }

  readonly #endTurn = (): void => {
    this.#startedAt = undefined;
  };

  readonly #runSlice = (): void => {
    const job =
      this.#slices++ % 2 === 0
        ? (this.#nextOrdinary() ?? this.#nextHeavy())
        : (this.#nextHeavy() ?? this.#nextOrdinary());
    this.#running = job !== undefined;
    if (!job) return;
    const startedAt = performance.now();
    this.#startedAt = startedAt;
    job.runSlice();
    setImmediate(() => {
      this.#endTurn();
      if (performance.now() - startedAt > LONG_SLICE_MS) setTimeout(() => setImmediate(this.#runSlice), REST_MS);
      else this.#runSlice();
    });
  };

  #nextOrdinary(): Job | undefined {
    return this.#firstReady(this.#newcomers) ?? this.#firstReady(this.#ordinary.keys());
  }

  /** The job's queue goes to the end of the round. Queues before it that have nothing ready are dropped. */
  #firstReady(names: Iterable<string>): Job | undefined {
    for (const name of names) {
      const jobs = this.#ordinary.get(name) ?? new Set();
      this.#newcomers.delete(name);
      this.#ordinary.delete(name);
      for (const job of jobs) {
        if (job.ready) {
          this.#ordinary.set(name, jobs);
          return job;
        }
        jobs.delete(job);
      }
    }
    return undefined;
  }

  #nextHeavy(): Job | undefined {
    const active: Job[] = [];
    for (const [name, jobs] of this.#heavy) {
      const [job] = jobs;
      if (job?.ready) {
        if (active.push(job) === HEAVY_AT_ONCE) break;
        continue;
      }
      // This caller's operation has ended, or waits for something else. Its next one goes behind other callers'.
      if (job) jobs.delete(job);
      this.#heavy.delete(name);
      if (jobs.size > 0) this.#heavy.set(name, jobs);
    }
    return active[this.#heavySlices++ % active.length];
  }
}

/** There is one event loop, however many gateways the process runs. */
export const turns = new Turns();

/** Parsing a request longer than this is a slice of work in itself. */
const LONG_REQUEST_BYTES = 64 * 1024;

/** Undefined when a new request may be read at once. Short ones wait for neither long ones nor work under way. */
export function turnToRead(callerId: string, bytes: number): Promise<void> | undefined {
  if (bytes > LONG_REQUEST_BYTES) return turns.wait(`long requests of ${callerId}`);
  return turns.overdue ? turns.wait(`requests of ${callerId}`) : undefined;
}

/** Undefined when a stream's message may be sent at once. One change can give a thousand subscribers a large one. */
export function turnToSend(callerId: string): Promise<void> | undefined {
  return turns.overdue ? turns.wait(`messages to ${callerId}`) : undefined;
}
