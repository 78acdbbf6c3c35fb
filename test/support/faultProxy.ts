import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, createServer, request as send } from 'node:https';
import { cleanUp } from './gateway.ts';

/**
 * Stands in front of the real API server, records the calls, and lets a test spoil them.
 *
 * `intercept(call)` sees each call first, and returns true when it has dealt with it. A call has `method`, `path`,
 * `query`, `token`, `headers`, `watch` and `at`, and these ways to go wrong: `refuse(code, reason, headers)`, `cut()`,
 * `noRoute()`, which is Traefik's 404, `loseReply()`, and once it is open, `silence()`, `cutMidEvent()`, and `holdFrom(text)`, which holds all events back and
 * gives the function that, once an event with that text has come, lets those before it through.
 */
export async function faultProxy(cluster, { prefix = '' } = {}) {
  const tls = { cert: readFileSync(cluster.certFile), key: readFileSync(cluster.keyFile) };
  const agent = new Agent({ ca: tls.cert, keepAlive: true });
  const open = new Set();

  const server = createServer(tls, async (request, response) => {
    if (!request.url.startsWith(prefix)) return response.writeHead(404).end();
    const target = request.url.slice(prefix.length);
    const query = Object.fromEntries(new URLSearchParams(target.split('?')[1]));
    let deliver = (chunk) => response.write(chunk);
    let finish = () => response.end();
    const call = {
      method: request.method,
      path: target.split('?')[0],
      query,
      token: request.headers.authorization?.slice('Bearer '.length),
      headers: request.headers,
      watch: query.watch === 'true',
      at: Date.now(),
      refuse(code, reason = 'InternalError', headers = {}) {
        response.writeHead(code, { 'content-type': 'application/json', ...headers });
        response.end(JSON.stringify({ kind: 'Status', status: 'Failure', code, reason, message: `proxy: ${reason}` }));
        return true;
      },
      noRoute() {
        const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' };
        response.writeHead(404, headers).end('404 page not found\n');
        return true;
      },
      cut() {
        request.socket.destroy();
        return true;
      },
      loseReply() {
        forward((answer) => answer.resume().on('end', call.cut));
        return true;
      },
      silence() {
        deliver = finish = () => {};
      },
      holdFrom(text) {
        let pending = '';
        deliver = (chunk) => {
          pending += chunk;
        };
        return () => {
          const events = pending.split('\n').slice(0, -1);
          const held = events.findIndex((event) => event.includes(text));
          if (held >= 0) response.write(`${events.slice(0, held).join('\n')}\n`);
          return held >= 0;
        };
      },
      cutMidEvent() {
        deliver = (chunk) => {
          call.silence();
          response.write(chunk.subarray(0, chunk.length >> 1), call.cut);
        };
      },
    };

    function forward(answered) {
      const { method, headers } = request;
      const upstream = send(cluster.server, { path: target, method, headers, agent, servername: '' }, answered);
      request.pipe(upstream.on('error', call.cut));
      response.on('close', () => response.writableFinished || upstream.destroy());
    }

    proxy.calls.push(call);
    if (await proxy.intercept?.(call)) return;
    open.add(call);
    response.on('close', () => open.delete(call));
    forward((answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.on('data', (chunk) => deliver(chunk));
      answer.on('end', () => finish()).on('error', call.cut);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUp(() => {
    server.close().closeAllConnections();
    agent.destroy();
  });

  const url = `https://127.0.0.1:${server.address().port}${prefix}`;
  const kubeconfig = cluster.kubeconfigFor({ token: cluster.tokens.admin }, { server: url });
  const proxy = {
    url,
    /** The administrator's, through the proxy. */
    kubeconfig,
    /**
     * The options of a gateway whose calls a test counts. Its watches outlast the tests, because renewing one sends up
     * to three calls at a moment that no test controls, two of them into the namespace that was last written to.
     */
    quietOptions: { kubeconfig, watchSeconds: 600 },
    calls: [],
    intercept: undefined,
    /** The open watches of one kind, or of all. */
    watches: (plural = '') => [...open].filter((call) => call.watch && call.path.endsWith(plural)),
  };
  return proxy;
}

/** Lets no event through a fault proxy's watches of one kind, or of all. Returns the function that ends this. */
export function holdWatches(proxy, plural = '') {
  for (const watch of proxy.watches(plural)) watch.silence();
  proxy.intercept = (call) => call.watch && call.path.endsWith(plural) && call.cut();
  return () => {
    proxy.intercept = undefined;
    for (const watch of proxy.watches(plural)) watch.cut();
  };
}

/** Keeps the calls that pass the test from the API server until `release`, which may be called more than once. */
export function holdCalls(proxy, test) {
  const calls = [];
  let letThrough = () => {};
  const released = new Promise((resolve) => (letThrough = resolve));
  proxy.intercept = (call) => test(call) && calls.push(call) && released;
  return {
    calls,
    release() {
      proxy.intercept = undefined;
      letThrough();
    },
  };
}
