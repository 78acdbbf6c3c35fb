import { once } from 'node:events';
import { copyFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { expect, test, vi } from 'vitest';
import { readTls } from '../../../src/api/http/tls.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { clientCertificate } from '../../support/clientCertificate.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace();
await cluster.create(GITJOBS, aGitJob(namespace, 'site'));
const gateway = await gatewayOn(cluster);
const gitJobs = `/v1/namespaces/${namespace}/gitjobs`;
const TYPENAME = '/graphql?query=%7B__typename%7D';

test.each([
  gitJobs,
  `${gitJobs}/site`,
  `${gitJobs}/none`,
  `${gitJobs}/site/runs`,
  TYPENAME,
  '/openapi.json',
  '/healthz',
])('HEAD %s is GET without the body', async (path) => {
  const shown = async (method) => {
    const { status, headers, text } = await gateway.rest(method, path, { headers: { 'accept-encoding': 'identity' } });
    return [text !== '', status, ...['content-type', 'content-length', 'etag'].map((name) => headers.get(name))];
  };
  // An answer can change between the two while the cache catches up.
  await vi.waitFor(async () => expect(await shown('HEAD')).toEqual((await shown('GET')).with(0, false)), 30_000);
});

test.each([
  [`${gitJobs}?watch`, {}],
  [`/graphql?query=${encodeURIComponent('subscription { nodes { totalCount } }')}`, { accept: 'text/event-stream' }],
  [
    `/graphql?query=${encodeURIComponent('subscription { nodes { totalCount } }')}`,
    { accept: 'application/json, text/event-stream' },
  ],
])('HEAD of the stream %s ends, and leaves no subscriber', async (path, headers) => {
  const answer = await gateway.rest('HEAD', path, { headers });
  expect([answer.status, answer.headers.get('content-type')]).toEqual([200, 'text/event-stream; charset=utf-8']);
  await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(0);
});

test.each([
  ['PUT', '/graphql', 'GET, HEAD, POST'],
  ['PATCH', gitJobs, 'GET, HEAD, POST'],
  ['POST', `${gitJobs}/site`, 'GET, HEAD, PUT, PATCH, DELETE'],
  ['GET', `${gitJobs}/site/trigger`, 'POST'],
  ['POST', '/v1/clusters', 'GET, HEAD'],
  ['DELETE', '/openapi.json', 'GET, HEAD'],
  ['PROPFIND', '/healthz', 'GET, HEAD'],
])('%s %s is 405, with Allow', async (method, path, allow) => {
  const { status, headers, json } = await gateway.rest(method, path, { body: method === 'GET' ? undefined : {} });
  expect([status, headers.get('allow'), json.detail ?? json.errors[0].message]).toEqual([
    405,
    allow,
    expect.stringContaining(allow),
  ]);
});

test.each([
  [TYPENAME, {}, ['accept', 'accept-encoding']],
  ['/graphql', { accept: 'text/html' }, ['accept', 'accept-encoding']],
  [gitJobs, {}, ['accept-encoding']],
  ['/openapi.json', {}, ['x-forwarded-prefix', 'accept-encoding']],
])('%s says what it varies by, also when it is short, plain or reused', async (path, headers, vary) => {
  for (let round = 0; round < 3; round++) {
    const answer = await gateway.rest('GET', path, { headers: { ...headers, 'accept-encoding': 'identity' } });
    expect(answer.headers.get('vary').toLowerCase().split(', ')).toEqual(vary);
  }
});

test.each([
  ['text/html, */*', 'application/json'],
  ['text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2', 'application/json'],
  ['text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8', 'text/html'],
])('a query in the URL with Accept: %s gets %s', async (accept, type) => {
  expect((await gateway.rest('GET', TYPENAME, { headers: { accept } })).headers.get('content-type')).toContain(type);
});

test("an offer to upgrade to HTTP/2, as Java's HttpClient makes, is ignored", async () => {
  const headers = {
    ...{ connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' },
    ...{ authorization: `Bearer ${gateway.token}`, 'content-type': 'application/json' },
  };
  const sent = request(`${gateway.url}/graphql`, { method: 'POST', headers }).end('{"query":"{ __typename }"}');
  expect(await text((await once(sent, 'response'))[0])).toBe('{"data":{"__typename":"Query"}}');
});

test.each([
  ['/gate/', '/gate'],
  ['/outer, /inner', '/outer/inner'],
  ['//elsewhere.test', ''],
  ['https://elsewhere.test', ''],
  ['/a/../b', ''],
  ['/\\elsewhere.test', ''],
])('X-Forwarded-Prefix: %s gives the prefix %j', async (given, prefix) => {
  const { json } = await gateway.rest('GET', '/openapi.json', { headers: { 'x-forwarded-prefix': given } });
  expect(json.servers).toEqual([{ url: prefix || '/' }]);
});

test.each([
  { version: 1, sha256Hash: '0'.repeat(64) },
  { version: 1, sha256Hash: { toString: 1 } },
  { version: 2, sha256Hash: '' },
])('the persisted query %j is bad input', async (persistedQuery) => {
  const body = { query: '{ __typename }', extensions: { persistedQuery } };
  const { status, json } = await gateway.rest('POST', '/graphql', { body });
  expect([status, json.errors[0].extensions.code]).toEqual([400, 'BAD_USER_INPUT']);
});

test.each(['ws', 'sse'])('a variable named __proto__ arrives over %s', async (transport) => {
  const query = `subscription($__proto__: String!) { gitJob(namespace: "${namespace}", name: $__proto__) { name } }`;
  const message = await gateway.subscribe(transport, query, JSON.parse('{"__proto__":"site"}')).next();
  expect(message).toEqual({ data: { gitJob: { name: 'site' } } });
});

test('metricsPort moves /metrics, and a renewed certificate is served once its key is there too', async () => {
  const [served, renewed] = ['/CN=old', '/CN=new'].map((name) =>
    clientCertificate(mkdtempSync(join(cluster.folder, 'tls-')), name),
  );
  const own = await gatewayOn(cluster, { tls: readTls(served), metricsPort: 0, ready: false });
  async function ask() {
    const socket = connect({ host: '127.0.0.1', port: new URL(own.url).port, rejectUnauthorized: false });
    await once(socket, 'secureConnect');
    const name = socket.getPeerCertificate().subject.CN;
    socket.write('GET /metrics HTTP/1.0\r\n\r\n');
    return [name, (await text(socket)).slice(0, 12)];
  }
  expect(await ask()).toEqual(['old', 'HTTP/1.1 404']);
  const metrics = clientOf(own.metricsUrl);
  expect(await metrics.metric('kubegate_http_requests_total', { status: 404 })).toBe(1);
  expect((await metrics.rest('GET', '/v1/nodes')).status).toBe(404);

  copyFileSync(renewed.cert, served.cert);
  await expect.poll(() => own.logs.some(({ msg }) => msg.includes('the earlier one stays'))).toBe(true);
  expect((await ask())[0]).toBe('old');
  copyFileSync(renewed.key, served.key);
  await expect.poll(async () => (await ask())[0]).toBe('new');
  const otherType = { cert: served.cert, key: join(cluster.folder, 'service-accounts.key') };
  expect(() => readTls(otherType)).toThrow(/not the certificate's/);
  writeFileSync(served.cert, '');
  expect(() => readTls(served)).toThrow(/empty/);
});

test.each([
  [405, `query=${encodeURIComponent('mutation { __typename }')}`],
  [400, 'query=%7B__typename%7D&variables=%5B'],
])('a GET for an event stream that cannot be served is a %i: %s', async (status, search) => {
  const answer = await gateway.rest('GET', `/graphql?${search}`, { headers: { accept: 'text/event-stream' } });
  expect([answer.status, answer.json.errors[0].extensions.code]).toEqual([status, 'BAD_USER_INPUT']);
});
