import { expect, test } from 'vitest';
import {
  dashboardOn,
  demoCluster,
  holdMutation,
  screenshot,
  signIn,
  startBrowser,
  underPrefix,
} from '../support/browser.ts';
import { gatewayOn } from '../support/gateway.ts';

const [cluster, open] = await Promise.all([demoCluster(), startBrowser()]);

/** The editor draws only the lines that are in view. */
const TALL = { viewport: { width: 1280, height: 1400 } };

function editorOn(page) {
  return {
    async run(tab) {
      await page.getByRole('tab', { name: tab }).click();
      await expect.poll(() => page.locator('.graphiql-query-editor').innerText()).toContain(tab);
      await page.locator('.graphiql-execute-button').click();
    },
    result: async () => (await page.locator('.result-window .view-lines').innerText()).replace(/\s+/g, ' '),
  };
}

test('in token mode and behind a path prefix, each example works', async (t) => {
  const gateway = await gatewayOn(cluster);
  const page = await open(t, `${await underPrefix(t, gateway, '/tools/kubegate')}graphql`, TALL);
  const { run, result } = editorOn(page);
  await signIn(page, gateway.token);
  await run('Overview');
  await expect.poll(result).toContain('"name": "control-1"');

  await run('Trigger');
  await expect.poll(result).toContain('"phase": "SUCCEEDED"');

  // A mutation whose tab is left goes on in a report, and its result does not land in the other tab.
  const { reports } = dashboardOn(page);
  const release = await holdMutation(page);
  await run('Trigger');
  await page.getByRole('tab', { name: 'Overview' }).click();
  await expect.poll(reports.text).toContain('mutation TriggerIt is still running');
  await release();
  await expect.poll(reports.text).toContain('"phase": "SUCCEEDED"');
  expect(await result()).not.toContain('triggerGitJob');
  await screenshot(page, 'graphiql-report');

  await run('LiveRuns');
  await expect.poll(result).toContain('"name": "docs", "run": { "generation": 1');
  await gateway.data('mutation { triggerGitJob(namespace: "ci", name: "docs") { id } }');
  await expect.poll(result).toContain('"name": "docs", "run": { "generation": 2');
  expect(await gateway.metric('kubegate_subscribers')).toBe(1);
  await page.locator('.graphiql-execute-button').click();
  await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(0);
  expect(JSON.stringify([page.url(), page.requested, await page.context().storageState()])).not.toContain(
    gateway.token,
  );

  // The next user gets neither the results, nor the tabs, nor a subscription that was left running.
  await page.getByRole('button', { name: 'New tab' }).click();
  await page.locator('.graphiql-query-editor .view-lines').click();
  await page.keyboard.insertText('query Private { __typename }');
  await expect.poll(() => page.evaluate('Object.values(localStorage).join()')).toContain('Private');
  await run('LiveRuns');
  await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(1);
  await expect.poll(result).toContain('docs');
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Sign out' }).click()]);
  await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(0);
  const next = await cluster.user();
  await signIn(page, next.token);
  await page.getByText(next.username).waitFor();
  await expect.poll(() => page.getByRole('tab').allInnerTexts()).toEqual(['Overview', 'Trigger', 'LiveRuns']);
  expect((await result()).trim()).toBe('');
});

test('without a token, on a phone, it completes names, shows errors and lets the keyboard leave', async (t) => {
  const gateway = await gatewayOn(cluster, { auth: 'kubeconfig' });
  const page = await open(t, `${gateway.url}/graphql?query=${encodeURIComponent('{ nodes { totalC')}`, {
    viewport: { width: 390, height: 800 },
  });
  await page.locator('.graphiql-query-editor').getByText('totalC').click();
  await page.keyboard.press('End');
  const suggestions = async () => {
    await page.keyboard.press('Control+Space');
    return (await page.locator('.suggest-widget').allInnerTexts()).join();
  };
  await expect.poll(suggestions, { interval: 500 }).toContain('totalCount');
  expect(page.requested).toContain(`${gateway.url}/assets/yoga/graphql.worker.js`);

  await page.keyboard.press('Escape');
  await page.keyboard.insertText(' } }');
  await page.locator('.graphiql-execute-button').click();
  await expect.poll(editorOn(page).result).toContain('Cannot query field');
  for (const pane of ['.graphiql-query-editor .monaco-editor', '.result-window .monaco-editor']) {
    expect(await page.locator(pane).boundingBox(), pane).toSatisfy(
      ({ x, y, width, height }) => width > 300 && height > 150 && x + width <= 390 && y + height <= 800,
    );
  }
  await screenshot(page, 'graphiql-narrow');

  await page.getByRole('button', { name: 'Variables' }).click();
  for (const viewport of [
    { width: 390, height: 720 },
    { width: 320, height: 568 },
  ]) {
    await page.setViewportSize(viewport);
    const panes = ['.graphiql-query-editor', '.graphiql-editor-tool', '.result-window'];
    const boxes = () => Promise.all(panes.map((pane) => page.locator(`${pane} .monaco-editor`).first().boundingBox()));
    const areStacked = (all) =>
      all.every(({ y, height }, at) => height > 60 && y + height <= (all[at + 1]?.y ?? Number.POSITIVE_INFINITY));
    await expect.poll(boxes).toSatisfy(areStacked);
    await screenshot(page, `graphiql-${viewport.width}`);
  }

  await page.locator('.graphiql-query-editor').getByText('totalC').first().click();
  await page.keyboard.press('Tab');
  expect(await page.evaluate('document.activeElement.className')).toContain('graphiql-execute-button');
});
