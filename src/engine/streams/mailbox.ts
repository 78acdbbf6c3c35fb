import type { GateError } from '../../base/errors.ts';
import type { Evict, HeldBytes, Hold } from '../../base/heldBytes.ts';
import { type Limits, limitExceeded } from '../../base/limits.ts';
import type { Caller } from '../../identity/caller.ts';
import type { Message } from './operation.ts';

/** The messages that one subscriber has yet to take. They count against its caller's memory. */
export class Mailbox {
  readonly caller: Caller;
  /** Whether it has been given a snapshot to build on. */
  primed = false;
  readonly #limits: Limits;
  readonly #held: HeldBytes;
  readonly #overflow: Evict;
  #queue: { message: Message; release?: () => void }[] = [];
  #bytes = 0;
  #feedHold: Hold | undefined;
  /** Why the subscription has to end. */
  #failure: unknown;
  /** Set while the subscriber waits for a message. */
  #wake: (() => void) | undefined;

  /** `overflow` is told when the subscriber has fallen too far behind. It must close the mailbox. */
  constructor(caller: Caller, limits: Limits, held: HeldBytes, overflow: Evict) {
    this.caller = caller;
    this.#limits = limits;
    this.#held = held;
    this.#overflow = overflow;
  }

  put(message: Message): void {
    if (message.whole) this.#clear();
    this.primed = true;
    const { length } = message.text;
    this.#bytes += length;
    try {
      if (this.#bytes > this.#limits.maxUnsentBytes && this.#queue.length > 0)
        throw limitExceeded(this.#limits, 'maxUnsentBytes');
      // A subscriber that is waiting takes the message at once, so only a busy one holds it.
      const release = this.#wake ? undefined : this.#held.share(message, length, this.caller.id, this.#overflow);
      this.#queue.push({ message, release });
    } catch (error) {
      this.#overflow(error as GateError);
    }
    this.#wakeUp();
  }

  /** Has this subscriber's caller hold what the feed remembers. If there is no room, the subscription ends. */
  holdForFeed(bytes: number): boolean {
    try {
      if (this.#failure) return false;
      this.#feedHold ??= this.#held.open(this.caller.id, (reason) => this.#fail(reason));
      this.#feedHold.resize(bytes);
      return true;
    } catch (error) {
      this.#fail(error);
      return false;
    }
  }

  /** Undefined when the time is up, or on `close`. Throws if the subscription has to end. */
  async take(timeoutMs: number): Promise<Message | undefined> {
    if (this.#queue.length === 0 && !this.#failure) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(() => this.#wakeUp(), timeoutMs);
      });
      clearTimeout(timer);
    }
    if (this.#failure) throw this.#failure;
    const { message, release } = this.#queue.shift() ?? {};
    release?.();
    this.#bytes -= message?.text.length ?? 0;
    return message;
  }

  close(): void {
    this.#feedHold?.release();
    this.#clear();
    this.#wakeUp();
  }

  #fail(reason: unknown): void {
    this.#failure = reason;
    this.close();
  }

  #wakeUp(): void {
    this.#wake?.();
    this.#wake = undefined;
  }

  #clear(): void {
    for (const { release } of this.#queue) release?.();
    this.#queue = [];
    this.#bytes = 0;
  }
}
