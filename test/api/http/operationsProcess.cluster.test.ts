import { readFileSync } from 'node:fs';
import { Agent, fetch as fetchWith } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { serveCli, startCli } from '../../support/cli.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { clientOf } from '../../support/gateway.ts';

const cluster = sharedCluster();
const { admin } = cluster.tokens;

test('SIGTERM lets a write finish, ends waits and streams, and exits 0 with a clean log', async () => {
  const proxy = await faultProxy(cluster);
  const cli = await serveCli(['--kubeconfig', proxy.kubeconfig, '--auth=token', '--log-level=debug']);
  const gateway = clientOf(cli.url, admin);
  const [namespace, secret, badToken] = [await cluster.namespace(), unique('secret'), unique('token')];
  const path = `/v1/namespaces/${namespace}/gitjobs`;
  const template = { spec: { containers: [{ name: 'a', image: 'a', args: [secret] }] } };
  const manifest = (name) => ({
    metadata: { name },
    spec: { git: { repo: 'https://127.0.0.1:1/a' }, jobSpec: { template } },
  });

  expect((await gateway.as(badToken).rest('GET', `/v1/nodes?token=${badToken}`)).status).toBe(401);
  expect(
    (await gateway.rest('POST', path, { body: `{"${secret}`, headers: { 'content-type': 'application/json' } })).status,
  ).toBe(400);
  expect((await gateway.rest('POST', path, { body: manifest('waited') })).status).toBe(201);
  const wait = gateway.rest('POST', `${path}/waited/trigger?wait=600`);
  const streams = ['ws', 'sse'].map((transport) =>
    gateway.subscribe(transport, 'subscription { nodes { totalCount } }'),
  );
  await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(3);
  await cli.printed(/"verb":"trigger"/);

  proxy.intercept = async ({ method, path }) => {
    if (method !== 'POST' || !path.endsWith('/gitjobs')) return;
    cli.child.kill('SIGTERM');
    await cli.printed(/shutting down/);
  };
  const write = await gateway.rest('POST', path, { body: manifest('late') });
  expect(write.status).toBe(201);
  expect(await wait).toMatchObject({ status: 503, json: { code: 'UNAVAILABLE' } });
  expect((await wait).headers.get('connection')).toBe('close');
  expect(await cli.exited).toBe(0);
  await expect.poll(() => streams.map(({ ended }) => ended)).toEqual([true, true]);

  const lines = cli.stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const line of lines) expect(Object.keys(line)).toEqual(expect.arrayContaining(['level', 'time', 'msg']));
  expect(lines.filter(({ name }) => name === 'late')).toMatchObject([
    { msg: 'mutation', verb: 'create', namespace, outcome: 'OK', requestId: write.headers.get('x-request-id') },
  ]);
  expect(cli.stdout + cli.stderr).not.toMatch(RegExp(`${admin}|${badToken}|${secret}|"stack"|\\.js:\\d`));
});

test('SIGTERM ends a gateway whose API server never answers', async () => {
  const proxy = await faultProxy(cluster);
  proxy.intercept = () => true;
  const cli = startCli(['serve', '--port=0', '--kubeconfig', proxy.kubeconfig]);
  await cli.printed(/listening at/);
  await expect.poll(() => proxy.calls.length).toBeGreaterThan(0);
  cli.child.kill('SIGTERM');
  await expect.poll(() => cli.child.exitCode).toBe(0);
});

test('with a certificate it serves HTTPS, and no plain HTTP', async () => {
  const { url } = await serveCli([
    '--kubeconfig',
    cluster.kubeconfig,
    '--tls-cert',
    cluster.certFile,
    '--tls-key',
    cluster.keyFile,
  ]);
  const dispatcher = new Agent({ connect: { ca: readFileSync(cluster.certFile) } });
  onTestFinished(() => dispatcher.destroy());
  expect(url).toMatch(/^https:/);
  expect((await fetchWith(`${url}/v1/nodes`, { dispatcher })).status).toBe(200);
  await expect(fetch(`${url.replace('https', 'http')}/healthz`)).rejects.toThrow();
});
