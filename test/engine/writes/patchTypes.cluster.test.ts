import { describe, expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { again, superseded, verdict } from '../../support/objectRuns.ts';
import { DEPLOYMENTS, GADGETS, gitJobSpec } from '../../support/sampleObjects.ts';
import { writableGateway, writers } from '../../support/writers.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('patches', { frozen: true });
const proxy = await faultProxy(cluster);
const gateway = await writableGateway(cluster, proxy.quietOptions);

const MEDIA_TYPES = { MERGE: 'merge-patch', STRATEGIC: 'strategic-merge-patch', JSON: 'json-patch' };
const CONTAINERS = '/spec/template/spec/containers';
const TYPE_NAMES = { Deployment: 'Deployment', Gadget: 'SamplesTestGadget', GitJob: 'GitJob' };

const restPatch = ({ group, plural }, name, type, body, query = '') =>
  gateway.rest(
    'PATCH',
    `/v1/namespaces/${namespace}/${plural === 'gitjobs' ? plural : `${plural}.${group}`}/${name}?${query}`,
    {
      body,
      headers: { 'content-type': `application/${MEDIA_TYPES[type]}+json` },
    },
  );

/** Each gives the error's code and message, or nothing. */
const apis = {
  async REST(kind, name, type, patch, resourceVersion) {
    const { json } = await restPatch(kind, name, type, patch, resourceVersion && `resourceVersion=${resourceVersion}`);
    return json.code && [json.code, json.detail];
  },
  async GraphQL(kind, name, type, patch, resourceVersion) {
    const { errors, codes } = await gateway.graphql(
      `mutation($patch: JSON!, $resourceVersion: String) { patch${TYPE_NAMES[kind.kind]}(
        namespace: "${namespace}", name: "${name}", type: ${type}, patch: $patch, resourceVersion: $resourceVersion
      ) { name } }`,
      { patch, resourceVersion },
    );
    return errors && [codes[0], errors[0].message];
  },
};

function twoContainers() {
  const labels = { app: 'web' };
  const containers = ['web', 'proxy'].map((name) => ({ name, image: `${name}:1` }));
  return cluster.create(DEPLOYMENTS, {
    metadata: { namespace, name: unique('web') },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
  });
}
const listing = (...containers) => ({ spec: { template: { spec: { containers } } } });
const replace = (path, value) => ({ op: 'replace', path, value });

describe.each(Object.entries(apis))('%s', (_, send) => {
  test.for([
    ['a merge patch replaces a list', 'MERGE', listing({ name: 'web', image: 'web:2' }), ['web:2']],
    ['a strategic patch merges it', 'STRATEGIC', listing({ name: 'web', image: 'web:2' }), ['web:2', 'proxy:1']],
    ['a directive removes an item', 'STRATEGIC', listing({ name: 'web', $patch: 'delete' }), ['proxy:1']],
    [
      'a JSON patch tests, replaces and appends',
      'JSON',
      [
        { op: 'test', path: `${CONTAINERS}/1/name`, value: 'proxy' },
        replace(`${CONTAINERS}/1/image`, 'proxy:2'),
        { op: 'add', path: `${CONTAINERS}/-`, value: { name: 'logs', image: 'logs:1' } },
      ],
      ['web:1', 'proxy:2', 'logs:1'],
    ],
    [
      'a JSON patch removes what it has just set',
      'JSON',
      [replace(`${CONTAINERS}/0/image`, 'web:2'), { op: 'remove', path: `${CONTAINERS}/0` }],
      ['proxy:1'],
    ],
    [
      'a JSON patch moves',
      'JSON',
      [{ op: 'move', from: `${CONTAINERS}/1`, path: `${CONTAINERS}/0` }],
      ['proxy:1', 'web:1'],
    ],
  ])('%s', async ([, type, patch, images]) => {
    const { metadata } = await twoContainers();
    expect(await send(DEPLOYMENTS, metadata.name, type, patch, metadata.resourceVersion)).toBeUndefined();
    const { spec } = await cluster.get(DEPLOYMENTS, metadata);
    expect(spec.template.spec.containers.map(({ image }) => image)).toEqual(images);
  });

  test.for([
    ['an unknown field', 'STRATEGIC', listing({ name: 'web', imaje: 'web:2' }), 'imaje'],
    ['an item with no name', 'STRATEGIC', listing({ image: 'web:2' }), 'merge key'],
    ['an unknown directive', 'STRATEGIC', listing({ name: 'web', $patch: 'remove' }), 'unknown patch type'],
    ['a directive to merge', 'STRATEGIC', listing({ $patch: 'merge' }), 'merging lists'],
    ['an unknown field', 'JSON', [{ op: 'add', path: '/spec/replicaz', value: 2 }], 'replicaz'],
    ['a value of the wrong type', 'JSON', [replace('/spec/replicas', 'two')], 'spec.replicas'],
    ['no list', 'JSON', { spec: { replicas: 2 } }, 'list'],
    ['an unknown operation', 'JSON', [{ op: 'set', path: '/spec/replicas', value: 2 }], 'must be one of'],
    ['a path with dots', 'JSON', [replace('spec.replicas', 2)], 'JSON pointer'],
    ['no value', 'JSON', [{ op: 'add', path: '/spec/replicas' }], 'is required'],
    ['the status', 'JSON', [replace('/status/replicas', 2)], 'cannot be patched'],
    [
      'a test that fails',
      'JSON',
      [replace('/spec/replicas', 2), { op: 'test', path: '/spec/replicas', value: 9 }],
      'test does not hold',
    ],
  ])('%s in a %s patch is named, and changes nothing', async ([, type, patch, cause]) => {
    const before = await twoContainers();
    const error = await send(DEPLOYMENTS, before.metadata.name, type, patch);
    expect(error).toEqual(['BAD_USER_INPUT', expect.stringContaining(cause)]);
    expect(await cluster.get(DEPLOYMENTS, before.metadata)).toEqual(before);
  });

  test.for([
    ['STRATEGIC', { spec: { replicas: 2 } }],
    ['JSON', [replace('/spec/replicas', 2)]],
  ])('a %s patch of an outdated version is a conflict', async ([type, patch]) => {
    const { metadata } = await twoContainers();
    await cluster.patch(DEPLOYMENTS, metadata, { spec: { replicas: 3 } });
    expect((await send(DEPLOYMENTS, metadata.name, type, patch, metadata.resourceVersion))[0]).toBe('CONFLICT');
  });

  test('a custom kind takes a JSON patch, with escapes in its paths, and no strategic one', async () => {
    const { metadata } = await cluster.create(GADGETS, {
      metadata: { namespace, name: unique('gadget'), labels: { a: 'b' } },
      spec: { free: { list: [1] } },
    });
    expect((await send(GADGETS, metadata.name, 'STRATEGIC', { spec: { size: 2 } }))[1]).toContain('custom kind');
    const patch = [
      { op: 'add', path: '/spec/free/list/0', value: 0 },
      { op: 'add', path: '/metadata/labels/acme.io~1team', value: 'web' },
    ];
    expect(await send(GADGETS, metadata.name, 'JSON', patch)).toBeUndefined();
    const after = await cluster.get(GADGETS, metadata);
    expect([after.spec.free.list, after.metadata.labels]).toEqual([[0, 1], { a: 'b', 'acme.io/team': 'web' }]);
  });
});

test('the run of a JSON patch is superseded by a change to a field that it named', async () => {
  const { metadata } = await twoContainers();
  const answer = await restPatch(
    DEPLOYMENTS,
    metadata.name,
    'JSON',
    [replace(`${CONTAINERS}/0/image`, 'web:1')],
    'wait=0',
  );
  await cluster.patch(DEPLOYMENTS, metadata, listing({ name: 'web', image: 'web:3' }));
  expect(verdict(await again(gateway, answer))).toEqual(superseded('spec.template'));
});

describe.each(Object.entries(writers(gateway, namespace)))('%s, with no stated type', (name, api) => {
  const main = { name: 'main', image: 'alpine', args: ['a', 'b'], env: [{ name: 'A', value: '1' }] };
  const sidecar = { name: 'sidecar', image: 'proxy' };
  const inJob = (...containers) => ({ spec: { jobSpec: listing(...containers).spec } });
  const gitJob = () =>
    cluster.create(GITJOBS, {
      metadata: { namespace, name: unique('site') },
      spec: { ...gitJobSpec(), ...inJob(main, sidecar).spec },
    });
  const containersOf = async (key) => (await cluster.get(GITJOBS, key)).spec.jobSpec.template.spec.containers;

  test('a built-in kind is patched as by kubectl', async () => {
    const [ours, theirs] = [await twoContainers(), await twoContainers()];
    const patch = listing({ name: 'web', image: 'web:2' });
    await cluster.kubectl(['patch', '-n', namespace, 'deployment', theirs.metadata.name, '-p', JSON.stringify(patch)]);
    const { object } = await api.patch('Deployment', ours.metadata.name, patch);
    expect(object.spec).toEqual((await cluster.get(DEPLOYMENTS, theirs.metadata)).spec);
    expect(object.spec.template.spec.containers).toHaveLength(2);
  });

  test.for([
    ['an item and members', [{ name: 'main', image: 'new' }], ['["main"].args', '["main"].env', '["sidecar"]']],
    ['an item of a nested list', [{ ...main, env: [] }, sidecar], ['["main"].env["A"]']],
  ])('a custom kind does not lose %s, unless it is a merge patch', async ([, containers, lost]) => {
    const { metadata } = await gitJob();
    expect(await api.patch('GitJob', metadata.name, inJob(...containers))).toMatchObject({
      fields: lost.map((path) => `spec.jobSpec.template.spec.containers${path}`),
      message: expect.stringMatching(/json-patch\+json.*merge-patch\+json/),
    });
    expect(await containersOf(metadata)).toEqual([main, sidecar]);
    expect(await apis[name](GITJOBS, metadata.name, 'MERGE', inJob(...containers))).toBeUndefined();
    expect(await containersOf(metadata)).toEqual(containers);
  });

  test('a custom kind takes a list that loses nothing but what it sets to null', async () => {
    const { metadata } = await gitJob();
    const changed = { ...main, image: 'new', args: ['c'] };
    expect(
      (await api.patch('GitJob', metadata.name, inJob(sidecar, { ...changed, env: null }))).message,
    ).toBeUndefined();
    expect(await containersOf(metadata)).toEqual([sidecar, { ...changed, env: undefined }]);
  });

  test('an item that somebody adds between the check and the write is not lost', async () => {
    const { metadata } = await gitJob();
    const late = { name: 'late', image: 'late' };
    proxy.intercept = async ({ method, query }) => {
      if (method !== 'PATCH' || query.dryRun) return;
      proxy.intercept = undefined;
      await cluster.patch(GITJOBS, metadata, inJob(main, sidecar, late));
    };
    const answer = await api.patch('GitJob', metadata.name, inJob({ ...main, image: 'new' }, sidecar));
    expect(answer.fields).toEqual([expect.stringContaining('"late"')]);
    expect(await containersOf(metadata)).toEqual([main, sidecar, late]);
  });
});
