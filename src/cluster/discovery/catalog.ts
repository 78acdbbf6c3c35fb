import type { Logger } from 'pino';
import { Backoff, pause } from '../../backoff.ts';
import { CRDS } from '../../builtins.ts';
import { messageOf } from '../../errors.ts';
import type { Crd } from '../../model/crd.ts';
import { crdSource, trimCrd } from '../../model/crdSource.ts';
import type { KindDefinition, KindSource } from '../../model/kind.ts';
import { buildModel, type Model } from '../../model/model.ts';
import { Selection } from '../../model/selection.ts';
import { apiVersionOf, type ResourceRef, resourceName } from '../../object.ts';
import type { Cache } from '../cache/cache.ts';
import { Reflector } from '../cache/reflector.ts';
import type { KubeClient } from '../connection/client.ts';
import { type Discovered, Discovery } from './discovery.ts';

export interface CatalogOptions {
  client: KubeClient;
  cache: Cache;
  log: Logger;
  /** The default set. */
  definitions: readonly KindDefinition[];
  resources: readonly string[];
  writable: readonly string[];
  watchSeconds?: number | undefined;
  /** Makes a new model ready to be served, and serves it. */
  publish(model: Model): Promise<void>;
  /** Called once the cache has been brought in line with the new model. */
  published?(): void;
}

/** CRDs are watched. Built-in and aggregated APIs are looked at this often; sooner after one has failed. */
const DISCOVERY_MS = 30_000;
/** For an account that may not watch CRDs. */
const EAGER_DISCOVERY_MS = 4000;
const SETTLE_MS = 100;

/** Follows the cluster's kinds and schemas, and publishes a new Model when they change. */
export class Catalog {
  /** Whether the model is the cluster's. Until then it is the committed one. */
  loaded = false;
  /** Why the last look at the cluster failed. */
  failure: unknown;
  /** What was asked for and is not served. */
  warnings: string[] = [];
  /** Resolves when a model is published: the cluster's, or the committed one if the cluster cannot be read. */
  readonly started: Promise<void>;
  readonly #options: CatalogOptions;
  readonly #selection: Selection;
  readonly #writable: Selection;
  readonly #discovery: Discovery;
  readonly #crds: Reflector<Crd>;
  /** When each CRD was last seen. Discovery goes on listing a deleted one for a moment. */
  readonly #crdsSeen = new Map<string, number>();
  readonly #rediscovery = new Backoff(1000, DISCOVERY_MS);
  #discovered: Discovered | undefined;
  #discoverAt = 0;
  #published: { model: Model; fingerprint: string } | undefined;
  #wake = new AbortController();
  #stopped = false;

  constructor(options: CatalogOptions) {
    const { client, cache, log, definitions, watchSeconds } = options;
    const defaults = definitions.map(({ ref }) => resourceName({ ...ref, plural: `${ref.plural}.${ref.version}` }));
    this.#options = options;
    this.#selection = new Selection([...defaults, ...options.resources]);
    this.#writable = new Selection(options.writable);
    this.#discovery = new Discovery(client, this.#selection);
    const trim = (crd: Crd): Crd => trimCrd(crd, this.#selection);
    this.#crds = new Reflector<Crd>(CRDS, { client, log, watchSeconds, pageSize: 4, trim });
    this.#crds.store.listen(() => this.#wake.abort());
    cache.serve(definitions.map(({ ref }) => ref));
    this.started = new Promise((started, failed) => void this.#run(started).catch(failed));
  }

  has(ref: ResourceRef): boolean {
    const { store } = this.#crds;
    if (store.state === 'ready') return store.objects.get({ name: resourceName(ref) }) !== undefined;
    return this.#discovered?.groups.includes(ref.group) ?? false;
  }

  stop(): void {
    this.#stopped = true;
    this.#discoverAt = 0;
    this.#crds.stop();
    this.#options.cache.serve([]);
  }

  async #run(started: () => void): Promise<void> {
    const backoff = new Backoff(250, 5000);
    while (!this.#stopped) {
      try {
        await this.#refresh();
        this.loaded = true;
        this.failure = undefined;
        backoff.reset();
      } catch (error) {
        if (!this.failure && !this.#stopped)
          this.#options.log.warn({ problem: messageOf(error) }, 'cannot read the schemas');
        this.failure = error;
        this.#discoverAt = Date.now() + backoff.nextMs();
        if (!this.#published) await this.#publish([], []);
      }
      started();
      await pause(Math.max(0, this.#discoverAt - Date.now()), this.#wake.signal);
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
    const others = this.#discovered.sources.filter((source) => !hasCrd(source));
    await this.#publish(
      [...others, ...crds.flatMap((crd) => crdSource(crd, this.#selection) ?? [])],
      this.#discovered.failures,
    );
  }

  #untilDiscovery({ sources, failures }: Discovered): number {
    const usual = this.#crds.store.state === 'forbidden' ? EAGER_DISCOVERY_MS : DISCOVERY_MS;
    if (failures.length > 0 || sources.some(({ document }) => !document))
      return Math.min(usual, this.#rediscovery.nextMs());
    this.#rediscovery.reset();
    return usual;
  }

  async #publish(sources: KindSource[], failures: Discovered['failures']): Promise<void> {
    const { definitions, cache, log, publish } = this.#options;
    const fingerprint = JSON.stringify([
      sources.map((each) => [apiVersionOf(each), each.plural, each.fingerprint, each.warnings]),
      failures,
    ]);
    if (fingerprint === this.#published?.fingerprint) return;

    const model = await buildModel({ definitions, sources, failures, writable: this.#writable });
    await publish(model);
    if (this.#stopped) return;
    cache.serve(model.kinds.filter(({ cacheable }) => cacheable));
    for (const kind of this.loaded ? model.kinds : []) {
      const before = this.#published?.model.named(kind.resource);
      if (before && before.source?.fingerprint !== kind.source?.fingerprint) cache.relist(kind);
    }
    this.#published = { model, fingerprint };
    this.#options.published?.();

    if (sources.length === 0) return;
    const served = [...model.kinds, ...definitions.map(({ ref }) => ({ ...ref, group: '' }))];
    const unmatched = [
      ...new Selection(this.#options.resources).unmatched(served),
      ...this.#writable.unmatched(served),
    ];
    this.warnings = [
      ...unmatched.map(
        (entry) => `"${entry}" matches no served kind. Write the plural and its group, as in deployments.apps.`,
      ),
      ...failures.map(({ warning }) => warning),
    ];
    for (const warning of this.warnings) log.warn(warning);
    log.info({ kinds: model.kinds.length }, 'schema loaded');
  }
}
