import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolders } from '../support/scratch.ts';

const folderWith = scratchFolders();

function check(script, files) {
  const options = { cwd: folderWith(files), encoding: 'utf8' };
  const { status, stderr } = spawnSync(resolve('node_modules/.bin/tsx'), [resolve('scripts', script)], options);
  return { status, lines: stderr.split('\n').filter((line) => /^(src|Breaking)/.test(line)) };
}

const RELEASED = 'type Query { node(name: String): Node } type Node { name: String! zone: String }';

test('the schema check passes additions', () => {
  const now = 'type Query { node(name: String, live: Boolean): Node } type Node { name: String! zone: String a: Int }';
  const files = { 'schema.released.graphql': RELEASED, 'schema.graphql': now };
  expect(check('checkSchema.ts', files)).toEqual({ status: 0, lines: [] });
});

test('the schema check names each breaking change', () => {
  const now = 'type Query { node(name: String!): Node } type Node { name: String }';
  const { status, lines } = check('checkSchema.ts', { 'schema.released.graphql': RELEASED, 'schema.graphql': now });
  expect(status).toBe(1);
  expect(lines.sort()).toEqual([
    expect.stringMatching(/'Node.name' changed type/),
    expect.stringMatching(/'zone' was removed/),
    expect.stringMatching(/argument 'name'/),
  ]);
});

test('the import check names each import that goes the wrong way, and no other', () => {
  const { status, lines } = check('checkImports.ts', {
    'src/cli/fine.ts': "import '../kube/a.ts'; import '../errors.ts'; import './b.ts'; import 'node:fs';",
    'src/kube/up.ts': "import type { A } from '../server/a.ts';",
    'src/model/deep/lazy.ts': "await import('../../cache/a.ts');",
    'src/errors.ts': "export * from './kube/a.ts';",
    'src/server/a.ts': "import '../controller/a.ts';",
    'src/controller/a.ts': "import '../access/a.ts';",
    'src/rest/a.ts': "import '../cache/a.ts';",
    'src/dashboard/a.tsx': "import '../errors.ts';",
    'src/unlisted/a.ts': "import '../errors.ts';",
  });
  expect(status).toBe(1);
  expect(lines.sort()).toEqual([
    'src/controller/a.ts imports ../access/a.ts: the controller never imports the gateway',
    'src/dashboard/a.tsx imports ../errors.ts: the dashboard is a client of the public API only',
    'src/errors.ts imports ./kube/a.ts: imports point down',
    'src/kube/up.ts imports ../server/a.ts: imports point down',
    'src/model/deep/lazy.ts imports ../../cache/a.ts: imports point down',
    'src/rest/a.ts imports ../cache/a.ts: front ends go through resources/',
    'src/server/a.ts imports ../controller/a.ts: the gateway never imports the controller',
    'src/unlisted/a.ts imports ../errors.ts: a folder is missing from the list of layers',
  ]);
});
