// Each spelling is given both to kubegate and to the real git, which must agree.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findCommit } from '../../../../src/plugins/gitjob/controller/git/findCommit.ts';
import { sourceOf } from '../../../../src/plugins/gitjob/controller/git/source.ts';
import { parseRepoUrl } from '../../../../src/plugins/gitjob/repoUrl.ts';
import { git, gitServer } from '../../../support/git.ts';
import { scratchFolders } from '../../../support/scratch.ts';

const newFolder = scratchFolders();
const scratchFolder = newFolder();
const jobSpec = { template: { spec: { containers: [{ name: 'main' }] } } };
const server = await gitServer();
const repo = await server.repository('trunk');

function resolve(source, { secrets = {} } = {}) {
  const gitJob = { metadata: {}, spec: { git: { repo: repo.url, ...source }, jobSpec } };
  const options = {
    secrets,
    scratchFolder,
    pollTimeoutSeconds: 50,
    proxyEnv: {},
    signal: new AbortController().signal,
  };
  return Promise.resolve().then(() => findCommit(sourceOf(gitJob), options));
}

await repo.git('tag', '-a', '-m', 'Release', 'v1.0.0');
const second = await repo.push('second');
for (const tag of ['v1.2.0', 'both']) await repo.git('tag', tag);
const third = await repo.push('third');
await repo.git('tag', '-a', '-m', 'Release', '1.10.0');
for (const branch of ['both', 'feature/é', 'deadbeef']) await repo.push(branch, { to: branch });
await repo.git('update-ref', 'refs/pull/7/head', await repo.push('proposed', { to: 'gone' }));
await repo.git('update-ref', 'refs/merge-requests/3/head', second);
await repo.git('branch', '-D', 'gone');
const fourth = await repo.push('fourth');
for (const tag of ['v2.0.0-rc.1', '20260101', 'latest']) await repo.git('tag', tag);
const clone = newFolder();
await git(clone, ['clone', '--quiet', repo.url, '.']);
const described = await git(clone, ['describe']);

/** What the revision is on the server, or else in a clone, which knows the names that start with `origin`. */
const gitResolves = (revision) =>
  git(repo.path, ['rev-parse', '--verify', `${revision}^{commit}`])
    .catch(() => git(clone, ['rev-parse', '--verify', `${revision}^{commit}`]))
    .catch(() => undefined);

describe.concurrent('a revision is the commit that git finds', () => {
  test.for([
    ...['trunk', 'heads/trunk', 'refs/heads/trunk', 'HEAD', '@', 'feature/é', 'both', 'heads/both', 'tags/both'],
    ...['v1.0.0', 'tags/v1.0.0', 'refs/tags/v1.0.0', 'v1.0.0^{}', 'v1.0.0^{commit}', 'v1.0.0^0', 'deadbeef'],
    ...['pull/7/head', 'refs/pull/7/head', 'pull/7/head~1', 'merge-requests/3/head'],
    ...['origin/trunk', 'remotes/origin/feature/é', 'refs/remotes/origin/both', 'origin', 'origin/HEAD'],
    ...['trunk~', 'trunk~2', 'HEAD^', '@^^', 'origin/trunk^1~1', '1.10.0~1', `${third}~1`, described],
    ...[second, second.toUpperCase(), second.slice(0, 7), second.slice(0, 5).toUpperCase(), `${third.slice(0, 9)}^`],
  ])('%s', async (revision) => {
    const expected = await gitResolves(revision);
    expect(expected).toMatch(/^[\da-f]{40}$/);
    expect(await resolve({ revision })).toBe(expected);
  });

  test.for(['head', '7/head', 'é', 'Trunk', 'origin/none', 'trunk~9', 'trunk^2', '0000000', 'tags/trunk'])(
    '%s is none',
    async (revision) => {
      expect(await gitResolves(revision)).toBeUndefined();
      await expect(resolve({ revision })).rejects.toThrow(`has no revision "${revision}"`);
    },
  );

  test.for(['trunk@{1}', ':/second', 'trunk^{/second}'])('%s is refused with the reason', async (revision) => {
    await expect(resolve({ revision })).rejects.toThrow(/^spec\.git\.revision .* reflog or on a search/);
  });
});

test.concurrent.for(['trunk', 'both', 'v1.0.0', 'feature/é'])(
  'the branch %s is what git clone takes',
  async (branch) => {
    const folder = newFolder();
    await git(folder, ['clone', '--quiet', '--branch', branch, repo.url, '.']);
    expect(await resolve({ branch })).toBe(await git(folder, ['rev-parse', 'HEAD']));
  },
);

test('a short hash that fits two commits is refused as ambiguous', async () => {
  const crowded = await server.repository();
  const commit = (index) => `commit refs/heads/many\ncommitter a <a@kubegate.invalid> ${index} +0000\ndata 0\n`;
  await git(
    crowded.path,
    ['fast-import', '--quiet'],
    Array.from({ length: 1500 }, (_, index) => commit(index)).join(''),
  );
  const starts = (await crowded.git('rev-list', 'many')).split('\n').map((hash) => hash.slice(0, 4));
  const revision = starts.find((start, index) => starts.indexOf(start) < index);
  await expect(crowded.git('rev-parse', '--verify', `${revision}^{commit}`)).rejects.toThrow(/ambiguous/);
  await expect(resolve({ repo: crowded.url, revision })).rejects.toThrow(`The short hash ${revision} is ambiguous`);
});

describe.concurrent('onTag', () => {
  test.for([
    ['*', third],
    ['1.x', third],
    ['>=1.0.0, <1.10.0', second],
    ['v1.0.0', repo.first],
    ['>=2.0.0-0', fourth],
  ])('%s follows the highest version in it, in place of the branch', async ([onTag, commit]) => {
    expect(await resolve({ onTag, branch: 'both' })).toBe(commit);
  });

  test('is outranked by a revision', async () => {
    expect(await resolve({ onTag: '1.x', revision: 'v1.0.0' })).toBe(repo.first);
  });

  test('says when no tag fits, or the range is none', async () => {
    await expect(resolve({ onTag: '3.x' })).rejects.toThrow('has no tag in the range "3.x"');
    await expect(resolve({ onTag: 'latest' })).rejects.toThrow('spec.git.onTag "latest" is not a range');
  });
});

/** The arguments that git gives to ssh for a URL. The stand-in for ssh connects to nothing. */
async function sshArguments(url) {
  const folder = newFolder({ ssh: '#!/bin/sh\nprintf "%s\\n" "$@" >"$0.arguments"\n' });
  const command = ['-c', `core.sshCommand=${join(folder, 'ssh')}`, '-c', 'ssh.variant=ssh'];
  await git(folder, [...command, 'ls-remote', url]).catch(() => {});
  return readFileSync(join(folder, 'ssh.arguments'), 'utf8');
}

test.concurrent.for([
  ...[
    'ssh://git@git.invalid/a.git',
    'ssh://git.invalid:2222/a/',
    'ssh://git@git.invalid:/a',
    'ssh://git@[::1]:22/~b/a',
  ],
  ...['git+ssh://git@git.invalid/a', 'ssh+git://git@git.invalid/a', 'ssh://git@git.invalid/My%20Project/a'],
  ...['ssh://ci@example.com@git.invalid:2022/a', 'ssh://ci%40example.com@git.invalid/a'],
  ...['git@git.invalid:a/b.git', 'git.invalid:/srv/a', 'git@git.invalid:~b/a', 'git@git.invalid:My Project/a'],
  ...['[git@git.invalid:2222]:a/b', 'git@[::1]:a', 'ci@example.com@git.invalid:a', 'git@git.invalid:a@b'],
])('%s reaches the same host, user and path', async (url) => {
  const parsed = parseRepoUrl(url);
  expect(parsed).toMatchObject({ transport: 'ssh' });
  expect(await sshArguments(parsed.url)).toBe(await sshArguments(url));
});

test.concurrent.for([
  ['ci%40example.com', 'ci@example.com'],
  ['DOMAIN%5Cci', 'DOMAIN\\ci'],
  ['j%C3%BCrgen', 'jürgen'],
  ['ci+bot', 'ci+bot'],
])('the user %s of a URL goes with the password of the Secret', async ([inUrl, username]) => {
  const guarded = await server.repository();
  const wanted = `Basic ${Buffer.from(`${username}:secret`).toString('base64')}`;
  guarded.intercept = (response, { headers }) =>
    headers.authorization !== wanted && response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
  const url = `${guarded.url.replace('//', `//${inUrl}@`)}/`;
  const helper = 'credential.helper=!echo password=secret; :';
  expect(await git(clone, ['-c', helper, 'ls-remote', url, 'HEAD'])).toContain(guarded.first);
  const secrets = { GITJOB_PASSWORD: 'secret' };
  expect(await resolve({ repo: url, clientSecretName: 'git' }, { secrets })).toBe(guarded.first);
  await expect(resolve({ repo: url })).rejects.toThrow(/wants credentials.*A token in the URL is not sent/);
});
