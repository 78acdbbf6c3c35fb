import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pause } from '../base/backoff.ts';
import type { KubeClient } from '../cluster/connection/client.ts';
import { Connection } from '../cluster/connection/connection.ts';
import { bearer, OWN_CREDENTIAL } from '../cluster/connection/credential.ts';
import { loadClusterConfig } from '../cluster/connection/kubeconfig.ts';
import { atExit } from './atExit.ts';
import { findBinaries, KUBERNETES_VERSION, type Progress } from './binaries.ts';
import { kubeconfigOf } from './kubeconfig.ts';
import { Daemon, freePorts } from './process.ts';

export interface ControlPlaneOptions {
  /** Default: 1.34.3. */
  version?: string;
  /** Where the API server listens. Default: 127.0.0.1. At any other address, pods reach it through its Service. */
  address?: string;
  /** Default: true. Without the controller manager no workload gets pods or a status, and nothing is garbage-collected. */
  controllerManager?: boolean;
  /** Further flags for kube-apiserver, without their dashes. */
  apiServerFlags?: Record<string, string | number | boolean>;
  /** Users with no rights: their names, or their tokens by name. `tokens` then has theirs. */
  users?: string[] | Record<string, string>;
  progress?: Progress;
  signal?: AbortSignal;
}

/** All that another process needs in order to use a running control plane. */
export interface ControlPlaneInfo {
  server: string;
  bin: string;
  folder: string;
  /** An administrator's kubeconfig. */
  kubeconfig: string;
  /** The API server's self-signed certificate, valid for its address, which is also its CA file. */
  certFile: string;
  keyFile: string;
  tokens: Record<string, string> & { admin: string };
}

export interface ControlPlane extends ControlPlaneInfo {
  /** Connected as the administrator. */
  client: KubeClient;
  /** Connected with someone's token. */
  as(token: string): KubeClient;
  etcdUrl: string;
  killApiServer(): Promise<void>;
  startApiServer(): Promise<void>;
  /** Kills etcd, and starts it again once its data folder has been copied or replaced. */
  restartEtcd(whileStopped: (dataFolder: string) => void): Promise<void>;
  /** Ends every process and removes the folder. */
  stop(): Promise<void>;
}

/** The controller manager's user name. */
const CONTROLLER_MANAGER = 'controller-manager';
const LOOPBACK = '127.0.0.1';
const READY_TIMEOUT_MS = 180_000;

/** None of those that judge Nodes: simulated Nodes send no heartbeats, and their pods would be evicted. */
const CONTROLLERS = [
  ...['deployment', 'replicaset', 'statefulset', 'daemonset', 'cronjob', 'job', 'ttl-after-finished'],
  ...['garbagecollector', 'namespace', 'serviceaccount', 'disruption'],
];

/** Starts a real etcd, kube-apiserver and kube-controller-manager, with RBAC on. */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const { version = KUBERNETES_VERSION, controllerManager = true, progress = () => {}, signal } = options;
  const { address = LOOPBACK } = options;
  const bin = await findBinaries(version, progress, signal);
  const [apiPort, etcdPort, peerPort] = await freePorts(3);
  const info = prepareFolder(bin, `https://${address}:${apiPort}`, options.users ?? []);
  const { folder, kubeconfig } = info;
  const daemons = new Map<string, Daemon>();
  const run = (name: string, flags: Record<string, string | number | boolean>): void =>
    void daemons.set(name, new Daemon(join(bin, name), flags, folder));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  const forgetFolder = atExit(removeFolder);
  let connection: Connection | undefined;

  async function stop(): Promise<void> {
    await Promise.all([connection?.close(), ...[...daemons.values()].map((daemon) => daemon.kill())]);
    removeFolder();
    forgetFolder();
  }

  function startEtcd(): void {
    run('etcd', {
      'data-dir': join(folder, 'etcd'),
      'listen-client-urls': `http://127.0.0.1:${etcdPort}`,
      'advertise-client-urls': `http://127.0.0.1:${etcdPort}`,
      'listen-peer-urls': `http://127.0.0.1:${peerPort}`,
      'unsafe-no-fsync': true,
    });
  }

  async function startApiServer(): Promise<void> {
    run('kube-apiserver', {
      'etcd-servers': `http://127.0.0.1:${etcdPort}`,
      'cert-dir': folder,
      'bind-address': address,
      'advertise-address': address,
      'secure-port': apiPort as number,
      'endpoint-reconciler-type': address === LOOPBACK ? 'none' : 'lease',
      'token-auth-file': join(folder, 'tokens.csv'),
      'authorization-mode': 'RBAC',
      'service-account-issuer': 'https://kubernetes.default.svc',
      'service-account-key-file': join(folder, 'service-accounts.key'),
      'service-account-signing-key-file': join(folder, 'service-accounts.key'),
      'service-cluster-ip-range': '10.96.0.0/16',
      'kubelet-preferred-address-types': 'InternalIP',
      // No controller would ever lift the taint that this plugin puts on a new Node.
      'disable-admission-plugins': 'TaintNodesByCondition',
      ...options.apiServerFlags,
    });
    const deadline = Date.now() + READY_TIMEOUT_MS;
    while (!(await isReady(info))) {
      signal?.throwIfAborted();
      for (const name of ['etcd', 'kube-apiserver']) daemons.get(name)?.assertRunning();
      if (Date.now() > deadline)
        throw new Error(`The API server is not ready: ${daemons.get('kube-apiserver')?.lastWords()}`);
      await pause(200, signal);
    }
  }

  try {
    progress('Starting etcd and kube-apiserver');
    startEtcd();
    await startApiServer();
    const connected = new Connection(loadClusterConfig({ kubeconfig }));
    connection = connected;
    if (controllerManager) {
      progress('Starting kube-controller-manager');
      run('kube-controller-manager', {
        kubeconfig: join(folder, `${CONTROLLER_MANAGER}.kubeconfig`),
        controllers: CONTROLLERS.join(),
        'kube-api-qps': 500,
        'kube-api-burst': 1000,
        'leader-elect': false,
        'secure-port': 0,
        ...(version.startsWith('1.20.') && { port: 0 }),
      });
    }
    return {
      ...info,
      client: connected.as(OWN_CREDENTIAL),
      as: (token) => connected.as(bearer(token)),
      etcdUrl: `http://127.0.0.1:${etcdPort}`,
      startApiServer,
      stop,
      async restartEtcd(whileStopped) {
        await daemons.get('etcd')?.kill();
        whileStopped(join(folder, 'etcd'));
        startEtcd();
      },
      killApiServer: async () => daemons.get('kube-apiserver')?.kill(),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

function prepareFolder(bin: string, server: string, users: string[] | Record<string, string>): ControlPlaneInfo {
  const folder = mkdtempSync(join(tmpdir(), 'kubegate-'));
  const write = (name: string, text: string | Buffer): void => writeFileSync(join(folder, name), text, { mode: 0o600 });
  const newToken = (): string => randomBytes(16).toString('hex');
  const tokens = {
    ...(Array.isArray(users) ? Object.fromEntries(users.map((user) => [user, newToken()])) : users),
    admin: newToken(),
  };
  const certFile = join(folder, 'apiserver.crt');
  const cluster = { server, 'certificate-authority': certFile };
  const managerToken = newToken();

  const rows = Object.entries({ ...tokens, [CONTROLLER_MANAGER]: managerToken }).map(
    ([user, token]) =>
      `${token},${user},${user}${['admin', CONTROLLER_MANAGER].includes(user) ? ',system:masters' : ''}\n`,
  );
  write('tokens.csv', rows.join(''));
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  write('service-accounts.key', privateKey.export({ type: 'sec1', format: 'pem' }));
  write('kubeconfig', kubeconfigText(cluster, { token: tokens.admin }));
  write(`${CONTROLLER_MANAGER}.kubeconfig`, kubeconfigText(cluster, { token: managerToken }));
  const keyFile = join(folder, 'apiserver.key');
  return { server, bin, folder, kubeconfig: join(folder, 'kubeconfig'), certFile, keyFile, tokens };
}

export function kubeconfigText(cluster: object, user: object): string {
  return kubeconfigOf({ sandbox: { cluster, user } });
}

async function isReady({ keyFile, kubeconfig }: ControlPlaneInfo): Promise<boolean> {
  // The API server writes its key after its certificate, which is then whole.
  if (!existsSync(keyFile)) return false;
  const connection = new Connection(loadClusterConfig({ kubeconfig }));
  const client = connection.as(OWN_CREDENTIAL);
  try {
    await client.open({ path: '/readyz', idleMs: 5000 });
    await client.json({ path: '/api/v1/namespaces/default' });
    return true;
  } catch {
    return false;
  } finally {
    await connection.close();
  }
}
