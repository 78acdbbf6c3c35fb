// Turns a result into JSON. A large one is written over several turns of the event loop, and counted as it is written:
// escapes can make its text several times what its values were charged for.

import type { Account } from '../../base/account.ts';
import { limitExceeded } from '../../base/limits.ts';
import { jsonChunks, stringifyJson } from '../../encoding/json.ts';
import type { Execution } from '../../engine/execution.ts';

/** An answer that takes no more memory than this is written in one go, which is faster. */
const BYTES_AT_ONCE = 8 * 1024 * 1024;

export function isLarge({ bytes }: Account): boolean {
  return bytes > BYTES_AT_ONCE;
}

/** The body of an HTTP answer. `encode` is given pieces that end between values. */
export async function answerBytes(
  { account }: Execution,
  result: unknown,
  encode: (text: string) => Buffer = Buffer.from,
): Promise<Buffer[]> {
  if (!isLarge(account)) return [encode(stringifyJson(result))];
  const chunks: Buffer[] = [];
  // The values' own memory pays for as much text.
  let unpaid = -account.bytes;
  await account.run(
    jsonChunks(result, (text) => {
      const chunk = encode(text);
      chunks.push(chunk);
      unpaid += chunk.length;
      if (unpaid > 0) account.hold(Math.min(unpaid, chunk.length));
    }),
  );
  return chunks;
}

/**
 * One message of a WebSocket or an event stream. It is one string on the heap, and so has a lower limit.
 * `complete` is given pieces that end between values.
 */
export async function messageText(
  { account, limits }: Execution,
  result: unknown,
  complete: (text: string) => string = String,
): Promise<string> {
  let message = '';
  const add = (text: string): void => {
    message += complete(text);
    if (message.length > limits.maxMessageBytes)
      throw limitExceeded(limits, 'maxMessageBytes', 'Select less, or send it as a query over HTTP.');
  };
  if (!isLarge(account)) add(stringifyJson(result));
  else await account.run(jsonChunks(result, add));
  return message;
}
