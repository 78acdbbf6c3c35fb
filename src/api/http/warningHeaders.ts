import type { FastifyReply } from 'fastify';

/** By default, nginx answers 502 in place of an answer with more than 4 KiB of headers, and `Location` needs room too. */
const MAX_BYTES = 2048;
const MAX_LENGTH_OF_ONE = 1024;

/** Adds a `Warning` header for each text, in Kubernetes' form. What is not printable ASCII is percent-encoded. */
export function addWarnings(reply: FastifyReply, warnings: ReadonlySet<string>): void {
  const headers: string[] = [];
  let room = MAX_BYTES;
  for (const text of warnings) {
    const ascii = text.replace(/[^ -~]+/g, (run) =>
      Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&'),
    );
    const short = ascii.length > MAX_LENGTH_OF_ONE ? `${ascii.slice(0, MAX_LENGTH_OF_ONE)}...` : ascii;
    const header = `299 - "${short.replace(/["\\]/g, '\\$&')}"`;
    room -= `warning: ${header}\r\n`.length;
    if (room < 0) break;
    headers.push(header);
  }
  if (headers.length < warnings.size)
    headers.push(`299 - "${warnings.size - headers.length} more warnings are left out"`);
  if (headers.length > 0) reply.header('warning', headers);
}
