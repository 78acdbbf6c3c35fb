// A reused answer is sent before Fastify sees the request, and must still be what Fastify would have sent.
import { request } from 'undici';
import { describe, expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';

const ORIGIN = 'https://dashboard.example.com';
const cluster = sharedCluster();
const namespace = await cluster.namespace();
await cluster.create(GITJOBS, aGitJob(namespace, 'site', { annotations: { padding: 'x'.repeat(2000) } }));
const gateway = await gatewayOn(cluster, { auth: 'kubeconfig', corsOrigins: [ORIGIN] });
const path = `/v1/namespaces/${namespace}/gitjobs`;
const reuses = () => gateway.metric('kubegate_answers_reused_total');

const query = `{ gitJobs(namespace: "${namespace}") { items { metadata { labels annotations } } } }`;
describe.each([
  ['GraphQL', 'POST', '/graphql', { query }],
  ['REST', 'GET', `${path}?fields=metadata.labels,metadata.annotations`, undefined],
])('%s', (_, method, url, body) => {
  const ask = (headers, caller = gateway) => caller.rest(method, url, { body, headers });
  /** Gives a reused answer. */
  async function warm(headers) {
    let answer = await ask(headers);
    const before = await reuses();
    const askAgain = async () => {
      answer = await ask(headers);
      return reuses();
    };
    await expect.poll(askAgain, { interval: 1 }).toBeGreaterThan(before);
    return answer;
  }

  test.each([{ 'accept-encoding': 'identity' }, { origin: ORIGIN }])(
    'a reused answer has the headers of a new one, for %j',
    async (given) => {
      const headers = { ...given, accept: `application/json, ${unique('text/x')}` };
      const [first, reused] = [await ask(headers), await warm(headers)];
      const stable = (answer) => [...answer.headers].filter(([name]) => name !== 'date' && name !== 'x-request-id');
      expect([reused.text, stable(reused)]).toEqual([first.text, stable(first)]);
      expect(reused.headers.get('content-encoding')).toBe(given.origin ? 'gzip' : null);
      expect(reused.headers.get('access-control-allow-origin')).toBe(given.origin ?? null);

      const requestId = unique('id');
      const counted = () =>
        gateway.metric('kubegate_http_requests_total', {
          method,
          status: 200,
          route: body ? url : '/v1/namespaces/:namespace/:resource',
        });
      const before = await counted();
      expect((await ask({ ...headers, 'x-request-id': requestId })).headers.get('x-request-id')).toBe(requestId);
      expect(await counted()).toBe(before + 1);
      expect(gateway.logs).toContainEqual(expect.objectContaining({ requestId, msg: 'request', status: 200 }));
    },
  );

  test('it is not given to whoever would be refused', async () => {
    const nobody = gateway.as((await cluster.user()).token);
    await warm();
    expect((await ask({}, nobody)).text).toContain('FORBIDDEN');
    expect((await ask({}, gateway.as('wrong'))).status).toBe(401);
    expect((await ask({ 'impersonate-user': 'somebody' })).status).toBe(400);
    const headers = { host: 'elsewhere.test', accept: '*/*', ...(body && { 'content-type': 'application/json' }) };
    const rebound = await request(gateway.url + url, { method, headers, body: JSON.stringify(body) });
    expect(await rebound.body.text()).toContain('loopback Host');
  });

  test('a write is seen by the very next read, while others keep asking', async () => {
    let asking = true;
    const others = Array.from({ length: 3 }, async () => {
      while (asking) await ask();
    });
    for (let round = 0; round < 5; round++) {
      const mark = unique('mark');
      await gateway.rest('PATCH', `${path}/site`, { body: { metadata: { labels: { mark } } } });
      expect.soft((await ask()).text).toContain(mark);
    }
    asking = false;
    await Promise.all(others);
  });
});

test('who the caller is, is never answered from what another was told', async () => {
  const user = await cluster.user();
  for (let round = 0; round < 3; round++) await gateway.rest('GET', '/v1/viewer');
  expect((await gateway.as(user.token).rest('GET', '/v1/viewer')).json.username).toBe(user.username);
});
