// What a gateway costs with the objects that the cluster holds now.
import { setTimeout as sleep } from 'node:timers/promises';
import { NODES, PODS } from '../src/builtins.ts';
import { listPages } from '../src/cluster/connection/objects.ts';
import { GITJOBS } from '../src/plugins/gitjob/types.ts';
import { heartbeat, nodeName } from './data.mjs';
import { msOf, repeat, until } from './measure.mjs';
import { OURS, pageRate } from './queries.mjs';
import { startGateway, using } from './servers.mjs';
import { subscribe } from './subscribers.mjs';

const EVENTS = 1000;
export const FILL = '{ nodes { totalCount } gitJobs { totalCount } pods { totalCount } }';

/** The time until all three kinds are cached, and the memory five seconds later. */
async function fill(gateway) {
  const syncMs = gateway.readyMs + (await msOf(() => gateway.data(FILL)));
  await sleep(5000);
  return { syncMs, rssMb: gateway.rssMb() };
}

export const emptyCost = (plane) => using(startGateway(plane), fill);

export function costs(plane, { nodes }) {
  return using(startGateway(plane), async (gateway) => {
    const filled = await fill(gateway);
    // The unused variable keeps answers from being reused.
    let serial = 0;
    const page = await pageRate(gateway, OURS, () => ({ first: 50, unused: serial++ }), 5);
    const get = await pageRate(
      gateway,
      `{ node(name: "${nodeName(77)}") { name ready status { allocatable } } }`,
      () => ({ unused: serial++ }),
      5,
    );
    return { ...filled, page, get, eventMs: await eventCost(plane, gateway, nodes), jsonMb: await jsonMb(plane) };
  });
}

/** The gateway's CPU time for each change of a Node, with one subscriber to all Nodes. */
async function eventCost(plane, gateway, nodes) {
  let last = '';
  const query = 'subscription { watchNodes { upserted { name status { conditions { lastHeartbeatTime } } } } }';
  const close = await subscribe(gateway, plane.tokens.reader, query, (text) => {
    last = text;
  });
  await sleep(3000);
  const cpuSeconds = () => gateway.metric('process_cpu_seconds_total');
  const before = await cpuSeconds();
  const times = await repeat(EVENTS, (round) => heartbeat(plane.client, (round * 7919) % nodes));
  await until(() => last.includes(times.at(-1)));
  const used = (await cpuSeconds()) - before;
  close();
  return (used * 1000) / EVENTS;
}

async function jsonMb({ client }) {
  let bytes = 0;
  for (const kind of [NODES, GITJOBS, PODS]) {
    for await (const { items } of listPages(client, kind, { pageSize: 2000 })) bytes += JSON.stringify(items).length;
  }
  return bytes / 2 ** 20;
}
