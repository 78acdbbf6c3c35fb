// Runs the tests that need other projects' CRDs and objects, from the folder that is named.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const [folder, ...rest] = process.argv.slice(2);
if (!folder || !existsSync(join(folder, 'crds'))) {
  console.error('Usage: npm run test:corpus -- <folder with crds/, gitjob/ and node/>');
  process.exit(2);
}
const { status } = spawnSync('vitest', ['run', '--project', 'corpus', ...rest], {
  stdio: 'inherit',
  env: { ...process.env, CORPUS: resolve(folder) },
});
process.exit(status ?? 1);
