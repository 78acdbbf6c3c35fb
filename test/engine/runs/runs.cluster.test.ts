// Runs of kinds that have no controller here, so that each test writes exactly the statuses that it is about.
import { beforeAll, describe, expect, test } from 'vitest';
import { NAMESPACES, PODS } from '../../../src/kube/builtins.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { text } from '../../support/crds.ts';
import { faultProxy, holdWatches } from '../../support/faultProxy.ts';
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
import { eventually, until } from '../../support/waiting.ts';
import { WORKLOADS } from '../../support/workloads.ts';

const cluster = sharedCluster();
const group = 'runs.test';
const spec = { size: text, colour: text, request: text, suspend: { type: 'boolean' } };
const status = { observedGeneration: integer, phase: text, done: text, conditions: conditions() };
const [APPS, LEGACIES, NOTES, REGIONS] = await Promise.all([
  customKind(cluster, { group, kind: 'App', spec, status }),
  customKind(cluster, { group, kind: 'Legacy', plural: 'legacies', spec, status: { conditions: conditions({}) } }),
  customKind(cluster, { group, kind: 'Note', spec }),
  customKind(cluster, { group, kind: 'Region', namespaced: false, spec, status }),
]);
const CLAIMS = ref('v1', 'PersistentVolumeClaim', 'persistentvolumeclaims');
const CONFIG_MAPS = ref('v1', 'ConfigMap', 'configmaps');

/** A user's plug-in, as `--plugins` would load it. */
const plugin = {
  group,
  plural: 'regions',
  health: ({ status }) =>
    status?.phase === 'Lost' ? { health: 'FAILED', message: status.done.toUpperCase() } : undefined,
  trigger: {
    patch: (_, token) => ({ metadata: { annotations: { requested: token } } }),
    judge: ({ status }, { token }) =>
      status?.done === token ? { phase: 'SUCCEEDED', revision: 'r1' } : { phase: 'PENDING' },
  },
};
const served = [APPS, LEGACIES, NOTES, REGIONS].map(({ resource }) => resource);
const resources = [...served, 'configmaps', 'secrets', 'deployments.apps', CLAIMS.plural];
const options = { resources, writable: [...resources, 'namespaces', 'pods'], plugins: [plugin] };
const proxy = await faultProxy(cluster);
const gateway = await gatewayOn(cluster, { ...options, ...proxy.quietOptions });
const namespace = await cluster.namespace('runs', { frozen: true });

// It takes 15 s to turn FAILED, so it is made first and looked at last.
const unschedulable = { namespace: await cluster.namespace(), name: 'big' };
const failedPods = `{ pods(namespace: "${unschedulable.namespace}", where: { _health: { eq: FAILED } }) { items { _healthMessage } } }`;
beforeAll(async () => {
  await cluster.create(PODS, { metadata: unschedulable, spec: { containers: [{ name: 'main', image: 'web' }] } });
  const status = { conditions: [condition('PodScheduled=False/Unschedulable: No room')] };
  await cluster.patch(PODS, unschedulable, { status }, 'status');
  await gateway.data(failedPods);
});

/** An object that is yet to be made. */
function anObject(kind = APPS, through = gateway) {
  const key = { namespace: kind.namespaced ? namespace : undefined, name: unique('it') };
  const path = `/v1${kind.namespaced ? `/namespaces/${namespace}` : ''}/${kind.resource ?? kind.plural}/${key.name}`;
  const report = (status) => cluster.patch(kind, key, { status }, 'status');
  return {
    key,
    path,
    put: (spec, query = 'wait=0&settle=0') => through.rest('PUT', `${path}?${query}`, { body: { spec } }),
    patch: (body, query = 'wait=0&settle=0') => through.rest('PATCH', `${path}?${query}`, { body }),
    report,
    ready: (generation) =>
      report({ observedGeneration: generation, conditions: [condition('Ready=True', generation)] }),
    read: () => cluster.get(kind, key),
  };
}

describe.concurrent('success needs proof', () => {
  test('a new object with no status is not ready, and the timeout says that no controller wrote one', async ({
    expect,
  }) => {
    const app = anObject();
    const answer = await app.put({ size: 's' }, 'wait=1');
    expect(verdict(answer)).toEqual(unfinished('PENDING', 'No controller has written a status'));
    const { ended } = await openWait(gateway, proxy, answer);
    await app.ready(1);
    expect(verdict(await ended)).toEqual(succeeded());
    expect(runIn(await ended)).toMatchObject({
      id: runIn(answer).id,
      generation: 1,
      cluster: 'sandbox',
      revision: null,
    });
  });

  test.for([
    ['Ready=True', succeeded()],
    ['Stalled=True/Invalid: No such size', failed('No such size')],
  ])('%s counts only for the generation written', async ([short, outcome], { expect }) => {
    const app = anObject();
    await app.put({ size: 's' });
    await app.report({ observedGeneration: 1, conditions: [condition(short)] });
    const answer = await app.patch({ spec: { size: 'm' } });
    expect(verdict(await again(gateway, answer))).toEqual(unfinished('PENDING', 'has seen generation 1'));
    await app.report({ conditions: [condition(short, 1)], observedGeneration: 2 });
    expect(runIn(await again(gateway, answer)).done).toBe(false);
    await app.report({ conditions: [condition(short, 2)] });
    expect(verdict(await again(gateway, answer))).toEqual(outcome);
  });

  test('a Ready condition that names no generation is none', async ({ expect }) => {
    const app = anObject();
    const answer = await app.put({ size: 's' });
    await app.report({ conditions: [condition('Ready=True')] });
    expect(verdict(await again(gateway, answer))).toEqual(unfinished('PENDING', 'nothing proves'));
  });

  test('a kind whose status cannot give it is refused before the write, unless the wait says what for', async ({
    expect,
  }) => {
    const legacy = anObject(LEGACIES);
    const refusal = { code: 'BAD_USER_INPUT', detail: expect.stringContaining('for=condition=Ready') };
    expect((await legacy.put({ size: 's' }, 'wait=60')).json).toMatchObject(refusal);
    const input = `{ metadata: { namespace: "${namespace}", name: "${legacy.key.name}" } }`;
    const mutation = `mutation { applyRunsTestLegacy(input: ${input}) { ... { _run(waitSeconds: 60) { phase } } } }`;
    expect((await gateway.graphql(mutation)).codes).toEqual(['BAD_USER_INPUT']);
    expect(await legacy.read()).toBeUndefined();

    const answer = await legacy.put({ size: 's' }, 'wait=0&for=condition=Ready');
    expect(verdict(answer)).toEqual(unfinished('PENDING', 'no Ready condition'));
    await legacy.report({ conditions: [condition('Ready=True')] });
    expect(verdict(await again(gateway, answer))).toEqual(succeeded());
    expect((await gateway.rest('GET', `${legacy.path}?wait=1`)).json).toMatchObject(refusal);
  });

  test('a JSONPath holds only once the status is of the generation written', async ({ expect }) => {
    const app = anObject();
    await app.put({ size: 's' });
    await app.report({ observedGeneration: 1, phase: 'Bound' });
    const answer = await app.patch({ spec: { size: 'm' } }, 'wait=0&for=jsonpath={.status.phase}=Bound');
    expect(verdict(answer)).toEqual(unfinished('RUNNING', 'is of generation 1'));
    await app.report({ observedGeneration: 2, conditions: [condition('Ready=False')] });
    expect(verdict(await again(gateway, answer))).toEqual(succeeded());
  });

  test("a Deployment's missed deadline does not count against a write that changed the template", async ({
    expect,
  }) => {
    const web = anObject({ ...WORKLOADS.Deployment, resource: 'deployments.apps' });
    const labels = { app: 'web' };
    const template = (image) => ({ metadata: { labels }, spec: { containers: [{ name: 'main', image }] } });
    const missed = (observedGeneration, lastUpdateTime) => {
      const progress = { ...condition('Progressing=False/ProgressDeadlineExceeded: Too slow'), lastUpdateTime };
      return web.report({ observedGeneration, conditions: [progress] });
    };
    await web.put({ selector: { matchLabels: labels }, template: template('web:1') });
    await missed(1, '2030-01-01T00:00:00Z');
    const answer = await web.patch({ spec: { template: template('web:2') } });
    await missed(2, '2030-01-01T00:00:00Z');
    expect(verdict(await again(gateway, answer))).toEqual(unfinished('RUNNING', '0 of 1 pods'));
    const unrelated = await web.patch({ spec: { minReadySeconds: 1 } });
    await missed(3, '2030-01-01T00:00:00Z');
    expect(verdict(await again(gateway, unrelated))).toEqual(failed('Too slow'));
    await missed(3, '2030-01-01T00:10:00Z');
    expect(verdict(await again(gateway, answer))).toEqual(failed('Too slow'));
  });
});

describe.concurrent('a built-in kind that stays healthy as it was', () => {
  test("a Pod's new image needs a restarted container, under whatever name the runtime reports it", async ({
    expect,
  }) => {
    const pod = anObject(PODS);
    const withImage = (image) => ({ containers: [{ name: 'main', image }] });
    const runs = (image, restartCount) =>
      pod.report({
        phase: 'Running',
        conditions: [condition('Ready=True')],
        containerStatuses: [{ name: 'main', image, imageID: '', restartCount, ready: true, state: { running: {} } }],
      });
    const created = await pod.put(withImage('web:1'));
    await runs('docker.io/library/web:stable', 0);
    expect(verdict(await again(gateway, created))).toEqual(succeeded());

    const patched = await gateway.rest('PATCH', `${pod.path}?wait=0&settle=0`, {
      body: { spec: withImage('web:2') },
      headers: { 'content-type': 'application/strategic-merge-patch+json' },
    });
    expect(verdict(patched)).toEqual(unfinished('RUNNING', 'its image is still docker.io/library/web:stable'));
    await runs('docker.io/library/web:next', 1);
    expect(verdict(await again(gateway, patched))).toEqual(succeeded());
  });

  test('a claim needs a volume of the size that it asks for', async ({ expect }) => {
    const claim = anObject(CLAIMS);
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '2Gi' } } };
    const answer = await claim.put(spec);
    await claim.report({ phase: 'Bound', capacity: { storage: '1Gi' } });
    expect(verdict(await again(gateway, answer))).toEqual(unfinished('RUNNING', 'has not been resized to 2Gi'));
    await claim.report({ capacity: { storage: '2048Mi' } });
    expect(verdict(await again(gateway, answer))).toEqual(succeeded());
  });
});

describe.concurrent('a run is superseded', () => {
  test('when the object is deleted and made again, however healthy the new one is', async ({ expect }) => {
    const app = anObject();
    const answer = await app.put({ size: 's' });
    const { ended } = await openWait(gateway, proxy, answer);
    await cluster.delete(APPS, app.key);
    await cluster.create(APPS, { metadata: app.key, spec: { size: 's' } });
    await app.ready(1);
    expect(verdict(await ended)).toEqual(superseded('deleted'));
    expect(verdict(await again(gateway, answer))).toEqual(superseded('deleted and made again'));
  });

  test('by a change to a field that it set or removed, and by no other', async ({ expect }) => {
    const app = anObject();
    await app.put({ size: 's', colour: 'red' });
    const removing = await app.put({ size: 's' });
    const setting = await app.patch({ spec: { size: 'm' } });
    await cluster.patch(APPS, app.key, { spec: { size: 's' } });
    await app.ready(4);
    expect(verdict(await again(gateway, removing))).toEqual(succeeded());
    expect(verdict(await again(gateway, setting))).toEqual(superseded('spec.size'));
    await cluster.patch(APPS, app.key, { spec: { colour: 'red' } });
    expect(verdict(await again(gateway, removing))).toEqual(superseded('spec.colour'));
  });

  test('by a change to the content of a kind that has no status, which otherwise succeeds at once', async ({
    expect,
  }) => {
    expect(verdict(await anObject(NOTES).put({ size: 's' }, 'wait=60'))).toEqual(succeeded());
    const { path, key } = anObject(CONFIG_MAPS);
    const answer = await gateway.rest('PUT', `${path}?wait=60`, { body: { data: { a: '1' } } });
    expect([verdict(answer), answer.json.generation]).toEqual([succeeded(), null]);
    await cluster.patch(CONFIG_MAPS, key, { metadata: { labels: { a: 'b' } } });
    expect(verdict(await again(gateway, answer))).toEqual(succeeded());
    await cluster.patch(CONFIG_MAPS, key, { data: { a: '2' } });
    expect(verdict(await again(gateway, answer))).toEqual(superseded('changed data'));
  });
});

describe('a replica', () => {
  async function lagging() {
    const own = await faultProxy(cluster);
    const replica = await gatewayOn(cluster, { resources: [APPS.resource], kubeconfig: own.kubeconfig });
    return { own, replica };
  }

  test('whose cache lags does not answer from it, and one whose watch is broken still gives the verdict', async () => {
    const { own, replica } = await lagging();
    const app = anObject();
    await app.put({ size: 's' });
    await app.ready(1);
    await until(async () => (await replica.rest('GET', app.path)).json.status?.observedGeneration);
    await until(() => own.watches('apps').length > 0);
    holdWatches(own, 'apps');

    // Neither changes the generation, so the cached copy looks as if it were of this run.
    await app.report({ conditions: [condition('Ready=False: Out of disk', 1)] });
    const answer = await app.patch({ metadata: { labels: { a: 'b' } } });
    expect(verdict(await again(replica, answer, 1))).toEqual(unfinished('RUNNING', 'Out of disk'));
    expect(verdict(await replica.rest('GET', `${app.path}?wait=1`))).toEqual(unfinished('RUNNING', 'Out of disk'));

    const { ended } = await openWait(replica, own, answer, 100);
    for (const watch of own.watches('apps')) watch.cut();
    await app.ready(1);
    expect(verdict(await ended)).toEqual(succeeded());
  });

  test('that stops ends its waits with UNAVAILABLE, and another takes them up', async () => {
    const { own, replica } = await lagging();
    const app = anObject();
    const answer = await app.put({ size: 's' });
    const { ended } = await openWait(replica, own, answer);
    await replica.close();
    expect((await ended).json.code).toBe('UNAVAILABLE');
    await app.ready(1);
    expect(verdict(await again(gateway, answer, 60))).toEqual(succeeded());
  });

  test('with several clusters gives ids that carry theirs', async () => {
    const clusters = ['a=sandbox', 'b=sandbox'];
    const fleet = await gatewayOn(cluster, { ...options, clusters, shareTokens: true });
    const app = anObject(APPS, fleet);
    const answer = await fleet.rest('PUT', `/clusters/b${app.path}?wait=0`, { body: { spec: { size: 's' } } });
    const { id, cluster: name } = runIn(answer);
    expect([name, answer.headers.get('location')]).toEqual(['b', `/clusters/b${app.path}/runs/${id}`]);
    expect((await fleet.data(`{ run(id: "${id}") { id cluster } }`)).run).toEqual({ id, cluster: 'b' });
    expect((await fleet.rest('GET', `${app.path}/runs/${id}?cluster=a`)).json.detail).toContain('another cluster');
  });
});

describe.concurrent('a deletion', () => {
  test('is waited for until the uid is gone, and a timeout names the finalizers', async ({ expect }) => {
    const app = anObject();
    await cluster.create(APPS, { metadata: { ...app.key, finalizers: ['runs.test/backup'] } });
    const answer = await gateway.rest('DELETE', `${app.path}?wait=0`);
    expect(verdict(answer)).toEqual(unfinished('RUNNING', 'runs.test/backup'));
    const mutation = `mutation { deleteRunsTestApp(namespace: "${namespace}", name: "${app.key.name}", waitSeconds: 1) { name } }`;
    const { codes, errors } = await gateway.graphql(mutation);
    expect([codes, errors[0].message]).toEqual([['WAIT_TIMEOUT'], expect.stringContaining('runs.test/backup')]);
    const { ended } = await openWait(gateway, proxy, answer);
    await cluster.patch(APPS, app.key, { metadata: { finalizers: null } });
    await cluster.create(APPS, { metadata: app.key });
    expect(verdict(await ended)).toEqual(succeeded());
    expect(await gateway.data(mutation)).toEqual({ deleteRunsTestApp: { name: app.key.name } });
  });

  test("of a Namespace has a run URL that is not taken for an object's in it", async ({ expect }) => {
    const name = unique('runs');
    const created = await gateway.rest('POST', '/v1/namespaces?wait=60', { body: { metadata: { name } } });
    expect(created.headers.get('location')).toBe(`/v1/namespaces/${name}/runs/${created.json.id}`);
    expect(verdict(await again(gateway, created))).toEqual(succeeded());
    await cluster.create(CONFIG_MAPS, { metadata: { namespace: name, name: 'runs' } });
    expect((await gateway.rest('GET', `/v1/namespaces/${name}/configmaps/runs`)).json.kind).toBe('ConfigMap');
    expect((await gateway.rest('POST', `/v1/namespaces/${name}/trigger`)).json.detail).toContain('have no trigger');
    const deleting = await gateway.rest('DELETE', `/v1/namespaces/${name}?wait=0`);
    expect(verdict(deleting)).toEqual(unfinished('RUNNING', 'finalizers: kubernetes'));
    await cluster.client.json({
      method: 'PUT',
      path: `/api/v1/namespaces/${name}/finalize`,
      body: { metadata: { name } },
    });
    expect(verdict(await again(gateway, deleting, 60))).toEqual(succeeded());
    expect(await cluster.get(NAMESPACES, { name })).toBeUndefined();
  });
});

describe.concurrent("a user's plug-in", () => {
  test('gives a kind a trigger, with keys, ids and waits, in both APIs', async ({ expect }) => {
    const region = anObject(REGIONS);
    await region.put({ size: 's' });
    const answer = await gateway.rest('POST', `${region.path}/trigger`, { headers: { 'idempotency-key': 'a' } });
    expect([answer.status, answer.json.phase]).toEqual([202, 'PENDING']);
    await region.report({ done: (await region.read()).metadata.annotations.requested });
    const mutation = `mutation { it: triggerRunsTestRegion(name: "${region.key.name}", idempotencyKey: "a", waitSeconds: 60) { id phase revision } }`;
    expect((await gateway.data(mutation)).it).toEqual({ id: answer.json.id, phase: 'SUCCEEDED', revision: 'r1' });
    const { paths } = (await gateway.rest('GET', '/openapi.json')).json;
    expect(Object.keys(paths).filter((path) => path.includes(group) && path.endsWith('/trigger'))).toEqual([
      `/v1/${REGIONS.resource}/{name}/trigger`,
    ]);
  });

  test('gives it a health rule, which cannot make a run succeed by throwing', async ({ expect }) => {
    const region = anObject(REGIONS);
    const answer = await region.put({ size: 's' });
    await region.report({ observedGeneration: 1, phase: 'Lost' });
    expect(verdict(await again(gateway, answer))).toEqual(unfinished('RUNNING', 'health rule failed'));
    await region.report({ done: 'flooded' });
    expect(verdict(await again(gateway, answer))).toEqual(failed('FLOODED'));
  });
});

describe.concurrent('bad input', () => {
  test.for([
    ['an unreadable for', 'PATCH', '?wait=5&for=ready', {}, 400, 'Use condition=Ready'],
    ['a broken JSONPath', 'PATCH', '?wait=5&for=jsonpath={.a[}=1', {}, 400, 'cannot read'],
    ['for without wait', 'PATCH', '?for=condition=Ready', {}, 400, 'needs wait'],
    ['a wait on a dry run', 'PATCH', '?wait=5&dryRun', {}, 400, 'starts no run'],
    ['a wait past the limit', 'PATCH', '?wait=3601', {}, 400, '--max-wait-seconds'],
    ['a wait past the limit on a delete', 'DELETE', '?wait=3601', {}, 400, '--max-wait-seconds'],
    [
      'a strategic patch',
      'PATCH',
      '',
      { 'content-type': 'application/strategic-merge-patch+json' },
      400,
      'custom kind',
    ],
    ['a trigger on a kind that has none', 'POST', '/trigger', {}, 404, 'have no trigger'],
    ['a history of runs', 'GET', '/runs', {}, 404, 'keep no history'],
    ['an id that is none', 'GET', '/runs/abc.def', {}, 404, 'not the id of a run'],
  ])('%s names its cause and changes nothing', async ([, method, suffix, headers, status, cause], { expect }) => {
    const app = anObject();
    const before = await cluster.create(APPS, { metadata: app.key, spec: { size: 's' } });
    const body = method === 'PATCH' ? { spec: { size: 'm' } } : undefined;
    const { json } = await gateway.rest(method, app.path + suffix, { body, headers });
    expect(json).toMatchObject({ status, detail: expect.stringContaining(cause) });
    expect(await app.read()).toEqual(before);
  });

  test.for([
    ['POST', '/trigger', 'have no trigger'],
    ['GET', '/runs', 'keep no history'],
  ])(
    '%s %s is refused for the kind, whether or not the object is there',
    async ([method, suffix, cause], { expect }) => {
      const { json } = await gateway.rest(method, anObject().path + suffix);
      expect(json).toMatchObject({ status: 404, detail: expect.stringContaining(cause) });
    },
  );

  test("an id is good only at its own object's URL, and for a generation that there has been", async ({ expect }) => {
    const [app, other] = [anObject(), anObject()];
    const { id } = runIn(await app.put({ size: 's' }));
    await other.put({ size: 's' });
    expect((await gateway.rest('GET', `${other.path}/runs/${id}`)).json.detail).toContain('another App');
    const later = Buffer.from(id.split('.')[0], 'base64url').toString().replace('"generation":1', '"generation":9');
    const forged = await gateway.rest('GET', `${app.path}/runs/${Buffer.from(later).toString('base64url')}`);
    expect(forged.json.detail).toContain('has no such run');
  });

  test('a caller who may not get the object is refused before the write, and a wait ends when that right does', async ({
    expect,
  }) => {
    const user = await cluster.user();
    await user.grant([{ verbs: ['create', 'patch'], resources: ['apps'] }], namespace);
    const client = gateway.as(user.token);
    const app = anObject(APPS, client);
    expect((await app.put({ size: 's' }, 'wait=60')).json.code).toBe('FORBIDDEN');
    expect(await app.read()).toBeUndefined();
    const revoke = await user.grant([{ verbs: ['get'], resources: ['apps'] }], namespace);
    const answer = await until(() => app.put({ size: 's' }).then((each) => each.status === 424 && each));
    const { ended } = await openWait(client, proxy, answer, 100);
    await revoke();
    expect((await ended).json.code).toBe('FORBIDDEN');
  });
});

test('open waits add no watch, and send nothing while other objects change', async () => {
  const [idle, busy] = [anObject(), anObject()];
  const answer = await idle.put({ size: 's' });
  await busy.put({ size: 's' });
  await gateway.rest('GET', idle.path);
  await until(() => proxy.watches('apps').length === 1);
  const since = proxy.calls.length;
  const reads = () => proxy.calls.slice(since).filter(({ path }) => path.includes('/runs.test/'));
  const waits = Array.from({ length: 50 }, () => again(gateway, answer, 100));
  await until(() => reads().length >= 50);
  for (let generation = 1; generation <= 10; generation++) await busy.ready(generation);
  await idle.ready(1);
  expect((await Promise.all(waits)).map(verdict)).toEqual(Array(50).fill(succeeded()));
  expect(reads().map(({ path }) => path.split('/').at(-1))).toEqual(Array(50).fill(idle.key.name));
  expect(proxy.watches('apps')).toHaveLength(1);
});

test('an unschedulable Pod turns FAILED by the clock, although its earlier health was kept', async () => {
  await eventually(async () =>
    expect((await gateway.data(failedPods)).pods.items).toEqual([{ _healthMessage: 'Unschedulable: No room' }]),
  );
});
