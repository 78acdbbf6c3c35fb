import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Logger } from 'pino';
import type { Metrics } from './metrics.ts';

interface Served {
  requestId: string;
  method: string;
  route: string;
  status: number;
  ms: number;
}

/** A proxy's id is kept if it is plain enough to put in a log and a header. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
}

export function recordRequest(metrics: Metrics, log: Logger, served: Served): void {
  const { route, method, status, ms } = served;
  metrics.request(route, method, status, ms / 1000);
  const level = status >= 500 && route !== '/readyz' ? 'warn' : 'debug';
  if (log.isLevelEnabled(level)) log[level]({ ...served, ms: Math.round(ms) }, 'request');
}
