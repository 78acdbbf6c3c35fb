import { gunzipSync } from 'node:zlib';
import { describe, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { CRDS, NAMESPACES, SECRETS } from '../../../src/kube/builtins.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { crdOf, object, refOf, text } from '../../support/crds.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import {
  again,
  conditions,
  failed,
  runIn,
  succeeded,
  superseded,
  unfinished,
  verdict,
} from '../../support/objectRuns.ts';
import {
  actionsIn,
  annotated,
  asYaml,
  CONFIG_MAPS,
  configMap,
  SET_KINDS,
  setClient,
  setStage,
} from '../../support/sets.ts';
import { eventually, until } from '../../support/waiting.ts';

const cluster = sharedCluster();
const proxy = await faultProxy(cluster);
const UNPROVABLE = 'Nothing tells whether Endpoints answer.';
const plugins = [{ group: '', plural: 'endpoints', rollout: { unprovable: UNPROVABLE } }];
const gateway = await gatewayOn(cluster, { ...SET_KINDS, ...proxy.quietOptions, plugins });
const PART_OF = 'applyset.kubernetes.io/part-of';
const PRUNE = 'prune&wait=60&settle=0';
const RBAC = 'rbac.authorization.k8s.io';

async function staged(context) {
  const stage = await setStage(cluster, context);
  return { ...stage, set: setClient(gateway, stage.namespace) };
}

const writesIn = (namespace) =>
  proxy.calls.filter(({ method, path, query }) => method !== 'GET' && !query.dryRun && path.includes(`/${namespace}`));
const secret = (password) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'login' },
  stringData: { password },
});
const service = (name) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name }, spec: { ports: [{ port: 80 }] } });

describe.concurrent('a set', () => {
  test('is installed, repeated without a write, upgraded, pruned and removed', async (context) => {
    const { expect } = context;
    const { set, namespace, deployment, configMaps, read } = await staged(context);
    const kept = annotated(configMap('kept'), { 'helm.sh/resource-policy': 'keep' });
    const first = [deployment('app'), configMap('web'), configMap('old'), kept];
    const installed = await set.put(first);
    expect(verdict(installed)).toEqual(succeeded());
    expect(Object.entries(actionsIn(installed))).toEqual(['web', 'old', 'kept', 'app'].map((name) => [name, 'CREATE']));
    expect((await read('Deployment', 'app')).status.availableReplicas).toBe(1);

    const before = writesIn(namespace).length;
    const repeated = await set.put(first.toReversed());
    expect([repeated.json.id, ...new Set(Object.values(actionsIn(repeated)))]).toEqual([
      installed.json.id,
      'UNCHANGED',
    ]);
    expect(writesIn(namespace)).toHaveLength(before);

    const second = [deployment('app', { image: 'web:2' }), configMap('web')];
    expect(actionsIn(await set.put(second))).toEqual({ web: 'UNCHANGED', app: 'UPDATE', old: 'LEAVE', kept: 'LEAVE' });
    expect(verdict(await again(gateway, installed))).toEqual(superseded('A later body'));
    const pruned = await set.put(second, PRUNE);
    expect([pruned.status, actionsIn(pruned)]).toMatchObject([200, { old: 'PRUNE', kept: 'LEAVE' }]);
    expect(Object.keys(await configMaps())).toEqual(['kept', 'web']);
    expect(verdict(await again(gateway, pruned))).toEqual(succeeded());
    expect(actionsIn(await set.get('wait=5&settle=0'), 'phase')).toMatchObject({ app: 'SUCCEEDED', web: 'SUCCEEDED' });

    expect(actionsIn(await set.delete('dryRun'))).toEqual({ app: 'PRUNE', web: 'PRUNE', kept: 'LEAVE' });
    const removed = await set.delete();
    expect([verdict(removed), verdict(await again(gateway, removed))]).toEqual([succeeded(), succeeded()]);
    expect([Object.keys(await configMaps()), await read('Deployment', 'app')]).toEqual([['kept'], undefined]);
    expect([(await set.get()).status, (await set.delete()).status]).toEqual([404, 404]);
  });

  test('runs install hooks until an install has succeeded, and a failed migration holds the rest back', async (context) => {
    const { expect } = context;
    const { set, job, ran, configMaps, readJob } = await staged(context);
    const body = (version, image) => [
      configMap('settings', { version }),
      job('seed', { hook: 'post-install' }),
      job('create', { hook: 'pre-install', image }),
      job('migrate', { hook: 'pre-upgrade', image, ttlSecondsAfterFinished: 3600 }),
      {
        apiVersion: 'unknown.test/v1',
        kind: 'Check',
        metadata: { name: 'check', annotations: { 'helm.sh/hook': 'test' } },
      },
    ];
    expect((await set.put(body('1'), '')).json.detail).toContain('wait: is needed');
    const broken = await set.put(body('0', 'job:crash'));
    expect(verdict(broken)).toEqual(failed('/create: '));
    expect(actionsIn(broken, 'phase')).toMatchObject({ create: 'FAILED', settings: 'PENDING', seed: 'PENDING' });
    expect(await configMaps()).toEqual({});
    expect((await gateway.rest('GET', `${broken.headers.get('location')}/logs`)).text).toContain('Simulated');

    const installed = await set.put(body('1'));
    expect(actionsIn(installed)).toEqual({
      create: 'REPLACE',
      settings: 'CREATE',
      seed: 'CREATE',
      migrate: 'SKIP',
      check: 'SKIP',
    });
    expect([installed.status, (await set.put(body('1'))).status, ran()]).toEqual([
      200,
      200,
      ['create', 'create', 'seed'],
    ]);

    for (const times of [1, 2]) {
      expect(verdict(await set.put(body('2', 'job:crash'), PRUNE))).toEqual(failed('/migrate: '));
      expect(ran().slice(3)).toEqual(Array(times).fill('migrate'));
    }
    expect(await configMaps()).toEqual({ settings: { version: '1' } });
    expect(verdict(await set.put(body('3'), PRUNE))).toEqual(succeeded());
    expect([(await readJob('migrate')).spec.ttlSecondsAfterFinished, (await readJob('seed')).kind]).toEqual([
      3600,
      'Job',
    ]);
  });

  test('does not run a hook again whose Job has expired, but does when only a Secret has changed', async (context) => {
    const { expect } = context;
    const { set, job, ran, readJob, namespace } = await staged(context);
    const hook = job('hook', { hook: 'pre-install,pre-upgrade', seconds: 1, ttlSecondsAfterFinished: 0 });
    const early = await set.put([hook, secret('first-password')], 'wait=0');
    expect(verdict(early)).toEqual(unfinished('RUNNING', '/hook: '));
    await until(async () => (await readJob('hook')).status.succeeded);
    expect(verdict(await set.put([hook, secret('first-password')]))).toEqual(succeeded());
    await cluster.delete(ref('batch/v1', 'Job', 'jobs'), { namespace, name: 'hook' }).catch(() => {});
    expect(verdict(await set.put([hook, secret('first-password')]))).toEqual(succeeded());
    expect([ran(), verdict(await again(gateway, early))]).toEqual([['hook'], succeeded()]);
    expect(verdict(await set.put([hook, secret('other-password')]))).toEqual(succeeded());
    expect(ran()).toEqual(['hook', 'hook']);
  });

  test('replaces a finished Job whose manifest changed, and never stops a running one', async (context) => {
    const { expect } = context;
    const { set, job, ran, readJob, pods } = await staged(context);
    expect((await set.put([job('work', { seconds: 'forever' })], '')).status).toBe(202);
    const { uid } = (await readJob('work')).metadata;
    const changed = [job('work', { image: 'job:2' })];
    expect((await set.put(changed, '')).json).toMatchObject({
      status: 409,
      detail: expect.stringContaining('still running'),
    });
    expect(verdict(await set.put(changed, 'wait=1'))).toEqual(unfinished('RUNNING', 'still running'));
    expect(verdict(await set.put([configMap('a')], 'prune&wait=1'))).toEqual(unfinished('RUNNING', 'still running'));
    expect((await readJob('work')).metadata.uid).toBe(uid);

    const replacing = set.put(changed);
    const [{ metadata }] = await until(async () => ran().length > 0 && pods());
    await cluster.patch(ref('v1', 'Pod', 'pods'), metadata, {
      metadata: { annotations: { 'simulate.kubegate.dev/exit-code': '0' } },
    });
    expect([verdict(await replacing), actionsIn(await replacing).work]).toEqual([succeeded(), 'REPLACE']);
    expect(actionsIn(await set.put([...changed, configMap('a')])).work).toBe('UNCHANGED');
    expect(ran()).toEqual(['work', 'work']);
  });

  test('prunes nothing after a failure, and fails when a member is overwritten but not when it is added to', async (context) => {
    const { expect } = context;
    const { set, namespace, deployment, configMaps } = await staged(context);
    const installed = await set.put([configMap('a'), configMap('b')]);
    await cluster.patch(CONFIG_MAPS, { namespace, name: 'a' }, { data: { injected: 'by a controller' } });
    expect(verdict(await again(gateway, installed))).toEqual(succeeded());
    await cluster.patch(CONFIG_MAPS, { namespace, name: 'b' }, { data: { key: 'by hand' } });
    expect(verdict(await again(gateway, installed))).toEqual(superseded('/b: A later write has changed data'));
    expect(verdict(await set.get('wait=0'))).toEqual(succeeded());

    const stuck = deployment('app', { image: 'web:missing', progressDeadlineSeconds: 2 });
    const answer = await set.put([stuck], PRUNE);
    expect(verdict(answer)).toEqual(failed('/app: ProgressDeadlineExceeded'));
    expect([actionsIn(answer, 'phase').a, Object.keys(await configMaps())]).toEqual(['PENDING', ['a', 'b']]);
  });

  test('waits between waves, but not for a claim that a later wave may bind', async (context) => {
    const { expect } = context;
    const { set, deployment, configMaps, pods, setReady } = await staged(context);
    const wave = (object, number) => annotated(object, { 'argocd.argoproj.io/sync-wave': number });
    const spec = {
      accessModes: ['ReadWriteOnce'],
      storageClassName: 'none',
      resources: { requests: { storage: '1Gi' } },
    };
    const claim = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data' }, spec };
    const body = [wave(configMap('late'), '1'), deployment('app', { image: 'web:unready' }), wave(claim, '-1')];
    await eventually(async () =>
      expect(actionsIn(await set.put(body, 'wait=1&settle=0'), 'phase').app).toBe('RUNNING'),
    );
    expect(await configMaps()).toEqual({});
    await setReady(await until(async () => (await pods())[0]), true);
    await eventually(async () =>
      expect(actionsIn(await set.put(body, 'wait=1&settle=0'), 'phase')).toEqual({
        data: 'RUNNING',
        app: 'SUCCEEDED',
        late: 'SUCCEEDED',
      }),
    );
    expect(actionsIn(await set.put([configMap('late')], 'prune&dryRun'))).toMatchObject({
      data: 'LEAVE',
      app: 'PRUNE',
    });
  });

  test('prunes only what it applied itself', async ({ expect }) => {
    const namespace = await cluster.namespace();
    const set = setClient(gateway, namespace);
    await set.put([configMap('a')]);
    const { labels, uid } = (await cluster.get(CONFIG_MAPS, { namespace, name: 'a' })).metadata;
    const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'a', uid }];
    const plain = ['a', 'remade', 'taken', 'adopted'].map((name) => configMap(name));
    await set.put([...plain, configMap('gone', {}, { ownerReferences })]);
    await cluster.patch(CONFIG_MAPS, { namespace, name: 'adopted' }, { metadata: { ownerReferences } });
    await cluster.delete(CONFIG_MAPS, { namespace, name: 'remade' });
    for (const name of ['remade', 'copy'])
      await cluster.create(CONFIG_MAPS, configMap(name, {}, { namespace, labels }));
    const other = setClient(gateway, namespace, 'other');
    for (const name of ['taken', 'applyset-web']) {
      expect((await other.put([configMap(name)])).json).toMatchObject({
        status: 409,
        detail: expect.stringContaining('another apply set'),
      });
    }
    expect((await other.put([configMap('taken')], 'force')).status).toBe(200);

    expect(actionsIn(await set.put([configMap('a')], PRUNE))).toEqual({
      a: 'UNCHANGED',
      adopted: 'LEAVE',
      gone: 'PRUNE',
    });
    const left = await cluster.list(CONFIG_MAPS, { namespace, labelSelector: PART_OF });
    expect(left.map(({ metadata }) => metadata.name)).toEqual(['a', 'adopted', 'copy', 'remade', 'taken']);
  });

  test('does not prune an object that the body has under another API group', async ({ expect }) => {
    const namespace = await cluster.namespace();
    const set = setClient(gateway, namespace);
    const common = {
      kind: 'Event',
      metadata: { name: 'twin' },
      eventTime: '2030-01-01T00:00:00.000000Z',
      action: 'a',
      reason: 'r',
      type: 'Normal',
      reportingInstance: 'i',
    };
    const about = { kind: 'Pod', namespace, name: 'p' };
    expect(
      (await set.put([{ ...common, apiVersion: 'v1', involvedObject: about, reportingComponent: 'c' }])).status,
    ).toBe(200);
    const moved = await set.put(
      [{ ...common, apiVersion: 'events.k8s.io/v1', regarding: about, reportingController: 'c' }],
      PRUNE,
    );
    expect([moved.status, runIn(moved).objects?.map(({ resource }) => resource)]).toEqual([
      200,
      ['events.events.k8s.io'],
    ]);
    expect(await cluster.get(ref('v1', 'Event', 'events'), { namespace, name: 'twin' })).toBeDefined();
  });

  test("takes a Helm release's object only with force", async ({ expect }) => {
    const namespace = await cluster.namespace();
    const annotations = { 'meta.helm.sh/release-name': 'shop' };
    await cluster.create(CONFIG_MAPS, configMap('a', undefined, { namespace, annotations }));
    const set = setClient(gateway, namespace);
    expect((await set.put([configMap('a')])).json).toMatchObject({
      status: 409,
      detail: expect.stringContaining('Helm release "shop"'),
    });
    expect(actionsIn(await set.put([configMap('a')], 'force'))).toEqual({ a: 'UPDATE' });
    expect(actionsIn(await set.put([configMap('a', { key: 'other' })]))).toEqual({ a: 'UPDATE' });
  });

  test('previews and installs its own Namespace and CRD, and checks what needs them first', async ({
    expect,
    onTestFinished,
  }) => {
    const namespace = unique('own');
    const set = setClient(gateway, namespace);
    const crdWith = (spec) =>
      crdOf({ group: `${namespace}.sets.test`, kind: 'Widget', schema: object({ spec: object(spec) }) });
    const crd = crdWith({ size: text });
    onTestFinished(() => cluster.delete(CRDS, crd.metadata));
    const widget = (spec) => ({ apiVersion: `${crd.spec.group}/v1`, kind: 'Widget', metadata: { name: 'one' }, spec });
    const foundation = [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }, crd];

    const wrong = await set.put([widget({ colour: 'red' }), configMap('Not_a_name'), ...foundation]);
    expect(wrong.json.causes).toEqual([
      { field: 'document 1 (line 1), Widget one', message: expect.stringContaining('spec.colour: is not a field') },
      {
        field: 'document 2 (line 8), ConfigMap Not_a_name',
        message: expect.stringContaining('metadata.name: Invalid value'),
      },
    ]);
    const body = [widget({ size: 'big' }), configMap('a'), ...foundation];
    expect(actionsIn(await set.put(body, 'dryRun'), 'diff').one).toContain('+  size: big');
    expect(await cluster.get(NAMESPACES, { name: namespace })).toBeUndefined();

    expect((await set.put(body, '')).status).toBe(200);
    const grown = [widget({ colour: 'red' }), crdWith({ colour: text })];
    const upgraded = await set.put(grown, PRUNE);
    expect([verdict(upgraded), actionsIn(upgraded)]).toMatchObject([
      succeeded(),
      { one: 'UPDATE', a: 'PRUNE', [namespace]: 'LEAVE' },
    ]);
    expect((await cluster.get(refOf(crd), { namespace, name: 'one' })).spec).toEqual({ colour: 'red' });
  });

  test('counts a status with no generation only if it was written after the change', async ({
    expect,
    onTestFinished,
  }) => {
    const namespace = await cluster.namespace();
    const set = setClient(gateway, namespace);
    const schema = object({ spec: object({ size: text }), status: object({ conditions: conditions({}) }) });
    const crd = crdOf({ group: `${namespace}.sets.test`, kind: 'Scaler', schema });
    crd.spec.versions[0].subresources = { status: {} };
    onTestFinished(() => cluster.delete(CRDS, crd.metadata));
    const body = (size, ...more) => [
      crd,
      { apiVersion: `${crd.spec.group}/v1`, kind: 'Scaler', metadata: { name: 's' }, spec: { size } },
      ...more,
    ];
    const report = (message) =>
      cluster.patch(
        refOf(crd),
        { namespace, name: 's' },
        { status: { conditions: [{ type: 'Ready', status: 'True', message }] } },
        'status',
      );

    expect((await set.put(body('1'), '')).status).toBe(202);
    await report('first');
    expect((await set.put(body('1'))).status).toBe(200);
    expect((await set.put(body('1', configMap('a')))).status).toBe(200);
    for (const _ of [1, 2])
      expect(verdict(await set.put(body('2'), 'wait=0'))).toEqual(
        unfinished('RUNNING', 'has not changed since the write'),
      );
    await report('second');
    expect((await set.put(body('2'))).status).toBe(200);

    // Field managers' times are to the second, and the labels' writes are to be later than the status.
    await pause(1000);
    for (const chart of ['2', '3'])
      expect(verdict(await set.put([crd, annotated(body('2')[1], { chart })], 'wait=0'))).toEqual(succeeded());
  });

  test("shows no Secret's value in a diff, an answer, its ledger or the log", async ({ expect }) => {
    const namespace = await cluster.namespace();
    const set = setClient(gateway, namespace);
    await cluster.kubectl(['apply', '-n', namespace, '-f', '-'], asYaml([secret('first-password')]));
    const preview = await set.put([secret('other-password')], 'dryRun&force', { headers: { accept: 'text/plain' } });
    expect(preview.text).toContain('-  password: "*** (before)"\n+  password: "*** (after)"');
    const applied = await set.put([secret('other-password')], 'force');
    const pruned = await set.put([configMap('a')], 'dryRun&prune');
    expect((await cluster.get(SECRETS, { namespace, name: 'login' })).data.password).toBe(btoa('other-password'));
    const { binaryData } = await cluster.get(CONFIG_MAPS, { namespace, name: 'applyset-web' });
    const ledger = gunzipSync(Buffer.from(binaryData['ledger.json.gz'], 'base64')).toString();
    const all = [preview.text, applied.text, pruned.text, ledger, JSON.stringify(gateway.logs)].join();
    for (const value of ['first-password', 'other-password'])
      expect(all).not.toMatch(new RegExp(`${value}|${btoa(value).slice(0, 16)}`));
  });

  test("shows no value of a stored Secret where a policy's refusal quotes it", async ({ expect, onTestFinished }) => {
    const namespace = await cluster.namespace();
    const set = setClient(gateway, namespace);
    expect((await set.put([secret('first-password')])).status).toBe(200);
    const name = unique('keep-secrets');
    const matchConstraints = {
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
      resourceRules: [
        { apiGroups: [''], apiVersions: ['v1'], resources: ['secrets'], operations: ['UPDATE', 'DELETE'] },
      ],
    };
    const validations = [{ expression: 'false', messageExpression: '"it holds " + string(oldObject.data.password)' }];
    const policy = asYaml(
      Object.entries({
        ValidatingAdmissionPolicy: { matchConstraints, validations },
        ValidatingAdmissionPolicyBinding: { policyName: name, validationActions: ['Deny'] },
      }).map(([kind, spec]) => ({ apiVersion: 'admissionregistration.k8s.io/v1', kind, metadata: { name }, spec })),
    );
    await cluster.kubectl(['create', '-f', '-'], policy);
    onTestFinished(() => cluster.kubectl(['delete', '-f', '-'], policy));

    const refusalOf = async (body) => (await set.put(body, 'dryRun&prune')).text;
    await expect.poll(() => refusalOf([secret('other-password')]), { timeout: 30_000 }).toContain('it holds');
    for (const body of [[secret('other-password')], [configMap('a')]])
      expect.soft(await refusalOf(body)).toContain('it holds ***');
  });

  test('lists every fault with its document, and changes nothing', async ({ expect }) => {
    const namespace = await cluster.namespace();
    const set = setClient(gateway, namespace);
    const other = (apiVersion, kind) => ({ apiVersion, kind, metadata: { name: 'x' } });
    const body = [
      configMap('a'),
      configMap('a', {}, { namespace }),
      other('v1', 'Gadget'),
      { ...configMap('b'), date: {} },
      configMap('applyset-web'),
      { kind: 'Pod' },
    ];
    const { status, json } = await set.put(body);
    expect([status, json.causes.map(({ field, message }) => `${field}: ${message}`)]).toEqual([
      422,
      [
        'document 2 (line 8): It is the same object as document 1 (line 1).',
        'document 3 (line 15): The cluster has no kind "Gadget" in v1, and the set has no CRD for it.',
        'document 4 (line 20), ConfigMap b: date: is not a field of ConfigMap',
        "document 5 (line 28): It is the same object as the set's own ConfigMap.",
        'document 6 (line 35): apiVersion: is required; metadata: must be an object',
      ],
    ]);
    const unwritable = await set.put([configMap('a'), other('v1', 'Node'), other('v1', 'LimitRange')], '', {
      headers: { accept: 'text/plain' },
    });
    expect([unwritable.status, unwritable.text]).toEqual([
      403,
      expect.stringMatching(/no writes to nodes.*\n.*no writes to limitranges/),
    ]);
    for (const query of ['prune', 'clusters=a,a&wait=1', 'for=create&wait=1'])
      expect((await set.put([configMap('a')], query)).status).toBe(400);
    expect((await set.put('# nothing\n---\n', PRUNE)).json.detail).toContain('holds no object');
    const onlyTest = [annotated(configMap('a'), { 'helm.sh/hook': 'test' })];
    expect((await set.put(onlyTest, PRUNE)).json.detail).toContain('no object but hooks');
    expect(writesIn(namespace)).toEqual([]);
  });

  test('goes out as the caller, who is refused before the first write for any right that a step needs', async (context) => {
    const { expect } = context;
    const { set, namespace, job } = await staged(context);
    const hook = job('hook', { hook: 'pre-install,pre-upgrade' });
    await set.put([hook, service('old')]);
    const role = {
      apiVersion: `${RBAC}/v1`,
      kind: 'Role',
      metadata: { name: 'r' },
      rules: [{ apiGroups: [''], resources: ['configmaps'], verbs: ['get'] }],
    };
    const binding = {
      apiVersion: `${RBAC}/v1`,
      kind: 'RoleBinding',
      metadata: { name: 'r' },
      roleRef: { apiGroup: RBAC, kind: 'Role', name: 'r' },
    };
    const body = [hook, binding, role];
    const needed = {
      configmaps: ['get', 'patch'],
      jobs: ['get', 'patch', 'create', 'delete'],
      services: ['get', 'delete'],
      roles: ['get', 'patch', 'create'],
      rolebindings: ['get', 'patch', 'create'],
    };
    const rights = Object.entries(needed).flatMap(([resource, verbs]) =>
      verbs.map((verb) => ({ resources: [resource], verbs: [verb] })),
    );
    async function putWith(rules) {
      const user = await cluster.user();
      await user.grant(rules, namespace);
      return [await setClient(gateway.as(user.token), namespace).put(body, PRUNE), user];
    }
    const stateOf = async () =>
      (await cluster.get(CONFIG_MAPS, { namespace, name: 'applyset-web' })).metadata.resourceVersion;
    const before = await stateOf();
    for (const lacking of rights) {
      const [{ status }] = await putWith(rights.filter((right) => right !== lacking));
      expect([lacking, status]).toEqual([lacking, 403]);
    }
    expect(await stateOf()).toBe(before);
    const since = proxy.calls.length;
    const [answer, { token }] = await putWith(rights);
    expect(verdict(answer)).toEqual(succeeded());
    const calls = proxy.calls.slice(since).filter(({ path }) => path.includes(`/${namespace}/`));
    expect(new Set(calls.map((call) => call.token))).toEqual(new Set([token]));
  });

  test('is refused before it creates its Namespace, if a Role there grants more than the caller has', async ({
    expect,
  }) => {
    const namespace = unique('own');
    const user = await cluster.user();
    await user.grant([{ resources: ['namespaces', 'configmaps', 'roles'], verbs: ['get', 'patch', 'create'] }]);
    const rules = [{ apiGroups: [''], resources: ['secrets'], verbs: ['get'] }];
    const { json } = await setClient(gateway.as(user.token), namespace).put([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
      { apiVersion: `${RBAC}/v1`, kind: 'Role', metadata: { name: 'r' }, rules },
    ]);
    expect(json).toMatchObject({ status: 403, detail: expect.stringContaining('not currently held') });
    expect(await cluster.get(NAMESPACES, { name: namespace })).toBeUndefined();
  });

  test('never succeeds on a spec that it wrote and that no status can prove', async ({ expect }) => {
    const namespace = await cluster.namespace();
    const set = setClient(gateway, namespace);
    const endpoints = { apiVersion: 'v1', kind: 'Endpoints', metadata: { name: 'e' } };
    for (const _ of ['new', 'repeated']) {
      expect((await set.put([endpoints])).json).toMatchObject({
        status: 400,
        detail: expect.stringContaining(UNPROVABLE),
      });
      expect(verdict(await set.put([endpoints], ''))).toEqual([
        202,
        undefined,
        'RUNNING',
        expect.stringContaining(UNPROVABLE),
      ]);
    }
    expect(verdict(await set.get('wait=0'))).toEqual(succeeded());
    expect(verdict(await set.put([endpoints, configMap('a')]))).toEqual(succeeded());
  });

  test('reads no more for a wait on many workloads than the limit for one operation', async (context) => {
    const { expect } = context;
    const namespace = await cluster.namespace('many', { frozen: true });
    const { deployment } = await setStage(cluster, context);
    const set = setClient(gateway, namespace);
    const answer = await set.put(
      Array.from({ length: 120 }, (_, index) => deployment(`app-${index}`)),
      '',
    );
    const since = proxy.calls.length;
    expect(verdict(await again(gateway, answer))).toEqual(unfinished('RUNNING', '/app-0: '));
    expect(proxy.calls.slice(since).filter(({ path }) => path.includes(namespace)).length).toBeLessThan(30);
  });
});

// A subscription polls with the global `expect`, which cannot tell concurrent tests apart.
test('a set is served in GraphQL, and can be watched', async ({ expect }) => {
  const namespace = await cluster.namespace();
  const where = `namespace: "${namespace}", name: "web"`;
  const run = '{ id phase object { name } objects { resource name action phase diff } }';
  const apply = (more) =>
    gateway.data(`mutation($text: String!) { applySet(${where}, manifests: $text, ${more}) ${run} }`, {
      text: asYaml([configMap('a')]),
    });
  const { applySet: preview } = await apply('dryRun: true');
  expect(preview.objects[0].diff).toContain('+  key: value');
  expect((await gateway.graphql(`{ run(id: "${preview.id}") { phase } }`)).codes).toEqual(['NOT_FOUND']);
  expect(await gateway.data(`{ applySet(${where}) { id } }`)).toEqual({ applySet: null });
  const { applySet } = await apply('waitSeconds: 30');
  const objects = [{ resource: 'configmaps', name: 'a', action: 'CREATE', phase: 'SUCCEEDED', diff: null }];
  expect(applySet).toMatchObject({ phase: 'SUCCEEDED', object: null, objects });
  expect(await gateway.data(`{ run(id: "${applySet.id}") ${run} }`)).toEqual({ run: applySet });

  const live = gateway.subscribe('ws', `subscription { applySet(${where}) { phase } }`);
  const stream = await fetch(`${gateway.url}${setClient(gateway, namespace).path}?watch`, {
    headers: { authorization: `Bearer ${gateway.token}` },
  });
  expect((await live.next()).data.applySet.phase).toBe('SUCCEEDED');
  await cluster.delete(CONFIG_MAPS, { namespace, name: 'a' });
  expect((await live.next()).data.applySet.phase).toBe('FAILED');
  let events = '';
  for await (const chunk of stream.body.pipeThrough(new TextDecoderStream())) {
    events += chunk;
    if (events.includes('"FAILED"')) break;
  }
  expect(events).toMatch(/"phase":"SUCCEEDED".*It has been deleted/s);
  expect(await gateway.data(`mutation { deleteApplySet(${where}) { phase } }`)).toEqual({
    deleteApplySet: { phase: 'SUCCEEDED' },
  });
});
