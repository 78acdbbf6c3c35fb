// The dashboard over several clusters. Here they are contexts of one control plane, each behind a proxy of its own.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NODES } from '../../src/kube/builtins.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { kubeconfigOf } from '../../src/sandbox/kubeconfig.ts';
import { dashboardOn, screenshot, signIn, startBrowser, underPrefix } from '../support/browser.ts';
import { sharedCluster, unique } from '../support/cluster.ts';
import { faultProxy } from '../support/faultProxy.ts';
import { fleetOf } from '../support/fleet.ts';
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
  const { page, gitJobs, dialog, reports, state } = dashboardOn(await open(t, `${own.url}/#namespace=${namespace}`));
  const writers = () =>
    Object.keys(proxies).filter((name) => proxies[name].calls.some(({ method }) => method === 'PATCH'));
  await expect.poll(() => gitJobs.column('Cluster')).toEqual(['prod', 'staging']);
  await expect.poll(gitJobs.notices).toBe('One cluster is missing from this list. down: cannot be reached');
  await expect.poll(state).toBe('incomplete');
  await screenshot(page, 'clusters');

  await gitJobs.row('staging').getByRole('button', { name: 'Trigger' }).click();
  await reports.open('Open the run');
  await dialog.getByRole('heading', { name: `${namespace}/app in staging` }).waitFor();
  await dialog.press('Pause');
  await dialog.button('Resume').waitFor();
  const before = await page.locator('.report a').getAttribute('href');
  await dialog.press('Trigger…');
  await dialog.press('Trigger');
  await expect.poll(() => page.locator('.report a').getAttribute('href')).not.toBe(before);
  expect(await page.locator('.report b').allTextContents()).toEqual([`${namespace}/app in staging`]);
  expect(writers()).toEqual(['staging']);
  await dialog.press('Close');

  const picker = page.getByRole('combobox', { name: 'Cluster' });
  await picker.selectOption('staging');
  await expect.poll(() => gitJobs.column('Cluster')).toEqual(['staging']);
  expect(await gitJobs.notices()).toBe('');
  await expect.poll(state).toBe('live');

  // A draft stays in the cluster for which it was begun.
  await gitJobs.press('New GitJob');
  await dialog.enter({ Name: 'drafted', Repository: spec.git.repo, Image: 'alpine' });
  await page.keyboard.press('Escape');
  await picker.selectOption('All clusters');
  await gitJobs.press('New GitJob');
  await dialog.getByText('As in your draft').waitFor();
  await screenshot(page, 'draft');
  await dialog.press('Create');
  await dialog.getByRole('heading', { name: `${namespace}/drafted in staging` }).waitFor();
  await cluster.delete(GITJOBS, { namespace, name: 'drafted' });
  await dialog.press('Close');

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
  const { page, gitJobs, dialog } = dashboardOn(await open(t, root));
  await signIn(page, forProd.token);
  await expect.poll(() => gitJobs.column('Cluster')).toEqual(['prod']);
  await expect.poll(gitJobs.notices).toMatch(/staging: needs a sign-in of its own/);

  expect(await gitJobs.getByRole('link', { name: 'staging' }).getAttribute('href')).toBe(`${root}clusters/staging/`);

  const link = `#open=gitjob&in=staging&name=${namespace}/app`;
  await page.goto(root + link);
  await dialog.open('Sign in there');
  await page.waitForURL(`${root}clusters/staging/${link}`);
  await signIn(page, forStaging.token);
  await dialog.getByText(spec.git.repo).waitFor();
  await dialog.press('Close');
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

  // Signing out at one address leaves no token for Back to find at another.
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('Kubernetes token').waitFor();
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
  await page.goto(root + link);
  await page.getByRole('link', { name: 'Use a token for staging' }).click();
  await page.waitForURL(`${root}clusters/staging/${link}`);
  await page.getByLabel('Kubernetes token').waitFor();
});

test('names the clusters in which the user may list nothing, also by an ARN', async (t) => {
  const arn = (region) => `arn:aws:eks:${region}:123456789012:cluster/payments`;
  const fleet = await fleetOf({ [arn('eu-west-1')]: cluster, [arn('us-east-1')]: cluster });
  const [user, stranger] = await Promise.all([cluster.user(), cluster.user()]);
  await user.grant([{ resources: ['gitjobs'], verbs: ['list', 'watch'] }], namespace);
  await user.grant([{ resources: ['nodes'], verbs: ['list', 'watch'] }]);
  // The second cluster takes the same token for somebody who has no rights.
  fleet.proxies[arn('us-east-1')].intercept = ({ token, headers }) => {
    if (token === user.token) headers.authorization = `Bearer ${stranger.token}`;
  };
  const node = { name: unique('eks') };
  await cluster.create(NODES, { metadata: node, status: { nodeInfo: { kubeletVersion: 'v1.31.7-eks-473151a' } } });
  t.onTestFinished(() => cluster.delete(NODES, node));
  const gateway = await gatewayOn(cluster, { ...fleet.options, shareTokens: true });
  const { page, gitJobs, nodes } = dashboardOn(await open(t, `${gateway.url}/#nodes.search=${node.name}`));
  await signIn(page, user.token);
  await expect.poll(() => gitJobs.column('Cluster')).toEqual(['payments (eu-west-1)']);
  await expect.poll(gitJobs.notices).toContain('payments (us-east-1): does not let you list these');
  await expect.poll(gitJobs.notices).toContain('Partly shown. In payments (eu-west-1): You may not list jobs');
  await screenshot(page, 'arns');
  for (const text of ['payments (eu-west-1)', 'v1.31.7-eks-473151a']) {
    const lines = (cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return new Set([...range.getClientRects()].map(({ top }) => top)).size;
    };
    expect(await nodes.getByRole('cell', { name: text }).evaluate(lines), text).toBe(1);
  }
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
  const opacities = (rows) =>
    rows.map((row) => getComputedStyle(row).opacity * getComputedStyle(row.parentNode).opacity);
  expect(await gitJobs.column('Cluster')).toEqual(['prod', 'staging']);
  expect(await gitJobs.locator('tbody tr').evaluateAll(opacities)).toEqual([1, 0.55]);
});
