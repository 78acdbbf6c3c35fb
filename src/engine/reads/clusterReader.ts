import { GateError, ignoring } from '../../base/errors.ts';
import { forbidden } from '../../cluster/access/check.ts';
import type { Collection } from '../../cluster/cache/collection.ts';
import type { Store } from '../../cluster/cache/store.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { KubeRequest, ReadRequest, ResponseBody } from '../../cluster/connection/client.ts';
import { checkName, type Target } from '../../cluster/connection/paths.ts';
import { NAMESPACES } from '../../kube/builtins.ts';
import { type KubeObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import { byNamespace, hashBucket, type Index } from '../../model/indexes.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import { callerUpstream, type ExecutionState } from '../executionState.ts';
import type { Dependencies } from '../freshness/dependencies.ts';
import { type Interest, inNewNamespace, NO_OBJECTS } from '../freshness/storeRead.ts';
import { PATIENCE_MS } from '../quotas/timeouts.ts';
import type { Authorizer, ReadVerb } from './authorizer.ts';
import { GatewayReader } from './gatewayReader.ts';
import { type LiveRead, LiveReader } from './liveReader.ts';
import type { LocalKinds } from './localKinds.ts';
import { uidOf } from './objectId.ts';

export interface ViewRequest extends Target {
  verb: ReadVerb;
  live?: boolean | null | undefined;
  /** Lets a live list leave out what the caller would filter out anyway. */
  labelSelector?: string | null | undefined;
  /** The only objects whose changes matter to the reader, until it adds more with `dependOn`. Default: the namespace's. */
  keys?: readonly string[] | undefined;
}

const SYNC_TIMEOUT_MS = 120_000;

const byUidHash: Index = (object) => [hashBucket(uidOf(object))];

/**
 * One execution's reads of one cluster, and the only way to its cache. Nothing is read from the cache without an access
 * check, and nothing is sent without the caller's own credential, but through `asGateway`.
 */
export class ClusterReader {
  readonly #execution: ExecutionState;
  readonly #cluster: Cluster;
  readonly #kinds: LocalKinds;
  readonly #access: Authorizer;
  #liveReader: LiveReader | undefined;
  #asGateway: GatewayReader | undefined;
  #syncTimeoutMs = SYNC_TIMEOUT_MS;

  constructor(execution: ExecutionState, cluster: Cluster, kinds: LocalKinds, access: Authorizer) {
    this.#execution = execution;
    this.#cluster = cluster;
    this.#kinds = kinds;
    this.#access = access;
  }

  /** For what a verdict rests on but does not show. */
  get asGateway(): GatewayReader {
    this.#asGateway ??= new GatewayReader(this.#execution, this.#cluster, async (ref, namespace) => {
      const kind = this.#kinds.local(this.#execution.model.get(ref));
      return (await this.#store(kind, { namespaces: [namespace] }))?.objects;
    });
    return this.#asGateway;
  }

  /** Drops the live reads so far. */
  forget(): void {
    this.#liveReader = undefined;
    this.#asGateway = undefined;
  }

  /** From now on, waits only briefly for a cache that is being filled, so that one slow cluster does not hold up the rest. */
  hurry(): void {
    this.#syncTimeoutMs = PATIENCE_MS;
  }

  /**
   * Objects that include those asked for. From the cache they are all of the kind, and the reader must take
   * only the namespace and name that it asked for.
   */
  async view(served: Kind, request: ViewRequest): Promise<Collection> {
    const { verb, namespace, name, labelSelector } = request;
    const { streaming } = this.#execution;
    if (namespace !== undefined) checkName('namespace', namespace);
    if (name !== undefined && verb === 'get') checkName('name', name);
    if (this.#kinds.starting && !served.inDefaultSet) await this.#kinds.starting;
    const kind = this.#kinds.local(served);
    const cached = kind.cacheable && !request.live;
    const cleared = (!cached && !streaming) || this.#access.allowsEverywhere(verb, kind);
    if (cleared !== true && !(await cleared)) await this.#access.authorize(verb, kind, request);
    const interest = request.keys ? { keys: request.keys } : { namespaces: namespace ? [namespace] : undefined };
    const store = cached ? await this.#store(kind, interest) : undefined;
    if (store) return store.objects;
    // A subscription needs list and watch, and not get, so it reads one object as a list of that name.
    return this.#readLive({ kind, verb: streaming ? 'list' : verb, namespace, name, labelSelector });
  }

  /**
   * The object with this uid. A uid tells neither the namespace nor the name, on which the right to get it may depend,
   * so only a caller who may see the whole kind learns that there is none. Anyone else is refused, as for an object that
   * is not theirs. A kind that is not cached is listed live, which needs the right to list all of it.
   */
  async withUid(served: Kind, uid: string): Promise<KubeObject | undefined> {
    if (this.#kinds.starting && !served.inDefaultSet) await this.#kinds.starting;
    const kind = this.#kinds.local(served);
    const bucket = hashBucket(uid);
    const store = kind.cacheable ? await this.#store(kind, { index: byUidHash, values: [bucket] }) : undefined;
    const objects = store?.objects ?? (await this.view(kind, { verb: 'list', live: true }));
    await objects.prepare(byUidHash);
    const candidates = objects.lookup(byUidHash, bucket);
    this.#execution.account.scan(candidates.length);
    const object = candidates.find((each) => uidOf(each) === uid);

    const access = this.#access;
    // An unknown uid is reviewed as if it were a name, or the limit on such reviews would tell which uids exist.
    const mayGet = await access.may('get', kind, object?.metadata ?? { name: uid });
    if (mayGet && (object || (await access.allowsEverywhere('get', kind)) || (await access.may('list', kind))))
      return object;
    throw forbidden('get', kind);
  }

  /** As a `view` for gets of these objects. Undefined if that would mean a check of each, a wait or a live read. */
  async viewAtHand(served: Kind, keys: readonly string[]): Promise<Collection | undefined> {
    const kind = this.#kinds.local(served);
    const cached = this.#cluster.cache.peek(kind);
    const isAtHand = kind.cacheable && cached?.store.state === 'ready' && cached.writes.none;
    if (!isAtHand || !(await this.#access.allowsEverywhere('get', kind))) return undefined;
    return (await this.#store(kind, { keys }))?.objects;
  }

  /** Records which objects of a view the answer depends on. */
  dependOn({ store }: Collection, interest: Interest): void {
    if (store) this.#execution.reads.read(store, interest);
  }

  /** As `view` for a list, of a kind that a relation passes through. If that is not served, it is read live. */
  async viewOnTheWay(ref: ResourceRef, request: Omit<ViewRequest, 'verb'>): Promise<Collection> {
    const { model, streaming } = this.#execution;
    const served = model.named(resourceName(ref));
    if (served && this.#kinds.has(served) !== false) return this.view(served, { verb: 'list', ...request });
    const { namespace, labelSelector } = request;
    if (streaming) await this.#access.authorize('list', ref, { namespace });
    return this.#readLive({ kind: { ...ref, cluster: this.#cluster.name }, verb: 'list', namespace, labelSelector });
  }

  /** The namespaces that could hold objects of a kind. They are for deciding what to check, and not to be shown. */
  async namespacesOf(served: Kind, dependencies: Dependencies = this.#execution.reads.dependencies): Promise<string[]> {
    const kind = this.#kinds.local(served);
    const store = kind.cacheable ? await this.#store(kind, NO_OBJECTS) : undefined;
    if (store) {
      await store.objects.prepare(byNamespace);
      const names = store.objects.indexValues(byNamespace).sort();
      dependencies.add(store, inNewNamespace(names));
      return names;
    }
    const namespaces = this.#kinds.local(this.#execution.model.get(NAMESPACES));
    const objects = (await this.#store(namespaces, {}))?.objects ?? (await this.view(namespaces, { verb: 'list' }));
    return objects.all().map(({ metadata }) => metadata.name);
  }

  /** Every namespace, or where the gateway may not watch Namespaces, those that could hold objects of the kind. */
  async allNamespaces(kind: Kind): Promise<string[]> {
    const store = await this.#store(this.#kinds.local(this.#execution.model.get(NAMESPACES)), {});
    return (
      store?.objects
        .all()
        .map(({ metadata }) => metadata.name)
        .sort() ?? this.namespacesOf(kind)
    );
  }

  /** Has a kind's watch running, if it can be cached. */
  async warm(kind: Kind): Promise<void> {
    await this.#store(this.#kinds.local(kind), NO_OBJECTS).catch(ignoring('UNAVAILABLE'));
  }

  /** A GET from the API server, as the caller. `ref` is the kind that a 404 without details would be about. */
  async send<T>(ref: ResourceRef, request: ReadRequest): Promise<T> {
    return callerUpstream(this.#execution, this.#cluster)
      .client.json<T>(onlyReading(request))
      .catch(this.#kinds.explaining(ref));
  }

  /** The same, for an answer that is a stream. */
  async open(request: ReadRequest): Promise<ResponseBody> {
    const principal = callerUpstream(this.#execution, this.#cluster);
    const open = (): Promise<ResponseBody> => {
      const { exceeded } = this.#execution.account;
      return exceeded ? Promise.reject(exceeded) : principal.client.open(onlyReading(request));
    };
    // Each stream takes a connection of its own, so a caller opens a few at a time. One that may be silent cannot queue.
    return request.idleMs === 0 ? open() : principal.gateForGets('streams')(open);
  }

  #readLive(read: LiveRead): Promise<Collection> {
    this.#liveReader ??= new LiveReader(this.#execution.account, () => callerUpstream(this.#execution, this.#cluster));
    return this.#liveReader.read(read).catch(this.#kinds.explaining(read.kind));
  }

  /** Undefined when the kind has to be read live. */
  async #store(kind: LocalKind, interest: Interest): Promise<Store | undefined> {
    const { cache, reachability } = this.#cluster;
    const { reads, streaming } = this.#execution;
    const cached = cache.open(kind);
    if (!cached) return undefined;
    const { store, writes } = cached;
    reads.read(reachability.changes);
    const failsFast = (): boolean => this.#cluster.inFleet && reachability.outage !== undefined;
    if (store.state === 'syncing' && !failsFast())
      await store.until(() => store.state !== 'syncing', this.#syncTimeoutMs);
    // A subscription will hear of a late write by itself.
    const caughtUp = writes.none || store.state === 'forbidden' || (await writes.settled()) || streaming;
    if (!caughtUp) return undefined;
    reads.read(store, interest);
    // Another write began while we waited, and the cache may not have it yet. Mark this answer as not reusable, or
    // that writer could be served data from before their own write.
    if (!writes.none && !streaming) reads.expire(0);
    if (store.state === 'missing') throw this.#kinds.notInstalled(kind);
    if (store.state === 'syncing' || store.failure) {
      reachability.require();
      throw store.failure ?? new GateError('UNAVAILABLE', `The cache of ${kind.resource} is still being filled.`);
    }
    reads.markStale(reachability.staleSince);
    return store.state === 'ready' ? store : undefined;
  }
}

/** A plug-in may be JavaScript, which the type does not hold to reads. */
function onlyReading(request: KubeRequest): KubeRequest {
  if ((request.method ?? 'GET') !== 'GET') throw new Error('Only Session.write can send anything but a GET.');
  return request;
}
