import { expect, test } from 'vitest';
import { SECRETS } from '../../../src/kube/builtins.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { fleetOf, stateOf } from '../../support/fleet.ts';
import { gatewayOn } from '../../support/gateway.ts';

const CONFIG_MAPS = ref('v1', 'ConfigMap', 'configmaps');
const DEPLOYMENTS = ref('apps/v1', 'Deployment', 'deployments');

const cluster = sharedCluster();
const [app, namespace] = [unique('web'), await cluster.namespace('objects', { frozen: true })];
const labels = { app };
const named = (name, own = labels) => ({ namespace, name, labels: own });
const deployment = (name, own = labels) => ({
  metadata: named(name, own),
  spec: {
    selector: { matchLabels: { name } },
    template: { metadata: { labels: { name } }, spec: { containers: [{ name: 'main', image: 'nginx' }] } },
  },
});
await cluster.create(DEPLOYMENTS, deployment('web'));
await cluster.create(CONFIG_MAPS, { metadata: named('web') });
await cluster.create(SECRETS, { metadata: named('web') });
const fleet = await fleetOf({ east: cluster, west: cluster });
const resources = ['deployments.apps', 'configmaps', 'secrets'];
const gateway = await gatewayOn(cluster, { ...fleet.options, resources, shareTokens: true });
const user = await cluster.user();
await user.grant([{ verbs: ['list', 'watch'], resources: ['deployments'] }], namespace);
// With `partial`, a cache that is slow to fill would be skipped.
await gateway.data('{ objects(resources: ["all"], clusters: ["*"]) { totalCount } }');

test('one live request finds what is unhealthy in every kind and cluster, under the rights of the caller', async () => {
  const live = gateway.as(user.token).subscribe(
    'ws',
    `subscription {
      objects(resources: ["all"], clusters: ["*"], partial: true, onlyPermitted: true, labelSelector: "app=${app}",
              namespace: "${namespace}", where: { _health: { ne: READY } }, orderBy: [{ field: _UPDATED_AT, direction: DESC }], first: 50) {
        totalCount
        groupBy(field: _RESOURCE) { value count }
        items { _cluster _resource name _healthMessage _updatedBy ... on Deployment { images } }
      }
    }`,
  );
  const item = { _resource: 'deployments.apps', name: 'web', images: ['nginx'], _updatedBy: expect.any(String) };
  await expect
    .poll(() => live.messages.at(-1)?.data.objects)
    .toMatchObject({
      totalCount: 2,
      groupBy: [{ value: 'deployments.apps', count: 2 }],
      items: ['east', 'west'].map((_cluster) => ({ _cluster, ...item })),
    });
  await cluster.create(DEPLOYMENTS, deployment('worker'));
  await expect.poll(() => live.messages.at(-1).data.objects.totalCount).toBe(4);
  await cluster.delete(DEPLOYMENTS, named('worker'));
  await expect.poll(() => live.messages.at(-1).data.objects.totalCount).toBe(2);
});

test('Secrets are there only if named, and a kind that is refused is named', async () => {
  const list = async (query, client = gateway) =>
    (await client.rest('GET', `/v1/namespaces/${namespace}/objects?where.name=web&fields=_resource&${query}`)).json;
  const kindsIn = async (query) => (await list(query)).items.map(({ _resource }) => _resource);
  expect(await kindsIn('resources=all')).toEqual(['configmaps', 'deployments.apps']);
  expect(await kindsIn('resources=all,secrets&live')).toEqual(['configmaps', 'deployments.apps', 'secrets']);
  expect(await kindsIn('resources=*.apps&where.spec.replicas.gte=1')).toEqual(['deployments.apps']);
  const asUser = gateway.as(user.token);
  expect(await list('resources=*.apps,secrets', asUser)).toMatchObject({ code: 'FORBIDDEN' });
  expect(await list('resources=*.apps,secrets&partial', asUser)).toMatchObject({
    totalCount: 1,
    skipped: [{ cluster: 'east', resource: 'secrets', code: 'FORBIDDEN' }],
  });
  expect(await list('')).toMatchObject({ status: 400, detail: expect.stringContaining('resources') });
});

test('a watch tells apart two kinds of one name', async () => {
  const own = { app: unique('twin') };
  await Promise.all([
    cluster.create(DEPLOYMENTS, deployment('twin', own)),
    cluster.create(CONFIG_MAPS, { metadata: named('twin', own) }),
  ]);
  const watch = gateway.subscribe(
    'sse',
    `subscription { watchObjects(resources: ["configmaps", "deployments.apps"], labelSelector: "app=${own.app}") {
      reset upserted { id _resource } removed { id resource } } }`,
  );
  const held = () => [...stateOf(watch.messages).values()].map(({ _resource }) => _resource).sort();
  await expect.poll(held).toEqual(['configmaps', 'deployments.apps']);
  await cluster.delete(CONFIG_MAPS, named('twin'));
  await expect.poll(held).toEqual(['deployments.apps']);
  expect(watch.messages.at(-1).data.watchObjects.removed).toMatchObject([{ resource: 'configmaps' }]);
});

test('REST pages by offset and backwards, and groups by two keys', async () => {
  const list = async (query) =>
    (await gateway.rest('GET', `/v1/objects?resources=all&clusters=*&labelSelector=app=${app}&where.name=web&${query}`))
      .json;
  const second = await list('first=2&offset=2&fields=_cluster');
  expect(second).toMatchObject({
    items: [{ _cluster: 'west' }, { _cluster: 'west' }],
    pageInfo: { hasPreviousPage: true, hasNextPage: false },
  });
  expect(await list(`last=2&before=${second.pageInfo.startCursor}`)).toEqual(await list('first=2'));
  const groups = ['configmaps', 'deployments.apps'].map((value, replicas) => ({
    value,
    count: 1,
    'spec.replicas': replicas,
  }));
  expect((await list('groupBy=_cluster,_resource&sum=spec.replicas')).items).toEqual(
    ['east', 'west'].map((value) => ({ value, count: 2, 'spec.replicas': 1, groups })),
  );
});

test('_updatedAt and _updatedBy name the latest write that was not to the status', async () => {
  const key = named('dated', {});
  await cluster.create(DEPLOYMENTS, deployment('dated', {}));
  const path = `/apis/apps/v1/namespaces/${namespace}/deployments/dated`;
  async function write(fieldManager, body, subresource = '') {
    // The API server keeps whole seconds.
    await new Promise((resolve) => setTimeout(resolve, 1010 - (Date.now() % 1000)));
    const { metadata } = await cluster.client.json({
      method: 'PATCH',
      path: path + subresource,
      query: { fieldManager },
      body,
    });
    return metadata.managedFields.find(({ manager }) => manager === fieldManager).time;
  }
  const _updatedAt = await write('a-tool', { spec: { paused: true } });
  await write('a-controller', { status: { observedGeneration: 2 } }, '/status');
  const fields = '{ _updatedAt _updatedBy status { observedGeneration } }';
  const get = (live) => `deployment(namespace: "${key.namespace}", name: "dated", live: ${live}) ${fields}`;
  const expected = { _updatedAt, _updatedBy: 'a-tool', status: { observedGeneration: 2 } };
  await expect
    .poll(() => gateway.data(`{ cached: ${get(false)} live: ${get(true)} }`))
    .toEqual({ cached: expected, live: expected });
  const names = async (query) =>
    (await gateway.rest('GET', `/v1/namespaces/${namespace}/deployments.apps?${query}`)).json.items.map(
      ({ name }) => name,
    );
  expect(await names(`where._updatedAt.gte=${_updatedAt}&where._updatedBy=a-tool`)).toEqual(['dated']);
  expect(await names('search=a-tool')).toEqual([]);
});

test('an object leads to its Namespace, for a caller who may get that', async () => {
  const query = `{ deployments(namespace: "${namespace}", first: 1) { items { _namespace { name metadata { labels } } } } }`;
  expect((await gateway.data(query)).deployments.items).toMatchObject([
    { _namespace: { name: namespace, metadata: { labels: { 'kubernetes.io/metadata.name': namespace } } } },
  ]);
  expect((await gateway.as(user.token).graphql(query)).codes).toEqual(['FORBIDDEN']);
});

test('a kind that is served under a longer name is named in the advice', async () => {
  const { status, json } = await gateway.rest('GET', '/v1/deployments');
  expect([status, json.detail]).toEqual([404, '"deployments" is not served. Did you mean deployments.apps?']);
});
