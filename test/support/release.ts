import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { installOnce } from '../../src/sandbox/binaries.ts';
import { exec } from './exec.ts';

/** The commit of the last release, whose gateway and controller must be able to run beside these. */
export const RELEASE = 'eddb4e7';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * The path of the released `kubegate`, for `startCli(args, { bin })`. It is built once, into the user's cache folder,
 * from that commit's source and the libraries of its lockfile. It has no dashboard.
 */
export async function releasedCli() {
  const folder = await installOnce(`release-${RELEASE}`, async (into) => {
    const archive = join(into, 'source.tar');
    const paths = ['src', 'package.json', 'package-lock.json'];
    await exec('git', ['archive', '-o', archive, RELEASE, ...paths], { cwd: ROOT }).catch((error) => {
      throw new Error(`This test needs commit ${RELEASE}, so it needs a clone with its history. ${error.stderr}`);
    });
    await exec('tar', ['-xf', archive], { cwd: into });
    await exec('npm', ['ci', '--omit=dev', '--ignore-scripts', '--prefer-offline', '--no-audit'], { cwd: into });
    await build({
      entryPoints: [join(into, 'src/cli/main.ts')],
      outdir: join(into, 'dist/cli'),
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      mainFields: ['module', 'main'],
      alias: { 'whatwg-url': 'node:url' },
      banner: {
        js: "import { createRequire as requireFrom } from 'node:module';\nconst require = requireFrom(import.meta.url);",
      },
    });
    mkdirSync(join(into, 'dist/public'));
    for (const used of [archive, join(into, 'src'), join(into, 'node_modules')]) rmSync(used, { recursive: true });
  });
  return join(folder, 'dist/cli/main.js');
}
