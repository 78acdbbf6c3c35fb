// Steady mixed use with nothing that repeats, to show that memory stays flat.
import { setTimeout as sleep } from 'node:timers/promises';
import { whileChanging } from './data.mjs';
import { median, repeat } from './measure.mjs';
import { nodeName } from './objects.mjs';
import { OURS, unrepeated } from './queries.mjs';
import { FILL } from './scale.mjs';
import { PODS_BY_RESTARTS, searchPieces } from './screens.mjs';
import { subscribe } from './subscribers.mjs';

/** Gives the median RSS of each minute, and how much was done. */
export async function soak({ plane, gateway }, size, minutes) {
  const newPiece = searchPieces(size.pods);
  const path = '/api/v1/namespaces/default/serviceaccounts/reader/token';
  const newToken = async () => (await plane.client.json({ method: 'POST', path, body: { spec: {} } })).status.token;
  let token = await newToken();
  let running = true;
  const done = { tokens: 0, queries: 0, connections: 0 };
  async function every(ms, counter, work) {
    for (; running; await sleep(ms)) await work(done[counter]++);
  }

  await gateway.data(FILL);
  return whileChanging(plane, size, async () => {
    const users = Promise.all([
      every(200, 'tokens', async () => {
        token = await newToken();
      }),
      every(5, 'queries', () => gateway.data(OURS, unrepeated(), token)),
      every(20, 'queries', (count) =>
        gateway.data(
          `{ a${count}: node(name: "${nodeName(count % size.nodes)}") { name pods { items { name phase } } } }`,
          {},
          token,
        ),
      ),
      every(100, 'queries', () => gateway.data(PODS_BY_RESTARTS, {}, token)),
      every(100, 'queries', () =>
        gateway.data(`{ pods(search: "${newPiece()}", first: 20) { totalCount items { name } } }`, {}, token),
      ),
      every(50, 'connections', async (count) => {
        const query = `subscription { a${count}: nodes(first: 10) { items { name status { conditions { lastHeartbeatTime } } } } }`;
        setTimeout(await subscribe(gateway, token, query), 1000);
      }),
    ]);
    const sampling = repeat(minutes, async () => median(await repeat(60, () => sleep(1000).then(gateway.rssMb))));
    const rssMb = await Promise.race([sampling, users]);
    running = false;
    await users;
    return { rssMb, ...done };
  });
}
