export interface PollRequest<T> {
  /** Requests with the same key that are still waiting share one poll. */
  key: string;
  repository: string;
  server: string;
  /** A run is waiting for it, so it goes ahead of routine polls. */
  urgent: boolean;
  /** Its last poll failed. */
  suspect: boolean;
  poll(): Promise<T>;
}

interface Waiting<T> extends PollRequest<T> {
  askers: ((result: Promise<T>) => void)[];
}

/**
 * Bounds concurrent polls. One repository gets at most a quarter of the slots, all that failed last time at most half,
 * and one server three quarters, so those that hang leave room for the rest. A request is never answered by a poll that
 * began before it.
 */
export class PollQueue<T> {
  readonly #slots: number;
  readonly #urgent = new Map<string, Waiting<T>>();
  readonly #routine = new Map<string, Waiting<T>>();
  readonly #running = new Set<Waiting<T>>();

  constructor(slots: number) {
    this.#slots = slots;
  }

  run(request: PollRequest<T>): Promise<T> {
    const { key } = request;
    const waiting = this.#urgent.get(key) ?? this.#routine.get(key) ?? { ...request, askers: [] };
    if (request.urgent || this.#urgent.has(key)) {
      this.#routine.delete(key);
      this.#urgent.set(key, waiting);
    } else {
      this.#routine.set(key, waiting);
    }
    return new Promise((resolve) => {
      waiting.askers.push(resolve);
      this.#fill();
    });
  }

  #fill(): void {
    for (const line of [this.#urgent, this.#routine]) {
      for (const waiting of line.values()) {
        if (this.#running.size >= this.#slots) return;
        if (!this.#hasRoom(waiting)) continue;
        line.delete(waiting.key);
        this.#running.add(waiting);
        const result = waiting.poll().finally(() => {
          this.#running.delete(waiting);
          this.#fill();
        });
        for (const answer of waiting.askers) answer(result);
      }
    }
  }

  #hasRoom({ repository, server, suspect }: Waiting<T>): boolean {
    const below = (share: number, alike: (other: Waiting<T>) => boolean): boolean =>
      [...this.#running].filter(alike).length < Math.max(1, Math.floor(this.#slots * share));
    return (
      below(1 / 4, (other) => other.repository === repository) &&
      below(1 / 2, (other) => other.suspect && suspect) &&
      below(3 / 4, (other) => other.server === server)
    );
  }
}
