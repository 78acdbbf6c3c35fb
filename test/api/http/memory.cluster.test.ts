// What a client can make the gateway hold, with limits low enough to reach quickly.
import { once } from 'node:events';
import { connect } from 'node:net';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';
import { TRANSPORTS } from '../../support/subscribe.ts';

const MiB = 1 << 20;
const cluster = sharedCluster();
const namespace = await cluster.namespace();
await cluster.create(GITJOBS, aGitJob(namespace, 'site', { annotations: { large: 'x'.repeat(200_000) } }));
const limits = { maxCallerBytes: 4 * MiB, maxHeldBytes: 24 * MiB, maxMessageBytes: 2 * MiB };
const gateway = await gatewayOn(cluster, { limits });
const user = await cluster.user();
await user.grant([{ verbs: ['get', 'list', 'watch'], resources: ['gitjobs'] }]);
const other = gateway.as(user.token);

const held = () => gateway.metric('kubegate_held_bytes');
const objects = (count) => Array(count).fill({});
/** A selection whose answer has about so many megabytes. */
const megabytes = (count, alias = 'a') =>
  `{ gitJob(namespace: "${namespace}", name: "site") { ${Array.from({ length: count * 5 }, (_, n) => `${alias}${n}: raw`).join(' ')} } }`;

const stalled = [];
afterEach(async () => {
  if (stalled.length === 0) return;
  for (const socket of stalled.splice(0)) socket.destroy();
  await expect.poll(held).toBe(0);
});

/** Sends the text, and never reads. Its memory must be given back when the connection closes, after the test. */
function sendAndStall(text) {
  const socket = connect(new URL(gateway.url).port, '127.0.0.1')
    .pause()
    .on('error', () => {});
  stalled.push(socket);
  socket.write(text);
}

function post(body, length = body.length) {
  const headers = `host: localhost\r\nauthorization: Bearer ${gateway.token}\r\ncontent-type: application/json`;
  return `POST /graphql HTTP/1.1\r\n${headers}\r\ncontent-length: ${length}\r\n\r\n${body}`;
}

async function openSocket(init) {
  const socket = new WebSocket(`${gateway.url}/graphql`, 'graphql-transport-ws').on('error', () => {});
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: init }));
  return socket;
}

test('a WebSocket that has not been admitted may send little', async () => {
  const socket = await openSocket({ x: objects(100_000) });
  expect(String(await once(socket, 'close'))).toMatch(/^1009,LIMIT_EXCEEDED.*before connection_ack/);
});

test.each(TRANSPORTS)('over %s, a variable of too many values is refused, declared or not', async (transport) => {
  const result = gateway.subscribe(transport, 'subscription { resources { kind } }', { x: objects(200_000) });
  await expect.poll(() => result.ended).toBe(true);
  expect((result.error ?? result.messages[0].errors)[0].message).toMatch(/--max-work.*100000 values/);
});

test("subscriptions' variables count against their caller for as long as they last", async () => {
  const open = (client) => client.subscribe('ws', 'subscription { resources { kind } }', { x: objects(20_000) });
  const first = open(gateway);
  await first.next();
  const [second, anothers] = [open(gateway), open(other)];
  await anothers.next();
  await expect.poll(() => second.error?.[0].message).toContain('--max-caller-bytes');
  for (const each of [first, anothers]) each.stop();
  await expect.poll(held).toBe(0);
});

test('a caller with an unread answer is refused a second large one, and is still given small ones', async () => {
  sendAndStall(post(JSON.stringify({ query: megabytes(20) })));
  await expect.poll(held).toBeGreaterThan(19e6);
  const refused = await gateway.graphql(megabytes(20, 'b'));
  expect([refused.status, refused.errors[0].message]).toEqual([429, expect.stringContaining('--max-caller-bytes')]);
  expect(await gateway.data('{ __typename }')).toEqual({ __typename: 'Query' });
  expect((await other.graphql(megabytes(5))).status).toBe(200);
});

test('bodies that never end count too', async () => {
  for (let count = 0; count < 2; count++) sendAndStall(post(' '.repeat(3e6), 3e6 + 1));
  await expect.poll(held).toBeGreaterThan(6e6);
  const { status, json } = await gateway.rest('POST', '/graphql', {
    body: { query: `${' '.repeat(3e6)}{ __typename }` },
  });
  expect([status, json.errors[0].message]).toEqual([429, expect.stringContaining('--max-caller-bytes')]);
});

test('answers that are queued on one connection are given back when it closes', async () => {
  sendAndStall([10, 1, 1].map((size, n) => post(JSON.stringify({ query: megabytes(size, `q${n}_`) }))).join(''));
  await expect.poll(held).toBeGreaterThan(11.9e6);
});

test.each(TRANSPORTS)('a message over %s has a limit of its own', async (transport) => {
  const result = gateway.subscribe(transport, `subscription ${megabytes(3)}`);
  await expect.poll(() => result.ended).toBe(true);
  expect((result.error ?? result.messages[0].errors)[0].message).toContain('--max-message-bytes');
});

test('comments count as tokens', async () => {
  expect((await gateway.graphql(`${'#\n'.repeat(60_000)}{ __typename }`)).errors[0].message).toContain('--max-tokens');
});
