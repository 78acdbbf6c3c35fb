import { describe, expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { CRDS, NODES } from '../../src/kube/builtins.ts';
import { sharedCluster, unique } from '../support/cluster.ts';
import { expectCommittedSchemaIn } from '../support/committedSchema.ts';
import { crdOf, OPEN, object, refOf, text } from '../support/crds.ts';
import { gatewayOn } from '../support/gateway.ts';
import { contentOf, createTyped, expectEveryValue, introspect, selectAll } from '../support/selectAll.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('any', { frozen: true });
const group = `${unique('odd')}.test`;

const ODD_NAMES = ['$ref', 'a.b', 'a-b', '1st', '__typename', '__proto__', 'constructor', 'toString', '_extra', '日本'];
const odd = (value) => Object.fromEntries(ODD_NAMES.map((name) => [name, value(name)]));
const oddSchema = object({
  spec: object(
    odd(() => text),
    OPEN,
  ),
  name: text,
  id: { type: 'integer' },
});
await installCrd(cluster.client, crdOf({ group, kind: 'Query', plural: 'query', schema: oddSchema }));
await installCrd(cluster.client, crdOf({ group, kind: 'Node', schema: { type: 'object', ...OPEN } }));

const gateway = await gatewayOn(cluster, { resources: ['all', 'secrets'], writable: ['all', 'secrets'] });
const served = await introspect(gateway);
const builtIn = served.resources.filter(({ kind, typeName }) => kind && kind === typeName);

test('every built-in kind is typed, under its own name, and the committed schema holds', () => {
  expect(builtIn.length).toBeGreaterThan(55);
  expect(builtIn.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect(builtIn.filter(({ typeName }) => served.schema.getType(typeName).getFields()._extra)).toEqual([]);
  expectCommittedSchemaIn(served.schema);
});

test('every field of every built-in kind can be selected', async () => {
  // Listing ComponentStatuses would have the API server probe the machine's usual control plane ports.
  const kinds = builtIn.filter(({ kind }) => kind !== 'ComponentStatus');
  await Promise.all(
    kinds.map(async ({ listField, typeName, columns }) => {
      const all = selectAll(served.schema.getType(typeName), columns);
      const { it } = await gateway.data(`{ it: ${listField}(first: 3) { totalCount items ${all} } }`);
      expect(it.items).toHaveLength(Math.min(3, it.totalCount));
    }),
  );
});

const template = {
  metadata: { labels: { app: 'web' } },
  spec: {
    containers: [
      {
        name: 'main',
        image: 'alpine',
        resources: { limits: { cpu: '500m', 'nvidia.com/gpu': 1 } },
        readinessProbe: { httpGet: { port: 'http' } },
        livenessProbe: { tcpSocket: { port: 80 } },
      },
    ],
    volumes: [{ name: 'scratch', emptyDir: {} }],
  },
};
const selector = { matchLabels: { app: 'web' } };
const claim = {
  metadata: { name: 'data' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
};
const metric = { type: 'Resource', resource: { name: 'cpu', target: { type: 'AverageValue', averageValue: '100m' } } };
const RBAC = 'rbac.authorization.k8s.io';

describe.each([
  ['apps/v1', 'Deployment', { spec: { selector, template, strategy: { rollingUpdate: { maxSurge: '50%' } } } }],
  ['apps/v1', 'StatefulSet', { spec: { selector, template, volumeClaimTemplates: [claim] } }],
  ['v1', 'Service', { spec: { clusterIP: 'None', ports: [{ port: 80, targetPort: 'http' }] } }],
  ['v1', 'ConfigMap', { data: { 'app.conf': 'a: 1\n', empty: '' }, binaryData: { logo: 'AP8=' } }],
  ['v1', 'Secret', { stringData: { 'a.b': 'é' }, data: { c: 'AP8=' } }],
  ['v1', 'LimitRange', { spec: { limits: [{ type: 'Container', default: { cpu: 2 } }] } }],
  [`${RBAC}/v1`, 'Role', { rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }] }],
  [`${RBAC}/v1`, 'RoleBinding', { roleRef: { kind: 'Role', name: 'a' }, subjects: [{ kind: 'User', name: 'a' }] }],
  [
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    {
      spec: {
        maxReplicas: 2,
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' },
        metrics: [metric],
      },
    },
  ],
  [
    'networking.k8s.io/v1',
    'NetworkPolicy',
    {
      spec: {
        podSelector: {},
        ingress: [{}, { from: [{ ipBlock: { cidr: '10.0.0.0/8', except: ['10.1.0.0/16'] } }] }],
      },
    },
  ],
  ['policy/v1', 'PodDisruptionBudget', { spec: { selector, maxUnavailable: 0 } }],
  ['apps/v1', 'ControllerRevision', { revision: 5_000_000_000, data: { any: [{ thing: 1 }] } }],
  [`${group}/v1`, 'Query', { spec: { ...odd((name) => name), undeclared: [1] }, name: 'own', id: 7 }],
  [`${group}/v1`, 'Node', { spec: { any: 'thing' }, more: [1] }],
])('%s %s', (apiVersion, kind, content) => {
  test('its typed input stores what the API server would, and all of that is read back', async () => {
    const manifest = (name) => ({ apiVersion, kind, metadata: { namespace, name }, ...content });
    const ref = served.kindOf({ apiVersion, kind });
    const direct = await cluster.create(ref, manifest('direct'));
    expect((await createTyped(gateway, served, manifest('typed'))).errors).toBeUndefined();
    const stored = await cluster.get(ref, { namespace, name: 'typed' });
    expect(contentOf(stored)).toEqual(contentOf(direct));
    await expectEveryValue(gateway, served, stored);
  });
});

test('a CRD, whose schema is recursive, is created through its typed input and then served', async () => {
  const schema = object({ spec: object({ port: { 'x-kubernetes-int-or-string': true } }) }, OPEN);
  const { status: _, ...crd } = crdOf({ group, kind: 'Made', schema });
  expect((await createTyped(gateway, served, crd)).errors).toBeUndefined();
  await installCrd(cluster.client, crd);
  const stored = await cluster.get(CRDS, crd.metadata);
  expect(stored.spec).toMatchObject(crd.spec);
  await expectEveryValue(gateway, served, stored);

  const path = `/v1/mades.${group}`;
  await expect.poll(async () => (await gateway.rest('GET', path)).status).toBe(200);
  const owner = await cluster.create(refOf(crd), { metadata: { namespace, name: 'owner' }, spec: { port: 80 } });
  const ownerReferences = [{ apiVersion: owner.apiVersion, kind: 'Made', name: 'owner', uid: owner.metadata.uid }];
  await cluster.create(served.kindOf({ apiVersion: 'v1', kind: 'ConfigMap' }), {
    metadata: { namespace, name: 'owned', ownerReferences },
  });
  const type = served.kindOf({ apiVersion: owner.apiVersion, kind: 'Node' }).typeName.replace(/Node$/, 'Made');
  const query = `{ configMap(namespace: "${namespace}", name: "owned") { owners { ... on ${type} { spec { port } } } } }`;
  await expect.poll(() => gateway.data(query)).toEqual({ configMap: { owners: [{ spec: { port: 80 } }] } });
});

test("a Node's values come back as stored", async () => {
  const status = {
    capacity: { 'nvidia.com/gpu': '2', 'hugepages-2Mi': '0' },
    daemonEndpoints: { kubeletEndpoint: { Port: 10250 } },
    images: [{ names: ['model:1'], sizeBytes: 5_000_000_000 }],
  };
  const { metadata } = await cluster.create(NODES, {
    metadata: { name: unique('gpu') },
    spec: { unschedulable: true },
    status,
  });
  const selection =
    'capacity daemonEndpoints { kubeletEndpoint { Port } } images { names sizeBytes } conditions { type }';
  await expect
    .poll(() => gateway.data(`{ node(name: "${metadata.name}") { ready status { ${selection} } } }`))
    .toEqual({ node: { ready: false, status: { ...status, conditions: null } } });
  await cluster.delete(NODES, metadata);
});

test('a stored number that JavaScript cannot hold is an error of that field, not another number', async () => {
  const manifest = `{"apiVersion":"${group}/v1","kind":"Query","metadata":{"name":"big"},"id":9223372036854775807}`;
  await cluster.kubectl(['create', '--validate=false', '-n', namespace, '-f', '-'], manifest);
  const { getField } = served.kindOf(JSON.parse(manifest));
  const { data, errors } = await gateway.graphql(
    `{ it: ${getField}(namespace: "${namespace}", name: "big", live: true) { name idField } }`,
  );
  expect(data).toEqual({ it: { name: 'big', idField: null } });
  expect(errors).toMatchObject([{ path: ['it', 'idField'], message: expect.stringContaining('2^53') }]);
});
