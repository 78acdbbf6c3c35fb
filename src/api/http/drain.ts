import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { pause } from '../../base/backoff.ts';

/** A drain lasts at most this many quiet periods, since a client that knows the pod's address may never stop. */
const MAX_QUIET_PERIODS = 5;
/** The kubelet and load balancers go on probing a pod that gets no other requests. */
const PROBE = /^\/(healthz|readyz)(\?|$)/;

/**
 * Goes on serving until no request has arrived for `quietMs`, so that a server can then close without failing one.
 *
 * A pod is told to stop before proxies learn that it is leaving, and they take longer the busier the cluster is. A
 * kept-alive connection even stays with the pod after that, and closing it would race with its next request. So each
 * answer now asks the client to reconnect, which takes it to another replica.
 */
export async function drain(server: Server, quietMs: number): Promise<void> {
  let quietAt = performance.now() + quietMs;
  const deadline = performance.now() + quietMs * MAX_QUIET_PERIODS;
  server.prependListener('request', ({ url = '' }: IncomingMessage, response: ServerResponse) => {
    response.setHeader('connection', 'close');
    if (!PROBE.test(url)) quietAt = Math.min(deadline, performance.now() + quietMs);
  });
  while (performance.now() < quietAt) await pause(quietAt - performance.now());
}
