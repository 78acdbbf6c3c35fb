import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { GateError, hasCode, presentable } from '../../base/errors.ts';
import { isJsonObject, type JsonObject } from '../../kube/object.ts';
import type { Core } from '../core.ts';
import type { Protocol } from '../graphql/execution/apollo.ts';
import { Refusal, type StreamRequest, streamResults } from '../graphql/streaming.ts';
import { EventStream } from './eventStream.ts';
import { formatFailure } from './failures.ts';
import { parseBody } from './graphqlBody.ts';
import { withExecution } from './origin.ts';

const optional = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);
/** Not `z.record`, which copies the object and leaves out a key named `__proto__`. */
const object = z.custom<JsonObject>(isJsonObject);
const REQUEST = z.object({
  query: optional(z.string()),
  operationName: optional(z.string()),
  variables: optional(object),
  extensions: optional(object),
});

export function serveSse(core: Core, protocol: Protocol, request: FastifyRequest, reply: FastifyReply): Promise<void> {
  return withExecution(core, request, reply, async (context) => {
    const { caller, method, log } = request;
    let events: EventStream | undefined;
    const fail = (error: unknown): void => {
      const errors = error instanceof Refusal ? error.errors : [formatFailure(presentable(error, log), request.id)];
      events ??= new EventStream(reply, core);
      events.end({ event: 'next', data: JSON.stringify({ errors }) });
    };
    try {
      const parameters = parametersOf(request, parseBody(request, context.execution.account));
      const host = {
        protocol,
        subscriptions: core.subscriptions,
        context,
        sharedContext: core.sharedContext,
        rows: core.rows,
        mayMutate: method === 'POST',
      };
      events = new EventStream(reply, core);
      if (method === 'HEAD') return;
      for await (const text of streamResults(host, parameters, {
        caller,
        log,
        signal: context.execution.signal,
        drop: fail,
      }))
        await events.send('next', text);
      events.end();
    } catch (error) {
      // A request that cannot be read is an HTTP error. A limit is an event, or clients would reconnect to meet it again.
      if (!events && !hasCode(error, 'LIMIT_EXCEEDED')) throw error;
      fail(error);
    }
  });
}

function parametersOf({ method, query }: FastifyRequest, body: unknown): StreamRequest {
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
