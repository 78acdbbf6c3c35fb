import { GateError, hasCode, ignoring, messageOf } from '../base/errors.ts';
import type { Check } from '../cluster/access/check.ts';
import type { Principal } from '../cluster/access/principal.ts';
import type { Collection } from '../cluster/cache/collection.ts';
import type { Store } from '../cluster/cache/store.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { KubeRequest, ReadRequest, ResponseBody } from '../cluster/connection/client.ts';
import type { UserInfo } from '../cluster/connection/credential.ts';
import { checkName, type Target } from '../cluster/connection/paths.ts';
import { NAMESPACES } from '../kube/builtins.ts';
import { type ResourceRef, resourceName } from '../kube/object.ts';
import { byNamespace } from '../model/indexes.ts';
import type { Kind, LocalKind } from '../model/kind.ts';
import type { Engine } from './engine.ts';
import type { Execution } from './execution.ts';
import type { ClusterState } from './freshness/clusterState.ts';
import type { Dependencies } from './freshness/dependencies.ts';
import { type Interest, inNewNamespace, NO_OBJECTS } from './freshness/storeRead.ts';
import { PATIENCE_MS } from './quotas/timeouts.ts';
import { Authorizer, type ReadVerb } from './reads/authorizer.ts';
import { GatewayReader } from './reads/gatewayReader.ts';
import { type LiveRead, LiveReader } from './reads/liveReader.ts';
import { localKind } from './reads/localKind.ts';
import { type Doorway, type Mutation, throughDoor, type Writer } from './writes/door.ts';

export interface ViewRequest extends Target {
  verb: ReadVerb;
  live?: boolean | null | undefined;
  /** Lets a live list leave out what the caller would filter out anyway. */
  labelSelector?: string | null | undefined;
  /** The only objects whose changes matter to the reader, until it adds more with `dependOn`. Default: the namespace's. */
  keys?: readonly string[] | undefined;
}

const SYNC_TIMEOUT_MS = 120_000;
const MUTATION_COST = 1000;

/**
 * One execution's access to one cluster, and the only way to its cache or its API server. Nothing is read from the
 * cache without an access check, and nothing is sent without the caller's own credential, but through `asGateway`.
 */
export class Session {
  readonly execution: Execution;
  /** The cluster's name. */
  readonly cluster: string;
  readonly #engine: Engine;
  readonly #cluster: Cluster;
  #authorizer: Authorizer;
  #liveReader: LiveReader | undefined;
  #asGateway: GatewayReader | undefined;
  #syncTimeoutMs = SYNC_TIMEOUT_MS;

  constructor(execution: Execution, engine: Engine, cluster: Cluster) {
    this.execution = execution;
    this.cluster = cluster.name;
    this.#engine = engine;
    this.#cluster = cluster;
    this.#authorizer = new Authorizer(execution, cluster);
  }

  /** Pending while the cluster's kinds are being read for the first time. */
  get starting(): Promise<void> | undefined {
    return this.#cluster.starting;
  }

  /** Where a manifest goes that names no namespace. */
  get defaultNamespace(): string {
    return (this.execution.caller.credential.type === 'own' && this.#cluster.config.namespace) || 'default';
  }

  /** The cluster as a run id or a cursor carries it: not at all on a gateway that serves only one. */
  get clusterInIds(): string | undefined {
    return this.#cluster.inFleet ? this.cluster : undefined;
  }

  /** For what a verdict rests on but does not show. */
  get asGateway(): GatewayReader {
    const { account, model } = this.execution;
    this.#asGateway ??= new GatewayReader({
      cluster: this.#cluster,
      account,
      beforeRequest: () => void this.#callerUpstream(),
      cached: async (ref, namespace) =>
        (await this.#store(this.localKind(model.get(ref)), { namespaces: [namespace] }))?.objects,
    });
    return this.#asGateway;
  }

  /** A session for the same request and cluster that has read and decided nothing yet. */
  fork(): Session {
    return this.execution.fork().session(this.cluster);
  }

  /** See `Execution.forget`. */
  forget(): void {
    this.#authorizer = new Authorizer(this.execution, this.#cluster);
    this.#liveReader = undefined;
    this.#asGateway = undefined;
  }

  /** From now on, waits only briefly for a cache that is being filled, so that one slow cluster does not hold up the rest. */
  hurry(): void {
    this.#syncTimeoutMs = PATIENCE_MS;
  }

  state<State>(state: ClusterState<State>): State {
    return this.#engine.stateOf(this.#cluster, state);
  }

  /** Whether the cluster's discovery has the kind; undefined while that is not known. */
  has(kind: Kind): boolean | undefined {
    const { catalog } = this.#cluster;
    if (catalog.sourceOf(kind)) return true;
    return catalog.loaded && !catalog.failedApis.some(({ group }) => group === kind.group) ? false : undefined;
  }

  /** Resolves when new executions know a custom kind as its CRD is now. See `Catalog.catchUp`. */
  catchUp(resource: string): Promise<void> {
    return this.#cluster.catalog.catchUp(resource);
  }

  /** The kind in this cluster's version and with its schema. Throws if the cluster lacks one outside the default set. */
  localKind(kind: Kind): LocalKind {
    const { catalog, reachability } = this.#cluster;
    const source = catalog.sourceOf(kind);
    if (source || kind.inDefaultSet) return localKind(kind, this.cluster, source);
    if (this.has(kind) === false) throw this.#notInstalled(kind);
    const failed = catalog.failedApis.find(({ group }) => group === kind.group);
    const why = failed?.warning ?? reachability.outage?.message ?? messageOf(catalog.failure ?? 'It is being read.');
    throw new GateError('UNAVAILABLE', `It is not known whether the cluster has ${kind.resource}. ${why}`);
  }

  may(verb: ReadVerb, ref: ResourceRef, target: Target = {}): Promise<boolean> {
    return this.#authorizer.may(verb, ref, target);
  }

  authorize(verb: ReadVerb, ref: ResourceRef, target: Target = {}): Promise<void> {
    return this.#authorizer.authorize(verb, ref, target);
  }

  /** The authorizer's answer to any check. Unlike `may`, it is not for deciding what the cache may show. */
  async can(check: Check): Promise<boolean> {
    const allowed = await this.#authorizer.decide(check);
    // During an outage the kubeconfig's own user is let through to the cache, which says nothing about their rights.
    if (
      performance.now() >= this.execution.caller.on(this.#cluster).acceptedUntil &&
      this.execution.caller.credential.type === 'own'
    ) {
      throw new GateError('UNAVAILABLE', 'Your access could not be checked.');
    }
    return allowed;
  }

  /** Whom the cluster takes the caller for. Undefined where it is too old to say. */
  async user(): Promise<UserInfo | undefined> {
    this.#callerUpstream();
    return this.execution.caller.on(this.#cluster).user();
  }

  /** The caller's name, for a log or a record. It never rejects: undefined means that it could not be found out. */
  async username(): Promise<string | undefined> {
    const { caller } = this.execution;
    return caller.reaches(this.#cluster) ? caller.on(this.#cluster).username() : undefined;
  }

  /**
   * Objects that include those asked for. From the cache they are all of the kind, and the reader must take
   * only the namespace and name that it asked for.
   */
  async view(served: Kind, request: ViewRequest): Promise<Collection> {
    const { verb, namespace, name, labelSelector } = request;
    const { streaming } = this.execution;
    if (namespace !== undefined) checkName('namespace', namespace);
    if (name !== undefined && verb === 'get') checkName('name', name);
    if (this.starting && !served.inDefaultSet) await this.starting;
    const kind = this.localKind(served);
    const cached = kind.cacheable && !request.live;
    const cleared = (!cached && !streaming) || this.#authorizer.allowsEverywhere(verb, kind);
    if (cleared !== true && !(await cleared)) await this.authorize(verb, kind, request);
    const interest = request.keys ? { keys: request.keys } : { namespaces: namespace ? [namespace] : undefined };
    const store = cached ? await this.#store(kind, interest) : undefined;
    if (store) return store.objects;
    // A subscription needs list and watch, and not get, so it reads one object as a list of that name.
    return this.#readLive({ kind, verb: streaming ? 'list' : verb, namespace, name, labelSelector });
  }

  /** Records which objects of a view the answer depends on. */
  dependOn({ store }: Collection, interest: Interest): void {
    if (store) this.execution.reads.read(store, interest);
  }

  /** As `view` for a list, of a kind that a relation passes through. If that is not served, it is read live. */
  async viewOnTheWay(ref: ResourceRef, request: Omit<ViewRequest, 'verb'>): Promise<Collection> {
    const { model, streaming } = this.execution;
    const served = model.named(resourceName(ref));
    if (served && this.has(served) !== false) return this.view(served, { verb: 'list', ...request });
    const { namespace, labelSelector } = request;
    if (streaming) await this.authorize('list', ref, { namespace });
    return this.#readLive({ kind: { ...ref, cluster: this.cluster }, verb: 'list', namespace, labelSelector });
  }

  /** The namespaces that could hold objects of a kind. They are for deciding what to check, and not to be shown. */
  async namespacesOf(served: Kind, dependencies: Dependencies = this.execution.reads.dependencies): Promise<string[]> {
    const kind = this.localKind(served);
    const store = kind.cacheable ? await this.#store(kind, NO_OBJECTS) : undefined;
    if (store) {
      await store.objects.prepare(byNamespace);
      const names = store.objects.indexValues(byNamespace).sort();
      dependencies.add(store, inNewNamespace(names));
      return names;
    }
    const namespaces = this.localKind(this.execution.model.get(NAMESPACES));
    const objects = (await this.#store(namespaces, {}))?.objects ?? (await this.view(namespaces, { verb: 'list' }));
    return objects.all().map(({ metadata }) => metadata.name);
  }

  /** Every namespace, or where the gateway may not watch Namespaces, those that could hold objects of the kind. */
  async allNamespaces(kind: Kind): Promise<string[]> {
    const store = await this.#store(this.localKind(this.execution.model.get(NAMESPACES)), {});
    return (
      store?.objects
        .all()
        .map(({ metadata }) => metadata.name)
        .sort() ?? this.namespacesOf(kind)
    );
  }

  /** Has a kind's watch running, if it can be cached. */
  async warm(kind: Kind): Promise<void> {
    await this.#store(this.localKind(kind), NO_OBJECTS).catch(ignoring('UNAVAILABLE'));
  }

  /** A GET from the API server, as the caller. `ref` is the kind that a 404 without details would be about. */
  async send<T>(ref: ResourceRef, request: ReadRequest): Promise<T> {
    return this.#request(ref, onlyReading(request));
  }

  /** The same, for an answer that is a stream. */
  async open(request: ReadRequest): Promise<ResponseBody> {
    return this.#callerUpstream().client.open(onlyReading(request));
  }

  /** The only way to send anything but a GET. `writes/door.ts` says what that guarantees. */
  async write<T>(mutation: Mutation, work: (writer: Writer) => Promise<T>): Promise<T> {
    const { execution } = this;
    const { cache, catalog } = this.#cluster;
    const doorway: Doorway = {
      cluster: this.cluster,
      readOnly: execution.readOnly,
      log: execution.log,
      user: this.username(),
      send: (ref, request) => this.#request(ref, request),
      warn: (text) => execution.warnings.add(text),
      isAggregated: (ref) => catalog.sourceOf(ref)?.aggregated ?? false,
      pendingWrites: (ref) => cache.peek(catalog.sourceOf(ref) ?? ref)?.writes,
    };
    try {
      return await throughDoor(doorway, mutation, async (writer) => {
        if (mutation.step !== 'commit') execution.account.spend(MUTATION_COST);
        await this.starting;
        return work(writer);
      });
    } catch (error) {
      throw this.located(error);
    } finally {
      if (mutation.step !== 'plan') execution.forget();
    }
  }

  /** In a fleet, the error with this cluster's name in it. */
  located<Failure>(error: Failure): Failure | GateError {
    if (!this.#cluster.inFleet || !(error instanceof GateError) || error.cluster !== undefined) return error;
    const { code, message, status, causes } = error;
    return new GateError(code, `Cluster "${this.cluster}": ${message}`, { status, causes, cluster: this.cluster });
  }

  async #request<T>(ref: ResourceRef, request: KubeRequest): Promise<T> {
    return this.#callerUpstream().client.json<T>(request).catch(this.#explaining(ref));
  }

  #readLive(read: LiveRead): Promise<Collection> {
    this.#liveReader ??= new LiveReader(this.execution.account, () => this.#callerUpstream());
    return this.#liveReader.read(read).catch(this.#explaining(read.kind));
  }

  #callerUpstream(): Principal {
    const { caller, reads } = this.execution;
    reads.fetchedBy = caller.id;
    const principal = caller.on(this.#cluster);
    this.#cluster.reachability.require();
    return principal;
  }

  /** Undefined when the kind has to be read live. */
  async #store(kind: LocalKind, interest: Interest): Promise<Store | undefined> {
    const { cache, reachability } = this.#cluster;
    const { reads, streaming } = this.execution;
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
    if (store.state === 'missing') throw this.#notInstalled(kind);
    if (store.state === 'syncing' || store.state === 'unreachable') {
      reachability.require();
      throw store.failure ?? new GateError('UNAVAILABLE', `The cache of ${kind.resource} is still being filled.`);
    }
    reads.markStale(reachability.staleSince);
    return store.state === 'ready' ? store : undefined;
  }

  #explaining(ref: ResourceRef): (error: unknown) => never {
    return (error) => {
      throw hasCode(error, 'NOT_INSTALLED') ? this.#notInstalled(ref) : error;
    };
  }

  #notInstalled(ref: ResourceRef): GateError {
    const { definitions = [] } = this.execution.model.named(resourceName(ref)) ?? {};
    const hint = definitions
      .findLast(({ installHint }) => installHint)
      ?.installHint?.((other) => this.#cluster.catalog.has(other));
    return new GateError('NOT_INSTALLED', `This cluster has no ${resourceName(ref)}. ${hint ?? 'Install its CRD.'}`);
  }
}

/** A plug-in may be JavaScript, which the type does not hold to reads. */
function onlyReading(request: KubeRequest): KubeRequest {
  if ((request.method ?? 'GET') !== 'GET') throw new Error('Only Session.write can send anything but a GET.');
  return request;
}
