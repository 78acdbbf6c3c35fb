// Through a real Traefik that strips a path prefix, as an Ingress with a StripPrefix middleware does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';
import { TRANSPORTS } from '../../support/subscribe.ts';
import { toolPath } from '../../support/tools.ts';

const PREFIX = '/tools/kubegate';
const cluster = sharedCluster();
const [namespace, gateway, program] = await Promise.all([cluster.namespace(), gatewayOn(cluster), toolPath('traefik')]);
const origin = await startTraefik();
const client = clientOf(origin + PREFIX, gateway.token);
const atOrigin = clientOf(origin, gateway.token);

async function startTraefik() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), 'close');
  const file = join(cluster.folder, `${unique('traefik')}.yaml`);
  const http = {
    routers: { gate: { rule: `PathPrefix(\`${PREFIX}\`)`, middlewares: ['strip'], service: 'gate' } },
    middlewares: { strip: { stripPrefix: { prefixes: [PREFIX] } } },
    services: { gate: { loadBalancer: { servers: [{ url: gateway.url }] } } },
  };
  writeFileSync(file, JSON.stringify({ http }));
  const flags = [`--entryPoints.web.address=${address}`, `--providers.file.filename=${file}`];
  const quiet = ['--global.checkNewVersion=false', '--global.sendAnonymousUsage=false'];
  const child = spawn(program, [...flags, ...quiet], { stdio: 'ignore' });
  afterAll(() => void child.kill('SIGKILL'));
  const answers = () =>
    fetch(`http://${address}${PREFIX}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  await vi.waitUntil(answers, { timeout: 60_000 });
  return `http://${address}`;
}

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
