import type { Logger } from 'pino';
import { Backoff } from '../../backoff.ts';
import { GateError, hasCode, messageOf } from '../../errors.ts';
import { type KubeObject, type ResourceRef, resourceName } from '../../object.ts';
import type { KubeClient } from '../connection/client.ts';
import { listPages, normalizeObject } from '../connection/objects.ts';
import { ExpiredError } from '../connection/statusError.ts';
import { openWatch, type WatchEvent } from '../connection/watch.ts';
import { share } from './share.ts';
import { Store } from './store.ts';

export interface ReflectorOptions<T extends KubeObject> {
  client: KubeClient;
  log: Logger;
  /** Default: all namespaces. */
  namespace?: string | undefined;
  /** Default: 30. Each watch is renewed after this long, and one that went silent is noticed a little later. */
  watchSeconds?: number | undefined;
  /** Default: 250. Lower it for a kind whose objects are very large. */
  pageSize?: number;
  /** Cuts an object down to what is worth keeping. */
  trim?: (object: T) => T;
}

/** A watch that ends sooner than this does not count as a recovery. */
const HEALTHY_MS = 500;

/** Keeps a Store equal to the API server with one list and one watch, through every kind of failure. */
export class Reflector<T extends KubeObject = KubeObject> {
  readonly store = new Store<T>();
  readonly ref: ResourceRef;
  readonly #options: ReflectorOptions<T>;
  readonly #backoff = new Backoff(200, 5000);
  #attempt = new AbortController();
  #mustList = true;
  #stopped = false;
  #heardAt = new Date();
  #lastProblem: string | undefined;

  constructor(ref: ResourceRef, options: ReflectorOptions<T>) {
    this.ref = ref;
    this.#options = options;
    void this.#run();
  }

  /** Lists again now. A CRD's new schema changes its objects without any event or new resourceVersion. */
  relist(): void {
    this.#mustList = true;
    this.#backoff.reset();
    this.#attempt.abort();
  }

  stop(): void {
    this.#stopped = true;
    this.#attempt.abort();
    this.store.fail('closed');
  }

  async #run(): Promise<void> {
    while (!this.#stopped) {
      this.#attempt = new AbortController();
      const { signal } = this.#attempt;
      try {
        await this.#listAndWatch(signal);
      } catch (error) {
        if (signal.aborted) continue;
        this.#failed(error);
        await this.#backoff.wait(signal);
      }
    }
  }

  async #listAndWatch(signal: AbortSignal): Promise<void> {
    const { client, namespace, watchSeconds: seconds = 30, log } = this.#options;
    let listed = this.#mustList ? await this.#list(signal) : undefined;
    const { resourceVersion } = listed ?? this.store;
    const events = await openWatch(client, this.ref, { resourceVersion, seconds, namespace, signal });
    signal.throwIfAborted();
    // The list is served only once the watch is accepted: an account may be allowed one and not the other.
    if (listed) this.store.replace(listed.objects, resourceVersion);
    listed = undefined;
    this.#mustList = false;

    // An accepted watch can still open with "too old", so it has to last a moment before the store counts as current.
    const healthy = setTimeout(() => {
      this.#backoff.reset();
      this.store.markStale(undefined);
      if (this.#lastProblem) log.info({ resource: resourceName(this.ref) }, 'watch restored');
      this.#lastProblem = undefined;
    }, HEALTHY_MS);
    const openedAt = Date.now();
    this.#heardAt = new Date();
    try {
      for await (const event of events) if (!signal.aborted) this.#apply(event);
    } finally {
      clearTimeout(healthy);
    }
    if (Date.now() - openedAt < HEALTHY_MS) throw new Error('The API server ended the watch at once.');
    this.#heardAt = new Date();
  }

  async #list(signal: AbortSignal): Promise<{ objects: T[]; resourceVersion: string }> {
    const { client, namespace, pageSize } = this.#options;
    const objects: T[] = [];
    let resourceVersion = '';
    for await (const page of listPages(client, this.ref, { namespace, signal, pageSize })) {
      resourceVersion = page.resourceVersion;
      for (const item of page.items) {
        objects.push(share(this.#trim(item), this.store.objects.get(item.metadata) ?? objects.at(-1)));
      }
    }
    return { objects, resourceVersion };
  }

  #apply({ type, object }: WatchEvent): void {
    this.#heardAt = new Date();
    if (type === 'BOOKMARK') this.store.resourceVersion = object.metadata.resourceVersion;
    else if (type === 'DELETED') this.store.remove(this.#trim(normalizeObject(this.ref, object)));
    else this.store.put(this.#trim(normalizeObject(this.ref, object)));
  }

  #trim(object: KubeObject): T {
    return this.#options.trim?.(object as T) ?? (object as T);
  }

  #failed(error: unknown): void {
    const problem = messageOf(error);
    if (error instanceof ExpiredError) this.#mustList = true;
    if (hasCode(error, 'FORBIDDEN', 'NOT_FOUND', 'NOT_INSTALLED')) {
      this.#mustList = true;
      this.store.fail(error.code === 'FORBIDDEN' ? 'forbidden' : 'missing');
    } else if (this.store.state === 'ready') {
      this.store.markStale(this.#heardAt);
    } else {
      this.store.fail('unreachable', new GateError('UNAVAILABLE', `Cannot list ${resourceName(this.ref)}. ${problem}`));
    }
    if (problem !== this.#lastProblem)
      this.#options.log.warn({ resource: resourceName(this.ref), problem }, 'watch failed');
    this.#lastProblem = problem;
  }
}
