import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';

const PING_MS = 12_000;
/** How long a client that is being dropped has to read the reason. */
const FAREWELL_MS = 5000;

/** Takes over a reply for a stream, which ends when the client leaves or the gateway shuts down. */
export function hijack(reply: FastifyReply, contentType: string, closing: AbortSignal): ServerResponse {
  const { raw } = reply.hijack();
  const headers = {
    'content-type': `${contentType}; charset=utf-8`,
    'cache-control': 'no-store',
    'x-accel-buffering': 'no',
  };
  raw.writeHead(200, { ...(reply.getHeaders() as OutgoingHttpHeaders), ...headers });
  raw.flushHeaders();
  // Cut off rather than ended, so that the client knows to come back, to another replica.
  const cut = (): void => void raw.destroy();
  if (closing.aborted) cut();
  closing.addEventListener('abort', cut);
  raw.once('close', () => closing.removeEventListener('abort', cut));
  return raw;
}

/** Server-sent events in graphql-sse's distinct-connections format. Its own server has no back-pressure, so this is ours. */
export class EventStream {
  readonly #response: ServerResponse;

  constructor(reply: FastifyReply, closing: AbortSignal) {
    this.#response = hijack(reply, 'text/event-stream', closing);
    const ping = setInterval(() => this.#write(':\n\n'), PING_MS).unref();
    this.#response.once('close', () => clearInterval(ping));
  }

  /** Resolves when the client has taken it, or has gone. */
  send(event: string, data: string): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        this.#response.off('close', done);
        resolve();
      };
      this.#response.once('close', done);
      this.#write(`event: ${event}\ndata: ${data}\n\n`, done);
    });
  }

  /** Ends the stream, after a last event if there is one. */
  end(last?: { event: string; data: string }): void {
    if (last) void this.send(last.event, last.data);
    this.#write('event: complete\ndata:\n\n');
    this.#response.end();
    setTimeout(() => this.#response.writableFinished || this.#response.destroy(), FAREWELL_MS).unref();
  }

  #write(text: string, done?: () => void): void {
    if (this.#response.writableEnded || this.#response.destroyed) done?.();
    else this.#response.write(text, done);
  }
}
