import { expect, test } from 'vitest';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { CRDS, NODES } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { gitJobSpec } from '../../support/sampleObjects.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('rest');
const gitJobs = `/v1/namespaces/${namespace}/gitjobs`;
const nodes = `/v1/nodes?labelSelector=${namespace}`;
const site = await cluster.create(GITJOBS, {
  metadata: { namespace, name: 'site', labels: { 'example.com/team': 'web' } },
  spec: gitJobSpec({ branch: 'main' }),
});
for (const [suffix, zone, cpu, memory] of [
  ['1', 'a', '4', '8Gi'],
  ['2', 'a', '8500m', '16Gi'],
  ['3', 'b', '16', '64Gi'],
]) {
  const labels = { [namespace]: '', 'topology.kubernetes.io/zone': zone };
  const status = {
    capacity: { cpu, memory, 'nvidia.com/gpu': suffix },
    conditions: [{ type: 'Ready', status: 'True' }],
  };
  const { metadata } = await cluster.create(NODES, { metadata: { name: `${namespace}-${suffix}`, labels }, status });
  cleanUp(() => cluster.delete(NODES, metadata));
}
const gateway = await gatewayOn(cluster);
const get = async (path) => (await gateway.rest('GET', path)).json;

test('a list gives rows of columns', async () => {
  const row = { name: 'site', namespace, createdAt: site.metadata.creationTimestamp, repo: site.spec.git.repo };
  const rest = {
    _cluster: 'sandbox',
    _updatedAt: expect.any(String),
    _updatedBy: expect.any(String),
    _health: 'PROGRESSING',
    _healthMessage: 'Waiting for a controller to start its first run.',
    paused: false,
    branch: 'main',
    revision: null,
    commit: null,
    jobStatus: null,
    runPhase: 'PENDING',
    finishedAt: null,
  };
  const list = {
    items: [{ ...row, ...rest }],
    totalCount: 1,
    pageInfo: {
      hasNextPage: false,
      hasPreviousPage: false,
      startCursor: expect.any(String),
      endCursor: expect.any(String),
    },
    skipped: [],
  };
  expect(await get(gitJobs)).toEqual(list);
  expect(await get(`/v1/gitjobs?namespaces=${namespace},none&live&onlyPermitted=true`)).toEqual(list);
  expect(await get(`/v1/gitjobs.gitjob.cattle.io?where.namespace=${namespace}&where.runPhase=pending`)).toEqual(list);
});

test.each([
  [`${gitJobs}/site`, ['gitjob', 'site', '-n', namespace]],
  [`${gitJobs}/site?live=true`, ['gitjob', 'site', '-n', namespace]],
  [`/v1/nodes/${namespace}-1`, ['node', `${namespace}-1`]],
  [`/v1/namespaces/${namespace}`, ['namespace', namespace]],
])('a get gives what kubectl does (%#)', async (path, what) => {
  expect(await get(path)).toEqual(JSON.parse(await cluster.kubectl(['get', ...what, '-o', 'json'])));
});

test('fields takes columns and paths, which keep their nesting', async () => {
  const fields =
    'zone,status.conditions.type,status.capacity.nvidia.com/gpu&fields=metadata.labels.__proto__,spec.podCIDR';
  expect((await get(`${nodes}&first=1&fields=${fields}`)).items).toEqual([
    {
      zone: 'a',
      status: { conditions: [{ type: 'Ready' }], capacity: { 'nvidia.com/gpu': '1' } },
      metadata: { labels: {} },
      spec: {},
    },
  ]);
  for (const both of ['spec.git,spec.git.repo', 'spec.git.repo,spec.git']) {
    expect((await get(`${gitJobs}?fields=${both}`)).items).toEqual([{ spec: { git: site.spec.git } }]);
  }
});

test.each([
  ['where.cpuCapacity.gte=8', '23'],
  ['where.cpuCapacity.gt=4&where.cpuCapacity.lte=8500m', '2'],
  ['where.memoryCapacity.lt=16Gi', '1'],
  ['where.zone.in=b,c', '3'],
  ['where.zone.notIn=b&where.zone.notIn=c&where.ready=true', '12'],
  ['where.internalIP.isNull', '123'],
  ['where.createdAt.gt=2001-01-01T00:00:00+02:00', '123'],
  ['fieldSelector=status.capacity.cpu=4', '1'],
  ['orderBy=zone,-cpuCapacity', '213'],
  ['orderBy=-zone&first=2&watch=false', '31'],
])('%s', async (query, expected) => {
  const { items } = await get(`${nodes}&${query}`);
  expect(items.map(({ name }) => name.at(-1)).join('')).toBe(expected);
});

test('groupBy and sum make the items tallies', async () => {
  expect(await get(`${nodes}&groupBy=zone&sum=cpuCapacity,memoryCapacity`)).toMatchObject({
    items: [
      { value: 'a', count: 2, cpuCapacity: 12.5, memoryCapacity: 24 * 2 ** 30 },
      { value: 'b', count: 1, cpuCapacity: 16, memoryCapacity: 64 * 2 ** 30 },
    ],
    totalCount: 3,
  });
  expect((await get(`${nodes}&sum=cpuCapacity,cpuCapacity`)).items).toEqual([
    { value: null, count: 3, cpuCapacity: 28.5 },
  ]);
});

test.each([
  ['limit=5', 'limit'],
  ['__proto__=1', '__proto__'],
  ['first=-1', 'first'],
  ['first=1&first=2', 'first'],
  ['after=nonsense', 'after'],
  ['live=yes', 'live'],
  ['namespaces=a', 'namespace'],
  ['where.colour=red', 'where.colour'],
  ['where.constructor=x', 'where.constructor'],
  ['where.zone.gte=a', 'where.zone.gte'],
  ['where.zone.__proto__=a', 'where.zone.__proto__'],
  ['where.ready=maybe', 'where.ready'],
  ['where.cpuCapacity=0x10', 'where.cpuCapacity'],
  ['where.createdAt.gt=01/02/2030', 'where.createdAt.gt'],
  ['where.createdAt.gt=2030-02-31', 'where.createdAt.gt'],
  ['where.createdAt.gt=2030-01-01T00:00:00', 'where.createdAt.gt'],
  ['orderBy=status', 'orderBy'],
  ['fields=status.nope', 'fields'],
  ['fields=', 'fields'],
  ['fields=status.images[0]', 'fields'],
  ['groupBy=zone&first=1', 'first'],
  ['groupBy=zone&sum=zone&where.zone=none', 'sum'],
  ['watch&orderBy=name', 'orderBy'],
])('?%s is refused by name', async (query, field) => {
  expect(await get(`${nodes}&${query}`)).toMatchObject({ status: 400, code: 'BAD_USER_INPUT', causes: [{ field }] });
});

test.each([
  ['GET', `${gitJobs}/none`, 404, 'NOT_FOUND', /GitJob .*none/],
  ['GET', '/v1/secrets', 404, 'NOT_FOUND', /--resources/],
  ['GET', '/v1/constructor', 404, 'NOT_FOUND', /not served/],
  ['GET', '/v1/gitjobs/site', 404, 'NOT_FOUND', /namespaces\/\{namespace\}/],
  ['GET', '/v1/namespaces/a/nodes', 404, 'NOT_FOUND', /\/v1\/nodes/],
  ['GET', '/v1/namespaces//gitjobs', 400, 'BAD_USER_INPUT', /namespace.*empty/],
  ['GET', '/v1/nodes/%zz', 400, 'BAD_USER_INPUT', /not a valid url/],
  ['GET', '/v2', 404, 'NOT_FOUND', /openapi.json/],
  ['DELETE', gitJobs, 405, 'BAD_USER_INPUT', /takes GET, HEAD, POST/],
  ['DELETE', `${gitJobs}/`, 400, 'BAD_USER_INPUT', /name.*empty/],
  ['DELETE', `${gitJobs}/site?dry-run=true`, 400, 'BAD_USER_INPUT', /takes dryRun/],
  ['DELETE', `/v1/nodes/${namespace}-1`, 403, 'FORBIDDEN', /--writable/],
])('%s is a problem (%#)', async (method, path, status, code, detail) => {
  const response = await gateway.rest(method, path);
  expect([response.status, response.headers.get('content-type')]).toEqual([
    status,
    'application/problem+json; charset=utf-8',
  ]);
  expect(response.json).toMatchObject({ status, code, detail: expect.stringMatching(detail) });
});

test('a DELETE does not ignore a dryRun in its body', async () => {
  const { status } = await gateway.rest('DELETE', `${gitJobs}/site`, { body: { dryRun: ['All'] } });
  expect(status).toBe(400);
  expect((await gateway.rest('DELETE', `${gitJobs}/site?dryRun=All`, { body: {} })).status).toBe(200);
  expect(await cluster.get(GITJOBS, site.metadata)).toBeDefined();
});

test('a create answers 201 and a Location that works', async () => {
  const home = `/v1/namespaces/${await cluster.namespace('rest')}/gitjobs`;
  const created = await gateway.rest('POST', home, {
    body: { metadata: { generateName: 'new-' }, spec: gitJobSpec() },
  });
  expect(created.status).toBe(201);
  expect(await get(created.headers.get('location'))).toEqual(created.json);
});

test('an ETag holds, on any replica, until what is shown changes; a write is 412, never 304', async () => {
  const home = `/v1/namespaces/${await cluster.namespace('rest')}/gitjobs`;
  const put = (branch, headers) =>
    gateway.rest('PUT', `${home}/a`, { body: { spec: gitJobSpec({ branch }) }, headers });
  await put('main');
  const replica = await gatewayOn(cluster);
  for (const path of [home, `${home}/a`]) {
    const etag = (await gateway.rest('GET', path)).headers.get('etag');
    for (const value of [etag, `"other", ${etag}`]) {
      const again = await replica.rest('GET', path, { headers: { 'if-none-match': value } });
      expect([again.status, again.text, again.headers.get('etag')]).toEqual([304, '', etag]);
    }
    await put(unique('branch'));
    expect((await gateway.rest('GET', path, { headers: { 'if-none-match': etag } })).status).toBe(200);
  }
  await put('main');
  const etag = (await gateway.rest('GET', `${home}/a`)).headers.get('etag');
  expect((await put('main', { 'if-none-match': etag })).status).toBe(412);
});

test("an ETag ends when a CRD's new schema changes an object and leaves its resourceVersion", async () => {
  const kind = ref(`${unique('etag')}.test/v1`, 'Thing', 'things');
  const name = `things.${kind.group}`;
  const versions = (colour) => [
    {
      name: 'v1',
      served: true,
      storage: true,
      schema: { openAPIV3Schema: { type: 'object', properties: { colour: { type: 'string', ...colour } } } },
    },
  ];
  const names = { kind: 'Thing', plural: 'things' };
  await installCrd(cluster.client, {
    metadata: { name },
    spec: { group: kind.group, names, scope: 'Namespaced', versions: versions() },
  });
  cleanUp(() => cluster.delete(CRDS, { name }));
  const { metadata } = await cluster.create(kind, { metadata: { namespace, name: 'a' } });
  const serving = await gatewayOn(cluster, { resources: [name] });
  const path = `/v1/namespaces/${namespace}/${name}/a`;
  const headers = { 'if-none-match': (await serving.rest('GET', path)).headers.get('etag') };
  expect((await serving.rest('GET', path, { headers })).status).toBe(304);

  await cluster.patch(CRDS, { name }, { spec: { versions: versions({ default: 'red' }) } });
  await expect
    .poll(async () => (await serving.rest('GET', path, { headers })).json)
    .toMatchObject({ colour: 'red', metadata: { resourceVersion: metadata.resourceVersion } });
});
