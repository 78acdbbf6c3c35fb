import { describe, expect, test } from 'vitest';
import { JOBS, PODS, SECRETS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { CONFIGMAPS, DEPLOYMENTS, deploymentSpec, GADGETS, gitJobSpec, jobSpec } from '../../support/sampleObjects.ts';
import { writableGateway, writers } from '../../support/writers.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('writes', { frozen: true });
const proxy = await faultProxy(cluster);
const gateway = await writableGateway(cluster, proxy.quietOptions);
const apis = writers(gateway, namespace);

const KINDS = [
  ['GitJob', GITJOBS, { spec: gitJobSpec() }],
  ['Job', JOBS, { spec: jobSpec() }],
  ['Deployment', DEPLOYMENTS, { spec: deploymentSpec() }],
  ['ConfigMap', CONFIGMAPS, { data: { 'app.properties': 'x' } }],
  ['Secret', SECRETS, { data: { token: 'eA==' } }],
  ['SamplesTestGadget', GADGETS, { spec: { size: 0, shiny: false, free: { list: [null, 1.5, {}] } } }],
];

const stored = (kind, name) => cluster.get(kind, { namespace, name });
const kubectlApply = (manager, manifest) =>
  cluster.kubectl(
    ['apply', '-n', namespace, '--server-side', '--force-conflicts', `--field-manager=${manager}`, '-f', '-'],
    JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', ...manifest }),
  );

describe.each(Object.entries(apis))('%s', (_, api) => {
  test.each(KINDS)('%s: each write is stored, and the very next read sees it', async (type, kind, content) => {
    const name = unique('a');
    const step = async () => (await api.get(type, name)).object?.metadata.labels.step;
    const manifest = (step) => ({ metadata: { name, labels: { step } }, ...content });
    expect(await step()).toBeUndefined();

    const { object } = await api.create(type, manifest('created'));
    expect(await step()).toBe('created');
    expect(await stored(kind, name)).toMatchObject({ ...content, metadata: { uid: object.metadata.uid } });
    expect(object.metadata).not.toHaveProperty('managedFields');
    expect((await api.create(type, manifest('again'))).code).toBe('ALREADY_EXISTS');

    await api.patch(type, name, { metadata: { labels: { step: 'patched' } } });
    expect(await step()).toBe('patched');
    await api.apply(type, manifest('applied'));
    expect(await step()).toBe('applied');

    expect((await api.delete(type, name)).object).toEqual({
      id: object.metadata.uid,
      name,
      namespace,
      cluster: 'sandbox',
    });
    expect(await step()).toBeUndefined();
    expect(await stored(kind, name)).toBeUndefined();
    expect((await api.delete(type, name)).code).toBe('NOT_FOUND');
    expect((await api.patch(type, name, {})).code).toBe('NOT_FOUND');
  });

  test.each(KINDS)("%s: kubectl's export, managedFields and all, applies and creates", async (type, kind, content) => {
    const name = unique('export');
    await cluster.create(kind, { metadata: { namespace, name }, ...content });
    const exported = await stored(kind, name);
    expect(exported.metadata.managedFields).toBeDefined();
    expect(await api.apply(type, exported)).toMatchObject({ object: { metadata: { uid: exported.metadata.uid } } });
    expect(await api.patch(type, name, exported)).toMatchObject({ object: content });
    for (const verb of ['create', 'apply']) {
      const copy = await api[verb](type, { ...exported, metadata: { ...exported.metadata, name: unique('copy') } });
      expect(copy).toMatchObject({ object: content });
      expect(JSON.stringify(copy.object)).not.toContain(exported.metadata.uid);
    }
  });

  test('a dry run shows the result and stores nothing', async () => {
    const name = unique('dry');
    const manifest = { metadata: { name }, spec: gitJobSpec() };
    const dryRun = { dryRun: true };
    expect((await api.create('GitJob', manifest, dryRun)).object.spec.git.provider).toBe('polling');
    expect((await api.apply('GitJob', manifest, dryRun)).object.metadata.name).toBe(name);
    expect(await stored(GITJOBS, name)).toBeUndefined();

    await api.create('GitJob', manifest);
    const before = await stored(GITJOBS, name);
    expect((await api.patch('GitJob', name, { spec: { syncInterval: 9 } }, dryRun)).object.spec.syncInterval).toBe(9);
    expect((await api.delete('GitJob', name, dryRun)).object.id).toMatch(/^dry-run:/);
    expect(await stored(GITJOBS, name)).toEqual(before);
    expect((await api.get('GitJob', name)).object.spec).toEqual(before.spec);
  });

  test('a GitJob gets defaults, and keeps what it was given', async () => {
    const plain = await api.apply('GitJob', { metadata: { name: unique('plain') }, spec: gitJobSpec() });
    expect(plain.object.spec).toMatchObject({
      git: { provider: 'polling' },
      jobSpec: { backoffLimit: 0, template: { spec: { restartPolicy: 'Never' } } },
    });
    const spec = gitJobSpec({ provider: 'github' }, { resources: { limits: { cpu: 0.5, memory: 1000 } } });
    spec.jobSpec.backoffLimit = 3;
    spec.jobSpec.template.spec.restartPolicy = 'OnFailure';
    const { object } = await api.create('GitJob', { metadata: { generateName: 'own-' }, spec });
    spec.jobSpec.template.spec.containers[0].resources.limits.cpu = '0.5';
    expect(object.spec).toEqual(spec);
    expect(object.metadata.name).toMatch(/^own-\w+$/);
  });

  test('an apply removes what a create set and the manifest no longer has', async () => {
    const metadata = { name: unique('pin') };
    await api.create('GitJob', { metadata, spec: gitJobSpec({ branch: 'main' }) });
    const { object } = await api.apply('GitJob', { metadata, spec: gitJobSpec({ revision: 'v1' }) });
    expect(object.spec.git).toEqual({ ...gitJobSpec().git, provider: 'polling', revision: 'v1' });
  });

  test("an apply conflicts with another manager's field, until it is forced", async () => {
    const metadata = { name: unique('shared') };
    await api.create('ConfigMap', { metadata, data: { ours: '1' } });
    await api.patch('ConfigMap', metadata.name, { data: { ours: '2' } });
    await kubectlApply('helm', { metadata, data: { theirs: '1' } });
    const manifest = { metadata, data: { ours: '3', theirs: '2' } };

    const refused = await api.apply('ConfigMap', manifest);
    expect(refused).toMatchObject({ code: 'CONFLICT', message: expect.stringContaining('"helm"') });
    expect(refused.fields).toEqual(['data.theirs']);
    expect((await stored(CONFIGMAPS, metadata.name)).data).toEqual({ ours: '2', theirs: '1' });
    expect((await api.apply('ConfigMap', manifest, { force: true, fieldManager: 'ci' })).object.data).toEqual(
      manifest.data,
    );
    expect((await api.apply('ConfigMap', { metadata, data: { ours: '4' } })).message).toContain('"ci"');
  });

  test('a patch removes with null, and honours a resourceVersion', async () => {
    const name = unique('version');
    const { object } = await api.create('ConfigMap', { metadata: { name }, data: { a: '1', b: '2' } });
    const { resourceVersion } = object.metadata;
    expect((await api.patch('ConfigMap', name, { data: { a: null } }, { resourceVersion })).object.data).toEqual({
      b: '2',
    });
    expect((await api.patch('ConfigMap', name, { data: { b: '3' } }, { resourceVersion })).code).toBe('CONFLICT');
  });

  test('reads follow a deletion that a finalizer holds up', async () => {
    const name = unique('held');
    await api.create('GitJob', { metadata: { name, finalizers: ['example.com/hold'] }, spec: gitJobSpec() });
    await api.delete('GitJob', name);
    expect((await api.get('GitJob', name)).object.metadata.deletionTimestamp).toBeDefined();
    expect((await api.patch('GitJob', name, { metadata: { finalizers: null } })).code).toBeUndefined();
    expect((await api.get('GitJob', name)).object).toBeUndefined();
  });

  test.each(['create', 'apply'])('%s stores any text and any key as it was sent', async (verb) => {
    const text = 'a \u0085 b \u2028 c\u2029 \u007f\u009f\ufeff\uffff\0\t"\\/ é 😀\r\n';
    const data = Object.fromEntries([
      ['text', text],
      ['__proto__', 'p'],
      ['constructor', 'c'],
      ['empty', ''],
    ]);
    const name = unique('text');
    expect((await api[verb]('ConfigMap', { metadata: { name }, data })).message).toBeUndefined();
    expect(Object.entries((await stored(CONFIGMAPS, name)).data).sort()).toEqual(Object.entries(data).sort());
  });

  test.each(['create', 'apply'])('%s keeps a key that has no value, as kubectl create does', async (verb) => {
    const { object } = await api[verb]('ConfigMap', { metadata: { name: unique('null') }, data: { flag: null } });
    expect(object.data).toEqual({ flag: '' });
    const spec = { free: { flag: null } };
    const gadget = await api[verb]('SamplesTestGadget', { metadata: { name: unique('null') }, spec });
    expect(gadget.object.spec).toEqual(spec);
  });

  test("an apply owns a Secret's stringData as it does its data", async () => {
    const metadata = { name: unique('string') };
    await api.apply('Secret', { metadata, stringData: { a: 'é', b: 'old' } });
    expect((await api.apply('Secret', { metadata, stringData: { a: 'é' } })).object.data).toEqual({ a: 'w6k=' });
    await kubectlApply('vault', { kind: 'Secret', metadata, data: { a: 'eQ==' } });
    expect((await api.apply('Secret', { metadata, stringData: { a: 'z' } })).code).toBe('CONFLICT');
  });

  test('each mutation leaves one log line, without its body', async () => {
    const name = unique('logged');
    await api.create('ConfigMap', { metadata: { name }, data: { a: 'body-text' } });
    await api.apply('ConfigMap', { metadata: { name }, data: { a: 'body-text-2' } }, { dryRun: true });
    await api.patch('ConfigMap', name, { nonsense: 'body-text' });
    await api.delete('ConfigMap', name);
    const common = { msg: 'mutation', resource: 'configmaps', namespace, name };
    expect(gateway.logs.filter((line) => line.name === name)).toMatchObject([
      { ...common, verb: 'create', outcome: 'OK', dryRun: false },
      { ...common, verb: 'apply', outcome: 'OK', dryRun: true },
      { ...common, verb: 'patch', outcome: 'BAD_USER_INPUT' },
      { ...common, verb: 'delete', outcome: 'OK' },
    ]);
    expect(JSON.stringify(gateway.logs)).not.toContain('body-text');
  });
});

test("a dry run's id is not the real object's", async () => {
  const name = unique('id');
  const { object } = await apis.REST.create('GitJob', { metadata: { name }, spec: gitJobSpec() });
  const key = `namespace: "${namespace}", name: "${name}", patch: { spec: { syncInterval: 5 } }`;
  const { dry, real } = await gateway.data(
    `mutation { dry: patchGitJob(${key}, dryRun: true) { id } real: patchGitJob(${key}) { id } }`,
  );
  expect([dry.id, real.id]).toEqual([expect.stringMatching(/^dry-run:/), object.metadata.uid]);
});

test('a GraphQL read, with its nulls, works as input', async () => {
  const name = unique('read');
  await apis.REST.create('GitJob', { metadata: { name }, spec: gitJobSpec({ branch: 'main' }) });
  const { gitJob } = await gateway.data(`{ gitJob(namespace: "${namespace}", name: "${name}", live: true) {
    apiVersion kind
    metadata { name namespace uid resourceVersion generation creationTimestamp labels managedFields { manager } }
    spec { syncInterval git { repo branch revision } jobSpec { template { spec { containers { name image env { name } } } } } }
    status { commit }
  } }`);
  const before = await stored(GITJOBS, name);
  expect((await apis.GraphQL.apply('GitJob', gitJob)).object.metadata.generation).toBe(1);
  gitJob.metadata.name = unique('copy');
  expect((await apis.GraphQL.create('GitJob', gitJob)).object.spec).toEqual(before.spec);
});

test('many applies at once, over a patched field, all succeed', async () => {
  const metadata = { name: unique('crowd') };
  await apis.REST.create('ConfigMap', { metadata, data: { a: 'created' } });
  await apis.REST.patch('ConfigMap', metadata.name, { data: { a: 'patched' } });
  const values = Array.from({ length: 25 }, (_, index) => `${index}`);
  const answers = await Promise.all(values.map((a) => apis.REST.apply('ConfigMap', { metadata, data: { a } })));
  expect(answers.map(({ object, message }) => message ?? object.data.a)).toEqual(values);
});

test("overriding its own earlier write, an apply does not override another manager's that slips in", async () => {
  const metadata = { name: unique('race') };
  await apis.REST.create('ConfigMap', { metadata, data: { a: '1' } });
  await apis.REST.patch('ConfigMap', metadata.name, { data: { a: '2' } });
  proxy.intercept = async ({ query }) => {
    if (query.force !== 'true' || query.dryRun) return;
    proxy.intercept = undefined;
    await kubectlApply('helm', { metadata, data: { a: 'theirs' } });
  };
  expect((await apis.REST.apply('ConfigMap', { metadata, data: { a: '3' } })).code).toBe('CONFLICT');
  expect((await stored(CONFIGMAPS, metadata.name)).data).toEqual({ a: 'theirs' });
});

test("a controller's writes just after a create neither keep an apply from removing a field, nor are removed", async () => {
  const metadata = { namespace, name: unique('busy') };
  proxy.intercept = async ({ method }) => {
    if (method !== 'PATCH') return;
    proxy.intercept = undefined;
    await cluster.patch(GITJOBS, metadata, { status: { commit: 'abc' } }, 'status');
    await cluster.patch(GITJOBS, metadata, { metadata: { annotations: { history: 'kept' } } });
  };
  await apis.REST.create('GitJob', { metadata, spec: gitJobSpec({ branch: 'main' }) });
  const answer = await apis.REST.apply('GitJob', { metadata, spec: gitJobSpec({ revision: 'v1' }) });
  expect(answer.object?.metadata.annotations, answer.text).toEqual({ history: 'kept' });
});

test('deleting a GitJob deletes its Job, and deleting a Job its pods', async () => {
  // The Job controller has to act here, which it does not in the file's own namespace.
  const namespace = await cluster.namespace('cascade');
  const apis = writers(gateway, namespace);
  const { object } = await apis.REST.create('GitJob', { metadata: { name: unique('owner') }, spec: gitJobSpec() });
  const { apiVersion, kind, metadata } = object;
  const ownerReferences = [{ apiVersion, kind, name: metadata.name, uid: metadata.uid }];
  const [owned, alone] = [unique('owned'), unique('alone')];
  await apis.REST.create('Job', { metadata: { name: owned, ownerReferences }, spec: jobSpec() });
  await apis.REST.create('Job', { metadata: { name: alone }, spec: jobSpec({ suspend: false }) });
  const pods = () => cluster.list(PODS, { namespace, labelSelector: `job-name=${alone}` });
  await expect.poll(pods).toHaveLength(1);

  await apis.GraphQL.delete('GitJob', metadata.name);
  await apis.REST.delete('Job', alone);
  await expect.poll(pods).toEqual([]);
  // The garbage collector looks for new kinds every 30 s.
  await expect.poll(() => cluster.get(JOBS, { namespace, name: owned }), { timeout: 90_000 }).toBeUndefined();
});

test.each(['apply', 'patch', 'delete', 'release'])('a read sees %s though the watch has not', async (verb) => {
  const lagging = await faultProxy(cluster);
  const api = writers(await gatewayOn(cluster, { kubeconfig: lagging.kubeconfig }), namespace).REST;
  const name = unique('lag');
  const manifest = (branch) => ({ metadata: { name, finalizers: ['example.com/hold'] }, spec: gitJobSpec({ branch }) });
  const state = async () => {
    const { object } = await api.get('GitJob', name);
    return object?.metadata.deletionTimestamp ? 'terminating' : object?.spec.git.branch;
  };
  await api.create('GitJob', manifest('old'));
  if (verb === 'release') await api.delete('GitJob', name);
  await state();
  await expect.poll(() => lagging.watches('gitjobs')).toHaveLength(1);
  lagging.watches('gitjobs')[0].silence();

  const [write, expected] = {
    apply: [() => api.apply('GitJob', manifest('new')), 'new'],
    patch: [() => api.patch('GitJob', name, manifest('new')), 'new'],
    delete: [() => api.delete('GitJob', name), 'terminating'],
    release: [() => api.patch('GitJob', name, { metadata: { finalizers: null } }), undefined],
  }[verb];
  expect((await write()).code).toBeUndefined();
  expect(await state()).toBe(expected);
});

test('--read-only refuses every write, and sends none', async () => {
  const readOnly = await writableGateway(cluster, { ...proxy.quietOptions, readOnly: true });
  const manifest = { metadata: { name: unique('never') }, spec: gitJobSpec() };
  const since = proxy.calls.length;
  for (const api of Object.values(writers(readOnly, namespace))) {
    for (const answer of [
      await api.create('GitJob', manifest),
      await api.apply('GitJob', manifest, { dryRun: true }),
      await api.patch('ConfigMap', 'any', {}),
      await api.delete('Job', 'any'),
    ]) {
      expect(answer).toMatchObject({ code: 'FORBIDDEN', message: expect.stringContaining('--read-only') });
    }
  }
  expect(proxy.calls.slice(since).filter(({ path }) => path.includes(namespace))).toEqual([]);
});
