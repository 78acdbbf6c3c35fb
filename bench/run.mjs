// One run of everything on a new sandbox. docs/performance.md has the method.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { startCluster } from './cluster.mjs';
import { FULL, seed, TENTH } from './data.mjs';
import { median, repeat } from './measure.mjs';
import { allNodes, checkAgreement, failedGitJobs, pages } from './queries.mjs';
import { report } from './report.mjs';
import { costs, emptyCost } from './scale.mjs';
import { startGateway, startMesh, using } from './servers.mjs';
import { soak } from './soak.mjs';
import { stalls } from './stalls.mjs';
import { subscribers } from './subscribers.mjs';

const { values: flags } = parseArgs({
  options: {
    crds: { type: 'string', default: '../shared/data/crds' },
    'soak-minutes': { type: 'string', default: '10' },
  },
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

async function step(title, work) {
  console.error(`${title}…`);
  const result = await work();
  if (result) console.error(`  ${JSON.stringify(result)}`);
  return result;
}

const plane = await startCluster(flags.crds);
try {
  const readyMs = (starting) => using(starting, (server) => server.readyMs);
  const results = {};
  results.start = await step('Start to ready', async () => ({
    ours: median(await repeat(3, () => readyMs(startGateway(plane, '--resources', 'all')))),
    mesh: median(await repeat(3, () => readyMs(startMesh(plane)))),
  }));
  results.empty = await step('An empty cluster', () => emptyCost(plane));
  await step('Storing a tenth of the objects', () => seed(plane.client, undefined, TENTH));
  results.tenth = await step('Costs at a tenth', () => costs(plane, TENTH));
  await step('Storing the rest', () => seed(plane.client, TENTH, FULL));
  results.full = await step('Costs at full size', () => costs(plane, FULL));

  await using(startGateway(plane), async (gateway) => {
    await using(startMesh(plane), async (mesh) => {
      const all = { plane, gateway, mesh };
      await step('Checking that the answers agree', () => checkAgreement(all));
      Object.assign(results, await step('Pages', () => pages(all)));
      results.all = await step('All Nodes', () => allNodes(all));
    });
    results.failed = await step('Failed GitJobs', () => failedGitJobs({ plane, gateway }));
    results.live = await step('Subscribers', () => subscribers({ plane, gateway }));
  });
  results.stalls = await step('Stalls', () => stalls({ plane }));
  results.soak = await step('Soak', () =>
    using(startGateway(plane), (gateway) => soak({ plane, gateway }, Number(flags['soak-minutes']))),
  );
  console.log(`\n${cpus().length} cores (${cpus()[0].model}), Node.js ${process.version}\n\n${report(results)}`);
} finally {
  await plane.stop();
}
