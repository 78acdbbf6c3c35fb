import type { IncomingHttpHeaders } from 'node:http';
import { GateError } from '../../base/errors.ts';
import { isLoopback } from '../../base/loopback.ts';

/**
 * In kubeconfig mode a request needs no token, so any web page that the user visits could act as them: by calling
 * across origins, or by pointing a name of its own at 127.0.0.1.
 */
export function refuseForeignPages(
  { host = '', origin }: IncomingHttpHeaders,
  allowedOrigins: readonly string[],
): void {
  if (!isLoopback(host.replace(/:\d+$/, ''))) {
    throw new GateError('FORBIDDEN', 'With --auth kubeconfig, only a loopback Host is served. Use --auth token.');
  }
  if (origin !== undefined && URL.parse(origin)?.host !== host.toLowerCase() && !allowedOrigins.includes(origin)) {
    throw new GateError('FORBIDDEN', 'This Origin is not allowed; --cors-origin adds origins.');
  }
}
