// The dashboard says when what it shows may be out of date, and recovers without a reload.
import { expect, test } from 'vitest';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { listOn, screenshot, signIn, startBrowser } from '../support/browser.ts';
import { sharedCluster } from '../support/cluster.ts';
import { faultProxy } from '../support/faultProxy.ts';
import { gatewayOn } from '../support/gateway.ts';

const cluster = sharedCluster();
const open = await startBrowser();

/** A page that lists one GitJob, from a gateway behind a fault proxy. */
async function watching(t) {
  const namespace = await cluster.namespace();
  const add = (name) => cluster.create(GITJOBS, { metadata: { namespace, name }, spec: { git: { repo: 'a.git' } } });
  await add('before');
  const proxy = await faultProxy(cluster);
  const gateway = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig });
  const page = await open(t, gateway.url);
  await signIn(page, cluster.tokens.admin);
  const gitJobs = listOn(page, 'GitJobs');
  const names = async () => (await gitJobs.column('Name')).map((name) => name.replace(`${namespace}/`, ''));
  await gitJobs.getByRole('searchbox').fill(namespace);
  await expect.poll(names).toEqual(['before']);
  return { proxy, gateway, page, gitJobs, add, names, state: () => page.getByRole('status').textContent() };
}

test('a broken watch is shown as stale', async (t) => {
  const { proxy, page, gitJobs, add, names } = await watching(t);
  proxy.intercept = (call) => call.path.endsWith('/gitjobs') && call.refuse(503);
  for (const watch of proxy.watches('gitjobs')) watch.cut();
  await expect.poll(gitJobs.notices).toMatch(/^Stale\./);
  await screenshot(page, 'stale');
  await add('meanwhile');
  proxy.intercept = undefined;
  await expect.poll(names).toEqual(['before', 'meanwhile']);
  await expect.poll(gitJobs.notices).toBe('');
});

test('a gateway that restarts is shown as disconnected', async (t) => {
  const { gateway, page, add, names, state } = await watching(t);
  await gateway.close();
  await expect.poll(state).toBe('disconnected');
  expect(await names()).toEqual(['before']);
  await screenshot(page, 'disconnected');
  await add('meanwhile');
  await gatewayOn(cluster, { port: Number(new URL(gateway.url).port) });
  await expect.poll(names).toEqual(['before', 'meanwhile']);
  expect(await state()).toBe('live');
});

test('updates pause while rights cannot be checked, and a token that expires is asked for again', async (t) => {
  const { proxy, page, add, names, state } = await watching(t);
  const failReviews = (code) => (call) => call.path.endsWith('accessreviews') && call.refuse(code);
  proxy.intercept = failReviews(503);
  await expect.poll(state).toBe('paused');
  await screenshot(page, 'paused');
  await add('meanwhile');
  proxy.intercept = undefined;
  await expect.poll(names).toEqual(['before', 'meanwhile']);

  proxy.intercept = failReviews(401);
  await page.getByText('It may have expired').waitFor();
  expect(await names()).toEqual([]);
});

test('a socket that falls silent is replaced', async (t) => {
  const gateway = await gatewayOn(cluster, { auth: 'kubeconfig' });
  const page = await open(t, gateway.url);
  let silent = true;
  await page.routeWebSocket('**/graphql', (socket) => {
    const server = socket.connectToServer();
    server.onMessage((text) => (!silent || text.includes('connection_ack')) && socket.send(text));
  });
  await page.clock.install();
  await page.reload();
  await listOn(page, 'Nodes').getByText('Loading…').waitFor();
  await screenshot(page, 'loading');
  const stateLater = () => page.clock.fastForward(15_000).then(() => page.getByRole('status').textContent());
  await expect.poll(stateLater).toBe('disconnected');
  silent = false;
  await expect.poll(() => page.getByRole('status').textContent()).toBe('live');
});
