// The one-node cluster that all node tests share: the sandbox's control plane, with a real scheduler, kubelet, containerd
// and kube-proxy. It starts inside the host that launch.ts and host.sh make, and ends with that host.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { pause } from '../../../src/base/backoff.ts';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { gitJobCrd } from '../../../src/plugins/gitjob/crd.ts';
import { startControlPlane } from '../../../src/sandbox/controlPlane.ts';
import { Daemon } from '../../../src/sandbox/process.ts';
import { exec } from '../../support/exec.ts';
import { BUSYBOX, PRODUCT } from './images.ts';
import { installChart } from './release.ts';

/** As in host.sh. */
const ADDRESS = '10.200.0.1';
const POD_RANGE = '10.201.0.0/22';
const START_TIMEOUT_MS = 240_000;

/** What the shared gateway serves and may write. Add the kinds that a new test needs. */
const KINDS = [
  'deployments.apps',
  'statefulsets.apps',
  'daemonsets.apps',
  'replicasets.apps',
  'jobs.batch',
  'pods',
  'configmaps',
  'secrets',
  'services',
  'serviceaccounts',
];

export default async function setup(project) {
  const { REAL_NODE_CNI: cni, REAL_NODE_IMAGES: images, REAL_NODE_CHART: withChart } = process.env;
  if (!cni) throw new Error('Run these tests with "npm run test:node", which gives the kubelet a host of its own.');
  const started = Date.now();
  const daemons = [];
  const folder = '/run/node';
  mkdirSync(join(folder, 'cni'), { recursive: true });
  const start = (program, flags) => daemons.push(new Daemon(program, flags, folder));

  function file(name, content) {
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
    return join(folder, name);
  }

  async function untilSucceeds(program, ...args) {
    for (;;) {
      const failure = await exec(program, args).then(
        () => undefined,
        (error) => error,
      );
      if (!failure) return;
      for (const daemon of daemons) daemon.assertRunning();
      if (Date.now() > started + START_TIMEOUT_MS) {
        throw new Error([failure.message, ...daemons.map((daemon) => daemon.lastWords())].join('\n'));
      }
      await pause(500);
    }
  }

  async function importImages() {
    await untilSucceeds('ctr', 'version');
    for (const archive of readdirSync(images)) {
      await exec('ctr', ['--namespace=k8s.io', 'images', 'import', join(images, archive)]);
    }
  }

  file('cni/pods.conflist', POD_NETWORK);
  start('containerd', { config: file('containerd.toml', containerdConfig(cni, join(folder, 'cni'))) });
  const [plane] = await Promise.all([
    startControlPlane({ address: ADDRESS, controllerManager: false }),
    importImages(),
  ]);
  const { server, bin, kubeconfig, certFile, keyFile, tokens } = plane;
  const alone = { kubeconfig, 'leader-elect': false, 'secure-port': 0 };
  start(join(bin, 'kube-controller-manager'), {
    ...alone,
    'root-ca-file': certFile,
    'service-account-private-key-file': join(plane.folder, 'service-accounts.key'),
    // A busy machine must not make the Node look lost.
    controllers: '*,-node-lifecycle-controller',
  });
  start('kube-scheduler', alone);
  start('kubelet', { kubeconfig, config: file('kubelet.json', KUBELET), 'node-ip': ADDRESS });
  const kubectl = [join(bin, 'kubectl'), `--kubeconfig=${kubeconfig}`, `--cache-dir=${folder}/kubectl`];
  await untilSucceeds(...kubectl, 'wait', `node/${hostname()}`, '--for=condition=Ready', '--timeout=10s');
  start('kube-proxy', { kubeconfig, 'cluster-cidr': POD_RANGE, ...PROXY_LEAVES_MACHINE_ALONE });

  const cluster = { server, bin, folder: plane.folder, kubeconfig, certFile, keyFile, tokens };
  let gatewayUrl: string | undefined;
  if (withChart) {
    const cloneImage = `--clone-image=${PRODUCT.repository}:${PRODUCT.tag}`;
    gatewayUrl = await installChart(cluster, 'kubegate', {
      gateway: { replicas: 1, kinds: KINDS, writable: KINDS },
      controller: { enabled: true, extraArgs: [cloneImage] },
      crd: { enabled: true },
    });
  } else await installCrd(plane.client, gitJobCrd());
  console.error(`Started the node in ${Math.round((Date.now() - started) / 1000)} s`);
  project.provide('cluster', cluster);
  project.provide('node', { name: hostname(), address: ADDRESS, kinds: KINDS, gatewayUrl });
  return () => Promise.all([plane.stop(), ...daemons.map((daemon) => daemon.kill())]);
}

const POD_NETWORK = {
  cniVersion: '1.0.0',
  name: 'pods',
  plugins: [
    {
      type: 'bridge',
      bridge: 'pods',
      isDefaultGateway: true,
      hairpinMode: true,
      ipam: { type: 'host-local', subnet: POD_RANGE },
    },
  ],
};

function containerdConfig(programs, networks) {
  return `version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "${BUSYBOX}"
# The machine may itself be a container, which lacks these.
disable_apparmor = true
disable_hugetlb_controller = true
restrict_oom_score_adj = true

[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "${programs}"
conf_dir = "${networks}"
`;
}

const KUBELET = {
  apiVersion: 'kubelet.config.k8s.io/v1beta1',
  kind: 'KubeletConfiguration',
  containerRuntimeEndpoint: 'unix:///run/containerd/containerd.sock',
  resolvConf: '',
  // The sandbox's API server has no client certificate to show, and nothing outside the host can connect.
  authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
  authorization: { mode: 'AlwaysAllow' },
  // The kubelet does not own the machine, so it must neither divide its resources nor react to their use.
  featureGates: { KubeletInUserNamespace: true },
  cgroupsPerQOS: false,
  enforceNodeAllocatable: [],
  oomScoreAdj: 0,
  failSwapOn: false,
  evictionHard: { 'memory.available': '1Mi' },
  imageGCHighThresholdPercent: 100,
};

/** With any other value, kube-proxy changes settings that no namespace covers. */
const PROXY_LEAVES_MACHINE_ALONE = {
  'conntrack-max-per-core': 0,
  'conntrack-tcp-timeout-close-wait': 0,
  'conntrack-tcp-timeout-established': 0,
  'oom-score-adj': 0,
};
