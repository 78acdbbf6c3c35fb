import type { ApolloServer } from '@apollo/server';
import type { WebSocket } from '@fastify/websocket';
import type { FastifyRequest } from 'fastify';
import { type ExecutionArgs, type GraphQLFormattedError, parse } from 'graphql';
import { CloseCode, type SubscribePayload } from 'graphql-ws';
import { makeHandler } from 'graphql-ws/use/@fastify/websocket';
import type { Logger } from 'pino';
import { type GateError, presentable } from '../../errors.ts';
import { refuseImpersonation } from '../../identity/authenticator.ts';
import { limitExceeded } from '../../limits.ts';
import type { RequestContext } from '../graphql/execution/apollo.ts';
import { Refusal, streamResults } from '../graphql/streaming.ts';
import type { Core } from './core.ts';
import { formatFailure } from './failures.ts';

interface Connection {
  socket: WebSocket;
  request: FastifyRequest;
}

const POLICY_VIOLATION = 1008;
const TRY_AGAIN_LATER = 1013;
/** How a connection is closed that would be refused again if it were tried again. */
const REFUSAL_CODES: Partial<Record<GateError['code'], number>> = {
  BAD_USER_INPUT: CloseCode.BadRequest,
  UNAUTHENTICATED: CloseCode.Forbidden,
  FORBIDDEN: CloseCode.Forbidden,
};

/** graphql-ws wants a document to look at, but parsing is for the shared pipeline, with its limits. */
const STAND_IN = parse('{ __typename }');

/** graphql-ws does the protocol. Results go straight to the socket, as text that all subscribers share. */
export function webSocketHandler(core: Core, apollo: ApolloServer<RequestContext>): ReturnType<typeof makeHandler> {
  return makeHandler({
    async onConnect({ connectionParams = {}, extra: { socket, request } }) {
      const given = Object.entries(connectionParams).find(([name]) => name.toLowerCase() === 'authorization')?.[1];
      try {
        refuseImpersonation(connectionParams);
        request.caller = await core.admit(
          typeof given === 'string' ? given : request.headers.authorization,
          request.raw,
        );
        return true;
      } catch (error) {
        const failure = presentable(error, request.log);
        close(socket, REFUSAL_CODES[failure.code] ?? TRY_AGAIN_LATER, failure);
        return false;
      }
    },
    onSubscribe({ extra }, id, payload) {
      const rootValue = asOperation((signal) => pump(core, apollo, extra, id, payload, signal));
      return { schema: core.served.schema, document: STAND_IN, rootValue };
    },
    execute: ({ rootValue }: ExecutionArgs) => rootValue as AsyncGenerator<never>,
    onError({ extra: { request } }, _id, _payload, [error]) {
      const cause = error?.originalError;
      return cause instanceof Refusal
        ? cause.errors
        : [formatFailure(presentable(cause, request.log), request.id) as GraphQLFormattedError];
    },
  });
}

async function pump(
  core: Core,
  apollo: ApolloServer<RequestContext>,
  { socket, request }: Connection,
  id: string,
  { query, operationName, variables, extensions }: SubscribePayload,
  signal: AbortSignal,
): Promise<void> {
  const { caller } = request;
  const { limits } = core.options;
  await caller.confirm();
  const context = core.context(caller, { id: request.id, log: request.log as Logger, signal: () => signal });
  const host = {
    apollo,
    context,
    subscriptions: core.engine.subscriptions,
    sharedContext: core.sharedContext,
    mayMutate: true,
  };
  const body = {
    query: query || undefined,
    operationName: operationName ?? undefined,
    variables: variables ?? undefined,
    extensions: extensions ?? undefined,
  };
  const drop = (reason: GateError): void => close(socket, POLICY_VIOLATION, reason);
  for await (const text of streamResults(host, body, { caller, log: request.log, signal, drop })) {
    // One socket can carry many subscriptions, each with a message on its way.
    if (socket.bufferedAmount > limits.maxUnsentBytes) drop(limitExceeded(limits, 'maxUnsentBytes'));
    if (signal.aborted || socket.readyState !== socket.OPEN) return;
    await new Promise((resolve) =>
      socket.send(`{"id":${JSON.stringify(id)},"type":"next","payload":${text}}`, resolve),
    );
  }
}

/** An iterator with no items, that ends when the work does and aborts it when the client cancels. */
function asOperation(work: (signal: AbortSignal) => Promise<void>): AsyncIterableIterator<never> {
  const cancelled = new AbortController();
  const done = { done: true, value: undefined } as const;
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    next: () => work(cancelled.signal).then(() => done),
    async return() {
      cancelled.abort();
      return done;
    },
  };
}

/** A close reason holds 123 bytes. */
function close(socket: WebSocket, code: number, failure: GateError): void {
  socket.close(code, `${failure.code}: ${failure.message}`.replace(/[^ -~]/g, '?').slice(0, 123));
}
