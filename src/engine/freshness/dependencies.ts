import { Store, type StoreEvent } from '../../cluster/cache/store.ts';
import { type Interest, StoreRead } from './storeRead.ts';

/** Something that an answer can be built from: a Store, or a ChangeSignal. */
export interface Dependency {
  readonly revision: number;
  readonly staleSince?: Date | undefined;
  listen(listener: (event: StoreEvent) => void, topics?: readonly string[]): () => void;
}

export type ChangeListener = (event: StoreEvent, source: Dependency) => void;

/** The stores that an execution read, with what it read of each. It tells the events that matter from the rest. */
export class Dependencies {
  readonly #reads = new Map<Dependency, StoreRead>();
  #outdated = false;

  /** About what it holds in memory. */
  get bytes(): number {
    return [...this.#reads.values()].reduce((total, { bytes }) => total + bytes, 0);
  }

  add(source: Dependency, interest: Interest): void {
    this.#readOf(source, source.revision).add(interest);
  }

  /** Whether nothing that was read has changed. It looks at each event once, however often it is asked. */
  get unchanged(): boolean {
    if (this.#outdated) return false;
    for (const [source, read] of this.#reads) {
      if (source instanceof Store) source.wasRead = true;
      if (source.revision === read.unaffectedUntil) continue;
      this.#outdated = missedEvents(source, read).length > 0;
      if (this.#outdated) return false;
      read.unaffectedUntil = source.revision;
    }
    return true;
  }

  /**
   * Tells of every event that matters, beginning with those that have come since the reads, until the function that
   * it returns is called. The listener is never called before that function has been returned.
   */
  follow(listener: ChangeListener): () => void {
    const missed: [StoreEvent, Dependency][] = [];
    const stops = [...this.#reads].map(([source, read]) => {
      for (const event of missedEvents(source, read)) missed.push([event, source]);
      const stop = source.listen((event) => matters(event, read) && listener(event, source), read.topics);
      if (!(source instanceof Store)) return stop;
      source.followers++;
      return () => {
        source.followers--;
        stop();
      };
    });
    if (missed.length > 0) {
      queueMicrotask(() => {
        for (const [event, source] of missed) if (stops.length > 0) listener(event, source);
      });
    }
    return () => {
      for (const stop of stops.splice(0)) stop();
    };
  }

  /** Takes in what another execution read. `followed` says that somebody has heard of its events up to now. */
  inherit(other: Dependencies, followed: boolean): void {
    for (const [source, read] of other.#reads)
      this.#readOf(source, followed ? source.revision : read.revision).inherit(read);
  }

  #readOf(source: Dependency, revision: number): StoreRead {
    let read = this.#reads.get(source);
    if (!read) {
      read = new StoreRead(revision);
      this.#reads.set(source, read);
    }
    return read;
  }
}

function matters(event: StoreEvent, read: StoreRead): boolean {
  return !('object' in event) || read.affectedBy(event);
}

/** When the store no longer knows what happened, anything may have. */
function missedEvents(source: Dependency, read: StoreRead): StoreEvent[] {
  const since = read.unaffectedUntil;
  if (source.revision === since) return [];
  if (!(source instanceof Store) || source.resetAt > since) return [{ type: 'reset' }];
  if (read.isEmpty) return source.freshnessChangedAt > since ? [{ type: 'freshness' }] : [];
  return source.eventsSince(since)?.filter((event) => matters(event, read)) ?? [{ type: 'reset' }];
}
