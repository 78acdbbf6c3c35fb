import { type KubeObject, type ResourceRef, resourceId, resourceName } from '../../object.ts';
import type { Collection } from './collection.ts';
import { PendingWrites } from './pendingWrites.ts';
import { Reflector, type ReflectorOptions } from './reflector.ts';
import type { Store, StoreEvent } from './store.ts';

export interface CachedKind {
  ref: ResourceRef;
  store: Store;
  writes: PendingWrites;
}

export type CacheListener = (event: StoreEvent, objects: Collection) => void;

/** The one list and watch of each kind that is served from one cluster, started on first use and shared by all callers. */
export class Cache {
  readonly #cluster: string;
  readonly #options: ReflectorOptions<KubeObject>;
  readonly #running = new Map<string, CachedKind & { reflector: Reflector }>();
  readonly #listeners = new Map<string, CacheListener[]>();
  #served = new Set<string>();

  constructor(cluster: string, options: ReflectorOptions<KubeObject>) {
    this.#cluster = cluster;
    this.#options = options;
  }

  /** Sets which kinds may be cached, and stops the watches of all others. */
  serve(refs: readonly ResourceRef[]): void {
    this.#served = new Set(refs.map(resourceId));
    for (const [id, { reflector }] of this.#running) {
      if (this.#served.has(id)) continue;
      this.#running.delete(id);
      reflector.stop();
    }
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
    }
    return this.#running.get(id);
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
}
