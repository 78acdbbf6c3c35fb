import type { GateError } from '../../errors.ts';
import type { KubeObject } from '../../object.ts';
import { Collection } from './collection.ts';
import { share } from './share.ts';

/**
 * - `syncing`: not filled yet.
 * - `ready`: filled; `staleSince` is set while the watch is broken.
 * - `forbidden`: our account may not list or watch the kind.
 * - `missing`: the cluster has no such kind.
 * - `unreachable`: never filled, and the last try failed with `failure`.
 * - `closed`: no longer fed.
 */
export type StoreState = 'syncing' | 'ready' | 'forbidden' | 'missing' | 'unreachable' | 'closed';

export type StoreEvent<T extends KubeObject = KubeObject> =
  | { type: 'added' | 'modified' | 'deleted'; object: T }
  /** Any object may have changed: a new list has replaced the contents, or the state is another. */
  | { type: 'reset' }
  /** No object has changed, but how far the contents can be trusted has. */
  | { type: 'freshness' };

/** What is known of one kind, and how current it is. A Reflector writes it; everything else reads and listens. */
export class Store<T extends KubeObject = KubeObject> {
  objects = new Collection<T>();
  state: StoreState = 'syncing';
  failure: GateError | undefined;
  staleSince: Date | undefined;
  /** The API server's version that the contents have reached. */
  resourceVersion = '';
  /** Goes up with every event: an answer holds for as long as this stays the same. */
  revision = 0;
  readonly #listeners = new Set<(event: StoreEvent<never>) => void>();

  /** Returns the function that stops the listening. */
  listen(listener: (event: StoreEvent<T>) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves with true as soon as the test holds, or with false when the time is up. */
  until(holds: () => boolean, timeoutMs: number): Promise<boolean> {
    if (holds()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const finish = (held: boolean): void => {
        clearTimeout(timer);
        stop();
        resolve(held);
      };
      const timer = setTimeout(finish, timeoutMs, false);
      const stop = this.listen(() => holds() && finish(true));
    });
  }

  replace(objects: T[], resourceVersion: string): void {
    this.objects = new Collection(objects);
    this.resourceVersion = resourceVersion;
    this.state = 'ready';
    this.failure = undefined;
    this.staleSince = undefined;
    this.emit({ type: 'reset' });
  }

  put(fresh: T): void {
    const previous = this.objects.get(fresh.metadata);
    const object = share(fresh, previous ?? this.objects.neighbour(fresh.metadata));
    this.objects.put(object);
    this.resourceVersion = object.metadata.resourceVersion;
    this.emit({ type: previous ? 'modified' : 'added', object });
  }

  remove(object: T): void {
    this.objects.remove(object.metadata);
    this.resourceVersion = object.metadata.resourceVersion;
    this.emit({ type: 'deleted', object });
  }

  markStale(since: Date | undefined): void {
    if (Boolean(since) === Boolean(this.staleSince)) return;
    this.staleSince = since;
    this.emit({ type: 'freshness' });
  }

  /** Empties the store. */
  fail(state: Exclude<StoreState, 'ready'>, failure?: GateError): void {
    this.failure = failure;
    if (state === this.state) return;
    this.objects = new Collection();
    this.resourceVersion = '';
    this.state = state;
    this.staleSince = undefined;
    this.emit({ type: 'reset' });
  }

  emit(event: StoreEvent<T>): void {
    this.revision++;
    for (const listener of this.#listeners) listener(event as StoreEvent<never>);
  }
}
