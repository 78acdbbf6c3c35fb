import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { type FormattedExecutionResult, OperationTypeNode } from 'graphql';
import { GateError } from '../../base/errors.ts';
import { Answer, addVary } from '../answers/answer.ts';
import type { Produced } from '../answers/answerCache.ts';
import { answerBytes } from '../answers/answerText.ts';
import type { Core } from '../core.ts';
import { GRAPHQL_PATH, type RequestContext, SUBGRAPH_PATH } from '../graphql/context.ts';
import type { Protocol } from '../graphql/execution/apollo.ts';
import { withRequestId } from '../graphql/execution/errors.ts';
import { executeOperation } from '../graphql/execution/executor.ts';
import { documentBytes } from '../graphql/execution/prepare.ts';
import { Splicer } from '../graphql/splicer.ts';
import { respond } from './delivery.ts';
import { readOperation } from './graphqlBody.ts';
import { serveSse } from './graphqlSse.ts';
import { webSocketHandler } from './graphqlWebSocket.ts';
import { authenticate, withExecution } from './origin.ts';
import { sendGraphiql } from './pages.ts';
import { bodyReader } from './requestBody.ts';

/** `/graphql` and `/subgraph`: HTTP, SSE, WebSocket, and GraphiQL for a browser. */
export function graphqlRoutes(app: FastifyInstance, core: Core, protocol: Protocol): void {
  const identify = authenticate(core);
  app.addContentTypeParser('application/json', bodyReader(core));

  async function handler(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    addVary(reply, 'accept');
    if (wantsPage(request)) return sendGraphiql(reply);
    const { accept = '' } = request.headers;
    const onlyStreams = takesStream(request) && !accept.includes('json');
    const answered =
      !onlyStreams &&
      (await respond(core, request, reply, true, (share) =>
        withExecution(core, request, reply, (context) => execute(request, reply, context, share)),
      ));
    if (!answered) await serveSse(core, protocol, request, reply);
    return reply;
  }

  /** Undefined for a subscription, which is to be streamed instead. */
  async function execute(
    request: FastifyRequest,
    reply: FastifyReply,
    context: RequestContext,
    share: () => void,
  ): Promise<Produced | undefined> {
    const { execution } = context;
    const reading = await readOperation(protocol, request, execution.account, request.headers.accept);
    const type = 'parsed' in reading ? reading.parsed.operation.operation : undefined;
    if (type === OperationTypeNode.SUBSCRIPTION) {
      if (takesStream(request)) return undefined;
      throw new GateError('BAD_USER_INPUT', 'A subscription needs a WebSocket, or "Accept: text/event-stream".');
    }

    let result: FormattedExecutionResult;
    const splicer = new Splicer(core.rows, execution);
    if ('errors' in reading) {
      result = { errors: reading.errors.map((error) => withRequestId(error, request.id)) };
      reply.code(reading.status);
    } else {
      if (type === OperationTypeNode.QUERY) share();
      execution.account.share(reading.parsed.document, documentBytes(reading.parsed.document));
      result = await executeOperation(reading.parsed, reading.variables, { splicer, ...context });
      const { exceeded } = execution.account;
      if (result.data === undefined && exceeded?.status === 429) throw exceeded;
      if (result.data === undefined && context.incomplete) throw context.incomplete;
      reply.code(result.data === undefined ? 400 : 200);
    }
    const chunks = await answerBytes(execution, result, (text) => splicer.splice(text));
    const isReusable = type === OperationTypeNode.QUERY && !result.errors;
    return {
      answer: new Answer(reply.headers(reading.headers), chunks),
      reads: isReusable ? execution.reads : undefined,
    };
  }

  const wsHandler = webSocketHandler(core, protocol);
  for (const url of core.options.subgraph ? [GRAPHQL_PATH, SUBGRAPH_PATH] : [GRAPHQL_PATH]) {
    app.route({ method: 'POST', url, onRequest: identify, handler });
    app.route({
      method: 'GET',
      url,
      // A browser cannot put a header on a WebSocket, so its token may come in the first message instead.
      onRequest: async (request) =>
        wantsPage(request) || (request.ws && !request.headers.authorization) ? undefined : identify(request),
      handler,
      wsHandler,
    });
  }
}

function takesStream({ headers }: FastifyRequest): boolean {
  return Boolean(headers.accept?.includes('text/event-stream'));
}

/**
 * Java's client prefers `text/html` as strongly as a browser does. So a URL with an operation in it opens the page only
 * for a client that takes no JSON, or that names XHTML, as every browser does when it follows a link.
 */
function wantsPage({ method, headers: { accept = '' }, query, routeOptions }: FastifyRequest): boolean {
  if (method === 'POST' || !accept.includes('text/html') || routeOptions.url !== GRAPHQL_PATH) return false;
  const hasOperation = 'query' in (query as object) || 'extensions' in (query as object);
  return !hasOperation || accept.includes('application/xhtml+xml') || !/json|(\*|application)\/\*/.test(accept);
}
