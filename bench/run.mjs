// One run of everything on a new sandbox, which grows in stages. docs/performance.md has the method.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startCluster } from './cluster.mjs';
import { EMPTY, FULL, PEERS, seed, TENTH } from './data.mjs';
import { fleetPage, hundredClusters, signInRates } from './fleet.mjs';
import { listCosts } from './lists.mjs';
import { median, repeat } from './measure.mjs';
import { manyPods } from './million.mjs';
import { allNodes, checkAgreement, failedGitJobs, pages } from './queries.mjs';
import { report } from './report.mjs';
import { onlyPermitted } from './rights.mjs';
import { eventCost, fill, jsonMb, liveQueryCost } from './scale.mjs';
import { SCREEN_KINDS, screenRates } from './screens.mjs';
import { startGateway, startMesh, using } from './servers.mjs';
import { applySets } from './sets.mjs';
import { soak } from './soak.mjs';
import { reloadStall, runaways } from './stalls.mjs';
import { besideSteve } from './steve.mjs';
import { subscribers } from './subscribers.mjs';
import { busiestNodes } from './usage.mjs';
import { verdicts } from './verdicts.mjs';
import { requireWrk } from './wrk.mjs';

const PARTS = [
  'rights',
  'million',
  'start',
  'fleet',
  'verdicts',
  'sets',
  'tenth',
  'mesh',
  'steve',
  'subscribers',
  'full',
  'lists',
  'soak',
  'usage',
];

const { values: flags } = parseArgs({
  options: {
    crds: { type: 'string', default: '../shared/data/crds' },
    steve: { type: 'string' },
    only: { type: 'string', default: PARTS.join() },
    'million-clusters': { type: 'string', default: '100' },
    'soak-minutes': { type: 'string', default: '10' },
  },
});
const chosen = flags.only.split(',');
if (chosen.some((part) => !PARTS.includes(part))) throw new Error(`--only takes some of ${PARTS.join()}.`);
const wanted = (...parts) => parts.some((part) => chosen.includes(part));
if (wanted('tenth', 'full')) requireWrk();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const results = {};
const plane = await startCluster(flags.crds);
let size = EMPTY;

async function step(title, work) {
  console.error(`${title}… (at ${Math.round(performance.now() / 1000)} s)`);
  const result = await work();
  if (result)
    console.error(
      `  ${JSON.stringify(result, (_, value) => (typeof value === 'number' ? +value.toPrecision(3) : value))}`,
    );
  return result;
}

async function growTo(next) {
  await step(`Storing ${next.nodes} Nodes, ${next.gitJobs} GitJobs and ${next.pods} pods`, () =>
    seed(plane, size, next),
  );
  size = next;
}

/** The same measurements at each size, on one gateway. */
async function costs(gateway) {
  const servers = { plane, gateway };
  return {
    ...(await step('Filling the cache', () => fill(gateway))),
    liveQueries: await step('Live queries', () => liveQueryCost(servers, size)),
    eventMs: await step('One event', () => eventCost(servers, size)),
    screens: await step('Screens', () => screenRates(servers, size)),
    busyRssMb: gateway.rssMb(),
    jsonMb: await step('The size of the JSON', () => jsonMb(plane)),
  };
}

async function whileSmall() {
  const readyMs = async (start) => median(await repeat(3, () => using(start(), (server) => server.readyMs)));
  if (wanted('start')) {
    results.start = await step('Start to ready', async () => ({
      ours: await readyMs(() => startGateway(plane, '--resources', 'all')),
      mesh: await readyMs(() => startMesh(plane)),
    }));
    results.reloadMs = await step('A schema reload', () => reloadStall(plane));
  }
  results.empty = await step('An empty cluster', () => using(startGateway(plane, '--resources', SCREEN_KINDS), fill));
  if (wanted('verdicts')) results.verdicts = await step('Verdicts', () => verdicts(plane));
  if (wanted('sets')) results.sets = await step('Apply sets', () => applySets(plane));
  if (!wanted('fleet')) return;
  await growTo({ ...EMPTY, nodes: 10 });
  results.hundred = await step('A hundred clusters', () => hundredClusters(plane, size));
}

async function atATenth() {
  await growTo(TENTH);
  if (wanted('tenth')) results.tenth = await using(startGateway(plane, '--resources', SCREEN_KINDS), costs);
  if (!wanted('fleet')) return;
  results.tenClusters = await step('Ten clusters', () => fleetPage(plane, 10, size));
  results.signIn = await step('A JWT', () => signInRates(plane, size));
}

async function besidePeers() {
  await growTo(PEERS);
  if (wanted('fleet')) results.oneCluster = await step('One cluster', () => fleetPage(plane, 1, size));
  if (wanted('steve') && flags.steve)
    results.steve = await step('Steve', () => besideSteve(plane, resolve(flags.steve), size));
  if (wanted('mesh')) {
    results.all = await step('All Nodes', () => allNodes(plane, size));
    await using(startGateway(plane), async (gateway) => {
      await using(startMesh(plane), async (mesh) => {
        await step('Checking that the answers agree', () => checkAgreement({ plane, gateway, mesh }, size));
        Object.assign(results, await step('Pages', () => pages({ plane, gateway, mesh }, size)));
      });
      results.failed = await step('Failed GitJobs', () => failedGitJobs({ plane, gateway }, size));
    });
  }
  if (wanted('subscribers'))
    results.live = await step('Subscribers', () =>
      using(startGateway(plane), (gateway) => subscribers({ plane, gateway }, size)),
    );
}

async function atFullSize() {
  await growTo(FULL);
  if (wanted('lists')) results.lists = await step('Offsets and several kinds', () => listCosts(plane, size));
  if (!wanted('full', 'soak', 'usage')) return;
  await using(startGateway(plane, '--resources', SCREEN_KINDS), async (gateway) => {
    if (wanted('full')) {
      results.full = await costs(gateway);
      results.runaways = await step('Runaway queries', () => runaways(gateway));
    }
    if (wanted('soak'))
      results.soak = await step('Soak', () => soak({ plane, gateway }, size, Number(flags['soak-minutes'])));
    if (wanted('usage')) results.usage = await step('Usage', () => busiestNodes({ plane, gateway }, size));
  });
}

try {
  if (wanted('rights')) results.rights = await step('Many namespaces', onlyPermitted);
  if (wanted('million'))
    results.million = await step('Many pods', () =>
      manyPods(flags.crds, { clusters: Number(flags['million-clusters']) }),
    );
  await whileSmall();
  if (wanted('fleet', 'tenth', 'mesh', 'steve', 'subscribers', 'full', 'soak')) await atATenth();
  if (wanted('fleet', 'mesh', 'steve', 'subscribers')) await besidePeers();
  if (wanted('full', 'lists', 'soak', 'usage')) await atFullSize();
} finally {
  const etcd = /Version: (\S+)/.exec(execFileSync(join(plane.bin, 'etcd'), ['--version']))[1];
  console.log(
    `\n${cpus().length} cores (${cpus()[0].model}), Node.js ${process.version}, etcd ${etcd}\n\n${report(results)}`,
  );
  await plane.stop();
}
