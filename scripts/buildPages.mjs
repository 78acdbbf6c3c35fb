// Bundles the dashboard and GraphiQL, with all that they load, into one folder.
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import * as yoga from '@graphql-yoga/render-graphiql/graphiql';
import { build } from 'esbuild';

const SOURCE = 'src/dashboard';
const LICENCES = [
  'preact/LICENSE',
  'graphql/LICENSE',
  'graphql-ws/LICENSE.md',
  'oauth4webapi/LICENSE.md',
  'anser/LICENSE',
  '@graphql-yoga/render-graphiql/LICENSE',
];

/** As files, not as the package's one page: its inline scripts would need a lax Content-Security-Policy. */
const YOGA_FILES = {
  'graphiql.js': yoga.js,
  'graphiql.css': yoga.css,
  'editorWorkerService.worker.js': yoga.editorWorkerService,
  'json.worker.js': yoga.jsonWorker,
  'graphql.worker.js': yoga.graphqlWorker,
};

export async function buildPages(out) {
  await cp(`${SOURCE}/static`, out, { recursive: true });
  await build({
    entryPoints: [
      { in: `${SOURCE}/main.tsx`, out: 'dashboard' },
      { in: `${SOURCE}/styles/dashboard.css`, out: 'dashboard' },
      { in: `${SOURCE}/graphiql/main.tsx`, out: 'graphiql' },
      { in: `${SOURCE}/styles/graphiql.css`, out: 'graphiql' },
    ],
    outdir: `${out}/assets`,
    bundle: true,
    minify: true,
    format: 'esm',
  });

  await mkdir(`${out}/assets/yoga`);
  await Promise.all(
    Object.entries(YOGA_FILES).map(async ([name, text]) => {
      await writeFile(`${out}/assets/yoga/${name}`, text);
      // Anyone may fetch these megabytes, so they are not compressed anew for each request.
      await writeFile(`${out}/assets/yoga/${name}.gz`, await promisify(gzip)(text));
    }),
  );

  const licences = LICENCES.map(async (path) => `${path}\n\n${await readFile(`node_modules/${path}`, 'utf8')}`);
  await writeFile(`${out}/assets/licences.txt`, (await Promise.all(licences)).join('\n\n'));
}
