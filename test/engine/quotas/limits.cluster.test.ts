import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { request } from 'undici';
import { describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { NODES, PODS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { serveCli } from '../../support/cli.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy, holdCalls } from '../../support/faultProxy.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { aGitJob, aNode, aPod } from '../../support/objects.ts';
import { TRANSPORTS } from '../../support/subscribe.ts';

const cluster = sharedCluster();
const [node, namespace] = [unique('node'), await cluster.namespace()];
await cluster.create(NODES, aNode(node));
await Promise.all(
  Array.from({ length: 30 }, (_, index) => cluster.create(PODS, aPod(namespace, `p${index}`, { nodeName: node }))),
);
await cluster.create(GITJOBS, {
  ...aGitJob(namespace, 'site'),
  metadata: { namespace, name: 'site', annotations: { large: 'x'.repeat(200_000) } },
});
const proxy = await faultProxy(cluster);
const path = `/v1/namespaces/${namespace}/gitjobs`;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');
const nested = (count, open, middle, close) => open.repeat(count) + middle + close.repeat(count);
const refusal = (flag) => ({ message: expect.stringContaining(flag), extensions: { code: 'LIMIT_EXCEEDED' } });

/** The errors with which an operation ends, on any transport. */
async function errorsOver(transport, client, query, variables) {
  if (transport === 'http') return (await client.graphql(`query ${query}`, variables)).errors;
  const result = client.subscribe(transport, `subscription ${query}`, variables);
  await expect.poll(() => result.ended, { interval: 10, timeout: 100_000 }).toBe(true);
  return result.error ?? result.messages.at(-1).errors;
}

describe('with the default limits and a heap of 512 MB', async () => {
  const { kubeconfig, watchSeconds } = proxy.quietOptions;
  const cli = await serveCli(['--kubeconfig', kubeconfig, '--watch-seconds', `${watchSeconds}`, '--auth', 'token'], {
    nodeFlags: ['--max-old-space-size=512'],
  });
  const client = clientOf(cli.url, cluster.tokens.admin);
  const onNode = (selection) => `{ node(name: "${node}") { ${selection} } }`;
  const thousandTimes = (onPod) => onNode(`pods { items { node { pods { items { ${onPod} } } } } }`);
  const isStillServed = async (caller = client) =>
    expect(await caller.data(onNode('name'))).toEqual({ node: { name: node } });
  const doubling = (body) =>
    `${onNode('...F0')} ${times(14, (n) => `fragment F${n} on Node { ${body(`...F${n + 1}`)} }`)} fragment F14 on Node { name }`;

  const OPERATIONS = {
    'deep relations': ['--max-depth', onNode(nested(11, 'pods { items { node {', 'name', '} } }'))],
    'more nesting than the parser’s stack takes': ['--max-depth', nested(16_000, '{ a', '', '}')],
    'cyclic relations': ['--max-work', onNode(nested(8, 'pods { items { node {', 'name', '} } }'))],
    'doubling fragments': ['--max-work', doubling((next) => `${next} ${next} ${next} ... { ${next} }`)],
    'repeated fields': ['--max-work', onNode(times(20_000, () => 'name'))],
    'repeated fields with arguments': ['--max-work', onNode(times(2000, () => 'raw(path: "metadata.name")'))],
    'aliased relations': [
      '--max-work',
      onNode(`pods { items { node { ${times(3000, (n) => `a${n}: pods { items { name } }`)} } } }`),
    ],
    'aliased large values': [
      '--max-work',
      `{ gitJob(namespace: "${namespace}", name: "site") { ${times(9000, (n) => `a${n}: raw`)} } }`,
    ],
    'aliased large plain fields': [
      '--max-work',
      `{ gitJob(namespace: "${namespace}", name: "site") { metadata { ${times(9000, (n) => `a${n}: annotations`)} } } }`,
    ],
    'a long alias': ['256 characters', onNode(`${'a'.repeat(200_000)}: name`)],
    'aliases that are long in sum': ['--max-work', thousandTimes(times(900, (n) => `${'a'.repeat(250)}${n}: name`))],
    'errors by the million': ['--max-work', thousandTimes(times(2000, (n) => `a${n}: raw(path: "[")`))],
    'null for a required argument, by the million': [
      '--max-work',
      `($name: String = "cpu") ${thousandTimes(`node { ${times(2000, (n) => `a${n}: resource(name: $name) { capacity }`)} }`)}`,
      { name: null },
    ],
    'too many tokens': ['--max-tokens', onNode(times(20_000, (n) => `a${n}: name`))],
    'too large a page': ['--max-items', '{ nodes(first: 10001) { totalCount } }'],
    'aliased live reads': [
      '--max-live-reads',
      onNode(times(500, (n) => `a${n}: pods(live: true, labelSelector: "n=${n}") { totalCount }`)),
    ],
    'a deep filter in a variable': [
      'nested 200 levels',
      '($where: NodeWhere) { nodes(where: $where) { totalCount } }',
      { where: JSON.parse(nested(2000, '{"not":', '{}', '}')) },
    ],
    'a wide filter in a variable': [
      '--max-work',
      `($where: PodWhere) ${onNode('pods { items { node { pods(where: $where) { totalCount } } } }')}`,
      { where: { or: Array(50_000).fill({ name: { eq: 'x' } }) } },
    ],
  };

  test.each(Object.keys(OPERATIONS))('%s: refused', async (name) => {
    const [flag, query, variables] = OPERATIONS[name];
    // Using up --max-work takes seconds, and the transports share the executor, so they take those cases in turn.
    const inTurn = (_, at, all) => flag !== '--max-work' || at === Object.keys(OPERATIONS).indexOf(name) % all.length;
    for (const transport of ['http', ...TRANSPORTS].filter(inTurn)) {
      const [calls, since] = [proxy.calls.length, Date.now()];
      const [errors] = await Promise.all([errorsOver(transport, client, query, variables), isStillServed()]);
      expect(errors, transport).toMatchObject([refusal(flag)]);
      // Watches and decisions are renewed by the clock meanwhile.
      const renewals = (Date.now() - since) / 500;
      expect(proxy.calls.length - calls - renewals).toBeLessThan(flag === '--max-live-reads' ? 150 : 50);
    }
  });

  test('cyclic introspection is refused', async () => {
    const { errors } = await client.graphql(
      `{ __schema { types { ${times(1000, (n) => `a${n}: fields { type { ofType { fields { name description args { name } } } } }`)} } } }`,
    );
    expect(errors).toMatchObject([refusal('--max-work')]);
  });

  test('an oversized body is refused on every transport', async () => {
    const body = JSON.stringify({ query: `#${'x'.repeat(3 << 20)}\n{ __typename }` });
    for (const [url, accept] of [['/graphql'], ['/graphql', 'text/event-stream'], [path]]) {
      const headers = { authorization: `Bearer ${client.token}`, 'content-type': 'application/json', accept };
      const answer = await request(cli.url + url, { method: 'POST', headers, body });
      expect([answer.statusCode, await answer.body.text()]).toEqual([413, expect.stringMatching(/--max-body-bytes/)]);
    }
    const socket = client.subscribe('ws', JSON.parse(body).query);
    await expect.poll(() => socket.error?.code).toBe(1009);
  });

  test.each([
    ['content-length: 50000000', '', ''],
    ['transfer-encoding: chunked', `${(50e6).toString(16)}\r\n`, '\r\n0\r\n\r\n'],
  ])(
    'a client that sends all of an oversized body before it reads gets the refusal (%s)',
    async (framing, open, close) => {
      const { hostname, port, host } = new URL(cli.url);
      const socket = connect(port, hostname).pause();
      const headers = [
        `host: ${host}`,
        `authorization: Bearer ${client.token}`,
        'content-type: application/json',
        framing,
      ];
      socket.end(`POST ${path} HTTP/1.1\r\n${headers.join('\r\n')}\r\n\r\n${open}${' '.repeat(50e6)}${close}`);
      await once(socket, 'finish');
      expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*--max-body-bytes/s);
    },
  );

  test.each([
    [
      'YAML aliases',
      'application/yaml',
      `a0: &a0 [x, x]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`,
    ],
    [
      'YAML merges',
      'application/yaml',
      `a0: &a0 {x: 1}\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}\n`).join('')}`,
    ],
    ['many YAML keys', 'application/yaml', Array.from({ length: 200_000 }, (_, n) => `k${n}: 1\n`).join('')],
    ['deep YAML', 'application/yaml', nested(20_000, '[', '', ']')],
    ['deep JSON', 'application/json', nested(500_000, '{"a":', '1', '}')],
  ])('a manifest of %s is refused before it goes upstream', async (_, type, body) => {
    const calls = proxy.calls.length;
    const [{ json }] = await Promise.all([
      client.rest('POST', path, { body, headers: { 'content-type': type } }),
      isStillServed(),
    ]);
    expect(json).toMatchObject({ code: 'LIMIT_EXCEEDED' });
    expect(proxy.calls.slice(calls).filter((call) => call.path.includes(namespace))).toEqual([]);
  });

  test('too long a wait is refused before anything is triggered', async () => {
    expect((await client.rest('POST', `${path}/site/trigger?wait=3601`)).json.detail).toContain('--max-wait-seconds');
    const mutation = `mutation { triggerGitJob(namespace: "${namespace}", name: "site", waitSeconds: 3601) { id } }`;
    expect((await client.graphql(mutation)).errors).toMatchObject([refusal('--max-wait-seconds')]);
    expect((await cluster.get(GITJOBS, { namespace, name: 'site' })).metadata.generation).toBe(1);
  });

  test('thousands of names do not become thousands of access reviews', async () => {
    const stranger = client.as((await cluster.user()).token);
    const calls = proxy.calls.length;
    const { errors } = await stranger.graphql(`{ ${times(3000, (n) => `a${n}: node(name: "n${n}") { name }`)} }`);
    expect(errors).toHaveLength(3000);
    expect(errors.filter(({ extensions }) => extensions.code === 'FORBIDDEN')).toHaveLength(100);
    expect(errors.filter(({ message }) => message.includes('--max-name-reviews'))).toHaveLength(2900);
    expect(proxy.calls.length - calls).toBeLessThan(200);
  });

  test('errors keep their places in a text of a million lines', async () => {
    const at = async (selection) =>
      (await client.graphql(`${'\n'.repeat(1e6)}${onNode(`\r\n ${selection}`)}`)).errors[0].locations;
    const place = { line: 1_000_002, column: 2 };
    expect(await at('nope')).toEqual([place]);
    for (const more of ['', times(1000, (n) => `a${n}: raw(path: "[")`)])
      expect(await at(`raw(path: "[") ${more}`)).toEqual([place]);
  });

  test('a huge name is refused before it is reviewed', async () => {
    const stranger = client.as((await cluster.user()).token);
    const query = 'query($by: String) { nodes(fieldSelector: $by) { totalCount } }';
    expect((await stranger.graphql(query, { by: `metadata.name=${'n'.repeat(100_000)}` })).codes).toEqual([
      'BAD_USER_INPUT',
    ]);
  });

  test('the largest answers that the limits allow fit in the heap', async () => {
    const large = `{ gitJob(namespace: "${namespace}", name: "site") { ${times(630, (n) => `a${n}: raw`)} } }`;
    for (const query of [large, thousandTimes(times(2100, (n) => `${`a${n}`.padEnd(31, '_')}: id`))]) {
      const { body } = await request(`${cli.url}/graphql`, {
        method: 'POST',
        headers: { authorization: `Bearer ${client.token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ query }),
      });
      expect((await body.bytes()).length).toBeGreaterThan(120e6);
    }
    await isStillServed();
  });

  test('a flood of bad tokens does not become a flood of reviews, or keep a known caller out', async () => {
    const [calls, startedAt, statuses] = [proxy.calls.length, Date.now(), new Set()];
    await Promise.all(
      Array.from({ length: 40 }, async (_, worker) => {
        for (let round = 0; round < 50; round++) {
          const { statusCode, body } = await request(`${cli.url}/v1/nodes`, {
            headers: { authorization: `Bearer bad-${worker}-${round}` },
            reset: true,
          });
          statuses.add(statusCode);
          await body.dump();
          if (worker === 0) await isStillServed();
        }
      }),
    );
    expect([...statuses].filter((status) => status !== 401 && status !== 429)).toEqual([]);
    const allowance = 100 + 16 + (50 * (Date.now() - startedAt)) / 1000;
    expect(proxy.calls.slice(calls).filter(({ token }) => token.startsWith('bad-')).length).toBeLessThan(allowance);
    expect(cli.stderr).not.toContain('unexpected error');
  });
});

describe('with low limits', () => {
  const query = `subscription { gitJobs(namespace: "${namespace}") { totalCount } }`;

  test('a list without `first` is whole or refused, never cut', async () => {
    const gateway = await gatewayOn(cluster, { limits: { maxItems: 29 } });
    const pods = `(namespace: "${namespace}")`;
    expect((await gateway.graphql(`{ pods${pods} { items { name } } }`)).errors).toMatchObject([
      refusal('--max-items'),
    ]);
    expect((await gateway.rest('GET', `/v1/namespaces/${namespace}/pods`)).json.detail).toContain('--max-items');
    expect(await gateway.data(`{ pods${pods} { totalCount } }`)).toEqual({ pods: { totalCount: 30 } });
  });

  test("a watch's first state comes in several messages when it is too long for one", async () => {
    const gateway = await gatewayOn(cluster, { limits: { maxItems: 29 } });
    const outline = ({ reset, more, upserted }) => [reset, more, upserted.length];
    const expected = [
      [true, true, 29],
      [false, false, 1],
    ];
    for (const transport of TRANSPORTS) {
      const selection = `watchPods(namespace: "${namespace}") { reset more upserted { name } }`;
      const stream = gateway.subscribe(transport, `subscription { ${selection} }`);
      await expect.poll(() => stream.messages.map(({ data }) => outline(data.watchPods))).toEqual(expected);
    }
    const { body } = await request(`${gateway.url}/v1/namespaces/${namespace}/pods?watch&fields=name`, {
      headers: { authorization: `Bearer ${gateway.token}` },
    });
    const events = [];
    const lines = createInterface(body);
    for await (const line of lines)
      if (line.startsWith('data: ') && events.push(outline(JSON.parse(line.slice(6)))) === 2) break;
    lines.close();
    body.on('error', () => {}).destroy();
    expect(events).toEqual(expected);
  });

  test('large objects that are read live count as work, and the reads that are left are then not sent', async () => {
    const gateway = await gatewayOn(cluster, { ...proxy.quietOptions, limits: { maxWork: 8000 } });
    const own = await cluster.namespace();
    const annotations = { large: 'x'.repeat(200_000) };
    for (let n = 0; n < 40; n++) await cluster.create(PODS, aPod(own, `p${n}`, { annotations }));
    const read = (n) => `a${n}: pod(namespace: "${own}", name: "p${n}", live: true) { name }`;
    expect((await gateway.graphql(`{ ${times(40, read)} }`)).errors).toMatchObject([refusal('--max-work')]);
    expect(proxy.calls.filter((call) => call.path.includes(own)).length).toBeLessThan(25);
  });

  test("a stranger's triggers do not queue ahead of the owner's", async ({ onTestFinished }) => {
    const gateway = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig });
    const [stranger, own] = [await cluster.user(), await cluster.namespace()];
    await cluster.create(GITJOBS, aGitJob(own, 'site'));
    const trigger = async (client) => (await client.rest('POST', `/v1/namespaces/${own}/gitjobs/site/trigger`)).status;
    const held = holdCalls(proxy, ({ token, path }) => token === stranger.token && path.includes(own));
    onTestFinished(held.release);
    const strangers = Promise.all([1, 2, 3].map(() => trigger(gateway.as(stranger.token))));
    await expect.poll(() => held.calls).toHaveLength(1);
    expect(await trigger(gateway)).toBe(202);
    held.release();
    expect(await strangers).toEqual([403, 403, 403]);
  });

  test.for(TRANSPORTS)(
    'reviews that are queued when a subscriber over %s leaves are not sent',
    async (transport, t) => {
      const gateway = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig });
      const { token } = await cluster.user();
      const stranger = gateway.as(token);
      const reviews = () =>
        proxy.calls.filter((call) => call.token === token && call.path.endsWith('accessreviews')).length;
      const watchIn = (namespaces) =>
        stranger.subscribe(
          transport,
          'subscription($namespaces: [String!]) { gitJobs(namespaces: $namespaces, onlyPermitted: true) { totalCount } }',
          { namespaces },
        );
      const held = holdCalls(proxy, (call) => call.token === token && reviews() > 10);
      t.onTestFinished(held.release);
      const stream = watchIn(Array.from({ length: 200 }, (_, n) => `team-${n}`));
      await expect.poll(() => held.calls.length).toBeGreaterThan(0);
      await stream.stop();
      await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(0);
      held.release();
      // A caller's reviews are sent in order, so this one is answered only after all that were queued before it.
      expect(await stranger.data('{ can(verb: "list", resource: "gitjobs", namespace: "last") }')).toEqual({
        can: false,
      });
      expect(reviews()).toBeLessThan(50);
    },
  );

  test('subscriptions and waits are counted together, for each caller and in all', async () => {
    const gateway = await gatewayOn(cluster, { limits: { maxCallerStreams: 2, maxStreams: 3 } });
    const user = await cluster.user();
    await user.grant([{ verbs: ['list', 'watch'], resources: ['gitjobs'] }]);
    const other = gateway.as(user.token);
    const open = [...TRANSPORTS.map((transport) => gateway.subscribe(transport, query)), other.subscribe('ws', query)];
    await Promise.all(open.map((each) => each.next()));
    for (const [caller, flag] of [
      [gateway, '--max-caller-streams'],
      [other, '--max-streams'],
    ]) {
      for (const transport of TRANSPORTS)
        expect(await errorsOver(transport, caller, query.slice(12))).toMatchObject([refusal(flag)]);
      expect(await caller.rest('GET', `${path}?watch=true`)).toMatchObject({
        status: 429,
        json: { detail: expect.stringContaining(flag) },
      });
    }
    const wait = `{ gitJob(namespace: "${namespace}", name: "site") { run(waitSeconds: 1) { done } } }`;
    expect((await gateway.graphql(wait)).errors).toMatchObject([refusal('--max-caller-streams')]);
    await open[0].stop();
    await expect.poll(async () => (await gateway.graphql(wait)).codes).toEqual([]);
  });

  const heavy = `subscription { watchGitJobs(namespace: "${namespace}") { upserted { ${times(8, (n) => `a${n}: raw`)} } } }`;
  /** Each subscribes and stops reading, and gives the function that reads on and tells how the stream ended. */
  const STALLED = {
    async ws(url, headers) {
      const socket = new WebSocket(`${url}/graphql`, 'graphql-transport-ws', { headers });
      await once(socket, 'open');
      socket.send('{"type":"connection_init"}');
      await once(socket, 'message');
      socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query: heavy } }));
      socket.pause();
      return async () => {
        socket.resume();
        return (await once(socket, 'close')).join();
      };
    },
    async sse(url, headers) {
      const { body } = await request(`${url}/graphql?query=${encodeURIComponent(heavy)}`, {
        headers: { ...headers, accept: 'text/event-stream' },
      });
      return async () => (await body.text()).slice(-400);
    },
  };

  test.each(TRANSPORTS)(
    'a subscriber that does not read its %s is closed with a reason, and holds up nobody',
    async (transport) => {
      const gateway = await gatewayOn(cluster, { limits: { maxUnsentBytes: 3 << 20 } });
      const readOn = await STALLED[transport](gateway.url, { authorization: `Bearer ${gateway.token}` });
      const keen = gateway.subscribe('ws', heavy);
      await keen.next();
      await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(2);
      for (let round = 0; !gateway.logs.some(({ msg }) => msg === 'dropped a slow subscriber'); round++) {
        expect(round).toBeLessThan(60);
        const labels = { round: `${transport}${round}` };
        await cluster.patch(GITJOBS, { namespace, name: 'site' }, { metadata: { labels } });
        expect((await keen.next()).data.watchGitJobs.upserted[0].a0.metadata.labels).toEqual(labels);
      }
      expect(await readOn()).toContain('--max-unsent-bytes');
      await expect.poll(() => gateway.metric('kubegate_subscribers')).toBe(1);
    },
  );
});
