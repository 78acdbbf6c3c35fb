import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { exec } from './exec.ts';
import { scratchFolders } from './scratch.ts';

const SSHD = '/usr/sbin/sshd';

/** A real sshd on loopback that lets one key run git as the present user. Await it at the top of a file. */
export async function sshServer() {
  if (!existsSync(SSHD)) throw new Error(`This test needs ${SSHD}, from openssh-server.`);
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
    spawn(SSHD, ['-i', '-e', '-f', config], { stdio: [socket, socket, 'ignore'] }).on('spawn', () => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => void server.close());
  const { port } = server.address();
  const knownAs = ({ publicKey }) => `[127.0.0.1]:${port} ${publicKey}`;
  return {
    urlOf: (repo) => `ssh://${userInfo().username}@127.0.0.1:${port}${repo.path}`,
    key: client.privateKey,
    /** The same key, with a passphrase. */
    lockedKey: readFileSync(locked, 'utf8'),
    passphrase,
    knownHosts: knownAs(host),
    wrongKey: stranger.privateKey,
    wrongKnownHosts: knownAs(stranger),
  };
}
