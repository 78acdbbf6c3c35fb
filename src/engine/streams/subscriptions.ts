import type { Logger } from 'pino';
import { pause } from '../../backoff.ts';
import { type GateError, hasCode } from '../../errors.ts';
import { confirm } from '../../identity/authenticator.ts';
import { type Caller, RECHECK_MS } from '../../identity/caller.ts';
import { limitExceeded } from '../../limits.ts';
import type { ReadLog } from '../readLog.ts';
import type { Backend } from '../session.ts';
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
  readonly #backend: Backend;
  readonly #feeds = new Map<string, Feed>();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  get feeds(): number {
    return this.#feeds.size;
  }

  /** For when the schema has changed. */
  rerunAll(): void {
    for (const feed of this.#feeds.values()) feed.rerun();
  }

  /** The messages, each to be sent before the next is asked for. Throws if the token or a limit ends it. */
  async *subscribe(operation: Operation, subscriber: Subscriber): AsyncGenerator<Message> {
    const { caller, signal } = subscriber;
    const release = this.#backend.slots.take(caller);
    try {
      let audience = '';
      let lastWhole: string | undefined;
      while (!signal.aborted) {
        const seat = this.#join(`${operation.key}\n${audience}`, operation, subscriber);
        try {
          while (!signal.aborted) {
            const message = await seat.mailbox.take(RECHECK_MS);
            const reads = message?.reads ?? seat.feed.reads;
            const verdict = await judge(reads, caller);
            if (verdict === 'undecided') {
              seat.leave();
              await untilDecided(reads, caller, signal);
              break;
            }
            if (verdict === 'other rights') {
              if (audience === `caller ${caller.id}`) seat.feed.rerun();
              // First with those who are refused the same things; if that is still not alike enough, alone.
              audience = audience === '' && reads ? await refusalsOf(reads, caller) : `caller ${caller.id}`;
              break;
            }
            if (!message || signal.aborted || (message.whole && message.whole === lastWhole)) continue;
            lastWhole = message.whole;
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
    const { limits } = this.#backend;
    const feed = this.#feeds.get(key) ?? new Feed(operation);
    this.#feeds.set(key, feed);
    const leave = (): void => {
      signal.removeEventListener('abort', leave);
      feed.leave(mailbox);
      mailbox.wake();
      if (feed.members.size === 0 && this.#feeds.get(key) === feed) this.#feeds.delete(key);
    };
    const mailbox = new Mailbox(caller, limits.maxUnsentBytes, () => {
      leave();
      log.warn('dropped a slow subscriber');
      drop(limitExceeded(limits, 'maxUnsentBytes'));
    });
    signal.addEventListener('abort', leave);
    feed.join(mailbox);
    return { feed, mailbox, leave };
  }
}

async function judge(
  reads: ReadLog | undefined,
  caller: Caller,
): Promise<'same rights' | 'other rights' | 'undecided'> {
  try {
    const same = (await reads?.holdsFor(caller)) ?? true;
    await confirm(caller);
    return reads?.undecided ? 'undecided' : same ? 'same rights' : 'other rights';
  } catch (error) {
    if (hasCode(error, 'UNAVAILABLE')) return 'undecided';
    throw error;
  }
}

async function untilDecided(reads: ReadLog | undefined, caller: Caller, signal: AbortSignal): Promise<void> {
  do await pause(RECHECK_MS * (1 + Math.random()), signal);
  while (!signal.aborted && (await judge(reads?.undecided ? undefined : reads, caller)) === 'undecided');
}

async function refusalsOf({ decisions, fetchedBy }: ReadLog, caller: Caller): Promise<string> {
  if (fetchedBy !== undefined) return `caller ${caller.id}`;
  const refused = [...decisions].map(async ([key, { check }]) =>
    (await caller.may(check).catch(() => false)) ? [] : [key],
  );
  return `refused ${(await Promise.all(refused)).flat().sort().join()}`;
}
