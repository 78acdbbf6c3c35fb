// Builds src/ into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { buildPages } from './buildPages.mjs';

// Built aside and then moved, so that a failed build leaves the last one as it was.
const out = mkdtempSync('.build-');
try {
  // The libraries go in too: as some two thousand separate files, loading them is half of the time to start.
  await build({
    entryPoints: ['src/cli/main.ts', 'src/index.ts'],
    outdir: out,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    alias: {
      // node-fetch never uses this stand-in for Node's URL, and loading it prints a deprecation warning into the log.
      'whatwg-url': 'node:url',
      // In a bundle Apollo takes itself to be outside Node.js, and would hash every query in JavaScript.
      '@apollo/utils.createhash': 'node:crypto',
    },
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module';\nconst require = requireFrom(import.meta.url);",
    },
  });
  execFileSync(
    process.execPath,
    ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json', '--outDir', `${out}/types`],
    { stdio: 'inherit' },
  );
  await buildPages(`${out}/public`);
  for (const path of [out, `${out}/cli/main.js`]) chmodSync(path, 0o755);
  rmSync('dist', { recursive: true, force: true });
  renameSync(out, 'dist');
} finally {
  rmSync(out, { recursive: true, force: true });
}
