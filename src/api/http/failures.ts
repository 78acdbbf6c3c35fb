import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { GateError, presentable } from '../../errors.ts';
import { type Limits, limitExceeded } from '../../limits.ts';
import { toGraphQLError } from '../graphql/execution/errors.ts';
import { PROBLEM_TYPE, toProblem } from '../rest/problem.ts';

/** Answers with a failure, in the form of the API that was called. */
export function sendFailure(
  error: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
  limits: Limits,
  members: object = {},
): FastifyReply {
  const failure = presentable(fromFastify(error, limits), request.log);
  reply.code(failure.status);
  // Fastify would close the connection, and a client that is still sending would see a reset and not the reason.
  // Node discards the rest of the body, until the request's timeout at most.
  if (!request.raw.complete) reply.removeHeader('connection');
  if (failure.code === 'UNAUTHENTICATED') reply.header('www-authenticate', 'Bearer');
  if (failure.status === 429 || failure.status === 503) reply.header('retry-after', '1');
  if (request.routeOptions.url !== '/graphql')
    return reply.type(PROBLEM_TYPE).send({ ...toProblem(failure), requestId: request.id, ...members });
  return reply.type('application/json').send({ errors: [formatFailure(failure, request.id)] });
}

export function formatFailure(failure: GateError, requestId: string): object {
  const { message, extensions } = toGraphQLError(failure);
  return { message, extensions: { ...extensions, requestId } };
}

function fromFastify(error: unknown, limits: Limits): unknown {
  const { code, statusCode = 500, message } = error as FastifyError;
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE') return limitExceeded(limits, 'maxBodyBytes');
  if (code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    return new GateError(
      'BAD_USER_INPUT',
      'Send "Content-Type: application/json", or for a manifest, "application/yaml".',
      { status: 415 },
    );
  }
  return statusCode < 500 ? new GateError('BAD_USER_INPUT', message, { status: statusCode }) : error;
}
