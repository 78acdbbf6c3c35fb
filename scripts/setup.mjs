// Installs and builds whatever is missing or out of date, so that one command works in a fresh clone.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// Installing a git URL globally, npm would report success and leave a link to a clone that it has deleted.
const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (fromGit && isGlobal && !copies) {
  console.error('To install kubegate globally from a git URL, add --install-links.');
  process.exit(1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing dependencies');
  // The settings of an npm that runs this script are inherited, --global among them.
  const here = '--global=false --prefix=. --include=dev';
  execSync(`npm ci ${here} --ignore-scripts --no-audit --no-fund --loglevel=error`, { stdio: 'inherit' });
}

const inputs = ['src', 'scripts'].flatMap((folder) =>
  ['', ...readdirSync(folder, { recursive: true })].map((path) => `${folder}/${path}`),
);
if (changedAt('dist/cli/main.js') < Math.max(...[...inputs, 'package-lock.json'].map(changedAt))) {
  console.error('Building');
  execSync('node scripts/build.mjs', { stdio: 'inherit' });
}
