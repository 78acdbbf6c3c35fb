import compress from '@fastify/compress';
import cors from '@fastify/cors';
import websocket from '@fastify/websocket';
import Fastify, {
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  LogController,
} from 'fastify';
import { handleProtocols } from 'graphql-ws';
import { resourceName } from '../../kube/object.ts';
import { defaultSetOf } from '../../model/kind.ts';
import { GZIP_OPTIONS } from '../answers/answer.ts';
import type { Core } from '../core.ts';
import { Protocol } from '../graphql/execution/apollo.ts';
import { refuseForeignPages } from './browserGuard.ts';
import { METHODS, noSuchRoute, refuseUnreadable, sendFailure } from './failures.ts';
import { graphqlRoutes } from './graphqlRoutes.ts';
import { homePrefixOf, stripHomePrefix } from './homePrefix.ts';
import { recordRequest, requestIdOf } from './observe.ts';
import { pageRoutes } from './pages.ts';
import { restRoutes } from './restRoutes.ts';
import { adaptServer, serverOptions } from './server.ts';
import { CLOSE } from './socketChannel.ts';

export async function buildApp(core: Core): Promise<FastifyInstance> {
  const { log, limits, auth, corsOrigins, metricsPort } = core.options;
  const record = ({ id, method, routeOptions }: FastifyRequest, { statusCode, elapsedTime }: FastifyReply): void =>
    recordRequest(core.metrics, log, {
      requestId: id,
      method,
      route: routeOptions.url ?? 'none',
      status: statusCode,
      ms: elapsedTime,
    });
  const app: FastifyInstance = Fastify({
    ...serverOptions(core),
    loggerInstance: log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true, requestIdLogLabel: 'requestId' }),
    genReqId: requestIdOf,
    rewriteUrl: stripHomePrefix,
    return503OnClosing: false,
    clientErrorHandler: refuseUnreadable,
    routerOptions: { maxParamLength: 4096 },
    // A malformed URL is refused before any hook runs.
    frameworkErrors(error, request, reply) {
      sendFailure(error, request, reply.header('x-request-id', request.id));
      record(request, reply);
    },
  });
  adaptServer(app, core);
  app.decorateRequest('caller');
  app.removeAllContentTypeParsers();
  app.setErrorHandler((error, request, reply) => sendFailure(error, request, reply));
  app.setNotFoundHandler((request, reply) => Promise.reject(noSuchRoute(request, reply)));

  // Its hook has to run first: it is what closes the socket of an upgrade that a later hook refuses.
  await app.register(websocket, {
    options: { maxPayload: limits.maxBodyBytes, handleProtocols, autoPong: false },
    errorHandler: (error, _socket, request) => request.log.debug({ problem: error.message }, 'a WebSocket failed'),
    preClose(done) {
      for (const socket of this.websocketServer.clients) socket.close(CLOSE.goingAway, 'The gateway is shutting down.');
      done();
    },
  });
  app.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    if (auth === 'kubeconfig') refuseForeignPages(request.headers, corsOrigins);
    // The pages' URLs are relative, so the dashboard's own must end with a slash, and GraphiQL's must not.
    const prefix = homePrefixOf(request.raw);
    if (prefix?.bare) reply.redirect(`./${prefix.path.split('/').at(-1)}${request.url}`, 308);
    else if (/^\/graphql\/(\?|$)/.test(request.url))
      reply.redirect(request.url.replace('/graphql/', '../graphql'), 308);
    else done();
  });
  app.addHook('onResponse', (request, reply, done) => {
    record(request, reply);
    done();
  });
  if (corsOrigins.length > 0) {
    await app.register(cors, {
      origin: [...corsOrigins],
      methods: METHODS,
      exposedHeaders: ['etag', 'location', 'kubegate-stale-since', 'warning', 'x-request-id'],
      maxAge: 600,
    });
  }
  // For what Fastify sends itself. An Answer does its own compressing, so that the result can be kept.
  await app.register(compress, { encodings: ['gzip'], globalDecompression: false, zlibOptions: GZIP_OPTIONS });

  app.get('/healthz', async () => 'ok\n');
  app.get('/readyz', async (_request, reply) =>
    reply.code(core.engine.notReady ? 503 : 200).send(`${core.engine.notReady ?? 'ok'}\n`),
  );
  if (metricsPort === undefined) servePublicMetrics(app, core);
  await pageRoutes(app, core);
  const protocol = await Protocol.start(limits, log);
  await app.register(async (scope) => graphqlRoutes(scope, core, protocol));
  await app.register(async (scope) => restRoutes(scope, core));
  return app;
}

/** For `--metrics-port`: `/metrics` and nothing else, in plain HTTP. */
export function buildMetricsApp(core: Core): FastifyInstance {
  const { auth, corsOrigins } = core.options;
  const app = Fastify({ requestTimeout: 10_000, forceCloseConnections: true });
  app.removeAllContentTypeParsers();
  app.setErrorHandler((error, request, reply) => sendFailure(error, request, reply));
  if (auth === 'kubeconfig') app.addHook('onRequest', async ({ headers }) => refuseForeignPages(headers, corsOrigins));
  const { registry } = core.metrics;
  app.get('/metrics', async (_request, reply) => reply.type(registry.contentType).send(await registry.metrics()));
  return app;
}

/** Only a caller whom the API would admit sees names. The rest get no refusal, since in an outage nobody is admitted. */
function servePublicMetrics(app: FastifyInstance, core: Core): void {
  const { metrics, options } = core;
  const wellKnown = defaultSetOf(options.plugins).map(resourceName);
  app.get('/metrics', async ({ headers, raw }, reply) => {
    const caller = await core.identify(headers.authorization, raw).catch(() => undefined);
    const text = await (caller ? metrics.registry.metrics() : metrics.anonymousText(wellKnown));
    return reply.type(metrics.registry.contentType).send(text);
  });
}
