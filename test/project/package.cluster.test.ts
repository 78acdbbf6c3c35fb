import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { serveCli, startCli } from '../support/cli.ts';
import { sharedCluster } from '../support/cluster.ts';
import { exec } from '../support/exec.ts';
import { clientOf } from '../support/gateway.ts';
import { scratchFolders } from '../support/scratch.ts';

const cluster = sharedCluster();
const folderWith = scratchFolders();
const cwd = folderWith();
const installed = { cwd, bin: join(cwd, 'bin/kubegate') };

beforeAll(async () => {
  // Packed from a copy with no scripts, because `prepare` would rebuild dist/ under the other tests.
  const copy = folderWith();
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  for (const path of manifest.files) cpSync(path, join(copy, path), { recursive: true });
  const tarball = (await exec('npm', ['pack', '--silent'], { cwd: copy })).stdout.trim();
  const flags = ['--prefer-offline', '--no-audit', '--no-fund', '--global', '--prefix', cwd];
  await exec('npm', ['install', ...flags, join(copy, tarball)], { cwd });
});

test('installed from its tarball, serve answers, with both pages and all that they name', async () => {
  const { url } = await serveCli(['--kubeconfig', cluster.kubeconfig], installed);
  const gateway = clientOf(url);
  expect(await gateway.data('{ namespace(name: "default") { name } }')).toEqual({ namespace: { name: 'default' } });
  for (const page of ['/', '/graphql']) {
    const { text } = await gateway.rest('GET', page, { headers: { accept: 'text/html' } });
    const files = [...text.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(
      ([, path]) => new URL(path, url + page),
    );
    expect(files.length).toBeGreaterThan(1);
    for (const { pathname } of files) expect((await gateway.rest('GET', pathname)).status, pathname).toBe(200);
  }
});

test('and so does demo', async () => {
  const [, url] = await startCli(['demo', '--port=0'], installed).printed(/Dashboard +(\S+)\/\n/);
  expect(await clientOf(url).data('{ node(name: "worker-1") { ready } }')).toEqual({ node: { ready: true } });
});
