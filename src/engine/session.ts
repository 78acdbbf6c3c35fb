import DataLoader from 'dataloader';
import type { Logger } from 'pino';
import { NAMESPACES } from '../builtins.ts';
import { type Check, checkKey, checksFor, forbidden, type Verb } from '../cluster/access/check.ts';
import type { Cache } from '../cluster/cache/cache.ts';
import { Collection } from '../cluster/cache/collection.ts';
import type { Store } from '../cluster/cache/store.ts';
import type { KubeRequest } from '../cluster/connection/client.ts';
import type { Connection } from '../cluster/connection/connection.ts';
import { listPages, normalizeObject } from '../cluster/connection/objects.ts';
import { checkLength, checkName, resourcePath, type Target } from '../cluster/connection/paths.ts';
import { GateError, hasCode, ignoring } from '../errors.ts';
import type { Caller } from '../identity/caller.ts';
import type { Limits } from '../limits.ts';
import { byNamespace } from '../model/indexes.ts';
import type { Kind } from '../model/kind.ts';
import type { Model } from '../model/model.ts';
import { type KubeObject, type ResourceRef, resourceName } from '../object.ts';
import { Budget, weigh } from '../query/budget.ts';
import { Pacer } from './pacer.ts';
import { ReadLog } from './readLog.ts';
import type { StreamSlots } from './streamSlots.ts';

/** What all sessions of one gateway share. */
export interface Backend {
  connection: Connection;
  cache: Cache;
  limits: Limits;
  slots: StreamSlots;
  readOnly: boolean;
  /** Where the kubeconfig's own user puts a manifest that names no namespace. */
  defaultNamespace: string;
  /** Aborts when the gateway begins to shut down. */
  closing: AbortSignal;
  clusterHas(ref: ResourceRef): boolean;
}

export interface SessionOptions {
  caller: Caller;
  model: Model;
  log: Logger;
  /** Gives the signal that aborts when the client leaves. Few requests need one, and making it is not free. */
  signal: () => AbortSignal;
  /** Whether the reads are a subscription's, which needs list and watch for each. */
  streaming?: boolean;
}

export interface ViewRequest extends Target {
  verb: 'get' | 'list';
  live?: boolean | null | undefined;
  /** Lets a live list leave out what the caller would filter out anyway. */
  labelSelector?: string | null | undefined;
  /** The only objects whose changes matter to the reader. Default: all. */
  keys?: readonly string[] | undefined;
}

interface LiveRead extends Omit<ViewRequest, 'live' | 'keys'> {
  kind: Kind;
}

const SYNC_TIMEOUT_MS = 120_000;
/** A check of one namespace or name may cost the API server a review, so an operation gets only so many. */
const NARROW_CHECK_COST = 200;

/** One execution on behalf of one caller, and the only way to the cache: nothing is read here without a check. */
export class Session {
  readonly backend: Backend;
  readonly caller: Caller;
  readonly model: Model;
  readonly log: Logger;
  readonly streaming: boolean;
  readonly budget: Budget;
  readonly reads = new ReadLog();
  readonly pacer = new Pacer();
  readonly #options: SessionOptions;
  /** The kinds that have been allowed in the whole cluster, for which a relation needs no further check. */
  #everywhere = nowhere();
  readonly #reviews = new DataLoader<Check, boolean, string>(
    (checks) => eachOrError(checks, (check) => this.#review(check)),
    {
      cacheKeyFn: checkKey,
    },
  );
  readonly #liveReads = new DataLoader<LiveRead, Collection, string>(
    (reads) => eachOrError(reads, (read) => this.#fetch(read)),
    {
      cacheKeyFn: ({ kind, verb, namespace, name, labelSelector }) =>
        JSON.stringify([kind.resource, verb, namespace, name, labelSelector]),
    },
  );

  constructor(backend: Backend, options: SessionOptions) {
    this.backend = backend;
    this.#options = options;
    this.caller = options.caller;
    this.model = options.model;
    this.log = options.log;
    this.streaming = options.streaming ?? false;
    this.budget = new Budget(backend.limits);
  }

  get signal(): AbortSignal {
    return this.#options.signal();
  }

  /** Where a manifest goes that names no namespace. */
  get defaultNamespace(): string {
    return this.caller.token === undefined ? this.backend.defaultNamespace : 'default';
  }

  /** A session for the same request that has read and decided nothing yet. */
  fork(): Session {
    return new Session(this.backend, this.#options);
  }

  /** Drops the decisions and live reads so far: after a write or a wait, they are out of date. */
  forget(): void {
    this.reads.fetchedBy = this.caller.id;
    this.#everywhere = nowhere();
    this.#reviews.clearAll();
    this.#liveReads.clearAll();
  }

  async may(verb: ViewRequest['verb'], ref: ResourceRef, target: Target = {}): Promise<boolean> {
    return (await this.#refusedVerb(verb, ref, target)) === undefined;
  }

  async authorize(verb: ViewRequest['verb'], ref: ResourceRef, target: Target = {}): Promise<void> {
    const refused = await this.#refusedVerb(verb, ref, target);
    if (refused) throw forbidden(refused, ref, target.namespace, target.name);
  }

  /**
   * Objects that include those asked for. From the cache they are all of the kind, and the reader must take
   * only the namespace and name that it asked for.
   */
  async view(kind: Kind, request: ViewRequest): Promise<Collection> {
    const { verb, namespace, name, labelSelector } = request;
    if (namespace !== undefined) checkName('namespace', namespace);
    if (name !== undefined && verb === 'get') checkName('name', name);
    const cached = kind.cacheable && !request.live;
    if ((cached || this.streaming) && !this.#everywhere[verb].has(kind)) await this.authorize(verb, kind, request);
    const store = cached ? await this.#store(kind, request.keys) : undefined;
    return store?.objects ?? this.#liveReads.load({ kind, verb, namespace, name, labelSelector });
  }

  /** The namespaces that could hold objects of a kind. They are for deciding what to check, and not to be shown. */
  async namespacesOf(kind: Kind, keys?: readonly string[]): Promise<string[]> {
    const store = kind.cacheable ? await this.#store(kind, keys) : undefined;
    if (store) return store.objects.indexValues(byNamespace).sort();
    const namespaces = this.model.get(NAMESPACES);
    const objects =
      (await this.#store(namespaces, undefined))?.objects ?? (await this.view(namespaces, { verb: 'list' }));
    return objects.all().map(({ metadata }) => metadata.name);
  }

  /** Has a kind's watch running, if it can be cached. */
  async warm(kind: Kind): Promise<void> {
    await this.#store(kind, []).catch(ignoring('UNAVAILABLE'));
  }

  /** A request to the API server with the caller's own credentials. */
  async send<T>(ref: ResourceRef, request: KubeRequest): Promise<T> {
    this.reads.fetchedBy = this.caller.id;
    return this.backend.connection
      .as(this.caller.credential)
      .json<T>(request)
      .catch((error) => {
        throw this.#explained(ref, error);
      });
  }

  async #refusedVerb(
    verb: ViewRequest['verb'],
    ref: ResourceRef,
    { namespace, name }: Target,
  ): Promise<Verb | undefined> {
    const everywhere = this.#everywhere[verb];
    let narrowed = false;
    verbs: for (const needed of this.streaming ? (['list', 'watch'] as const) : [verb]) {
      for (const check of checksFor(needed, ref, namespace, name)) {
        if (await this.#reviews.load(check)) continue verbs;
        narrowed = true;
      }
      return needed;
    }
    if (!narrowed) everywhere.add(ref);
    return undefined;
  }

  async #review(check: Check): Promise<boolean> {
    checkLength('namespace', check.namespace);
    checkLength('name', check.name);
    if (check.name !== undefined) this.budget.nameReview();
    if (check.namespace !== undefined || check.name !== undefined) this.budget.spend(NARROW_CHECK_COST);
    try {
      const allowed = await this.caller.may(check);
      this.reads.decided(check, allowed);
      return allowed;
    } catch (error) {
      this.reads.undecided = true;
      throw error;
    }
  }

  /** Undefined when the kind has to be read live. */
  async #store(kind: Kind, keys: readonly string[] | undefined): Promise<Store | undefined> {
    const cached = this.backend.cache.open(kind);
    if (!cached) return undefined;
    const { store, writes } = cached;
    if (store.state === 'syncing') await store.until(() => store.state !== 'syncing', SYNC_TIMEOUT_MS);
    // A subscription will hear of a late write by itself.
    const caughtUp = writes.none || store.state === 'forbidden' || (await writes.settled()) || this.streaming;
    if (!caughtUp) return undefined;
    this.reads.read(store, keys);
    // A write that was made during that wait is not in this answer, so its author must not be given it.
    if (!writes.none && !this.streaming) this.reads.expire(0);
    if (store.state === 'missing') throw this.#notInstalled(kind);
    if (store.state === 'syncing' || store.state === 'unreachable') {
      throw store.failure ?? new GateError('UNAVAILABLE', `The cache of ${kind.resource} is still being filled.`);
    }
    return store.state === 'ready' ? store : undefined;
  }

  async #fetch({ kind, verb, namespace, name, labelSelector }: LiveRead): Promise<Collection> {
    this.budget.liveRead();
    if (verb === 'get') {
      const path = resourcePath(kind, { namespace, name });
      const object = await this.send<KubeObject>(kind, { path }).catch(ignoring('NOT_FOUND'));
      return new Collection(object ? [normalizeObject(kind, object)] : []);
    }
    this.reads.fetchedBy = this.caller.id;
    const fieldSelector = name && `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`;
    const query = { labelSelector: labelSelector || undefined, fieldSelector };
    const objects: KubeObject[] = [];
    try {
      for await (const { items } of listPages(this.backend.connection.as(this.caller.credential), kind, {
        namespace,
        query,
      })) {
        this.budget.spend(weigh(items));
        objects.push(...items);
      }
    } catch (error) {
      throw this.#explained(kind, error);
    }
    return new Collection(objects);
  }

  #explained(ref: ResourceRef, error: unknown): unknown {
    return hasCode(error, 'NOT_INSTALLED') ? this.#notInstalled(ref) : error;
  }

  #notInstalled(ref: ResourceRef): GateError {
    const hint =
      this.model.named(resourceName(ref))?.definition?.installHint?.(this.backend.clusterHas) ?? 'Install its CRD.';
    return new GateError('NOT_INSTALLED', `This cluster has no ${resourceName(ref)}. ${hint}`);
  }
}

function nowhere(): Record<ViewRequest['verb'], Set<ResourceRef>> {
  return { get: new Set(), list: new Set() };
}

/** DataLoader takes a failure as an Error in the place of its value. */
function eachOrError<Key, Value>(keys: readonly Key[], load: (key: Key) => Promise<Value>): Promise<(Value | Error)[]> {
  return Promise.all(keys.map((key) => load(key).catch((error: Error) => error)));
}
