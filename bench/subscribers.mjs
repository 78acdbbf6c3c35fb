// A thousand subscribers to one Node, beside a thousand watches at the API server.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { FULL, heartbeat, NODES, nodeName, whileNodesChange } from './data.mjs';
import { percentile, repeat, until } from './measure.mjs';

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
async function p99(plane, open) {
  const deliveries = [];
  const heard = (text) => deliveries.push([/"lastHeartbeatTime":"([^"]+)/.exec(text)?.[1], performance.now()]);
  const closers = await repeat(COUNT, () => open(heard));
  const sentAt = new Map();
  await whileNodesChange(plane.client, FULL.nodes, () =>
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

export async function subscribers({ plane, gateway }) {
  /** The API server's own count of open watches on Nodes. */
  async function nodeWatches() {
    const lines = (await (await plane.client.open({ path: '/metrics' })).text()).split('\n');
    const open = lines.filter((line) => /^apiserver_longrunning_requests.*resource="nodes".*verb="WATCH"/.test(line));
    return open.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }
  const idle = await nodeWatches();
  let [opened, added] = [0, 0];
  const ours = await p99(plane, async (heard) => {
    const close = await subscribe(gateway, plane.tokens.reader, WATCH, heard);
    if (++opened === COUNT) added = (await nodeWatches()) - idle;
    return close;
  });
  const { resourceVersion } = (await plane.client.json({ path: NODES, query: { limit: 1 } })).metadata;
  return { ours, added, apiServer: await p99(plane, (heard) => watch(plane, resourceVersion, heard)) };
}
