import { type KubeObject, type ResourceRef, resourceId, resourceName } from '../../kube/object.ts';
import type { Collection } from './collection.ts';
import { PendingWrites } from './pendingWrites.ts';
import { Reflector, type ReflectorOptions } from './reflector.ts';
import type { Store, StoreEvent } from './store.ts';

export interface CachedKind {
  ref: ResourceRef;
  store: Store;
  writes: PendingWrites;
}

interface Running extends CachedKind {
  reflector: Reflector;
  pinned: boolean;
}

export interface CacheOptions extends ReflectorOptions<KubeObject> {
  /** A kind is dropped when nobody has read it for between this long and twice this long. Default: 15 minutes. */
  idleSeconds?: number | undefined;
}

export type CacheListener = (event: StoreEvent, objects: Collection) => void;

/**
 * The one list and watch of each kind that is served from one cluster, shared by all callers.
 * A kind starts on first use, and gives its memory back when it has long gone unused.
 */
export class Cache {
  readonly #cluster: string;
  readonly #options: CacheOptions;
  readonly #running = new Map<string, Running>();
  readonly #listeners = new Map<string, CacheListener[]>();
  #served = new Set<string>();
  #sweep: NodeJS.Timeout | undefined;

  constructor(cluster: string, options: CacheOptions) {
    this.#cluster = cluster;
    this.#options = options;
  }

  /** Sets which kinds may be cached, and stops the watches of all others. */
  serve(refs: readonly ResourceRef[]): void {
    this.#served = new Set(refs.map(resourceId));
    for (const id of this.#running.keys()) if (!this.#served.has(id)) this.#stop(id);
  }

  /** Undefined for a kind that is not served. */
  open(ref: ResourceRef): CachedKind | undefined {
    const id = resourceId(ref);
    if (!this.#running.has(id) && this.#served.has(id)) {
      const { group, version, plural, kind, namespaced } = ref;
      const reflector = new Reflector(
        { group, version, plural, kind, namespaced, cluster: this.#cluster },
        this.#options,
      );
      const { store } = reflector;
      const name = resourceName(ref);
      store.listen((event) => {
        for (const listener of this.#listeners.get(name) ?? []) listener(event, store.objects);
      });
      this.#running.set(id, { ref: reflector.ref, reflector, store, writes: new PendingWrites(store), pinned: false });
      this.#sweep ??= setInterval(() => this.#dropIdle(), (this.#options.idleSeconds ?? 900) * 1000).unref();
    }
    const running = this.#running.get(id);
    if (running) running.store.wasRead = true;
    return running;
  }

  /** Starts a kind, and keeps it even while nobody reads it. */
  pin(ref: ResourceRef): void {
    const running = this.open(ref) && this.#running.get(resourceId(ref));
    if (running) running.pinned = true;
  }

  /** Like `open`, but starts nothing. */
  peek(ref: ResourceRef): CachedKind | undefined {
    return this.#running.get(resourceId(ref));
  }

  running(): CachedKind[] {
    return [...this.#running.values()];
  }

  /** Adds a listener that hears a kind's events first, from whenever its watch starts. */
  observe(ref: Pick<ResourceRef, 'group' | 'plural'>, listener: CacheListener): void {
    this.#listeners.set(resourceName(ref), [...(this.#listeners.get(resourceName(ref)) ?? []), listener]);
  }

  relist(ref: ResourceRef): void {
    this.#running.get(resourceId(ref))?.reflector.relist();
  }

  /** A kind with a listener is kept too, since the listener would miss what happens until the next read. */
  #dropIdle(): void {
    for (const [id, { ref, store, pinned }] of this.#running) {
      const needed = pinned || store.wasRead || store.followers > 0 || this.#listeners.has(resourceName(ref));
      store.wasRead = false;
      if (needed) continue;
      this.#options.log.info({ resource: resourceName(ref) }, 'stopped watching a kind that nobody reads');
      this.#stop(id);
    }
  }

  #stop(id: string): void {
    const running = this.#running.get(id);
    this.#running.delete(id);
    running?.reflector.stop();
    if (this.#running.size > 0) return;
    clearInterval(this.#sweep);
    this.#sweep = undefined;
  }
}
