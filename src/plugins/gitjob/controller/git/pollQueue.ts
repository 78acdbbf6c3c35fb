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

/** The requests of one server that are all suspect or all not, by key. A line with no room is passed over whole. */
type Line<T> = Map<string, Waiting<T>>;

const ALL = Symbol('all');
const SUSPECTS = Symbol('suspects');
/** Polls that share a bound: one of those two, a repository's URL or a server. */
type Group = symbol | string;

/**
 * Bounds concurrent polls. One repository gets at most a quarter of the slots, all that failed last time at most half,
 * and one server three quarters, so those that hang leave room for the rest. A request is never answered by a poll that
 * began before it.
 */
export class PollQueue<T> {
  readonly #slots: number;
  readonly #urgent = new Map<string, Line<T>>();
  readonly #routine = new Map<string, Line<T>>();
  readonly #running = new Map<Group, number>();

  constructor(slots: number) {
    this.#slots = slots;
  }

  run(request: PollRequest<T>): Promise<T> {
    const { key } = request;
    const name = `${request.server} ${request.suspect}`;
    const [urgent, routine] = [this.#urgent.get(name), this.#routine.get(name)];
    const waiting = urgent?.get(key) ?? routine?.get(key) ?? { ...request, askers: [] };
    const lines = request.urgent || urgent?.has(key) ? this.#urgent : this.#routine;
    if (lines === this.#urgent) routine?.delete(key);
    lines.set(name, (lines.get(name) ?? new Map()).set(key, waiting));
    return new Promise((resolve) => {
      waiting.askers.push(resolve);
      this.#fill();
    });
  }

  #fill(): void {
    while (this.#isBelow(ALL, 1)) {
      const waiting = this.#take(this.#urgent) ?? this.#take(this.#routine);
      if (!waiting) return;
      this.#count(waiting, 1);
      const result = waiting.poll().finally(() => {
        this.#count(waiting, -1);
        this.#fill();
      });
      for (const answer of waiting.askers) answer(result);
    }
  }

  /** The first request that has room. Its line goes to the back, so servers take turns. */
  #take(lines: Map<string, Line<T>>): Waiting<T> | undefined {
    for (const [name, line] of lines) {
      if (line.size === 0) lines.delete(name);
      for (const waiting of line.values()) {
        if (!this.#isBelow(waiting.server, 3 / 4) || (waiting.suspect && !this.#isBelow(SUSPECTS, 1 / 2))) break;
        if (!this.#isBelow(waiting.repository, 1 / 4)) continue;
        line.delete(waiting.key);
        lines.delete(name);
        lines.set(name, line);
        return waiting;
      }
    }
    return undefined;
  }

  #isBelow(group: Group, share: number): boolean {
    return (this.#running.get(group) ?? 0) < Math.max(1, Math.floor(this.#slots * share));
  }

  #count({ repository, server, suspect }: Waiting<T>, change: number): void {
    for (const group of [ALL, repository, server, ...(suspect ? [SUSPECTS] : [])]) {
      const count = (this.#running.get(group) ?? 0) + change;
      if (count === 0) this.#running.delete(group);
      else this.#running.set(group, count);
    }
  }
}
