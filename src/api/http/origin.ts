import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import type { Caller } from '../../identity/caller.ts';
import type { Core, Origin } from '../core.ts';
import type { RequestContext } from '../graphql/context.ts';
import { onceEnded } from './delivery.ts';
import { turnToRead } from './requestBody.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by `authenticate`. */
    caller: Caller;
  }
}

/** An onRequest hook, so that no more than a few kilobytes of a stranger's body are read. */
export function authenticate(core: Core): (request: FastifyRequest) => Promise<void> {
  return async (request) => {
    request.caller = await core.admit(request.headers.authorization, request.raw);
  };
}

/** Runs a request's work in its caller's turn, with its memory counted against that caller until the work has ended. */
export async function withExecution<Result>(
  core: Core,
  request: FastifyRequest,
  reply: FastifyReply,
  work: (context: RequestContext) => Promise<Result>,
): Promise<Result> {
  const context = core.context(request.caller, originOf(request, reply));
  const { account } = context.execution;
  account.cutOff = () => request.raw.socket.destroy();
  try {
    const bodyBytes = (request.body as Buffer | undefined)?.length ?? 0;
    account.hold(bodyBytes + request.url.length * 8);
    const turn = turnToRead(request.caller.id, bodyBytes);
    if (turn) await turn;
    return await work(context);
  } finally {
    account.close();
  }
}

function originOf(request: FastifyRequest, reply: FastifyReply): Origin {
  let left: AbortController | undefined;
  const signal = (): AbortSignal => {
    if (!left) {
      left = new AbortController();
      onceEnded(request.raw, reply.raw, () => left?.abort());
    }
    return left.signal;
  };
  return { id: request.id, route: request.routeOptions.url, log: request.log as Logger, signal };
}
