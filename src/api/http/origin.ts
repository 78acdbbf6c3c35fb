import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import type { Caller } from '../../identity/caller.ts';
import type { Core, Origin } from './core.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by `authenticate`. */
    caller: Caller;
  }
}

/** An onRequest hook, so that a stranger's body is never read. */
export function authenticate(core: Core): (request: FastifyRequest) => Promise<void> {
  return async (request) => {
    request.caller = await core.admit(request.headers.authorization, request.raw);
  };
}

export function originOf(request: FastifyRequest, reply: FastifyReply): Origin {
  let left: AbortController | undefined;
  const signal = (): AbortSignal => {
    if (!left) {
      left = new AbortController();
      if (reply.raw.destroyed) left.abort();
      else reply.raw.once('close', () => left?.abort());
    }
    return left.signal;
  };
  return { id: request.id, log: request.log as Logger, signal };
}
