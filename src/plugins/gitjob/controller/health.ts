import { once } from 'node:events';
import { createServer, type Server } from 'node:http';

/** `/healthz` is 200 while the process answers, and `/readyz` while `ready` holds. */
export async function serveHealth(host: string | undefined, port: number, ready: () => boolean): Promise<Server> {
  const server = createServer(({ url }, response) => {
    if (url !== '/healthz' && url !== '/readyz') response.writeHead(404).end();
    else if (url === '/healthz' || ready()) response.end('ok\n');
    else response.writeHead(503).end('not ready\n');
  });
  await once(server.listen({ host, port }), 'listening');
  return server;
}
