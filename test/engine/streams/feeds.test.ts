import { expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { HeldBytes } from '../../../src/base/heldBytes.ts';
import { StreamSlots } from '../../../src/engine/quotas/streamSlots.ts';
import { getObject } from '../../../src/engine/reads/get.ts';
import { listObjects } from '../../../src/engine/reads/list.ts';
import { idOf } from '../../../src/engine/reads/objectId.ts';
import { Subscriptions } from '../../../src/engine/streams/subscriptions.ts';
import { stateOf } from '../../support/fleet.ts';
import { memoryEngine, modelWithTag, NAMESPACES, randomObjects } from '../../support/memoryEngine.ts';
import { seededRandom } from '../../support/random.ts';

const model = await modelWithTag('team');
const [pods, nodes] = ['pods', 'nodes'].map((name) => model.named(name));
const ARGS = { onlyPermitted: true, clusters: ['*'], labelSelector: 'team!=db' };
const rowOf = (pod, node) => ({
  id: idOf(pod, 'one'),
  phase: pod.status.phase,
  team: node?.metadata.labels.team ?? null,
});

function rig(clusters, limits) {
  const engine = memoryEngine(clusters, model, limits);
  const slots = new StreamSlots(engine.limits);
  const held = new HeldBytes(engine.limits);
  const subscriptions = new Subscriptions(engine.limits, slots, held);
  const renders = { count: 0, delay: async () => {} };

  /** The pods with a label of their Nodes, as a watch or as a live query. */
  const operation = (watch, args) => ({
    key: JSON.stringify([watch, args]),
    async render(caller, changes) {
      renders.count++;
      const execution = engine.execution(caller, true);
      const whole = async () => ({ reset: true, upserted: await (await listObjects(execution, pods, args)).all() });
      const { upserted, ...rest } = await (watch ? changes(execution, pods, args) : whole()).catch((error) =>
        error.status === 429 ? {} : Promise.reject(error),
      );
      if (!upserted) return { text: '', reads: execution.reads, last: true };
      await renders.delay();
      const nodeOf = (pod) => getObject(execution.sessionOf(pod), nodes, { name: pod.spec.nodeName });
      const rows = await Promise.all(upserted.map(async (pod) => rowOf(pod, await nodeOf(pod))));
      await renders.delay();
      const text = JSON.stringify({ data: { changes: { ...rest, upserted: rows } } });
      return {
        text,
        reads: execution.reads,
        last: false,
        rows: watch ? rows.map((row) => JSON.stringify(row)) : undefined,
      };
    },
  });

  function subscribe(caller, watch, args, read = async () => {}) {
    const leaving = new AbortController();
    const client = { caller, args, messages: [], dropped: undefined };
    const drop = (reason) => {
      client.dropped = reason.code;
      leaving.abort();
    };
    const ended = (async () => {
      const subscriber = { caller, signal: leaving.signal, log: { warn() {} }, drop };
      for await (const { text } of subscriptions.subscribe(operation(watch, args), subscriber)) {
        client.messages.push(JSON.parse(text));
        await read();
      }
    })().catch((error) => {
      if (error.status !== 429) throw error;
      client.failure = error;
    });
    return Object.assign(client, { leave: () => leaving.abort() ?? ended });
  }
  return { engine, held, slots, subscriptions, renders, subscribe };
}

test.concurrent.for([1, 2, 3, 4, 5, 6])(
  'subscribers come to hold what a scan gives (seed %i)',
  async (seed, { expect }) => {
    const random = seededRandom(seed);
    const { below, pick } = random;
    const clusters = seed % 2 ? ['one'] : ['one', 'two'];
    const { engine, slots, subscriptions, renders, subscribe } = rig(clusters, { maxItems: 7 });
    const make = randomObjects(random, { pods: 40, nodes: 30 });
    const podRights = clusters.flatMap((cluster) => NAMESPACES.map((each) => `${cluster}/pods/${each}`));
    const nodeRights = clusters.map((cluster) => `${cluster}/nodes/`);
    const callers = ['a', 'b', 'c'].map((id) => engine.caller(id, [...nodeRights, ...podRights]));
    // Changes then land in the middle of runs, and between the pages of a first state. The delays are drawn in an
    // order that depends on the machine, so they have a generator of their own, and the seed alone fixes the steps.
    const delays = seededRandom(seed);
    renders.delay = () => pause(delays.below(6));
    const join = () => subscribe(pick(callers), below(3) > 0, ARGS, () => pause(delays.below(15)));
    const clients = [join(), join()];
    let sawPages = false;

    function expected({ rights }) {
      const all = clusters.flatMap((cluster) =>
        engine
          .store(cluster, 'pods')
          .objects.all()
          .filter(
            ({ metadata }) => metadata.labels.team !== 'db' && rights.has(`${cluster}/pods/${metadata.namespace}`),
          )
          .map((pod) => rowOf(pod, engine.store(cluster, 'nodes').objects.get({ name: pod.spec.nodeName }))),
      );
      return new Map(all.map((row) => [row.id, row]));
    }
    for (let step = 1; step <= 240; step++) {
      const [cluster, dice] = [pick(clusters), below(100)];
      const store = engine.store(cluster, 'pods');
      if (dice < 60) engine.put(cluster, 'pods', make.pods());
      else if (dice < 72) engine.put(cluster, 'nodes', make.nodes());
      else if (dice < 87 && store.objects.size > 0) store.remove(pick(store.objects.all()), 100);
      else if (dice < 89) engine.relist(cluster, 'pods', (objects) => objects.filter(() => below(5) > 0));
      else if (dice < 91) store.announce('freshness');
      else if (dice < 93) pick(callers).rights[pick(['add', 'delete'])](pick(podRights));
      else if (dice < 98 || clients.length < 3) clients.push(join());
      else await clients.shift().leave();
      if (below(2) === 0) await pause(below(8));
      if (step % 60 > 0) continue;
      await expect
        .poll(() => clients.map(({ messages }) => stateOf(messages)), { timeout: 20_000 })
        .toEqual(clients.map(({ caller }) => expected(caller)));
      sawPages ||= clients.some(({ messages }) => messages.some(({ data }) => data.changes.more));
    }
    expect(sawPages, 'some state came in several pages').toBe(true);

    await Promise.all(clients.map((client) => client.leave()));
    const followers = clusters.flatMap((cluster) =>
      ['pods', 'nodes'].map((name) => engine.store(cluster, name).followers),
    );
    expect([subscriptions.feeds, slots.open, Math.max(...followers)]).toEqual([0, 0, 0]);
  },
);

const pod = (namespace, name, phase = 'Running') => ({
  metadata: { namespace, name, uid: `${namespace}/${name}` },
  spec: { nodeName: 'node' },
  status: { phase },
});
const ADMIN = ['one/pods/', 'one/nodes/'];

test('a change runs only the operations of its own namespace', async () => {
  const { engine, renders, subscribe } = rig(['one']);
  const caller = engine.caller('admin', ADMIN);
  const clients = Array.from({ length: 40 }, (_, at) => subscribe(caller, at % 2 === 1, { namespace: `n${at}` }));
  await expect.poll(() => clients.every(({ messages }) => messages.length === 1)).toBe(true);
  renders.count = 0;
  engine.put('one', 'pods', pod('n0', 'new'));
  await expect.poll(() => clients[0].messages).toHaveLength(2);
  await pause(100);
  expect(renders.count).toBe(1);
  await Promise.all(clients.map((client) => client.leave()));
});

test('a first state is rendered no faster than it is read, and a reader who falls too far behind is dropped', async () => {
  const { engine, renders, subscribe } = rig(['one'], { maxItems: 2, maxUnsentBytes: 300 });
  for (const name of 'abcde') engine.put('one', 'pods', pod('a', name));
  let readOn = () => {};
  const client = subscribe(engine.caller('admin', ADMIN), true, {}, () => new Promise((resolve) => (readOn = resolve)));
  for (const sent of [1, 2, 3]) {
    readOn();
    await expect.poll(() => client.messages).toHaveLength(sent);
    // The three pages of the probe, and each later page when it is asked for.
    expect(renders.count).toBe(2 + sent);
  }
  expect(
    client.messages.map(({ data: { changes } }) => [changes.reset, changes.more, changes.upserted.length]),
  ).toEqual([
    [true, true, 2],
    [false, true, 2],
    [false, false, 1],
  ]);
  let round = 0;
  await expect
    .poll(() => engine.put('one', 'pods', pod('a', 'a', `${round++}`)) ?? client.dropped, { timeout: 20_000 })
    .toBe('LIMIT_EXCEEDED');
  readOn();
  await client.leave();
});

test('the rows that a feed remembers count against one member, and a caller with no room loses only that watch', async () => {
  const { engine, held, subscribe } = rig(['one'], { maxCallerBytes: 500_000 });
  for (let n = 0; n < 1000; n++) engine.put('one', 'pods', pod('a', `p${n}`));
  const [greedy, other] = ['greedy', 'other'].map((id) => engine.caller(id, ADMIN));
  const clients = [];
  for (const [caller, n] of [
    [greedy, 1],
    [greedy, 2],
    [greedy, 3],
    [other, 1],
  ]) {
    const client = subscribe(caller, true, { labelSelector: `n!=${n}` });
    await expect.poll(() => client.failure ?? client.messages[0], { timeout: 20_000 }).toBeDefined();
    clients.push(client);
  }
  expect(clients.map(({ failure }) => failure?.status)).toEqual([undefined, undefined, 429, undefined]);
  const feedsHeld = () => Math.floor(held.total / 320_000);
  expect(feedsHeld()).toBe(2);
  for (const client of clients.slice(0, 3)) await client.leave();
  expect(feedsHeld()).toBe(1);
  await clients[3].leave();
  expect(held.total).toBe(0);
});
