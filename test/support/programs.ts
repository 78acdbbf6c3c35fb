// A global set-up that puts the system programs which the tests run on the PATH. Root installs the missing ones. Any
// other user gets them unpacked into the cache folder, behind scripts that point each at the files beside it.
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findOnPath, installOnce } from '../../src/sandbox/binaries.ts';
import { installPackages, missingPackages, unpackPackages } from './debian.ts';

/** By program: its Debian package. */
const PACKAGES = {
  busybox: 'busybox-static',
  chromium: 'chromium',
  curl: 'curl',
  jq: 'jq',
  openssl: 'openssl',
  pip3: 'python3-pip',
  sshd: 'openssh-server',
};
/** These work only where their packages put them. */
const SYSTEM_ONLY = { git: 'git', python3: 'python3', ssh: 'openssh-client' };

export function findChromium() {
  return process.env.CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].map(findOnPath).find(Boolean);
}

export default async function setup() {
  // sshd is there, and only root has that folder on the PATH.
  process.env.PATH += `${delimiter}/usr/sbin`;
  const missing = missingPackages(PACKAGES).filter((name) => name !== 'chromium' || !findChromium());
  const needRoot = missingPackages(SYSTEM_ONLY);
  if (process.getuid() === 0) return installPackages([...missing, ...needRoot]);
  if (needRoot.length > 0) throw new Error(`These tests need: sudo apt-get install ${needRoot.join(' ')}`);
  if (missing.length === 0) return;
  const root = await installOnce(`programs-${missing.join('+')}`, async (into) => {
    await unpackPackages(missing, into);
    writeLaunchers(into);
  });
  process.env.PATH += delimiter + join(root, 'launchers');
  if (missing.includes(PACKAGES.pip3)) process.env.PYTHONPATH = join(root, 'usr/lib/python3/dist-packages');
}

/** The launchers name no absolute path, because the folder is moved once it is whole. */
function writeLaunchers(root) {
  const has = (path) => existsSync(join(root, path));
  const libraries = ['lib', 'usr/lib']
    .filter(has)
    .flatMap((folder) => readdirSync(join(root, folder)).map((name) => `$root/${folder}/${name}`))
    .filter((folder) => folder.includes('-linux-'))
    .flatMap((folder) => [folder, `${folder}/pulseaudio`]);
  const fonts = '<dir>/usr/share/fonts</dir><dir prefix="relative">usr/share/fonts</dir>';
  writeFileSync(
    join(root, 'fonts.conf'),
    `<fontconfig>${fonts}<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>`,
  );
  // Newer versions of sshd hand each connection to these helpers.
  const sshdHelpers = Object.entries({ SshdSessionPath: 'sshd-session', SshdAuthPath: 'sshd-auth' })
    .filter(([, name]) => has(`usr/lib/openssh/${name}`))
    .map(([option, name]) => `-o "${option}=$root/usr/lib/openssh/${name}"`);

  mkdirSync(join(root, 'launchers'));
  for (const program of Object.keys(PACKAGES)) {
    const path = ['usr/lib/chromium', 'usr/sbin', 'usr/bin', 'bin'].map((folder) => `${folder}/${program}`).find(has);
    const launcher = join(root, 'launchers', program);
    if (!path) continue;
    // BusyBox is linked statically, and runs in sandboxes that have no shell but its own.
    if (program === 'busybox') symlinkSync(`../${path}`, launcher);
    else {
      const script = [
        '#!/bin/sh',
        'root=$(cd "$(dirname "$0")/.." && pwd)',
        `export LD_LIBRARY_PATH="${libraries.join(':')}" FONTCONFIG_FILE="$root/fonts.conf"`,
        `exec "$root/${path}" ${program === 'sshd' ? sshdHelpers.join(' ') : ''} "$@"`,
      ];
      writeFileSync(launcher, `${script.join('\n')}\n`, { mode: 0o755 });
    }
  }
}
