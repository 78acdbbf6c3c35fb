// The memory that callers make the gateway hold: request bodies, answers being built, answers that their clients have
// yet to read, and subscriptions. Each of these opens a Hold, resizes it as it grows, and releases it at its end.
//
// One caller's holds, leaving out its largest, stay within --max-caller-bytes, and all holds, leaving out the largest,
// within --max-held-bytes. The largest is left out so that whatever the other limits allow can be done, one at a time.
// A caller past its own limit is refused. When all together are past theirs, whoever holds most gives way.

import type { GateError } from './errors.ts';
import { type Limits, limitExceeded } from './limits.ts';

/** Small holds may go this far past a limit, so that ordinary requests still work while large ones are refused. */
const HEADROOM = 1.5;
const SMALL_BYTES = 256 * 1024;

/** What a chunk of a stream takes besides its bytes. They can arrive one byte at a time. */
export const BYTES_PER_CHUNK = 200;

/** Ends whatever holds the memory, and tells its client why if it can. */
export type Evict = (reason: GateError) => void;

export interface Hold {
  /** Throws LIMIT_EXCEEDED, and keeps its size, if it may not grow so far. */
  resize(bytes: number): void;
  /** Like `resize`, for memory that it is too late to refuse, such as the answer to a write. */
  insist(bytes: number): void;
  /** May be called more than once. A released hold stays at nothing. */
  release(): void;
}

interface Entry {
  bytes: number;
  evict: Evict;
}

interface User {
  callerId: string;
  evict: Evict;
}

interface Holder {
  id: string;
  bytes: number;
  entries: Set<Entry>;
}

export class HeldBytes {
  readonly #limits: Limits;
  readonly #holders = new Map<string, Holder>();
  readonly #shared = new WeakMap<object, { hold?: Hold; users: Set<User> }>();
  #total = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get total(): number {
    return this.#total;
  }

  open(callerId: string, evict: Evict): Hold {
    const holder = this.#holders.get(callerId) ?? { id: callerId, bytes: 0, entries: new Set() };
    const entry = { bytes: 0, evict };
    this.#holders.set(callerId, holder);
    holder.entries.add(entry);
    return {
      resize: (bytes) => {
        if (bytes > entry.bytes && holder.entries.has(entry)) this.#makeRoom(holder, entry, bytes);
        this.#set(holder, entry, bytes);
      },
      insist: (bytes) => this.#set(holder, entry, bytes),
      release: () => this.#remove(holder, entry),
    };
  }

  /**
   * Holds something that many may use at once, such as a parsed query or a reusable answer. It is counted once, against
   * the earliest of its users, until the last has called the function that this returns.
   */
  share(thing: object, bytes: number, callerId: string, evict: Evict, insist = false): () => void {
    const shared = this.#shared.get(thing) ?? { users: new Set<User>() };
    const charge = (payer: User): Hold => {
      shared.hold = this.open(payer.callerId, (reason) => {
        const evicted = [...shared.users];
        shared.users.clear();
        for (const each of evicted) each.evict(reason);
      });
      return shared.hold;
    };
    const user = { callerId, evict };
    if (shared.users.size === 0) {
      try {
        charge(user)[insist ? 'insist' : 'resize'](bytes);
      } catch (error) {
        shared.hold?.release();
        throw error;
      }
      this.#shared.set(thing, shared);
    }
    shared.users.add(user);
    return () => {
      const [payer, next] = shared.users;
      if (!shared.users.delete(user) || payer !== user || next?.callerId === callerId) return;
      shared.hold?.release();
      if (next) charge(next).insist(bytes);
    };
  }

  #makeRoom(holder: Holder, entry: Entry, bytes: number): void {
    const { maxCallerBytes, maxHeldBytes } = this.#limits;
    const growth = bytes - entry.bytes;
    const fits = (held: number, limit: number, holders: () => Iterable<Holder>): boolean => {
      const allowed = bytes <= SMALL_BYTES ? limit * HEADROOM : limit;
      if (held + growth <= allowed || held + growth - bytes <= allowed) return true;
      let largest = 0;
      for (const each of holders()) largest = Math.max(largest, largestOf(each.entries)?.bytes ?? 0);
      return held + growth - largest <= allowed;
    };
    if (!fits(holder.bytes, maxCallerBytes, () => [holder]))
      throw limitExceeded(this.#limits, 'maxCallerBytes', 'Read or end your other requests first.');
    while (!fits(this.#total, maxHeldBytes, () => this.#holders.values())) {
      const reason = limitExceeded(this.#limits, 'maxHeldBytes', 'Try again shortly.');
      const greediest = largestOf(this.#holders.values());
      const victim = greediest && greediest.bytes > holder.bytes + growth && largestOf(greediest.entries);
      if (!victim) throw reason;
      this.#remove(greediest, victim);
      victim.evict(reason);
    }
  }

  #set(holder: Holder, entry: Entry, bytes: number): void {
    if (!holder.entries.has(entry)) return;
    const growth = Math.ceil(bytes) - entry.bytes;
    entry.bytes += growth;
    holder.bytes += growth;
    this.#total += growth;
  }

  #remove(holder: Holder, entry: Entry): void {
    this.#set(holder, entry, 0);
    if (holder.entries.delete(entry) && holder.entries.size === 0) this.#holders.delete(holder.id);
  }
}

function largestOf<Item extends { bytes: number }>(items: Iterable<Item>): Item | undefined {
  let largest: Item | undefined;
  for (const item of items) if (!largest || item.bytes > largest.bytes) largest = item;
  return largest;
}
