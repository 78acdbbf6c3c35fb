import { expect, onTestFinished, test } from 'vitest';
import { clientOf } from '../../support/gateway.ts';
import { CONFIGMAPS } from '../../support/sampleObjects.ts';
import { realNode } from '../support/node.ts';
import { installChart } from '../support/release.ts';

const { cluster, pods } = await realNode();
const namespace = await cluster.namespace('memory');
const LIMIT = 320 * 1024 * 1024;

test("the heap follows the container's limit, and a preloaded kind that is too large for it ends no pod", async () => {
  // One character beyond Latin-1 doubles what a text takes in the heap, and so halves what the API server has to store.
  for (let at = 0; at < 130; at++) {
    const data = Object.fromEntries(
      Array.from({ length: 32 }, (_, key) => [key, `${at} ${key} €`.padEnd(30_000, 'x')]),
    );
    await cluster.create(CONFIGMAPS, { metadata: { namespace, name: `large-${at}` }, data });
  }
  onTestFinished(() => cluster.kubectl(['delete', 'configmaps', '--all', '--wait=false', '--namespace', namespace]));
  const resources = { requests: { memory: '128Mi' }, limits: { memory: String(LIMIT) } };
  const values = { replicas: 1, metricsPort: 0, kinds: ['configmaps'], preload: ['pods', 'configmaps'], resources };
  const gateway = clientOf(await installChart(cluster, namespace, { gateway: values }), cluster.tokens.admin);

  const { status, json } = await gateway.rest('GET', '/v1/configmaps');
  expect([status, json.detail]).toEqual([503, expect.stringContaining('do not fit in memory')]);
  expect(await gateway.metric('kubegate_cache_too_large', { resource: 'configmaps' })).toBe(1);
  expect(await gateway.metric('kubegate_cache_ready', { resource: 'pods' })).toBe(1);
  // Node.js by itself would take half.
  const share = (await gateway.metric('kubegate_heap_limit_bytes')) / LIMIT;
  expect(share).toBeGreaterThan(0.55);
  expect(share).toBeLessThan(0.8);
  expect(await pods(namespace)).toMatchObject([{ status: { containerStatuses: [{ restartCount: 0 }] } }]);
});
