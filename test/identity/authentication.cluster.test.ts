import { once } from 'node:events';
import { request } from 'undici';
import { describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { sharedCluster } from '../support/cluster.ts';
import { faultProxy } from '../support/faultProxy.ts';
import { gatewayOn } from '../support/gateway.ts';

const cluster = sharedCluster();
const proxy = await faultProxy(cluster);
const gateway = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig });
const personal = await gatewayOn(cluster, { auth: 'kubeconfig', corsOrigins: ['https://dashboard.example'] });
const NODES = '{ nodes { totalCount } }';

async function statusOf(url, headers) {
  const { statusCode, body } = await request(url, { headers });
  await body.dump();
  return statusCode;
}

async function upgradeStatus(url, headers) {
  const socket = new WebSocket(`${url}/graphql`, 'graphql-transport-ws', { headers }).on('error', () => {});
  const [status] = await Promise.race([
    once(socket, 'open').then(() => [101]),
    once(socket, 'unexpected-response').then(([, response]) => [response.statusCode]),
  ]);
  socket.terminate();
  return status;
}

describe('token mode', () => {
  const API = ['/graphql?query={__schema{types{name}}}', '/v1/nodes', '/v1/nodes?watch=true', '/openapi.json'];

  test.each([undefined, '', 'Bearer', 'Bearer ', 'Bearer wrong', 'Basic YTpi', 'Bearer a b'])(
    'Authorization %j is 401',
    async (authorization) => {
      for (const path of API) expect(await statusOf(gateway.url + path, { authorization }), path).toBe(401);
    },
  );

  test('a refusal has its code and a challenge, and nothing anonymous goes upstream', async () => {
    expect((await gateway.as(undefined).graphql(NODES)).codes).toEqual(['UNAUTHENTICATED']);
    const { json, headers } = await gateway.as('').rest('GET', '/v1/nodes');
    expect([json.code, headers.get('www-authenticate')]).toEqual(['UNAUTHENTICATED', 'Bearer']);
    expect(proxy.calls.filter(({ token }) => !token)).toEqual([]);
  });

  test.each(['bearer ', 'BEARER ', 'Bearer   '])('%j is the same as "Bearer "', async (scheme) => {
    expect(await statusOf(`${gateway.url}/v1/nodes`, { authorization: scheme + cluster.tokens.admin })).toBe(200);
  });

  test('health, metrics and the pages need no token', async () => {
    for (const path of ['/healthz', '/readyz', '/metrics', '/', '/graphql']) {
      expect(await statusOf(gateway.url + path, { accept: 'text/html' }), path).toBe(200);
    }
  });

  test('the metrics show the names of clusters and added kinds only to an accepted token', async () => {
    const fleet = await gatewayOn(cluster, { clusters: ['payments=sandbox'], resources: ['configmaps'] });
    await fleet.data('{ configMaps(first: 0) { totalCount } }');
    expect(await fleet.metric('kubegate_cache_ready', { cluster: 'payments', resource: 'configmaps' })).toBe(1);
    for (const stranger of [fleet.as(undefined), fleet.as('wrong')]) {
      expect((await stranger.rest('GET', '/metrics')).text).not.toMatch(/payments|configmaps/);
      expect(await stranger.metric('kubegate_cache_ready', { resource: 'nodes' })).toBe(1);
    }
  });

  test('a token is not sent in clear beyond loopback', async () => {
    const kubeconfig = cluster.kubeconfigFor({}, { server: 'http://cluster.invalid' });
    await expect(gatewayOn(cluster, { kubeconfig })).rejects.toThrow('would travel in clear');
  });

  test.each([undefined, '', 'wrong'])('a subscription with the token %j gets nothing', async (token) => {
    const [socket, stream] = ['ws', 'sse'].map((each) => gateway.as(token).subscribe(each, `subscription ${NODES}`));
    await expect.poll(() => socket.ended && stream.ended).toBe(true);
    expect(socket.error).toMatchObject({ code: 4403, reason: expect.stringContaining('UNAUTHENTICATED') });
    expect(stream.error.response.status).toBe(401);
    expect([...socket.messages, ...stream.messages]).toEqual([]);
  });

  test('no token reaches the log', () => {
    expect(gateway.logs.length).toBeGreaterThan(10);
    expect(JSON.stringify(gateway.logs)).not.toContain(cluster.tokens.admin);
  });
});

describe('kubeconfig mode', () => {
  test('needs no token, and treats one that is sent as token mode does', async () => {
    expect((await personal.as(undefined).graphql(NODES)).codes).toEqual([]);
    expect((await personal.as((await cluster.user()).token).graphql(NODES)).codes).toEqual(['FORBIDDEN']);
    for (const token of ['', 'wrong']) expect((await personal.as(token).graphql(NODES)).status).toBe(401);
  });

  test.each([
    [{ host: 'rebound.example' }, false],
    [{ host: '127.0.0.1.rebound.example:4000' }, false],
    [{ origin: 'https://elsewhere.example' }, false],
    [{ origin: 'http://127.0.0.1:1' }, false],
    [{ origin: 'null' }, false],
    [{ host: 'localhost:4000', origin: 'http://localhost:4000' }, true],
    [{ origin: 'https://dashboard.example' }, true],
  ])('%j is served: %s', async (headers, served) => {
    expect(await statusOf(`${personal.url}/v1/nodes`, headers)).toBe(served ? 200 : 403);
    expect(await upgradeStatus(personal.url, headers)).toBe(served ? 101 : 403);
  });

  test('does not listen beyond loopback', async () => {
    await expect(gatewayOn(cluster, { auth: 'kubeconfig', host: '0.0.0.0' })).rejects.toThrow('--auth token');
  });
});
