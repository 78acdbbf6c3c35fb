import { ApolloServer, type ApolloServerOptionsWithGateway, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import {
  buildSchema,
  type DocumentNode,
  type ExecutionResult,
  type GraphQLSchema,
  type OperationTypeNode,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Limits } from '../../../limits.ts';
import type { Context } from '../context.ts';
import { withLimitCodes } from './errors.ts';
import { executeOperation } from './executor.ts';

export interface RequestContext extends Context {
  /** The schema of the model that the execution reads by. */
  schema: GraphQLSchema;
  /** Shown in errors. A subscription's runs are shared, and so have none. */
  requestId?: string | undefined;
  /** Told what the request turned out to be. A result that it gives takes the place of executing. */
  intercept?(type: OperationTypeNode | undefined, query: string): ExecutionResult | undefined;
  /** Told whether the response has errors. */
  responded?(failed: boolean): void;
}

/** A parsed document, with what is compiled from it, is some hundred times the size of its text. */
const DOCUMENT_TEXT_BYTES = 256 * 1024;
const PERSISTED_QUERY_BYTES = 4 * 1024 * 1024;

/**
 * Apollo Server does the protocol, parsing and persisted queries; our executor, plugged in as its gateway, does the rest.
 * Each request brings its schema, so a reload neither disturbs requests in flight nor has Apollo check a huge schema.
 */
export async function startApollo(limits: Limits, logger: Logger): Promise<ApolloServer<RequestContext>> {
  const gateway: ApolloServerOptionsWithGateway<RequestContext>['gateway'] = {
    onSchemaLoadOrUpdate(listener) {
      listener({ apiSchema: buildSchema('type Query { unused: ID }'), coreSupergraphSdl: '' });
      return () => {};
    },
    load: async () => ({
      async executor({ document, operation, source, request, context: given }) {
        const context = given as RequestContext;
        const execution = { schema: context.schema, document, operation, variables: request.variables, context };
        return context.intercept?.(operation?.operation, source) ?? executeOperation(execution);
      },
    }),
    stop: async () => {},
  };
  const apollo = new ApolloServer<RequestContext>({
    gateway,
    logger,
    dangerouslyDisableValidation: true,
    parseOptions: { maxTokens: limits.maxTokens },
    documentStore: boundedCache<DocumentNode>(500, DOCUMENT_TEXT_BYTES, (document) => document.loc?.end ?? 1),
    persistedQueries: { cache: boundedCache<string>(5000, PERSISTED_QUERY_BYTES, (query) => query.length) },
    formatError: (formatted) => withLimitCodes(formatted, limits),
    includeStacktraceInErrorResponses: false,
    // Credentials are never cookies, and in kubeconfig mode the server refuses foreign origins outright.
    csrfPrevention: false,
    stopOnTerminationSignals: false,
    plugins: [
      REQUEST_ID_IN_ERRORS,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
}

const REQUEST_ID_IN_ERRORS: ApolloServerPlugin<RequestContext> = {
  requestDidStart: async () => ({
    async willSendResponse({ response: { body }, contextValue: { requestId, responded } }) {
      const errors = (body.kind === 'single' && body.singleResult.errors) || [];
      if (requestId) for (const { extensions = {} } of errors) extensions.requestId = requestId;
      responded?.(errors.length > 0);
    },
  }),
};

interface ApolloCache<Value> {
  get(key: string): Promise<Value | undefined>;
  set(key: string, value: Value): Promise<void>;
  delete(key: string): Promise<boolean>;
}

function boundedCache<Value extends object | string>(
  max: number,
  maxSize: number,
  sizeOf: (value: Value) => number,
): ApolloCache<Value> {
  const cache = new LRUCache<string, Value>({ max, maxSize, sizeCalculation: (value) => Math.max(1, sizeOf(value)) });
  return {
    get: async (key) => cache.get(key),
    set: async (key, value) => void cache.set(key, value),
    delete: async (key) => cache.delete(key),
  };
}
