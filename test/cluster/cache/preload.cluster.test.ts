import { expect, onTestFinished, test } from 'vitest';
import { Cache } from '../../../src/cluster/cache/cache.ts';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { NAMESPACES, NODES } from '../../../src/kube/builtins.ts';
import { serveCli } from '../../support/cli.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy, holdCalls } from '../../support/faultProxy.ts';
import { fleetOf, hang } from '../../support/fleet.ts';
import { clientOf, gatewayOn, memoryLog } from '../../support/gateway.ts';
import { eventually } from '../../support/waiting.ts';

const cluster = sharedCluster();

test('readiness waits for the preloaded kinds, which are then answered with no further list', async () => {
  const proxy = await faultProxy(cluster);
  const held = holdCalls(proxy, ({ path }) => path === '/api/v1/services');
  onTestFinished(held.release);
  const options = { resources: ['services', 'configmaps'], preload: ['jobs', 'services', 'widgets'], ready: false };
  const gateway = await gatewayOn(cluster, { ...proxy.quietOptions, ...options });
  await eventually(async () =>
    expect(await gateway.rest('GET', '/readyz')).toMatchObject({
      status: 503,
      text: 'the cache of services is not filled\n',
    }),
  );
  held.release();
  await gateway.ready();
  const cached = (resource) => gateway.metric('kubegate_cache_ready', { resource });
  expect(await Promise.all(['jobs.batch', 'services', 'configmaps', 'pods'].map(cached))).toEqual([1, 1, 0, 0]);
  const calls = () => proxy.calls.filter(({ path }) => /\/(services|jobs)$/.test(path)).length;
  const before = calls();
  await gateway.data('{ services { totalCount } jobs { totalCount } }');
  expect(calls()).toBe(before);
  expect(gateway.logs.map(({ msg }) => msg)).toContainEqual(expect.stringMatching(/^"widgets" matches no served kind/));
});

test('every cluster is preloaded, and only the default home is waited for', async () => {
  const fleet = await fleetOf({ home: cluster, near: cluster, down: cluster });
  onTestFinished(hang(fleet.proxies.down));
  const gateway = await gatewayOn(cluster, { ...fleet.options, preload: ['pods'] });
  const cached = (name) => gateway.metric('kubegate_cache_ready', { cluster: name, resource: 'pods' });
  expect([await cached('home'), await cached('down')]).toEqual([1, 0]);
  await expect.poll(() => cached('near')).toBe(1);
});

test('a preloaded kind is kept while nobody reads it', async () => {
  const preloads = ({ plural }) => plural === 'nodes';
  const cache = new Cache('test', { client: cluster.client, log: memoryLog().log, idleSeconds: 0.05, preloads });
  onTestFinished(() => cache.serve([]));
  cache.serve([NODES, NAMESPACES]);
  cache.open(NAMESPACES);
  await expect.poll(() => cache.running().map(({ ref }) => ref.plural)).toEqual(['nodes']);
});

// memory.node.test.ts has a kind that is too large from the start.
test('a kind that outgrows the heap is refused, and the rest is served', async () => {
  const group = `${unique('memory')}.example.com`;
  const BLOBS = ref(`${group}/v1`, 'Blob', 'blobs');
  const schema = {
    openAPIV3Schema: { type: 'object', properties: { texts: { type: 'array', items: { type: 'string' } } } },
  };
  await installCrd(cluster.client, {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `blobs.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Blob', plural: 'blobs' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  });
  onTestFinished(() => cluster.kubectl(['delete', 'crd', `blobs.${group}`, '--wait=false']));
  const namespace = await cluster.namespace();
  const flags = ['--kubeconfig', cluster.kubeconfig, `--resources=blobs.${group}`, `--preload=blobs.${group}`];
  const cli = await serveCli(flags, { nodeFlags: ['--max-old-space-size=100'] });
  const gateway = clientOf(cli.url);
  // One character beyond Latin-1 doubles what a text takes in the heap, and so halves what the API server has to store.
  for (let at = 0; at < 40; at++) {
    const texts = Array.from({ length: 32 }, (_, part) => `${at} ${part} €`.padEnd(30_000, 'x'));
    await cluster.create(BLOBS, { metadata: { namespace, name: `blob-${at}` }, texts });
  }

  await expect.poll(() => gateway.metric('kubegate_cache_too_large', { resource: `blobs.${group}` })).toBe(1);
  const { status, json } = await gateway.rest('GET', `/v1/blobs.${group}`);
  expect([status, json.detail]).toEqual([503, expect.stringContaining(`The blobs.${group} do not fit in memory.`)]);
  const others = ['/readyz', '/v1/nodes?first=1', `/v1/namespaces/${namespace}/blobs.${group}/blob-0?live=true`];
  for (const path of others) expect((await gateway.rest('GET', path)).status, path).toBe(200);
  expect(await gateway.metric('kubegate_cache_too_large')).toBe(1);
  expect(cli.stderr).toContain('a kind does not fit in memory');
});
