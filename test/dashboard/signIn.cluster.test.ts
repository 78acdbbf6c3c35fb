// Signing in through a real OpenID provider, whose tokens last a few seconds.
import { decodeJwt } from 'jose';
import { test } from 'vitest';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { dashboardOn, screenshot, startBrowser, underPrefix } from '../support/browser.ts';
import { ref, sharedCluster } from '../support/cluster.ts';
import { gatewayOn } from '../support/gateway.ts';
import { oidcProvider } from '../support/oidcProvider.ts';
import { until } from '../support/waiting.ts';

const cluster = sharedCluster();
const [open, provider, namespace] = await Promise.all([
  startBrowser(),
  oidcProvider({ tokenSeconds: 8 }),
  cluster.namespace(),
]);
const gateway = await gatewayOn(cluster, {
  authenticationConfig: provider.authenticationConfig(),
  loginIssuer: provider.url,
  loginClientId: provider.clientId,
});
const SECRET = 'known to the gateway alone';
const demanding = await oidcProvider({ tokenSeconds: 8, secret: SECRET });
const withSecret = await gatewayOn(cluster, {
  authenticationConfig: demanding.authenticationConfig(),
  loginIssuer: demanding.url,
  loginClientId: demanding.clientId,
  loginClientSecret: SECRET,
});
const [{ name: home }] = (await gateway.data('{ clusters { name } }')).clusters;

const apiGroup = 'rbac.authorization.k8s.io';
await cluster.create(ref(`${apiGroup}/v1`, 'RoleBinding', 'rolebindings'), {
  metadata: { namespace, name: 'ada' },
  roleRef: { apiGroup, kind: 'ClusterRole', name: 'cluster-admin' },
  subjects: [{ apiGroup, kind: 'User', name: 'ada@example.com' }],
});
const addGitJob = (name) => cluster.create(GITJOBS, { metadata: { namespace, name }, spec: {} });

const visit = (t, url) => open(t, url, { ignoreHTTPSErrors: true, mayVisit: [provider.url, new URL(url).origin] });

async function signInAs(page, name) {
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.locator('input[name=login]').fill(name);
  await page.keyboard.press('Enter');
  await page.locator('.masthead').getByText(`${name}@example.com`).waitFor();
}

/** What the tab has stored of the provider's answer. */
const grantIn = (page) =>
  page.evaluate(() => JSON.parse(sessionStorage[Object.keys(sessionStorage).find((key) => key.endsWith(' grant'))]));

const expiryOf = ({ idToken }) => until(() => Date.now() > decodeJwt(idToken).exp * 1000 + 1000);

test.concurrent("stays signed in past the first token's expiry, and signs out", async (t) => {
  const { expect } = t;
  const url = `${await underPrefix(t, gateway, '/tools/kubegate')}clusters/${home}/#gitjobs.search=later`;
  const { page, gitJobs, dialog } = dashboardOn(await visit(t, url));
  await page.getByText('through').waitFor();
  await screenshot(page, 'sign-in-provider');
  await signInAs(page, 'ada');
  expect(page.url()).toBe(url);

  const first = await grantIn(page);
  await page.evaluate('window.notReloaded = true');
  await expiryOf(first);
  expect((await gateway.as(first.idToken).graphql('{ __typename }')).status).toBe(401);
  await addGitJob('later');
  await gitJobs.open('later');
  await dialog.press('Pause');
  await dialog.button('Resume').waitFor();
  await dialog.press('Close');
  expect(await page.evaluate('window.notReloaded')).toBe(true);

  const revoked = page.waitForResponse('**/revocation');
  await page.getByRole('button', { name: 'Sign out' }).click();
  expect((await revoked).status()).toBe(200);
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
  expect(await gitJobs.count()).toBe(0);
  // The provider still has a session for the first user, and must ask all the same.
  await signInAs(page, 'grace');
  await gitJobs.getByText('Nothing matches.').waitFor();
});

test.concurrent("without a refresh token, GraphiQL renews through the provider's session until that ends", async (t) => {
  const { expect } = t;
  const page = await visit(t, `${gateway.url}/graphql`);
  // Each renewal loads the page again. The editor plays no part in it, and takes seconds to start.
  await page.route('**/assets/yoga/graphiql.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'var YogaGraphiQL = { renderYogaGraphiQL() {} };' }),
  );
  await page.route(`${provider.url}/token`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: { ...(await response.json()), refresh_token: undefined } });
  });
  await signInAs(page, 'ada');
  const first = await grantIn(page);
  await expect.poll(() => grantIn(page).catch(() => first)).not.toEqual(first);
  await page.waitForURL(`${gateway.url}/graphql`);
  await page.context().clearCookies();
  await page.getByText('Your sign-in has ended').waitFor();
  expect(page.url()).toBe(`${gateway.url}/graphql`);
});

test.concurrent('says why a sign-in failed, and refuses an answer to another attempt', async (t) => {
  const { expect } = t;
  const page = await visit(t, gateway.url);
  const press = () => page.getByRole('button', { name: 'Sign in' }).click();
  await page.route(`${provider.url}/.well-known/*`, (route) => route.abort(), { times: 1 });
  await press();
  await page.getByText('The provider cannot be reached').waitFor();

  await press();
  await page.locator('input[name=login]').waitFor();
  await page.goto(`${gateway.url}/?${new URLSearchParams({ code: 'x', state: 'other', iss: provider.url })}`);
  await page.getByText(/The sign-in failed.*state/).waitFor();
  expect(page.requested).not.toContain(`${provider.url}/token`);
});

test.concurrent('signs in, renews and signs out where the provider demands a secret and has no offline_access', async (t) => {
  const { expect } = t;
  const { url } = withSecret;
  const page = await open(t, url, { ignoreHTTPSErrors: true, mayVisit: [demanding.url, url] });
  await signInAs(page, 'ada');
  const asked = page.requested.find((each) => each.startsWith(`${demanding.url}/auth?`));
  expect(new URL(asked).searchParams.get('scope')).toBe('openid email profile');
  const first = await grantIn(page);
  await expect.poll(() => grantIn(page)).not.toEqual(first);
  const revoked = page.waitForResponse((response) => /(^|&)token=/.test(response.request().postData() ?? ''));
  await page.getByRole('button', { name: 'Sign out' }).click();
  expect((await revoked).status()).toBe(200);
  expect(demanding.requests).toContain('/token/revocation');
  expect(page.requested).not.toContain(`${demanding.url}/token`);
  expect((await withSecret.rest('GET', '/login.json')).text).not.toContain(SECRET);
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  for (const body of ['grant_type=client_credentials', 'grant_type=authorization_code&code=a&redirect_uri=b', '']) {
    expect((await withSecret.rest('POST', '/login/token', { body, headers })).status, body).toBe(400);
  }
});

test('keeps an open form while the provider is down, and for the same user after the sign-in has ended', async (t) => {
  const { expect } = t;
  const { page, gitJobs, dialog } = dashboardOn(await visit(t, gateway.url));
  await signInAs(page, 'ada');
  await gitJobs.press('New GitJob');
  await dialog.enter({ Name: 'half-typed' });
  await page.route(`${provider.url}/**`, (route) => route.abort());
  await expect.poll(dialog.notices).toContain('the identity provider cannot be reached');
  await screenshot(page, 'provider-down');
  await page.unrouteAll();
  await expect.poll(() => page.locator('.connection').textContent()).toBe('live');
  expect(await dialog.field('Name').inputValue()).toBe('half-typed');

  async function signInAgainAs(name) {
    await page.context().clearCookies();
    await page.route(`${provider.url}/token`, (route) =>
      route.fulfill({ status: 400, json: { error: 'invalid_grant' } }),
    );
    await page.getByText('Your sign-in has ended').waitFor();
    await page.unrouteAll();
    await signInAs(page, name);
  }
  await signInAgainAs('grace');
  await expect.poll(() => dialog.field('Name').inputValue()).toBe('');
  await signInAgainAs('ada');
  await expect.poll(() => dialog.field('Name').inputValue()).toBe('half-typed');
});

test('a duplicated tab and its original both stay signed in', async (t) => {
  const { expect } = t;
  const page = await visit(t, gateway.url);
  await signInAs(page, 'ada');
  // A window that a page opens gets a copy of its session storage, as a duplicated tab does.
  const [copy] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void window.open(location.href)')]);
  await copy.getByText('ada@example.com').waitFor();
  const renewals = [];
  page.context().on('response', (response) => response.url().endsWith('/token') && renewals.push(response.status()));
  await expect.poll(() => renewals.length).toBeGreaterThan(2);
  expect(new Set(renewals)).toEqual(new Set([200]));
  for (const tab of [page, copy]) await expect.poll(dashboardOn(tab).state).toBe('live');
  expect(page.requested.filter((each) => each.startsWith(`${provider.url}/auth?`))).toHaveLength(1);
});
