import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 5;

/**
 * A body's chunks, with a turn of the event loop after each few milliseconds of work on them. A fast server can have
 * megabytes waiting, and reading those takes nothing but promises, so every request would wait until all were parsed.
 */
export async function* paced(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let workedMs = 0;
  for await (const chunk of body) {
    const startedAt = performance.now();
    yield chunk;
    workedMs += performance.now() - startedAt;
    if (workedMs < SLICE_MS) continue;
    workedMs = 0;
    await setImmediate();
  }
}
