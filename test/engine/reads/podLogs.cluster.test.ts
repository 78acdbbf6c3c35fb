import { expect, test } from 'vitest';
import { PODS } from '../../../src/kube/builtins.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { subscribe, TRANSPORTS } from '../../support/subscribe.ts';
import { eventually } from '../../support/waiting.ts';
import { workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
const { namespace, nodes } = await workloadStage(cluster);
const gateway = await gatewayOn(cluster);

const container = (name, env, image = 'web:1') => ({
  name,
  image,
  env: Object.entries(env).map(([key, value]) => ({ name: `SIMULATE_${key}`, value: `${value}` })),
});
async function startPod(name, containers, { restartPolicy = 'Always', annotations } = {}) {
  await cluster.create(PODS, {
    metadata: { namespace, name, annotations },
    spec: { nodeName: nodes[0], restartPolicy, containers },
  });
  await eventually(async () => expect((await cluster.get(PODS, { namespace, name })).status.phase).not.toBe('Pending'));
}
const LOG = 'one\ntwo é\nthree\n';
await Promise.all([
  startPod('web', [container('proxy', { LOG: 'proxying' }), container('main', { LOG: LOG.trim() })], {
    annotations: { 'kubectl.kubernetes.io/default-container': 'main' },
  }),
  startPod('crash', [container('main', {}, 'web:crash')]),
]);

const path = (name, query = '') => `/v1/namespaces/${namespace}/pods/${name}/logs${query}`;
const following = (name, more = '') =>
  `subscription { text: followPodLogs(namespace: "${namespace}", name: "${name}" ${more}) }`;
const follow = (context, transport, query, { url, token } = gateway) =>
  subscribe(transport, { url, token, query }, context);
const textOf = ({ messages }) => messages.map(({ data }) => data?.text ?? '').join('');

test.concurrent.for([
  ['web', {}, []],
  ['web', { container: 'proxy' }, ['-c', 'proxy']],
  ['web', { tailLines: 2 }, ['--tail=2']],
  ['web', { timestamps: true, sinceSeconds: 3600 }, ['--timestamps', '--since=1h']],
  ['crash', { previous: true }, ['--previous']],
])('%s %j is what kubectl logs gives, in REST and GraphQL', async ([name, options, flags]) => {
  const args = Object.entries(options).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  await eventually(async () => {
    const expected = await cluster.kubectl(['logs', '-n', namespace, name, ...flags]);
    const rest = await gateway.rest('GET', path(name, `?${new URLSearchParams(options)}`));
    const { pod } = await gateway.data(
      `{ pod(namespace: "${namespace}", name: "${name}") { logs${args.length ? `(${args})` : ''} } }`,
    );
    expect(expected).not.toBe('');
    expect([rest.text, pod.logs]).toEqual([expected, expected]);
    expect(rest.headers.get('content-type')).toContain('text/plain');
  });
});

test.concurrent('sinceSeconds leaves out older lines', async () => {
  await eventually(async () => expect((await gateway.rest('GET', path('web'))).text).toBe(LOG));
  await eventually(async () =>
    expect(await gateway.rest('GET', path('web', '?sinceSeconds=1'))).toMatchObject({ status: 200, text: '' }),
  );
});

test.concurrent.for([
  [path('none'), 404, 'none'],
  [path('web', '?container=none'), 400, 'none'],
  [path('web', '?previous'), 400, 'previous'],
  [path('web', '?sinceSeconds=0'), 400, 'sinceSeconds'],
  [path('web', '?tailLines=-1'), 400, 'tailLines'],
  [path('web', '?tail=1'), 400, 'tail'],
  [`/v1/namespaces/${namespace}/jobs/web/logs`, 404, ''],
])('%s is %d', async ([url, status, named]) => {
  expect(await gateway.rest('GET', url)).toMatchObject({ status, json: { detail: expect.stringContaining(named) } });
});

test.concurrent('a followed log sends each line once, and ends with its container', async (context) => {
  await startPod('short', [container('main', { LOG: LOG.trim(), SECONDS: 3 })], { restartPolicy: 'Never' });
  const subscriptions = TRANSPORTS.map((transport) => follow(context, transport, following('short')));
  expect((await gateway.rest('GET', path('short', '?follow'))).text).toBe(LOG);
  for (const subscription of subscriptions) {
    await eventually(() => expect(subscription.ended).toBe(true));
    expect([textOf(subscription), subscription.error]).toEqual([LOG, undefined]);
  }
});

test.concurrent('following a missing pod, or with no subscription, is an error', async (context) => {
  const subscription = follow(context, 'ws', following('none'));
  await eventually(() => expect(subscription.ended).toBe(true));
  expect(subscription.messages).toMatchObject([
    { data: { text: null }, errors: [{ extensions: { code: 'NOT_FOUND' } }] },
  ]);
});

test.concurrent('logs need their own right, and following ends when it is revoked', async (context) => {
  const { token, grant } = await cluster.user();
  const caller = gateway.as(token);
  await grant([{ resources: ['pods'], verbs: ['get', 'list', 'watch'] }], namespace);
  expect((await caller.rest('GET', path('web'))).status).toBe(403);

  const revoke = await grant([{ resources: ['pods/log'], verbs: ['get'] }], namespace);
  const subscription = follow(context, 'ws', following('web'), caller);
  const overRest = caller.rest('GET', path('web', '?follow')).catch(() => 'cut off');
  await eventually(() => expect(textOf(subscription)).toBe(LOG));
  await revoke();
  await eventually(() => expect(subscription.ended).toBe(true));
  expect(subscription.messages.at(-1).errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);
  expect(await overRest).toBe('cut off');
});

test.concurrent('with the right to logs alone, a named container can be read', async () => {
  const { token, grant } = await cluster.user();
  await grant([{ resources: ['pods/log'], verbs: ['get'] }], namespace);
  await eventually(async () =>
    expect((await gateway.as(token).rest('GET', path('web', '?container=main'))).text).toBe(LOG),
  );
});

test('a followed log counts as a stream until its client leaves', async (context) => {
  const tight = await gatewayOn(cluster, { limits: { maxCallerStreams: 1 } });
  const subscription = follow(context, 'ws', following('web'), tight);
  await subscription.next();
  expect((await tight.rest('GET', path('crash', '?follow&previous'))).status).toBe(429);
  await subscription.stop();
  await expect.poll(async () => (await tight.rest('GET', path('crash', '?follow&previous'))).status).toBe(200);
});

test('a log that is cut at the limit says so', async () => {
  const query = `{ pod(namespace: "${namespace}", name: "web") { logs } }`;
  const { data, extensions } = await (await gatewayOn(cluster, { limits: { maxLogBytes: 6 } })).graphql(query);
  expect([data.pod.logs, extensions.warnings]).toEqual(['three\n', [expect.stringContaining('--max-log-bytes')]]);
  expect((await gateway.graphql(query)).extensions).toBeUndefined();
});
