import { setMaxListeners } from 'node:events';
import { ChangeSignal } from '../base/changeSignal.ts';
import { GateError } from '../base/errors.ts';
import { HeldBytes } from '../base/heldBytes.ts';
import type { Limits } from '../base/limits.ts';
import { MemoryGuard } from '../cluster/cache/memoryGuard.ts';
import { Cluster, type ClusterOptions } from '../cluster/cluster.ts';
import { ClusterSet } from '../cluster/clusterSet.ts';
import { followConfigFile } from '../cluster/configFile.ts';
import type { ClusterSource } from '../cluster/connection/clusterSource.ts';
import type { ClusterConfig } from '../cluster/connection/kubeconfig.ts';
import { type ResourceRef, resourceName } from '../kube/object.ts';
import { type DefaultKind, defaultSetOf } from '../model/kind.ts';
import type { Model } from '../model/model.ts';
import { Selection } from '../model/selection.ts';
import type { ClusterState } from './freshness/clusterState.ts';
import { parseHealthRules } from './freshness/healthRulesFile.ts';
import { ModelKeeper, type ModelOptions } from './freshness/modelKeeper.ts';
import { StreamSlots } from './quotas/streamSlots.ts';

export interface EngineOptions
  extends ModelOptions,
    Pick<ClusterOptions, 'watchSeconds' | 'observersFor' | 'impersonates'> {
  source: ClusterSource;
  states: readonly ClusterState<unknown>[];
  limits: Limits;
  readOnly: boolean;
  /** The path of the user's health rules. */
  healthRules?: string | undefined;
  /** Whether the caches of the eager and the preloaded kinds are filled before anybody asks. Default: true. */
  fillsCaches?: boolean;
}

/** What all executions of one gateway share: the clusters, the model over them, and the open streams. */
export class Engine {
  readonly clusters: ClusterSet;
  readonly limits: Limits;
  readonly readOnly: boolean;
  readonly slots: StreamSlots;
  readonly held: HeldBytes;
  /** Fires when the model, the set of clusters, or the kinds that one of them has, change. Every answer depends on it. */
  readonly topology = new ChangeSignal();
  readonly #options: EngineOptions;
  readonly #defaultSet: DefaultKind[];
  readonly #preload: Selection;
  readonly #memory: MemoryGuard;
  readonly #models: ModelKeeper;
  readonly #stopFollowingRules: (() => void) | undefined;
  readonly #states = new WeakMap<Cluster, Map<ClusterState<unknown>, unknown>>();
  readonly #closing = new AbortController();
  #hasBeenReady = false;

  constructor(options: EngineOptions) {
    const { source, log, limits } = options;
    this.#options = options;
    this.#defaultSet = defaultSetOf(options.definitions);
    this.#preload = new Selection(options.preload);
    this.limits = limits;
    this.readOnly = options.readOnly;
    this.slots = new StreamSlots(limits);
    this.held = new HeldBytes(limits);
    const rebuild = (): void =>
      void this.#refreshModel().catch((error) => log.error({ problem: String(error) }, 'cannot build the schema'));
    this.#models = new ModelKeeper(options, () => this.#homeFirst());
    if (options.healthRules !== undefined) {
      this.#stopFollowingRules = followConfigFile('health rules', options.healthRules, log, (text) => {
        const isEdit = this.#models.userRules !== undefined;
        this.#models.userRules = parseHealthRules(text);
        // A new model has new kinds, so no memo, answer or subscription goes on with the old rules.
        if (isEdit) rebuild();
      });
    }
    this.clusters = new ClusterSet({
      source,
      log,
      open: (name, config) => this.#open(name, config),
      changed: () => {
        this.topology.emit();
        rebuild();
      },
    });
    this.#memory = new MemoryGuard(
      () => this.clusters.all().flatMap(({ cache }) => cache.guarded()),
      () => this.held.total,
    );
    setMaxListeners(0, this.closing);
  }

  get model(): Model {
    if (!this.#models.model) throw new GateError('UNAVAILABLE', 'The gateway is starting.');
    return this.#models.model;
  }

  /** What was asked for and is not served. */
  get warnings(): readonly string[] {
    return this.#models.warnings;
  }

  /** Aborts when the gateway begins to shut down. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  /**
   * Why the gateway should get no traffic; undefined when it is ready. Once it has been ready, an outage does not
   * change that: it would take every replica out of its Service at once, with the caches that can still answer.
   */
  get notReady(): string | undefined {
    if (this.closing.aborted) return 'shutting down';
    const home = this.clusters.find(this.clusters.defaultHome);
    if (!home) return 'the default cluster is no longer in the kubeconfig';
    const reason = this.#hasBeenReady ? undefined : this.#stillToLoad(home);
    this.#hasBeenReady = reason === undefined;
    return reason;
  }

  /** Undefined when a request with this home can be answered at once; else resolves when it can. */
  startingFor(home: string): Promise<void> | undefined {
    const starting = this.clusters.find(home)?.starting;
    if (!starting && this.#models.model) return undefined;
    return Promise.resolve(starting).then(() => (this.#models.model ? undefined : this.#refreshModel()));
  }

  stateOf<State>(cluster: Cluster, state: ClusterState<State>): State {
    const states = this.#states.get(cluster) ?? new Map();
    this.#states.set(cluster, states);
    if (!states.has(state))
      states.set(
        state,
        state.create({
          observe: (kind, listener) => cluster.cache.observe(kind, listener),
          touch: (ref, key) => cluster.cache.peek(ref)?.store.touch(key),
        }),
      );
    return states.get(state);
  }

  wouldWrite(ref: ResourceRef): boolean {
    return [this.#options.resources, this.#options.writable].every((entries) => new Selection(entries).includes(ref));
  }

  /** Ends waits and streams, so that only ordinary requests are left to finish. */
  beginClosing(): void {
    this.#closing.abort();
  }

  close(): Promise<void> {
    this.#stopFollowingRules?.();
    this.#memory.stop();
    return this.clusters.close();
  }

  #open(name: string, config: ClusterConfig): Cluster {
    const { log, source, resources, watchSeconds, observersFor, states, fillsCaches = true } = this.#options;
    const cluster = new Cluster(name, config, {
      ...{ log, resources, watchSeconds, observersFor },
      inFleet: source.several,
      impersonates: this.#options.impersonates,
      defaultSet: this.#defaultSet,
      preloads: (ref) => fillsCaches && this.#preloads(ref),
      kindsChanged: () => this.#refreshModel(),
    });
    for (const state of states) this.stateOf(cluster, state);
    return cluster;
  }

  /** A kind of the default set may be named without its group. */
  #preloads(ref: ResourceRef): boolean {
    const builtIn = this.#defaultSet.find((kind) => resourceName(kind) === resourceName(ref));
    if (builtIn?.eager || this.#preload.includes(ref)) return true;
    return builtIn !== undefined && this.#preload.includes({ ...ref, group: '' });
  }

  async #refreshModel(): Promise<void> {
    await this.#models.refresh();
    this.topology.emit();
  }

  #homeFirst(): Cluster[] {
    const isHome = ({ name }: Cluster): number => Number(name === this.clusters.defaultHome);
    return this.clusters.all().sort((a, b) => isHome(b) - isHome(a));
  }

  #stillToLoad({ catalog, cache }: Cluster): string | undefined {
    if (!catalog.served) return "the cluster's schemas are not loaded";
    const [unfilled] = cache.stillToPreload();
    return unfilled && `the cache of ${unfilled.plural} is not filled`;
  }
}
