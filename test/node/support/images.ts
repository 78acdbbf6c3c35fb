// Builds the node's images with buildah, as archives for `ctr images import`. No image registry is asked.
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, findConda } from '../../../src/sandbox/binaries.ts';
import { exec } from '../../support/exec.ts';

export const BUSYBOX = 'localhost/busybox:1';
export const PRODUCT = { repository: 'localhost/kubegate', tag: 'test' };

const CA_BUNDLE = '/etc/ssl/certs/ca-certificates.crt';

async function run(program, ...args) {
  const { stdout } = await exec(program, args, { maxBuffer: 1 << 26 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout?.slice(-4000)}`);
  });
  return stdout.trim();
}

/** The store is in the user's cache folder, so that a later build reuses the base and the layers. */
const buildah = (...args) =>
  run('buildah', '--root', join(cacheFolder(), 'images'), '--runroot', join(cacheFolder(), 'images-run'), ...args);

/** Makes an image of the files that `fill` puts into an empty folder. */
async function imageFromScratch(name, settings, fill) {
  const container = await buildah('from', 'scratch');
  try {
    await fill(await buildah('mount', container));
    await buildah('config', ...settings, container);
    await buildah('commit', '--quiet', container, name);
  } finally {
    await buildah('rm', container);
  }
}

async function save(name, archive) {
  await buildah('push', '--quiet', name, `docker-archive:${archive}:${name}`);
}

/** By name, the script that each runs. BUSYBOX is also each pod's sandbox, and web:2 is what the guide deploys. */
const SMALL_IMAGES = { [BUSYBOX]: 'exec sleep 2147483647', 'docker.io/library/web:2': 'sleep 2; exit 1' };

/** Builds the images of the tests' workloads from a statically linked BusyBox, as archives in a folder. */
export async function buildSmallImages(busybox, folder) {
  for (const [index, [name, script]] of Object.entries(SMALL_IMAGES).entries()) {
    await imageFromScratch(name, ['--env=PATH=/bin', `--cmd=sh -c '${script}'`], async (root) => {
      mkdirSync(join(root, 'bin'));
      copyFileSync(busybox, join(root, 'bin/busybox'));
      await run('chroot', root, '/bin/busybox', '--install', '-s', '/bin');
    });
    await save(name, join(folder, `small-${index}.tar`));
    await buildah('rmi', name);
  }
}

/** Builds the Dockerfile's `runtime` stage, unchanged, from the working tree, as an archive in a folder. */
export async function buildProductImage(folder) {
  await standInForBase();
  const name = `${PRODUCT.repository}:${PRODUCT.tag}`;
  const npmCache = await run('npm', 'config', 'get', 'cache');
  // npm opens more files at once than buildah allows by default.
  const maxFiles = await run('sh', '-c', 'ulimit -H -n');
  console.error('Building the Dockerfile');
  await buildah(
    ...['build', '--isolation=chroot', '--pull-never', '--layers', '--target=runtime', `--tag=${name}`],
    ...[`--volume=${npmCache}:/root/.npm`, `--ulimit=nofile=${maxFiles}:${maxFiles}`, '.'],
  );
  await save(name, join(folder, 'kubegate.tar'));
}

/** Stores, under the name of the Dockerfile's base, what that image has: a minimal Debian, Node.js and the user `node`. */
async function standInForBase() {
  const [, tag, major] = /^FROM node:((\d+)\S*)/m.exec(readFileSync('Dockerfile', 'utf8'));
  const name = `docker.io/library/node:${tag}`;
  if (await buildah('images', '--quiet', name).catch(() => '')) return;
  console.error(`Making a stand-in for ${name} (once)`);
  const variables = [
    'PATH=/opt/node/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin',
    // Otherwise Node.js looks for it in the folder that conda installed into, outside the image.
    'OPENSSL_CONF=/opt/node/ssl/openssl.cnf',
    // npm in the build reaches its registry as this machine does.
    'NODE_EXTRA_CA_CERTS=/opt/machine-ca.crt',
    `npm_config_registry=${await run('npm', 'config', 'get', 'registry')}`,
    'npm_config_prefer_offline=true',
  ];
  await imageFromScratch(
    name,
    variables.map((variable) => `--env=${variable}`),
    async (root) => {
      await run('mmdebstrap', '--quiet', '--variant=apt', '--dpkgopt=force-unsafe-io', 'bookworm', root);
      await run('chroot', root, 'useradd', '--uid=1000', '--create-home', 'node');
      const channel = ['--override-channels', '-c', 'conda-forge'];
      await run(
        findConda(),
        'create',
        '--yes',
        '--quiet',
        '--prefix',
        join(root, 'opt/node'),
        ...channel,
        `nodejs=${major}`,
      );
      copyFileSync(CA_BUNDLE, join(root, 'opt/machine-ca.crt'));
    },
  );
}
