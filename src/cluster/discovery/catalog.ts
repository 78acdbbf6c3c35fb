import type { Logger } from 'pino';
import { Backoff, pause } from '../../base/backoff.ts';
import { GateError, messageOf } from '../../base/errors.ts';
import { CRDS } from '../../kube/builtins.ts';
import { apiVersionOf, type ResourceRef, resourceName } from '../../kube/object.ts';
import { type Crd, isEstablished } from '../../model/crd.ts';
import { crdSource, trimCrd } from '../../model/crdSource.ts';
import type { DefaultKind, KindName, KindSource } from '../../model/kind.ts';
import type { FailedApi } from '../../model/model.ts';
import { Selection } from '../../model/selection.ts';
import type { Cache } from '../cache/cache.ts';
import { Reflector } from '../cache/reflector.ts';
import type { KubeClient } from '../connection/client.ts';
import { resourcePath } from '../connection/paths.ts';
import { type Discovered, Discovery } from './discovery.ts';

export interface CatalogOptions {
  cluster: string;
  client: KubeClient;
  cache: Cache;
  log: Logger;
  defaultSet: readonly DefaultKind[];
  /** The further kinds to serve, as `--resources` names them. */
  resources: readonly string[];
  watchSeconds?: number | undefined;
  /** Called when the kinds have changed, and after a first look that failed. Resolves once the change is served. */
  kindsChanged(): Promise<void>;
}

/** CRDs are watched. Built-in and aggregated APIs are looked at this often; sooner after one has failed. */
const DISCOVERY_MS = 30_000;
/** For an account that may not watch CRDs. */
const EAGER_DISCOVERY_MS = 4000;
const SETTLE_MS = 100;
/** How long a request waits for the watch of CRDs, and then for the model. */
const CATCH_UP_MS = 10_000;

/** Follows which of the selected kinds one cluster has, with their schemas, and keeps its cache in line with that. */
export class Catalog {
  /** Whether the cluster has been read. What was read stays through an outage. */
  loaded = false;
  /** Whether what was read has also reached the model. */
  served = false;
  /** Why the last look at the cluster failed. */
  failure: unknown;
  /** The aggregated APIs that could not be read. */
  failedApis: readonly FailedApi[] = [];
  /** Resolves when the first look at the cluster is over, and its result is served, whether or not it succeeded. */
  readonly started: Promise<void>;
  readonly #options: CatalogOptions;
  readonly #selection: Selection;
  readonly #discovery: Discovery;
  readonly #crds: Reflector<Crd>;
  /** When each CRD was last seen. Discovery goes on listing a deleted one for a moment. */
  readonly #crdsSeen = new Map<string, number>();
  readonly #rediscovery = new Backoff(1000, DISCOVERY_MS);
  #discovered: Discovered | undefined;
  #discoverAt = 0;
  #sources = new Map<string, KindSource>();
  #fingerprint: string | undefined;
  #wake = new AbortController();
  #stopped = false;
  /** The CRDs that the model has been built from, and the kinds that it has of this cluster. */
  #servedCrds = new Set<Crd>();
  #servedKinds = new Set<string>();
  /** Each is called after the next look at the cluster. */
  readonly #waiting: (() => void)[] = [];

  constructor(options: CatalogOptions) {
    const { client, cache, log, defaultSet, watchSeconds } = options;
    const defaults = defaultSet.map((ref) => resourceName({ ...ref, plural: `${ref.plural}.${ref.version}` }));
    this.#options = options;
    this.#selection = new Selection([...defaults, ...options.resources]);
    this.#discovery = new Discovery(client, this.#selection);
    const trim = (crd: Crd): Crd => trimCrd(crd, this.#selection);
    this.#crds = new Reflector<Crd>(CRDS, { client, log, watchSeconds, pageSize: 4, trim });
    this.#crds.store.listen(() => this.#wake.abort());
    cache.serve(defaultSet);
    this.started = new Promise((started, failed) => void this.#run(started).catch(failed));
  }

  get sources(): KindSource[] {
    return [...this.#sources.values()];
  }

  sourceOf(kind: KindName): KindSource | undefined {
    return this.#sources.get(resourceName(kind));
  }

  /**
   * Set while a kind of `--resources` may be missing from the model only because the cluster, or the kind's own API, has
   * never been read. "Not served" would then pass for "gone". Without a `resource`, it is about any such kind.
   */
  whyIncomplete(resource?: string): GateError | undefined {
    const { resources, cluster } = this.#options;
    if (resources.length === 0 || (this.served && resource === undefined)) return undefined;
    const group = resource?.split('.').slice(1).join('.');
    if (group !== undefined && !new Selection(resources).touches(group)) return undefined;
    const why = this.served
      ? this.failedApis.find((api) => api.group === group)?.warning
      : messageOf(this.failure ?? 'They are being read.');
    return why
      ? new GateError('UNAVAILABLE', `The kinds of the cluster "${cluster}" are not known. ${why}`)
      : undefined;
  }

  /** Whether the cluster has a custom kind, be it served or not. */
  has(ref: ResourceRef): boolean {
    const { store } = this.#crds;
    if (store.state === 'ready') return store.objects.get({ name: resourceName(ref) }) !== undefined;
    return this.#discovered?.groups.includes(ref.group) ?? false;
  }

  /** Whether the last discovery found no API of this group, be it served or not. */
  lacksGroup(group: string): boolean {
    return this.#discovered?.groups.includes(group) === false;
  }

  /**
   * Resolves when a custom kind, named as in `widgets.acme.io`, is served as its CRD now is. A script writes its first
   * object the moment that the CRD is established, which is before the watch has told every replica of it.
   */
  async catchUp(resource: string): Promise<void> {
    const [{ store }, { client }] = [this.#crds, this.#options];
    const group = /^[a-z\d-]+\.([a-z\d-]+(\.[a-z\d-]+)+)$/.exec(resource)?.[1];
    if (!group || !this.served || this.failure || !this.#selection.touches(group)) return;
    const watched = (): Crd | undefined => store.objects.get({ name: resource });
    const read = <T>(path: string): Promise<T | undefined> =>
      client.json<T>({ path, signal: AbortSignal.timeout(CATCH_UP_MS) }).catch(() => undefined);
    if (store.state === 'forbidden') {
      if (this.#servedKinds.has(resource) || !(await read(`/apis/${group}`))) return;
      this.#discoverAt = 0;
    } else {
      const live = this.#servedKinds.has(resource)
        ? undefined
        : await read<Crd>(resourcePath(CRDS, { name: resource }));
      if (live && isEstablished(live))
        await store.until(() => [watched()].some((crd) => crd && isEstablished(crd)), CATCH_UP_MS);
      const crd = watched();
      if (!crd || this.#servedCrds.has(crd)) return;
    }
    const looked = new AbortController();
    this.#waiting.push(() => looked.abort());
    this.#wake.abort();
    await pause(CATCH_UP_MS, looked.signal);
  }

  stop(): void {
    this.#stopped = true;
    this.#discoverAt = 0;
    this.#wake.abort();
    this.#crds.stop();
    this.#options.cache.serve([]);
  }

  async #run(started: () => void): Promise<void> {
    const backoff = new Backoff(250, 5000);
    while (!this.#stopped) {
      const waiting = this.#waiting.splice(0);
      try {
        await this.#refresh();
        this.failure = undefined;
        backoff.reset();
      } catch (error) {
        if (!this.failure && !this.#stopped)
          this.#options.log.warn({ problem: messageOf(error) }, 'cannot read the schemas');
        this.failure = error;
        this.#discoverAt = Date.now() + backoff.nextMs();
        if (this.#fingerprint === undefined) await this.#publish(undefined, []);
      }
      started();
      for (const done of waiting) done();
      if (this.#waiting.length === 0) await pause(Math.max(0, this.#discoverAt - Date.now()), this.#wake.signal);
      if (!this.#stopped) await pause(SETTLE_MS);
    }
  }

  async #refresh(): Promise<void> {
    const { store } = this.#crds;
    await store.until(() => store.state !== 'syncing', DISCOVERY_MS * 10);
    if (this.#stopped) return;
    this.#wake = new AbortController();
    if (store.state !== 'ready' && store.state !== 'forbidden') throw store.failure ?? new Error('Cannot list CRDs.');
    if (store.state === 'forbidden') {
      if (!this.loaded)
        this.#options.log.warn('may not list and watch CRDs: using OpenAPI, which has no printer columns');
      if (this.#crdsSeen.size > 0) this.#discoverAt = 0;
      this.#crdsSeen.clear();
    }

    const crds = store.objects.all();
    for (const [name, at] of this.#crdsSeen) if (Date.now() - at > DISCOVERY_MS * 3) this.#crdsSeen.delete(name);
    for (const { metadata } of crds) this.#crdsSeen.set(metadata.name, Date.now());
    const hasCrd = (ref: ResourceRef): boolean => this.#crdsSeen.has(resourceName(ref));
    if (!this.#discovered || Date.now() >= this.#discoverAt) {
      this.#discovered = await this.#discovery.run(hasCrd);
      this.#discoverAt = Date.now() + this.#untilDiscovery(this.#discovered);
    }
    // An old cluster's OpenAPI does not tell CRDs from aggregated APIs, but the default set has none of the latter.
    const defaults = this.#options.defaultSet.map(resourceName);
    const others = this.#discovered.sources
      .filter((source) => !hasCrd(source))
      .map((source) => (defaults.includes(resourceName(source)) ? { ...source, aggregated: false } : source));
    await this.#publish(
      [...others, ...crds.flatMap((crd) => crdSource(crd, this.#selection, this.#options.defaultSet) ?? [])],
      this.#discovered.failures,
    );
    this.#servedCrds = new Set(crds);
    this.#servedKinds = new Set(this.#sources.keys());
  }

  #untilDiscovery({ sources, failures }: Discovered): number {
    const usual = this.#crds.store.state === 'forbidden' ? EAGER_DISCOVERY_MS : DISCOVERY_MS;
    if (failures.length > 0 || sources.some(({ document }) => !document))
      return Math.min(usual, this.#rediscovery.nextMs());
    this.#rediscovery.reset();
    return usual;
  }

  /** Without `sources`, the cluster could not be read. */
  async #publish(sources: KindSource[] | undefined, failedApis: readonly FailedApi[]): Promise<void> {
    const { cluster, defaultSet, cache, kindsChanged } = this.#options;
    const fingerprint = JSON.stringify([
      sources?.map((each) => [apiVersionOf(each), each.plural, each.fingerprint, each.warnings]),
      failedApis,
    ]);
    if (fingerprint === this.#fingerprint || this.#stopped) return;

    const before = this.loaded ? this.#sources : undefined;
    this.#sources = new Map(sources?.map((source) => [resourceName(source), { ...source, cluster }]));
    this.failedApis = failedApis;
    this.loaded = sources !== undefined;
    const cached = [...defaultSet, ...this.sources.filter(({ cacheable }) => cacheable)];
    cache.serve(cached);
    // A CRD's new schema changes what its objects hold, without any event.
    for (const kind of before ? new Map(cached.map((ref) => [resourceName(ref), ref])).values() : []) {
      if (before?.get(resourceName(kind))?.fingerprint !== this.sourceOf(kind)?.fingerprint) cache.relist(kind);
    }
    await kindsChanged();
    this.served = this.loaded;
    this.#fingerprint = fingerprint;
  }
}
