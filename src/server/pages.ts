import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';

const ROOT = fileURLToPath(new URL('../../dist/public', import.meta.url));

/** The dashboard at `/`, and the files of both pages. They hold no data, so they need no token. */
export async function pageRoutes(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, { root: ROOT, wildcard: false });
}

export function sendGraphiql(reply: FastifyReply): FastifyReply {
  return reply.header('vary', 'accept').sendFile('graphiql.html');
}
