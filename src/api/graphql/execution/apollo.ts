// Every operation that is executed, on any transport, comes through Apollo Server. It does GraphQL over HTTP, persisted
// queries, parsing and the choice of the operation, and has the one cache of documents. A plug-in takes the operation
// from it at the point where it would execute, and executor.ts does the rest. So each request can bring its own schema,
// which a reload neither disturbs nor has Apollo check, and a large result never passes through Apollo, which would
// format and serialize it in one go.

import {
  ApolloServer,
  type ApolloServerPlugin,
  type GraphQLRequest,
  HeaderMap,
  type HTTPGraphQLRequest,
} from '@apollo/server';
import { ApolloServerErrorCode } from '@apollo/server/errors';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import {
  type DocumentNode,
  GraphQLError,
  type GraphQLFormattedError,
  Lexer,
  OperationTypeNode,
  type Source,
  TokenKind,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { type Limits, limitExceeded } from '../../../base/limits.ts';
import { isJsonObject, own, valueAt } from '../../../kube/object.ts';
import { formatError } from './errors.ts';
import type { ParsedOperation } from './executor.ts';
import { checkComments } from './measure.ts';
import { documentBytes } from './prepare.ts';

export interface Accepted {
  parsed: ParsedOperation;
  variables: unknown;
}

export type Reading = Accepted | { errors: readonly GraphQLFormattedError[] };

/** With the status and the headers that the protocol asks for. */
export type HttpReading = Reading & { status: number; headers: Record<string, string> };

interface Handover {
  accept(accepted: Accepted): void;
}

const DOCUMENT_CACHE_BYTES = 24 * 1024 * 1024;
const PERSISTED_QUERY_BYTES = 4 * 1024 * 1024;

export class Protocol {
  readonly #apollo: ApolloServer<Handover>;
  readonly #limits: Limits;

  static async start(limits: Limits, logger: Logger): Promise<Protocol> {
    const apollo = new ApolloServer<Handover>({
      typeDefs: 'type Query { unused: ID }',
      logger,
      dangerouslyDisableValidation: true,
      parseOptions: { maxTokens: limits.maxTokens },
      documentStore: boundedCache<DocumentNode>(500, DOCUMENT_CACHE_BYTES, documentBytes),
      persistedQueries: { cache: boundedCache<string>(5000, PERSISTED_QUERY_BYTES, (query) => query.length) },
      formatError: (formatted, error) => withOurCode(formatted, error, limits),
      includeStacktraceInErrorResponses: false,
      // Credentials are never cookies, and in kubeconfig mode the server refuses foreign origins outright.
      csrfPrevention: false,
      stopOnTerminationSignals: false,
      plugins: [
        HAND_OVER,
        ApolloServerPluginCacheControlDisabled(),
        ApolloServerPluginInlineTraceDisabled(),
        ApolloServerPluginLandingPageDisabled(),
        ApolloServerPluginSchemaReportingDisabled(),
        ApolloServerPluginUsageReportingDisabled(),
      ],
    });
    await apollo.start();
    return new Protocol(apollo, limits);
  }

  private constructor(apollo: ApolloServer<Handover>, limits: Limits) {
    this.#limits = limits;
    this.#apollo = apollo;
  }

  /** For a request that came in a WebSocket. */
  async read(request: Omit<GraphQLRequest, 'http'>): Promise<Reading> {
    checkComments(request.query, this.#limits);
    let accepted: Accepted | undefined;
    const { body } = await this.#apollo.executeOperation(request, {
      contextValue: { accept: (it) => (accepted = it) },
    });
    return accepted ?? { errors: (body.kind === 'single' && body.singleResult.errors) || [] };
  }

  async readHttp(
    request: Omit<HTTPGraphQLRequest, 'headers'>,
    accept?: string,
    contentType?: string,
  ): Promise<HttpReading> {
    checkComments(own(request.body, 'query'), this.#limits);
    const given = new HeaderMap();
    if (accept) given.set('accept', accept);
    if (contentType) given.set('content-type', contentType);
    let accepted: Accepted | undefined;
    const {
      status = 200,
      headers,
      body,
    } = await this.#apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { headers: given, ...request },
      context: async () => ({ accept: (it) => (accepted = it) }),
    });
    if (accepted && status === 200) return { status, headers: Object.fromEntries(headers), ...accepted };
    const errors = body.kind === 'complete' ? JSON.parse(body.string).errors : [];
    return { status, headers: Object.fromEntries(headers), errors };
  }
}

const HAND_OVER: ApolloServerPlugin<Handover> = {
  async requestDidStart({ request: { extensions, http } }) {
    // Apollo allows a GET nothing but queries, and a browser's EventSource can subscribe in no other way.
    const isGet = http?.method === 'GET';
    if (isGet) http.method = 'POST';
    // Apollo would make a cache key of anything, and fail on what has no text.
    const persisted = extensions?.persistedQuery;
    if (isJsonObject(persisted) && typeof persisted.sha256Hash !== 'string') persisted.sha256Hash = '';
    return {
      async didResolveOperation({ source, document, operation, request, contextValue }) {
        if (!operation) {
          throw new GraphQLError('operationName must name one of the operations in the document.', {
            extensions: { code: ApolloServerErrorCode.OPERATION_RESOLUTION_FAILURE, http: { status: 400 } },
          });
        }
        if (isGet && operation.operation === OperationTypeNode.MUTATION) {
          const http = { status: 405, headers: new HeaderMap([['allow', 'POST']]) };
          throw new GraphQLError('Send a mutation with POST.', {
            extensions: { code: ApolloServerErrorCode.BAD_REQUEST, http },
          });
        }
        contextValue.accept({ parsed: { source, document, operation }, variables: request.variables });
      },
      responseForOperation: async () => ({
        http: { headers: new HeaderMap() },
        body: { kind: 'single', singleResult: { data: null } },
      }),
    };
  },
};

function withOurCode(formatted: GraphQLFormattedError, error: unknown, limits: Limits): GraphQLFormattedError {
  if (!(error instanceof GraphQLError)) return formatted;
  // Apollo gives no code to a persisted query's wrong hash or version, only the status.
  if (error.extensions.code === undefined && valueAt(error.extensions, ['http', 'status']) === 400)
    return { ...formatted, extensions: { code: 'BAD_USER_INPUT' } };
  if (error.extensions.code !== ApolloServerErrorCode.GRAPHQL_PARSE_FAILED) return formatted;
  // The parser's limits come as syntax errors. Only the overflow of its stack is at no place in the text.
  if (!error.source) return formatError(limitExceeded(limits, 'maxDepth'));
  if (hasMoreTokens(error.source, limits.maxTokens)) return formatError(limitExceeded(limits, 'maxTokens'));
  return { ...formatted, message: formatted.message.slice(0, 1000) };
}

function hasMoreTokens(source: Source, most: number): boolean {
  const lexer = new Lexer(source);
  try {
    for (let count = 0; lexer.advance().kind !== TokenKind.EOF; ) if (++count > most) return true;
  } catch {
    // This is the syntax error itself, which comes before the limit does.
  }
  return false;
}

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
