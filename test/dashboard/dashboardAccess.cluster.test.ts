// The dashboard in token mode, for callers with few rights.
import { afterAll, test } from 'vitest';
import { NODES } from '../../src/kube/builtins.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { dashboardOn, screenshot, signIn, startBrowser } from '../support/browser.ts';
import { sharedCluster, unique } from '../support/cluster.ts';
import { gatewayOn } from '../support/gateway.ts';

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster);
const open = await startBrowser();

const [mine, theirs] = [await cluster.namespace(), await cluster.namespace()];
for (const namespace of [mine, theirs]) {
  await cluster.create(GITJOBS, { metadata: { namespace, name: 'app' }, spec: { git: { repo: 'app.git' } } });
}
const node = { name: unique('node') };
await cluster.create(NODES, { metadata: node, status: { allocatable: { cpu: '4', memory: '8Gi' } } });
afterAll(() => cluster.delete(NODES, node));

const reading = (...resources) => [{ resources, verbs: ['list', 'watch'] }];

async function dashboardAs(t, { token }) {
  const page = await open(t, gateway.url);
  await signIn(page, token);
  return dashboardOn(page);
}

test.concurrent('asks for a token, and keeps it in the tab alone', async (t) => {
  const { expect } = t;
  const token = cluster.tokens.admin;
  const { page } = await dashboardAs(t, { token: 'wrong ☃' });
  await page.getByText('did not accept the token').waitFor();
  await screenshot(page, 'sign-in');
  await signIn(page, ` bearer ${token.slice(0, 9)} ${token.slice(9)} `);
  await page.getByRole('status').getByText('live').waitFor();
  await page.reload();
  await page.getByRole('status').getByText('live').waitFor();
  expect(JSON.stringify([page.url(), page.requested, await page.context().storageState()])).not.toContain(token);

  const otherTab = await page.context().newPage();
  await otherTab.goto(gateway.url);
  await otherTab.getByLabel('Kubernetes token').waitFor();
  await otherTab.close();

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('Kubernetes token').waitFor();
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test.concurrent('is of use with rights in one namespace, and none to pods or Jobs', async (t) => {
  const { expect } = t;
  const user = await cluster.user();
  await user.grant(reading('gitjobs'), mine);
  await user.grant([{ resources: ['gitjobs'], verbs: ['list'] }], theirs);
  await user.grant(reading('nodes'));
  const { page, gitJobs, nodes, dialog } = await dashboardAs(t, user);
  await expect.poll(() => gitJobs.column('Name')).toEqual([`${mine}/app`]);
  await page.getByRole('banner').getByText(user.username).waitFor();
  await expect.poll(gitJobs.counts).toEqual(['1 Progressing']);
  await expect.poll(gitJobs.notices).toMatch(/^Partly shown\..*jobs.*$/);
  await nodes.getByRole('searchbox').fill(node.name);
  await expect.poll(() => nodes.column('CPU requested')).toEqual(['? of 4 cores']);
  await expect.poll(nodes.notices).toMatch(/^Partly shown\..*pods.*$/);
  await nodes.getByText('the cluster has no metrics.k8s.io').waitFor();
  expect(await nodes.button('CPU used').count()).toBe(0);
  await screenshot(page, 'partial');

  await gitJobs.press('Run');
  await expect.poll(gitJobs.notices).toMatch(/^Forbidden\./);
  await gitJobs.press('Name');
  await expect.poll(() => gitJobs.refusal('Trigger')).toBe(`You may not patch gitjobs in ${mine}.`);
  await expect.poll(() => gitJobs.refusal('New GitJob')).toBe('You may not create gitjobs in any namespace.');
  await gitJobs.open('app');
  await expect.poll(() => dialog.refusal('Delete')).toBe(`You may not delete gitjobs in ${mine}.`);
  for (const action of ['Trigger…', 'Pause', 'Edit']) {
    await expect.poll(() => dialog.refusal(action)).toMatch(/^You may not patch/);
  }
  await dialog.button('Edit').focus();
  await page.keyboard.press('Enter');
  expect(await dialog.getByRole('tooltip').filter({ visible: true }).count()).toBe(1);
  expect(page.url()).toContain('open=gitjob');
  await screenshot(page, 'refused');

  await dialog.press('Close');
  await nodes.open(node.name);
  await expect.poll(() => dialog.getByText('None that you may list.').count()).toBe(2);
  await expect.poll(() => dialog.refusal('Drain…')).toContain('--writable nodes');
});

test.concurrent("offers the caller's namespaces, and honours a right to one GitJob", async (t) => {
  const { expect } = t;
  const user = await cluster.user();
  const byName = { resources: ['gitjobs'], verbs: ['get', 'patch'], resourceNames: ['app'] };
  await user.grant([...reading('gitjobs', 'jobs'), byName], mine);
  await user.grant(reading('gitjobs', 'jobs'), theirs);
  const { page, gitJobs } = await dashboardAs(t, user);
  const picker = gitJobs.getByLabel('Namespace');
  await expect
    .poll(() => picker.getByRole('option').allTextContents())
    .toEqual(['All namespaces', ...[mine, theirs].sort()]);
  await expect
    .poll(() => gitJobs.getByRole('tooltip', { includeHidden: true }).allTextContents())
    .toEqual(['You may not create gitjobs in any namespace.', `You may not patch gitjobs in ${theirs}.`]);
  await picker.selectOption(mine);
  await page.reload();
  await expect.poll(() => gitJobs.column('Name')).toEqual([`${mine}/app`]);
  expect(await picker.inputValue()).toBe(mine);
});

test.concurrent('follows rights as they are granted and revoked', async (t) => {
  const { expect } = t;
  const user = await cluster.user();
  const { page, gitJobs, nodes } = await dashboardAs(t, user);
  await expect.poll(nodes.notices).toMatch(/^Forbidden\..*nodes/);
  await gitJobs.getByText('no GitJobs in the namespaces that you may list').waitFor();
  await screenshot(page, 'forbidden');

  const revoke = await user.grant(reading('nodes', 'pods'));
  await user.grant(reading('gitjobs', 'jobs'), theirs);
  await expect.poll(() => gitJobs.column('Name')).toEqual([`${theirs}/app`]);
  await nodes.getByRole('table').waitFor();
  await revoke();
  await expect.poll(nodes.notices).toMatch(/^Forbidden\./);
  expect(await nodes.column('Name')).toEqual([]);
});

test('disables every write on a read-only gateway', async (t) => {
  const { url } = await gatewayOn(cluster, { auth: 'kubeconfig', readOnly: true });
  const { gitJobs } = dashboardOn(await open(t, `${url}/#namespace=${mine}`));
  for (const action of ['New GitJob', 'Trigger']) {
    await t.expect.poll(() => gitJobs.refusal(action)).toBe('This gateway is read-only.');
  }
});
