import { getHeapStatistics } from 'node:v8';
import type { Lineage, Tree } from '../objectTree.ts';

interface Entry<T> {
  version: number;
  stamp: string;
  value: T;
  bytes: number;
}

/** What an entry costs besides its value. */
const ENTRY_BYTES = 120;

/**
 * One thing that has been worked out for nodes of object trees, such as how many objects below each pass a filter.
 * It holds one value for each lineage, and no object, so it keeps neither old nodes nor deleted objects alive.
 */
export class Memo<T> {
  bytes = 0;
  #entries: WeakMap<Lineage, Entry<T>>;
  /** Whether it outlasts the request. */
  readonly kept: boolean;
  readonly #grew: (bytes: number) => void;

  constructor(kept: boolean, grew: (bytes: number) => void) {
    this.kept = kept;
    this.#grew = grew;
    // A plain Map spares the garbage collector.
    this.#entries = kept ? new WeakMap() : new Map();
  }

  /** The stamp stands for whatever the value depends on besides the node. */
  get(node: Tree, stamp: string): T | undefined {
    const entry = this.#entries.get(node.lineage);
    return entry?.version === node.version && entry.stamp === stamp ? entry.value : undefined;
  }

  /** The value for any version of the node. */
  latest(node: Tree): T | undefined {
    return this.#entries.get(node.lineage)?.value;
  }

  set(node: Tree, stamp: string, value: T, valueBytes: number): T {
    const bytes = ENTRY_BYTES + valueBytes;
    const growth = bytes - (this.#entries.get(node.lineage)?.bytes ?? 0);
    this.#entries.set(node.lineage, { version: node.version, stamp, value, bytes });
    if (growth !== 0) this.#grew(growth);
    return value;
  }

  clear(): void {
    this.#entries = new WeakMap();
    this.bytes = 0;
  }
}

export interface MemoLimits {
  maxBytes: number;
  maxMemos: number;
  /** A memo goes when nobody has used it for between this long and twice this long. */
  idleMs: number;
}

const DEFAULT_LIMITS: MemoLimits = {
  maxBytes: Math.min(getHeapStatistics().heap_size_limit / 8, 256 * 1024 * 1024),
  maxMemos: 5000,
  idleMs: 5 * 60_000,
};

/** A longer key belongs to a request that is unlikely to come again. */
export const MAX_KEY_LENGTH = 4096;
const MAX_REMEMBERED_KEYS = 1000;

/** The memos that all requests share. Past a limit, the one that has gone unused for longest is dropped. */
export class Memos {
  readonly #limits: MemoLimits;
  /** In the order of their last use. */
  readonly #memos = new Map<string, Memo<unknown>>();
  readonly #usedLately = new Set<string>();
  readonly #asked = new Set<string>();
  #bytes = 0;
  #sweep: NodeJS.Timeout | undefined;

  constructor(limits: Partial<MemoLimits> = {}) {
    this.#limits = { ...DEFAULT_LIMITS, ...limits };
  }

  /** An estimate, which errs on the high side: the entries of nodes that are gone still count. */
  get bytes(): number {
    return this.#bytes;
  }

  get size(): number {
    return this.#memos.size;
  }

  /** Undefined for a key that is too long to keep. */
  named<T>(key: string): Memo<T> | undefined {
    if (key.length > MAX_KEY_LENGTH) return undefined;
    const memo: Memo<unknown> = this.#memos.get(key) ?? new Memo(true, (bytes) => this.#grew(key, memo, bytes));
    this.#use(key, memo);
    return memo as Memo<T>;
  }

  /** Whether this key has been asked about lately. What is asked only once is not worth keeping. */
  isRepeated(key: string): boolean {
    if (key.length > MAX_KEY_LENGTH) return false;
    const repeated = this.#asked.delete(key);
    this.#asked.add(key);
    if (this.#asked.size > MAX_REMEMBERED_KEYS) this.#asked.delete(this.#asked.values().next().value as string);
    return repeated || this.#memos.has(key);
  }

  #use(key: string, memo: Memo<unknown>): void {
    this.#memos.delete(key);
    this.#memos.set(key, memo);
    this.#usedLately.add(key);
    this.#sweep ??= setTimeout(() => this.#dropIdle(), this.#limits.idleMs).unref();
    this.#dropOldest(key);
  }

  #grew(key: string, memo: Memo<unknown>, bytes: number): void {
    // It was dropped while a request was still using it, and has to count again.
    if (this.#memos.get(key) !== memo) {
      this.#drop(key);
      this.#use(key, memo);
    }
    memo.bytes += bytes;
    this.#bytes += bytes;
    this.#dropOldest(key);
    // One that is too large by itself starts again, and so never holds more than the limit.
    if (this.#bytes > this.#limits.maxBytes) this.#drop(key);
  }

  #dropOldest(except: string): void {
    const isOver = (): boolean => this.#bytes > this.#limits.maxBytes || this.#memos.size > this.#limits.maxMemos;
    if (!isOver()) return;
    for (const key of this.#memos.keys()) {
      if (key !== except) this.#drop(key);
      if (!isOver()) return;
    }
  }

  #dropIdle(): void {
    for (const key of this.#memos.keys()) if (!this.#usedLately.has(key)) this.#drop(key);
    this.#usedLately.clear();
    this.#sweep = this.#memos.size > 0 ? this.#sweep?.refresh() : undefined;
  }

  #drop(key: string): void {
    this.#bytes -= this.#memos.get(key)?.bytes ?? 0;
    this.#memos.get(key)?.clear();
    this.#memos.delete(key);
    this.#usedLately.delete(key);
  }
}
