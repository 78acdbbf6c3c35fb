import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { findOnPath } from '../../src/sandbox/binaries.ts';
import { exec } from './exec.ts';
import { scratchFolders } from './scratch.ts';

/** A real sshd that lets one key run git as the present user. Await it at the top of a file. */
export async function sshServer(address = '127.0.0.1') {
  const sshd = findOnPath('sshd');
  if (!sshd) throw new Error('This test needs sshd, from openssh-server.');
  const folder = scratchFolders()();
  async function keyPair(name) {
    const path = join(folder, name);
    await exec('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', '', '-f', path]);
    return { path, privateKey: readFileSync(path, 'utf8'), publicKey: readFileSync(`${path}.pub`, 'utf8') };
  }
  const [host, client, stranger] = await Promise.all(['host', 'client', 'stranger'].map(keyPair));
  const passphrase = 'open "$esame"';
  const locked = join(folder, 'locked');
  writeFileSync(locked, client.privateKey, { mode: 0o600 });
  await exec('ssh-keygen', ['-q', '-p', '-a', '1', '-N', passphrase, '-f', locked]);
  const config = join(folder, 'sshd_config');
  writeFileSync(
    config,
    `HostKey ${host.path}
AuthorizedKeysFile ${client.path}.pub
AuthenticationMethods publickey
StrictModes no
DisableForwarding yes
ForceCommand git-shell -c "$SSH_ORIGINAL_COMMAND"
`,
  );
  // Started by root, sshd insists on this empty folder, which its package leaves to the service manager.
  if (userInfo().uid === 0) mkdirSync('/run/sshd', { recursive: true, mode: 0o755 });

  const server = createServer({ pauseOnConnect: true }, (socket) => {
    spawn(sshd, ['-i', '-e', '-f', config], { stdio: [socket, socket, 'ignore'] }).on('spawn', () => socket.destroy());
  });
  await once(server.listen(0, address), 'listening');
  afterAll(() => void server.close());
  const { port } = server.address();
  const knownAs = ({ publicKey }) => `[${address}]:${port} ${publicKey}`;
  return {
    urlOf: (repo) => `ssh://${userInfo().username}@${address}:${port}${repo.path}`,
    key: client.privateKey,
    /** The same key, with a passphrase. */
    lockedKey: readFileSync(locked, 'utf8'),
    passphrase,
    knownHosts: knownAs(host),
    wrongKey: stranger.privateKey,
    wrongKnownHosts: knownAs(stranger),
  };
}
