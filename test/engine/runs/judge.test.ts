// Which status counts for a write: the phase of its run, given the object before it, as written, and later.
import { describe, expect, test } from 'vitest';
import { judgeSuperseded, judgeWrite } from '../../../src/engine/runs/judge.ts';
import { detailsOfWrite } from '../../../src/engine/runs/runDetails.ts';
import { BUILT_IN_PLUGINS } from '../../../src/plugins/index.ts';
import { having, schemalessKindOf } from '../../support/health.ts';

const custom = (group, kind) => schemalessKindOf({ apiVersion: `${group}/v1`, kind });
const builtIn = (group, plural) => ({
  ...custom(group, plural),
  source: { builtIn: true, hasStatus: true },
  definitions: BUILT_IN_PLUGINS.filter((each) => each.group === group && each.plural === plural),
});
const version = (generation, spec, status) => ({ metadata: { generation }, spec, status });

/** Gives a function that judges a later version of the object, or else the one that was written. */
function runOf(kind, write, terms = {}) {
  const key = detailsOfWrite(kind, { paths: [['spec']], ...write }, terms);
  return async (object = write.object) =>
    (judgeSuperseded(kind, key, object) ?? (await judgeWrite(kind, key, object, { podsOf: async () => [] }))).phase;
}

describe.for([
  ['argoproj.io', 'Workflow', 'Succeeded', { shutdown: 'Stop' }],
  ['velero.io', 'Backup', 'Completed', {}],
  ['velero.io', 'DataUpload', 'Completed', { cancel: true }],
])('in %s, a %s', ([group, name, phase, steering]) => {
  const kind = custom(group, name);
  const ended = version(5, { input: 'a' }, { phase });

  test('succeeds when it ends, also for a repeat of its write', async () => {
    expect(await runOf(kind, { object: version(1, ended.spec) })(ended)).toBe('SUCCEEDED');
    expect(await runOf(kind, { before: ended, object: ended })()).toBe('SUCCEEDED');
  });

  const running = version(3, ended.spec, { phase: 'Running' });
  const endingWith = (spec) =>
    runOf(kind, { before: running, object: version(4, spec, running.status) })({ ...ended, spec });

  test('that is running does not succeed for a new spec, since it may have run the old one', async () => {
    expect(await endingWith({ input: 'b' })).toBe('PENDING');
  });

  test('that is running succeeds after a write that steers it, or that changes only empty defaults', async () => {
    expect(await endingWith({ input: 'a', ...steering })).toBe('SUCCEEDED');
    expect(await endingWith({ input: 'a', outputs: {} })).toBe('SUCCEEDED');
  });

  test('that has ended does not succeed for a new spec, which it never ran', async () => {
    const write = { before: ended, object: version(6, { input: 'b' }, ended.status) };
    expect(await runOf(kind, write)()).toBe('PENDING');
    expect(await runOf(kind, write, { goal: `jsonpath={.status.phase}=${phase}` })()).toBe('RUNNING');
  });
});

test.for([
  ['KEDA', custom('keda.sh', 'ScaledObject')],
  ['a kind whose write succeeds once it is stored', custom('networking.istio.io', 'ServiceEntry')],
])('for does not count the status from before the write: %s', async ([, kind]) => {
  const before = version(1, { host: 'a' }, having(['Ready=True: a']));
  const run = runOf(kind, { before, object: version(2, { host: 'b' }, before.status) }, { goal: 'condition=Ready' });
  expect(await run()).toBe('RUNNING');
  expect(await run(version(2, { host: 'b' }, having(['Ready=True: b'])))).toBe('SUCCEEDED');
});

describe('the repeat of a keyed create takes no status for one from before', () => {
  const repeatOf = (object) => ({ object, current: object });

  test('with for', async () => {
    const job = version(1, { template: {} }, having(['Complete=True']));
    expect(await runOf(builtIn('batch', 'jobs'), repeatOf(job), { goal: 'condition=Complete' })()).toBe('SUCCEEDED');
  });

  test("by a kind's rule", async () => {
    const status = {
      observedGeneration: 1,
      replicas: 1,
      fullyLabeledReplicas: 1,
      readyReplicas: 1,
      availableReplicas: 1,
    };
    expect(await runOf(builtIn('apps', 'replicasets'), repeatOf(version(1, { template: {} }, status)))()).toBe(
      'SUCCEEDED',
    );
  });
});

test('new metrics for an autoscaler do not fail on the error of the former ones', async () => {
  const spec = (name) => ({ metrics: [{ type: 'Resource', resource: { name } }] });
  const lacking = (name) =>
    having(['AbleToScale=True', `ScalingActive=False/FailedGetResourceMetric: missing request for ${name}`]);
  const run = runOf(builtIn('autoscaling', 'horizontalpodautoscalers'), {
    before: version(undefined, spec('cpu'), lacking('cpu')),
    object: version(undefined, spec('memory'), lacking('cpu')),
  });
  expect(await run()).toBe('PENDING');
  expect(await run(version(undefined, spec('memory'), lacking('memory')))).toBe('FAILED');
});

describe('a write that changes nothing in an APIService', () => {
  const entry = (part, secondsAgo) => ({
    fieldsV1: { [`f:${part}`]: {} },
    time: new Date(Math.floor(Date.now() / 1000 - secondsAgo) * 1000).toISOString(),
  });

  test.for([
    ['waits for the status of a write just before it', 5, 100, 'PENDING'],
    ['succeeds if that write has had its status', 5, 2, 'SUCCEEDED'],
    ['succeeds once the controller has had its turn and objected to nothing', 70, 100, 'SUCCEEDED'],
  ])('%s', async ([, specAge, statusAge, phase]) => {
    const object = version(undefined, { service: { name: 'web' } }, having(['Available=True']));
    object.metadata.managedFields = [entry('spec', specAge), entry('status', statusAge)];
    expect(await runOf(builtIn('apiregistration.k8s.io', 'apiservices'), { before: object, object })()).toBe(phase);
  });
});

test('a Pod is not superseded by the queue that lets it run, but by a new image', async () => {
  const spec = (image) => ({ restartPolicy: 'Never', containers: [{ name: 'main', image }] });
  const gated = version(1, { ...spec('web:1'), schedulingGates: [{ name: 'queue' }], tolerations: [] });
  const run = runOf(builtIn('', 'pods'), { object: gated });
  const ended = (image) => version(2, { ...spec(image), tolerations: [{ key: 'spot' }] }, { phase: 'Succeeded' });
  expect([await run(ended('web:1')), await run(ended('web:2'))]).toEqual(['SUCCEEDED', 'SUPERSEDED']);
});
