import { pipeline } from 'node:stream/promises';
import etag from '@fastify/etag';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Operation } from '../../engine/streams/operation.ts';
import { presentable } from '../../errors.ts';
import type { Model } from '../../model/model.ts';
import { version } from '../../version.ts';
import { openApiDocument } from '../rest/openapi/document.ts';
import { toProblem } from '../rest/problem.ts';
import type { RestRequest } from '../rest/request.ts';
import { ROUTES } from '../rest/routes.ts';
import type { Core } from './core.ts';
import { EventStream, hijack } from './eventStream.ts';
import { sendFailure } from './failures.ts';
import { homePrefixOf } from './homePrefix.ts';
import { authenticate, originOf } from './origin.ts';

/** `/v1/…` and `/openapi.json`. */
export async function restRoutes(app: FastifyInstance, core: Core): Promise<void> {
  const sharedExecution: RestRequest['sharedExecution'] = (caller) => core.sharedContext(caller).execution;

  // A hash of the content, because a CRD's new schema changes objects without changing their resourceVersion.
  await app.register(etag, { weak: true, replyWith304: false });
  app.addHook('onSend', (request, reply, payload, done) => {
    if (!isNotModified(request, reply)) return done(null, payload);
    reply.code(304);
    done(null, '');
  });
  app.addHook('onRequest', authenticate(core));
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  for (const [method, url, handle] of [...ROUTES, ...core.options.plugins.flatMap(({ rest }) => rest?.routes ?? [])]) {
    app.route<{ Params: RestRequest['params']; Querystring: RestRequest['query']; Body: RestRequest['body'] }>({
      method,
      url,
      async handler(request, reply) {
        const { params, query, headers, body } = request;
        const { execution } = core.context(request.caller, originOf(request, reply));
        const response = await handle({ execution, sharedExecution, params, query, headers, body });
        if ('watch' in response) return serveWatch(core, response.watch, execution.signal, request, reply);
        if ('text' in response)
          return pipeline(response.text, hijack(reply, 'text/plain', core.engine.closing)).catch(() => {});

        reply.header('cache-control', 'private, no-cache');
        if (execution.reads.staleSince) reply.header('kubegate-stale-since', execution.reads.staleSince.toISOString());
        if (response.location) reply.header('location', (homePrefixOf(request.raw)?.path ?? '') + response.location);
        if ('problem' in response)
          return sendFailure(response.problem, request, reply, core.options.limits, response.members);
        return reply.code(response.status ?? 200).send(response.json);
      },
    });
  }

  const documents = new WeakMap<Model, Promise<string>>();
  app.get('/openapi.json', async (_request, reply) => {
    const { model } = core.served;
    if (!documents.has(model)) documents.set(model, openApiDocument(model, version).then(JSON.stringify));
    return reply.type('application/json').send(await documents.get(model));
  });
}

/** The plugin's own check would answer a write with 304 too, and takes no list of tags. */
function isNotModified({ method, headers }: FastifyRequest, reply: FastifyReply): boolean {
  const tags = headers['if-none-match']?.split(',').map((tag) => `W/${tag.trim().replace(/^W\//, '')}`);
  return method === 'GET' && reply.statusCode === 200 && Boolean(tags?.includes(String(reply.getHeader('etag'))));
}

/** The stream begins with its first message, so that a refusal can still be an HTTP status. */
async function serveWatch(
  core: Core,
  operation: Operation,
  signal: AbortSignal,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<void> {
  const { subscriptions } = core.engine;
  let events: EventStream | undefined;
  const drop = (error: unknown): void =>
    events?.end({ event: 'error', data: JSON.stringify(toProblem(presentable(error, request.log))) });
  try {
    for await (const { text, failure } of subscriptions.subscribe(operation, {
      caller: request.caller,
      log: request.log,
      signal,
      drop,
    })) {
      if (failure && !events) throw failure;
      events ??= new EventStream(reply, core.engine.closing);
      await events.send(failure ? 'error' : 'next', text);
    }
    events?.end();
  } catch (error) {
    if (!events) throw error;
    drop(error);
  }
}
