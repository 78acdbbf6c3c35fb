import { once } from 'node:events';
import { createServer } from 'node:net';
import { Command } from 'commander';
import { DEFAULT_OPTIONS } from '../api/http/options.ts';
import { createLogger, logLevelFlag, portFlag } from './flags.ts';
import { stopSignal, untilAborted } from './signals.ts';

export function demoCommand(): Command {
  return new Command('demo')
    .description('try kubegate on a private local control plane with sample data')
    .addOption(portFlag())
    .addOption(logLevelFlag('error'))
    .action(demo);
}

async function demo({ port, logLevel }: { port: number; logLevel: string }): Promise<void> {
  const signal = stopSignal();
  await requireFreePort(port);
  const log = createLogger(logLevel);
  const progress = (message: string): void => console.log(`${message}…`);
  const { DEMO_KINDS } = await import('../sandbox/demoCluster.ts');
  const { startDemoFleet } = await import('../sandbox/demoFleet.ts');
  const { startGateway } = await import('../gateway/gateway.ts');

  const cluster = await startDemoFleet(1, { progress, signal, log }).catch((error) =>
    signal.aborted ? undefined : Promise.reject(error),
  );
  if (!cluster) return;
  try {
    progress('Starting the gateway');
    const { kubeconfig } = cluster;
    const gateway = await startGateway({
      ...DEMO_KINDS,
      auth: 'kubeconfig',
      kubeconfig,
      log,
      port,
    });
    await gateway.ready(signal);
    if (!signal.aborted) console.log(welcome(gateway.url, kubeconfig, cluster.home.repositoryUrl));
    await untilAborted(signal);
    await gateway.close();
  } finally {
    await cluster.stop();
  }
}

/** The gateway starts last, which is late to learn this. */
async function requireFreePort(port: number): Promise<void> {
  const server = createServer().listen(port, DEFAULT_OPTIONS.host);
  await once(server, 'listening').catch((error) => {
    throw new Error(`${error.message}. Choose another port with --port, or with npm: npm run demo -- --port 0`);
  });
  await once(server.close(), 'close');
}

function welcome(url: string, kubeconfig: string, repository: string): string {
  return `
kubegate is running. The control plane is real; the kubelet is simulated and runs no pod's command.

  Dashboard   ${url}/
  GraphiQL    ${url}/graphql
  Kubeconfig  ${kubeconfig}
  Repository  ${repository}  (push a commit, and the GitJob ci/site runs it)

Query:
  curl ${url}/graphql -H 'Content-Type: application/json' -d '{"query":"{ nodes { items { name ready } } gitJobs { items { name repo commit jobStatus } } }"}'

Trigger a GitJob and wait for its run:
  curl --fail-with-body -X POST -H "Idempotency-Key: $(date +%s)" '${url}/v1/namespaces/ci/gitjobs/site/trigger?wait=60'

Ctrl-C stops everything and removes its files.`;
}
