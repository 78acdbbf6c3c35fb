// A cluster that is busy, hung or cut off behind a proxy must not be taken for one that is down, current or empty.
import { expect, test } from 'vitest';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { sharedCluster } from '../support/cluster.ts';
import { faultProxy, holdCalls, holdWatches } from '../support/faultProxy.ts';
import { fleetOf, hang } from '../support/fleet.ts';
import { gatewayOn } from '../support/gateway.ts';
import { aGitJob } from '../support/objects.ts';
import { until } from '../support/waiting.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace();
await cluster.create(GITJOBS, aGitJob(namespace, 'site'));
const gitJobs = `/v1/namespaces/${namespace}/gitjobs`;

test("a proxy's own 404 is an outage, and not a kind that is missing", async () => {
  const { options, proxies } = await fleetOf({ home: cluster, away: cluster });
  const gateway = await gatewayOn(cluster, { ...options, auth: 'kubeconfig' });
  const owner = gateway.as(undefined);
  const everywhere = async () => (await owner.rest('GET', `${gitJobs}?clusters=*&fields=_cluster,name`)).json.items;
  const both = ['away', 'home'].map((_cluster) => ({ _cluster, name: 'site' }));
  expect(await everywhere()).toEqual(both);
  proxies.away.intercept = (call) => call.noRoute();
  for (const watch of proxies.away.watches()) watch.cut();
  for (const [method, query] of [
    ['GET', '&live'],
    ['DELETE', ''],
  ]) {
    expect((await owner.rest(method, `${gitJobs}/site?cluster=away${query}`)).status).toBe(503);
  }
  await expect.poll(() => owner.metric('kubegate_cluster_reachable', { cluster: 'away' })).toBe(0);
  await until(() => gateway.logs.some(({ resource, problem }) => /^gitjobs/.test(resource) && /404/.test(problem)));
  expect(await everywhere()).toEqual(both);
  expect(
    (await owner.rest('GET', `${gitJobs}?clusters=*&fields=name`)).headers.get('kubegate-stale-since'),
  ).toBeTruthy();
});

test("a wait outlasts a proxy's own 404", async () => {
  const proxy = await faultProxy(cluster);
  const owner = (await gatewayOn(cluster, { ...proxy.quietOptions, auth: 'kubeconfig' })).as(undefined);
  const waiting = owner.rest('GET', `${gitJobs}/site?wait=60&for=jsonpath={.metadata.labels.done}=yes`);
  await expect.poll(() => owner.metric('kubegate_subscribers')).toBe(1);
  let refused = 0;
  proxy.intercept = (call) => call.path.includes('/gitjobs') && ++refused && call.noRoute();
  for (const watch of proxy.watches('gitjobs')) watch.cut();
  await until(() => refused > 2);
  proxy.intercept = undefined;
  await cluster.patch(GITJOBS, { namespace, name: 'site' }, { metadata: { labels: { done: 'yes' } } });
  expect((await waiting).status).toBe(200);
});

test('a probe that gets no answer refuses no write', async () => {
  const { options, proxies } = await fleetOf({ home: cluster });
  const gateway = await gatewayOn(cluster, options);
  const probes = holdCalls(proxies.home, ({ path }) => path === '/version');
  await expect.poll(() => probes.calls.length).toBe(2);
  const body = { metadata: { labels: { busy: 'yes' } } };
  expect((await gateway.rest('PATCH', `${gitJobs}/site`, { body })).status).toBe(200);
  expect(gateway.logs.filter(({ msg }) => msg === 'cluster unreachable')).toEqual([]);
  probes.release();
});

test('what the owner reads without an access review is marked stale, though no watch has broken', async () => {
  const proxy = await faultProxy(cluster);
  const owner = (await gatewayOn(cluster, { ...proxy.quietOptions, auth: 'kubeconfig' })).as(undefined);
  const mark = async () => (await owner.rest('GET', `${gitJobs}/site`)).headers.get('kubegate-stale-since');
  for (const _ of [1, 2, 3]) expect(await mark()).toBeNull();
  const resume = hang(proxy);
  await expect.poll(mark).not.toBeNull();
  resume();
  await expect.poll(mark).toBeNull();
});

test('a stale cache does not say that an object is gone', async () => {
  const proxy = await faultProxy(cluster);
  const gateway = await gatewayOn(cluster, proxy.quietOptions);
  holdWatches(proxy, 'gitjobs');
  for (const watch of proxy.watches('gitjobs')) watch.cut();
  await expect.poll(async () => (await gateway.rest('GET', gitJobs)).headers.has('kubegate-stale-since')).toBe(true);
  await cluster.create(GITJOBS, aGitJob(namespace, 'new'));
  expect((await gateway.rest('GET', `${gitJobs}/new`)).status).toBe(200);
  expect((await gateway.rest('GET', `${gitJobs}/none`)).status).toBe(404);
});

test('a kind of --resources is unavailable, not unknown, until the cluster has been read', async () => {
  const proxy = await faultProxy(cluster);
  proxy.intercept = (call) => call.cut();
  const options = { kubeconfig: proxy.kubeconfig, auth: 'kubeconfig', resources: ['deployments.apps'], ready: false };
  const owner = (await gatewayOn(cluster, options)).as(undefined);
  const path = `/v1/namespaces/${namespace}/deployments.apps/web`;
  const query = `{ deployments(namespace: "${namespace}") { totalCount } }`;
  const waiting = owner.subscribe('ws', `subscription ${query}`);
  for (const [method, url] of [
    ['GET', path],
    ['DELETE', path],
    ['GET', '/openapi.json'],
  ]) {
    expect((await owner.rest(method, url)).status, url).toBe(503);
  }
  for (const each of [query, '{ __schema { types { name } } }']) {
    expect(await owner.graphql(each)).toMatchObject({ status: 503, codes: ['UNAVAILABLE'] });
  }
  expect((await owner.rest('GET', '/v1/widgets.acme.io')).status).toBe(404);
  expect((await waiting.next()).errors).toMatchObject([{ extensions: { code: 'UNAVAILABLE' } }]);
  proxy.intercept = undefined;
  await expect.poll(() => waiting.messages.at(-1)).toEqual({ data: { deployments: { totalCount: 0 } } });
  expect((await owner.rest('GET', path)).status).toBe(404);
});
