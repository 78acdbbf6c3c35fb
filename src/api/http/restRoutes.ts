import { pipeline } from 'node:stream/promises';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { presentable } from '../../base/errors.ts';
import { actionsOf } from '../../engine/actions/catalog.ts';
import type { Execution } from '../../engine/execution.ts';
import type { Operation } from '../../engine/streams/operation.ts';
import { OBJECTS } from '../../model/anyKind.ts';
import { Answer, addVary, contentHash } from '../answers/answer.ts';
import type { Produced } from '../answers/answerCache.ts';
import { answerBytes } from '../answers/answerText.ts';
import type { Core } from '../core.ts';
import { entityTag } from '../rest/entityTags.ts';
import { writeConditionally } from '../rest/preconditions.ts';
import { toProblem } from '../rest/problem.ts';
import type { RestRequest, RestResponse } from '../rest/request.ts';
import { actionRoutes, ROUTES, type Route } from '../rest/routes.ts';
import { respond } from './delivery.ts';
import { EventStream, hijack } from './eventStream.ts';
import { METHODS, sendFailure, wrongMethod } from './failures.ts';
import { openApiRoute } from './openApiRoute.ts';
import { authenticate, withExecution } from './origin.ts';
import { publicPrefix } from './publicPath.ts';
import { bodyReader } from './requestBody.ts';
import { schemaRoute } from './schemaRoute.ts';
import { addWarnings } from './warningHeaders.ts';

/** A read with one of these waits, streams or goes to the API server, so nobody else should wait for its answer. */
const NEVER_REUSED = ['wait', 'watch', 'follow', 'live'];

/** `/v1/…`, `/openapi.json` and `/schema.graphql`. */
export function restRoutes(app: FastifyInstance, core: Core): void {
  app.addHook('onRequest', authenticate(core));
  app.addContentTypeParser('*', bodyReader(core));
  const { plugins } = core.options;
  const actions = [...actionsOf({ definitions: plugins }).keys()];
  const routes = [...ROUTES, ...actionRoutes(actions), ...plugins.flatMap(({ rest }) => rest?.routes ?? [])];
  for (const route of routes) {
    const [method, url] = route;
    app.route({ method, url, handler: (request, reply) => serve(core, route, request, reply) });
  }
  // Otherwise `POST /v1/clusters` would be taken for the creation of a kind named clusters.
  for (const fixed of new Set(routes.map(([, url]) => url).filter((url) => !url.includes(':')))) {
    const allowed = METHODS.filter((method) => app.hasRoute({ method, url: fixed }));
    const method = METHODS.filter((each) => !allowed.includes(each));
    app.route({ method, url: fixed, handler: (_, reply) => Promise.reject(wrongMethod(reply, allowed)) });
  }
  app.get('/openapi.json', openApiRoute(core));
  app.get('/schema.graphql', schemaRoute(core));
}

async function serve(core: Core, route: Route, request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
  const [method, , handle] = route;
  const { params, query, headers, body } = request as unknown as RestRequest;
  const sharedExecution: RestRequest['sharedExecution'] = (caller, abandoned) =>
    core.sharedContext(caller, abandoned).execution;
  const mayReuse = method === 'GET' && !NEVER_REUSED.some((name) => name in query);
  const cluster = core.engine.clusters.find(query.cluster?.toString() ?? request.caller.home);
  const namesKind = params.resource && params.resource !== OBJECTS;
  if (namesKind && (method !== 'GET' || !core.engine.model.named(params.resource)))
    await cluster?.catalog.catchUp(params.resource);
  if (namesKind && !core.engine.model.named(params.resource)) {
    for (const each of query.clusters ? core.engine.clusters.all() : [cluster]) {
      const unknown = each?.catalog.whyIncomplete(params.resource);
      if (unknown) throw unknown;
    }
  }
  await respond(core, request, reply, mayReuse, (share) =>
    withExecution(core, request, reply, async ({ execution }) => {
      share();
      const restRequest = { execution, sharedExecution, params, query, headers, body };
      const answering = method === 'GET' ? handle(restRequest) : writeConditionally(route, restRequest);
      const response = await Promise.resolve(answering).finally(() => addWarnings(reply, execution.warnings));
      return present(core, response, execution, reply);
    }),
  );
  return reply;
}

/** Undefined for a stream or a failure, which this has sent by then. */
async function present(
  core: Core,
  response: RestResponse,
  execution: Execution,
  reply: FastifyReply,
): Promise<Produced | undefined> {
  const { request } = reply;
  const { reads, account } = execution;
  if ('watch' in response) return void (await serveWatch(core, response.watch, execution.signal, reply));
  if ('text' in response) {
    // A failure can only be the client's leaving or the source's end, and either way the stream is over.
    return void (await pipeline(response.text, hijack(reply, 'text/plain', execution.closing)).catch(() => {}));
  }

  reply.header('cache-control', 'private, no-cache');
  if (reads.staleSince) reply.header('kubegate-stale-since', reads.staleSince.toISOString());
  if (response.location) {
    addVary(reply, 'x-forwarded-prefix');
    reply.header('location', publicPrefix(request.raw) + response.location);
  }
  if ('problem' in response) return void sendFailure(response.problem, request, reply, response.members);
  if ('plain' in response)
    return void reply.code(response.status).type('text/plain; charset=utf-8').send(response.plain);

  const { json, status = 200, location } = response;
  const chunks = await answerBytes(execution, json);
  reply.code(status).type('application/json; charset=utf-8');
  reply.header('etag', entityTag(json, await account.run(contentHash(chunks))));
  return { answer: new Answer(reply, chunks), reads: status === 200 && !location ? reads : undefined };
}

/** The stream begins with its first message, so that a refusal can still be an HTTP status. */
async function serveWatch(core: Core, operation: Operation, signal: AbortSignal, reply: FastifyReply): Promise<void> {
  const { caller, log } = reply.request;
  let events: EventStream | undefined;
  const drop = (error: unknown): void =>
    events?.end({ event: 'error', data: JSON.stringify(toProblem(presentable(error, log))) });
  try {
    for await (const { text, failure } of core.subscriptions.subscribe(operation, {
      caller,
      log,
      signal,
      drop,
    })) {
      if (failure && !events) throw failure;
      events ??= new EventStream(reply, core);
      await events.send(failure ? 'error' : 'next', text);
    }
    if (events) events.end();
    else reply.hijack();
  } catch (error) {
    if (!events) throw error;
    drop(error);
  }
}
