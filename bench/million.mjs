// A fleet of many pods, on a control plane of its own that all the contexts share: the fill, first answers and memory.
import { setTimeout as sleep } from 'node:timers/promises';
import { startCluster } from './cluster.mjs';
import { EMPTY, seed } from './data.mjs';
import { startFleet } from './fleet.mjs';
import { median, msOf, repeat } from './measure.mjs';
import { PODS_BY_RESTARTS } from './screens.mjs';
import { using } from './servers.mjs';

/** What the image would take in a container of 8 GiB. */
const HEAP_MB = 6144;

const page = (args) => `{ pods(clusters: ["*"], ${args}, first: 50) { totalCount items { namespace name } } }`;
const SCREENS = {
  search: page('search: "payments-api"'),
  images: page('where: { images: { startsWith: "nginx:" } }'),
  restarts: PODS_BY_RESTARTS.replace('pods(', 'pods(clusters: ["*"], '),
  unhealthy: page('where: { _health: { ne: READY } }'),
};

/** The CPU time of JSON.parse for one cluster's pods, in the pages that the gateway asks for. Like a cache, it keeps them. */
async function parseMs({ client }) {
  const pages = [];
  for (let next; pages.length === 0 || next; next = JSON.parse(pages.at(-1)).metadata.continue) {
    const body = await client.open({ path: '/api/v1/pods', query: { limit: 250, continue: next } });
    const chunks = [];
    for await (const chunk of body) chunks.push(chunk);
    pages.push(Buffer.concat(chunks).toString());
  }
  const kept = [];
  const times = await repeat(5, () => {
    const before = process.cpuUsage();
    kept.push(pages.map((text) => JSON.parse(text)));
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return median(times);
}

/** A read waits two minutes at most for a cache, so it is repeated. */
async function fill(gateway, pods) {
  while (!(await gateway.text('{ pods(clusters: ["*"]) { totalCount } }')).includes(`"totalCount":${pods}}`)) {
    if ((await gateway.metric('kubegate_cache_too_large')) > 0) throw new Error('The pods do not fit in the heap.');
    await sleep(1000);
  }
}

export function manyPods(crdFolder, { clusters, nodes = 500, pods = 10_000 }) {
  return using(startCluster(crdFolder), async (plane) => {
    await seed(plane, EMPTY, { nodes, gitJobs: 1, pods });
    const parse = clusters * (await parseMs(plane));
    const env = { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` };
    return using(startFleet(plane, clusters, nodes, { env }), async (gateway) => {
      const before = gateway.cpuMs();
      const fillMs = await msOf(() => fill(gateway, clusters * pods));
      const fillCpuMs = gateway.cpuMs() - before;
      const firstMs = {};
      for (const [name, query] of Object.entries(SCREENS)) firstMs[name] = await msOf(() => gateway.data(query));
      return { clusters, pods, parseMs: parse, fillMs, fillCpuMs, firstMs, rssMb: gateway.rssMb() };
    });
  });
}
