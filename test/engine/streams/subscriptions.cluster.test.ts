import { describe, expect, test } from 'vitest';
import { NODES, PODS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { mirror } from '../../support/mirror.ts';
import { aGitJob, aNode, aPod } from '../../support/objects.ts';
import { TRANSPORTS } from '../../support/subscribe.ts';

const cluster = sharedCluster();
const proxy = await faultProxy(cluster);
const gateway = await gatewayOn(cluster, { ...proxy.quietOptions, resources: ['secrets'] });

const branch = (namespace, name, value) =>
  cluster.patch(GITJOBS, { namespace, name }, { spec: { git: { branch: value } } });
const codesOf = (errors) => errors.map(({ extensions }) => extensions.code);

async function namespaceWith(...names) {
  const namespace = await cluster.namespace();
  for (const name of names)
    await gateway.rest('POST', `/v1/namespaces/${namespace}/gitjobs`, { body: aGitJob(namespace, name) });
  return namespace;
}

async function reader(namespace, verbs = ['list', 'watch']) {
  const user = await cluster.user();
  return { ...gateway.as(user.token), revoke: await user.grant([{ verbs, resources: ['gitjobs'] }], namespace) };
}

describe.each(TRANSPORTS)('over %s', (transport) => {
  test('a live query is sent again when its answer changes, through relations too, and not for a heartbeat', async () => {
    const [name, namespace] = [unique('node'), await cluster.namespace()];
    const live = gateway.subscribe(
      transport,
      'subscription($name: String!) { node(name: $name) { ready pods { totalCount } } }',
      { name },
    );
    const beats = gateway.subscribe(
      transport,
      `subscription { node(name: "${name}") { status { conditions { lastHeartbeatTime } } } }`,
    );
    const report = (status, second) => ({
      conditions: [{ type: 'Ready', status, lastHeartbeatTime: `2026-01-01T00:00:0${second}Z` }],
    });
    expect(await live.next()).toEqual({ data: { node: null } });
    await cluster.create(NODES, aNode(name, {}, report('True', 0)));
    expect(await live.next()).toEqual({ data: { node: { ready: true, pods: { totalCount: 0 } } } });

    await cluster.patch(NODES, { name }, { status: report('True', 1) }, 'status');
    await expect.poll(() => JSON.stringify(beats.messages.at(-1))).toContain('00:00:01Z');
    await cluster.create(PODS, aPod(namespace, 'a', { nodeName: name }));
    expect(await live.next()).toEqual({ data: { node: { ready: true, pods: { totalCount: 1 } } } });
    await cluster.patch(NODES, { name }, { status: report('False', 2) }, 'status');
    expect((await live.next()).data.node.ready).toBe(false);
    await cluster.delete(NODES, { name });
    expect(await live.next()).toEqual({ data: { node: null } });
  });

  test('a watch sends all that match, then only what changes', async () => {
    const namespace = await namespaceWith('a', 'b');
    const watch = gateway.subscribe(
      transport,
      `subscription { changes: watchGitJobs(namespace: "${namespace}", where: { branch: { startsWith: "main" } }) {
        reset upserted { name branch } removed { name namespace } } }`,
    );
    const next = async () => (await watch.next()).data.changes;
    const change = (upserted, removed = []) => ({
      reset: false,
      upserted,
      removed: removed.map((name) => ({ name, namespace })),
    });
    expect(await next()).toEqual({
      reset: true,
      upserted: ['a', 'b'].map((name) => ({ name, branch: 'main' })),
      removed: [],
    });
    await cluster.patch(GITJOBS, { namespace, name: 'a' }, { metadata: { labels: { not: 'selected' } } });
    await cluster.create(GITJOBS, aGitJob(namespace, 'unmatched', { branch: 'other' }));
    await branch(namespace, 'b', 'main2');
    expect(await next()).toEqual(change([{ name: 'b', branch: 'main2' }]));
    await branch(namespace, 'b', 'other');
    expect(await next()).toEqual(change([], ['b']));
    await branch(namespace, 'unmatched', 'main');
    expect(await next()).toEqual(change([{ name: 'unmatched', branch: 'main' }]));
    await cluster.delete(GITJOBS, { namespace, name: 'a' });
    expect(await next()).toEqual(change([], ['a']));
  });

  test('a watch follows the relations that it selects', async () => {
    const [name, namespace] = [unique('node'), await cluster.namespace()];
    await cluster.create(NODES, aNode(name));
    const watch = gateway.subscribe(
      transport,
      `subscription { watchNodes(fieldSelector: "metadata.name=${name}") { reset upserted { id pods { totalCount } } removed { id } } }`,
    );
    const counts = () => mirror(watch.messages.map(({ data }) => data.watchNodes)).map(({ pods }) => pods.totalCount);
    await expect.poll(counts).toEqual([0]);
    await cluster.create(PODS, aPod(namespace, 'a', { nodeName: name }));
    await expect.poll(counts).toEqual([1]);
  });

  test('subscribers share one watch and one execution, join at any moment, and are released when they leave', async () => {
    const namespace = await namespaceWith('a');
    await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(0);
    const query = `subscription { watchGitJobs(namespace: "${namespace}") { reset upserted { id name branch } removed { id } } }`;
    const callers = [gateway, await reader(undefined), await reader(undefined)];
    const watches = [];
    for (let round = 0; round < 15; round++) {
      watches.push(callers[round % 3].subscribe(transport, query));
      if (round % 5 === 4) await cluster.delete(GITJOBS, { namespace, name: 'a' });
      await (round % 5 === 4
        ? cluster.create(GITJOBS, aGitJob(namespace, 'a', { branch: `${round}` }))
        : branch(namespace, 'a', `${round}`));
    }
    const { uid } = (await cluster.get(GITJOBS, { namespace, name: 'a' })).metadata;
    for (const { messages } of watches) {
      await expect
        .poll(() => mirror(messages.map(({ data }) => data.watchGitJobs)))
        .toEqual([{ id: uid, name: 'a', branch: '14' }]);
    }
    expect(await gateway.metric('kubegate_subscription_feeds')).toBe(1);
    expect(proxy.watches('gitjobs')).toHaveLength(1);
    await Promise.all(watches.map((watch) => watch.stop()));
    await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(0);
    expect(await gateway.metric('kubegate_subscription_feeds')).toBe(0);
  });

  test.each([['list'], ['watch'], ['get', 'list']])(
    'a subscription needs list and watch, not %s %s',
    async (...verbs) => {
      const namespace = await namespaceWith();
      const refused = (await reader(namespace, verbs)).subscribe(
        transport,
        `subscription { gitJob(namespace: "${namespace}", name: "a") { name } }`,
      );
      expect(codesOf((await refused.next()).errors)).toEqual(['FORBIDDEN']);
      await expect.poll(() => refused.ended).toBe(true);
    },
  );

  test('callers with other rights get their own answers to one operation, and a revoked one ends with FORBIDDEN', async () => {
    const [one, other] = [await namespaceWith('a'), await namespaceWith('b')];
    const [first, second, third] = [await reader(one), await reader(other), await reader(one)];
    const permitted = `subscription { gitJobs(namespaces: ["${one}", "${other}"], onlyPermitted: true) { items { name branch } } }`;
    const own = `subscription { gitJobs(namespace: "${one}") { items { name branch } } }`;
    const [a, b, all] = [first, second, gateway].map((caller) => caller.subscribe(transport, permitted));
    const [revoked, kept] = [first, third].map((caller) => caller.subscribe(transport, own));
    const shown = ({ messages }) =>
      messages
        .at(-1)
        ?.data.gitJobs?.items.map((item) => `${item.name}@${item.branch}`)
        .sort();
    await expect
      .poll(() => [a, b, all, revoked, kept].map(shown))
      .toEqual([['a@main'], ['b@main'], ['a@main', 'b@main'], ['a@main'], ['a@main']]);

    await first.revoke();
    await expect.poll(() => revoked.ended).toBe(true);
    expect(codesOf(revoked.messages.at(-1).errors)).toEqual(['FORBIDDEN']);
    await branch(one, 'a', 'later');
    await expect.poll(() => [a, kept].map(shown)).toEqual([[], ['a@later']]);
    expect(JSON.stringify([a.messages, b.messages, revoked.messages])).not.toContain('later');
    expect(JSON.stringify(a.messages)).not.toContain('"b"');
    expect([kept.messages.length, b.messages.length]).toEqual([2, 1]);
  });

  test('a Secret is followed with the caller’s own reads, which need no get and which nobody shares', async () => {
    const namespace = await cluster.namespace();
    const secrets = ref('v1', 'Secret', 'secrets');
    await cluster.create(secrets, { metadata: { namespace, name: 'a' }, data: { key: 'MQ==' } });
    const query = `subscription { secret(namespace: "${namespace}", name: "a") { data } }`;
    const user = await cluster.user();
    await user.grant([{ verbs: ['list', 'watch'], resources: ['secrets'] }], namespace);
    const live = gateway.as(user.token).subscribe(transport, query);
    expect((await live.next()).data.secret.data).toEqual({ key: 'MQ==' });
    const stranger = (await reader(namespace)).subscribe(transport, query);
    expect(await stranger.next()).toMatchObject({ data: { secret: null } });
    await cluster.patch(secrets, { namespace, name: 'a' }, { data: { key: 'Mg==' } });
    expect((await live.next()).data.secret.data).toEqual({ key: 'Mg==' });
  });

  test('queries and mutations work too, and errors have the codes that they have over HTTP', async () => {
    const namespace = await namespaceWith('a');
    const deleted = gateway.subscribe(
      transport,
      `mutation { deleteGitJob(namespace: "${namespace}", name: "a") { name } }`,
    );
    expect(await deleted.next()).toEqual({ data: { deleteGitJob: { name: 'a' } } });
    for (const [operation, code] of [
      ['{ nope }', 'GRAPHQL_VALIDATION_FAILED'],
      ['{ nodes {', 'GRAPHQL_PARSE_FAILED'],
      ['{ nodes(labelSelector: "a in") { totalCount } }', 'BAD_USER_INPUT'],
      ['($first: Int!) { nodes(first: $first) { totalCount } }', 'BAD_USER_INPUT'],
    ]) {
      expect((await gateway.graphql(`query ${operation}`)).codes).toEqual([code]);
      for (const type of ['query', 'subscription']) {
        const result = gateway.subscribe(transport, `${type} ${operation}`);
        await expect.poll(() => result.ended).toBe(true);
        expect(codesOf(result.error ?? result.messages[0].errors), `${type} ${operation}`).toEqual([code]);
      }
    }
  });
});

test('changes that come together are sent together', async () => {
  const namespace = await namespaceWith();
  const live = gateway.subscribe('ws', `subscription { gitJobs(namespace: "${namespace}") { totalCount } }`);
  await live.next();
  const startedAt = Date.now();
  await Promise.all(Array.from({ length: 60 }, (_, index) => cluster.create(GITJOBS, aGitJob(namespace, `n${index}`))));
  await expect.poll(() => live.messages.at(-1).data.gitJobs.totalCount, { interval: 10 }).toBe(60);
  expect(live.messages.length).toBeLessThanOrEqual(3 + (Date.now() - startedAt) / 45);
});

test('REST streams the same changes as server-sent events', async () => {
  const namespace = await namespaceWith('a');
  const caller = await reader(namespace);
  const path = `/v1/namespaces/${namespace}/gitjobs?watch=true&fields=name,branch`;
  expect((await (await reader(namespace, ['list'])).rest('GET', path)).status).toBe(403);
  const response = await fetch(gateway.url + path, { headers: { authorization: `Bearer ${caller.token}` } });
  const chunks = [];
  const ended = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  const events = () =>
    [...chunks.join('').matchAll(/event: (\w+)\ndata: (.+)\n\n/g)].map(([, event, data]) => [event, JSON.parse(data)]);
  await expect.poll(events).toHaveLength(1);
  await branch(namespace, 'a', 'next');
  await expect.poll(events).toHaveLength(2);
  await caller.revoke();
  await ended;
  expect(events()).toMatchObject([
    ['next', { reset: true, upserted: [{ name: 'a', branch: 'main' }], removed: [] }],
    ['next', { reset: false, upserted: [{ name: 'a', branch: 'next' }], removed: [] }],
    ['error', { code: 'FORBIDDEN' }],
  ]);
});
