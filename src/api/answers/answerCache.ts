// Reuses the answers of GraphQL queries and REST reads. An answer is given again only while its read log is current,
// which means that executing again would give the same bytes, and only to a caller who passes the very same checks.
//
// Identical requests in flight share one execution too. A request that arrived after that execution began takes its
// answer only if it is still current, since its caller may have written in between. Otherwise it joins the next
// execution, which began after it arrived, and so shows every write that came before.

import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache';
import type { ReadLog } from '../../engine/freshness/readLog.ts';
import { within } from '../../engine/quotas/timeouts.ts';
import type { Caller } from '../../identity/caller.ts';
import type { Answer } from './answer.ts';

/** An answer, with its read log if it may be given to others. */
export interface Produced {
  answer: Answer;
  reads: ReadLog | undefined;
}

export interface Reusable extends Produced {
  reads: ReadLog;
}

/** Executes a request. It calls `share` once it knows that the request only reads, and others may then wait for it. */
export type Produce = (share: () => void) => Promise<Produced | undefined>;

interface Flight {
  /** In the order of all arrivals. */
  number: number;
  landed: Promise<Reusable | undefined>;
}

export const MAX_REUSED_REQUEST_BYTES = 16 * 1024;
const MAX_BYTES = 32 * 1024 * 1024;
/** An entry's headers and compressed copy. */
const OVERHEAD = { bytes: 2048, gzip: 1.25 };
/** Executing again has a wait of its own for a slow cluster, so little of a request's time is spent on its checks. */
const REUSE_PATIENCE_MS = 100;
/** How long a request waits for another's execution: not long, unless that is known to give a reusable answer. */
const FOLLOW_MS = { unknown: 200, reusable: 2000 };

/** Everything in a request that its answer can depend on, but for the caller. The URL holds the home cluster. */
export function answerKey({ method, headers }: IncomingMessage, url: string, body?: Buffer): string | undefined {
  if (body && body.length > MAX_REUSED_REQUEST_BYTES) return undefined;
  const { accept = '', origin = '', 'content-type': type = '' } = headers;
  return `${method === 'HEAD' ? 'GET' : method} ${url}\n${accept}\n${origin}\n${type}\n${body?.toString('latin1') ?? ''}`;
}

export class AnswerCache {
  readonly #entries = new LRUCache<string, Reusable>({
    max: 1000,
    maxSize: MAX_BYTES,
    sizeCalculation: ({ answer, reads }, key) =>
      Math.ceil(answer.length * OVERHEAD.gzip) + key.length + OVERHEAD.bytes + reads.bytes,
  });
  /** What each request gave last time. An answer is kept only the second time, so one-off requests cost no memory. */
  readonly #history = new LRUCache<string, 'reusable' | 'private'>({
    max: 2000,
    maxSize: 2 * 1024 * 1024,
    sizeCalculation: (_, key) => key.length,
  });
  readonly #flights = new Map<string, Flight>();
  #arrivals = 0;

  /** The kept answer, if it is current. It is good only for a caller whom `permits` lets through. */
  peek(key: string): Reusable | undefined {
    const entry = this.#entries.get(key);
    if (!entry || entry.reads.current) return entry;
    this.#entries.delete(key);
    return undefined;
  }

  async permits({ reads }: Reusable, caller: Caller): Promise<boolean> {
    return (await hasSameRights(reads, caller)) && reads.current;
  }

  /** Undefined if `produce` gave nothing. */
  async answer(
    key: string | undefined,
    caller: Caller,
    produce: Produce,
  ): Promise<{ answer: Answer; reused: boolean } | undefined> {
    if (key === undefined) return fresh(await produce(() => {}));
    const arrival = this.#arrivals++;
    const kept = this.peek(key);
    if (kept && (await this.permits(kept, caller))) return { answer: kept.answer, reused: true };
    // Nothing is awaited between finding no flight and starting one. So of all who waited for an answer that a change
    // overtook, the first executes again and the rest follow it.
    let isOvertaken = false;
    for (let flight = this.#flights.get(key); flight; flight = this.#flights.get(key)) {
      const landed = await this.#follow(key, flight, caller);
      if (landed && (flight.number > arrival || landed.reads.current)) return { answer: landed.answer, reused: true };
      isOvertaken = landed !== undefined;
      if (!isOvertaken) break;
    }
    return fresh(await this.#lead(key, produce, isOvertaken));
  }

  /** Another request's answer, if it comes in time and this caller may have it. */
  async #follow(key: string, flight: Flight, caller: Caller): Promise<Reusable | undefined> {
    const history = this.#history.get(key) ?? 'unknown';
    if (history === 'private') return undefined;
    const landed = await within(FOLLOW_MS[history], flight.landed, () => undefined);
    return landed && (await hasSameRights(landed.reads, caller)) ? landed : undefined;
  }

  /** Others may follow once `produce` says that the request is a read, or at once if that is known. */
  async #lead(key: string, produce: Produce, isKnownRead: boolean): Promise<Produced | undefined> {
    let land: (reusable: Reusable | undefined) => void = () => {};
    const flight: Flight = { number: this.#arrivals++, landed: new Promise((resolve) => (land = resolve)) };
    const share = (): void => void (this.#flights.has(key) || this.#flights.set(key, flight));
    if (isKnownRead) share();
    let produced: Produced | undefined;
    try {
      produced = await produce(share);
      return produced;
    } finally {
      if (this.#flights.get(key) === flight) this.#flights.delete(key);
      land(produced && this.#offer(key, produced));
    }
  }

  /** Returns the answer if others may have it. */
  #offer(key: string, { answer, reads }: Produced): Reusable | undefined {
    // A failure can be one caller's own, and says nothing about what the request gives to others.
    if (!reads) return undefined;
    const isShareable = reads.fetchedBy === undefined && !reads.undecided;
    if (isShareable && reads.current && this.#history.has(key)) this.#entries.set(key, { answer, reads });
    this.#history.set(key, isShareable ? 'reusable' : 'private');
    return isShareable ? { answer, reads } : undefined;
  }
}

function fresh(produced: Produced | undefined): { answer: Answer; reused: false } | undefined {
  return produced && { answer: produced.answer, reused: false };
}

function hasSameRights(reads: ReadLog, caller: Caller): Promise<boolean> {
  return reads.holdsFor(caller, REUSE_PATIENCE_MS).catch(() => false);
}
