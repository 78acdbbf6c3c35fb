import { once } from 'node:events';
import { Agent, createServer, get } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { drain } from '../../../src/api/http/drain.ts';
import { pause } from '../../../src/base/backoff.ts';

/** A server, and a client that keeps its connection alive and gives each answer's Connection header. */
async function serve() {
  const server = createServer((_request, response) => response.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => {
    agent.destroy();
    server.close();
  });
  async function ask(path) {
    const [response] = await once(get({ host: '127.0.0.1', port: server.address().port, path, agent }), 'response');
    await once(response.resume(), 'end');
    return response.headers.connection;
  }
  return { server, ask };
}

const QUIET_MS = 20;

/** Starts a drain on a clock that the test moves. `endsAt(ms)` moves it, and gives whether the drain is then over. */
function drainByHand(server) {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  const drained = drain(server, QUIET_MS).then(() => true);
  return (ms) => {
    clock.mockReturnValue(ms);
    return Promise.race([drained, pause(3 * QUIET_MS).then(() => false)]);
  };
}

test('a drain asks kept-alive clients to reconnect, and lasts until they have stayed away', async () => {
  const { server, ask } = await serve();
  expect(await ask('/v1/pods')).toBe('keep-alive');
  const endsAt = drainByHand(server);
  expect(await endsAt(15)).toBe(false);
  expect(await ask('/v1/pods')).toBe('close');
  expect(await endsAt(34)).toBe(false);
  await ask('/readyz');
  expect(await endsAt(35)).toBe(true);
});

test('a client that never stops holds it up for five quiet periods', async () => {
  const { server, ask } = await serve();
  const endsAt = drainByHand(server);
  for (let ms = 0; ms < 100; ms += 15) {
    expect(await endsAt(ms)).toBe(false);
    await ask('/v1/pods');
  }
  expect(await endsAt(100)).toBe(true);
});
