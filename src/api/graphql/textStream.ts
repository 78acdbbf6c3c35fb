import type { GraphQLFieldResolver } from 'graphql';
import { GateError, presentable } from '../../base/errors.ts';
import type { Execution } from '../../engine/execution.ts';
import type { Context } from './context.ts';
import { formatError } from './execution/errors.ts';

/**
 * The resolver of a root subscription field of type String that sends one message for each piece of text.
 *
 * Other subscriptions are queries that run again, once for all their subscribers. This one runs once, which validates
 * it and gives its arguments, and then each subscriber reads `source` under their own rights and at their own pace.
 */
export function textStream<Args>(
  source: (execution: Execution, args: Args) => AsyncIterable<string>,
): GraphQLFieldResolver<unknown, Context, Args> {
  return (_, args, { stream }, { path: { key } }) => {
    if (!stream) throw new GateError('BAD_USER_INPUT', 'Send a subscription over WebSocket or server-sent events.');
    stream.handOver = async function* (execution) {
      try {
        for await (const text of source(execution, args)) yield JSON.stringify({ data: { [key]: text } });
      } catch (error) {
        if (execution.signal.aborted) return;
        const failure = { ...formatError(presentable(error, execution.log)), path: [key] };
        yield JSON.stringify({ data: { [key]: null }, errors: [failure] });
      }
    };
    return null;
  };
}
