import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';
import type { Hold } from '../../base/heldBytes.ts';
import { turn } from '../../base/scheduler.ts';
import type { Core } from '../core.ts';
import { onceEnded } from './delivery.ts';

const PING_MS = 12_000;
/** How long a client that is being dropped has to read the reason. */
const FAREWELL_MS = 5000;
/** Unsent text is held both as a string and as the bytes that were made of it. */
export const BYTES_PER_UNSENT_CHARACTER = 2;

/** Takes over a reply for a stream, which ends when the client leaves or the gateway shuts down. */
export function hijack(reply: FastifyReply, contentType: string, closing: AbortSignal): ServerResponse {
  const { raw, request } = reply.hijack();
  const headers = {
    'content-type': `${contentType}; charset=utf-8`,
    'cache-control': 'no-store',
    'x-accel-buffering': 'no',
  };
  raw.writeHead(200, { ...(reply.getHeaders() as OutgoingHttpHeaders), ...headers });
  if (request.method === 'HEAD') return raw.end();
  raw.flushHeaders();
  // Cut off rather than ended, so that the client knows to come back, to another replica.
  const cut = (): void => void raw.destroy();
  if (closing.aborted) cut();
  closing.addEventListener('abort', cut);
  onceEnded(request.raw, raw, () => closing.removeEventListener('abort', cut));
  return raw;
}

/** Server-sent events in graphql-sse's distinct-connections format. Its own server has no back-pressure, so this is ours. */
export class EventStream {
  readonly #response: ServerResponse;
  readonly #callerId: string;
  readonly #unsent: Hold;
  readonly #cutOff: () => void;
  readonly #waiting = new Set<() => void>();
  #gone = false;

  constructor(reply: FastifyReply, { engine: { closing, held } }: Core) {
    const { raw, caller } = reply.request;
    this.#response = hijack(reply, 'text/event-stream', closing);
    this.#cutOff = () => void raw.socket.destroy();
    this.#callerId = caller.id;
    this.#unsent = held.open(caller.id, this.#cutOff);
    const ping = setInterval(() => void this.#write(':\n\n'), PING_MS).unref();
    onceEnded(raw, this.#response, () => {
      this.#gone = true;
      clearInterval(ping);
      this.#unsent.release();
      for (const done of this.#waiting) done();
    });
  }

  /** Resolves when the client has taken it, or has gone. */
  async send(event: string, data: string): Promise<void> {
    // One change can give a thousand subscribers a large message.
    await turn(`messages to ${this.#callerId}`);
    await this.#write(format(event, data));
  }

  /** Ends the stream, after a last event if there is one. */
  end(last?: { event: string; data: string }): void {
    if (last) void this.#write(format(last.event, last.data));
    void this.#write('event: complete\ndata:\n\n');
    this.#response.end();
    setTimeout(() => this.#gone || this.#response.writableFinished || this.#cutOff(), FAREWELL_MS).unref();
  }

  #write(text: string): Promise<void> {
    if (this.#gone || this.#response.writableEnded || this.#response.destroyed) return Promise.resolve();
    return new Promise((resolve) => {
      const done = (): void => {
        this.#waiting.delete(done);
        this.#count();
        resolve();
      };
      this.#waiting.add(done);
      // Node would otherwise hold the write until the next tick, and all of it would count as unsent.
      this.#response.cork();
      this.#response.write(text, done);
      this.#response.uncork();
      this.#count();
    });
  }

  #count(): void {
    try {
      this.#unsent.resize(this.#response.writableLength * BYTES_PER_UNSENT_CHARACTER);
    } catch {
      this.#cutOff();
    }
  }
}

function format(event: string, data: string): string {
  return `event: ${event}\ndata: ${data}\n\n`;
}
