import type { Caller } from '../../identity/caller.ts';
import type { Message } from './operation.ts';

/** The messages that one subscriber has yet to take. */
export class Mailbox {
  readonly caller: Caller;
  /** Whether it has been given a snapshot to build on. */
  primed = false;
  readonly #maxBytes: number;
  readonly #overflow: () => void;
  #messages: Message[] = [];
  #bytes = 0;
  #wake: (() => void) | undefined;

  constructor(caller: Caller, maxBytes: number, overflow: () => void) {
    this.caller = caller;
    this.#maxBytes = maxBytes;
    this.#overflow = overflow;
  }

  put(message: Message): void {
    if (message.whole) this.#clear();
    this.primed = true;
    this.#messages.push(message);
    this.#bytes += message.text.length;
    if (this.#bytes > this.#maxBytes && this.#messages.length > 1) {
      this.#clear();
      this.#overflow();
    }
    this.wake();
  }

  /** Undefined when the time is up, or on `wake`. */
  async take(timeoutMs: number): Promise<Message | undefined> {
    if (this.#messages.length === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, timeoutMs);
      });
      clearTimeout(timer);
    }
    const message = this.#messages.shift();
    this.#bytes -= message?.text.length ?? 0;
    return message;
  }

  wake(): void {
    this.#wake?.();
  }

  #clear(): void {
    this.#messages = [];
    this.#bytes = 0;
  }
}
