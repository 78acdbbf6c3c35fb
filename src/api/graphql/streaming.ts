import { hash } from 'node:crypto';
import type { ApolloServer } from '@apollo/server';
import { type FormattedExecutionResult, type GraphQLFormattedError, OperationTypeNode } from 'graphql';
import type { Operation, OwnStream } from '../../engine/streams/operation.ts';
import type { Subscriber, Subscriptions } from '../../engine/streams/subscriptions.ts';
import { GateError, presentable } from '../../errors.ts';
import type { Caller } from '../../identity/caller.ts';
import { isJsonObject, type JsonObject, own } from '../../object.ts';
import { plainJson } from '../../query/plainJson.ts';
import type { StreamRun } from './context.ts';
import type { RequestContext } from './execution/apollo.ts';
import { toGraphQLError } from './execution/errors.ts';

export interface StreamRequest {
  query?: string | undefined;
  operationName?: string | undefined;
  variables?: JsonObject | undefined;
  extensions?: JsonObject | undefined;
}

export interface StreamHost {
  apollo: ApolloServer<RequestContext>;
  subscriptions: Subscriptions;
  /** For the request itself. */
  context: RequestContext;
  /** For each run of a subscription, with the schema of that moment and nothing of the request that began it. */
  sharedContext(caller: Caller): RequestContext;
  /** False for a GET. */
  mayMutate: boolean;
}

/** A request that was refused as a whole, with the errors to send. */
export class Refusal extends Error {
  readonly errors: readonly GraphQLFormattedError[];

  constructor(errors: readonly GraphQLFormattedError[]) {
    super('The request was refused.');
    this.errors = errors;
  }
}

/** A root field that fails in one of these ways will not recover by itself. */
const FINAL_CODES: unknown[] = ['FORBIDDEN', 'BAD_USER_INPUT', 'LIMIT_EXCEEDED', 'NOT_FOUND', 'UNAUTHENTICATED'];

/** The results of any operation as JSON texts, for WebSocket and SSE alike. Throws a Refusal or a GateError. */
export async function* streamResults(
  host: StreamHost,
  request: StreamRequest,
  subscriber: Subscriber,
): AsyncGenerator<string> {
  let subscription: string | undefined;
  const intercept: RequestContext['intercept'] = (type, query) => {
    if (type === OperationTypeNode.MUTATION && !host.mayMutate) {
      return { errors: [toGraphQLError(new GateError('BAD_USER_INPUT', 'Send a mutation with POST.'))] };
    }
    subscription = type === OperationTypeNode.SUBSCRIPTION ? query : undefined;
    return subscription === undefined ? undefined : { data: null };
  };
  const result = await run(host.apollo, request, { ...host.context, intercept });
  if (result.data === undefined) throw new Refusal(result.errors ?? []);
  if (subscription === undefined) return yield JSON.stringify(result);

  const variables = plainJson(request.variables ?? {}, host.context.execution.limits) as JsonObject;
  const operation = asOperation(host.apollo, host.sharedContext, {
    query: subscription,
    operationName: request.operationName,
    variables,
  });
  let ownStream: OwnStream | undefined;
  for await (const { text, last, handOver } of host.subscriptions.subscribe(operation, subscriber)) {
    ownStream = handOver;
    if (ownStream) break;
    const refused: FormattedExecutionResult | undefined = last ? JSON.parse(text) : undefined;
    if (refused && refused.data === undefined) throw new Refusal(refused.errors ?? []);
    yield text;
  }
  if (ownStream) yield* ownStream(host.context.execution);
}

function asOperation(
  apollo: StreamHost['apollo'],
  contextFor: StreamHost['sharedContext'],
  request: StreamRequest,
): Operation {
  return {
    key: `graphql ${hash('sha256', JSON.stringify(request))}`,
    async render(caller, changes) {
      const stream: StreamRun = { changes };
      const context = { ...contextFor(caller), stream };
      const { reads, log } = context.execution;
      try {
        const result = await run(apollo, request, context);
        const [root] = Object.values(result.data ?? {});
        const final = !root && result.errors?.some(({ extensions }) => FINAL_CODES.includes(extensions?.code));
        return {
          text: JSON.stringify(result),
          reads,
          last: result.data === undefined || Boolean(final || stream.handOver),
          handOver: stream.handOver,
          rows: stream.upsertedKeys && isJsonObject(root) ? rowsOf(root, [...stream.upsertedKeys]) : undefined,
        };
      } catch (error) {
        return { text: JSON.stringify({ errors: [toGraphQLError(presentable(error, log))] }), reads, last: true };
      }
    },
  };
}

/** `upserted` can be selected more than once, under aliases. */
function rowsOf(changes: JsonObject, keys: string[]): string[] {
  const lists = keys.map((key) => own(changes, key) as unknown[]);
  return (lists[0] ?? []).map((_, index) => JSON.stringify(lists.map((list) => list[index])));
}

async function run(
  apollo: StreamHost['apollo'],
  request: StreamRequest,
  contextValue: RequestContext,
): Promise<FormattedExecutionResult> {
  const { body } = await apollo.executeOperation(request, { contextValue });
  return body.kind === 'single' ? body.singleResult : body.initialResult;
}
