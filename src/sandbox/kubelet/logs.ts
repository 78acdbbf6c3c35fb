import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { ObjectKey } from '../../kube/object.ts';

interface Line {
  time: Date;
  /** Ends with a line break. */
  text: string;
}

/** The output of one run of a container. */
export class ContainerLog extends EventEmitter<{ line: [Line]; end: [] }> {
  readonly lines: Line[] = [];
  ended = false;

  write(text: string): void {
    const line = { time: new Date(), text: `${text}\n` };
    this.lines.push(line);
    this.emit('line', line);
  }

  end(): void {
    this.ended = true;
    this.emit('end');
  }

  tail(count: number): string {
    return this.lines
      .slice(-count)
      .map(({ text }) => text)
      .join('');
  }
}

export type FindLog = (pod: ObjectKey, container: string, previous: boolean) => ContainerLog | undefined;

/** The kubelet's `/containerLogs` endpoint, to which the API server passes `pods/log`. */
export async function serveLogs(tls: { certFile: string; keyFile: string }, find: FindLog): Promise<Server> {
  const pair = { cert: readFileSync(tls.certFile), key: readFileSync(tls.keyFile) };
  const server = createServer(pair, (request, response) => {
    const [path = '', search] = (request.url ?? '').split('?');
    const [, route, namespace, name = '', container = ''] = path.split('/');
    const query = new URLSearchParams(search);
    const previous = query.get('previous') === 'true';
    const log = route === 'containerLogs' ? find({ namespace, name }, container, previous) : undefined;
    response.setHeader('content-type', 'text/plain');
    if (log) return sendLog(log, query, response);
    const subject = `container "${container}" in pod "${name}"`;
    response
      .writeHead(400)
      .end(previous ? `previous terminated ${subject} not found` : `${subject} is waiting to start`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

function sendLog(log: ContainerLog, query: URLSearchParams, response: ServerResponse): void {
  const since = query.has('sinceSeconds')
    ? Date.now() - Number(query.get('sinceSeconds')) * 1000
    : new Date(query.get('sinceTime') ?? 0).getTime();
  let room = Number(query.get('limitBytes') ?? Number.POSITIVE_INFINITY);
  const send = ({ time, text }: Line): void => {
    if (response.writableEnded || time.getTime() < since) return;
    // The kubelet writes nine decimals.
    const stamp = query.get('timestamps') === 'true' ? time.toISOString().replace('Z', '000000Z ') : '';
    const bytes = Buffer.from(stamp + text).subarray(0, room);
    response.write(bytes);
    room -= bytes.length;
    if (room === 0) response.end();
  };
  const end = (): void => void response.end();
  const tail = Number(query.get('tailLines') ?? log.lines.length);
  response.flushHeaders();
  log.lines.slice(Math.max(0, log.lines.length - tail)).forEach(send);
  if (log.ended || query.get('follow') !== 'true') {
    end();
    return;
  }
  log.setMaxListeners(0).on('line', send).on('end', end);
  response.on('close', () => log.off('line', send).off('end', end));
}
