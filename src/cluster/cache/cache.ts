import { type KubeObject, type ResourceRef, resourceId, resourceName } from '../../kube/object.ts';
import type { Collection } from './collection.ts';
import type { GuardedCache } from './memoryGuard.ts';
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
}

export interface CacheOptions extends ReflectorOptions<KubeObject> {
  /** A kind is dropped when nobody has read it for between this long and twice this long. Default: 15 minutes. */
  idleSeconds?: number | undefined;
  /** Whether a kind starts as soon as it is served, and is kept while nobody reads it. */
  preloads(ref: ResourceRef): boolean;
}

export type CacheListener = (event: StoreEvent, objects: Collection) => void;

/**
 * The one list and watch of each kind that is served from one cluster, shared by all callers.
 * Unless it is preloaded, a kind starts on first use, and gives its memory back when it has long gone unused.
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
    for (const ref of refs) if (this.#options.preloads(ref)) this.open(ref);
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
      this.#running.set(id, { ref: reflector.ref, reflector, store, writes: new PendingWrites(store) });
      this.#sweep ??= setInterval(() => this.#dropIdle(), (this.#options.idleSeconds ?? 900) * 1000).unref();
    }
    const running = this.#running.get(id);
    if (running) running.store.wasRead = true;
    return running;
  }

  /** The preloaded kinds that are still to be listed. One that is forbidden, missing or too large is not waited for. */
  stillToPreload(): ResourceRef[] {
    return this.running()
      .filter(({ ref, store }) => this.#options.preloads(ref) && ['syncing', 'unreachable'].includes(store.state))
      .map(({ ref }) => ref);
  }

  /** Like `open`, but starts nothing. */
  peek(ref: ResourceRef): CachedKind | undefined {
    return this.#running.get(resourceId(ref));
  }

  running(): CachedKind[] {
    return [...this.#running.values()];
  }

  guarded(): GuardedCache[] {
    return [...this.#running.values()].map(({ reflector }) => reflector);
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
    for (const [id, { ref, store }] of this.#running) {
      const needed =
        this.#options.preloads(ref) || store.wasRead || store.followers > 0 || this.#listeners.has(resourceName(ref));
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
