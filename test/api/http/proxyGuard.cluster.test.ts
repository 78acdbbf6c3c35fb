// `serve` on loopback with no `--auth`, behind real proxies: the kubeconfig's rights are for its owner alone.
import { expect, test } from 'vitest';
import { sharedCluster } from '../../support/cluster.ts';
import { exec } from '../../support/exec.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { nginxBefore, traefikBefore } from '../../support/proxies.ts';

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster, { auth: undefined });
const NODES = '/v1/nodes?first=0&labelSelector=none';
const WEBSOCKETS =
  'proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;';
const curl = async (url, options) =>
  (await exec('curl', ['--disable', '--noproxy', '*', '-sw', '%{http_code}', url], options)).stdout.slice(-3);

test('curl, fetch and a WebSocket on the same machine need no token', async () => {
  expect(await curl(gateway.url + NODES)).toBe('200');
  expect((await gateway.as(undefined).rest('GET', NODES)).status).toBe(200);
  expect(await gateway.as(undefined).subscribe('ws', '{ __typename }').next()).toEqual({
    data: { __typename: 'Query' },
  });
});

test.each([
  ['a bare proxy_pass', () => nginxBefore(gateway, cluster.folder)],
  [
    'nginx with keep-alive',
    () => nginxBefore(gateway, cluster.folder, 'proxy_http_version 1.1; proxy_set_header Connection "";'),
  ],
  ['nginx set up for WebSockets', () => nginxBefore(gateway, cluster.folder, WEBSOCKETS), true],
  ['Traefik', () => traefikBefore(gateway, cluster.folder), true],
  ['Traefik that rewrites Host', () => traefikBefore(gateway, cluster.folder, { passHostHeader: false }), true],
])('through %s, only a token gets in', async (_, startProxy, takesWebSockets) => {
  const url = await startProxy();
  const stranger = clientOf(url);
  // The owner's answer is kept, and would be reused before any route runs.
  for (const _time of [1, 2]) await gateway.as(undefined).rest('GET', NODES);
  expect(await stranger.rest('GET', NODES)).toMatchObject({ status: 401, text: expect.stringContaining('--auth') });
  expect((await stranger.graphql('{ __typename }')).codes).toEqual(['UNAUTHENTICATED']);
  expect((await stranger.rest('DELETE', '/v1/namespaces/default/gitjobs/none')).status).toBe(401);
  expect((await stranger.rest('GET', '/metrics')).text).not.toContain('sandbox');
  expect((await clientOf(url, cluster.tokens.admin).rest('GET', NODES)).status).toBe(200);
  if (!takesWebSockets) return;
  const socket = stranger.subscribe('ws', '{ __typename }');
  await expect.poll(() => socket.error).toMatchObject({ code: 4403 });
});

test('--auth kubeconfig lends its rights through a proxy too', async () => {
  const lending = await gatewayOn(cluster, { auth: 'kubeconfig' });
  expect(await curl((await nginxBefore(lending, cluster.folder)) + NODES)).toBe('200');
});
