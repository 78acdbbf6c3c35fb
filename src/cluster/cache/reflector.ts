/**
 * Keeps a Store equal to the API server, with one list and then a watch, as client-go's reflector does. The store is
 * always a state that the API server really had, and is marked stale whenever it may have fallen behind.
 *
 * - Listing: at the start, when the API server no longer has the store's resourceVersion, when it has been restored
 *   from a backup, and on `relist`. The old contents are served until the new list is whole and its watch accepted.
 * - Watching: applies events. The server ends each watch after `watchSeconds`, and the next goes on from there.
 * - Backing off: after any failure, with the store marked stale, or emptied if the kind is gone or forbidden.
 * - Given up: the MemoryGuard has emptied the store, and the next list is minutes away.
 */

import type { Logger } from 'pino';
import { Backoff } from '../../base/backoff.ts';
import { GateError, hasCode, messageOf } from '../../base/errors.ts';
import { markBulk } from '../../kube/bulk.ts';
import { type KubeObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import type { KubeClient } from '../connection/client.ts';
import { listEach, type Received } from '../connection/listStream.ts';
import { normalizeForCache } from '../connection/objects.ts';
import { ExpiredError } from '../connection/statusError.ts';
import { openWatch, type WatchEvent } from '../connection/watch.ts';
import type { Collection } from './collection.ts';
import { listInTurn } from './longLists.ts';
import type { GuardedCache } from './memoryGuard.ts';
import { LONG_TEXT, packLongTexts } from './packText.ts';
import { RestoreDetector } from './restoreDetector.ts';
import { share } from './share.ts';
import { Store } from './store.ts';

export interface ReflectorOptions<T extends KubeObject> {
  client: KubeClient;
  log: Logger;
  /** Default: all namespaces. */
  namespace?: string | undefined;
  /** Default: 30. Each watch is renewed after this long, and one that went silent is noticed a little later. */
  watchSeconds?: number | undefined;
  /** Default: 250. Lower it for a kind whose objects are very large, to spare the API server. */
  pageSize?: number;
  /** Cuts an object down to what is worth keeping. */
  trim?: (object: T) => T;
}

/** A watch that ends sooner than this does not count as a recovery. */
const HEALTHY_MS = 500;

export class Reflector<T extends KubeObject = KubeObject> implements GuardedCache {
  readonly store = new Store<T>((error) => this.#logBug(error));
  readonly ref: ResourceRef;
  readonly #options: ReflectorOptions<T>;
  readonly #backoff = new Backoff(200, 5000);
  /** A list that did not fit is costly for both sides, and unlikely to fit soon. */
  readonly #tooLargeBackoff = new Backoff(10 * 60_000, 60 * 60_000);
  /** How many objects have come since the latest list began, and the size of their JSON. */
  #received = { objects: 0, bytes: 0 };
  #isGivenUp = false;
  #restores: RestoreDetector | undefined;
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

  get filling(): boolean {
    return this.store.state !== 'ready';
  }

  get bytes(): number {
    const { objects, bytes } = this.#received;
    return this.filling ? bytes : (bytes / Math.max(1, objects)) * this.store.objects.size;
  }

  giveUp(): void {
    const resource = resourceName(this.ref);
    const objects = this.filling ? this.#received.objects : this.store.objects.size;
    this.#options.log.error({ resource, objects }, 'a kind does not fit in memory, so reads of it are refused');
    this.#isGivenUp = this.#mustList = true;
    this.#received = { objects: 0, bytes: 0 };
    this.#attempt.abort();
    const advice = 'Give the gateway more memory, or read a part of them with "live".';
    this.store.fail('tooLarge', new GateError('UNAVAILABLE', `The ${resource} do not fit in memory. ${advice}`));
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
      if (this.#isGivenUp) {
        this.#isGivenUp = false;
        await this.#tooLargeBackoff.wait(signal);
        continue;
      }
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
    if (!this.#mustList && (await this.#restores?.wasRestored(this.store.resourceVersion, signal))) {
      this.#mustList = true;
      throw new Error('The API server has gone back in time, as it does when etcd is restored from a snapshot.');
    }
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

  async #list(signal: AbortSignal): Promise<{ objects: Collection<T>; resourceVersion: string }> {
    const { client, namespace, pageSize } = this.#options;
    const objects = this.store.objects.successor();
    const restores = new RestoreDetector(client, this.ref, namespace);
    const request = { namespace, signal, pageSize, normalize: normalizeForCache };
    this.#received = { objects: 0, bytes: 0 };
    const take = (item: Received): void => {
      signal.throwIfAborted();
      const { metadata } = item.object;
      restores.saw(metadata, 'stored');
      objects.put(this.#compact(item, this.store.objects.get(metadata) ?? objects.neighbour(metadata)));
    };
    const resourceVersion = await listInTurn(signal, (turn) => {
      const betweenPages = (): Promise<unknown> | undefined => {
        const waiting = turn();
        // The old contents are served meanwhile, and no watch keeps them current.
        if (waiting && !this.filling) this.store.markStale(this.#heardAt);
        return waiting;
      };
      return listEach(client, this.ref, { betweenPages, ...request }, take);
    });
    this.#restores = restores;
    return { objects, resourceVersion };
  }

  #apply({ type, object: sent, bytes }: WatchEvent): void {
    const { store } = this;
    this.#heardAt = new Date();
    if (type === 'BOOKMARK') {
      store.resourceVersion = sent.metadata.resourceVersion;
      return;
    }
    this.#restores?.saw(sent.metadata, type === 'DELETED' ? 'deleted' : 'stored');
    const object = this.#compact(
      { object: normalizeForCache(this.ref, sent), bytes },
      store.objects.neighbour(sent.metadata),
    );
    if (type === 'DELETED') store.remove(object, bytes);
    else store.put(object, bytes);
  }

  /** The object as the store holds it, with as much as possible in common with `like`. */
  #compact({ object, bytes }: Received, like: T | undefined): T {
    this.#received.objects++;
    this.#received.bytes += bytes;
    const compact = share(this.#trim(object as T), like);
    if (bytes >= LONG_TEXT) packLongTexts(compact);
    return markBulk(compact, bytes);
  }

  /** An object that cannot be trimmed is kept whole. Throwing would fail on the same event after every reconnect. */
  #trim(object: T): T {
    try {
      return this.#options.trim?.(object) ?? object;
    } catch (error) {
      this.#logBug(error);
      return object;
    }
  }

  #logBug(error: unknown): void {
    this.#options.log.error({ resource: resourceName(this.ref), problem: messageOf(error) }, 'cannot handle an event');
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
    if (this.filling) this.#received = { objects: 0, bytes: 0 };
    if (problem !== this.#lastProblem)
      this.#options.log.warn({ resource: resourceName(this.ref), problem }, 'watch failed');
    this.#lastProblem = problem;
  }
}
