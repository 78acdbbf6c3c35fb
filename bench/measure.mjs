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

/** Runs the named measurements in turn, three times over, so that a slow spell of the machine does not fall on one of them. */
export async function mediansInTurn(measurements) {
  const entries = Object.entries(measurements);
  const rounds = await repeat(3, () => repeat(entries.length, (index) => entries[index][1]()));
  return Object.fromEntries(entries.map(([name], index) => [name, median(rounds.map((round) => round[index]))]));
}

export async function until(holds) {
  for (const deadline = Date.now() + 300_000; !(await holds()); await sleep(5)) {
    if (Date.now() > deadline) throw new Error(`Still not true after five minutes: ${holds}`);
  }
}

/**
 * Answers a second on 16 connections, after a warm-up. `body` or `path` may be a function, for a request that never
 * repeats. An answer that is not a 200, or that has GraphQL errors, fails the run.
 */
export async function rate({ url, headers, body, path }, seconds = 3) {
  const varies = typeof body === 'function' || path !== undefined;
  const setupRequest = (sent) => ({ ...sent, ...(path ? { path: path() } : { body: body() }) });
  // Errors come first in an answer, and the text of a compressed one says nothing either way.
  const verifyBody = (text) => !text.startsWith('{"errors"');
  const run = (duration) =>
    autocannon({
      ...{ url, headers, duration, verifyBody, connections: 16, timeout: 120, method: body ? 'POST' : 'GET' },
      requests: [varies ? { setupRequest } : { body }],
    });
  const warmUp = await run(1);
  const measured = await run(seconds);
  const wrong = [warmUp, measured].reduce(
    (sum, { non2xx, mismatches, errors }) => sum + non2xx + mismatches + errors,
    0,
  );
  if (wrong > 0) throw new Error(`${url}: ${wrong} wrong answers`);
  // A peer that answers only a few times a second gets the time for a fair count.
  return measured.requests.total < 50 && seconds < 40
    ? rate({ url, headers, body, path }, seconds * 4)
    : measured.requests.total / measured.duration;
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
