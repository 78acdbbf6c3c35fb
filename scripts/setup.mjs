// Installs and builds whatever is missing or out of date, so that one command works in a fresh clone.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing dependencies');
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', { stdio: 'inherit' });
}

const sources = readdirSync('src', { recursive: true }).map((path) => changedAt(`src/${path}`));
if (changedAt('dist/cli/main.js') < Math.max(...sources)) {
  console.error('Building');
  execSync('node scripts/build.mjs', { stdio: 'inherit' });
}
