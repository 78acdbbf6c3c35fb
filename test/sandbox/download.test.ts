import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { findBinaries, installControlPlane, installOnce, KUBERNETES_VERSION } from '../../src/sandbox/binaries.ts';
import { downloadReleases } from '../../src/sandbox/download.ts';
import { scratchFolders } from '../support/scratch.ts';
import { tool } from '../support/tools.ts';

const folderWith = scratchFolders();
const ETCD = `etcd-v3.6.4-linux-${process.arch === 'x64' ? 'amd64' : process.arch}`;
const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl'];
const program = (name) => `#!/bin/sh\necho ${name}\n`;
const installed = () => readdirSync(join(process.env.XDG_CACHE_HOME, 'kubegate'));

beforeEach(() => {
  vi.stubEnv('XDG_CACHE_HOME', folderWith());
  vi.stubEnv('KUBEGATE_SANDBOX_BIN', '');
  vi.stubEnv('no_proxy', '*');
});
afterEach(() => vi.unstubAllEnvs());

/** Both release sites on loopback. `spoil` may answer for a file instead. */
async function releaseSite(spoil = {}, install = downloadReleases) {
  const archive = execFileSync('tar', ['-cz', ETCD], { cwd: folderWith({ [`${ETCD}/etcd`]: program('etcd') }) });
  const files = {
    [`${ETCD}.tar.gz`]: archive,
    SHA256SUMS: `${'0'.repeat(64)}  etcd-v3.6.4-darwin-arm64.zip\n${hash('sha256', archive)}  ${ETCD}.tar.gz\n`,
  };
  for (const name of PROGRAMS) {
    Object.assign(files, { [name]: program(name), [`${name}.sha256`]: hash('sha256', program(name)) });
  }
  const server = createServer(({ url }, response) => {
    const name = basename(url);
    if (spoil[name]) spoil[name](response);
    else response.end(files[name]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const sites = { kubernetes: origin, etcd: origin };
  return (options) =>
    installOnce('plane', (into) => install({ version: '1.2.3', into, sites, progress() {}, ...options }));
}

test('downloads programs that run, shows progress, and does so once', async () => {
  const install = await releaseSite();
  const [progress, terminal] = [vi.fn(), { isTTY: true, write: vi.fn() }];
  const folder = await install({ progress, terminal });
  expect(readdirSync(folder)).toEqual(PROGRAMS);
  for (const name of PROGRAMS) expect(`${execFileSync(join(folder, name))}`).toBe(`${name}\n`);
  expect(progress).toHaveBeenCalledWith('Downloading kube-apiserver');
  expect(terminal.write).toHaveBeenCalledWith(`\r[${'#'.repeat(30)}]`);
  expect(await install({ progress })).toBe(folder);
  expect(progress).toHaveBeenCalledTimes(4);
});

test('two installs at once end with one folder', async () => {
  const install = await releaseSite();
  const [first, second] = await Promise.all([install(), install()]);
  expect([second, installed()]).toEqual([first, ['plane']]);
});

test.each([
  ['a changed program', 'kubectl', (response) => response.end('other'), /kubectl does not match its published/],
  ['a changed archive', `${ETCD}.tar.gz`, (response) => response.end('other'), /tar.gz does not match/],
  ['an empty list of sums', 'SHA256SUMS', (response) => response.end(), /tar.gz does not match/],
  ['a missing file', 'kubectl', (response) => response.writeHead(404).end(), /kubectl: HTTP 404.*KUBEGATE_SANDBOX_BIN/],
  [
    'a cut connection',
    'kubectl',
    (response) => response.writeHead(200, { 'content-length': 99 }).write('half', () => response.destroy()),
    /Cannot download .*kubectl: other side closed/,
  ],
])('%s is refused and installs nothing', async (_, name, spoil, message) => {
  const install = await releaseSite({ [name]: spoil });
  await expect(install()).rejects.toThrow(message);
  expect(installed()).toEqual([]);
});

test('an abort during a download leaves nothing', async () => {
  const stop = new AbortController();
  const install = await releaseSite({ kubectl: (response) => response.write('half', () => stop.abort()) });
  await expect(install({ signal: stop.signal })).rejects.toThrow(/aborted/);
  expect(installed()).toEqual([]);
});

/** A conda that finds no package, as on Arm, and leaves half an environment behind. */
function useFailingConda() {
  const micromamba = '#!/bin/sh\nmkdir "$5"\necho no such package >&2\nexit 1\n';
  vi.stubEnv('PATH', `${folderWith({ micromamba })}:${process.env.PATH}`);
}

test("where conda-forge lacks the programs, they come from the projects' releases", async () => {
  useFailingConda();
  const install = await releaseSite({}, installControlPlane);
  expect(readdirSync(await install())).toEqual(PROGRAMS);
});

test("if that fails too, both failures are told, conda's in its own words, and nothing is installed", async () => {
  useFailingConda();
  const install = await releaseSite({ kubectl: (response) => response.writeHead(404).end() }, installControlPlane);
  await expect(install()).rejects.toThrow(/kubernetes-server=1.2.3.*no such package.*kubectl: HTTP 404/s);
  expect(installed()).toEqual([]);
});

test('KUBEGATE_SANDBOX_BIN is used, or what it lacks is named', async () => {
  const complete = folderWith(Object.fromEntries(PROGRAMS.map((name) => [name, program(name)])));
  vi.stubEnv('KUBEGATE_SANDBOX_BIN', complete);
  expect(await findBinaries(KUBERNETES_VERSION, () => {})).toBe(complete);
  vi.stubEnv('KUBEGATE_SANDBOX_BIN', folderWith({ etcd: program('etcd') }));
  await expect(findBinaries(KUBERNETES_VERSION, () => {})).rejects.toThrow(/lacks kube-apiserver, kube-controller/);
});

test('a tool that cannot be had says what to install', async () => {
  vi.stubEnv('PATH', folderWith());
  await expect(tool('helm')).rejects.toThrow(/needs helm. Put it, or micromamba, on the PATH/);
});
