// Sends answers, and bounds what clients that do not read them can make the gateway keep.

import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { HeldBytes } from '../../base/heldBytes.ts';
import type { Answer } from '../answers/answer.ts';
import { answerKey, type Produce } from '../answers/answerCache.ts';
import type { Core } from '../core.ts';

/** A client that takes none of its answer for this long is cut off. */
const STALL_MS = 30_000;

export interface Recipient {
  request: IncomingMessage;
  response: ServerResponse;
  requestId: string;
  callerId: string;
}

/** Answers from the cache if it can, and else by `produce`. Returns false, having sent nothing, if that gives nothing. */
export async function respond(
  core: Core,
  request: FastifyRequest,
  reply: FastifyReply,
  mayReuse: boolean,
  produce: Produce,
): Promise<boolean> {
  const key = mayReuse ? answerKey(request.raw, request.originalUrl, request.body as Buffer | undefined) : undefined;
  const outcome = await core.answers.answer(key, request.caller, produce);
  if (!outcome) return false;
  if (outcome.reused) core.metrics.answerReused();
  const recipient = {
    request: request.raw,
    response: reply.hijack().raw,
    requestId: request.id,
    callerId: request.caller.id,
  };
  deliver(core.engine.held, outcome.answer, recipient, outcome.reused);
  return true;
}

/** What the socket does not take at once counts against the caller until it has. */
export function deliver(held: HeldBytes, answer: Answer, recipient: Recipient, reused: boolean): void {
  const { request, response, requestId, callerId } = recipient;
  const compressing = answer.send(request, response, requestId);
  if (response.writableFinished) return;
  const cutOff = (): void => void request.socket.destroy();
  compressing?.catch(cutOff);
  try {
    // A new answer was granted its memory as it grew, and may be a write's, so it is not refused now.
    onceEnded(request, response, held.share(answer, answer.length, callerId, cutOff, !reused));
    response.setTimeout(STALL_MS, cutOff);
  } catch {
    cutOff();
  }
}

const waitingOn = new WeakMap<Socket, Set<() => void>>();

/** A response that is queued behind another on its connection emits no `close` when the connection ends. */
export function onceEnded({ socket }: IncomingMessage, response: ServerResponse, callback: () => void): void {
  if (socket.destroyed || response.destroyed) {
    callback();
    return;
  }
  const callbacks = waitingOn.get(socket) ?? new Set();
  if (!waitingOn.has(socket)) {
    waitingOn.set(socket, callbacks);
    socket.once('close', () => {
      for (const each of callbacks) each();
    });
  }
  const end = (): void => void (callbacks.delete(end) && callback());
  callbacks.add(end);
  response.once('close', end);
}
