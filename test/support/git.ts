import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { startGitServer } from '../../src/sandbox/gitServer.ts';
import { unique } from './cluster.ts';
import { exec } from './exec.ts';
import { scratchFolders } from './scratch.ts';

/** Runs git in a folder, with none of the machine's configuration, and gives its output. */
export async function git(cwd, args, input = '') {
  const settings = ['user.name=test', 'user.email=test@kubegate.invalid', 'safe.directory=*'];
  const running = exec('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' },
  });
  running.child.stdin.on('error', () => {}).end(input);
  return (await running).stdout.trim();
}

/**
 * A real Git server on loopback or at `address`, stopped after the file. With `tls`, a cluster, it serves that one's
 * certificate. With `clientCertificates`, it refuses a client that presents none.
 */
export async function gitServer({ address, tls, auth, clientCertificates } = {}) {
  const folder = scratchFolders()();
  const repositories = new Map();
  const server = await startGitServer({
    folder,
    address,
    auth,
    tls: tls && {
      cert: readFileSync(tls.certFile),
      key: readFileSync(tls.keyFile),
      requestCert: clientCertificates,
      rejectUnauthorized: false,
    },
    intercept: (request, response) =>
      clientCertificates && !request.socket.getPeerCertificate().raw
        ? response.writeHead(403).end()
        : repositories.get(request.url.split('/')[1])?.intercept?.(response, request),
  });
  afterAll(() => server.stop());

  /** A new repository with one commit. Set its `intercept(response, request)` to answer in the server's place. */
  async function repository(branch = 'main') {
    const name = unique('repo');
    const url = await server.create(name, { 'README.md': `${name}\n` }, branch);
    const path = join(folder, `${name}.git`);
    const repo = {
      url,
      path,
      first: await git(path, ['rev-parse', 'HEAD']),
      intercept: undefined,
      git: (...args) => git(path, args),
      /** Adds a commit that sets README.md, and any further fast-import changes, and gives its hash. */
      async push(text = unique('text'), { to = branch, changes = '' } = {}) {
        const commit = `commit refs/heads/${to}\ncommitter test <test@kubegate.invalid> 0 +0000\ndata 0\n`;
        const file = `from refs/heads/${branch}^0\nM 100644 inline README.md\ndata <<END\n${text}\nEND\n`;
        await git(path, ['fast-import', '--quiet'], commit + file + changes);
        return git(path, ['rev-parse', `refs/heads/${to}`]);
      },
    };
    repositories.set(`${name}.git`, repo);
    return repo;
  }
  return { origin: server.origin, repository };
}

/** For a repository's `intercept`. */
export const unavailable = (response) => Boolean(response.writeHead(503).end());
