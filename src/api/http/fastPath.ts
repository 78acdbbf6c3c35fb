// Answers a request from the answer cache before Fastify sees it, which halves what a reused answer costs. The request
// passes the same checks as any other: the browser guard, authentication and its caller's rights. Whatever is not a
// plain success goes on to Fastify, so that no refusal is written twice. CORS headers are part of the kept answer.

import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { answerKey, MAX_REUSED_REQUEST_BYTES, type Reusable } from '../answers/answerCache.ts';
import type { Core } from '../core.ts';
import { refuseForeignPages } from './browserGuard.ts';
import { deliver } from './delivery.ts';
import { stripHomePrefix } from './homePrefix.ts';
import { recordRequest, requestIdOf } from './observe.ts';
import { readAhead } from './requestBody.ts';

export function withFastPath(core: Core, fastify: RequestListener): RequestListener {
  const { auth, corsOrigins, log } = core.options;

  function route(request: IncomingMessage, response: ServerResponse, body?: Buffer): void {
    const key = answerKey(request, request.url ?? '/', body);
    const kept = key === undefined || core.engine.closing.aborted ? undefined : core.answers.peek(key);
    if (kept) void reuse(kept, request, response);
    else fastify(request, response);
  }

  async function reuse(kept: Reusable, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const startedAt = performance.now();
    let callerId: string | undefined;
    try {
      if (auth === 'kubeconfig') refuseForeignPages(request.headers, corsOrigins);
      stripHomePrefix(request);
      const caller = await core.admit(request.headers.authorization, request);
      if (await core.answers.permits(kept, caller)) callerId = caller.id;
    } catch {
      // Fastify meets the same failure, and answers it in the form of the API that was called.
    }
    if (callerId === undefined) return fastify(request, response);
    const requestId = requestIdOf(request);
    deliver(core.engine.held, kept.answer, { request, response, requestId, callerId }, true);
    core.metrics.answerReused();
    const { method = 'GET' } = request;
    const ms = performance.now() - startedAt;
    recordRequest(core.metrics, log, { requestId, method, route: kept.answer.route, status: response.statusCode, ms });
  }

  return (request, response) => {
    const { method, url = '/', headers } = request;
    if (method === 'GET' || method === 'HEAD') route(request, response);
    else if (
      method === 'POST' &&
      url.endsWith('/graphql') &&
      Number(headers['content-length']) <= MAX_REUSED_REQUEST_BYTES
    )
      readAhead(request, (body) => route(request, response, body));
    else fastify(request, response);
  };
}
