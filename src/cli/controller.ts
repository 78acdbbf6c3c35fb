import type { Server } from 'node:http';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { OWN_CREDENTIAL } from '../cluster/connection/credential.ts';
import type { KubeconfigOptions } from '../cluster/connection/kubeconfig.ts';
import { jsonIn } from '../encoding/json.ts';
import { isJsonObject } from '../kube/object.ts';
import type { Controller } from '../plugins/gitjob/controller/controller.ts';
import { DEFAULT_SETTINGS, proxyEnvOf, type Settings } from '../plugins/gitjob/controller/settings.ts';
import type { Receiver } from '../plugins/gitjob/controller/webhooks/receiver.ts';
import { parseQuantity } from '../query/quantity.ts';
import { clusterFlags, createLogger, flag, logLevelFlag, subcommand, toggle, wholeNumber } from './flags.ts';
import { stopSignal, untilAborted } from './signals.ts';

interface Flags
  extends KubeconfigOptions,
    Pick<Settings, 'cloneImage' | 'cloneResources' | 'cloneUser' | 'strictHostKeys'> {
  logLevel: string;
  installCrd: boolean;
  namespace?: string;
  leaseNamespace?: string;
  leaseDuration: number;
  maxPolls: number;
  pollTimeout: number;
  healthPort?: number;
  healthHost?: string;
  webhookPort?: number;
  webhookHost?: string;
  webhookSecretFile?: string;
}

export function controllerCommand(): Command {
  const { cloneImage, cloneResources, cloneUser, leaseSeconds, maxPolls, pollTimeoutSeconds } = DEFAULT_SETTINGS;
  const count = (flags: string, description: string, usual: number): Option =>
    flag(flags, description).argParser(wholeNumber(1, 3600)).default(usual);
  return subcommand('controller', "run GitJobs on a cluster that does not have Rancher's controller", [
    ...clusterFlags(),
    toggle('--install-crd', 'install the GitJob CRD if the cluster has none'),
    flag('--namespace <name>', "run only this namespace's GitJobs; default: all"),
    flag('--clone-image <image>', 'runs the clone step; it needs sh, git and ssh').default(cloneImage),
    flag('--clone-resources <json>', "the clone container's requests and limits; {} for none")
      .argParser(parseResources)
      .default(cloneResources),
    flag('--clone-user <uid>', "the clone container's user: a uid, assigned (by the cluster) or auto")
      .argParser(parseUser)
      .default(cloneUser),
    toggle('--strict-host-keys', 'refuse an SSH repository whose Secret has no known_hosts').default(true),
    new Option('--no-strict-host-keys', 'accept any host key for such a repository'),
    flag('--lease-namespace <name>', "holds the Lease; default: --namespace, else the pod's or context's"),
    count('--lease-duration <seconds>', 'how long a standby waits for a silent leader', leaseSeconds),
    count('--max-polls <count>', 'how many polls run at once', maxPolls),
    count('--poll-timeout <seconds>', 'how long one poll may take', pollTimeoutSeconds),
    flag('--health-port <port>', 'serve /healthz and /readyz').argParser(wholeNumber(1, 65535)),
    flag('--health-host <address>', 'where --health-port listens; default: every address'),
    flag('--webhook-port <port>', 'serve POST /hooks for push events').argParser(wholeNumber(1, 65535)),
    flag('--webhook-host <address>', 'where --webhook-port listens; default: every address'),
    flag('--webhook-secret-file <path>', 'holds the secret with which webhooks are signed'),
    logLevelFlag(),
  ]).action(run);
}

function parseUser(value: string): Settings['cloneUser'] {
  if (value === 'auto' || value === 'assigned') return value;
  if (/^[1-9]\d{0,9}$/.test(value) && Number(value) < 2 ** 31) return Number(value);
  throw new InvalidArgumentError('It must be auto, assigned, or a uid other than 0.');
}

function parseResources(text: string): Settings['cloneResources'] {
  const isList = ([name, list]: [string, unknown]): boolean =>
    (name === 'requests' || name === 'limits') &&
    isJsonObject(list) &&
    Object.values(list).every((amount) => (parseQuantity(String(amount)) ?? -1) >= 0);
  const resources = jsonIn(text);
  if (isJsonObject(resources) && Object.entries(resources).every(isList)) return resources;
  throw new InvalidArgumentError('It must be JSON such as {"requests":{"cpu":"50m"},"limits":{"memory":"1Gi"}}.');
}

async function run(flags: Flags): Promise<void> {
  const { webhookPort, webhookHost, webhookSecretFile } = flags;
  if (Boolean(webhookPort) !== Boolean(webhookSecretFile)) {
    throw new Error('--webhook-port and --webhook-secret-file must be given together.');
  }
  const namespace = flags.namespace || undefined;
  const { Connection } = await import('../cluster/connection/connection.ts');
  const { loadClusterConfig } = await import('../cluster/connection/kubeconfig.ts');
  const { startController } = await import('../plugins/gitjob/controller/controller.ts');
  const { serveHealth } = await import('../plugins/gitjob/controller/health.ts');
  const log = createLogger(flags.logLevel);
  const config = loadClusterConfig(flags);
  const connection = new Connection(config);
  const client = connection.as(OWN_CREDENTIAL);
  let controller: Controller | undefined;
  let health: Server | undefined;
  let receiver: Receiver | undefined;
  try {
    if (flags.healthPort) {
      health = await serveHealth(flags.healthHost, flags.healthPort, () => controller?.ready() ?? false);
    }
    if (flags.installCrd) {
      const { installCrd } = await import('../cluster/connection/installCrd.ts');
      const { gitJobCrd } = await import('../plugins/gitjob/crd.ts');
      if (await installCrd(client, gitJobCrd())) log.info('installed the GitJob CRD');
    }
    const signal = stopSignal();
    if (webhookPort && webhookSecretFile) {
      const { startReceiver } = await import('../plugins/gitjob/controller/webhooks/receiver.ts');
      const listening = { host: webhookHost, port: webhookPort, secretFile: webhookSecretFile };
      receiver = await startReceiver({ client, log, namespace, ...listening });
    }
    controller = await startController({
      client,
      log,
      namespace,
      cloneImage: flags.cloneImage,
      cloneResources: flags.cloneResources,
      cloneUser: flags.cloneUser,
      strictHostKeys: flags.strictHostKeys,
      leaseNamespace:
        flags.leaseNamespace || flags.namespace || config.namespace?.trim() || DEFAULT_SETTINGS.leaseNamespace,
      leaseSeconds: flags.leaseDuration,
      maxPolls: flags.maxPolls,
      pollTimeoutSeconds: flags.pollTimeout,
      proxyEnv: proxyEnvOf(process.env),
    });
    await untilAborted(signal);
  } finally {
    await receiver?.stop();
    await controller?.stop();
    health?.close().closeAllConnections();
    await connection.close();
  }
}
