// Another caller, who asks again and again and never the same query. It has a thread of its own, so that its waits
// are the gateway's doing and not that of the code that makes the trouble.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { request } from 'undici';

/** Gives the work's result, with the bystander's longest wait and the gateway's largest RSS meanwhile. */
export async function besideBystander(gateway, work) {
  const bystander = new Worker(new URL(import.meta.url), {
    workerData: { url: gateway.url, headers: gateway.headers },
    execArgv: [],
  });
  const report = async () => (await once(bystander, 'message'))[0];
  let rssMb = 0;
  const sampling = setInterval(() => {
    rssMb = Math.max(rssMb, gateway.rssMb());
  }, 50);
  try {
    await report();
    const longestWait = report();
    const result = await Promise.race([work(gateway), longestWait, gateway.crashed]);
    bystander.postMessage('stop');
    return { waitMs: await longestWait, rssMb, ...result };
  } finally {
    clearInterval(sampling);
    await bystander.terminate();
  }
}

async function keepAsking({ url, headers }) {
  const query = 'query($name: String!) { node(name: $name) { name } }';
  async function ask(serial) {
    const startedAt = performance.now();
    const body = JSON.stringify({ query, variables: { name: `n${serial}` } });
    const answer = await request(`${url}/graphql`, { method: 'POST', headers, body });
    assert.equal((await answer.body.json()).errors, undefined);
    return performance.now() - startedAt;
  }
  let [asking, longest] = [true, 0];
  parentPort.once('message', () => {
    asking = false;
  });
  await ask(0);
  parentPort.postMessage('ready');
  for (let serial = 1; asking; await sleep(10)) longest = Math.max(longest, await ask(serial++));
  parentPort.postMessage(longest);
}

if (!isMainThread) await keepAsking(workerData);
