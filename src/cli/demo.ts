import { once } from 'node:events';
import { copyFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { DEFAULT_OPTIONS } from '../api/options.ts';
import { packageRoot } from '../base/version.ts';
import type { DemoFleet } from '../sandbox/demoFleet.ts';
import { createLogger, logLevelFlag, portFlag, subcommand, wholeNumber } from './flags.ts';
import { stopSignal, untilAborted } from './signals.ts';

interface DemoFlags {
  port: number;
  clusters: number;
  logLevel: string;
}

/** Each takes about 500 MB of memory. */
const MAX_CLUSTERS = 12;

export function demoCommand(): Command {
  // It has no variable, because KUBEGATE_CLUSTERS is the list of contexts that `serve` takes.
  const clusters = new Option('--clusters <count>', 'how many clusters to start: prod, staging, dev, dev-2…')
    .default(1)
    .argParser(wholeNumber(1, MAX_CLUSTERS));
  const flags = [portFlag(), clusters, logLevelFlag('error')];
  return subcommand('demo', 'try kubegate on a private local control plane with sample data', flags).action(demo);
}

async function demo({ port, clusters, logLevel }: DemoFlags): Promise<void> {
  const signal = stopSignal();
  await requireFreePort(port);
  const log = createLogger(logLevel);
  const progress = (message: string): void => console.log(`${message}…`);
  const { DEMO_KINDS } = await import('../sandbox/demoCluster.ts');
  const { startDemoFleet } = await import('../sandbox/demoFleet.ts');
  const { startGateway } = await import('../gateway/gateway.ts');

  const fleet = await startDemoFleet(clusters, { progress, signal, log }).catch((error) =>
    signal.aborted ? undefined : Promise.reject(error),
  );
  if (!fleet) return;
  try {
    progress('Starting the gateway');
    const gateway = await startGateway({
      ...DEMO_KINDS,
      auth: 'kubeconfig',
      kubeconfig: fleet.kubeconfig,
      clusters: clusters > 1 ? ['all'] : undefined,
      log,
      port,
    });
    await gateway.ready(signal);
    const sampleSet = join(fleet.home.plane.folder, 'blog.yaml');
    await copyFile(join(packageRoot, 'deploy/demo/blog.yaml'), sampleSet);
    if (!signal.aborted) console.log(welcome(gateway.url, fleet, sampleSet));
    await untilAborted(signal);
    await gateway.close();
  } finally {
    await fleet.stop();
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

function welcome(url: string, { kubeconfig, home, clusters }: DemoFleet, sampleSet: string): string {
  const query = (text: string): string =>
    `curl ${url}/graphql -H 'Content-Type: application/json' -d '${JSON.stringify({ query: text })}'`;
  const acrossClusters = `
Query all of ${[...clusters.keys()].join(', ')}:
  ${query('{ nodes(clusters: ["*"], where: { ready: { eq: false } }) { items { _cluster name statusText } } }')}
`;
  return `
kubegate is running. The control plane is real; the kubelet is simulated and runs no pod's command.

  Dashboard   ${url}/
  GraphiQL    ${url}/graphql
  Kubeconfig  ${kubeconfig}
  Repository  ${home.repositoryUrl}  (push a commit, and the GitJob ci/site runs it)

Query:
  ${query('{ nodes { items { name ready } } gitJobs { items { name repo commit jobStatus } } }')}
${clusters.size > 1 ? acrossClusters : ''}
Trigger a GitJob and wait for its run:
  curl --fail-with-body -X POST -H "Idempotency-Key: $(date +%s)" '${url}/v1/namespaces/ci/gitjobs/site/trigger?wait=60'

Deploy an image and wait for the rollout. With the tag "missing" or "crash", it fails:
  curl --fail-with-body -X PATCH -H 'Content-Type: application/strategic-merge-patch+json' -d '{"spec":{"template":{"spec":{"containers":[{"name":"web","image":"web:2"}]}}}}' '${url}/v1/namespaces/shop/deployments.apps/web?wait=120'

Deploy a whole application. Then edit the file, and add &dryRun to see what would change:
  curl --fail-with-body -X PUT -H 'Content-Type: application/yaml' -H 'Accept: text/plain' --data-binary '@${sampleSet}' '${url}/v1/namespaces/blog/applysets/blog?prune&wait=120'

Ctrl-C stops everything and removes its files.`;
}
