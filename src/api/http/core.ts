import type { GraphQLSchema } from 'graphql';
import type { Logger } from 'pino';
import { Reviewer } from '../../cluster/access/reviewer.ts';
import { Cache } from '../../cluster/cache/cache.ts';
import { Connection } from '../../cluster/connection/connection.ts';
import { OWN_CREDENTIAL } from '../../cluster/connection/credential.ts';
import { Catalog } from '../../cluster/discovery/catalog.ts';
import { Session } from '../../engine/session.ts';
import { StreamSlots } from '../../engine/streamSlots.ts';
import { GateError } from '../../errors.ts';
import { Authenticator } from '../../identity/authenticator.ts';
import type { Caller } from '../../identity/caller.ts';
import type { Model } from '../../model/model.ts';
import { DEFAULT_SET } from '../../plugins/index.ts';
import type { RequestContext } from '../graphql/execution/apollo.ts';
import { buildSchema } from '../graphql/schema/buildSchema.ts';
import { createServices, type Services } from '../services.ts';
import { Metrics } from './metrics.ts';
import type { GatewayOptions } from './options.ts';

export interface Served {
  model: Model;
  schema: GraphQLSchema;
}

/** The request on whose behalf a session works. */
export interface Origin {
  id: string | undefined;
  log: Logger;
  signal: () => AbortSignal;
}

const EAGER = DEFAULT_SET.filter(({ eager }) => eager).map(({ ref }) => ref);

/** The gateway without its transports. */
export class Core {
  readonly options: GatewayOptions;
  readonly metrics: Metrics;
  readonly authenticator: Authenticator;
  readonly services: Services;
  readonly catalog: Catalog;
  readonly #closing = new AbortController();
  #served: Served | undefined;

  constructor(options: GatewayOptions) {
    const { cluster, log, limits, readOnly, resources, writable, watchSeconds } = options;
    this.options = options;
    this.metrics = new Metrics(() => this.services);
    const connection = new Connection(cluster, this.metrics.upstreamCall);
    const client = connection.as(OWN_CREDENTIAL);
    const cache = new Cache({ client, log, watchSeconds });
    this.authenticator = new Authenticator(options.auth, new Reviewer(connection, this.metrics.accessDecision), limits);
    this.services = createServices({
      ...{ connection, cache, limits, readOnly },
      slots: new StreamSlots(limits),
      defaultNamespace: cluster.namespace || 'default',
      closing: this.#closing.signal,
      clusterHas: (ref) => this.catalog.has(ref),
    });
    const publish = async (model: Model): Promise<void> => {
      this.#served = { model, schema: await buildSchema(model) };
    };
    const published = (): void => this.services.subscriptions.rerunAll();
    this.catalog = new Catalog({
      client,
      cache,
      log,
      definitions: DEFAULT_SET,
      resources,
      writable,
      watchSeconds,
      publish,
      published,
    });
    for (const ref of EAGER) cache.open(ref);
  }

  get served(): Served {
    if (!this.#served) throw new GateError('UNAVAILABLE', 'The gateway is starting.');
    return this.#served;
  }

  /** Why the gateway should get no traffic; undefined when it is ready. */
  get notReady(): string | undefined {
    if (this.#closing.signal.aborted) return 'shutting down';
    if (!this.catalog.loaded) return "the cluster's schemas are not loaded";
    const { cache } = this.services.backend;
    const unfilled = EAGER.find((ref) => ['syncing', 'unreachable'].includes(cache.peek(ref)?.store.state ?? ''));
    return unfilled && `the cache of ${unfilled.plural} is not filled`;
  }

  /** Resolves once there is a schema to answer by, and the caller is known. */
  async admit(authorization: string | undefined, connection: object): Promise<Caller> {
    const caller = await this.authenticator.authenticate(authorization, connection);
    if (!this.#served) await this.catalog.started;
    return caller;
  }

  context(caller: Caller, { id, log, signal }: Origin, streaming = false): RequestContext {
    const { model, schema } = this.served;
    const session = new Session(this.services.backend, { caller, model, log, signal, streaming });
    return { session, schema, services: this.services, requestId: id };
  }

  /** For a subscription's run, which serves many requests and outlives the one that began it. */
  readonly sharedContext = (caller: Caller): RequestContext =>
    this.context(
      caller,
      { id: undefined, log: this.options.log, signal: () => AbortSignal.timeout(SHARED_READ_MS) },
      true,
    );

  /** Ends waits and streams, so that only ordinary requests are left to finish. */
  beginClosing(): void {
    this.#closing.abort();
  }

  async close(): Promise<void> {
    this.catalog.stop();
    await this.services.backend.connection.close();
  }
}

const SHARED_READ_MS = 30_000;
