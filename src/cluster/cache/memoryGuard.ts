/**
 * Gives up caches that do not fit in memory, before V8 or the kernel ends the process. A restart would only load the
 * same objects again, and take every other kind away meanwhile.
 *
 * What a cache takes cannot be added up, because objects share their parts. So the guard reads the heap after each full
 * garbage collection. V8 runs the next one at most half way from there to its limit, which leaves the time to act.
 */
import { totalmem } from 'node:os';
import { constants, type NodeGCPerformanceDetail, type PerformanceEntry, PerformanceObserver } from 'node:perf_hooks';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { pause } from '../../base/backoff.ts';

export interface GuardedCache {
  /** About the size of its objects' JSON. */
  readonly bytes: number;
  /** Whether it is serving nobody yet. */
  readonly filling: boolean;
  /** Drops its objects, and refuses reads until a later try. */
  giveUp(): void;
}

/** Shares of the heap's limit. Past the first, no large cache may go on filling. Past the second, any may have to go. */
const [FULL, CRITICAL] = [0.7, 0.8];
/** A cache with less JSON than this share of the limit is not what fills the heap. */
const NOTICEABLE = 0.01;
/** The time for an aborted list to let go of its objects. */
const RELEASE_MS = 100;
/** V8's limit includes the space for new objects, which grows with the machine's memory up to this. */
const MAX_YOUNG_BYTES = (Number.parseInt(process.versions.node, 10) > 22 ? 192 : 48) * 1024 * 1024;

export class MemoryGuard {
  readonly #caches: () => GuardedCache[];
  readonly #requestBytes: () => number;
  readonly #observer = new PerformanceObserver((list) => {
    if (list.getEntries().some(isFullCollection)) void this.#relieve();
  });
  #isRelieving = false;

  /** `requestBytes` does not count, so that no caller's request can cost the others a cache. */
  constructor(caches: () => GuardedCache[], requestBytes: () => number) {
    this.#caches = caches;
    this.#requestBytes = requestBytes;
    this.#observer.observe({ type: 'gc' });
  }

  stop(): void {
    this.#observer.disconnect();
  }

  async #relieve(): Promise<void> {
    if (this.#isRelieving) return;
    this.#isRelieving = true;
    while (this.#excess().length > 0) {
      // V8's own collections leave what became garbage while they ran. Nothing is given up for that.
      collectGarbage();
      for (const cache of this.#excess()) cache.giveUp();
      await pause(RELEASE_MS);
    }
    this.#isRelieving = false;
  }

  #excess(): GuardedCache[] {
    return cachesToGiveUp(this.#caches(), getHeapStatistics().used_heap_size - this.#requestBytes(), heapLimit());
  }
}

/** The most that lasting objects can take: V8's limit, or what the rest of the process leaves of its container's. */
export function heapLimit(): number {
  const { heap_size_limit: limit, total_physical_size: resident } = getHeapStatistics();
  const container = process.constrainedMemory() || Number.POSITIVE_INFINITY;
  const young = Math.min(MAX_YOUNG_BYTES, Math.min(container, totalmem()) / 40);
  return Math.min(limit, container - (process.memoryUsage.rss() - resident)) - young;
}

/** One round: the largest, up to a tenth of those in question. A cache that is filling yields to those that are in use. */
export function cachesToGiveUp(caches: readonly GuardedCache[], used: number, limit: number): GuardedCache[] {
  if (used <= FULL * limit) return [];
  const filling = caches.filter((cache) => cache.filling && cache.bytes > NOTICEABLE * limit);
  const candidates = filling.length > 0 || used <= CRITICAL * limit ? filling : caches;
  const total = candidates.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total <= NOTICEABLE * limit) return [];
  const chosen: GuardedCache[] = [];
  let freed = 0;
  for (const cache of candidates.toSorted((a, b) => b.bytes - a.bytes)) {
    if (freed >= total / 10) break;
    chosen.push(cache);
    freed += cache.bytes;
  }
  return chosen;
}

function isFullCollection({ detail }: PerformanceEntry & { detail?: NodeGCPerformanceDetail }): boolean {
  return detail?.kind === constants.NODE_PERFORMANCE_GC_MAJOR;
}

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}
