// The dashboard on the demo, as its owner uses it. The tests run in order, and the later ones change the samples.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { EVENTS, NODES, PODS } from '../../src/kube/builtins.ts';
import { keyOf } from '../../src/kube/object.ts';
import { gitJobCrd } from '../../src/plugins/gitjob/crd.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { clickTwice, dashboardOn, demoCluster, screenshot, startBrowser, underPrefix } from '../support/browser.ts';
import { ref } from '../support/cluster.ts';
import { gatewayOn } from '../support/gateway.ts';
import { eventually } from '../support/waiting.ts';

const [cluster, open] = await Promise.all([demoCluster(), startBrowser()]);
const gateway = await gatewayOn(cluster, { auth: 'kubeconfig', writable: ['nodes'] });
const SITE = { namespace: 'ci', name: 'site' };

async function dashboard(t, { url = gateway.url, ...options } = {}) {
  return dashboardOn(await open(t, url, options));
}

test('shows the samples, also behind a path prefix', async (t) => {
  const { page, gitJobs, nodes } = await dashboard(t, { url: await underPrefix(t, gateway, '/tools/kubegate') });
  await expect.poll(gitJobs.counts).toEqual(['2 Failed', '1 Progressing', '2 Ready']);
  await expect.poll(nodes.counts).toEqual(['1 Not ready', '1 Under pressure', '1 Cordoned', '7 Ready']);
  const cells = async (row) => (await row.getByRole('cell').allTextContents()).map((text) => text.trim());
  const { commit } = (await cluster.get(GITJOBS, SITE)).status;
  const [run, age] = [expect.stringMatching(/^Succeeded \d+[sm] ago$/), expect.stringMatching(/^\d+[sm]$/)];
  await expect
    .poll(() => cells(gitJobs.row('site')))
    .toEqual(['ci/site', 'Ready', cluster.repositoryUrl, 'main', commit.slice(0, 7), run, age, 'Trigger']);
  await nodes.row('worker-4').getByLabel('CPU used').waitFor();
  const worker = await cells(nodes.row('worker-4'));
  expect(worker).toEqual([
    ...['worker-4', 'Ready Cordonedunschedulable:NoSchedule', 'worker', 'eu-west-1c', 'v1.33.6'],
    ...[/^[\d.]+ cores$/, /^[\d.]+ of 3.9 cores$/, /^[\d.]+ GiB$/, / of 15.1 GiB$/].map((text) =>
      expect.stringMatching(text),
    ),
  ]);
  const meter = await nodes.row('worker-4').getByLabel('CPU requested').getAttribute('value');
  expect(Number(meter)).toBeCloseTo(Number.parseFloat(worker[6]) / 3.9);
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(await page.getByLabel('Cluster').count()).toBe(0);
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

test('leads from /graphql/ to /graphql, also under a prefix', async (t) => {
  const root = await underPrefix(t, gateway, '/tools/kubegate');
  const page = await fetch(`${root}graphql/?query={__typename}`, { headers: { accept: 'text/html' } });
  expect([page.url, await page.text()]).toEqual([
    `${root}graphql?query={__typename}`,
    expect.stringContaining('GraphiQL'),
  ]);
  const { json } = await gateway.as(undefined).rest('POST', '/graphql/', { body: { query: '{ __typename }' } });
  expect(json).toEqual({ data: { __typename: 'Query' } });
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
  const { page, gitJobs, dialog, focused } = await dashboard(t);
  async function tabTo(label, key = 'Tab') {
    for (let presses = 0; presses < 20 && (await focused()) !== label; presses++) await page.keyboard.press(key);
    expect(await focused()).toBe(label);
  }
  await gitJobs.row('site').waitFor();
  await tabTo('Search GitJobs');
  await page.keyboard.type(' CI/api-t ');
  await expect.poll(() => gitJobs.column('Name')).toEqual(['ci/api-tests']);
  await tabTo('Trigger');
  await page.keyboard.press('Enter');
  await tabTo('ci/api-tests', 'Shift+Tab');
  await page.keyboard.press('Enter');
  await expect.poll(() => dialog.column('Phase')).toEqual(Array(2).fill(expect.stringMatching(/^Failed/)));
  await expect.poll(dialog.text).toContain('exited with code 1');
  await expect.poll(() => dialog.getByRole('log').textContent()).toContain('not ok 2 - refunds an order');
  await screenshot(page, 'run');
  await page.keyboard.press('Escape');
  await expect.poll(focused).toBe('ci/api-tests');
});

test('finds what the rows show, in any case', async (t) => {
  const { gitJobs, nodes } = await dashboard(t);
  const status = { conditions: [{ type: 'Ready', status: 'True' }] };
  await cluster.create(NODES, { metadata: { name: 'notebooks-1' }, status });
  t.onTestFinished(() => cluster.delete(NODES, { name: 'notebooks-1' }));
  await nodes.row('notebooks-1').waitFor();
  for (const [list, text, names] of [
    [gitJobs, 'payments-api', ['ci/soak-test']],
    [gitJobs, 'failed', ['ci/api-tests', 'ci/bad-url']],
    [gitJobs, 'Succeeded', ['ci/docs', 'ci/site']],
    [gitJobs, 'succeeded site', ['ci/site']],
    [gitJobs, 'running', ['ci/soak-test']],
    [nodes, 'NotReady', ['worker-5']],
    [nodes, 'cordoned', ['worker-4']],
    [nodes, 'not ready', ['worker-5']],
    [nodes, 'MemoryPressure', ['worker-2']],
    [nodes, 'noteb', ['notebooks-1']],
    [nodes, 'Under Pressure worker', ['worker-2']],
  ]) {
    await list.getByRole('searchbox').fill(text);
    await expect.poll(() => list.column('Name'), { message: text }).toEqual(names);
  }
  await expect.poll(gitJobs.counts).toEqual(['1 Progressing']);

  const named = { namespace: 'ci', name: 'running-costs' };
  await cluster.create(GITJOBS, { metadata: named, spec: {} });
  t.onTestFinished(() => cluster.delete(GITJOBS, named));
  await expect.poll(() => gitJobs.column('Name')).toEqual(['ci/running-costs', 'ci/soak-test']);
});

test('sorts as the columns read', async (t) => {
  const { gitJobs, nodes } = await dashboard(t);
  const descending = (values) => values.length > 1 && values.every((value, at) => at === 0 || values[at - 1] >= value);
  for (const title of ['CPU requested', 'Memory requested', 'CPU used', 'Memory used']) {
    const meters = nodes.getByLabel(title);
    await nodes.press(title);
    await expect.poll(() => meters.evaluateAll((all) => all.map(({ value }) => value))).toSatisfy(descending);
  }

  await cluster.create(NODES, { metadata: { name: 'old' }, status: { nodeInfo: { kubeletVersion: 'v1.9.11' } } });
  await nodes.press('Version');
  await expect.poll(async () => (await nodes.column('Version')).slice(0, 2)).toEqual(['v1.9.11', 'v1.33.6']);
  await cluster.delete(NODES, { name: 'old' });

  const newest = { namespace: 'ci', name: 'newest' };
  await cluster.create(GITJOBS, { metadata: newest, spec: {} });
  await gitJobs.press('Age');
  await expect.poll(async () => (await gitJobs.column('Name'))[0]).toBe('ci/newest');
  expect(await gitJobs.getByRole('columnheader', { name: 'Age' }).getAttribute('aria-sort')).toBe('ascending');
  await cluster.delete(GITJOBS, newest);
});

test("shows a Node's conditions, pods and events", async (t) => {
  const { page, nodes, dialog } = await dashboard(t);
  await nodes.press('1 Under pressure');
  await expect.poll(() => nodes.column('Status')).toEqual(['Ready MemoryPressurememory-pressure:NoSchedule']);
  await nodes.open('worker-2');
  const involvedObject = { kind: 'Node', name: 'worker-2', uid: 'worker-2' };
  const event = { involvedObject, type: 'Warning', reason: 'SystemOOM', message: 'A process was killed', count: 41 };
  await cluster.create(EVENTS, { metadata: { namespace: 'default', name: 'oom' }, ...event });
  await expect.poll(() => dialog.row('SystemOOM').allTextContents()).toEqual([expect.stringContaining('was killed')]);
  expect(await dialog.row('SystemOOM').locator('[data-title=Count]').textContent()).toBe('41');
  expect(await dialog.getByRole('table', { name: 'Conditions' }).textContent()).toContain('MemoryPressureTrue');
  expect(await dialog.text()).toContain('node.kubernetes.io/memory-pressure:NoSchedule');
  const pods = async () =>
    (await cluster.list(PODS, { fieldSelector: 'spec.nodeName=worker-2' })).map(({ metadata }) => keyOf(metadata));
  expect(await pods()).not.toEqual([]);
  await eventually(async () => expect((await dialog.column('Pod')).sort()).toEqual((await pods()).sort()));
  await expect.poll(async () => (await dialog.column('Pod'))[0]).toBe('shop/database-0');
  const used = async (title) => (await dialog.column(title)).map((text) => Number.parseInt(text, 10) || 0);
  const { node } = await gateway.as(undefined).data('{ node(name: "worker-2") { pods { sum(field: MEMORY_USED) } } }');
  const total = async () => (await used('Memory')).reduce((sum, each) => sum + each) * 2 ** 20;
  // The demo's samples drift a little.
  await expect.poll(async () => (await total()) / node.pods.sum).toSatisfy((ratio) => ratio > 0.7 && ratio < 1.3);
  await dialog.press('CPU');
  await dialog.press('CPU');
  await expect
    .poll(() => used('CPU'))
    .toSatisfy((all) => all.every((each, at) => each >= (all[at - 1] ?? 0)) && all.at(-1) > 0);
  await screenshot(page, 'node');
});

test('a ready Node with no network is not green, and one with no pods has none', async (t) => {
  const conditions = [
    { type: 'Ready', status: 'True' },
    { type: 'NetworkUnavailable', status: 'True', message: 'No route was created' },
  ];
  await cluster.create(NODES, { metadata: { name: 'offline' }, spec: { unschedulable: true }, status: { conditions } });
  t.onTestFinished(() => cluster.delete(NODES, { name: 'offline' }));
  const { nodes, dialog } = await dashboard(t);
  await nodes.press('1 Failed');
  await expect
    .poll(() => nodes.column('Status'))
    .toEqual([expect.stringMatching(/^Failed.*NetworkUnavailable: No route/)]);
  expect(await nodes.counts()).toContain('7 Ready');
  await nodes.open('offline');
  await dialog.locator('section', { hasText: 'Events' }).getByText('None.').waitFor();
});

test('unknown health is counted, and looks like no other', async (t) => {
  const healthRules = join(cluster.folder, 'health-rules.yaml');
  const current = "metadata.name != 'gpu-1' || status.gpuDriver.ready";
  writeFileSync(healthRules, JSON.stringify([{ apiVersion: 'v1', kind: 'Node', current }]));
  const { url } = await gatewayOn(cluster, { auth: 'kubeconfig', healthRules });
  const { nodes } = await dashboard(t, { url });
  await nodes.press('1 Unknown');
  await expect.poll(() => nodes.column('Name')).toEqual(['gpu-1']);
  const dashed = (all) =>
    all.filter((each) => getComputedStyle(each).borderStyle === 'dashed').map((each) => each.textContent);
  expect(await nodes.locator('.badge').evaluateAll(dashed)).toEqual(['1 Unknown', 'Unknown']);
});

test('keeps the whole view in the address', async (t) => {
  const extras = Array.from({ length: 22 }, (_, index) => `svc-${index + 10}`);
  await Promise.all(extras.map((name) => cluster.create(NODES, { metadata: { name } })));
  t.onTestFinished(() => Promise.all(extras.map((name) => cluster.delete(NODES, { name }))));
  const { page, nodes, dialog } = await dashboard(t, { viewport: { width: 390, height: 700 } });
  const names = () => nodes.column('Name');
  await nodes.getByRole('searchbox').fill('svc');
  await nodes.press('22 Not ready');
  await nodes.press('Name');
  await nodes.press('Name');
  await expect.poll(async () => (await names())[0]).toBe('svc-31');
  await nodes.press('Next');
  await expect.poll(names).toEqual(['svc-11', 'svc-10']);
  await nodes.press('Previous');
  await expect.poll(names).toHaveLength(20);
  await nodes.press('Next');
  await nodes.open('svc-10');

  await page.reload();
  await dialog.getByRole('heading', { name: 'svc-10' }).waitFor();
  await page.goBack();
  await dialog.waitFor({ state: 'detached' });
  await expect.poll(names).toEqual(['svc-11', 'svc-10']);
  expect(await nodes.getByRole('searchbox').inputValue()).toBe('svc');
  await expect.poll(() => nodes.button('22 Not ready').getAttribute('aria-pressed')).toBe('true');

  await page.evaluate('history.go(-7)');
  await nodes.getByRole('heading', { name: 'Nodes 30' }).waitFor();
  expect(await nodes.getByRole('searchbox').inputValue()).toBe('');
  await nodes.press('Next');
  await nodes.getByText('Page 2 of 2').waitFor();
  expect((await nodes.getByRole('heading').boundingBox()).y).toSatisfy((y) => y >= 0 && y < 100);

  await page.goto(`${gateway.url}/#nodes.sort=Nothing&nodes.filter=x&nodes.after=garbage&open=gitjob&name=ci/none`);
  await dialog.getByText('There is no such GitJob.').waitFor();
  await dialog.press('Close');
  await expect.poll(nodes.notices).toContain('cursor');
  await nodes.press('Previous');
  await expect.poll(names).toHaveLength(20);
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

test('cordons, previews a drain, follows each pod, and stops', async (t) => {
  const { page, nodes, dialog, reports } = await dashboard(t);
  const isCordoned = async () => Boolean((await cluster.get(NODES, { name: 'worker-2' })).spec.unschedulable);
  const statusOf = (pod) => dialog.row(pod).locator('[data-title=Status]').textContent();
  const container = { name: 'main', image: 'alpine', env: [{ name: 'SIMULATE_SECONDS', value: 'forever' }] };
  await cluster.create(PODS, {
    metadata: { namespace: 'shop', name: 'bare' },
    spec: { nodeName: 'worker-2', containers: [container], volumes: [{ name: 'scratch', emptyDir: {} }] },
  });
  await nodes.open('worker-2');
  expect(await clickTwice(dialog.button('Cordon'), () => dialog.button('Uncordon').waitFor())).toBe('Uncordon');
  await dialog.button('Uncordon').click({ trial: true });
  expect(await isCordoned()).toBe(true);
  await dialog.press('Uncordon');
  await dialog.button('Cordon').waitFor();

  await dialog.press('Drain…');
  await expect.poll(() => statusOf('shop/bare')).toBe('To evict');
  expect(await dialog.row('shop/database-0').textContent()).toMatch(/Blocked.*budget/is);
  expect(await dialog.getByRole('row', { name: 'node-agent' }).textContent()).toContain('Stays');
  await screenshot(page, 'drain-preview');
  for (const consent of ['nothing would replace', 'local data']) {
    expect(await dialog.refusal('Drain')).toContain('consent');
    await dialog.getByRole('checkbox', { name: consent }).check();
  }
  expect(await isCordoned()).toBe(false);
  await dialog.press('Drain');
  await expect.poll(() => statusOf('shop/bare')).toBe('Evicted');
  expect([await statusOf('shop/database-0'), await isCordoned()]).toEqual(['Blocked', true]);
  await screenshot(page, 'draining');

  await dialog.press('Stop');
  await dialog.getByText('Stopped').waitFor();
  // A write is logged when its request has ended.
  await expect.poll(() => gateway.logs.some(({ verb, dryRun }) => verb === 'drain' && !dryRun)).toBe(true);

  // It goes on behind a closed dialog.
  await dialog.press('Drain again…');
  await dialog.press('Drain');
  await dialog.button('Stop').waitFor();
  await dialog.press('Close');
  await dialog.button('Uncordon').waitFor();
  await dialog.press('Close');
  await expect.poll(reports.text).toContain('worker-2Draining');
  const budgets = ref('policy/v1', 'PodDisruptionBudget', 'poddisruptionbudgets');
  await cluster.delete(budgets, { namespace: 'shop', name: 'database' });
  await expect.poll(reports.text).toContain('worker-2Drained');
  await reports.open('Open the drain');
  expect(await statusOf('shop/database-0')).toBe('Evicted');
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
