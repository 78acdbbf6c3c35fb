import { basename, dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { packageRoot } from '../../base/version.ts';
import { LoginProvider } from '../../identity/loginProvider.ts';
import { addVary } from '../answers/answer.ts';
import type { Core } from '../core.ts';

const ROOT = join(packageRoot, 'dist', 'public');
const GRAPHIQL = 'graphiql.html';

const POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; frame-ancestors 'none'";
/** The editor writes its own style elements, and its fonts and icons are inside its stylesheet. */
const GRAPHIQL_POLICY = `${POLICY}; style-src 'self' 'unsafe-inline'; font-src data:; img-src 'self' data:`;

/** The dashboard at `/`, the files of both pages, and their sign-in settings. They hold no data, so they need no token. */
export async function pageRoutes(app: FastifyInstance, { login, issuers, engine, options }: Core): Promise<void> {
  const provider =
    login && new LoginProvider(login, issuers?.certificateAuthorityOf(login.issuer), options.log, engine.closing);
  app.get('/login.json', async (_request, reply) => reply.header('cache-control', 'no-store').send(login ?? {}));
  const secret = options.loginClientSecret;
  if (provider && secret) await app.register(async (scope) => relayRoute(scope, provider, secret));
  await app.register(fastifyStatic, {
    root: ROOT,
    wildcard: false,
    preCompressed: true,
    cacheControl: false,
    setHeaders(response, path) {
      const policy = basename(path) === GRAPHIQL ? GRAPHIQL_POLICY : POLICY;
      const signIn = provider ? `; connect-src 'self' ${provider.origins.join(' ')}` : '';
      response.setHeader('content-security-policy', policy + signIn);
      response.setHeader('vary', 'accept-encoding');
      // npm gives every packed file the same date, so an ETag could outlive an upgrade. Only the large files risk it.
      response.setHeader('cache-control', basename(dirname(path)) === 'yoga' ? 'no-cache' : 'no-store');
    },
  });
}

function relayRoute(app: FastifyInstance, provider: LoginProvider, secret: string): void {
  const reading = { parseAs: 'string', bodyLimit: 16 * 1024 } as const;
  app.addContentTypeParser('application/x-www-form-urlencoded', reading, (_request, text, done) => done(null, text));
  app.post<{ Body: string | undefined }>('/login/token', async ({ body }, reply) => {
    const { status, text } = await provider.relay(new URLSearchParams(body), secret);
    return reply.code(status).header('cache-control', 'no-store').type('application/json').send(text);
  });
}

export function sendGraphiql(reply: FastifyReply): FastifyReply {
  // The page shares its URL with the API, so the reply has a Vary already, which would replace the file's.
  addVary(reply, 'accept-encoding');
  return reply.sendFile(GRAPHIQL);
}
