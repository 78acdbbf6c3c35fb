import { setTimeout as sleep } from 'node:timers/promises';

/** Exponential delays with jitter, so that replicas do not return to a recovering server in step. */
export class Backoff {
  readonly #firstMs: number;
  readonly #maxMs: number;
  #failures = 0;

  constructor(firstMs: number, maxMs: number) {
    this.#firstMs = firstMs;
    this.#maxMs = maxMs;
  }

  nextMs(): number {
    const ceiling = Math.min(this.#maxMs, this.#firstMs * 2 ** this.#failures++);
    return ceiling * (0.5 + Math.random() / 2);
  }

  /** Sleeps for the next delay, or until the signal aborts. */
  wait(signal?: AbortSignal): Promise<void> {
    return pause(this.nextMs(), signal);
  }

  reset(): void {
    this.#failures = 0;
  }
}

/** Sleeps, and returns early, without an error, when the signal aborts. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}
