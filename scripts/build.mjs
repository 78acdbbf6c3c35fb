// Compiles src/ into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { buildPages } from './buildPages.mjs';

// Built aside and then moved, so that a failed build leaves the last one as it was.
const out = mkdtempSync('.build-');
try {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck', '--outDir', out], {
    stdio: 'inherit',
  });
  await buildPages(`${out}/public`);
  for (const path of [out, `${out}/cli/main.js`]) chmodSync(path, 0o755);
  rmSync('dist', { recursive: true, force: true });
  renameSync(out, 'dist');
} finally {
  rmSync(out, { recursive: true, force: true });
}
