import type { ApolloServer } from '@apollo/server';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { OperationTypeNode } from 'graphql';
import { GateError } from '../../errors.ts';
import { AnswerCache } from '../graphql/answerCache.ts';
import type { RequestContext } from '../graphql/execution/apollo.ts';
import { toGraphQLError } from '../graphql/execution/errors.ts';
import { RowCache } from '../graphql/rowCache.ts';
import { Splicer } from '../graphql/splicer.ts';
import type { Core } from './core.ts';
import { serveSse } from './graphqlSse.ts';
import { webSocketHandler } from './graphqlWebSocket.ts';
import { authenticate, originOf } from './origin.ts';
import { sendGraphiql } from './pages.ts';

const NO_PLAIN_SUBSCRIPTIONS = new GateError(
  'BAD_USER_INPUT',
  'A subscription needs a WebSocket, or "Accept: text/event-stream".',
);

/** `/graphql`: HTTP, SSE, WebSocket, and GraphiQL for a browser. */
export function graphqlRoutes(app: FastifyInstance, core: Core, apollo: ApolloServer<RequestContext>): void {
  const answers = new AnswerCache();
  const rows = new RowCache();
  const contexts = new WeakMap<object, RequestContext>();
  const execute = fastifyApolloHandler(apollo, { context: async (request) => contexts.get(request) as RequestContext });
  const identify = authenticate(core);

  // The body stays text until it is known that there is no answer to reuse.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (_request, text, done) => done(null, text));

  async function handler(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    if (wantsPage(request)) return sendGraphiql(reply);
    const { accept } = request.headers;
    const key = `${request.caller.home}\n${accept}\n${request.method === 'POST' ? request.body : request.url}\n${request.method}`;
    const kept = await answers.get(key, core.served.schema, request.caller);
    if (kept) {
      core.metrics.answerReused();
      return reply.type(kept.contentType).send(kept.body);
    }

    if (typeof request.body === 'string') request.body = parseBody(request.body);
    const takesStream = Boolean(accept?.includes('text/event-stream'));
    if (takesStream && !accept?.includes('json')) return serveSse(core, apollo, request, reply);
    const context = core.context(request.caller, originOf(request, reply));
    const outcome: { type?: OperationTypeNode | undefined; failed?: boolean } = {};
    context.intercept = (type) => {
      outcome.type = type;
      return type === OperationTypeNode.SUBSCRIPTION ? { errors: [toGraphQLError(NO_PLAIN_SUBSCRIPTIONS)] } : undefined;
    };
    context.responded = (failed) => {
      outcome.failed = failed;
    };
    context.splicer = new Splicer(rows, request.caller.home);
    contexts.set(request, context);
    const body = context.splicer.splice(String(await execute.call(app, request, reply)));
    if (takesStream && outcome.type === OperationTypeNode.SUBSCRIPTION) return serveSse(core, apollo, request, reply);
    if (outcome.type === OperationTypeNode.QUERY && !outcome.failed && reply.statusCode === 200) {
      answers.offer(key, context.schema, context.execution.reads, {
        body,
        contentType: String(reply.getHeader('content-type')),
      });
    }
    return body;
  }

  app.route({ method: 'POST', url: '/graphql', onRequest: identify, handler });
  app.route({
    method: 'GET',
    url: '/graphql',
    // A browser cannot put a header on a WebSocket, so its token may come in the first message instead.
    onRequest: async (request) =>
      wantsPage(request) || (request.ws && !request.headers.authorization) ? undefined : identify(request),
    handler,
    wsHandler: webSocketHandler(core, apollo),
  });
}

function wantsPage({ method, headers }: FastifyRequest): boolean {
  return method === 'GET' && Boolean(headers.accept?.includes('text/html'));
}

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new GateError('BAD_USER_INPUT', 'The body is not JSON. Send {"query": "…", "variables": {…}}.');
  }
}
