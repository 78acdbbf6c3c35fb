// Through a real Traefik that strips a path prefix, as an Ingress with a StripPrefix middleware does.
import { expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';
import { traefikBefore } from '../../support/proxies.ts';
import { TRANSPORTS } from '../../support/subscribe.ts';

const PREFIX = '/tools/kubegate';
const cluster = sharedCluster();
const [namespace, gateway] = await Promise.all([cluster.namespace(), gatewayOn(cluster)]);
const origin = await traefikBefore(gateway, cluster.folder, { prefix: PREFIX });
const client = clientOf(origin + PREFIX, gateway.token);
const atOrigin = clientOf(origin, gateway.token);

test('Location can be followed, with and without /clusters/{name}', async () => {
  const [{ name: home }] = (await client.data('{ clusters { name } }')).clusters;
  for (const base of ['', `/clusters/${encodeURIComponent(home)}`]) {
    const name = unique('site');
    const path = `${base}/v1/namespaces/${namespace}/gitjobs`;
    const created = await client.rest('POST', path, { body: aGitJob(namespace, name) });
    expect(created.headers.get('location')).toBe(`${PREFIX}${path}/${name}`);
    expect((await atOrigin.rest('GET', created.headers.get('location'))).json.metadata.name).toBe(name);
    const triggered = await client.rest('POST', `${path}/${name}/trigger`);
    expect((await atOrigin.rest('GET', triggered.headers.get('location'))).json.id).toBe(triggered.json.id);
  }
});

test("the OpenAPI document's server leads to the API", async () => {
  const [{ url }] = (await client.rest('GET', '/openapi.json')).json.servers;
  expect([url, (await atOrigin.rest('GET', `${url}/v1/nodes?first=1`)).status]).toEqual([PREFIX, 200]);
});

test.each(TRANSPORTS)('a subscription over %s gets each change as it comes', async (transport) => {
  const name = unique('site');
  const live = client.subscribe(
    transport,
    `subscription { gitJob(namespace: "${namespace}", name: "${name}") { name } }`,
  );
  expect((await live.next()).data).toEqual({ gitJob: null });
  await cluster.create(GITJOBS, aGitJob(namespace, name));
  expect((await live.next()).data).toEqual({ gitJob: { name } });
});

test('a REST watch is not held back', async () => {
  const headers = { authorization: `Bearer ${gateway.token}` };
  const { body } = await fetch(`${client.url}/v1/namespaces/${namespace}/gitjobs?watch&fields=name`, { headers });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  expect((await reader.read()).value).toMatch(/^event: next\ndata: \{"reset":true/);
  await reader.cancel();
});
