// Turns a result into JSON. A large one is written over several turns of the event loop, and counted as it is written:
// escapes can make its text several times what its values were charged for.

import { limitExceeded } from '../../base/limits.ts';
import { stringifyJson } from '../../encoding/json.ts';
import { jsonChunks } from '../../encoding/jsonChunks.ts';
import type { Execution } from '../../engine/execution.ts';
import { type Budget, BYTES_PER_VALUE } from '../../query/budget.ts';

/** An answer of no more values than this is written in one go, which is faster. */
const VALUES_AT_ONCE = 120_000;

export function isLarge({ built }: Budget): boolean {
  return built > VALUES_AT_ONCE;
}

/** The body of an HTTP answer. `encode` is given pieces that end between values. */
export async function answerBytes(
  { budget, pacer, limits }: Execution,
  result: unknown,
  encode: (text: string) => Buffer = Buffer.from,
): Promise<Buffer[]> {
  if (!isLarge(budget)) return [encode(stringifyJson(result))];
  const chunks: Buffer[] = [];
  let length = 0;
  await pacer.run(
    jsonChunks(result, (text) => {
      const chunk = encode(text);
      chunks.push(chunk);
      length += chunk.length;
      if (length > 2 * limits.maxWork * BYTES_PER_VALUE) throw budget.exceed('maxWork');
      if (!budget.exceeded) budget.onGrowth?.(length);
    }),
  );
  return chunks;
}

/**
 * One message of a WebSocket or an event stream. It is one string on the heap, and so has a lower limit.
 * `complete` is given pieces that end between values.
 */
export async function messageText(
  { budget, pacer, limits }: Execution,
  result: unknown,
  complete: (text: string) => string = String,
): Promise<string> {
  let message = '';
  const add = (text: string): void => {
    message += complete(text);
    if (message.length > limits.maxMessageBytes)
      throw limitExceeded(limits, 'maxMessageBytes', 'Select less, or send it as a query over HTTP.');
  };
  if (!isLarge(budget)) add(stringifyJson(result));
  else await pacer.run(jsonChunks(result, add));
  return message;
}
