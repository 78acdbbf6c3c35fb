import type { GateError } from '../../base/errors.ts';
import { type KubeObject, keyOf, type ObjectKey } from '../../kube/object.ts';
import { Collection } from './collection.ts';

/**
 * - `syncing`: not filled yet.
 * - `ready`: filled; `staleSince` is set while the watch is broken.
 * - `forbidden`: our account may not list or watch the kind.
 * - `missing`: the cluster has no such kind.
 * - `unreachable`: never filled, and the last try failed with `failure`.
 * - `tooLarge`: given up for lack of memory, as `failure` says, until a later try succeeds.
 * - `closed`: no longer fed.
 */
export type StoreState = 'syncing' | 'ready' | 'forbidden' | 'missing' | 'unreachable' | 'tooLarge' | 'closed';

export interface Change<T extends KubeObject = KubeObject> {
  type: 'added' | 'modified' | 'deleted';
  /** For a deletion, the object's final state, which the store never held. */
  object: T;
  /** What the store held under that name before, and holds after. */
  before: T | undefined;
  after: T | undefined;
}

export type StoreEvent<T extends KubeObject = KubeObject> =
  | Change<T>
  /** Any object may have changed: a new list has replaced the contents, or the state is another. */
  | { type: 'reset' }
  /** No object has changed, but how far the contents can be trusted has. */
  | { type: 'freshness' };

type Listener = (event: StoreEvent<never>) => void;

/** No object's key ends with a slash. */
export const namespaceTopic = (namespace = ''): string => `${namespace}/`;
const EVERY_OBJECT = 'every object//';
const WHOLE_KIND = 'whole kind//';

/** The recent events keep old versions of objects alive, so they are bounded in number and in size. */
const MAX_RECENT_EVENTS = 1000;
const MAX_RECENT_BYTES = 4 * 1024 * 1024;

/** What is known of one kind, and how current it is. A Reflector writes it; everything else reads and listens. */
export class Store<T extends KubeObject = KubeObject> {
  objects = new Collection<T>();
  state: StoreState = 'syncing';
  failure: GateError | undefined;
  staleSince: Date | undefined;
  /** The API server's version that the contents have reached. */
  resourceVersion = '';
  /** Goes up by one with every event. */
  revision = 0;
  /** The revisions of the latest `reset` and `freshness` events. */
  resetAt = 0;
  freshnessChangedAt = 0;
  /** Set by every reader, and cleared by the Cache, which stops the kinds that nobody reads. */
  wasRead = true;
  /** The number of subscriptions and waits that depend on this kind now. */
  followers = 0;
  readonly #listeners = new Map<string, Set<Listener>>();
  readonly #listenerFailed: (error: unknown) => void;
  #recent: { event: StoreEvent<T>; bytes: number }[] = [];
  #recentBytes = 0;

  /** A listener's error goes to `listenerFailed`, and keeps neither the watch nor the other listeners from going on. */
  constructor(listenerFailed: (error: unknown) => void) {
    this.#listenerFailed = listenerFailed;
  }

  /**
   * With `topics`, the listener hears only of the objects that these name, and of events that concern the whole kind.
   * A topic is one object's `keyOf`, or a `namespaceTopic`. Returns the function that stops the listening.
   */
  listen(listener: (event: StoreEvent<T>) => void, topics: readonly string[] = [EVERY_OBJECT]): () => void {
    const all = [WHOLE_KIND, ...topics];
    for (const topic of all) this.#listeners.set(topic, (this.#listeners.get(topic) ?? new Set()).add(listener));
    return () => {
      for (const topic of all) {
        this.#listeners.get(topic)?.delete(listener);
        if (this.#listeners.get(topic)?.size === 0) this.#listeners.delete(topic);
      }
    };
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

  /** Undefined when that revision is too long ago. */
  eventsSince(revision: number): StoreEvent<T>[] | undefined {
    const start = this.#recent.length - (this.revision - revision);
    return start < 0 ? undefined : this.#recent.slice(start).map(({ event }) => event);
  }

  replace(objects: Collection<T>, resourceVersion: string): void {
    this.objects = objects;
    objects.store = this;
    this.resourceVersion = resourceVersion;
    this.state = 'ready';
    this.failure = undefined;
    this.staleSince = undefined;
    this.announce('reset');
  }

  /** `bytes` is the size of the object's JSON. */
  put(object: T, bytes: number): void {
    const before = this.objects.get(object.metadata);
    this.objects.put(object);
    this.resourceVersion = object.metadata.resourceVersion;
    this.#changed({ type: before ? 'modified' : 'added', object, before, after: object }, bytes);
  }

  remove(object: T, bytes: number): void {
    const before = this.objects.get(object.metadata);
    this.objects.remove(object.metadata);
    this.resourceVersion = object.metadata.resourceVersion;
    this.#changed({ type: 'deleted', object, before, after: undefined }, bytes);
  }

  /** Has an unchanged object looked at again, for a column whose value changes with the time. */
  touch(key: ObjectKey): void {
    const before = this.objects.get(key);
    if (!before) return;
    const object = { ...before };
    this.objects.put(object);
    this.#changed({ type: 'modified', object, before, after: object }, 0);
  }

  markStale(since: Date | undefined): void {
    if (Boolean(since) === Boolean(this.staleSince)) return;
    this.staleSince = since;
    this.announce('freshness');
  }

  /** Empties the store. */
  fail(state: Exclude<StoreState, 'ready'>, failure?: GateError): void {
    this.failure = failure;
    if (state === this.state) return;
    this.objects = new Collection();
    this.resourceVersion = '';
    this.state = state;
    this.staleSince = undefined;
    this.announce('reset');
  }

  /** Tells every listener, and ends the reuse of every answer that read this kind. */
  announce(type: 'reset' | 'freshness'): void {
    if (type === 'reset') [this.#recent, this.#recentBytes] = [[], 0];
    this.#record({ type }, 0);
    this[type === 'reset' ? 'resetAt' : 'freshnessChangedAt'] = this.revision;
    this.#tell([WHOLE_KIND], { type });
  }

  #changed(change: Change<T>, bytes: number): void {
    const { metadata } = change.object;
    this.#record(change, bytes);
    this.#tell([EVERY_OBJECT, namespaceTopic(metadata.namespace), keyOf(metadata)], change);
  }

  #record(event: StoreEvent<T>, bytes: number): void {
    this.revision++;
    this.#recent.push({ event, bytes });
    this.#recentBytes += bytes;
    while (this.#recent.length > MAX_RECENT_EVENTS || this.#recentBytes > MAX_RECENT_BYTES)
      this.#recentBytes -= this.#recent.shift()?.bytes ?? 0;
  }

  #tell(topics: readonly string[], event: StoreEvent<T>): void {
    const told = new Set<Listener>();
    for (const topic of topics) {
      for (const listener of this.#listeners.get(topic) ?? []) {
        if (told.has(listener)) continue;
        told.add(listener);
        try {
          listener(event as StoreEvent<never>);
        } catch (error) {
          this.#listenerFailed(error);
        }
      }
    }
  }
}
