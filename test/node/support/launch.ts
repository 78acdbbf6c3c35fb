// `npm run test:node`. It installs and builds what needs the network, and then runs vitest's project `node` inside the
// namespaces of host.sh, where sharedNode.ts starts the node. Arguments go to vitest, but for these:
//
//   --no-image  builds no image. The tests call a gateway in their own process, and those in test/node/chart are left out.
//   --prepare   only installs and builds, so that a later run finds the caches filled.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { atExit } from '../../../src/sandbox/atExit.ts';
import {
  findBinaries,
  findConda,
  installFromConda,
  installOnce,
  KUBERNETES_VERSION,
} from '../../../src/sandbox/binaries.ts';
import { installPackages, missingPackages, unpackPackages } from '../../support/debian.ts';
import { toolPath } from '../../support/tools.ts';
import { buildProductImage, buildSmallImages } from './images.ts';

const SYSTEM_PACKAGES = {
  buildah: 'buildah',
  mmdebstrap: 'mmdebstrap',
  ip: 'iproute2',
  iptables: 'iptables',
  conntrack: 'conntrack',
  curl: 'curl',
  git: 'git',
  sshd: 'openssh-server',
};
/** These are unpacked and not installed, so that no service starts and a Docker engine on the machine keeps its own. */
const RUNTIME_PACKAGES = ['containerd', 'runc', 'containernetworking-plugins', 'busybox-static'];
const NODE_PROGRAMS = ['kubelet', 'kube-scheduler', 'kube-proxy'];

function refuse(reason) {
  console.error(`The tests on a real node need ${reason}.`);
  process.exit(1);
}

async function installKubernetes() {
  await findBinaries(KUBERNETES_VERSION, console.error);
  const folder = await installOnce(`kubernetes-node-${KUBERNETES_VERSION}`, (into) =>
    installFromConda([`kubernetes-server=${KUBERNETES_VERSION}`], NODE_PROGRAMS, into),
  );
  return [folder, dirname(await toolPath('helm'))];
}

async function installRuntime(images) {
  const folder = await installOnce('container-runtime', (into) => unpackPackages(RUNTIME_PACKAGES, into));
  const busybox = ['bin/busybox', 'usr/bin/busybox'].map((path) => join(folder, path)).find(existsSync);
  await buildSmallImages(busybox, images);
  return folder;
}

if (process.getuid?.() !== 0) refuse('root on Linux, to run a kubelet');
if (!existsSync('/sys/fs/cgroup/memory')) refuse('a machine with cgroups v1');
if (!findConda()) refuse('micromamba, mamba or conda on the PATH');

const args = process.argv.slice(2);
const withImage = !args.includes('--no-image');
const images = mkdtempSync(join(tmpdir(), 'kubegate-images-'));
atExit(() => rmSync(images, { recursive: true, force: true }));

await installPackages(missingPackages(SYSTEM_PACKAGES));
const [kubernetes, runtime] = await Promise.all([
  installKubernetes(),
  installRuntime(images),
  withImage && buildProductImage(images),
]);
console.error(`Installed and built in ${Math.round(process.uptime())} s`);

if (!args.includes('--prepare')) {
  const vitest = ['vitest', 'run', '--project=node', ...args.filter((arg) => arg !== '--no-image')];
  const path = [join(runtime, 'usr/bin'), join(runtime, 'usr/sbin'), ...kubernetes, process.env.PATH];
  const host = spawn('bash', [join(import.meta.dirname, 'host.sh'), ...vitest], {
    stdio: 'inherit',
    env: {
      ...process.env,
      PATH: path.join(delimiter),
      REAL_NODE_CNI: join(runtime, 'usr/lib/cni'),
      REAL_NODE_IMAGES: images,
      REAL_NODE_CHART: withImage ? 'true' : '',
    },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => host.kill());
  const [code] = await once(host, 'exit');
  process.exitCode = code ?? 1;
}
