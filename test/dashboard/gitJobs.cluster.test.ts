// Working with GitJobs on the dashboard. Each test has a namespace and a controller of its own.
import { expect, test } from 'vitest';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { clickTwice, dashboardOn, holdMutation, screenshot, startBrowser } from '../support/browser.ts';
import { sharedCluster } from '../support/cluster.ts';
import { controlledStage } from '../support/controller.ts';
import { gatewayOn } from '../support/gateway.ts';
import { gitServer, unavailable } from '../support/git.ts';

const cluster = sharedCluster();
const [gateway, open, server] = await Promise.all([
  gatewayOn(cluster, { auth: 'kubeconfig' }),
  startBrowser(),
  gitServer(),
]);

/** The dashboard on a namespace whose GitJob `site` runs this simulated job. */
async function withSite(t, job, options) {
  const [site, repo] = await Promise.all([controlledStage(cluster, t), server.repository()]);
  await site.create({ repo: repo.url, branch: 'main' }, job);
  const parts = dashboardOn(await open(t, `${gateway.url}/#namespace=${site.namespace}`, options));
  const triggers = async () => (await site.read()).spec.forceUpdateGeneration ?? 0;
  return { ...parts, site, repo, triggers };
}

test('a repository that becomes unreachable shows on the row and in the counts', async (t) => {
  const { gitJobs, dialog, repo } = await withSite(t);
  await expect.poll(gitJobs.counts).toEqual(['1 Ready']);
  repo.intercept = unavailable;
  await expect.poll(gitJobs.counts).toEqual(['1 Failed']);
  await expect.poll(() => gitJobs.column('Health')).toEqual([expect.stringMatching(/^Failed Cannot poll ….*503/s)]);
  expect(await gitJobs.locator('.good').count()).toBe(0);
  await gitJobs.open('site');
  await expect.poll(dialog.text).toContain('503');
});

test("a run that has yet to start shows neither the last run's failure nor a false alarm", async (t) => {
  const site = await controlledStage(cluster, t);
  const url = `${gateway.url}/#namespace=${site.namespace}&open=gitjob&name=${site.namespace}/site`;
  const [page, repo] = await Promise.all([open(t, url), server.repository()]);
  const { gitJobs, dialog } = dashboardOn(page);
  const shown = async () => (await gitJobs.text()) + (await dialog.text());
  const phases = async () => (await dialog.column('Phase')).map((text) => text.split(' ')[0]);
  await dialog.getByText('There is no such GitJob.').waitFor();
  await page.evaluate(() => {
    window.everShown = '';
    const record = () => (window.everShown += document.body.textContent);
    new MutationObserver(record).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await site.create({ repo: repo.url }, { exitCode: 7 });
  await expect.poll(phases).toEqual(['Failed']);
  await expect.poll(shown).toContain('code 7');
  // With no controller, the next run stays pending.
  await site.controller.stop();
  await site.trigger(1);
  await expect.poll(phases).toEqual(['Pending', 'Failed']);
  await expect.poll(gitJobs.counts).toEqual(['1 Progressing']);
  await expect.poll(shown).not.toContain('code 7');
  const everShown = await page.evaluate('everShown');
  expect(everShown).toContain('code 7');
  expect(everShown).not.toMatch(/No controller has seen|Current|of generation/);
});

test('triggers with a revision, cancels, pauses, edits and deletes', async (t) => {
  const { page, gitJobs, dialog, reports, site, repo } = await withSite(t, { seconds: 'forever' });
  const phases = async () => (await dialog.column('Phase')).map((text) => text.split(' ')[0]);
  await gitJobs.open('site');
  await expect.poll(phases).toEqual(['Running']);
  await site.finish();
  await expect.poll(phases).toEqual(['Succeeded']);
  await dialog.button('Cancel run').waitFor({ state: 'detached' });

  await dialog.press('Pause');
  await dialog.button('Resume').waitFor();
  expect((await site.read()).metadata.annotations['kubegate.dev/paused']).toBe('true');
  const tagged = await repo.push();
  await repo.git('tag', 'v2', tagged);
  await dialog.press('Trigger…');
  await dialog.enter({ Revision: ' v2^{commit} ' });
  await page.keyboard.press('Enter');
  await expect.poll(phases).toEqual(['Running', 'Succeeded']);
  expect(await dialog.column('Commit')).toEqual([tagged.slice(0, 7), repo.first.slice(0, 7)]);
  expect((await dialog.column('Cause'))[0]).toBe('Trigger');
  expect(await dialog.column('Triggered by')).toEqual([await page.locator('.viewer').textContent(), '–']);
  await screenshot(page, 'runs');
  await dialog.press('Cancel run');
  await dialog.press('Stop the Job');
  await expect.poll(phases).toEqual(['Cancelled', 'Succeeded']);
  await expect.poll(reports.text).toMatch(/site.*Cancelled/s);
  await dialog.getByRole('row').last().getByRole('link').click();
  await expect.poll(() => dialog.getByRole('log').textContent()).toContain(repo.first);
  await expect.poll(dialog.text).toMatch(/There is a newer run: Cancelled/);
  await dialog.open('Show the latest');
  await dialog.getByRole('heading', { name: 'Run Cancelled' }).waitFor();
  expect(await dialog.text()).not.toContain('newer run');
  await dialog.press('Resume');
  await dialog.button('Pause').waitFor();

  const before = (await site.read()).spec;
  await dialog.press('Edit');
  await dialog.enter({ Image: 'alpine:3.23', Branch: '' });
  await site.patch({ spec: { syncInterval: 7 } });
  // The Secret shows that the page has seen this edit too, which it must then leave alone.
  await site.patch({ spec: { git: { clientSecretName: 'theirs' } } });
  await expect.poll(() => dialog.field('Git Secret').inputValue()).toBe('theirs');
  // Nor does a write that the page has not seen, such as the controller's of a status, make the save fail.
  const release = await holdMutation(page);
  await dialog.press('Save');
  await site.patch({ metadata: { labels: { written: 'meanwhile' } } });
  await release();
  await dialog.button('Edit').waitFor();
  const { git, jobSpec, syncInterval } = (await site.read()).spec;
  expect([git.branch, git.clientSecretName, syncInterval]).toEqual([undefined, 'theirs', 7]);
  expect(jobSpec.template.spec.containers).toEqual([
    { ...before.jobSpec.template.spec.containers[0], image: 'alpine:3.23' },
  ]);

  await dialog.press('Delete');
  await dialog.getByText('This removes the GitJob').waitFor();
  expect(await site.read()).toBeDefined();
  await dialog.press('Delete');
  await dialog.waitFor({ state: 'detached' });
  await gitJobs.getByText('There are no GitJobs').waitFor();
});

test('a double click triggers one GitJob, although the next has moved under the pointer', async (t) => {
  const { page, gitJobs, site, triggers } = await withSite(t, { exitCode: 1 });
  await site.create((await site.read()).spec.git, { exitCode: 1 }, { metadata: { name: 'tail' } });
  await gitJobs.press('2 Failed');
  await site.controller.stop();
  const mutations = [];
  page.on('request', (request) => request.method() === 'POST' && mutations.push(request.postDataJSON().variables.name));
  const gone = () => gitJobs.row('site').waitFor({ state: 'detached' });
  expect(await clickTwice(gitJobs.button('Trigger').first(), gone)).toBe('Trigger');
  await gitJobs.button('Trigger').click({ trial: true });
  expect([mutations, await triggers()]).toEqual([['site'], 1]);
  // A click that is meant for it works.
  await gitJobs.press('Trigger');
  await expect.poll(() => mutations).toEqual(['site', 'tail']);
});

test('cancels the run that is shown, and asks before it stops a Job', async (t) => {
  const { page, gitJobs, dialog, site } = await withSite(t, { seconds: 'forever' });
  const phases = async () => (await dialog.column('Phase')).map((text) => text.split(' ')[0]);
  await site.runningPod();
  await site.trigger(1);
  await gitJobs.open('site');
  await dialog.getByRole('heading', { name: 'Run Pending' }).waitFor();
  await dialog.getByText('An earlier run is still going.').waitFor();
  await screenshot(page, 'waiting-run');
  await dialog.press('Cancel run');
  await expect.poll(phases).toEqual(['Cancelled', 'Running']);

  await dialog.getByRole('row').last().getByRole('link').click();
  await dialog.press('Cancel run');
  await dialog.button('Stop the Job').waitFor();
  await screenshot(page, 'cancel');
  await dialog.press('Close');
  await expect.poll(phases).toEqual(['Cancelled', 'Running']);
  await dialog.press('Cancel run');
  await dialog.press('Stop the Job');
  await expect.poll(phases).toEqual(['Cancelled', 'Cancelled']);
});

test('a stuck run is found by its reason, and an edit that was undone writes nothing', async (t) => {
  const { gitJobs, dialog, site, repo } = await withSite(t, { waiting: 'ImagePullBackOff' });
  await site.create({ repo: repo.url }, {}, { metadata: { name: 'other' } });
  await expect.poll(() => gitJobs.column('Health')).toEqual(['Ready ', expect.stringContaining('ImagePullBackOff')]);
  await gitJobs.getByRole('searchbox').fill('imagepullbackoff main');
  await expect.poll(() => gitJobs.column('Name')).toEqual([`${site.namespace}/site`]);
  await expect.poll(gitJobs.counts).toEqual(['1 Progressing']);

  await gitJobs.open('site');
  await dialog.press('Edit');
  await dialog.enter({ Image: 'alpinex', 'Git Secret': 'mine' });
  await dialog.enter({ Image: 'alpine' });
  const { jobSpec } = (await site.read()).spec;
  jobSpec.template.spec.containers[0].image = 'alpine:theirs';
  await site.patch({ spec: { jobSpec, git: { clientSecretName: 'theirs' } } });
  await dialog.getByText('Somebody has changed this to "theirs" meanwhile.').waitFor();
  await dialog.press('Save');
  await dialog.button('Edit').waitFor();
  const { spec } = await site.read();
  expect([spec.git.clientSecretName, spec.jobSpec]).toEqual(['mine', jobSpec]);
});

test('a trigger is followed after its row has left the list, and Enter twice starts one run', async (t) => {
  const { page, gitJobs, reports, site, triggers } = await withSite(t, { seconds: 'forever' });
  await site.finish();
  await gitJobs.button('Trigger').focus();
  await Promise.all([page.waitForResponse('**/graphql'), page.keyboard.press('Enter')]);
  await page.keyboard.press('Enter');
  await site.finish({ generation: 2 }, 3);
  await expect.poll(reports.text).toMatch(/site.*Failed.*code 3/s);
  expect(await triggers()).toBe(1);

  await gitJobs.press('1 Failed');
  await gitJobs.press('Trigger');
  await gitJobs.getByText('Nothing matches.').waitFor();
  await expect.poll(reports.text).toMatch(/site.*Running/);
  await screenshot(page, 'followed');
  await site.finish({ generation: 3 }, 4);

  const release = await holdMutation(page);
  await gitJobs.press('Trigger');
  await cluster.delete(GITJOBS, site.key);
  await gitJobs.getByText('Nothing matches.').waitFor();
  await release();
  await expect.poll(reports.notices).toMatch(/^Not triggered\..*site/);
  await reports.press('Dismiss');
  await expect.poll(reports.text).toBe('');
});

test('a trigger whose reply was lost starts no second run when it is repeated', async (t) => {
  const { page, gitJobs, reports, triggers } = await withSite(t);
  await page.route('**/graphql', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await gitJobs.press('Trigger');
  await reports.getByText('Not confirmed').waitFor();
  expect(await triggers()).toBe(1);
  await screenshot(page, 'not-confirmed');
  await reports.press('Try again');
  await reports.getByText('Open the run').waitFor();
  expect(await triggers()).toBe(1);
  await Promise.all([page.waitForResponse('**/graphql'), gitJobs.button('Trigger').dblclick()]);
  expect(await triggers()).toBe(2);
});

test('creates a GitJob, and shows each error at its field', async (t) => {
  const { page, gitJobs, dialog, site, repo, focused } = await withSite(t);
  const { namespace } = site;
  const submit = (values) => dialog.enter(values).then(() => dialog.press('Create'));
  await gitJobs.press('New GitJob');
  expect(await dialog.field('Namespace').inputValue()).toBe(namespace);

  const mistakes = { Repository: 'github.com/acme/site', Branch: 'my branch', 'Git Secret': 'Git Auth', Image: '  ' };
  await submit({ Namespace: '  ', Name: 'Not a name', ...mistakes });
  await expect.poll(dialog.errors).toEqual({
    namespace: 'This is required.',
    name: expect.stringMatching(/^Use only lower-case letters/),
    repo: expect.stringContaining('such as https://github.com/acme/site'),
    branch: 'Git allows no spaces in a name.',
    secret: expect.stringMatching(/^Use only lower-case letters/),
    image: 'This is required.',
  });
  await expect.poll(() => page.evaluate('document.activeElement.name')).toBe('namespace');
  for (const [label, value] of Object.entries(mistakes)) expect(await dialog.field(label).inputValue()).toBe(value);
  await screenshot(page, 'create');

  const good = { Repository: ` ${repo.url} `, Branch: '', 'Git Secret': '', Image: 'alpine:3.22' };
  await submit({ Namespace: namespace, Name: 'site', ...good });
  await expect.poll(dialog.errors).toEqual({ name: expect.stringContaining('already exists') });
  await submit({ Name: 'fresh', Namespace: 'nowhere' });
  await expect.poll(dialog.errors).toEqual({ namespace: expect.stringContaining('not found') });

  await submit({ Namespace: namespace, 'Shell script': 'echo $COMMIT $(date) $$' });
  await expect.poll(() => dialog.column('Phase')).toEqual([expect.stringContaining('Succeeded')]);
  await page.keyboard.press('Escape');
  await expect.poll(focused).toBe('New GitJob');
  const { git, jobSpec } = (await site.read('fresh')).spec;
  expect(git).toEqual({ provider: 'polling', repo: repo.url });
  expect(jobSpec.template.spec.containers[0].command).toEqual(['sh', '-c', 'echo $COMMIT $$(date) $$$']);
});

test('a form keeps its input, and a slow reply leaves the next form alone', async (t) => {
  const { page, gitJobs, dialog, reports, repo } = await withSite(t);
  const name = () => dialog.field('Name').inputValue();
  async function reopen() {
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
    await gitJobs.press('New GitJob');
  }
  await gitJobs.press('New GitJob');
  await dialog.enter({ Name: 'slow', Repository: repo.url, Image: 'alpine' });
  await reopen();
  await page.reload();
  expect(await name()).toBe('slow');

  let release = await holdMutation(page);
  await dialog.press('Create');
  await reopen();
  await dialog.enter({ Name: 'site' });
  await release();
  await gitJobs.getByText('slow').waitFor();
  expect(await name()).toBe('site');

  release = await holdMutation(page);
  await dialog.press('Create');
  await reopen();
  await dialog.press('Discard');
  await release();
  expect(await name()).toBe('');
  await dialog.press('Close');
  await expect.poll(reports.notices).toMatch(/^Not created\..*already exists/);
});

test('renders colours and carriage returns, keeps markup as text, and keeps the last line and the log in view', async (t) => {
  const markup = '<img src=x><b>bold</b> &amp;';
  const lines = [...Array(30).fill('compiling'), '10%\r50%\r100%\r', `\x1b[31m${markup}\x1b[0m`, 'the last line'];
  const job = { exitCode: 1, log: lines.join('\n') };
  const { page, gitJobs, dialog, site } = await withSite(t, job, { viewport: { width: 390, height: 700 } });
  await site.create({ repo: markup }, job, { metadata: { name: 'in-repo' } });
  await expect.poll(() => gitJobs.column('Repository')).toContain(markup);
  await gitJobs.open('site');
  const ending = `compiling\n100%\n${markup}\nthe last line`;
  const [message, log] = [dialog.locator('.message'), dialog.getByRole('log')];
  await expect.poll(() => message.textContent()).toContain(ending);
  await expect.poll(() => log.textContent()).toContain(ending);
  const colourOf = (text) => log.getByText(text).evaluate((element) => getComputedStyle(element).color);
  expect(await colourOf(markup)).not.toBe(await colourOf('the last line'));
  expect(await page.locator('main img').count()).toBe(0);
  expect(await page.locator('body').textContent()).not.toContain('[31m');
  const isInView = (part, text) =>
    part.evaluate((element, text) => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !walker.currentNode.data.includes(text));
      const range = document.createRange();
      range.selectNode(walker.currentNode);
      const { left, top, height } = range.getClientRects()[0];
      return document.elementFromPoint(left + 2, top + height / 2) === walker.currentNode.parentElement;
    }, text);
  expect([await isInView(message, 'exited with code 1'), await isInView(message, 'the last line')]).toEqual([
    true,
    true,
  ]);
  expect(await isInView(log, 'the last line')).toBe(true);
  expect(await dialog.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  await screenshot(page, 'long-failure');
});
