import type { Logger } from 'pino';
import { GateError, messageOf, quote } from '../base/errors.ts';
import { compareText } from '../kube/object.ts';
import type { Cluster } from './cluster.ts';
import type { ClusterSource } from './connection/clusterSource.ts';
import type { ClusterConfig } from './connection/kubeconfig.ts';

export interface ClusterSetOptions {
  source: ClusterSource;
  log: Logger;
  open(name: string, config: ClusterConfig): Cluster;
  /** Called after a cluster has come, gone or been replaced. */
  changed(): void;
}

/** The clusters that a gateway serves, kept equal to its kubeconfig. A cluster whose settings change is replaced. */
export class ClusterSet {
  /** The home of a request without a `/clusters/{name}` prefix. It stays so even if it leaves the kubeconfig. */
  readonly defaultHome: string;
  readonly #options: ClusterSetOptions;
  readonly #stopWatching: () => void;
  #clusters = new Map<string, Cluster>();

  constructor(options: ClusterSetOptions) {
    const { source, log, changed } = options;
    this.#options = options;
    this.defaultHome = source.defaultHome;
    this.#sync(source.configs);
    this.#stopWatching = source.watch(log, (configs) => {
      this.#sync(configs);
      changed();
    });
  }

  /** In the order of their names. */
  all(): Cluster[] {
    return [...this.#clusters.values()];
  }

  find(name: string): Cluster | undefined {
    return this.#clusters.get(name);
  }

  get(name: string): Cluster {
    const cluster = this.#clusters.get(name);
    if (cluster) return cluster;
    if (name === this.defaultHome)
      throw new GateError('UNAVAILABLE', `The cluster ${quote(name)} is no longer in the gateway's kubeconfig.`);
    throw new GateError('NOT_FOUND', `No cluster named ${quote(name)} is served. /v1/clusters lists those that are.`);
  }

  async close(): Promise<void> {
    this.#stopWatching();
    await Promise.all(this.all().map((cluster) => cluster.close()));
  }

  #sync(configs: ReadonlyMap<string, ClusterConfig>): void {
    const { open, log } = this.#options;
    const before = this.#clusters;
    this.#clusters = new Map();
    for (const [name, config] of [...configs].sort(([a], [b]) => compareText(a, b))) {
      const known = before.get(name);
      try {
        this.#clusters.set(name, known?.config === config ? known : open(name, config));
      } catch (error) {
        if (before.size === 0) throw error;
        log.error({ cluster: name, problem: messageOf(error) }, 'cannot use the new settings of a cluster');
        if (known) this.#clusters.set(name, known);
      }
    }
    for (const cluster of before.values()) if (this.find(cluster.name) !== cluster) void cluster.close();
  }
}
