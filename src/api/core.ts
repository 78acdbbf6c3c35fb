import type { IncomingMessage } from 'node:http';
import type { GraphQLSchema } from 'graphql';
import type { Logger } from 'pino';
import type { GateError } from '../base/errors.ts';
import { run } from '../base/scheduler.ts';
import { Engine } from '../engine/engine.ts';
import { Execution } from '../engine/execution.ts';
import { Subscriptions } from '../engine/streams/subscriptions.ts';
import { Authenticator, refuseImpersonation } from '../identity/authenticator.ts';
import type { Caller } from '../identity/caller.ts';
import { TrustedIssuers } from '../identity/jwt/trustedIssuers.ts';
import { type LoginSettings, loginSettings } from '../identity/login.ts';
import type { Model } from '../model/model.ts';
import { AnswerCache } from './answers/answerCache.ts';
import { type Endpoint, GRAPHQL_PATH, type RequestContext, type Served, SUBGRAPH_PATH } from './graphql/context.ts';
import { RowCache } from './graphql/rowCache.ts';
import { buildSchema } from './graphql/schema/buildSchema.ts';
import { reservedNames } from './graphql/schema/extensions.ts';
import { homePrefixOf } from './http/homePrefix.ts';
import { Metrics } from './http/metrics.ts';
import { refuseProxied } from './http/proxyGuard.ts';
import type { CoreOptions } from './options.ts';

/** The request on whose behalf an execution works. */
export interface Origin {
  id: string | undefined;
  /** The pattern of its route. */
  route?: string | undefined;
  log: Logger;
  signal: () => AbortSignal;
}

const SHARED_READ_MS = 30_000;

/** The gateway without its transports. */
export class Core {
  readonly options: CoreOptions;
  readonly metrics: Metrics;
  readonly engine: Engine;
  readonly subscriptions: Subscriptions;
  readonly authenticator: Authenticator;
  readonly issuers: TrustedIssuers | undefined;
  readonly login: LoginSettings | undefined;
  readonly answers = new AnswerCache();
  readonly rows = new RowCache();
  readonly #schemas = new WeakMap<Model, { graphql: GraphQLSchema; subgraph: GraphQLSchema | undefined }>();
  readonly #graphql = this.#endpoint(GRAPHQL_PATH, 'graphql');
  readonly #subgraph = this.#endpoint(SUBGRAPH_PATH, 'subgraph');

  constructor(options: CoreOptions) {
    const { plugins, auth, shareTokens, limits, authenticationConfig, log } = options;
    this.options = options;
    this.login = loginSettings(options);
    const issuers = authenticationConfig === undefined ? undefined : new TrustedIssuers(authenticationConfig, log);
    this.issuers = issuers;
    this.metrics = new Metrics(
      () => this.engine,
      () => this.subscriptions.feeds,
    );
    this.engine = new Engine({
      ...options,
      impersonates: issuers !== undefined,
      definitions: plugins,
      reservedNames: reservedNames(plugins),
      states: plugins.flatMap(({ state }) => state ?? []),
      observersFor: (cluster) => this.metrics.observersFor(cluster),
      prepare: (model) => this.#buildSchemas(model),
    });
    this.subscriptions = new Subscriptions(limits, this.engine.slots, this.engine.held);
    this.authenticator = new Authenticator({
      mode: auth,
      shareTokens,
      issuers,
      limits,
      clusters: this.engine.clusters,
    });
  }

  get served(): Served {
    return this.#graphql.served();
  }

  /** Resolves once the caller is known, and there is a schema to answer by. */
  async admit(authorization: string | undefined, request: IncomingMessage): Promise<Caller> {
    const caller = await this.identify(authorization, request);
    const starting = this.engine.startingFor(caller.home);
    if (starting) await starting;
    return caller;
  }

  async identify(authorization: string | undefined, request: IncomingMessage): Promise<Caller> {
    refuseImpersonation(request.headers);
    if (authorization === undefined && this.options.refusesProxies) await refuseProxied(request);
    const home = homePrefixOf(request)?.home ?? this.engine.clusters.defaultHome;
    return this.authenticator.authenticate(authorization, home, request.socket);
  }

  /** Set while the schema lacks the kinds of `--resources` only because the caller's home has never answered. */
  whyIncomplete({ home }: Caller): GateError | undefined {
    return this.engine.clusters.find(home)?.catalog.whyIncomplete();
  }

  context(caller: Caller, { id, route, log, signal }: Origin, streaming = false, served?: Served): RequestContext {
    const endpoint = route === SUBGRAPH_PATH ? this.#subgraph : this.#graphql;
    const { model, schema } = served ?? endpoint.served();
    const execution = new Execution(this.engine, { caller, model, log, signal, streaming });
    return { execution, schema, endpoint, requestId: id, incomplete: this.whyIncomplete(caller) };
  }

  /** For a subscription's run, which serves many requests and outlives the one that began it. */
  readonly sharedContext = (caller: Caller, abandoned: AbortSignal, served?: Served): RequestContext => {
    const signal = (): AbortSignal => (abandoned.aborted ? abandoned : AbortSignal.timeout(SHARED_READ_MS));
    return this.context(caller, { id: undefined, log: this.options.log, signal }, true, served);
  };

  close(): Promise<void> {
    this.issuers?.close();
    return this.engine.close();
  }

  async #buildSchemas(model: Model): Promise<void> {
    const { subgraph: prefix } = this.options;
    const schema = await buildSchema(model);
    const federation = prefix === undefined ? undefined : await import('./graphql/schema/subgraph.ts');
    const subgraph = prefix && federation ? await run(federation.subgraphSchema({ model, schema }, prefix)) : undefined;
    this.#schemas.set(model, { graphql: schema, subgraph });
  }

  #endpoint(path: string, which: 'graphql' | 'subgraph'): Endpoint {
    const served = (): Served => {
      const { model } = this.engine;
      return { model, schema: this.#schemas.get(model)?.[which] as GraphQLSchema };
    };
    return { path, served };
  }
}
