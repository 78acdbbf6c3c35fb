import { describe, expect, test } from 'vitest';
import { JOBS, SECRETS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { deploymentSpec, gitJobSpec, jobSpec } from '../../support/sampleObjects.ts';
import { writableGateway, writers } from '../../support/writers.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('refused');
const proxy = await faultProxy(cluster);
const gateway = await writableGateway(cluster, proxy.quietOptions);
const apis = Object.entries(writers(gateway, namespace));

/** Calls that could store something. Reviews are POSTs too, but are in no namespace. */
const realWrites = (since) =>
  proxy.calls
    .slice(since)
    .filter(({ method, path, query }) => method !== 'GET' && path.includes('/namespaces/') && !query.dryRun);

const CONTAINER = 'spec.template.spec.containers[0]';
const deployment = (container) => ['Deployment', { spec: deploymentSpec(container) }];
const gitJob = (...parts) => ['GitJob', { spec: gitJobSpec(...parts) }];

const REFUSED = [
  ['no repo', ...gitJob({ repo: undefined }), 'spec.git.repo'],
  ['no spec', 'GitJob', {}, 'spec.git.repo'],
  ['branch and revision', ...gitJob({ branch: 'main', revision: 'v1' }), 'spec.git.revision'],
  ['no container', 'GitJob', { spec: { git: gitJobSpec().git } }, 'spec.jobSpec.template.spec.containers'],
  ['an unknown field', ...gitJob({ brunch: 'main' }), 'spec.git.brunch'],
  ['an unknown field of a built-in kind', ...deployment({ imagee: 'x' }), `${CONTAINER}.imagee`],
  ['an unknown field that is false', 'SamplesTestGadget', { spec: { shine: false } }, 'spec.shine'],
  ['an unknown field in metadata', 'ConfigMap', { metadata: { label: { a: 'b' } } }, 'metadata.label'],
  ['a number for text', ...gitJob({ revision: 1234567 }), 'spec.git.revision'],
  ['an object for a number', 'Deployment', { spec: { ...deploymentSpec(), replicas: {} } }, 'spec.replicas'],
  ['a number in a map of text', 'ConfigMap', { data: { port: 80 } }, 'data.port'],
  ['no quantity', ...deployment({ resources: { limits: { memory: '1GB' } } }), `${CONTAINER}.resources.limits.memory`],
  ['no base64', 'Secret', { data: { password: 'not base64!' } }, 'data.password'],
  ['no time', 'SamplesTestGadget', { spec: { due: 'tomorrow' } }, 'spec.due'],
  ["a CRD's own rule", 'SamplesTestGadget', { spec: { size: -101 } }, 'spec.size'],
  ["the API server's own rule", ...deployment({ image: undefined }), `${CONTAINER}.image`],
  ['an upper-case name', 'ConfigMap', { metadata: { name: 'Upper' } }, 'metadata.name'],
  ['another kind', 'ConfigMap', { kind: 'Secret' }, 'kind'],
  ['another version', 'Job', { apiVersion: 'batch/v2', spec: jobSpec() }, 'apiVersion'],
  [
    'a field behind a feature gate, which strict validation lets vanish',
    ...deployment({ lifecycle: { stopSignal: 'SIGUSR1' } }),
    `${CONTAINER}.lifecycle`,
  ],
];

test('an integer beyond 2^53 is never rounded: GraphQL refuses it, and REST stores every digit', async () => {
  const [[, graphql], [, rest]] = apis;
  const gadget = { metadata: { name: unique('huge') }, spec: { free: { id: 2 ** 60 } } };
  for (const verb of ['create', 'apply']) {
    const refusal = { code: 'BAD_USER_INPUT', fields: expect.arrayContaining(['spec.free']) };
    expect(await graphql[verb]('SamplesTestGadget', gadget)).toMatchObject(refusal);
  }
  // This is how JavaScript prints 2^60, and not its value, so a detour through a float would change it.
  expect((await rest.create('SamplesTestGadget', gadget)).text).toContain('"id":1152921504606847000');
});

describe.each(apis)('%s', (_, api) => {
  test.each(REFUSED)('%s: names the field, and stores nothing', async (_, type, content, field) => {
    const since = proxy.calls.length;
    for (const verb of ['create', 'apply']) {
      const answer = await api[verb](type, { ...content, metadata: { name: unique('bad'), ...content.metadata } });
      expect(answer, answer.text).toMatchObject({ code: 'BAD_USER_INPUT', fields: expect.arrayContaining([field]) });
    }
    expect(realWrites(since)).toEqual([]);
  });

  test('a list that apply cannot merge is bad input, though the API server answers 500', async () => {
    const env = ['1', '2'].map((value) => ({ name: 'TWICE', value }));
    const answer = await api.apply('Deployment', { metadata: { name: 'twice' }, spec: deploymentSpec({ env }) });
    expect(answer, answer.text).toMatchObject({
      code: 'BAD_USER_INPUT',
      fields: ['spec.template.spec.containers[name="main"].env'],
      message: expect.stringContaining('TWICE'),
    });
  });

  test('a patch is judged by its result, unless it leaves the spec alone', async () => {
    const [good, broken] = [unique('good'), unique('broken')];
    await cluster.create(GITJOBS, { metadata: { namespace, name: good }, spec: gitJobSpec({ branch: 'main' }) });
    await cluster.create(GITJOBS, { metadata: { namespace, name: broken }, spec: {} });
    const since = proxy.calls.length;
    for (const [patch, field] of [
      [{ spec: { git: { revision: 'v1' } } }, 'spec.git.revision'],
      [{ spec: { git: { repo: null } } }, 'spec.git.repo'],
      [{ spec: { git: { brunch: 'x' } } }, 'spec.git.brunch'],
      [{ status: { commit: 'x' } }, 'status'],
      [{ kind: null }, 'kind'],
      [{ metadata: { resourceVersion: 'latest' } }, 'resourceVersion'],
      [{ metadata: { name: 'other' } }, 'metadata.name'],
      [{ metadata: { namespace: 'other' } }, 'metadata.namespace'],
    ]) {
      const answer = await api.patch('GitJob', good, patch);
      expect(answer, answer.text).toMatchObject({ code: 'BAD_USER_INPUT', fields: [field] });
    }
    expect(realWrites(since)).toEqual([]);
    expect((await api.patch('GitJob', good, { spec: { git: { branch: null, revision: 'v1' } } })).code).toBeUndefined();
    expect((await api.patch('GitJob', broken, { metadata: { labels: { a: 'b' } } })).code).toBeUndefined();
  });

  test('a change to what is immutable says so briefly', async () => {
    const metadata = { namespace, name: unique('job') };
    await cluster.create(JOBS, { metadata, spec: jobSpec() });
    const containers = [{ name: 'main', image: 'other', args: Array(500).fill('argument') }];
    const answer = await api.patch('Job', metadata.name, { spec: { template: { spec: { containers } } } });
    expect(answer).toMatchObject({ fields: ['spec.template'], message: expect.stringContaining('immutable') });
    expect(answer.message.length).toBeLessThan(1000);
  });

  test("no error or log line holds a Secret's data", async () => {
    const plain = 'hunter2-hunter2';
    const encoded = Buffer.from(plain).toString('base64');
    const metadata = { name: unique('secret') };
    await cluster.create(SECRETS, { metadata: { namespace, ...metadata }, immutable: true, data: { old: encoded } });
    const data = { a: encoded };
    for (const content of [
      { data, stringData: { b: plain }, unknown: true },
      { data: { a: `${plain}!` } },
      { data: { 'bad key': encoded } },
      { data, type: 'kubernetes.io/tls' },
      { type: 'kubernetes.io/dockerconfigjson', stringData: { '.dockerconfigjson': plain } },
      { data, immutable: { a: plain } },
      { data: [encoded] },
      { data, metadata: { ownerReferences: [{ name: 'x' }] } },
      { data, metadata: { finalizers: ['a', 'a', '!'] } },
    ]) {
      const fresh = { ...content, metadata: { name: unique('new'), ...content.metadata } };
      for (const answer of [
        await api.create('Secret', fresh),
        await api.apply('Secret', fresh),
        await api.apply('Secret', { ...content, metadata: { ...metadata, ...content.metadata } }),
        await api.patch('Secret', metadata.name, content),
      ]) {
        expect(answer.code, answer.text).toBe('BAD_USER_INPUT');
        expect(answer.text).not.toMatch(new RegExp(`${plain}|${encoded}`));
      }
    }
    expect(JSON.stringify(gateway.logs)).not.toMatch(new RegExp(`${plain}|${encoded}`));
  });

  test.each(['../x', 'a/b', '%2e%2e', 'a?b', 'a#b', 'a b', 'a\\b', 'a\nb', ''])(
    'the name %j reaches no other URL',
    async (name) => {
      const since = proxy.calls.length;
      const manifest = { metadata: { name }, stringData: { a: 'b' } };
      for (const answer of [
        await api.create('Secret', manifest),
        await api.apply('Secret', manifest),
        await api.patch('Secret', name, {}),
        await api.delete('Secret', name),
      ]) {
        expect(['BAD_USER_INPUT', 'NOT_FOUND'], answer.text).toContain(answer.code);
      }
      expect((await api.get('Secret', name)).object).toBeUndefined();
      const home = `/api/v1/namespaces/${namespace}/secrets`;
      for (const { method, path } of proxy.calls.slice(since).filter(({ path }) => /secrets|namespaces/.test(path))) {
        expect(path).toBe(method === 'POST' ? home : `${home}/${encodeURIComponent(name)}`);
        expect(name).not.toMatch(/^$|[/%\n]/);
      }
    },
  );
});

test.each(['.', '..', '../kube-system', '%2e%2e', '', '\ud800'])(
  '%j is refused as a namespace or name',
  async (bad) => {
    const since = proxy.calls.length;
    const [elsewhere, here] = [writers(gateway, bad).GraphQL, writers(gateway, namespace).GraphQL];
    for (const answer of [
      await elsewhere.create('Secret', { metadata: { name: 'a' } }),
      await elsewhere.apply('Secret', { metadata: { name: 'a' } }),
      await elsewhere.patch('Secret', 'a', {}),
      await elsewhere.delete('Secret', 'a'),
      await elsewhere.get('Secret', 'a'),
      await here.delete('Secret', bad),
    ]) {
      expect(answer.code, answer.text).toBe('BAD_USER_INPUT');
    }
    expect(proxy.calls.slice(since).filter(({ path }) => /secrets|namespaces/.test(path))).toEqual([]);
  },
);

test('a missing namespace is NOT_FOUND, and is named', async () => {
  for (const api of Object.values(writers(gateway, 'no-such-namespace'))) {
    const answer = await api.apply('GitJob', { metadata: { name: 'a' }, spec: gitJobSpec() });
    expect(answer).toMatchObject({ code: 'NOT_FOUND', message: expect.stringContaining('no-such-namespace') });
  }
});
