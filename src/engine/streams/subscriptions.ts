import type { Logger } from 'pino';
import { pause } from '../../base/backoff.ts';
import { type GateError, hasCode } from '../../base/errors.ts';
import type { HeldBytes } from '../../base/heldBytes.ts';
import type { Limits } from '../../base/limits.ts';
import { RECHECK_MS } from '../../cluster/access/principal.ts';
import type { Caller } from '../../identity/caller.ts';
import type { ReadLog } from '../freshness/readLog.ts';
import type { StreamSlots } from '../quotas/streamSlots.ts';
import { Feed } from './feed.ts';
import { Mailbox } from './mailbox.ts';
import type { Message, Operation } from './operation.ts';

export interface Subscriber {
  caller: Caller;
  log: Pick<Logger, 'warn'>;
  /** Aborts when the client leaves. */
  signal: AbortSignal;
  /** Closes the connection of a client that does not keep up. */
  drop(reason: GateError): void;
}

/** Shares each operation's runs among its subscribers, and lets each have only what its own rights would give. */
export class Subscriptions {
  readonly #limits: Limits;
  readonly #slots: StreamSlots;
  readonly #held: HeldBytes;
  readonly #feeds = new Map<string, Feed>();

  constructor(limits: Limits, slots: StreamSlots, held: HeldBytes) {
    this.#held = held;
    this.#limits = limits;
    this.#slots = slots;
  }

  get feeds(): number {
    return this.#feeds.size;
  }

  /** The messages, each to be sent before the next is asked for. Throws if the token or a limit ends it. */
  async *subscribe(operation: Operation, subscriber: Subscriber): AsyncGenerator<Message> {
    const { caller, signal } = subscriber;
    const release = this.#slots.take(caller);
    try {
      let audience = '';
      let lastWhole: string | undefined;
      while (!signal.aborted) {
        const seat = this.#join(`${caller.home}\n${operation.key}\n${audience}`, operation, subscriber);
        try {
          for (let rest: Message['rest']; !signal.aborted; ) {
            const message: Message | undefined = await (rest ? rest(caller) : seat.mailbox.take(RECHECK_MS));
            rest = message?.rest;
            const reads = message?.reads ?? seat.feed.reads;
            const verdict = await judge(reads, caller, signal);
            if (verdict === 'undecided') {
              seat.leave();
              await untilDecided(reads, caller, signal);
              break;
            }
            if (verdict === 'other rights') {
              if (audience === `caller ${caller.id}`) seat.feed.rerun();
              // First with those who are refused the same things; if that is still not alike enough, alone.
              audience = audience === '' && reads ? refusalsOf(reads, caller) : `caller ${caller.id}`;
              break;
            }
            if (!message || signal.aborted || (!rest && message.whole && message.whole === lastWhole)) continue;
            lastWhole = rest ? undefined : message.whole;
            yield message;
            if (message.last) return;
          }
        } finally {
          seat.leave();
        }
      }
    } finally {
      release();
    }
  }

  #join(
    key: string,
    operation: Operation,
    { caller, signal, drop, log }: Subscriber,
  ): { feed: Feed; mailbox: Mailbox; leave(): void } {
    const feed = this.#feeds.get(key) ?? new Feed(operation);
    this.#feeds.set(key, feed);
    const leave = (): void => {
      signal.removeEventListener('abort', leave);
      mailbox.close();
      feed.leave(mailbox);
      if (feed.members.size === 0 && this.#feeds.get(key) === feed) this.#feeds.delete(key);
    };
    const mailbox = new Mailbox(caller, this.#limits, this.#held, (reason) => {
      leave();
      log.warn('dropped a slow subscriber');
      drop(reason);
    });
    signal.addEventListener('abort', leave);
    feed.join(mailbox);
    return { feed, mailbox, leave };
  }
}

async function judge(
  reads: ReadLog | undefined,
  caller: Caller,
  signal: AbortSignal,
): Promise<'same rights' | 'other rights' | 'undecided'> {
  try {
    // An expired token ends the subscription even while no decision can be had.
    caller.signIn?.requireUnexpired();
    const same = (await reads?.holdsFor(caller, undefined, { streaming: true, signal })) ?? true;
    await caller.confirm();
    return reads?.undecided ? 'undecided' : same ? 'same rights' : 'other rights';
  } catch (error) {
    if (hasCode(error, 'UNAVAILABLE')) return 'undecided';
    throw error;
  }
}

async function untilDecided(reads: ReadLog | undefined, caller: Caller, signal: AbortSignal): Promise<void> {
  do await pause(RECHECK_MS * (1 + Math.random()), signal);
  while (!signal.aborted && (await judge(reads?.undecided ? undefined : reads, caller, signal)) === 'undecided');
}

function refusalsOf(reads: ReadLog, caller: Caller): string {
  return reads.fetchedBy === undefined
    ? `refused ${reads.refusalsOf(caller, { streaming: true }).join()}`
    : `caller ${caller.id}`;
}
