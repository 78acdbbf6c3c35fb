import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';

const ORIGIN = 'https://dashboard.example.com';
const cluster = sharedCluster();
const namespace = await cluster.namespace();
const gateway = await gatewayOn(cluster, { corsOrigins: [ORIGIN] });
const stranger = gateway.as(undefined);
const gitJobs = `/v1/namespaces/${namespace}/gitjobs`;

test('probes and staleness follow the API server, with no token', async () => {
  const proxy = await faultProxy(cluster);
  proxy.intercept = (call) => call.cut();
  const own = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig, ready: false });
  const probe = (path) => own.as(undefined).rest('GET', path);
  const statuses = async () => [(await probe('/healthz')).status, (await probe('/readyz')).status];
  const stale = () => own.metric('kubegate_cache_stale_seconds', { resource: 'nodes' });
  expect(await statuses()).toEqual([200, 503]);
  expect((await probe('/readyz')).text).toMatch(/schemas are not loaded/);
  await expect.poll(() => own.metric('kubegate_upstream_requests_total', { status: 0 })).toBeGreaterThan(0);

  proxy.intercept = undefined;
  await expect.poll(statuses).toEqual([200, 200]);
  await expect.poll(() => proxy.watches('nodes')).toHaveLength(1);
  expect([await stale(), await own.metric('kubegate_cache_ready', { resource: 'nodes' })]).toEqual([0, 1]);

  proxy.intercept = (call) => call.cut();
  for (const watch of proxy.watches()) watch.cut();
  await expect.poll(stale).toBeGreaterThan(0);
  expect(await statuses()).toEqual([200, 200]);
  proxy.intercept = undefined;
  await expect.poll(stale).toBe(0);
});

describe('metrics', () => {
  async function growth(name, labels, act) {
    const before = await gateway.metric(`kubegate_${name}`, labels);
    await act();
    return (await gateway.metric(`kubegate_${name}`, labels)) - before;
  }

  test('count requests, their time, upstream calls and access decisions', async () => {
    const query = () => gateway.data('{ nodes(live: true) { totalCount } }');
    expect(await growth('http_requests_total', { route: '/graphql', method: 'POST', status: 200 }, query)).toBe(1);
    expect(await growth('http_request_duration_seconds_count', { route: '/graphql' }, query)).toBe(1);
    expect(await growth('http_request_duration_seconds_sum', { route: '/graphql' }, query)).toBeGreaterThan(0);
    expect(await growth('upstream_requests_total', { call: 'list', status: 200 }, query)).toBeGreaterThan(0);
    const nobody = gateway.as((await cluster.user()).token);
    expect(
      await growth('access_decisions_total', { outcome: 'denied' }, () => nobody.rest('GET', gitJobs)),
    ).toBeGreaterThan(0);
  });

  test('show the cache and the subscribers', async () => {
    await cluster.create(GITJOBS, { metadata: { namespace, name: 'counted' } });
    await expect
      .poll(() => gateway.metric('kubegate_cache_objects', { resource: 'gitjobs.gitjob.cattle.io' }))
      .toBeGreaterThan(0);
    const open = async () => [
      await gateway.metric('kubegate_subscribers'),
      await gateway.metric('kubegate_subscription_feeds'),
    ];
    const both = ['ws', 'sse'].map((transport) =>
      gateway.subscribe(transport, 'subscription { nodes { totalCount } }'),
    );
    await expect.poll(open).toEqual([2, 1]);
    for (const each of both) each.stop();
    await expect.poll(open).toEqual([0, 0]);
  });

  test("have no label that holds a caller's text", async () => {
    const mark = unique('mark');
    for (const path of [`/${mark}`, `/v1/${mark}`, `${gitJobs}/${mark}?${mark}`, `/assets/${mark}`, `/v1/%zz${mark}`]) {
      for (const method of ['GET', 'DELETE', 'OPTIONS']) await gateway.rest(method, path);
    }
    await gateway.graphql(`query ${mark.replace('-', '')} { node(name: "${mark}", live: true) { name } }`);
    const { text } = await stranger.rest('GET', '/metrics');
    expect(text).toContain('route="none"');
    expect(text).not.toMatch(RegExp(`${mark.slice(5)}|${namespace}`));
  });
});

describe('the request id', () => {
  test.each([
    ['a REST refusal', gateway, 'GET', `${gitJobs}/none`],
    ['a missing token', stranger, 'GET', '/v1/nodes'],
    ['an unknown route', stranger, 'GET', '/none'],
    ['a malformed URL', stranger, 'GET', '/v1/%zz'],
    ['a missing token in GraphQL', stranger, 'POST', '/graphql', { query: '{ __typename }' }],
    ['a syntax error', gateway, 'POST', '/graphql', { query: '{' }],
    ['an unknown field', gateway, 'POST', '/graphql', { query: '{ none }' }],
    ["a field's error", gateway, 'POST', '/graphql', { query: '{ nodes(labelSelector: "((") { totalCount } }' }],
  ])('is in the header, the error and the log for %s', async (_, caller, method, path, body) => {
    const ids = [];
    for (const _time of ['first', 'again']) {
      const { headers, json } = await caller.rest(method, path, { body });
      const requestId = headers.get('x-request-id');
      expect(json.requestId ?? json.errors[0].extensions.requestId).toBe(requestId);
      await expect.poll(() => gateway.logs).toContainEqual(expect.objectContaining({ requestId, msg: 'request' }));
      ids.push(requestId);
    }
    expect(new Set(ids).size).toBe(2);
  });

  test("is a proxy's own, if that is plain", async () => {
    const idFor = async (id) =>
      (await gateway.rest('GET', '/healthz', { headers: { 'x-request-id': id } })).headers.get('x-request-id');
    expect(await idFor('edge-1.a')).toBe('edge-1.a');
    expect(await idFor('a "b"')).toMatch(/^[\da-f-]{36}$/);
  });
});

describe('compression', () => {
  const query = encodeURIComponent('{ __schema { types { name } } }');

  test.each(['/openapi.json', `/graphql?query=${query}`, '/metrics'])('applies to %s on request', async (path) => {
    const get = (encoding) =>
      gateway.rest('GET', path, { headers: { 'accept-encoding': encoding, 'content-type': 'application/json' } });
    const [packed, plain] = [await get('gzip, br'), await get('identity')];
    expect([packed.status, packed.headers.get('content-encoding'), plain.headers.get('content-encoding')]).toEqual([
      200,
      'gzip',
      null,
    ]);
    expect(packed.headers.get('vary')).toMatch(/accept-encoding/i);
    expect(packed.text.slice(0, 100)).toBe(plain.text.slice(0, 100));
  });
});

describe('CORS', () => {
  const allowed = ({ headers }) => headers.get('access-control-allow-origin');

  test.each(['/graphql', `${gitJobs}/site/trigger`])('a preflight for %s needs no token', async (path) => {
    const asked = {
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization,idempotency-key',
    };
    const answer = await stranger.rest('OPTIONS', path, { headers: { ...asked, origin: ORIGIN } });
    expect([answer.status, allowed(answer)]).toEqual([204, ORIGIN]);
    expect(answer.headers.get('access-control-allow-headers')).toBe('authorization,idempotency-key');
    expect(
      allowed(await stranger.rest('OPTIONS', path, { headers: { ...asked, origin: `${ORIGIN}.test` } })),
    ).toBeNull();
  });

  test('the origin may read answers, refusals and streams', async () => {
    const headers = { origin: ORIGIN };
    const answers = [
      await gateway.rest('GET', '/v1/nodes', { headers }),
      await stranger.rest('GET', '/v1/nodes', { headers }),
      await gateway.rest('POST', '/graphql', { headers, body: { query: '{ __typename }' } }),
      await gateway.rest('POST', '/graphql', {
        headers: { ...headers, accept: 'text/event-stream' },
        body: { query: '{ __typename }' },
      }),
    ];
    expect(answers.map(allowed)).toEqual(Array(4).fill(ORIGIN));
    for (const answer of answers) expect(answer.headers.get('vary')).toMatch(/origin/i);
    const watch = request(`${gateway.url}/v1/nodes?watch=true`, {
      headers: { ...headers, authorization: `Bearer ${gateway.token}`, 'accept-encoding': 'gzip' },
    });
    const [stream] = await once(watch.end(), 'response');
    expect(`${await once(stream, 'data')}`).toMatch(/^(event|data|:)/);
    stream.destroy();
    expect(stream.headers['access-control-allow-origin']).toBe(ORIGIN);
  });
});
