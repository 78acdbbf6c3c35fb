// Drains, evictions and cordons, beside the real kubectl and with no more rights than it needs.
import { describe, expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { NODES, PODS } from '../../../src/kube/builtins.ts';
import { serveCli } from '../../support/cli.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy, holdCalls, holdWatches } from '../../support/faultProxy.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { again, failed, runIn, succeeded, superseded, unfinished, verdict } from '../../support/objectRuns.ts';
import { CONFIGMAPS } from '../../support/sampleObjects.ts';
import { eventually, until } from '../../support/waiting.ts';
import { workloadStage } from '../../support/workloads.ts';

const BUDGETS = ref('policy/v1', 'PodDisruptionBudget', 'poddisruptionbudgets');
const KUBECTLS_RIGHTS = [
  { resources: ['nodes'], verbs: ['get', 'patch'] },
  { resources: ['pods'], verbs: ['get', 'list'] },
  { resources: ['daemonsets'], verbs: ['get'] },
  { resources: ['pods/eviction'], verbs: ['create'] },
];
const OPTIONS = { writable: ['nodes', 'pods'] };

const cluster = sharedCluster();
const operator = await cluster.user();
await operator.grant(KUBECTLS_RIGHTS);
const admin = await gatewayOn(cluster, OPTIONS);
const gateway = admin.as(operator.token);

/** Two Nodes. Pods go to the first, which is the one to drain. */
async function nodeStage(context) {
  const stage = await workloadStage(cluster, { context, nodes: 2 });
  const { namespace } = stage;
  const [node] = stage.nodes;
  // Any controller makes a pod safe to evict, and this one makes no new pods.
  const { metadata } = await cluster.create(CONFIGMAPS, { metadata: { namespace, name: 'owner' } });
  const owner = { apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: metadata.uid, controller: true };
  const read = (name) => cluster.get(PODS, { namespace, name });
  return {
    ...stage,
    node,
    read,
    path: `/v1/nodes/${node}`,
    podPath: (name) => `/v1/namespaces/${namespace}/pods/${name}`,
    async pod(name, { bare, metadata, phase = 'Running', ...spec } = {}) {
      await cluster.create(PODS, {
        metadata: { namespace, name, labels: { app: name }, ownerReferences: bare ? [] : [owner], ...metadata },
        spec: { nodeName: node, containers: [{ name: 'main', image: 'web:1' }], ...spec },
      });
      return until(async () => (await read(name)).status.phase === phase && read(name));
    },
    /** It lets none of the app's pods go. Gives the function that removes it. */
    async budget(name, app) {
      const key = { namespace, name };
      await cluster.create(BUDGETS, { metadata: key, spec: { minAvailable: 1, selector: { matchLabels: { app } } } });
      await until(async () => (await cluster.get(BUDGETS, key)).status.currentHealthy === 1);
      return () => cluster.delete(BUDGETS, key);
    },
    release: (name) => cluster.patch(PODS, { namespace, name }, { metadata: { finalizers: null } }),
    async state() {
      const pods = (await stage.pods()).filter(({ spec }) => spec.nodeName === node);
      return {
        cordoned: (await cluster.get(NODES, { name: node })).spec.unschedulable ?? false,
        pods: pods.map(({ metadata }) => `${metadata.labels.app}${metadata.deletionTimestamp ? ' (going)' : ''}`),
      };
    },
  };
}

const HELD = { metadata: { finalizers: ['example.com/hold'] } };
const SCRATCH = { volumes: [{ name: 'scratch', emptyDir: {} }] };
const SLOW_TO_STOP = {
  containers: [{ name: 'main', image: 'web:1', env: [{ name: 'SIMULATE_STOP_SECONDS', value: '600' }] }],
};
const byName = (answer) => Object.fromEntries(runIn(answer).objects.map((each) => [each.name, each]));

const kubectlWorks = (args) =>
  cluster.kubectl([`--token=${operator.token}`, ...args]).then(
    () => true,
    (error) => (error.stderr.includes('forbidden') ? Promise.reject(error) : false),
  );

describe.concurrent('a drain leaves the cluster as kubectl does', () => {
  test.for([
    {
      title: 'DaemonSet, mirror, finished and terminating pods',
      async arrange(stage) {
        await stage.create('DaemonSet', 'agent');
        await stage.pod('mirror', { bare: true, metadata: { annotations: { 'kubernetes.io/config.mirror': 'x' } } });
        const brief = [{ name: 'main', image: 'web:1', env: [{ name: 'SIMULATE_SECONDS', value: '0' }] }];
        await stage.pod('finished', {
          bare: true,
          containers: brief,
          restartPolicy: 'Never',
          phase: 'Succeeded',
          ...SCRATCH,
        });
        const slow = [{ name: 'main', image: 'web:1', env: [{ name: 'SIMULATE_STOP_SECONDS', value: '2' }] }];
        await stage.pod('plain');
        await stage.pod('terminating', { containers: slow });
        await until(async () => (await stage.pods('agent')).filter(({ spec }) => spec.nodeName).length === 2);
        await cluster.client.json({ method: 'DELETE', path: `/api${stage.podPath('terminating')}` });
      },
      verdict: succeeded(),
      pods: ['agent', 'mirror'],
    },
    {
      title: 'pods with no controller or an emptyDir, where the arguments allow it',
      arrange: (stage) => Promise.all([stage.pod('bare', { bare: true }), stage.pod('scratch', SCRATCH)]),
      flags: ['--force', '--delete-emptydir-data'],
      body: { force: true, deleteEmptyDirData: true },
      verdict: succeeded(),
      pods: [],
    },
    {
      title: 'a grace period in place of a long one',
      arrange: (stage) => stage.pod('slow', { ...SLOW_TO_STOP, terminationGracePeriodSeconds: 600 }),
      flags: ['--grace-period=1'],
      body: { gracePeriodSeconds: 1 },
      verdict: succeeded(),
      pods: [],
    },
    {
      title: 'a budget, which force does not lift',
      async arrange(stage) {
        await Promise.all([stage.pod('guarded'), stage.pod('plain')]);
        await stage.budget('keep-one', 'guarded');
      },
      flags: ['--force'],
      body: { force: true },
      seconds: 4,
      verdict: unfinished('RUNNING', 'keep-one'),
      pods: ['guarded'],
    },
    {
      title: 'two budgets on one pod',
      async arrange(stage) {
        await Promise.all([stage.pod('guarded'), stage.pod('plain')]);
        await Promise.all([stage.budget('first', 'guarded'), stage.budget('second', 'guarded')]);
      },
      verdict: failed('more than one PodDisruptionBudget'),
      pods: ['guarded'],
    },
    {
      title: 'a Node that is not ready',
      async arrange(stage) {
        await stage.pod('plain');
        const status = { conditions: [{ type: 'Ready', status: 'Unknown' }] };
        await cluster.patch(NODES, { name: stage.node }, { status }, 'status');
      },
      seconds: 4,
      verdict: unfinished('RUNNING', 'The Node is not ready'),
      pods: ['plain (going)'],
    },
    {
      title: 'a pod that is made again under its name, on another Node',
      async arrange(stage) {
        const other = { name: stage.nodes[1] };
        await cluster.patch(NODES, other, { spec: { unschedulable: true } });
        await stage.create('StatefulSet', 'db');
        await until(async () => (await stage.read('db-0'))?.status.phase === 'Running');
        await cluster.patch(NODES, other, { spec: { unschedulable: null } });
      },
      verdict: succeeded(),
      pods: [],
    },
  ])('with $title', async ({ arrange, flags = [], body, seconds = 60, pods, ...expected }, context) => {
    const [theirs, ours] = await Promise.all([nodeStage(context), nodeStage(context)]);
    await Promise.all([arrange(theirs), arrange(ours)]);
    const [works, answer] = await Promise.all([
      kubectlWorks(['drain', theirs.node, '--ignore-daemonsets', `--timeout=${seconds}s`, ...flags]),
      gateway.rest('POST', `${ours.path}/drain?wait=${seconds}`, { body }),
    ]);
    context.expect(verdict(answer)).toEqual(expected.verdict);
    context.expect(works).toBe(answer.status === 200);
    if (works) context.expect(await ours.state()).toEqual({ cordoned: true, pods });
    for (const stage of [theirs, ours])
      await eventually(async () => expect(await stage.state()).toEqual({ cordoned: true, pods }));
  });
});

describe.concurrent('a drain', () => {
  test('lists the pods that kubectl refuses too, and then has not even cordoned', async (context) => {
    const stage = await nodeStage(context);
    await Promise.all([stage.pod('bare', { bare: true }), stage.pod('plain'), stage.pod('scratch', SCRATCH)]);
    const { json } = await gateway.rest('POST', `${stage.path}/drain?wait=60`);
    context.expect(json).toMatchObject({
      status: 422,
      causes: [
        { field: 'force', message: expect.stringContaining(`${stage.namespace}/bare`) },
        { field: 'deleteEmptyDirData', message: expect.stringContaining(`${stage.namespace}/scratch`) },
      ],
    });
    context.expect(await stage.state()).toEqual({ cordoned: false, pods: ['bare', 'plain', 'scratch'] });
    const refused = await cluster.kubectl(['drain', stage.node, '--ignore-daemonsets']).catch((error) => error.stderr);
    context.expect(refused.match(/(?<=\/)(bare|plain|scratch)\b/g)).not.toContain('plain');
    context.expect((await stage.state()).pods).toEqual(['bare', 'plain', 'scratch']);
  });

  test('shows each pod and what blocks it in a dry run, and changes nothing without a wait or the right', async (context) => {
    const stage = await nodeStage(context);
    await Promise.all([stage.pod('guarded'), stage.pod('plain')]);
    await stage.pod('mirror', { bare: true, metadata: { annotations: { 'kubernetes.io/config.mirror': 'x' } } });
    await stage.budget('keep-one', 'guarded');
    const { drainNode } = await gateway.data(
      `mutation { drainNode(name: "${stage.node}", dryRun: true) { message objects { name action phase message } } }`,
    );
    context.expect(drainNode).toEqual({
      message: expect.stringContaining('Pods to evict: 2, of which 1 would be refused now.'),
      objects: [
        { name: 'guarded', action: 'EVICT', phase: 'PENDING', message: expect.stringContaining('keep-one') },
        { name: 'mirror', action: 'LEAVE', phase: 'SUCCEEDED', message: expect.stringContaining('static pod') },
        { name: 'plain', action: 'EVICT', phase: 'PENDING', message: null },
      ],
    });
    for (const query of ['', '?wait=0'])
      context
        .expect((await gateway.rest('POST', `${stage.path}/drain${query}`)).json.detail)
        .toContain('wait: is needed');

    const deleter = await cluster.user();
    await deleter.grant([...KUBECTLS_RIGHTS.slice(0, -1), { resources: ['pods'], verbs: ['delete'] }]);
    const { json } = await admin.as(deleter.token).rest('POST', `${stage.path}/drain?wait=60`);
    context.expect(json).toMatchObject({ status: 403, detail: expect.stringContaining('pods/eviction') });
    context.expect(await stage.state()).toEqual({ cordoned: false, pods: ['guarded', 'mirror', 'plain'] });
  });

  test('with bad input changes nothing, names the cause, and leaves its log line', async (context) => {
    const stage = await nodeStage(context);
    await stage.pod('plain');
    for (const [path, body, status, cause] of [
      [`${stage.path}/drain?wait=60`, { gracePeriodSeconds: -1 }, 400, 'gracePeriodSeconds: must not be negative'],
      [`${stage.path}/drain?wait=60`, { force: 'true' }, 400, 'force: must be true or false'],
      [`${stage.path}/drain?wait=60`, { ignoreDaemonsets: true }, 400, 'ignoreDaemonsets: is not an argument of drain'],
      [`${stage.path}/cordon`, { force: true }, 400, 'force: is not an argument of cordon, which takes no body'],
      [`${stage.path}-typo/drain?wait=60`, undefined, 404, `${stage.node}-typo`],
      [`${stage.podPath('plain')}/evict`, { gracePeriodSeconds: -1 }, 400, 'gracePeriodSeconds: must not be negative'],
    ]) {
      const { json } = await gateway.rest('POST', path, { body });
      context.expect(json).toMatchObject({ status, detail: expect.stringContaining(cause) });
      const line = admin.logs.find(({ msg, requestId }) => msg === 'mutation' && requestId === json.requestId);
      context.expect(line).toMatchObject({ outcome: json.code, user: operator.username });
    }
    context.expect(await stage.state()).toEqual({ cordoned: false, pods: ['plain'] });
  });

  test('evicts a pod that arrives late, but not for ever one that keeps coming back', async (context) => {
    const stage = await nodeStage(context);
    await stage.create('StatefulSet', 'pinned', { pod: { nodeName: stage.node } });
    await until(async () => (await stage.read('pinned-0'))?.status.phase === 'Running');
    const first = await stage.read('pinned-0');
    await stage.pod('held', { bare: true, ...HELD });
    const ended = gateway.rest('POST', `${stage.path}/drain?wait=60`, { body: { force: true } });
    await until(async () => ![undefined, first.metadata.uid].includes((await stage.read('pinned-0'))?.metadata.uid));
    await stage.pod('late');
    await stage.release('held');
    context.expect(verdict(await ended)).toEqual(succeeded(expect.stringContaining(`${stage.namespace}/pinned-0`)));
    context.expect(await stage.state()).toEqual({ cordoned: true, pods: ['pinned'] });
  });

  test('stops when somebody uncordons the Node', async (context) => {
    const stage = await nodeStage(context);
    await stage.pod('guarded');
    await stage.budget('keep-one', 'guarded');
    const ended = gateway.rest('POST', `${stage.path}/drain?wait=60`);
    await until(async () => (await stage.state()).cordoned);
    context.expect(verdict(await gateway.rest('POST', `${stage.path}/uncordon?wait=60`))).toEqual(succeeded());
    context.expect(verdict(await ended)).toEqual(superseded('uncordoned'));
  });

  test('goes on once the budget allows, and its id tells how it stands without evicting', async (context) => {
    const stage = await nodeStage(context);
    await stage.pod('guarded');
    const lift = await stage.budget('keep-one', 'guarded');
    const first = await gateway.rest('POST', `${stage.path}/drain?wait=1`);
    context.expect(verdict(await again(gateway, first))).toEqual(unfinished('RUNNING', 'only while a request'));
    const ended = gateway.rest('POST', `${stage.path}/drain?wait=60`);
    await pause(500);
    await lift();
    context.expect(byName(await ended)).toMatchObject({ guarded: { action: 'EVICT', phase: 'SUCCEEDED' } });
    context.expect(verdict(await again(gateway, first))).toEqual(succeeded());
    const lines = admin.logs.filter(({ msg, name }) => msg === 'mutation' && name === stage.node);
    context.expect(lines.at(-1)).toMatchObject({ verb: 'drain', alsoWrote: ['pods'], user: operator.username });
  });
});

describe('under faults', () => {
  const isEviction = ({ path, query }) => path.endsWith('/eviction') && !query.dryRun;

  test.for(['its caller leaves', 'its gateway is killed'])(
    'when %s, evictions stop and a repeat goes on',
    async (how) => {
      const [stage, proxy] = await Promise.all([nodeStage(), faultProxy(cluster)]);
      await stage.pod('guarded');
      const lift = await stage.budget('keep-one', 'guarded');
      const flags = ['--auth', 'token', '--kubeconfig', proxy.kubeconfig, '--writable', 'nodes'];
      const first = await (how.includes('killed')
        ? serveCli(flags)
        : gatewayOn(cluster, { ...OPTIONS, ...proxy.quietOptions }));
      const leaving = new AbortController();
      const request = clientOf(first.url, operator.token).rest('POST', `${stage.path}/drain?wait=60`, leaving);
      await until(() => proxy.calls.some(isEviction));
      if (first.child) first.child.kill('SIGKILL');
      else leaving.abort();
      await expect(request).rejects.toThrow();
      await (first.exited ?? until(() => first.logs.some(({ verb }) => verb === 'drain')));

      await lift();
      expect(await stage.state()).toEqual({ cordoned: true, pods: ['guarded'] });
      expect(verdict(await gateway.rest('POST', `${stage.path}/drain?wait=60`))).toEqual(succeeded());
      expect(await stage.state()).toEqual({ cordoned: true, pods: [] });
    },
  );

  test('a cache that lags hides no pod, no pod is deleted, and a successor under the same name is safe', async () => {
    const [stage, proxy] = await Promise.all([nodeStage(), faultProxy(cluster)]);
    const lagging = await gatewayOn(cluster, { ...OPTIONS, ...proxy.quietOptions });
    const cached = async () => (await lagging.rest('GET', `/v1/namespaces/${stage.namespace}/pods`)).json.items;
    await cached();
    holdWatches(proxy, 'pods');
    await Promise.all([stage.pod('moved'), stage.pod('unseen')]);
    expect(await cached()).toEqual([]);

    const held = holdCalls(proxy, isEviction);
    const ended = lagging.rest('POST', `${stage.path}/drain?wait=60`);
    await until(() => held.calls.length === 2);
    await cluster.delete(PODS, { namespace: stage.namespace, name: 'moved' });
    await stage.pod('moved', { nodeName: stage.nodes[1] });
    held.release();
    expect(verdict(await ended)).toEqual(succeeded());
    expect((await stage.pods()).map(({ metadata }) => [metadata.name, metadata.deletionTimestamp])).toEqual([
      ['moved', undefined],
    ]);
    expect(proxy.calls.filter(({ method }) => method === 'DELETE')).toEqual([]);
  });
});

describe.concurrent('evict', () => {
  test('is 409 with the name of the budget, and with a wait is tried again', async (context) => {
    const stage = await nodeStage(context);
    await stage.pod('guarded');
    const lift = await stage.budget('keep-one', 'guarded');
    const evict = (query) => gateway.rest('POST', `${stage.podPath('guarded')}/evict${query}`);
    for (const query of ['', '?dryRun'])
      context
        .expect((await evict(query)).json)
        .toMatchObject({ status: 409, detail: expect.stringContaining('keep-one') });
    const first = await evict('?wait=1');
    context.expect(verdict(first)).toEqual(unfinished('PENDING', 'keep-one'));
    context.expect(verdict(await again(gateway, first))).toEqual(unfinished('PENDING', 'not being deleted'));
    const ended = evict('?wait=60');
    await pause(500);
    await lift();
    context.expect(verdict(await ended)).toEqual(succeeded());
    context.expect(await stage.read('guarded')).toBeUndefined();
    context.expect((await evict('')).status).toBe(404);
  });

  test('needs only the right to evict, passes the grace period on, and refuses a key', async (context) => {
    const [stage, evicter] = await Promise.all([nodeStage(context), cluster.user()]);
    await evicter.grant(KUBECTLS_RIGHTS.slice(-1), stage.namespace);
    await stage.pod('slow', SLOW_TO_STOP);
    const evict = (query, headers) =>
      admin
        .as(evicter.token)
        .rest('POST', `${stage.podPath('slow')}/evict${query}`, { body: { gracePeriodSeconds: 77 }, headers });
    const refused = [await evict('?wait=9'), await evict('', { 'idempotency-key': 'a' }), await evict('?dryRun')];
    context.expect(refused.map(({ status }) => status)).toEqual([403, 400, 200]);
    context.expect((await stage.state()).pods).toEqual(['slow']);
    const answer = await evict('');
    context.expect([answer.status, (await stage.read('slow')).metadata.deletionGracePeriodSeconds]).toEqual([202, 77]);
    await cluster.delete(PODS, { namespace: stage.namespace, name: 'slow' });
    context.expect(verdict(await again(gateway, answer, 60))).toEqual(succeeded());
  });
});

test.for(['is not ready', 'is being deleted'])(
  'cordon and uncordon store what kubectl does on a Node that %s, and nothing when repeated',
  async (state, { onTestFinished }) => {
    const nodes = [unique('node'), unique('node')];
    for (const name of nodes) {
      const status = { conditions: [{ type: 'Ready', status: state === 'is not ready' ? 'False' : 'True' }] };
      await cluster.create(NODES, { metadata: { name, ...HELD.metadata }, status });
      if (state === 'is being deleted') await cluster.delete(NODES, { name });
      onTestFinished(async () => {
        await cluster.delete(NODES, { name });
        await cluster.patch(NODES, { name }, { metadata: { finalizers: null } });
      });
    }
    const read = () => Promise.all(nodes.map((name) => cluster.get(NODES, { name })));
    for (const action of ['cordon', 'uncordon']) {
      expect(await kubectlWorks([action, nodes[0]])).toBe(true);
      const answer = await gateway.rest('POST', `/v1/nodes/${nodes[1]}/${action}`);
      expect([answer.status, answer.json.phase]).toEqual([202, 'SUCCEEDED']);
      const [theirs, ours] = await read();
      expect([ours.spec, ours.spec.unschedulable]).toEqual([theirs.spec, action === 'cordon' || undefined]);
      expect(verdict(await gateway.rest('POST', `/v1/nodes/${nodes[1]}/${action}?wait=60`))).toEqual(succeeded());
      expect((await read())[1].metadata.resourceVersion).toBe(ours.metadata.resourceVersion);
    }
  },
);
