import { expect, test, vi } from 'vitest';
import { paced } from '../../../src/cluster/connection/paced.ts';

test('a body that is all there at once still lets the event loop turn, after each 5 ms of work', async () => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  async function* body() {
    for (const text of 'abcdef') yield Buffer.from(text);
  }
  let seen = '';
  for await (const chunk of paced(body())) {
    seen += chunk;
    now += 2;
    setImmediate(() => {
      seen += seen.endsWith('|') ? '' : '|';
    });
  }
  expect(seen).toBe('abc|def|');
});
