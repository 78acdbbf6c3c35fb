// What a gateway costs with the objects that the cluster holds now.
import { setTimeout as sleep } from 'node:timers/promises';
import { listEach } from '../src/cluster/connection/listStream.ts';
import { NODES, PODS } from '../src/kube/builtins.ts';
import { GITJOBS } from '../src/plugins/gitjob/types.ts';
import { restart, scattered, steadily } from './data.mjs';
import { longestStall, msOf, repeat } from './measure.mjs';
import { NAMESPACES } from './objects.mjs';
import { PODS_BY_RESTARTS } from './screens.mjs';
import { subscribe } from './subscribers.mjs';

const EVENTS = 1000;
const EVENTS_PER_SECOND = 100;
export const FILL = '{ nodes { totalCount } gitJobs { totalCount } pods { totalCount } }';

/** The time until all three kinds are cached, the longest stall meanwhile, and the memory five seconds later. */
export async function fill(gateway) {
  let syncMs;
  const stallMs = await longestStall(gateway, async () => {
    syncMs = gateway.readyMs + (await msOf(() => gateway.data(FILL)));
  });
  await sleep(5000);
  return { syncMs, stallMs, rssMb: gateway.rssMb() };
}

/** The size of the three kinds as the gateway shows them, without managedFields. */
export async function jsonMb({ client }) {
  let bytes = 0;
  for (const kind of [NODES, GITJOBS, PODS]) {
    await listEach(client, kind, { pageSize: 2000 }, ({ object }) => {
      bytes += JSON.stringify(object).length;
    });
  }
  return bytes / 2 ** 20;
}

let changed = 0;

/** The gateway's CPU time, in ms, for each of a steady stream of pod changes. */
async function cpuPerEvent({ plane, gateway }, { pods }) {
  async function stream() {
    await steadily(
      EVENTS_PER_SECOND,
      (count) => count < EVENTS,
      () => restart(plane.client, scattered(++changed, pods)),
    );
    await sleep(500);
  }
  // The first stream pays for compiling the code that handles it.
  await stream();
  const before = gateway.cpuMs();
  await stream();
  return (gateway.cpuMs() - before) / EVENTS;
}

/** With no reader; then with one live query for each namespace. It must come before anything else has been asked. */
export async function liveQueryCost(servers, size) {
  const { plane, gateway } = servers;
  const none = await cpuPerEvent(servers, size);
  let messages = 0;
  const closers = await repeat(NAMESPACES.length, (index) => {
    const query = `subscription { pods(namespace: "${NAMESPACES[index]}", first: 50) { totalCount items { name statusText restarts } } }`;
    return subscribe(gateway, plane.tokens.reader, query, () => messages++);
  });
  const live = await cpuPerEvent(servers, size);
  for (const close of closers) close();
  if (messages === 0) throw new Error('No live query heard of any change.');
  return { none, live, messages };
}

/** With a sorted, counted and grouped page of all pods kept up to date. */
export async function eventCost(servers, size) {
  const close = await subscribe(servers.gateway, servers.plane.tokens.reader, `subscription ${PODS_BY_RESTARTS}`);
  return cpuPerEvent(servers, size).finally(close);
}
