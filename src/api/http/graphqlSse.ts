import type { FastifyReply, FastifyRequest } from 'fastify';
import { GateError, hasCode } from '../../base/errors.ts';
import type { Core } from '../core.ts';
import type { Protocol } from '../graphql/execution/apollo.ts';
import { streamResults } from '../graphql/streaming.ts';
import { EventStream } from './eventStream.ts';
import { streamErrors } from './failures.ts';
import { readOperation } from './graphqlBody.ts';
import { withExecution } from './origin.ts';

export function serveSse(core: Core, protocol: Protocol, request: FastifyRequest, reply: FastifyReply): Promise<void> {
  return withExecution(core, request, reply, async (context) => {
    const { caller, method, log } = request;
    let events: EventStream | undefined;
    const fail = (error: unknown): void => {
      const errors = streamErrors(error, request);
      events ??= new EventStream(reply, core);
      events.end({ event: 'next', data: JSON.stringify({ errors }) });
    };
    try {
      const reading = await readOperation(protocol, request, context.execution.account);
      const [fault] = 'errors' in reading ? reading.errors : [];
      if (fault?.extensions?.code === 'BAD_REQUEST')
        throw new GateError('BAD_USER_INPUT', fault.message, { status: reading.status });
      events = new EventStream(reply, core);
      if (method === 'HEAD') return;
      const subscriber = { caller, log, signal: context.execution.signal, drop: fail };
      for await (const text of streamResults(core, context, reading, subscriber)) await events.send('next', text);
      events.end();
    } catch (error) {
      // A request that cannot be read is an HTTP error. A limit is an event, or clients would reconnect to meet it again.
      if (!events && !hasCode(error, 'LIMIT_EXCEEDED')) throw error;
      fail(error);
    }
  });
}
