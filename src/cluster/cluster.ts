import { type DecisionObserver, Reviewer } from './access/reviewer.ts';
import { Cache, type CacheOptions } from './cache/cache.ts';
import { Connection, type RequestObserver } from './connection/connection.ts';
import { OWN_CREDENTIAL } from './connection/credential.ts';
import type { ClusterConfig } from './connection/kubeconfig.ts';
import { Catalog, type CatalogOptions } from './discovery/catalog.ts';
import { Reachability } from './reachability.ts';

/** What the metrics want to know of one cluster. */
export interface ClusterObservers {
  request: RequestObserver;
  decision: DecisionObserver;
}

/** What all the clusters of a gateway are set up with. */
export interface ClusterOptions
  extends Pick<CacheOptions, 'preloads'>,
    Omit<CatalogOptions, 'cluster' | 'client' | 'cache'> {
  /** Whether `--clusters` was given. Errors then name the cluster and hide its address, and an outage fails fast. */
  inFleet: boolean;
  /** Whether callers may be impersonated, which rules out a context that impersonates somebody itself. */
  impersonates?: boolean | undefined;
  observersFor(cluster: string): ClusterObservers;
}

/** One Kubernetes cluster: its connection, its kinds, their caches, and its access decisions. It shares none of them. */
export class Cluster {
  readonly name: string;
  readonly config: ClusterConfig;
  readonly inFleet: boolean;
  readonly connection: Connection;
  readonly reachability: Reachability;
  readonly cache: Cache;
  readonly catalog: Catalog;
  readonly reviewer: Reviewer;
  /** Pending until its kinds are known, or it has been found to be down; then undefined. */
  starting: Promise<void> | undefined;
  /** Whether it has left the gateway. What was read from it, or decided by it, no longer counts. */
  closed = false;

  constructor(name: string, config: ClusterConfig, options: ClusterOptions) {
    const { inFleet, watchSeconds, preloads } = options;
    if (options.impersonates && Object.keys(config.impersonation).length > 0) {
      throw new Error(
        `The user of the cluster "${name}" has "as" settings, which cannot be combined with --authentication-config.`,
      );
    }
    const log = options.log.child({ cluster: name });
    const observers = options.observersFor(name);
    this.name = name;
    this.config = config;
    this.inFleet = inFleet;
    this.connection = new Connection(config, { observe: observers.request, log, concealIn: inFleet ? log : undefined });
    const client = this.connection.as(OWN_CREDENTIAL);
    this.reachability = new Reachability(client, log, inFleet);
    this.cache = new Cache(name, { client, log, watchSeconds, preloads });
    this.reviewer = new Reviewer(this.connection, this.reachability, observers.decision);
    this.catalog = new Catalog({ ...options, cluster: name, client, cache: this.cache, log });
    const down = new Promise<void>((resolve) =>
      this.reachability.changes.listen(() => this.reachability.outage && resolve()),
    );
    this.starting = Promise.race([this.catalog.started, down]).finally(() => {
      this.starting = undefined;
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    this.reachability.stop();
    this.catalog.stop();
    await this.connection.close();
  }
}
