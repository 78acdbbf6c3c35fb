import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sign } from '@octokit/webhooks-methods';
import { expect, test } from 'vitest';
import { freePorts } from '../../../../src/sandbox/process.ts';
import { runCli, startCli } from '../../../support/cli.ts';
import { sharedCluster } from '../../../support/cluster.ts';
import { controlledStage } from '../../../support/controller.ts';
import { gitServer } from '../../../support/git.ts';
import { scratchFolders } from '../../../support/scratch.ts';

const cluster = sharedCluster();
const server = await gitServer();
const folder = scratchFolders()({ secret: '\uFEFFfirst\r\n', empty: '\n' });
const secretFile = join(folder, 'secret');

test('a signed push, sent to a standby, makes the leader poll the matching GitJob', async (context) => {
  const [site, repo, other] = await Promise.all([
    controlledStage(cluster, context),
    server.repository(),
    server.repository(),
  ]);
  const [port] = await freePorts(1);
  const standby = startCli([
    ...['controller', '--kubeconfig', cluster.kubeconfig, '--namespace', site.namespace],
    ...['--webhook-host', '127.0.0.1', '--webhook-port', `${port}`, '--webhook-secret-file', secretFile],
  ]);
  await site.create({ repo: repo.url, branch: 'main' }, {}, { syncInterval: 3600 });
  await site.create({ repo: other.url }, {}, { syncInterval: 3600, metadata: { name: 'other' } });
  await Promise.all([site.runsAre([{}]), site.runsAre([{}], 'other'), standby.printed(/standing by/)]);
  const [commit] = [await repo.push(), await other.push()];

  const payload = JSON.stringify({ ref: 'refs/heads/main', after: repo.first, repository: { clone_url: repo.url } });
  async function send(body, { secret = 'first', ...headers } = {}) {
    const signature = secret && { 'x-hub-signature-256': await sign(secret, body) };
    const all = { 'content-type': 'application/json', 'x-github-event': 'push', ...signature, ...headers };
    const response = await fetch(`http://127.0.0.1:${port}/hooks`, { method: 'POST', body, headers: all });
    return { status: response.status, ...(await response.json()) };
  }

  expect([
    await send(payload, { secret: '' }),
    await send(payload, { secret: 'wrong' }),
    await send(payload.padEnd(6 << 20)),
    await send('{'),
    await send(payload, { 'x-github-event': 'ping' }),
  ]).toMatchObject([
    { status: 401, message: expect.stringContaining('not signed') },
    { status: 401, message: expect.stringContaining('does not match') },
    { status: 413, message: expect.stringContaining('larger than') },
    { status: 400, message: 'The body is not JSON.' },
    { status: 200, matched: 0 },
  ]);
  expect((await site.read()).metadata.annotations).not.toHaveProperty(['kubegate.dev/poll-requested-at']);

  // The payload names the old commit, and the run has the one that git gives.
  expect(await send(payload)).toEqual({ status: 202, matched: 1 });
  await site.runsAre([{}, { commit, cause: 'COMMIT' }]);

  writeFileSync(secretFile, 'second');
  const later = await repo.push();
  const form = { secret: 'second', 'content-type': 'application/x-www-form-urlencoded' };
  expect((await send(payload)).status).toBe(401);
  expect((await send(`${new URLSearchParams({ payload })}`, form)).status).toBe(202);
  await site.runsAre([{}, {}, { commit: later }]);
  await site.runsAre([{}], 'other');
  standby.child.kill('SIGTERM');
  expect(await standby.exited).toBe(0);
});

test.for([
  [['--webhook-port', '1'], 'must be given together'],
  [['--webhook-port', '1', '--webhook-secret-file', join(folder, 'empty')], 'is empty'],
  [['--clone-user', '0'], 'a uid other than 0'],
  [['--clone-resources', '{"limits":{"memory":"lots"}}'], 'must be JSON such as'],
])('%j stops the start', async ([flags, words]) => {
  const { code, stderr } = await runCli(['controller', '--kubeconfig', cluster.kubeconfig, ...flags]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(words) });
});
