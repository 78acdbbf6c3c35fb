import type { ApolloServer } from '@apollo/server';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { GateError, presentable } from '../../errors.ts';
import type { RequestContext } from '../graphql/execution/apollo.ts';
import { Refusal, type StreamRequest, streamResults } from '../graphql/streaming.ts';
import type { Core } from './core.ts';
import { EventStream } from './eventStream.ts';
import { formatFailure } from './failures.ts';
import { originOf } from './origin.ts';

const optional = <T>(schema: z.ZodType<T>) => schema.nullish().transform((value) => value ?? undefined);
const object = z.record(z.string(), z.unknown());
const REQUEST = z.object({
  query: optional(z.string()),
  operationName: optional(z.string()),
  variables: optional(object),
  extensions: optional(object),
});

export async function serveSse(
  core: Core,
  apollo: ApolloServer<RequestContext>,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<void> {
  const { caller, method } = request;
  const body = parametersOf(request);
  const origin = originOf(request, reply);
  const host = {
    apollo,
    subscriptions: core.engine.subscriptions,
    context: core.context(caller, origin),
    sharedContext: core.sharedContext,
    mayMutate: method === 'POST',
  };
  const events = new EventStream(reply, core.engine.closing);
  const fail = (error: unknown): void => {
    const errors =
      error instanceof Refusal ? error.errors : [formatFailure(presentable(error, request.log), request.id)];
    events.end({ event: 'next', data: JSON.stringify({ errors }) });
  };
  try {
    for await (const text of streamResults(host, body, {
      caller,
      log: request.log,
      signal: origin.signal(),
      drop: fail,
    }))
      await events.send('next', text);
    events.end();
  } catch (error) {
    fail(error);
  }
}

function parametersOf({ method, body, query }: FastifyRequest): StreamRequest {
  try {
    if (method === 'POST') return REQUEST.parse(body);
    const { variables, extensions, ...rest } = query as Record<string, string>;
    return REQUEST.parse({
      ...rest,
      variables: JSON.parse(variables || 'null'),
      extensions: JSON.parse(extensions || 'null'),
    });
  } catch {
    throw new GateError(
      'BAD_USER_INPUT',
      'query and operationName must be strings; variables and extensions, JSON objects.',
    );
  }
}
