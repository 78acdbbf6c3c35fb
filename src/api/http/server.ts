import { IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Server as TlsServer } from 'node:https';
import type { FastifyInstance } from 'fastify';
import { MAX_HEADER_BYTES } from '../../identity/authenticator.ts';
import type { Core } from '../core.ts';
import { withFastPath } from './fastPath.ts';
import { followCertificate } from './tls.ts';

/** The part of Fastify's options that goes to Node's server. */
export function serverOptions({ options: { tls }, engine }: Core): object {
  const options = {
    IncomingMessage: Request,
    ServerResponse: responseClass(engine.closing),
    maxHeaderSize: MAX_HEADER_BYTES,
  };
  return {
    requestTimeout: 60_000,
    ...(tls ? { https: { ...options, cert: tls.cert, key: tls.key } } : { http: options }),
  };
}

/** Puts the fast path in front of Fastify, and keeps the certificate up to date. */
export function adaptServer({ server, routing }: FastifyInstance, core: Core): void {
  const { tls, log } = core.options;
  server.removeAllListeners('request').on('request', withFastPath(core, routing));
  if (tls) followCertificate(server as Server as TlsServer, tls, log);
}

/**
 * The waits that `closing` ends began on kept-alive connections, which are about to be closed. Their answers must say
 * so, or the client's next request races with that. Fastify says it only for requests that arrive afterwards.
 */
function responseClass(closing: AbortSignal): typeof ServerResponse<Request> {
  return class extends ServerResponse<Request> {
    override writeHead(...args: unknown[]): this {
      if (closing.aborted) this.setHeader('connection', 'close');
      return super.writeHead(...(args as Parameters<ServerResponse['writeHead']>));
    }
  };
}

const ASKS_TO_UPGRADE = Symbol('asks to upgrade');

/**
 * Once a server takes WebSockets, Node.js 20 hands it every request that has an Upgrade header, with no way to decline.
 * But Java's HttpClient and `curl --http2` offer `h2c` with ordinary requests, which must simply be answered. Node
 * decides by this property, which is not public: protocol.cluster.test.ts fails if that changes.
 */
class Request extends IncomingMessage {
  declare [ASKS_TO_UPGRADE]: boolean;

  get upgrade(): boolean {
    if (!this[ASKS_TO_UPGRADE]) return false;
    const isWebSocket =
      this.headers.upgrade?.toLowerCase() === 'websocket' && /\/(graphql|subgraph)(\?|$)/.test(this.url ?? '');
    return isWebSocket || this.method === 'CONNECT';
  }

  set upgrade(asks: boolean) {
    this[ASKS_TO_UPGRADE] = asks;
  }
}
