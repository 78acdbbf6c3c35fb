// `for` and `failOn`, and writes that others touch without undoing them. Each test writes the statuses that it is about.
import { describe, expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { NODES } from '../../../src/kube/builtins.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { object, text } from '../../support/crds.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import {
  again,
  condition,
  conditions,
  customKind,
  failed,
  integer,
  openWait,
  runIn,
  succeeded,
  superseded,
  unfinished,
  verdict,
} from '../../support/objectRuns.ts';
import { until } from '../../support/waiting.ts';

const cluster = sharedCluster();
const group = 'terms.test';
const anything = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const spec = { size: text, replicas: integer, suspend: { type: 'boolean', default: false }, template: anything };
const [PHASED, DATED, UNDATED, ROUTES] = await Promise.all([
  customKind(cluster, { group, kind: 'Phased', spec, status: { observedGeneration: integer, phase: text } }),
  customKind(cluster, {
    group,
    kind: 'Dated',
    spec,
    status: { observedGeneration: integer, phase: text, conditions: conditions() },
  }),
  customKind(cluster, { group, kind: 'Undated', spec, status: { phase: text, conditions: conditions({}) } }),
  customKind(cluster, {
    group,
    kind: 'Route',
    spec,
    status: { parents: { type: 'array', items: object({ conditions: conditions() }) } },
  }),
]);
const AUTOSCALERS = {
  ...ref('autoscaling/v2', 'HorizontalPodAutoscaler', 'horizontalpodautoscalers'),
  resource: 'horizontalpodautoscalers.autoscaling',
};
const resources = [AUTOSCALERS, PHASED, DATED, UNDATED, ROUTES].map(({ resource }) => resource);
const proxy = await faultProxy(cluster);
const gateway = await gatewayOn(cluster, {
  resources,
  writable: [...resources, 'jobs', 'nodes'],
  ...proxy.quietOptions,
});
const namespace = await cluster.namespace('terms', { frozen: true });

function anObject(kind) {
  const key = { namespace, name: unique('it') };
  const path = `/v1/namespaces/${namespace}/${kind.resource ?? kind.plural}/${key.name}`;
  const send =
    (method) =>
    (body, query = '') =>
      gateway.rest(method, `${path}?wait=0&${query}`, { body });
  const report = (status) => cluster.patch(kind, key, { status }, 'status');
  return {
    key,
    path,
    put: (spec, query) => send('PUT')({ spec }, query),
    patch: send('PATCH'),
    get: (query) => send('GET')(undefined, query),
    report,
    ready: async () =>
      report({
        observedGeneration: (await cluster.get(kind, key)).metadata.generation,
        conditions: [condition('Ready=True')],
      }),
    change: (spec) => cluster.patch(kind, key, { spec }),
  };
}

const now = async (answer) => verdict(await again(gateway, answer));

describe.concurrent('for counts only a status that is about the write', () => {
  test('with no generation in it, one that was written afterwards; a get takes it as it stands', async ({ expect }) => {
    const it = anObject(UNDATED);
    const query = 'for=condition=Ready';
    await it.put({ size: 's' }, query);
    await it.report({ conditions: [condition('Ready=True')] });
    expect(verdict(await it.patch({ metadata: { labels: { a: 'b' } } }, query))).toEqual(succeeded());

    // The times in managedFields are whole seconds.
    await pause(1000);
    const answer = await it.patch({ spec: { size: 'm' } }, query);
    expect(verdict(answer)).toEqual(unfinished('RUNNING', 'has not changed since the write'));
    expect(verdict(await it.patch({ spec: { size: 'm' } }, query))).toEqual(verdict(answer));
    expect(verdict(await it.get(query))).toEqual(succeeded());

    await until(async () => (await gateway.rest('GET', it.path)).json.metadata.generation === 2);
    const { ended } = await openWait(gateway, proxy, answer);
    await it.report({ conditions: [condition('Ready=False')] });
    await until(async () => (await gateway.rest('GET', it.path)).json.status.conditions[0].status === 'False');
    await it.report({ conditions: [condition('Ready=True')] });
    expect(verdict(await ended)).toEqual(succeeded());
  });

  test('with a generation on the way to the value, by that one', async ({ expect }) => {
    const it = anObject(ROUTES);
    const query = 'for=jsonpath={.status.parents[*].conditions[?(@.type=="Accepted")].status}=True';
    const accept = (...generations) =>
      it.report({ parents: generations.map((each) => ({ conditions: [condition('Accepted=True', each)] })) });
    await it.put({ size: 's' }, query);
    await accept(1, 1);
    const answer = await it.patch({ spec: { size: 'm' } }, query);
    expect(verdict(answer)).toEqual(unfinished('RUNNING', 'of an earlier generation'));
    await accept(2, 1);
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'of an earlier generation'));
    await accept(2, 2);
    expect(await now(answer)).toEqual(succeeded());
  });

  test('and a value outside the status needs none', async ({ expect }) => {
    expect(verdict(await anObject(UNDATED).put({ size: 's' }, 'for=jsonpath={.spec.size}=s'))).toEqual(succeeded());
  });
});

describe.concurrent('several conditions', () => {
  test('of for must all hold at once, in REST and GraphQL', async ({ expect }) => {
    const it = anObject(DATED);
    const answer = await it.put({ size: 's' }, 'for=condition=Ready&for=jsonpath={.status.phase}=Up');
    const query = `{ it: termsTestDated(namespace: "${namespace}", name: "${it.key.name}", live: true) {
      _run(for: "condition=Ready", forAll: ["jsonpath={.status.phase}=Up"], failOn: "jsonpath={.status.phase}=Lost") { phase } } }`;
    const phases = async () => [runIn(await again(gateway, answer)).phase, (await gateway.data(query)).it._run.phase];
    await it.report({ observedGeneration: 1, phase: 'Up', conditions: [condition('Ready=False')] });
    expect(await phases()).toEqual(['RUNNING', 'RUNNING']);
    await it.report({ phase: 'Lost', conditions: [condition('Ready=True')] });
    expect(await phases()).toEqual(['RUNNING', 'FAILED']);
    await it.report({ phase: 'Up' });
    expect(await phases()).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  });

  test('of failOn each fail the run, unless they are left from before', async ({ expect }) => {
    const it = anObject(DATED);
    await it.put({ size: 's' });
    await it.report({ observedGeneration: 1, phase: 'Lost', conditions: [condition('Synced=False: Old', 1)] });
    const answer = await it.patch(
      { spec: { size: 'm' } },
      'failOn=jsonpath={.status.phase}=Lost&failOn=condition=Synced=False',
    );
    expect(runIn(answer).done).toBe(false);
    await it.report({ conditions: [condition('Synced=False: No such size', 2)] });
    expect(await now(answer)).toEqual(failed('failOn=condition=Synced=False holds: No such size'));
    await it.report({ observedGeneration: 2, conditions: [condition('Ready=True', 2)] });
    expect(await now(answer)).toEqual(failed('=Lost holds'));
    await it.report({ phase: 'Running' });
    expect(await now(answer)).toEqual(succeeded());
  });

  test.for([
    ['wait=5&failOn=create', 'failOn: cannot read'],
    ['failOn=condition=Failed', 'needs wait'],
    ['settle=5', 'needs wait'],
    ['wait=5&settle=-1', 'whole number'],
    ['wait=5&settle=3601', '--max-wait-seconds'],
    [`wait=5&for=condition=${'a'.repeat(600)}&failOn=condition=${'b'.repeat(600)}`, 'longer than 1000 bytes'],
  ])('%# that is bad names its cause and writes nothing', async ([query, cause], { expect }) => {
    const it = anObject(DATED);
    const { json } = await gateway.rest('PUT', `${it.path}?${query}`, { body: { spec: {} } });
    expect(json).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
    expect(await cluster.get(DATED, it.key)).toBeUndefined();
  });
});

test.concurrent('for=create waits for the object, and then for the other conditions', async ({ expect }) => {
  const it = anObject(DATED);
  const [exists, isReady] = [await it.get('for=create'), await it.get('for=create&for=condition=Ready')];
  expect(verdict(exists)).toEqual(unfinished('PENDING', 'no such Dated yet'));
  const waits = [await openWait(gateway, proxy, exists), await openWait(gateway, proxy, isReady)];
  await cluster.create(DATED, { metadata: it.key });
  expect(verdict(await waits[0].ended)).toEqual(succeeded());
  expect(await now(isReady)).toEqual(unfinished('PENDING', 'no Ready condition'));
  await it.ready();
  expect(verdict(await waits[1].ended)).toEqual(succeeded());
});

test.concurrent('a wait that no rule could ever end is refused before the write, with advice that works', async ({
  expect,
}) => {
  const it = anObject(PHASED);
  expect((await it.put({ size: 's' })).json).toMatchObject({
    status: 400,
    detail: expect.stringContaining('--health-rules'),
  });
  expect(await cluster.get(PHASED, it.key)).toBeUndefined();
  const answer = await it.put({ size: 's' }, 'for=jsonpath={.status.phase}=Running');
  await it.report({ observedGeneration: 1, phase: 'Running' });
  expect(await now(answer)).toEqual(succeeded());
});

test.concurrent('an autoscaler, which has no generations, does not succeed on the status of its former target or metric', async ({
  expect,
}) => {
  const it = anObject(AUTOSCALERS);
  const metric = (name, part) => [
    {
      type: 'Resource',
      resource: { name, [part]: { averageValue: '1', ...(part === 'target' && { type: 'AverageValue' }) } },
    },
  ];
  const spec = (name, resource) => ({
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
    maxReplicas: 2,
    metrics: metric(resource, 'target'),
  });
  const report = (resource) =>
    it.report({
      desiredReplicas: 1,
      currentMetrics: metric(resource, 'current'),
      conditions: [condition('AbleToScale=True'), condition('ScalingActive=True')],
    });
  const created = await it.put(spec('web', 'cpu'));
  // Only a status of a later second is known to follow a write.
  await pause(1000);
  await report('cpu');
  expect(await now(created)).toEqual(succeeded());
  const measured = await it.put(spec('web', 'memory'));
  expect(verdict(measured)).toEqual(unfinished('RUNNING', 'has not been read'));
  await report('memory');
  expect(await now(measured)).toEqual(succeeded());
  for (const attempt of ['the write', 'its repeat'])
    expect(verdict(await it.put(spec('api', 'memory'))), attempt).toEqual(
      unfinished('PENDING', 'not changed since the write'),
    );
});

describe('a run is not superseded', () => {
  test('by a controller that writes the spec again with the same meaning', async () => {
    const it = anObject(DATED);
    const main = { name: 'main', image: 'web:1' };
    const written = {
      timeout: '90s',
      hostNetwork: false,
      containers: [{ ...main, resources: { limits: { cpu: 0.5 } } }, main],
    };
    const answer = await it.put({ template: written });
    const containers = [
      { ...main, resources: { limits: { cpu: '500m' } } },
      { ...main, resources: {} },
    ];
    await it.change({ template: { timeout: '1m30s', hostNetwork: null, metadata: {}, containers } });
    await it.ready();
    expect(await now(answer)).toEqual(succeeded());
    await it.change({ template: { hostNetwork: true } });
    expect(await now(answer)).toEqual(superseded('spec.template'));
  });

  test('by an autoscaler, even one that acts just before a write of labels', async () => {
    const it = anObject(DATED);
    await it.put({ replicas: 1 });
    proxy.intercept = ({ method, query }) =>
      method === 'PATCH' && !query.dryRun && it.change({ replicas: 2 }).then(() => {});
    const answer = await it.patch({ metadata: { labels: { a: 'b' } } }).finally(() => (proxy.intercept = () => {}));
    expect(runIn(answer).generation).toBe(2);
    await it.change({ replicas: 0 });
    await it.ready();
    expect(await now(answer)).toEqual(succeeded());
  });
});

test.concurrent('a write to a Node that is not ready succeeds, and a get of it does not', async ({
  expect,
  onTestFinished,
}) => {
  const name = unique('down');
  await cluster.create(NODES, { metadata: { name } });
  onTestFinished(() => cluster.delete(NODES, { name }));
  const path = `/v1/nodes/${name}?wait=5`;
  expect(verdict(await gateway.rest('PATCH', path, { body: { spec: { unschedulable: true } } }))).toEqual(succeeded());
  expect((await gateway.rest('GET', path)).json.code).toBe('RUN_FAILED');
});
