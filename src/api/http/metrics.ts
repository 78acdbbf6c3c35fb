import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { heapLimit } from '../../cluster/cache/memoryGuard.ts';
import type { Store } from '../../cluster/cache/store.ts';
import type { ClusterObservers } from '../../cluster/cluster.ts';
import type { KubeRequest } from '../../cluster/connection/client.ts';
import type { Engine } from '../../engine/engine.ts';
import { resourceName } from '../../kube/object.ts';

/** Prometheus metrics. No label holds a caller's text, so the number of series is bounded. */
export class Metrics {
  readonly registry = new Registry();
  readonly #requests = this.#counter('http_requests_total', 'HTTP requests answered.', ['route', 'method', 'status']);
  readonly #upstream = this.#counter('upstream_requests_total', 'Calls to the API server; status 0 is no answer.', [
    'cluster',
    'call',
    'status',
  ]);
  readonly #decisions = this.#counter('access_decisions_total', 'Access reviews, by outcome.', ['cluster', 'outcome']);
  readonly #reused = this.#counter(
    'answers_reused_total',
    'Queries and REST reads answered without being executed again.',
    [],
  );
  readonly #duration = new Histogram({
    name: 'kubegate_http_request_duration_seconds',
    help: 'Time to answer an HTTP request, waits included.',
    labelNames: ['route'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: [this.registry],
  });

  /** The number that stands for each name in `anonymousText`. */
  readonly #aliases = new Map<string, number>();

  constructor(engine: () => Engine, feeds: () => number) {
    const gauge = (
      name: string,
      help: string,
      labelNames: string[],
      read: () => [Record<string, string>, number][],
    ): Gauge =>
      new Gauge({
        name: `kubegate_${name}`,
        help,
        labelNames,
        registers: [this.registry],
        collect() {
          this.reset();
          for (const [labels, value] of read()) this.set(labels, value);
        },
      });
    const perKind = (name: string, help: string, read: (store: Store) => number): Gauge =>
      gauge(name, help, ['cluster', 'resource'], () =>
        engine()
          .clusters.all()
          .flatMap(({ name: cluster, cache }) =>
            cache
              .running()
              .map(({ ref, store }): [Record<string, string>, number] => [
                { cluster, resource: resourceName(ref) },
                read(store),
              ]),
          ),
      );

    perKind('cache_objects', 'Objects in the cache.', (store) => store.objects.size);
    perKind('cache_ready', '1 when the kind is served from the cache.', (store) => Number(store.state === 'ready'));
    perKind('cache_too_large', '1 when the kind is refused because it does not fit in memory.', (store) =>
      Number(store.state === 'tooLarge'),
    );
    perKind('cache_stale_seconds', 'Time since a broken watch was last heard from; else 0.', ({ staleSince }) =>
      staleSince ? (Date.now() - staleSince.getTime()) / 1000 : 0,
    );
    gauge('cluster_reachable', "With --clusters: 1 while the cluster's API server answers.", ['cluster'], () =>
      engine()
        .clusters.all()
        .filter(({ inFleet }) => inFleet)
        .map(({ name, reachability }) => [{ cluster: name }, Number(!reachability.outage)]),
    );
    gauge('subscribers', 'Open subscriptions and waits.', [], () => [[{}, engine().slots.open]]);
    gauge('subscription_feeds', 'Distinct operations that subscribers share.', [], () => [[{}, feeds()]]);
    gauge('held_bytes', 'Memory that requests, unread answers and subscriptions are thought to hold.', [], () => [
      [{}, engine().held.total],
    ]);
    gauge('heap_limit_bytes', 'The most that the heap can hold.', [], () => [[{}, heapLimit()]]);
    collectDefaultMetrics({ register: this.registry });
  }

  request(route: string, method: string, status: number, seconds: number): void {
    this.#requests.inc({ route, method, status });
    this.#duration.observe({ route }, seconds);
  }

  /** The same series for a stranger, with numbers for the names of clusters and of the kinds that are not `wellKnown`. */
  async anonymousText(wellKnown: readonly string[]): Promise<string> {
    return (await this.registry.metrics()).replace(/\b(cluster|resource)="((?:\\.|[^"\\])*)"/g, (pair, label, name) => {
      if (label === 'resource' && wellKnown.includes(name)) return pair;
      if (!this.#aliases.has(pair)) this.#aliases.set(pair, this.#aliases.size + 1);
      return `${label}="hidden-${this.#aliases.get(pair)}"`;
    });
  }

  answerReused(): void {
    this.#reused.inc();
  }

  observersFor(cluster: string): ClusterObservers {
    return {
      request: (request, status) => this.#upstream.inc({ cluster, call: callOf(request), status }),
      decision: (outcome) => this.#decisions.inc({ cluster, outcome }),
    };
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `kubegate_${name}`, help, labelNames, registers: [this.registry] });
  }
}

function callOf({ method = 'GET', query, harmless }: KubeRequest): string {
  if (harmless) return 'review';
  if (query?.dryRun) return 'dry-run';
  return query?.watch ? 'watch' : query?.limit ? 'list' : method.toLowerCase();
}
