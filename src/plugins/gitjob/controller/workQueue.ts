import { Backoff } from '../../../base/backoff.ts';

/** Works on keys in order, several at once but each by one worker, and repeats a key whose work threw. */
export class WorkQueue {
  readonly #workers: number;
  readonly #work: (key: string) => Promise<void>;
  readonly #waiting = new Set<string>();
  readonly #running = new Map<string, Promise<void>>();
  readonly #retries = new Map<string, { backoff: Backoff; timer?: NodeJS.Timeout }>();
  #stopped = false;

  constructor(workers: number, work: (key: string) => Promise<void>) {
    this.#workers = workers;
    this.#work = work;
  }

  add(key: string): void {
    this.#waiting.add(key);
    this.#fill();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#running.values());
    for (const { timer } of this.#retries.values()) clearTimeout(timer);
  }

  #fill(): void {
    for (const key of this.#waiting) {
      if (this.#stopped || this.#running.size >= this.#workers) return;
      if (this.#running.has(key)) continue;
      this.#waiting.delete(key);
      this.#running.set(key, this.#attempt(key));
    }
  }

  async #attempt(key: string): Promise<void> {
    const retry = this.#retries.get(key) ?? { backoff: new Backoff(100, 15_000) };
    clearTimeout(retry.timer);
    try {
      // The work begins once the key counts as running.
      await Promise.resolve(key).then(this.#work);
      this.#retries.delete(key);
    } catch {
      retry.timer = setTimeout(() => this.add(key), retry.backoff.nextMs());
      this.#retries.set(key, retry);
    }
    this.#running.delete(key);
    this.#fill();
  }
}
