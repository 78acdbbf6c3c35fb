import { once } from 'node:events';
import { createServer, request as send } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll } from 'vitest';
import { findOnPath } from '../../src/sandbox/binaries.ts';
import { startDemoCluster } from '../../src/sandbox/demoCluster.ts';
import { withHelpers } from './cluster.ts';
import { memoryLog } from './gateway.ts';

const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found = process.env.CHROMIUM ?? names.map(findOnPath).find(Boolean);
  if (!found) throw new Error('These tests need Chromium. Put it on PATH, or set CHROMIUM to its executable.');
  return found;
}

/**
 * Starts Chromium for this file, and gives `open(t, url, options)`, which opens a page in a new profile for a test.
 * That test fails if the page throws, breaks its Content-Security-Policy, or asks for anything outside its folder.
 */
export async function startBrowser() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  afterAll(() => browser.close());

  return async function open({ expect, onTestFinished }, url, options = {}) {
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
      const home = new URL('.', url).href;
      expect(requested.filter((each) => !each.startsWith(home) && !each.startsWith('data:'))).toEqual([]);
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
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`), fullPage: true });
  }
}

export async function signIn(page, token) {
  await page.getByLabel('Kubernetes token').fill(token);
  await page.keyboard.press('Enter');
}

/** One of the dashboard's lists. */
export function listOn(page, title) {
  const section = page.getByRole('region', { name: title });
  return Object.assign(section, {
    column: (name) => section.locator(`td[data-title="${name}"]`).allTextContents(),
    counts: () => section.locator('[aria-pressed]').allTextContents(),
    notices: async () => (await section.getByRole('alert').allTextContents()).join('\n'),
    row: (name) => section.getByRole('row').filter({ has: page.getByText(name, { exact: true }) }),
    press: (name) => section.getByRole('button', { name, exact: true }).click(),
  });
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
