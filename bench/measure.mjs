// Ways to time things.
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import { request } from 'undici';

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);

export async function msOf(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Gives the results of running it so many times, one after the other. */
export async function repeat(times, work) {
  const results = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}

export async function until(holds) {
  for (const deadline = Date.now() + 120_000; !(await holds()); await sleep(5)) {
    if (Date.now() > deadline) throw new Error(`Still not true after two minutes: ${holds}`);
  }
}

/** Answers a second on 16 connections, after a warm-up. An answer that falls short of `bytes` fails the run. */
export async function rate({ url, headers, body, bytes }, seconds = 10) {
  let wrong = 0;
  const run = (duration) =>
    autocannon({
      ...{ url, headers, duration, connections: 16, timeout: 60, method: body ? 'POST' : 'GET' },
      requests: [typeof body === 'function' ? { setupRequest: (sent) => ({ ...sent, body: body() }) } : { body }],
      setupClient: (client) =>
        client.on('response', (status, length) => {
          if (status !== 200 || length < bytes * 0.98) wrong++;
        }),
    });
  await run(3);
  const { requests, duration, errors } = await run(seconds);
  if (wrong + errors > 0) throw new Error(`${url}: ${wrong} wrong answers and ${errors} errors`);
  return requests.total / duration;
}

/** The longest that another request had to wait during the work. */
export async function longestStall({ url }, work) {
  let [running, longest] = [true, 0];
  const pinging = (async () => {
    for (; running; await sleep(2))
      longest = Math.max(longest, await msOf(async () => (await request(`${url}/healthz`)).body.dump()));
  })();
  await work().finally(() => {
    running = false;
  });
  await pinging;
  return longest;
}
