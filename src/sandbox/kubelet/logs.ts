import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:https';
import type { ObjectKey } from '../../object.ts';

/** One container's output. */
export class ContainerLog extends EventEmitter<{ line: [string]; end: [] }> {
  readonly lines: string[] = [];
  ended = false;

  write(line: string): void {
    this.lines.push(`${line}\n`);
    this.emit('line', `${line}\n`);
  }

  end(): void {
    this.ended = true;
    this.emit('end');
  }
}

/** The kubelet's `/containerLogs` endpoint, to which the API server passes `pods/log`. */
export async function serveLogs(
  { certFile, keyFile }: { certFile: string; keyFile: string },
  find: (pod: ObjectKey, container: string) => ContainerLog | undefined,
): Promise<Server> {
  const server = createServer({ cert: readFileSync(certFile), key: readFileSync(keyFile) }, (request, response) => {
    const [path = '', search] = (request.url ?? '').split('?');
    const [, route, namespace, name = '', container = ''] = path.split('/');
    const query = new URLSearchParams(search);
    const log = route === 'containerLogs' ? find({ namespace, name }, container) : undefined;
    response.setHeader('content-type', 'text/plain');
    if (!log) return void response.writeHead(400).end(`container "${container}" in pod "${name}" is waiting to start`);

    let room = Number(query.get('limitBytes') ?? Number.POSITIVE_INFINITY);
    const send = (text: string): void => {
      if (response.writableEnded) return;
      const bytes = Buffer.from(text).subarray(0, room);
      response.write(bytes);
      room -= bytes.length;
      if (room === 0) response.end();
    };
    const end = (): void => void response.end();
    const tail = Number(query.get('tailLines') ?? log.lines.length);
    response.flushHeaders();
    send(log.lines.slice(Math.max(0, log.lines.length - tail)).join(''));
    if (log.ended || query.get('follow') !== 'true') return end();
    log.setMaxListeners(0).on('line', send).on('end', end);
    response.on('close', () => log.off('line', send).off('end', end));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
