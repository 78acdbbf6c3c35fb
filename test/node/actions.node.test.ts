// An eviction and an undo, on real containers. No test drains the Node, which all files share.
import { test } from 'vitest';
import { ref } from '../support/cluster.ts';
import { succeeded, verdict } from '../support/objectRuns.ts';
import { until } from '../support/waiting.ts';
import { BEHAVIOURS, collectionOf, manifestOf, realNode } from './support/node.ts';

const BUDGETS = ref('policy/v1', 'PodDisruptionBudget', 'poddisruptionbudgets');
const WAIT = 'wait=240&settle=2';

const { cluster, gateway, pods } = await realNode();
const namespace = await cluster.namespace('actions');

async function deploy(name, container, query) {
  const manifest = manifestOf('Deployment', name, container);
  const path = `${collectionOf(namespace, manifest)}/${name}`;
  return { path, answer: await gateway.rest('PUT', `${path}?${query}`, { body: manifest }) };
}

test.concurrent('an eviction waits until a second pod is ready, and then until the first has stopped', async ({
  expect,
}) => {
  const { path } = await deploy('guarded', BEHAVIOURS.works, WAIT);
  const metadata = { namespace, name: 'keep-one' };
  await cluster.create(BUDGETS, { metadata, spec: { minAvailable: 1, selector: { matchLabels: { app: 'guarded' } } } });
  await until(async () => (await cluster.get(BUDGETS, metadata)).status.currentHealthy === 1);
  const names = async () => (await pods(namespace, 'guarded')).map((pod) => pod.metadata.name);
  const [first] = await names();
  const evict = (query) => gateway.rest('POST', `/v1/namespaces/${namespace}/pods/${first}/evict?${query}`);
  expect((await evict('')).json).toMatchObject({ status: 409, detail: expect.stringContaining('keep-one') });

  const evicted = evict(WAIT);
  await gateway.rest('POST', `${path}/scale`, { body: { replicas: 2 } });
  expect(verdict(await evicted)).toEqual(succeeded());
  expect(await names()).not.toContain(first);
});

test.concurrent('an undo ends a rollout whose pods never become ready', async ({ expect }) => {
  const { path } = await deploy('undone', BEHAVIOURS.works, WAIT);
  expect((await deploy('undone', BEHAVIOURS['never becomes ready'], 'wait=3')).answer.status).toBe(424);
  await until(async () => (await pods(namespace, 'undone')).length === 2);
  expect(verdict(await gateway.rest('POST', `${path}/undo?${WAIT}`))).toEqual(succeeded());
  const running = (await pods(namespace, 'undone')).filter(({ metadata }) => !metadata.deletionTimestamp);
  expect(running.map(({ spec }) => spec.containers[0].readinessProbe)).toEqual([undefined]);
});
