// The peer: GraphQL Mesh's OpenAPI loader, under the same Apollo Server, Fastify and graphql-jit as the gateway.
import { readFileSync } from 'node:fs';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginCacheControlDisabled } from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import { loadGraphQLSchemaFromOpenAPI } from '@omnigraph/openapi';
import Fastify from 'fastify';
import { compileQuery } from 'graphql-jit';
import { Agent, fetch as pooledFetch } from 'undici';

const { server, certFile, token } = JSON.parse(process.env.CLUSTER);
const dispatcher = new Agent({ connect: { ca: readFileSync(certFile) }, keepAliveTimeout: 30_000 });

const schema = await loadGraphQLSchemaFromOpenAPI('kubernetes', {
  source: `${server}/openapi/v2`,
  endpoint: server,
  fetch: (url, init) => pooledFetch(url, { ...init, dispatcher }),
  schemaHeaders: { authorization: `Bearer ${token}` },
  // On loopback, compression only costs time.
  operationHeaders: { authorization: '{context.authorization}', 'accept-encoding': 'identity' },
});

const compiled = new WeakMap();
const apollo = new ApolloServer({
  gateway: {
    onSchemaLoadOrUpdate(listener) {
      listener({ apiSchema: schema, coreSupergraphSdl: '' });
      return () => {};
    },
    load: async () => ({
      async executor({ document, request, context }) {
        if (!compiled.has(document)) compiled.set(document, compileQuery(schema, document));
        return compiled.get(document).query(undefined, context, request.variables);
      },
    }),
    stop: async () => {},
  },
  includeStacktraceInErrorResponses: false,
  plugins: [ApolloServerPluginCacheControlDisabled()],
});
await apollo.start();

const app = Fastify();
app.post(
  '/graphql',
  fastifyApolloHandler(apollo, { context: async ({ headers }) => ({ authorization: headers.authorization }) }),
);
console.error(JSON.stringify({ url: await app.listen({ host: '127.0.0.1', port: 0 }), msg: 'ready' }));
