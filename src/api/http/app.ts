import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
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
import { GateError } from '../../errors.ts';
import { startApollo } from '../graphql/execution/apollo.ts';
import { refuseForeignPages } from './browserGuard.ts';
import type { Core } from './core.ts';
import { sendFailure } from './failures.ts';
import { graphqlRoutes } from './graphqlRoutes.ts';
import { homePrefixOf, stripHomePrefix } from './homePrefix.ts';
import { pageRoutes } from './pages.ts';
import { restRoutes } from './restRoutes.ts';

const GOING_AWAY = 1001;

export async function buildApp(core: Core): Promise<FastifyInstance> {
  const { log, limits, tls, auth, corsOrigins } = core.options;
  const app: FastifyInstance = Fastify({
    ...(tls && { https: tls }),
    loggerInstance: log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true, requestIdLogLabel: 'requestId' }),
    genReqId: requestIdOf,
    rewriteUrl: stripHomePrefix,
    bodyLimit: limits.maxBodyBytes,
    requestTimeout: 60_000,
    return503OnClosing: false,
    exposeHeadRoutes: false,
    routerOptions: { maxParamLength: 2048 },
    // A malformed URL is refused before any hook runs.
    frameworkErrors(error, request, reply) {
      sendFailure(error, request, reply.header('x-request-id', request.id), limits);
      record(request, reply);
    },
  });
  app.decorateRequest('caller');
  app.setErrorHandler((error, request, reply) => sendFailure(error, request, reply, limits));
  app.setNotFoundHandler(() => {
    throw new GateError(
      'NOT_FOUND',
      'There is no such route. The API is at /graphql and /v1; /openapi.json describes it.',
    );
  });

  // Its hook has to run first: it is what closes the socket of an upgrade that a later hook refuses.
  await app.register(websocket, {
    options: { maxPayload: limits.maxBodyBytes },
    preClose(done) {
      for (const socket of this.websocketServer.clients) socket.close(GOING_AWAY, 'The gateway is shutting down.');
      done();
    },
  });
  app.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    if (auth === 'kubeconfig') refuseForeignPages(request.headers, corsOrigins);
    // The dashboard's URLs are relative, so its own must end with a slash.
    const prefix = homePrefixOf(request.raw);
    if (prefix?.bare) reply.redirect(`./${prefix.path.split('/').at(-1)}${request.url}`, 308);
    else done();
  });
  function record(request: FastifyRequest, reply: FastifyReply): void {
    const { method, routeOptions } = request;
    const [route, status, ms] = [routeOptions.url ?? 'none', reply.statusCode, reply.elapsedTime];
    core.metrics.request(route, method, status, ms / 1000);
    request.log[status >= 500 && route !== '/readyz' ? 'warn' : 'debug'](
      { method, route, status, ms: Math.round(ms) },
      'request',
    );
  }
  app.addHook('onResponse', (request, reply, done) => {
    record(request, reply);
    done();
  });
  if (corsOrigins.length > 0) {
    await app.register(cors, {
      origin: [...corsOrigins],
      methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: ['etag', 'location', 'kubegate-stale-since', 'x-request-id'],
      maxAge: 600,
    });
  }
  await app.register(compress, { encodings: ['gzip'], globalDecompression: false, zlibOptions: { level: 3 } });

  app.get('/healthz', { exposeHeadRoute: true }, async () => 'ok\n');
  app.get('/readyz', { exposeHeadRoute: true }, async (_request, reply) =>
    reply.code(core.engine.notReady ? 503 : 200).send(`${core.engine.notReady ?? 'ok'}\n`),
  );
  app.get('/metrics', async (_request, reply) =>
    reply.type(core.metrics.registry.contentType).send(await core.metrics.registry.metrics()),
  );
  await pageRoutes(app, core);
  const apollo = await startApollo(limits, log);
  await app.register(async (scope) => graphqlRoutes(scope, core, apollo));
  await app.register((scope) => restRoutes(scope, core));
  return app;
}

/** A proxy's id is kept if it is plain enough to put in a log and a header. */
function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
}
