import { once } from 'node:events';
import { createServer, request as send } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll } from 'vitest';
import { startDemoCluster } from '../../src/sandbox/demoCluster.ts';
import { withHelpers } from './cluster.ts';
import { memoryLog } from './gateway.ts';
import { findChromium } from './programs.ts';

const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** Even when headless, Chromium renders the address bar's pop-ups for each profile, which costs more than our page. */
const POP_UPS = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'PreloadTopChromeWebUI'];
/** Our `--disable-features` replaces Playwright's. These of its own would use the network, or hold back input. */
const AS_PLAYWRIGHT = [
  'AimEnabled',
  'HttpsUpgrades',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];
const FLAGS = [...QUIET, `--disable-features=${[...POP_UPS, ...AS_PLAYWRIGHT]}`];

/**
 * Starts Chromium for this file, and gives `open(t, url, options)`, which opens a page in a new profile for a test.
 * That test fails if the page throws, breaks its Content-Security-Policy, or asks for anything outside its folder
 * and the URLs that `options.mayVisit` lists.
 */
export async function startBrowser() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  afterAll(() => browser.close());

  return async function open({ expect, onTestFinished }, url, { mayVisit = [], ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, locale: 'en-US', ...options });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const [requested, faults] = [[], []];
    context.on('request', (request) => requested.push(request.url()));
    page.on('websocket', (socket) => requested.push(socket.url().replace(/^ws/, 'http')));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      const allowed = [new URL('.', url).href, 'data:', ...mayVisit];
      expect(requested.filter((each) => !allowed.some((start) => each.startsWith(start)))).toEqual([]);
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return Object.assign(page, { requested });
  };
}

/** With SCREENSHOTS set to a folder, saves the page there in light and in dark, to be looked at. */
export async function screenshot(page, name) {
  if (!process.env.SCREENSHOTS) return;
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const fullPage = (await page.getByRole('dialog').count()) === 0;
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`), fullPage });
  }
}

export async function signIn(page, token) {
  await page.getByLabel('Kubernetes token').fill(token);
  await page.keyboard.press('Enter');
}

/** The parts of the dashboard. */
export function dashboardOn(page) {
  return {
    page,
    gitJobs: partOf(page, page.getByRole('region', { name: 'GitJobs' })),
    nodes: partOf(page, page.getByRole('region', { name: 'Nodes' })),
    dialog: partOf(page, page.getByRole('dialog')),
    reports: partOf(page, page.getByRole('complementary', { name: 'Your actions' })),
    state: () => page.getByRole('status').textContent(),
    focused: () => page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.textContent'),
  };
}

function partOf(page, part) {
  const button = (name) => part.getByRole('button', { name, exact: true });
  const field = (label) => part.getByLabel(new RegExp(`^${label}( optional| )?$`));
  return Object.assign(part, {
    button,
    field,
    text: async () => (await part.allTextContents()).join(),
    column: (name) => part.locator(`td[data-title="${name}"]`).allTextContents(),
    counts: () => part.locator('[aria-pressed]').allTextContents(),
    notices: async () => (await part.getByRole('alert').allTextContents()).join('\n'),
    row: (name) => part.getByRole('row').filter({ has: page.getByText(name, { exact: true }) }),
    press: (name) => button(name).click(),
    open: (name) => part.getByRole('link', { name }).click(),
    /** Why a button is disabled, or null. */
    refusal: (name) => button(name).evaluate((element) => element.ariaDescribedByElements?.[0]?.textContent ?? null),
    /** Fills fields by their labels. */
    async enter(values) {
      for (const [label, value] of Object.entries(values)) await field(label).fill(value);
    },
    /** The error at each field that has one, by the field's name. */
    errors: async () =>
      Object.fromEntries(
        await part
          .locator('[aria-invalid=true]')
          .evaluateAll((inputs) => inputs.map((input) => [input.name, input.ariaDescribedByElements[0].textContent])),
      ),
  });
}

/** Holds back the page's next mutation. The function that it gives lets it go, and waits until the page has the reply. */
export async function holdMutation(page) {
  let hold: (route) => void;
  const caught = new Promise((resolve) => {
    hold = resolve;
  });
  await page.route('**/graphql', hold, { times: 1 });
  return async () => {
    const route = await caught;
    await route.continue();
    await (await route.request().response()).finished();
  };
}

/**
 * Clicks a control, and clicks the same spot again once `changed` has resolved. Animations stand still in between, so
 * however slow the machine is, the page takes the second click for one that came at once. Gives the label under the spot.
 */
export async function clickTwice(control, changed) {
  const page = control.page();
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const spot = [x + width / 2, y + height / 2];
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  await page.mouse.click(...spot);
  await changed();
  const label = await page.locator('button').evaluateAll(
    (all, [x, y]) =>
      all.findLast((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        return left < x && x < right && top < y && y < bottom;
      })?.textContent,
    spot,
  );
  await page.mouse.click(...spot);
  await devTools.send('Animation.setPlaybackRate', { playbackRate: 1 });
  return label;
}

/** A reverse proxy that serves a gateway under a path, as an Ingress does. Gives the URL of that path. */
export async function underPrefix({ onTestFinished }, gateway, prefix) {
  const forward = ({ method, url, headers }) => send(gateway.url + url.slice(prefix.length), { method, headers });
  const server = createServer((request, response) => {
    const upstream = forward(request).on('error', () => response.destroy());
    upstream.on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    response.on('close', () => upstream.destroy());
    request.pipe(upstream);
  });
  server.on('upgrade', (request, socket) => {
    const upstream = forward(request).on('error', () => socket.destroy());
    upstream.end().on('upgrade', ({ headers }, peer) => {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      socket.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
      socket.on('error', () => peer.destroy()).pipe(peer);
      peer.on('error', () => socket.destroy()).pipe(socket);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${prefix}/`;
}

/** The demo's cluster for this file alone, stopped after it. Await it at the top of a file. */
export async function demoCluster() {
  const demo = await startDemoCluster({ log: memoryLog().log });
  afterAll(() => demo.stop());
  return { ...withHelpers(demo.plane), repositoryUrl: demo.repositoryUrl };
}
