// The dashboard over several clusters. Here they are contexts of one control plane, each behind a proxy of its own.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { kubeconfigOf } from '../../src/sandbox/kubeconfig.ts';
import { dashboardOn, screenshot, signIn, startBrowser, underPrefix } from '../support/browser.ts';
import { sharedCluster, unique } from '../support/cluster.ts';
import { faultProxy } from '../support/faultProxy.ts';
import { gatewayOn } from '../support/gateway.ts';
import { simulatedJob } from '../support/runs.ts';

const cluster = sharedCluster();
const open = await startBrowser();

const proxies = {
  prod: await faultProxy(cluster),
  staging: await faultProxy(cluster),
  down: await faultProxy(cluster),
};
proxies.down.intercept = (call) => call.cut();
const contexts = Object.entries(proxies).map(([name, { url }]) => [
  name,
  { cluster: { server: url, 'certificate-authority': cluster.certFile }, user: { token: cluster.tokens.admin } },
]);
const kubeconfig = join(cluster.folder, unique('kubeconfig'));
writeFileSync(kubeconfig, kubeconfigOf(Object.fromEntries(contexts)));
const fleet = { kubeconfig, clusters: ['all'] };
const [own, shared] = await Promise.all([
  gatewayOn(cluster, { ...fleet, auth: 'kubeconfig' }),
  gatewayOn(cluster, fleet),
]);

const namespace = await cluster.namespace();
const spec = { git: { repo: 'https://git.example/app.git' }, jobSpec: simulatedJob() };
await cluster.create(GITJOBS, { metadata: { namespace, name: 'app' }, spec });

test('lists all clusters, says which is missing, and acts in the cluster of the row', async (t) => {
  const { page, gitJobs, dialog, reports } = dashboardOn(await open(t, `${own.url}/#namespace=${namespace}`));
  const writers = () =>
    Object.keys(proxies).filter((name) => proxies[name].calls.some(({ method }) => method === 'PATCH'));
  await expect.poll(() => gitJobs.column('Cluster')).toEqual(['prod', 'staging']);
  await expect.poll(gitJobs.notices).toBe('One cluster is missing from this list. down: cannot be reached');
  await screenshot(page, 'clusters');

  await gitJobs.row('staging').getByRole('button', { name: 'Trigger' }).click();
  await reports.open('Open the run');
  await dialog.getByRole('heading', { name: `${namespace}/app in staging` }).waitFor();
  await dialog.press('Pause');
  await dialog.button('Resume').waitFor();
  expect(writers()).toEqual(['staging']);
  await dialog.press('Close');

  const picker = page.getByRole('combobox', { name: 'Cluster' });
  await picker.selectOption('staging');
  await expect.poll(() => gitJobs.column('Cluster')).toEqual(['staging']);
  expect(await gitJobs.notices()).toBe('');
  await picker.selectOption({ label: 'down (unreachable)' });
  await expect.poll(gitJobs.notices).toMatch(/^Unavailable\..*down/);
  expect(await gitJobs.column('Name')).toEqual([]);
});

test('sends a pasted token only under the prefix for which it was entered', async (t) => {
  const [forProd, forStaging] = await Promise.all([cluster.user(), cluster.user()]);
  for (const user of [forProd, forStaging]) {
    await user.grant([{ resources: ['gitjobs', 'jobs'], verbs: ['list', 'watch'] }], namespace);
  }
  const root = await underPrefix(t, shared, '/tools/kubegate');
  const { page, gitJobs } = dashboardOn(await open(t, root));
  await signIn(page, forProd.token);
  await expect.poll(() => gitJobs.column('Cluster')).toEqual(['prod']);
  await expect.poll(gitJobs.notices).toMatch(/staging: needs a sign-in of its own/);

  await gitJobs.open('staging');
  await page.waitForURL(`${root}clusters/staging/`);
  await signIn(page, forStaging.token);
  await expect.poll(() => gitJobs.column('Cluster')).toEqual(['staging']);
  await page.getByRole('link', { name: 'GraphiQL' }).click();
  await page.waitForURL(`${root}clusters/staging/graphql`);
  await page.getByText(forStaging.username).waitFor();
  await page.getByRole('tab', { name: 'Overview' }).waitFor();
  await page.goto(root);
  await page.getByText(forProd.username).waitFor();

  const recipients = ({ token }) =>
    Object.keys(proxies).filter((name) => proxies[name].calls.some((call) => call.token === token));
  expect([recipients(forProd), recipients(forStaging)]).toEqual([['prod'], ['staging']]);
});

test('names the cluster whose rows are stale', async (t) => {
  proxies.staging.intercept = (call) => call.path.endsWith('/gitjobs') && call.refuse(503);
  t.onTestFinished(() => {
    proxies.staging.intercept = undefined;
  });
  for (const watch of proxies.staging.watches('gitjobs')) watch.cut();
  const { gitJobs, state } = dashboardOn(await open(t, `${own.url}/#namespace=${namespace}`));
  await expect.poll(gitJobs.notices).toContain('Stale. The gateway has not heard from staging since');
  expect(await state()).toBe('stale');
  expect(await gitJobs.column('Cluster')).toEqual(['prod', 'staging']);
});
