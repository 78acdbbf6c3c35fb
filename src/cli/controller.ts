import type { Server } from 'node:http';
import { Command, type Option } from 'commander';
import { OWN_CREDENTIAL } from '../cluster/connection/credential.ts';
import type { KubeconfigOptions } from '../cluster/connection/kubeconfig.ts';
import type { Controller } from '../plugins/gitjob/controller/controller.ts';
import { DEFAULT_SETTINGS, proxyEnvOf } from '../plugins/gitjob/controller/settings.ts';
import { addClusterFlags, createLogger, flag, logLevelFlag, toggle, wholeNumber } from './flags.ts';
import { stopSignal, untilAborted } from './signals.ts';

interface Flags extends KubeconfigOptions {
  logLevel: string;
  installCrd: boolean;
  namespace?: string;
  cloneImage: string;
  leaseNamespace?: string;
  leaseDuration: number;
  maxPolls: number;
  pollTimeout: number;
  healthPort?: number;
  healthHost?: string;
}

export function controllerCommand(): Command {
  const { cloneImage, leaseSeconds, maxPolls, pollTimeoutSeconds } = DEFAULT_SETTINGS;
  const count = (flags: string, description: string, usual: number): Option =>
    flag(flags, description).argParser(wholeNumber(1, 3600)).default(usual);
  return addClusterFlags(new Command('controller'))
    .description("run GitJobs on a cluster that does not have Rancher's controller")
    .addOption(toggle('--install-crd', 'install the GitJob CRD if the cluster has none'))
    .addOption(flag('--namespace <name>', "run only this namespace's GitJobs; default: all"))
    .addOption(flag('--clone-image <image>', 'runs the clone step; it needs sh, git and ssh').default(cloneImage))
    .addOption(flag('--lease-namespace <name>', "holds the Lease; default: --namespace, else the pod's or context's"))
    .addOption(count('--lease-duration <seconds>', 'how long a standby waits for a silent leader', leaseSeconds))
    .addOption(count('--max-polls <count>', 'how many polls run at once', maxPolls))
    .addOption(count('--poll-timeout <seconds>', 'how long one poll may take', pollTimeoutSeconds))
    .addOption(flag('--health-port <port>', 'serve /healthz and /readyz').argParser(wholeNumber(1, 65535)))
    .addOption(flag('--health-host <address>', 'where --health-port listens; default: every address'))
    .addOption(logLevelFlag())
    .action(run);
}

async function run(flags: Flags): Promise<void> {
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
    controller = await startController({
      client,
      log,
      namespace: flags.namespace || undefined,
      cloneImage: flags.cloneImage,
      leaseNamespace:
        flags.leaseNamespace || flags.namespace || config.namespace?.trim() || DEFAULT_SETTINGS.leaseNamespace,
      leaseSeconds: flags.leaseDuration,
      maxPolls: flags.maxPolls,
      pollTimeoutSeconds: flags.pollTimeout,
      proxyEnv: proxyEnvOf(process.env),
    });
    await untilAborted(signal);
  } finally {
    await controller?.stop();
    health?.close().closeAllConnections();
    await connection.close();
  }
}
