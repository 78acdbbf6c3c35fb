// The relations between workloads, Services, claims and pods, and what each shows to a caller with few rights.
import { describe, expect, test } from 'vitest';
import {
  CRON_JOBS,
  DAEMON_SETS,
  DEPLOYMENTS,
  EVENTS,
  INGRESSES,
  JOBS,
  NODES,
  PODS,
  REPLICA_SETS,
  SECRETS,
  SERVICES,
  STATEFUL_SETS,
} from '../../../src/kube/builtins.ts';
import { resourceName } from '../../../src/kube/object.ts';
import { ref, sharedCluster } from '../../support/cluster.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { CONFIGMAPS, deploymentSpec, jobSpec, podSpec } from '../../support/sampleObjects.ts';

const CLAIMS = ref('v1', 'PersistentVolumeClaim', 'persistentvolumeclaims');

const cluster = sharedCluster();
const [namespace, other] = await Promise.all(
  ['shop', 'other'].map((name) => cluster.namespace(name, { frozen: true })),
);
const served = [
  DEPLOYMENTS,
  REPLICA_SETS,
  STATEFUL_SETS,
  DAEMON_SETS,
  CRON_JOBS,
  SERVICES,
  INGRESSES,
  CLAIMS,
  CONFIGMAPS,
  SECRETS,
];
const gateway = await gatewayOn(cluster, { resources: served.map(resourceName) });

const nodeName = `${namespace}-node`;
await cluster.create(NODES, { metadata: { name: nodeName }, status: { capacity: { cpu: '4', memory: '4Gi' } } });
cleanUp(() => cluster.delete(NODES, { name: nodeName }));

function make(kind, name, content, { owner, ...metadata } = {}) {
  const ownerReferences = owner && [
    {
      apiVersion: owner.apiVersion,
      kind: owner.kind,
      name: owner.metadata.name,
      uid: owner.metadata.uid,
      controller: true,
    },
  ];
  return cluster.create(kind, { metadata: { namespace, name, ownerReferences, ...metadata }, ...content });
}
const requests = { cpu: '250m', memory: '256Mi' };
const pod = (name, { labels, ...metadata } = {}, spec = {}) =>
  make(
    PODS,
    name,
    { spec: { ...podSpec({ resources: { requests } }), nodeName, ...spec } },
    { labels: { app: 'web', ...labels }, ...metadata },
  );

// Every workload has the selector app=web, so only ownership can tell their pods apart.
const workload = (kind, name, metadata) => make(kind, name, { spec: deploymentSpec() }, metadata);
const [web, twin, db, agent, nightly] = await Promise.all([
  workload(DEPLOYMENTS, 'web'),
  workload(DEPLOYMENTS, 'twin'),
  workload(STATEFUL_SETS, 'db'),
  workload(DAEMON_SETS, 'agent'),
  make(CRON_JOBS, 'nightly', { spec: { schedule: '0 0 29 2 *', jobTemplate: { spec: jobSpec() } } }),
]);
const [older, newer, ofTwin, bare, job] = await Promise.all([
  workload(REPLICA_SETS, 'web-old', { owner: web }),
  workload(REPLICA_SETS, 'web-new', { owner: web }),
  workload(REPLICA_SETS, 'twin-new', { owner: twin }),
  workload(REPLICA_SETS, 'web-bare'),
  make(JOBS, 'nightly-1', { spec: jobSpec() }, { owner: nightly }),
]);
const settings = await make(CONFIGMAPS, 'settings', {}, { owner: web });
const hash = (value) => ({ 'pod-template-hash': value });
const claimSpec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const mount = (name) => ({ name, persistentVolumeClaim: { claimName: 'data' } });
const [webPod, dbPod] = await Promise.all([
  pod('web-new-1', { owner: newer, labels: { ...hash('new'), tier: 'front' } }),
  pod(
    'db-0',
    { owner: db },
    { volumes: [mount('a'), mount('b'), { name: 'tmp', ephemeral: { volumeClaimTemplate: { spec: claimSpec } } }] },
  ),
  pod('web-old-1', { owner: older, labels: hash('old') }),
  pod('twin-new-1', { owner: ofTwin, labels: { ...hash('new'), tier: 'front' } }),
  pod('web-bare-1', { owner: bare }),
  pod('agent-1', { owner: agent }),
  pod('nightly-1-1', { owner: job, labels: { app: 'batch', tier: 'front' } }),
  pod('of-settings', { owner: settings, labels: { app: 'none' } }),
  // It claims an owner in another namespace. The finalizer keeps the garbage collector from removing it.
  pod(
    'impostor',
    { namespace: other, owner: newer, labels: { tier: 'front' }, finalizers: ['example.com/hold'] },
    { volumes: [mount('a')] },
  ),
]);
const ports = [{ port: 80 }];
const backend = (name) => ({ service: { name, port: { number: 80 } } });
const paths = ['front', 'gone', 'front'].map((name) => ({ path: '/', pathType: 'Prefix', backend: backend(name) }));
await Promise.all([
  make(SERVICES, 'front', { spec: { ports, selector: { app: 'web', tier: 'front' } } }),
  make(SERVICES, 'manual', { spec: { ports } }),
  make(SERVICES, 'alias', { spec: { type: 'ExternalName', externalName: 'a.example.com', selector: { app: 'web' } } }),
  make(SERVICES, 'gone', { spec: { ports } }, { namespace: other }),
  make(INGRESSES, 'shop', { spec: { defaultBackend: backend('manual'), rules: [{ http: { paths } }] } }),
  make(CLAIMS, 'data', { spec: claimSpec }),
  make(CLAIMS, 'db-0-tmp', { spec: claimSpec }, { owner: dbPod }),
  make(SECRETS, 'password', { stringData: { password: 'hunter2' } }, { owner: web }),
]);

const names = (list) => (list.items ?? list).map(({ name }) => name);
const about = (field, name, selection) =>
  `{ it: ${field}(namespace: "${namespace}", name: "${name}") { it: ${selection} } }`;
const related = async (client, field, name, relation) =>
  names(
    (
      await client.data(
        about(field, name, relation.startsWith('_') ? `${relation} { name }` : `${relation} { items { name } }`),
      )
    ).it.it,
  );

test.each([
  ['deployment', 'web', 'pods', ['web-new-1', 'web-old-1']],
  ['deployment', 'web', 'pods(live: true, search: "OLD")', ['web-old-1']],
  ['deployment', 'web', 'replicaSets', ['web-new', 'web-old']],
  ['replicaSet', 'web-new', 'pods', ['web-new-1']],
  ['statefulSet', 'db', 'pods', ['db-0']],
  ['daemonSet', 'agent', 'pods', ['agent-1']],
  ['cronJob', 'nightly', 'jobs', ['nightly-1']],
  ['service', 'front', 'pods', ['twin-new-1', 'web-new-1']],
  ['service', 'manual', 'pods', []],
  ['service', 'alias', 'pods', []],
  ['ingress', 'shop', 'services', ['front', 'manual']],
  ['persistentVolumeClaim', 'data', 'pods', ['db-0']],
  ['persistentVolumeClaim', 'db-0-tmp', 'pods', ['db-0']],
  ['deployment', 'web', '_owned(resource: "pods")', ['of-settings', 'web-new-1', 'web-old-1']],
  ['deployment', 'web', '_owned(resource: "replicasets.apps")', ['web-new', 'web-old']],
  ['deployment', 'web', '_owned(resource: "secrets")', ['password']],
  ['deployment', 'web', '_owned(resource: "nodes")', []],
  ['cronJob', 'nightly', '_owned(resource: "pods")', ['nightly-1-1']],
  ['statefulSet', 'db', '_owned(resource: "persistentvolumeclaims")', ['db-0-tmp']],
])('%s %s: %s', async (field, name, relation, expected) => {
  await expect.poll(() => related(gateway, field, name, relation)).toEqual(expected);
});

test('_owned names a kind that is not served, and ends on a circle of owners', async () => {
  const { errors } = await gateway.graphql(about('deployment', 'web', '_owned(resource: "widgets") { name }'));
  expect(errors).toMatchObject([
    { message: expect.stringContaining('"widgets"'), extensions: { code: 'BAD_USER_INPUT' } },
  ]);

  const hen = await make(CONFIGMAPS, 'hen', {});
  const { metadata } = await make(CONFIGMAPS, 'egg', {}, { owner: hen });
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'egg', uid: metadata.uid }];
  await cluster.patch(CONFIGMAPS, hen.metadata, { metadata: { ownerReferences } });
  await expect.poll(() => related(gateway, 'configMap', 'hen', '_owned(resource: "configmaps")')).toEqual(['egg']);
});

test("a pod's workload is the controller that a person would name", async () => {
  const { pods } = await gateway.data(
    `{ pods(namespace: "${namespace}", labelSelector: "app!=none") { items { name workload } } }`,
  );
  expect(Object.fromEntries(pods.items.map(Object.values))).toEqual({
    'agent-1': 'DaemonSet/agent',
    'db-0': 'StatefulSet/db',
    'nightly-1-1': 'Job/nightly-1',
    'twin-new-1': 'Deployment/twin',
    'web-bare-1': 'ReplicaSet/web-bare',
    'web-new-1': 'Deployment/web',
    'web-old-1': 'Deployment/web',
  });
});

test('without ReplicaSets served, a Deployment has no replicaSets and still has its pods', async () => {
  const few = await gatewayOn(cluster, { resources: ['deployments.apps'] });
  expect(await related(few, 'deployment', 'web', 'pods')).toEqual(['web-new-1', 'web-old-1']);
  expect(await related(few, 'deployment', 'web', '_owned(resource: "pods")')).toEqual(['web-new-1', 'web-old-1']);
  const { errors } = await few.graphql(about('deployment', 'web', 'replicaSets { totalCount }'));
  expect(errors[0].message).toContain('Cannot query field "replicaSets"');
});

test("an Event's subject is the object that it is about, and not a later one of that name", async () => {
  const aboutPod = { apiVersion: 'v1', kind: 'Pod', namespace, name: 'web-new-1' };
  const subjects = {
    a: { ...aboutPod, uid: webPod.metadata.uid },
    b: { ...aboutPod, uid: crypto.randomUUID() },
    c: { apiVersion: 'apps/v1beta2', kind: 'Deployment', namespace, name: 'web' },
    d: { kind: 'Node', namespace, name: nodeName, uid: nodeName },
    e: { apiVersion: 'a.test/v1', kind: 'Widget', namespace, name: 'web' },
    f: { kind: 'Pod', namespace },
    g: { ...aboutPod, name: '../secrets/password' },
  };
  for (const [name, involvedObject] of Object.entries(subjects))
    await make(EVENTS, name, { involvedObject, reason: 'Test' });
  const query = `{ events(namespace: "${namespace}", where: { reason: { eq: "Test" } }) { items { subject { kind } } } }`;
  await expect
    .poll(async () => (await gateway.data(query)).events.items.map(({ subject }) => subject?.kind))
    .toEqual(['Pod', undefined, 'Deployment', 'Node', undefined, undefined, undefined]);
});

test('live queries follow a relation through each of its steps', async () => {
  const query = `subscription { deployment(namespace: "${namespace}", name: "twin") { pods { totalCount } _owned(resource: "pods") { name } } }`;
  const subscription = gateway.subscribe('ws', query);
  const counts = async () => {
    const { pods, _owned } = subscription.messages.at(-1)?.data.deployment ?? {};
    return [pods?.totalCount, _owned?.length];
  };
  await expect.poll(counts).toEqual([1, 1]);
  const ownerReferences = ofTwin.metadata.ownerReferences;
  await cluster.patch(REPLICA_SETS, bare.metadata, { metadata: { ownerReferences } });
  await expect.poll(counts).toEqual([2, 2]);
  await cluster.patch(REPLICA_SETS, bare.metadata, { metadata: { ownerReferences: null } });
  await expect.poll(counts).toEqual([1, 1]);
});

describe('a caller who may read all Nodes, but pods in one namespace only', async () => {
  const { token, grant } = await cluster.user();
  const verbs = ['get', 'list', 'watch'];
  await Promise.all([
    grant([{ resources: ['nodes'], verbs }]),
    grant([{ resources: ['pods', 'deployments', 'replicasets', 'services'], verbs }], namespace),
    grant([{ resources: ['secrets'], resourceNames: ['unrelated'], verbs }], namespace),
  ]);
  const caller = gateway.as(token);
  const node = `nodes(fieldSelector: "metadata.name=${nodeName}"`;
  const password = 'path: "data.password"';

  test.each([
    `${node}) { items { podCount } }`,
    `${node}) { items { pods { totalCount } } }`,
    `${node}) { items { _owned(resource: "pods") { name } } }`,
    `${node}, where: { cpuRequested: { gt: 2 } }) { totalCount }`,
    `${node}, orderBy: [{ field: MEMORY_REQUESTED_RATIO }]) { edges { cursor } }`,
    `${node}) { sum(field: CPU_REQUESTED) }`,
    `${node}) { groupBy(field: POD_COUNT) { value } }`,
    'pods(search: "impostor") { totalCount }',
    `secrets(namespace: "${namespace}", where: { _path: { ${password}, text: { startsWith: "a" } } }) { totalCount }`,
    `secrets(namespace: "${namespace}", orderBy: [{ ${password} }]) { pageInfo { endCursor } }`,
    `secrets(namespace: "${namespace}") { groupBy(${password}) { value } }`,
    `deployment(namespace: "${namespace}", name: "web") { _owned(resource: "secrets") { raw } }`,
  ])('is refused %s', async (selection) => {
    // The administrator asks first, so that anything the gateway keeps is there to be leaked.
    for (const _ of [1, 2]) await gateway.data(`{ ${selection} }`);
    expect((await caller.graphql(`{ ${selection} }`)).codes).toEqual(['FORBIDDEN']);
  });

  test('counts, groups and adds only what it may read', async () => {
    const query = `{ pods(onlyPermitted: true, search: "${nodeName} tier=front") {
      totalCount groupBy(path: "metadata.namespace") { value } sum(path: "spec.containers.resources.requests.cpu")
    } }`;
    expect((await gateway.data(query)).pods).toMatchObject({ totalCount: 4, sum: 1 });
    expect((await caller.data(query)).pods).toEqual({ totalCount: 3, groupBy: [{ value: namespace }], sum: 0.75 });
    const secrets = `{ secrets(namespace: "${namespace}", fieldSelector: "metadata.name=unrelated") { groupBy(${password}) { value } } }`;
    expect((await caller.data(secrets)).secrets.groupBy).toEqual([]);
  });

  test('gets in REST no load of a Node, unless it names one, and then null', async () => {
    const row = async (client, fields = '') =>
      (await client.rest('GET', `/v1/nodes?where.name=${nodeName}${fields}`)).json.items[0];
    expect(Object.keys(await row(gateway)).filter((name) => /podCount|Requested/.test(name))).toEqual([]);
    const load = '&fields=podCount,cpuRequested,cpuRequestedRatio';
    expect(await row(gateway, load)).toEqual({ podCount: 9, cpuRequested: 2.25, cpuRequestedRatio: 2.25 / 4 });
    expect(await row(caller, load)).toEqual({ podCount: null, cpuRequested: null, cpuRequestedRatio: null });
  });

  test('does not learn of what lies behind a kind that it may not list', async () => {
    expect(await related(caller, 'deployment', 'web', '_owned(resource: "pods")')).toEqual(['web-new-1', 'web-old-1']);
  });
});

test("without the right to list ReplicaSets, a Deployment's pods are refused rather than none", async () => {
  const { token, grant } = await cluster.user();
  await grant([{ resources: ['pods', 'deployments'], verbs: ['get', 'list'] }], namespace);
  for (const selection of ['pods { totalCount }', '_owned(resource: "pods") { name }']) {
    const { errors } = await gateway.as(token).graphql(about('deployment', 'web', selection));
    expect(errors).toMatchObject([
      { message: expect.stringContaining('replicasets.apps'), extensions: { code: 'FORBIDDEN' } },
    ]);
  }
});

test('relations count against the work limit', async () => {
  const tight = await gatewayOn(cluster, { resources: served.map(resourceName), limits: { maxWork: 2000 } });
  const nested = (depth) => (depth ? `pods { items { node { ${nested(depth - 1)} } } }` : 'name');
  const owned = Array.from({ length: 100 }, (_, index) => `a${index}: _owned(resource: "pods") { name }`).join(' ');
  expect((await tight.graphql(about('service', 'front', nested(1)))).codes).toEqual([]);
  expect((await tight.graphql(about('service', 'front', nested(5)))).codes).toEqual(['LIMIT_EXCEEDED']);
  expect((await tight.graphql(about('deployment', 'web', `name ${owned}`))).codes).toEqual(['LIMIT_EXCEEDED']);
});
