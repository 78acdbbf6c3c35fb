// A release of its own, because replacing the shared gateway would end the other tests' waits.
import { readFileSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { JOBS } from '../../../src/kube/builtins.ts';
import { curl } from '../../support/curl.ts';
import { until } from '../../support/waiting.ts';
import { collectionOf, manifestOf, realNode, shell } from '../support/node.ts';
import { installChart } from '../support/release.ts';

const { cluster, pods } = await realNode();
const [home, namespace] = await Promise.all([cluster.namespace('upgraded'), cluster.namespace('work')]);
const answerFile = join(cluster.folder, `${home}-answer.json`);
const token = cluster.tokens.admin;
const install = (revision) =>
  installChart(cluster, home, { gateway: { writable: ['jobs.batch'], podAnnotations: { revision } } });

/** Reads until the signal aborts, and gives each outcome. Node's own client never repeats a request. */
async function readSteadily(url, { keepAlive, pauseMs }, signal) {
  const options = { agent: new Agent({ keepAlive }), headers: { authorization: `Bearer ${token}` } };
  const outcomes = [];
  for (; !signal.aborted; await pause(pauseMs, signal)) {
    const outcome = await new Promise((resolve) => {
      const fail = (error) => resolve(`${error.code} with keepAlive ${keepAlive}, at ${new Date().toISOString()}`);
      get(url, options, (response) => {
        response.on('error', fail).on('end', () => resolve(response.statusCode));
        response.resume();
      }).on('error', fail);
    });
    outcomes.push(outcome);
  }
  options.agent.destroy();
  return outcomes;
}

test('an upgrade fails no read, and a wait that it interrupts goes on with no second run', async ({
  onTestFinished,
}) => {
  const url = await install('1');
  const oldPods = (await pods(home)).map(({ metadata }) => metadata.name);
  expect(oldPods).toHaveLength(2);

  const job = manifestOf('Job', 'migrate', shell('until [ -e /go ]; do sleep 0.5; done; sleep 2'));
  const waiting = curl({ url, token }, 'POST', `${collectionOf(namespace, job)}?wait=280`, {
    body: { ...job, metadata: { generateName: 'migrate-' } },
    headers: { 'idempotency-key': 'build-1' },
    // On standard output, the answer to each try would follow the one before.
    flags: ['--retry', '3', '--output', answerFile],
  });
  const worker = await until(async () => (await pods(namespace)).find(({ status }) => status.phase === 'Running'));

  const upgraded = new AbortController();
  onTestFinished(() => upgraded.abort());
  // A kept-alive connection stays with its pod after the Service has dropped that pod, and a new one does not.
  const readers = [
    { keepAlive: false, pauseMs: 100 },
    ...[5, 20, 20, 50, 50, 1000].map((pauseMs) => ({ keepAlive: true, pauseMs })),
  ].map((habit) => readSteadily(`${url}/v1/namespaces/${namespace}/pods`, habit, upgraded.signal));
  await install('2');
  await until(async () => (await pods(home)).every(({ metadata }) => !oldPods.includes(metadata.name)));
  upgraded.abort();

  const outcomes = (await Promise.all(readers)).flat();
  expect(outcomes.length).toBeGreaterThan(150);
  expect(outcomes.filter((outcome) => outcome !== 200)).toEqual([]);

  await cluster.kubectl(['exec', '-n', namespace, worker.metadata.name, '--', 'touch', '/go']);
  expect(await waiting).toMatchObject({ code: 0, status: 200 });
  expect(JSON.parse(readFileSync(answerFile, 'utf8'))).toMatchObject({ phase: 'SUCCEEDED' });
  expect(await cluster.list(JOBS, { namespace })).toMatchObject([{ status: { succeeded: 1 } }]);
});
