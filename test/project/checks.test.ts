import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolders } from '../support/scratch.ts';

const folderWith = scratchFolders();

function check(script, files) {
  const options = { cwd: folderWith(files), encoding: 'utf8' };
  const { status, stderr } = spawnSync(resolve('node_modules/.bin/tsx'), [resolve('scripts', script)], options);
  return { status, lines: stderr.split('\n').filter((line) => /^(src|Breaking|a circle)/.test(line)) };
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
    'src/cli/fine.ts': "import '../cluster/a.ts'; import '../base/errors.ts'; import './b.ts'; import 'node:fs';",
    'src/cluster/up.ts': "import type { A } from '../api/a.ts';",
    'src/model/deep/lazy.ts': "await import('../../cluster/a.ts');",
    'src/base/errors.ts': "export * from '../cluster/a.ts';",
    'src/plugins/gitjob/a.ts': "import './controller/a.ts';",
    'src/plugins/gitjob/controller/a.ts': "import '../../../identity/a.ts'; import '../a.ts';",
    'src/api/rest/a.ts': "import '../../cluster/cache/a.ts';",
    'src/dashboard/a.tsx': "import '../base/errors.ts';",
    'src/unlisted/a.ts': "import '../base/errors.ts';",
    'src/engine/a.ts': "const plural = 'gitjobs';",
    'src/engine/b.ts': "import './reads/c.ts';",
    'src/engine/reads/c.ts': "import type { B } from '../b.ts';",
  });
  expect(status).toBe(1);
  expect(lines.sort()).toEqual([
    'a circle of imports: engine/b.ts -> engine/reads/c.ts -> engine/b.ts',
    'src/api/rest/a.ts imports src/cluster/cache/a.ts: front ends go through engine/',
    'src/base/errors.ts imports src/cluster/a.ts: imports point down',
    'src/cluster/up.ts imports src/api/a.ts: imports point down',
    'src/dashboard/a.tsx imports src/base/errors.ts: the dashboard is a client of the public API only',
    'src/engine/a.ts names GitJob: only its plug-in may',
    'src/model/deep/lazy.ts imports src/cluster/a.ts: imports point down',
    'src/plugins/gitjob/a.ts imports src/plugins/gitjob/controller/a.ts: the gateway never imports the controller',
    'src/plugins/gitjob/controller/a.ts imports src/identity/a.ts: the controller never imports the gateway',
    'src/unlisted/a.ts imports src/base/errors.ts: a folder is missing from the list of layers',
  ]);
});
