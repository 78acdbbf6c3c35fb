import type { Socket } from 'node:net';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { GraphQLFormattedError } from 'graphql';
import { GateError, presentable } from '../../base/errors.ts';
import { stringifyJson } from '../../encoding/json.ts';
import { headersTooLarge } from '../../identity/authenticator.ts';
import { GRAPHQL_PATH, SUBGRAPH_PATH } from '../graphql/context.ts';
import { formatError, withRequestId } from '../graphql/execution/errors.ts';
import { Refusal } from '../graphql/streaming.ts';
import { PROBLEM_TYPE, toProblem } from '../rest/problem.ts';

/** Answers with a failure, in the form of the API that was called. */
export function sendFailure(
  error: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
  members: object = {},
): FastifyReply {
  const failure = presentable(fromFastify(error), request.log);
  reply.code(failure.status).removeHeader('etag');
  // Fastify would close the connection, and a client that is still sending would see a reset and not the reason.
  // Node discards the rest of the body, until the request's timeout at most.
  if (!request.raw.complete) reply.removeHeader('connection');
  if (failure.code === 'UNAUTHENTICATED') reply.header('www-authenticate', 'Bearer');
  if (failure.status === 429 || failure.status === 503) reply.header('retry-after', '1');
  if (pathOf(request) === GRAPHQL_PATH || request.routeOptions.url === SUBGRAPH_PATH)
    return reply.type('application/json').send({ errors: [formatFailure(failure, request.id)] });
  const problem = { ...toProblem(failure), requestId: request.id, ...members };
  return reply.type(`${PROBLEM_TYPE}; charset=utf-8`).send(stringifyJson(problem));
}

/** How long the client of an unreadable request has to finish sending, so that it sees the reason and not a reset. */
const LINGER_MS = 1000;

/** Answers a request that Node.js could not parse, and closes its connection. */
export function refuseUnreadable({ code }: NodeJS.ErrnoException, socket: Socket): void {
  if (socket.writableEnded) return;
  if (!socket.writable || code === 'ECONNRESET') return void socket.destroy();
  const problem = toProblem(unreadable(code));
  const body = stringifyJson(problem);
  const headers = `connection: close\r\ncontent-type: ${PROBLEM_TYPE}\r\ncontent-length: ${Buffer.byteLength(body)}`;
  socket.end(`HTTP/1.1 ${problem.status} ${problem.title}\r\n${headers}\r\n\r\n${body}`);
  setTimeout(() => socket.destroy(), LINGER_MS).unref();
}

function unreadable(code: string | undefined): GateError {
  if (code === 'HPE_HEADER_OVERFLOW') return headersTooLarge();
  return code === 'ERR_HTTP_REQUEST_TIMEOUT'
    ? new GateError('BAD_USER_INPUT', 'The request did not arrive in time.', { status: 408 })
    : new GateError('BAD_USER_INPUT', 'The request is not valid HTTP.');
}

export function formatFailure(failure: GateError, requestId: string): GraphQLFormattedError {
  return withRequestId(formatError(failure), requestId);
}

/** The GraphQL errors with which a failure ends an operation on a WebSocket or an event stream. */
export function streamErrors(error: unknown, { id, log }: FastifyRequest): readonly GraphQLFormattedError[] {
  return error instanceof Refusal ? error.errors : [formatFailure(presentable(error, log), id)];
}

export const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'];

/** For a request that no route takes: 405 if its path has other methods, and else 404. */
export function noSuchRoute(request: FastifyRequest, reply: FastifyReply): GateError {
  const url = pathOf(request);
  const allowed = METHODS.filter((method) => {
    const route = request.server.findRoute({ method, url });
    return route && route.params.unknownAction === undefined;
  });
  if (allowed.length > 0) return wrongMethod(reply, allowed);
  return new GateError(
    'NOT_FOUND',
    'There is no such route. The API is at /graphql and /v1; /openapi.json describes it.',
  );
}

export function wrongMethod(reply: FastifyReply, allowed: readonly string[]): GateError {
  const list = allowed.join(', ');
  reply.header('allow', list);
  return new GateError('BAD_USER_INPUT', `This path takes ${list}, and not ${reply.request.method}.`, { status: 405 });
}

function pathOf({ url }: FastifyRequest): string {
  return url.split('?', 1)[0] ?? url;
}

function fromFastify(error: unknown): unknown {
  const { code, statusCode = 500, message } = error as FastifyError;
  if (code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    const advice = 'Send "Content-Type: application/json", or for a manifest, "application/yaml".';
    return new GateError('BAD_USER_INPUT', advice, { status: 415 });
  }
  return statusCode < 500 ? new GateError('BAD_USER_INPUT', message, { status: statusCode }) : error;
}
