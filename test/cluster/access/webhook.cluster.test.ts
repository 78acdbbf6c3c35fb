// A real API server that asks a webhook before RBAC. Unlike RBAC, a webhook can allow a kind and deny a part of it.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { resourcePath } from '../../../src/cluster/connection/paths.ts';
import { NAMESPACES, NODES, PODS } from '../../../src/kube/builtins.ts';
import { kubeconfigText } from '../../../src/sandbox/controlPlane.ts';
import { ownCluster, ref } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aNode, aPod } from '../../support/objects.ts';
import { scratchFolders } from '../../support/scratch.ts';

/** By user: true allows, false denies, and undefined leaves it to RBAC, which lets `bound` get everything. */
const POLICIES = {
  notPayroll: ({ verb, namespace }) => verb === 'get' && namespace !== 'payroll',
  notOneName: ({ verb, name }) => verb === 'get' && !['b', 'node-0'].includes(name),
  bound: ({ namespace }) => (namespace === 'payroll' ? false : undefined),
  listsToo: ({ verb, namespace }) => verb === 'list' || (verb === 'get' && namespace !== 'payroll'),
  onlyInNamespaces: ({ namespace }) => Boolean(namespace),
};
const webhook = createServer(async (request, response) => {
  const review = await json(request);
  const said = review.spec.resourceAttributes?.resource.startsWith('self')
    ? undefined
    : POLICIES[review.spec.user]?.(review.spec.resourceAttributes ?? {});
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ ...review, status: { allowed: said === true, denied: said === false } }));
});
await once(webhook.listen(0, '127.0.0.1'), 'listening');
afterAll(() => webhook.close().closeAllConnections());
const configFile = join(scratchFolders()({}), 'webhook');
writeFileSync(configFile, kubeconfigText({ server: `http://127.0.0.1:${webhook.address().port}` }, {}));

const cluster = await ownCluster({
  gitJobs: false,
  controllerManager: false,
  users: Object.keys(POLICIES),
  apiServerFlags: {
    'authorization-mode': 'Webhook,RBAC',
    'authorization-webhook-config-file': configFile,
    'authorization-webhook-version': 'v1',
    'disable-admission-plugins': 'ServiceAccount',
  },
});
const RBAC = 'rbac.authorization.k8s.io';
await cluster.create(ref(`${RBAC}/v1`, 'ClusterRole', 'clusterroles', false), {
  metadata: { name: 'get' },
  rules: [{ apiGroups: [''], resources: ['*'], verbs: ['get'] }],
});
await cluster.create(ref(`${RBAC}/v1`, 'ClusterRoleBinding', 'clusterrolebindings', false), {
  metadata: { name: 'get' },
  roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'get' },
  subjects: [{ kind: 'User', name: 'bound' }],
});
const PLACES = ['payroll', 'shop'];
for (const namespace of PLACES) {
  await cluster.create(NAMESPACES, { metadata: { name: namespace } });
  for (const name of ['a', 'b']) await cluster.create(PODS, aPod(namespace, name));
}
const NODE_NAMES = Array.from({ length: 30 }, (_, at) => `node-${at}`);
await Promise.all(NODE_NAMES.map((name) => cluster.create(NODES, aNode(name))));
const gateway = await gatewayOn(cluster, { limits: { maxNameReviews: 25 } });
const as = (user) => gateway.as(cluster.tokens[user]);

const READS = [
  ...PLACES.flatMap((namespace) => [
    [PODS, { namespace }, `pods(namespace: "${namespace}") { totalCount }`],
    [NAMESPACES, { name: namespace }, `namespace(name: "${namespace}") { name }`],
    ...['a', 'b'].map((name) => [PODS, { namespace, name }, `pod(namespace: "${namespace}", name: "${name}") { id }`]),
  ]),
  [PODS, {}, 'pods { totalCount }'],
  ...['node-0', 'node-1'].map((name) => [NODES, { name }, `node(name: "${name}") { name }`]),
];

test.each(Object.keys(POLICIES))('%s is refused what the API server refuses', async (user) => {
  const outcomes = new Set();
  for (const [kind, key, selection] of READS) {
    const path = resourcePath(kind, key);
    const refused = await cluster
      .as(cluster.tokens[user])
      .json({ path })
      .then(
        () => false,
        (error) => error.code === 'FORBIDDEN',
      );
    outcomes.add(refused);
    // The administrator's answers are kept for whoever passes the same checks.
    for (const _ of [1, 2]) await Promise.all([gateway.data(`{ ${selection} }`), gateway.rest('GET', path.slice(4))]);
    expect((await as(user).graphql(`{ ${selection} }`)).codes, selection).toEqual(refused ? ['FORBIDDEN'] : []);
    expect((await as(user).rest('GET', path.slice('/api'.length))).status, path).toBe(refused ? 403 : 200);
  }
  expect(outcomes.size).toBe(2);
});

test('many gets need no review each from a caller who could list them, and from no other', async () => {
  const query = `{ ${NODE_NAMES.toReversed().map((name, at) => `n${at}: node(name: "${name}") { name }`)} }`;
  expect((await as('listsToo').graphql(query)).codes).toEqual([]);
  const { data, codes } = await as('notOneName').graphql(query);
  expect([data.n0, data.n29, codes.at(-1)]).toEqual([{ name: 'node-29' }, null, 'LIMIT_EXCEEDED']);
});

test('viewer.namespaces leaves out one that is denied, and names none to a caller who is let into any', async () => {
  const namespaces = async (user) =>
    (await as(user).rest('GET', '/v1/viewer?resource=pods&verb=get')).json.namespaces.filter((name) =>
      PLACES.includes(name),
    );
  expect(await namespaces('listsToo')).toEqual(['shop']);
  expect(await namespaces('onlyInNamespaces')).toEqual([]);
});
