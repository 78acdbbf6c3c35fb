// The dashboard on the demo, as its owner uses it. The tests run in order, and the later ones change the samples.
import { expect, test } from 'vitest';
import { NODES } from '../../src/builtins.ts';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { gitJobCrd } from '../../src/plugins/gitjob/crd.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { demoCluster, listOn, screenshot, startBrowser, underPrefix } from '../support/browser.ts';
import { ref } from '../support/cluster.ts';
import { gatewayOn } from '../support/gateway.ts';

const [cluster, open] = await Promise.all([demoCluster(), startBrowser()]);
const gateway = await gatewayOn(cluster, { auth: 'kubeconfig' });
const SITE = { namespace: 'ci', name: 'site' };

async function dashboard(t, { url = gateway.url, ...options } = {}) {
  const page = await open(t, url, options);
  return { page, gitJobs: listOn(page, 'GitJobs'), nodes: listOn(page, 'Nodes'), dialog: page.getByRole('dialog') };
}

test('shows the samples, also behind a path prefix', async (t) => {
  const { page, gitJobs, nodes } = await dashboard(t, { url: await underPrefix(t, gateway, '/tools/kubegate') });
  await expect.poll(gitJobs.counts).toEqual(['2 Failed', '1 Running', '2 Succeeded']);
  await expect.poll(nodes.counts).toEqual(['1 Not ready', '7 Ready']);
  const cells = (row) => row.getByRole('cell').allTextContents();
  const { commit } = (await cluster.get(GITJOBS, SITE)).status;
  const [run, age] = [expect.stringMatching(/^Succeeded \d+[sm] ago$/), expect.stringMatching(/^\d+[sm]$/)];
  await expect
    .poll(async () => (await cells(gitJobs.row('site'))).slice(0, -1))
    .toEqual(['ci/site', cluster.repositoryUrl, 'main', commit.slice(0, 7), 'Current', run, age]);
  expect(await cells(nodes.row('worker-4'))).toEqual([
    ...['worker-4', 'Ready Cordoned', 'worker', 'eu-west-1c', 'v1.33.6'],
    ...['1 of 3.9 cores requested', '6 of 15.1 GiB requested'],
  ]);
  expect(Number(await nodes.row('worker-4').getByLabel('CPU requested').getAttribute('value'))).toBeCloseTo(1 / 3.9);
  expect(await page.getByRole('alert').count()).toBe(0);
  await screenshot(page, 'demo');
});

test('forbids framing and foreign sources', async () => {
  for (const path of ['/', '/graphql', '/graphiql.html', '/assets/yoga/graphql.worker.js']) {
    const { status, headers } = await gateway.as(undefined).rest('GET', path, { headers: { accept: 'text/html' } });
    expect(status).toBe(200);
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'self';.* frame-ancestors 'none'/);
    expect(headers.get('content-security-policy')).not.toMatch(/script-src|\*|https?:/);
  }
});

test('fits a narrow screen, and follows the colour scheme', async (t) => {
  const { page, nodes } = await dashboard(t, { viewport: { width: 340, height: 700 } });
  await nodes.row('worker-1').waitFor();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(340);
  const background = () => page.evaluate('getComputedStyle(document.documentElement).backgroundColor');
  expect(await background()).toBe('rgb(245, 246, 248)');
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).toBe('rgb(15, 18, 24)');
  await screenshot(page, 'narrow');
});

test('searches, triggers and reads a run by keyboard alone', async (t) => {
  const { page, gitJobs, dialog } = await dashboard(t);
  const focused = () => page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.textContent');
  async function tabTo(label) {
    for (let presses = 0; presses < 20 && (await focused()) !== label; presses++) await page.keyboard.press('Tab');
    expect(await focused()).toBe(label);
  }
  await tabTo('Search GitJobs');
  await page.keyboard.type(' CI/api ');
  await expect.poll(() => gitJobs.column('Name')).toEqual(['ci/api-tests']);
  await tabTo('Trigger');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await expect.poll(() => dialog.textContent()).toMatch(/Failed.*Generation2.*exited with code 1/s);
  await expect.poll(() => dialog.getByRole('log').textContent()).toContain('not ok 2 - refunds an order');
  await screenshot(page, 'run');
  await page.keyboard.press('Escape');
  await expect.poll(focused).toBe('Logs');
});

test('a trigger whose reply was lost starts no second run when it is repeated', async (t) => {
  const { page, gitJobs, dialog } = await dashboard(t);
  const triggers = async () => (await cluster.get(GITJOBS, SITE)).spec.forceUpdateGeneration;
  const button = gitJobs.row('site').getByRole('button', { name: 'Trigger' });

  await page.route('**/graphql', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button.click();
  await dialog.getByText('Not confirmed').waitFor();
  expect(await triggers()).toBe(1);
  await screenshot(page, 'not-confirmed');
  await dialog.getByRole('button', { name: 'Try again' }).click();
  await dialog.waitFor({ state: 'detached' });
  expect(await page.evaluate('document.activeElement.textContent')).toBe('Trigger');
  expect(await triggers()).toBe(1);
  await Promise.all([page.waitForResponse('**/graphql'), button.dblclick()]);
  expect(await triggers()).toBe(2);
});

test('creates a GitJob, and shows each error at its field', async (t) => {
  const { page, gitJobs, dialog } = await dashboard(t);
  await gitJobs.press('New GitJob');
  async function submit(values) {
    for (const [label, value] of Object.entries(values)) await dialog.getByLabel(label, { exact: true }).fill(value);
    await dialog.getByRole('button', { name: 'Create' }).click();
  }
  const errors = () =>
    dialog
      .locator('[aria-invalid=true]')
      .evaluateAll((inputs) => inputs.map((input) => `${input.name}: ${input.ariaDescribedByElements[0].textContent}`));

  await submit({ Namespace: 'ci', Name: 'fresh', Repository: ' ', Image: 'alpine:3.22' });
  await expect.poll(errors).toEqual(['repo: is required']);
  await expect.poll(() => page.evaluate('document.activeElement.name')).toBe('repo');
  await submit({ Name: 'site', Repository: ` ${cluster.repositoryUrl} ` });
  await expect.poll(errors).toEqual([expect.stringMatching(/^name: .*already exists/)]);
  await submit({ Name: 'Not a name' });
  await expect.poll(errors).toEqual([expect.stringMatching(/^name: .*RFC 1123/)]);
  await screenshot(page, 'create');
  await submit({ Name: 'fresh', Namespace: 'nowhere' });
  await expect.poll(errors).toEqual([expect.stringMatching(/^namespace: .*not found/)]);

  await submit({ Namespace: 'ci', 'Shell script optional': 'echo $COMMIT $(date) $$' });
  await expect.poll(() => gitJobs.row('fresh').textContent()).toContain('Succeeded');
  await expect.poll(() => page.evaluate('document.activeElement.textContent')).toBe('New GitJob');
  const { git, jobSpec } = (await cluster.get(GITJOBS, { namespace: 'ci', name: 'fresh' })).spec;
  expect(git).toEqual({ provider: 'polling', repo: cluster.repositoryUrl });
  expect(jobSpec.template.spec.containers[0].command).toEqual(['sh', '-c', 'echo $COMMIT $$(date) $$$']);
});

test('shows markup from the cluster as text', async (t) => {
  const markup = '<img src=x><b>bold</b> &amp;';
  const env = Object.entries({ SIMULATE_LOG: markup, SIMULATE_EXIT_CODE: '1', SIMULATE_SECONDS: '0' });
  const container = {
    name: 'main',
    image: 'alpine',
    terminationMessagePolicy: 'FallbackToLogsOnError',
    env: env.map(([name, value]) => ({ name, value })),
  };
  const jobSpec = { backoffLimit: 0, template: { spec: { restartPolicy: 'Never', containers: [container] } } };
  for (const [name, repo] of Object.entries({ 'in-logs': cluster.repositoryUrl, 'in-repo': markup })) {
    await cluster.create(GITJOBS, { metadata: { namespace: 'ci', name }, spec: { git: { repo }, jobSpec } });
  }
  const { page, gitJobs, dialog } = await dashboard(t);
  await expect.poll(() => gitJobs.column('Repository')).toContain(markup);
  await gitJobs.row('in-logs').getByRole('button', { name: 'Logs' }).click();
  await expect.poll(() => dialog.locator('.message').textContent()).toContain(markup);
  await expect.poll(() => dialog.getByRole('log').textContent()).toContain(markup);
  expect(await page.locator('main img').count()).toBe(0);
});

test('pages, sorts and narrows a list that changes', async (t) => {
  const { page, nodes } = await dashboard(t);
  const names = () => nodes.column('Name');
  const extras = Array.from({ length: 14 }, (_, index) => `zone-${index + 10}`);
  await nodes.row('worker-1').waitFor();
  await Promise.all(extras.map((name) => cluster.create(NODES, { metadata: { name } })));
  await nodes.getByRole('heading', { name: 'Nodes 22' }).waitFor();
  expect(await names()).toHaveLength(20);
  await nodes.press('Next');
  await expect.poll(names).toEqual(['zone-22', 'zone-23']);
  await nodes.getByText('Page 2 of 2').waitFor();
  await screenshot(page, 'paged');

  await nodes.press('Name');
  await nodes.press('Name');
  await expect.poll(async () => (await names())[0]).toBe('zone-23');
  await nodes.press('Next');
  await expect.poll(names).toEqual(['control-2', 'control-1']);
  await nodes.press('Previous');
  await expect.poll(names).toHaveLength(20);

  await nodes.press('Name');
  await expect.poll(async () => (await names())[0]).toBe('control-1');
  await nodes.press('Next');
  await expect.poll(names).toHaveLength(2);
  await Promise.all(extras.map((name) => cluster.delete(NODES, { name })));
  await expect.poll(names).toHaveLength(8);

  await nodes.press('1 Not ready');
  await expect.poll(names).toEqual(['worker-5']);
  await nodes.getByRole('searchbox').fill('Control-Plane');
  await nodes.getByText('Nothing matches.').waitFor();
  await nodes.press('0 Not ready');
  await expect.poll(names).toEqual(['control-1', 'control-2']);
});

test('says when GitJobs are not installed, and notices when they are', async (t) => {
  const { page, gitJobs, nodes } = await dashboard(t);
  await gitJobs.row('site').waitFor();
  const crds = ref('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'customresourcedefinitions', false);
  await cluster.delete(crds, gitJobCrd().metadata);
  await expect.poll(gitJobs.notices).toMatch(/^Not installed\..*--install-crd/);
  expect(await nodes.column('Name')).toHaveLength(8);
  await screenshot(page, 'not-installed');
  await installCrd(cluster.client, gitJobCrd());
  await gitJobs.getByText('There are no GitJobs').waitFor();
  expect(await gitJobs.notices()).toBe('');
});
