// A thousand subscribers to one Node, beside a thousand watches at the API server.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { heartbeat, NODES, whileChanging } from './data.mjs';
import { percentile, repeat, until } from './measure.mjs';
import { nodeName } from './objects.mjs';

const COUNT = 1000;
const WRITES = 40;
const SELECTOR = `metadata.name=${nodeName(0)}`;
const WATCH = `subscription { watchNodes(fieldSelector: "${SELECTOR}") { upserted { name status { allocatable
  nodeInfo { kubeletVersion } conditions { type status reason message lastHeartbeatTime lastTransitionTime } } } } }`;

/** Resolves, once the first answer is in, with the function that closes the connection. */
export async function subscribe({ url }, token, query, heard = () => {}) {
  const socket = new WebSocket(`${url}/graphql`, 'graphql-transport-ws');
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } }));
  await once(socket, 'message');
  socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query } }));
  const first = `${(await once(socket, 'message'))[0]}`;
  if (!first.includes('"type":"next"') || first.includes('"errors"')) throw new Error(first.slice(0, 500));
  socket.on('message', (data) => heard(`${data}`));
  return () => socket.terminate();
}

async function watch({ as, tokens }, resourceVersion, heard) {
  const query = { watch: true, fieldSelector: SELECTOR, resourceVersion };
  const body = await as(tokens.reader).open({ path: NODES, query, idleMs: 0 });
  let pending = '';
  body.on('data', (chunk) => {
    const lines = (pending + chunk).split('\n');
    pending = lines.pop();
    lines.forEach(heard);
  });
  return () => body.destroy();
}

/** The 99th percentile, over all deliveries, of the time from sending the write. */
async function p99(plane, size, open) {
  const deliveries = [];
  const heard = (text) => deliveries.push([/"lastHeartbeatTime":"([^"]+)/.exec(text)?.[1], performance.now()]);
  const closers = await repeat(COUNT, () => open(heard));
  const sentAt = new Map();
  await whileChanging(plane, size, () =>
    repeat(WRITES, async (round) => {
      const now = performance.now();
      sentAt.set(await heartbeat(plane.client, 0), now);
      await until(() => deliveries.length >= (round + 1) * COUNT);
      await sleep(250);
    }),
  );
  for (const close of closers) close();
  return percentile(
    deliveries.map(([time, at]) => at - sentAt.get(time)),
    0.99,
  );
}

/** The API server's own count of the open watches on these resources, which are given as `a|b`. */
export async function openWatches(plane, resources) {
  const lines = (await (await plane.client.open({ path: '/metrics' })).text()).split('\n');
  const pattern = new RegExp(`^apiserver_longrunning_requests.*resource="(${resources})".*verb="WATCH"`);
  return lines.filter((line) => pattern.test(line)).reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

export async function subscribers({ plane, gateway }, size) {
  const idle = await openWatches(plane, 'nodes');
  let [opened, added] = [0, 0];
  const ours = await p99(plane, size, async (heard) => {
    const close = await subscribe(gateway, plane.tokens.reader, WATCH, heard);
    if (++opened === COUNT) added = (await openWatches(plane, 'nodes')) - idle;
    return close;
  });
  const { resourceVersion } = (await plane.client.json({ path: NODES, query: { limit: 1 } })).metadata;
  return { ours, added, apiServer: await p99(plane, size, (heard) => watch(plane, resourceVersion, heard)) };
}
