// scale, undo and revisions, beside the real kubectl and with no more rights than it needs.
import { describe, test } from 'vitest';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { crdOf, object, refOf } from '../../support/crds.ts';
import { gatewayOn } from '../../support/gateway.ts';
import {
  again,
  condition,
  conditions,
  failed,
  integer,
  succeeded,
  superseded,
  unfinished,
  verdict,
} from '../../support/objectRuns.ts';
import { until } from '../../support/waiting.ts';
import { WORKLOADS, workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
const crd = crdOf({
  group: `${unique('scale')}.example.com`,
  kind: 'Pool',
  schema: object({ spec: object({ size: integer }), status: object({ members: integer, conditions: conditions({}) }) }),
});
crd.spec.versions[0].subresources = {
  status: {},
  scale: { specReplicasPath: '.spec.size', statusReplicasPath: '.status.members' },
};
await installCrd(cluster.client, crd);

const KINDS = ['Deployment', 'StatefulSet', 'DaemonSet'];
const resources = [...Object.values(WORKLOADS).map(({ plural, group }) => `${plural}.${group}`), crd.metadata.name];
const admin = await gatewayOn(cluster, { resources, writable: resources });
const stage = await workloadStage(cluster);
const { namespace } = stage;
const pathOf = (kind, name) => `/v1/namespaces/${namespace}/${WORKLOADS[kind].plural}.apps/${name}`;
const WAIT = '?wait=60&settle=0';

async function userWith(rules) {
  const { token, grant } = await cluster.user();
  await grant(rules, namespace);
  const kubectl = (args) => cluster.kubectl([`--token=${token}`, '-n', namespace, ...args]);
  return { ...admin.as(token), kubectl };
}

describe.concurrent('scale', async () => {
  const scaler = await userWith([{ resources: ['*/scale'], verbs: ['patch'] }]);

  test.for(['Deployment', 'StatefulSet', 'ReplicaSet'])(
    'sets the spec of a %s as kubectl does, and waits, with the subresource alone',
    async (kind, { expect }) => {
      const [theirs, ours] = [unique('a'), unique('a')];
      await Promise.all([theirs, ours].map((name) => stage.create(kind, name, { replicas: 1 })));
      for (const replicas of [2, 0]) {
        await cluster.kubectl(['-n', namespace, 'scale', kind, theirs, `--replicas=${replicas}`]);
        const answer = await scaler.rest('POST', `${pathOf(kind, ours)}/scale${WAIT}`, { body: { replicas } });
        expect(verdict(answer)).toEqual(succeeded());
        const [expected, { spec, status }] = await Promise.all([theirs, ours].map((name) => stage.read(kind, name)));
        expect(JSON.stringify(spec)).toBe(JSON.stringify(expected.spec).replaceAll(theirs, ours));
        expect(status.readyReplicas ?? 0).toBe(replicas);
      }
    },
  );

  test('fails for pods that cannot start, and says why only to one who may read the object', async ({ expect }) => {
    await stage.create('Deployment', 'broken', { replicas: 0, image: 'web:missing', progressDeadlineSeconds: 2 });
    const answer = await scaler.rest('POST', `${pathOf('Deployment', 'broken')}/scale${WAIT}`, {
      body: { replicas: 1 },
    });
    expect(verdict(answer)).toEqual([424, 'RUN_FAILED', 'FAILED', 'To be told why, you need get on deployments.apps.']);
    expect(verdict(await again(admin, answer, 60))).toEqual(failed('ProgressDeadlineExceeded'));
    expect((await again(await userWith([]), answer)).status).toBe(403);
  });

  test.for([0, 1])('back to %i ends a missed deadline, and does not fail by it', async (replicas, { expect }) => {
    const name = unique('a');
    await stage.create('Deployment', name, {
      replicas: 2,
      env: { SIMULATE_READY_SECONDS: 'never' },
      progressDeadlineSeconds: 2,
    });
    const running = async () => (await stage.pods(name)).filter(({ status }) => status.phase === 'Running');
    await until(async () => (await running()).length === 2);
    await stage.setReady((await running())[0], true);
    await until(async () => {
      const { readyReplicas, conditions } = (await stage.read('Deployment', name)).status;
      return readyReplicas === 1 && conditions.some(({ reason }) => reason === 'ProgressDeadlineExceeded');
    });
    const answer = await admin.rest('POST', `${pathOf('Deployment', name)}/scale${WAIT}`, { body: { replicas } });
    expect([answer.status, answer.json.detail]).toEqual([200, undefined]);
  });

  test('lets no id ask about an object that the caller may not read', async ({ expect }) => {
    await stage.create('Deployment', 'private', { replicas: 0 });
    const path = pathOf('Deployment', 'private');
    const { id } = (await scaler.rest('POST', `${path}/scale${WAIT}`, { body: { replicas: 0 } })).json;
    const key = JSON.parse(Buffer.from(id.split('.')[0], 'base64url').toString());
    key.at(-1).failOn = ['jsonpath={.spec.template.spec.containers[0].image}=web:1'];
    const edited = Buffer.from(JSON.stringify(key)).toString('base64url');
    expect((await scaler.rest('GET', `${path}/runs/${edited}`)).json.phase).toBe('SUCCEEDED');
  });

  test("goes by a CRD's own paths, and never by a status of the size before", async ({ expect }) => {
    const key = { namespace, name: 'pool' };
    const report = (members, ready) =>
      cluster.patch(refOf(crd), key, { status: { members, conditions: [condition(ready)] } }, 'status');
    await cluster.create(refOf(crd), { metadata: key, spec: { size: 1 } });
    await report(1, 'Ready=True');
    const path = `/v1/namespaces/${namespace}/${crd.metadata.name}/pool/scale`;
    const answer = await scaler.rest('POST', path, { body: { replicas: 3 } });
    expect([answer.status, (await cluster.get(refOf(crd), key)).spec]).toEqual([202, { size: 3 }]);
    expect(verdict(await again(admin, answer))).toEqual(unfinished('RUNNING', 'counts 1 replicas'));
    await report(3, 'Ready=False/Joining: one to go');
    expect(verdict(await again(admin, answer))).toEqual(unfinished('RUNNING', 'one to go'));
    await report(3, 'Ready=True');
    expect(verdict(await again(scaler, answer))).toEqual(succeeded());
    await cluster.patch(refOf(crd), key, { spec: { size: 4 } });
    expect(verdict(await again(admin, answer))).toEqual(superseded('size to 4'));
  });

  test.for([
    ['scale', '{"replicas": -1}', 400, 'replicas: must not be negative'],
    ['scale', '{"replicas": 1.5}', 400, 'replicas: must be a whole number'],
    ['scale', '{"replicas": "2"}', 400, 'replicas: must be a whole number'],
    ['scale', '{"replicas": 99999999999999999999}', 400, 'replicas: must be at most'],
    ['scale', '', 400, 'replicas: is required'],
    ['scale', '{"replicas": 2, "size": 2}', 400, 'size: is not an argument of scale, which takes replicas'],
    ['scale', 'replicas=2', 400, 'a JSON object of its arguments'],
    ['scale?replicas=2', '', 400, 'replicas: is not a parameter'],
    ['scale?dryRun', '\ufeff{"replicas": 2}\r\n', 200, 'nothing was changed'],
    ['drain', '', 404, 'have no drain. Their actions are: '],
    ['scael', '', 404, 'have no scael'],
  ])('%s with the body %j changes nothing, and says why', async ([suffix, body, status, cause], { expect }) => {
    const { metadata } = await stage.create('Deployment', unique('a'), { replicas: 0 });
    const answer = await admin.rest('POST', `${pathOf('Deployment', metadata.name)}/${suffix}`, { body });
    expect([answer.status, answer.json.detail ?? answer.json.message]).toEqual([
      status,
      expect.stringContaining(cause),
    ]);
    expect((await stage.read('Deployment', metadata.name)).spec.replicas).toBe(0);
  });

  test('is no action of a kind without the subresource', async ({ expect }) => {
    const { json } = await admin.rest('POST', `${pathOf('DaemonSet', 'any')}/scale`, { body: { replicas: 1 } });
    expect(json).toMatchObject({ status: 404, detail: expect.stringContaining('have no scale') });
  });
});

describe.concurrent('undo', async () => {
  const undoer = await userWith([
    { resources: ['deployments', 'statefulsets', 'daemonsets'], verbs: ['get', 'patch'] },
    { resources: ['replicasets', 'controllerrevisions'], verbs: ['list'] },
  ]);
  const observed = (kind, name) =>
    until(async () => {
      const { metadata, status } = await stage.read(kind, name);
      return status.observedGeneration === metadata.generation;
    });

  /** Each revision after the first has an image, a label and an annotation that the one before lacks. */
  async function withRevisions(kind, count, spec) {
    const name = unique('a');
    await stage.create(kind, name);
    await observed(kind, name);
    for (let revision = 2; revision <= count; revision++) {
      const mark = { [`since-${revision}`]: 'yes' };
      const template = {
        metadata: { labels: mark },
        spec: { containers: [{ name: 'main', image: `web:${revision}` }] },
      };
      const annotations = { ...mark, 'kubernetes.io/change-cause': `release ${revision}` };
      await cluster.patch(WORKLOADS[kind], { namespace, name }, { metadata: { annotations }, spec: { template } });
      await observed(kind, name);
    }
    if (spec) await cluster.patch(WORKLOADS[kind], { namespace, name }, { spec });
    return name;
  }

  async function stateOf(kind, name) {
    await observed(kind, name);
    const { metadata, spec } = await stage.read(kind, name);
    const history = await cluster.kubectl(['-n', namespace, 'rollout', 'history', kind, name]);
    return JSON.parse(JSON.stringify({ annotations: metadata.annotations, spec, history }).replaceAll(name, 'NAME'));
  }

  test.for([
    ...KINDS.flatMap((kind) => [
      [kind, 'to the revision before', { count: 3, image: 'web:2' }],
      [kind, 'to a named revision', { count: 3, toRevision: 1, image: 'web:1' }],
      [kind, 'to the current revision', { count: 2, toRevision: 2, image: 'web:2' }],
      [kind, 'to a missing revision', { count: 2, toRevision: 7, image: 'web:2', refusal: 'no revision 7' }],
      [kind, 'with no history', { count: 1, image: 'web:1', refusal: 'no earlier revision' }],
    ]),
    ['Deployment', 'that is paused', { count: 2, spec: { paused: true }, image: 'web:2', refusal: 'paused' }],
  ])('of a %s %s agrees with kubectl', async ([kind, , { count, spec, toRevision, image, refusal }], { expect }) => {
    const [theirs, ours] = await Promise.all([0, 1].map(() => withRevisions(kind, count, spec)));
    const [works, answer] = await Promise.all([
      undoer.kubectl(['rollout', 'undo', kind, theirs, `--to-revision=${toRevision ?? 0}`]).catch(() => false),
      undoer.rest('POST', `${pathOf(kind, ours)}/undo${WAIT}`, { body: { toRevision } }),
    ]);
    expect([answer.status, answer.json.detail]).toEqual(
      refusal ? [422, expect.stringContaining(refusal)] : [200, undefined],
    );
    expect(Boolean(works)).toBe(!refusal);
    const [expected, state] = await Promise.all([stateOf(kind, theirs), stateOf(kind, ours)]);
    expect(state).toEqual(expected);
    expect(state.spec.template.spec.containers[0].image).toBe(image);
  });

  test.for(KINDS)('the revisions of a %s are those of kubectl, in both APIs', async (kind, { expect }) => {
    const name = await withRevisions(kind, 2);
    const { history } = await stateOf(kind, name);
    const { items } = (await undoer.rest('GET', `${pathOf(kind, name)}/revisions`)).json;
    const rows = items.map(({ revision, changeCause }) => `${revision} ${changeCause ?? '<none>'}`);
    expect(rows).toEqual(history.match(/^\d+ .*/gm).map((row) => row.replace(/ +/, ' ').trim()));
    expect(items.map(({ images }) => images)).toEqual([['web:1'], ['web:2']]);
    const field = kind.replace(/^./, (first) => first.toLowerCase());
    const query = `{ it: ${field}(namespace: "${namespace}", name: "${name}") { revisions { revision createdAt images changeCause } } }`;
    await expect.poll(async () => (await undoer.data(query)).it?.revisions).toEqual(items);
    const reader = await userWith([{ resources: [WORKLOADS[kind].plural], verbs: ['get'] }]);
    expect((await reader.rest('GET', `${pathOf(kind, name)}/revisions`)).status).toBe(403);
  });

  test('happens once for a key, keeps the keys since that revision, and shares none with a trigger', async ({
    expect,
  }) => {
    const name = await withRevisions('Deployment', 2);
    const post = (action, body) =>
      undoer.rest('POST', `${pathOf('Deployment', name)}/${action}`, {
        headers: { 'idempotency-key': 'build-7' },
        body,
      });
    const restart = await post(`trigger${WAIT}`);
    const undos = await Promise.all([post(`undo${WAIT}`), post(`undo${WAIT}`)]);
    expect(undos.map(verdict)).toEqual([succeeded(), succeeded()]);
    expect(undos[1].json.id).toBe(undos[0].json.id);
    const undone = await stage.read('Deployment', name);
    expect(undone.spec.template.metadata.annotations).toBeUndefined();

    expect((await post('trigger?settle=0&wait=0')).json.run).toMatchObject({
      id: restart.json.id,
      phase: 'SUPERSEDED',
    });
    expect((await post('undo', { toRevision: 1 })).json).toMatchObject({
      status: 422,
      causes: [{ field: 'idempotencyKey' }],
    });
    expect((await stage.read('Deployment', name)).spec).toEqual(undone.spec);
  });
});
