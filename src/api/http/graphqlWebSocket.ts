// graphql-ws does the protocol, over a SocketChannel. Results do not pass through it: they go straight to the socket,
// as text that all subscribers share.

import type { WebSocket } from '@fastify/websocket';
import type { FastifyRequest } from 'fastify';
import { type ExecutionArgs, parse } from 'graphql';
import { CloseCode, makeServer, type SubscribePayload } from 'graphql-ws';
import type { Logger } from 'pino';
import { type GateError, presentable } from '../../base/errors.ts';
import { turn } from '../../base/scheduler.ts';
import { jsonIn } from '../../encoding/json.ts';
import { checkJsonText, topLevelOf } from '../../encoding/jsonText.ts';
import { refuseImpersonation } from '../../identity/authenticator.ts';
import { own } from '../../kube/object.ts';
import type { Core } from '../core.ts';
import type { Protocol } from '../graphql/execution/apollo.ts';
import { streamResults } from '../graphql/streaming.ts';
import { formatFailure, streamErrors } from './failures.ts';
import { CLOSE, SocketChannel } from './socketChannel.ts';

interface Connection {
  channel: SocketChannel;
  /** What the message that is being handled takes in memory once it is parsed. */
  messageBytes: number;
}

/** graphql-ws wants a document to look at, but parsing is for the shared pipeline, with its limits. */
const STAND_IN = parse('{ __typename }');
const MAX_ENVELOPE_LENGTH = 4096;
/** How a connection is closed that would be refused again if it were tried again. */
const REFUSAL_CODES: Partial<Record<GateError['code'], number>> = {
  BAD_USER_INPUT: CloseCode.BadRequest,
  UNAUTHENTICATED: CloseCode.Forbidden,
  FORBIDDEN: CloseCode.Forbidden,
};

export function webSocketHandler(core: Core, protocol: Protocol): (socket: WebSocket, request: FastifyRequest) => void {
  const server = makeServer<Record<string, unknown>, Connection>({
    onConnect: ({ connectionParams = {}, extra }) => admit(core, extra.channel, connectionParams),
    onSubscribe({ extra }, id, payload) {
      const connection = { ...extra };
      const rootValue = asOperation((signal) => pump(core, protocol, connection, id, payload, signal));
      return { schema: core.served.schema, document: STAND_IN, rootValue };
    },
    execute: ({ rootValue }: ExecutionArgs) => rootValue as AsyncGenerator<never>,
    onError: ({ extra }, _id, _payload, [error]) => streamErrors(error?.originalError, extra.channel.request),
  });

  return (socket, request) => {
    const channel = new SocketChannel(socket, request, core);
    const connection = { channel, messageBytes: 0 };
    const onMessage = (handle: (text: string) => Promise<void>): void =>
      channel.receive((text) => {
        try {
          connection.messageBytes = checkJsonText(text, core.options.limits);
        } catch (error) {
          return refuseMessage(channel, text, presentable(error, request.log));
        }
        handle(text).catch((error) => channel.close(CloseCode.BadRequest, presentable(error, request.log)));
      });
    const closed = server.opened(
      {
        protocol: socket.protocol,
        send: (text) => channel.send(text),
        close: (code, reason) => socket.close(code, reason),
        onMessage,
      },
      connection,
    );
    socket.once('close', (code, reason) => void closed(code, String(reason)));
  };
}

/** graphql-ws keeps the parameters for as long as the socket is open, so they are emptied. */
function takeAuthorization(parameters: Record<string, unknown>): string | undefined {
  const given = Object.entries(parameters).find(([name]) => name.toLowerCase() === 'authorization')?.[1];
  for (const name of Object.keys(parameters)) delete parameters[name];
  return typeof given === 'string' ? given : undefined;
}

async function admit(core: Core, channel: SocketChannel, parameters: Record<string, unknown>): Promise<boolean> {
  const { request } = channel;
  try {
    refuseImpersonation(parameters);
    request.caller = await core.admit(takeAuthorization(parameters) ?? request.headers.authorization, request.raw);
    channel.admit();
    return true;
  } catch (error) {
    const failure = presentable(error, request.log);
    channel.close(
      failure.status === 431 ? CLOSE.tooBig : (REFUSAL_CODES[failure.code] ?? CLOSE.tryAgainLater),
      failure,
    );
    return false;
  }
}

/** A message that is too large to parse fails its own operation, if it names one, and leaves the socket's others. */
function refuseMessage(channel: SocketChannel, text: string, failure: GateError): void {
  const envelope = jsonIn(topLevelOf(text, MAX_ENVELOPE_LENGTH));
  const id = own(envelope, 'id');
  if (own(envelope, 'type') !== 'subscribe' || typeof id !== 'string') channel.close(CLOSE.tooBig, failure);
  else void channel.send(JSON.stringify({ id, type: 'error', payload: [formatFailure(failure, channel.request.id)] }));
}

async function pump(
  core: Core,
  protocol: Protocol,
  { channel, messageBytes }: Connection,
  id: string,
  { query, operationName, variables, extensions }: SubscribePayload,
  signal: AbortSignal,
): Promise<void> {
  const { caller, log, id: requestId, routeOptions } = channel.request;
  const drop = (reason: GateError): void => channel.close(CLOSE.policyViolation, reason);
  const context = core.context(caller, {
    id: requestId,
    route: routeOptions.url,
    log: log as Logger,
    signal: () => signal,
  });
  const { account } = context.execution;
  account.cutOff = () => channel.socket.terminate();
  try {
    account.hold(messageBytes);
    await caller.confirm();

    const reading = await protocol.read({
      query: query || undefined,
      operationName: operationName ?? undefined,
      variables: variables ?? undefined,
      extensions: extensions ?? undefined,
    });
    for await (const text of streamResults(core, context, reading, { caller, log, signal, drop })) {
      await turn(`messages to ${caller.id}`);
      if (signal.aborted || !channel.isOpen) return;
      await channel.send(`{"id":${JSON.stringify(id)},"type":"next","payload":${text}}`);
    }
  } finally {
    account.close();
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
