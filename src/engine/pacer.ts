const READS_PER_TURN = 128;
/** Resolving this many values, or filtering, sorting or grouping this many objects, takes about as long as a read. */
const VALUES_PER_READ = 200;
/** Less work than this is cheaper to do than to put off. */
export const WORTH_A_TURN = 50;

/**
 * Spreads one operation's work over turns of the event loop. A read from the cache waits for nothing but promises,
 * so thousands of them would otherwise hold up every other request.
 */
export class Pacer {
  #started = 0;
  #waiting: { reads: number; start(): void }[] = [];

  /** Undefined when the read may start at once. */
  turn(reads = 1): Promise<void> | undefined {
    this.#started += reads;
    if (this.#started <= READS_PER_TURN) return undefined;
    if (this.#waiting.length === 0) setImmediate(this.#release);
    return new Promise((start) => this.#waiting.push({ reads, start }));
  }

  /** For going through so many objects or values. */
  turnFor(values: number): Promise<void> | undefined {
    return values < WORTH_A_TURN ? undefined : this.turn(values / VALUES_PER_READ);
  }

  readonly #release = (): void => {
    // The newest first, which finishes one branch of an answer before it starts the next.
    for (let left = READS_PER_TURN; left > 0; ) {
      const next = this.#waiting.pop();
      if (!next) return;
      left -= next.reads;
      next.start();
    }
    if (this.#waiting.length > 0) setImmediate(this.#release);
  };
}
