import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { Core } from '../api/core.ts';
import { drain } from '../api/http/drain.ts';
import { pause } from '../base/backoff.ts';
import { coreOptions, type GatewayOptions } from './options.ts';

export interface Gateway {
  url: string;
  /** With `metricsPort`, the origin that serves `/metrics`. */
  metricsUrl: string | undefined;
  /** Resolves when `/readyz` first says yes, or the signal aborts. */
  ready(signal?: AbortSignal): Promise<void>;
  /** Before `close`: asks clients to reconnect elsewhere, and resolves once no request has come for that long. */
  drain(quietSeconds: number): Promise<void>;
  /** Takes no new connections, lets requests in flight finish, and ends waits and subscriptions. */
  close(): Promise<void>;
}

/** This long after `close`, connections that are still busy are cut. */
const CUT_OFF_MS = 15_000;

/** Listens at once, whether or not the API server can be reached. */
export async function startGateway(options: GatewayOptions = {}): Promise<Gateway> {
  const core = new Core(coreOptions(options));
  const { host, port, metricsPort, tls, auth, log } = core.options;
  let metrics: FastifyInstance | undefined;
  try {
    // Imported only now, so that the API server is at work while the HTTP libraries load.
    const { buildApp, buildMetricsApp } = await import('../api/http/app.ts');
    const app = await buildApp(core);
    metrics = metricsPort === undefined ? undefined : buildMetricsApp(core);
    const metricsUrl = await metrics?.listen({ host, port: metricsPort });
    await app.listen({ host, port, listenTextResolver: (address) => `listening at ${address}` });
    const bound = (app.server.address() as AddressInfo).port;
    const url = `${tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${bound}`;
    const stopped = new AbortController();
    // Readiness is kept once it has been seen, so somebody has to look.
    const ready = untilReady(core, stopped.signal).then(() => {
      const { source } = core.options;
      if (!stopped.signal.aborted)
        log.info({ url, metricsUrl, auth, server: source.configs.get(source.defaultHome)?.cluster.server }, 'ready');
    });
    return {
      url,
      metricsUrl,
      ready: (signal) => Promise.race([ready, untilReady(core, signal ?? stopped.signal)]),
      drain: (quietSeconds) => drain(app.server, quietSeconds * 1000),
      async close() {
        stopped.abort();
        await shutDown(app, core);
        await metrics?.close();
      },
    };
  } catch (error) {
    await metrics?.close();
    await core.close();
    throw error;
  }
}

async function untilReady({ engine }: Core, signal: AbortSignal): Promise<void> {
  while (engine.notReady && !signal.aborted && !engine.closing.aborted) await pause(25, signal);
}

async function shutDown(app: FastifyInstance, core: Core): Promise<void> {
  core.engine.beginClosing();
  // A kept-alive connection whose last request is still running is not idle when the server first looks.
  const sweep = setInterval(() => app.server.closeIdleConnections(), 100);
  const cut = setTimeout(() => {
    app.server.closeAllConnections();
    for (const socket of app.websocketServer.clients) socket.terminate();
  }, CUT_OFF_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(cut);
  await core.close();
}
