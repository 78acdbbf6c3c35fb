const READS_PER_TURN = 128;

/**
 * Spreads one operation's reads over turns of the event loop. A read from the cache waits for nothing but promises,
 * so thousands of them would otherwise hold up every other request.
 */
export class Pacer {
  #started = 0;
  #waiting: (() => void)[] = [];

  /** Undefined when the read may start at once. */
  turn(): Promise<void> | undefined {
    if (this.#started++ < READS_PER_TURN) return undefined;
    if (this.#waiting.length === 0) setImmediate(this.#release);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  readonly #release = (): void => {
    // The newest first, which finishes one branch of an answer before it starts the next.
    for (const start of this.#waiting.splice(-READS_PER_TURN)) start();
    if (this.#waiting.length > 0) setImmediate(this.#release);
  };
}
