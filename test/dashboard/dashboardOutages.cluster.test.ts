// The dashboard says when what it shows may be out of date, and recovers without a reload.
import { expect, test } from 'vitest';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { dashboardOn, screenshot, signIn, startBrowser } from '../support/browser.ts';
import { sharedCluster } from '../support/cluster.ts';
import { faultProxy } from '../support/faultProxy.ts';
import { hang } from '../support/fleet.ts';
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
  const { gitJobs, state } = dashboardOn(page);
  const names = async () => (await gitJobs.column('Name')).map((name) => name.replace(`${namespace}/`, ''));
  await gitJobs.getByRole('searchbox').fill(namespace);
  await expect.poll(names).toEqual(['before']);
  return { proxy, gateway, page, gitJobs, add, names, state };
}

test('a broken watch is shown as stale', async (t) => {
  const { proxy, page, gitJobs, add, names, state } = await watching(t);
  proxy.intercept = (call) => call.path.endsWith('/gitjobs') && call.refuse(503);
  for (const watch of proxy.watches('gitjobs')) watch.cut();
  await expect.poll(gitJobs.notices).toMatch(/^Stale\./);
  expect(await state()).toBe('stale');
  await screenshot(page, 'stale');
  await add('meanwhile');
  proxy.intercept = undefined;
  await expect.poll(names).toEqual(['before', 'meanwhile']);
  await expect.poll(gitJobs.notices).toBe('');
  await expect.poll(state).toBe('live');
});

test('a gateway that restarts is shown as disconnected', async (t) => {
  const { gateway, page, gitJobs, add, names, state } = await watching(t);
  await gateway.close();
  await expect.poll(state).toBe('disconnected');
  expect(await names()).toEqual(['before']);
  expect(await dashboardOn(page).focused()).toBe('Search GitJobs');
  expect(await gitJobs.refusal('Trigger')).toContain('not live');
  await screenshot(page, 'disconnected');

  // Back changes the view all the same, and the rows of the other view must not pass for its answer.
  await page.goBack();
  await gitJobs.getByText('Loading…').waitFor();
  expect(await names()).toEqual([]);
  await page.goForward();
  await expect.poll(names).toEqual(['before']);
  await add('meanwhile');
  await gatewayOn(cluster, { port: Number(new URL(gateway.url).port) });
  await expect.poll(names).toEqual(['before', 'meanwhile']);
  await expect.poll(state).toBe('live');
});

test('a token entered while the gateway is down waits for its verdict', async (t) => {
  const gateway = await gatewayOn(cluster);
  const page = await open(t, gateway.url);
  await page.getByLabel('Kubernetes token').waitFor();
  await gateway.close();
  await signIn(page, 'wrong');
  await page.getByText('The token has not been checked yet. The gateway cannot be reached.').waitFor();
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
  await gatewayOn(cluster, { port: Number(new URL(gateway.url).port) });
  await page.getByText('did not accept the token').waitFor();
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

test('an API server that hangs is not blamed on the gateway', async (t) => {
  const { proxy, page, state } = await watching(t);
  const resume = hang(proxy);
  await expect.poll(state).toBe('paused');
  resume();
  await expect.poll(state).toBe('live');

  // That pause may have come from the gateway's own timeout. Here every answer takes longer than the page waits.
  await page.routeWebSocket('**/graphql', (socket) => {
    socket.connectToServer().onMessage((text) => text.includes('pong') && socket.send(text));
  });
  await page.reload();
  await page.getByText('waiting for an API server').waitFor();
  expect(await state()).toBe('paused');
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
  await page.getByText('Loading…').waitFor();
  await screenshot(page, 'loading');
  const stateLater = () => page.clock.fastForward(15_000).then(() => page.getByRole('status').textContent());
  await expect.poll(stateLater).toBe('disconnected');
  silent = false;
  await expect.poll(() => page.getByRole('status').textContent()).toBe('live');
});
