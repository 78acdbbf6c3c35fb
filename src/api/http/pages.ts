import { basename, dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { packageRoot } from '../../version.ts';

const ROOT = join(packageRoot, 'dist', 'public');
const GRAPHIQL = 'graphiql.html';

const POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; frame-ancestors 'none'";
/** The editor writes its own style elements, and its fonts and icons are inside its stylesheet. */
const GRAPHIQL_POLICY = `${POLICY}; style-src 'self' 'unsafe-inline'; font-src data:; img-src 'self' data:`;

/** The dashboard at `/`, and the files of both pages. They hold no data, so they need no token. */
export async function pageRoutes(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, {
    root: ROOT,
    wildcard: false,
    preCompressed: true,
    cacheControl: false,
    setHeaders(response, path) {
      response.setHeader('content-security-policy', basename(path) === GRAPHIQL ? GRAPHIQL_POLICY : POLICY);
      response.setHeader('vary', 'accept-encoding');
      // npm gives every packed file the same date, so an ETag could outlive an upgrade. Only the large files risk it.
      response.setHeader('cache-control', basename(dirname(path)) === 'yoga' ? 'no-cache' : 'no-store');
    },
  });
}

export function sendGraphiql(reply: FastifyReply): FastifyReply {
  return reply.sendFile(GRAPHIQL);
}
