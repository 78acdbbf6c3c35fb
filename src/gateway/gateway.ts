import { setMaxListeners } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { isLoopback } from '../api/http/browserGuard.ts';
import { Core } from '../api/http/core.ts';
import type { GatewayOptions } from '../api/http/options.ts';
import { pause } from '../backoff.ts';

export interface Gateway {
  url: string;
  /** Resolves when `/readyz` first says yes, or the signal aborts. */
  ready(signal?: AbortSignal): Promise<void>;
  /** Takes no new connections, lets requests in flight finish, and ends waits and subscriptions. */
  close(): Promise<void>;
}

/** After this, connections that are still busy are cut. Kubernetes allows 30 s. */
const DRAIN_MS = 15_000;

/** Listens at once, whether or not the API server can be reached. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const { host, port, auth, tls } = options;
  if (auth === 'kubeconfig' && !isLoopback(host)) {
    throw new Error(
      `--auth kubeconfig lends your credentials to every caller, so it does not listen on ${host}. Use --auth token.`,
    );
  }
  const core = new Core(options);
  setMaxListeners(0, core.services.backend.closing);
  try {
    // Imported only now, so that the API server is at work while the HTTP libraries load.
    const { buildApp } = await import('../api/http/app.ts');
    const app = await buildApp(core);
    await app.listen({ host, port, listenTextResolver: (address) => `listening at ${address}` });
    const bound = (app.server.address() as AddressInfo).port;
    return {
      url: `${tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${bound}`,
      async ready(signal) {
        while (core.notReady && !signal?.aborted) await pause(25, signal);
      },
      close: () => shutDown(app, core),
    };
  } catch (error) {
    await core.close();
    throw error;
  }
}

async function shutDown(app: FastifyInstance, core: Core): Promise<void> {
  core.beginClosing();
  // A kept-alive connection whose last request is still running is not idle when the server first looks.
  const sweep = setInterval(() => app.server.closeIdleConnections(), 100);
  const cut = setTimeout(() => {
    app.server.closeAllConnections();
    for (const socket of app.websocketServer.clients) socket.terminate();
  }, DRAIN_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(cut);
  await core.close();
}
