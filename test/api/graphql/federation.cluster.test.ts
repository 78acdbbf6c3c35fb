import { readFileSync } from 'node:fs';
import { composeServices } from '@apollo/composition';
import { ApolloGateway, LocalGraphQLDataSource, RemoteGraphQLDataSource } from '@apollo/gateway';
import { ApolloServer } from '@apollo/server';
import { buildSchema, parse } from 'graphql';
import { createClient } from 'graphql-ws';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { startGateway } from '../../../src/gateway/gateway.ts';
import { NODES, SECRETS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { fleetOf } from '../../support/fleet.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob, aNode } from '../../support/objects.ts';
import { eventually } from '../../support/waiting.ts';

const CONFIG_MAPS = ref('v1', 'ConfigMap', 'configmaps');

const cluster = sharedCluster();
const [name, mine, theirs] = [unique('node'), await cluster.namespace(), await cluster.namespace()];
await cluster.create(NODES, aNode(name));
afterAll(() => cluster.delete(NODES, { name }));
const [own, other] = await Promise.all([mine, theirs].map((each) => cluster.create(GITJOBS, aGitJob(each, 'site'))));
const fleet = await fleetOf({ east: cluster, west: cluster });
const gateway = await gatewayOn(cluster, {
  ...fleet.options,
  subgraph: 'K8s',
  resources: ['secrets', 'configmaps'],
  shareTokens: true,
});
const user = await cluster.user();
await user.grant([{ verbs: ['get', 'patch'], resources: ['gitjobs'] }], mine);

const ask = async (query, variables, client = gateway) =>
  (await client.rest('POST', '/subgraph', { body: { query, variables } })).json;
const entities = (representations, client) =>
  ask(
    'query($all: [_Any!]!) { _entities(representations: $all) { ... on K8sResource { id name } } }',
    { all: representations },
    client,
  );

/** A company's own graph, with the names that kubegate's would clash with. */
const COMPANY = `
  interface Node { id: ID! }
  type PageInfo { total: Int }
  type Team implements Node { id: ID! machine: K8sNode deployer: K8sGitJob settings: K8sConfigMap }
  type Query { node(id: ID!): Node nodes: [Node] pageInfo: PageInfo }`;
const [DOCUMENTED_KEYS] = /^type K8sNode @key.*\ntype K8sGitJob @key.*/m.exec(readFileSync('docs/clients.md', 'utf8'));
const STUBS = `${DOCUMENTED_KEYS} type K8sConfigMap @key(fields: "id", resolvable: false) { id: ID! }`;
const composed = composeServices([
  {
    name: 'k8s',
    url: `${gateway.url}/subgraph`,
    typeDefs: parse((await ask('{ _service { sdl } }')).data._service.sdl),
  },
  {
    name: 'company',
    url: 'local',
    typeDefs: parse(`
      extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key"]) ${COMPANY}
      ${STUBS}`),
  },
]);

/** Apollo's libraries stop this process for seconds at a time, so the gateway in it may have missed a probe's answer. */
const clustersAnswer = () =>
  eventually(async () =>
    expect((await gateway.data('{ clusters { reachable } }')).clusters).toEqual([
      { reachable: true },
      { reachable: true },
    ]),
  );
await clustersAnswer();

/** Apollo's gateway over both graphs, where the company's has these teams. It counts its requests to kubegate. */
async function routerWith(teams) {
  expect(composed.errors).toBeUndefined();
  const company = buildSchema(COMPANY + STUBS.replaceAll(/@key\(.*?\)/g, ''));
  const { node, nodes } = company.getQueryType().getFields();
  nodes.resolve = () => teams.map((team) => ({ __typename: 'Team', ...team }));
  node.resolve = (_, { id }) => nodes.resolve().find((team) => team.id === id);
  const requests = [];
  function willSendRequest({ request, context }) {
    requests.push(request);
    request.http.headers.set('authorization', `Bearer ${context.token}`);
  }
  const router = new ApolloServer({
    gateway: new ApolloGateway({
      supergraphSdl: composed.supergraphSdl,
      buildService: ({ url }) =>
        url === 'local' ? new LocalGraphQLDataSource(company) : new RemoteGraphQLDataSource({ url, willSendRequest }),
    }),
  });
  await router.start();
  onTestFinished(() => router.stop());
  await clustersAnswer();
  const send = async (query, token) =>
    (await router.executeOperation({ query }, { contextValue: { token } })).body.singleResult;
  return { send, requests };
}

/** The paths of the requests that the home cluster gets with this token from now on. */
function requestsWith(token) {
  const paths = [];
  fleet.proxies.east.intercept = (call) => void (call.token === token && paths.push(call.path));
  onTestFinished(() => {
    fleet.proxies.east.intercept = undefined;
  });
  return paths;
}

test('a federation gateway answers a query and a mutation through both graphs, under the token of the caller', async () => {
  const { send } = await routerWith([
    { id: 't', machine: { _cluster: 'west', name }, deployer: { id: own.metadata.uid } },
  ]);
  const query = '{ node(id: "t") { ... on Team { machine { id kind } deployer { namespace name } } } }';
  const deployer = { namespace: mine, name: 'site' };
  expect(await send(query, cluster.tokens.admin)).toMatchObject({
    data: { node: { machine: { id: expect.stringMatching(/^west\//), kind: 'Node' }, deployer } },
  });
  expect(await send(query, user.token)).toMatchObject({
    data: { node: { machine: null, deployer } },
    errors: [{ extensions: { code: 'FORBIDDEN' } }],
  });

  const patch = (namespace) =>
    `mutation { k8sPatchGitJob(namespace: "${namespace}", name: "site", patch: { metadata: { labels: { by: "router" } } }) { metadata { labels } } }`;
  expect((await send(patch(mine), user.token)).data.k8sPatchGitJob.metadata.labels).toMatchObject({ by: 'router' });
  expect((await send(patch(theirs), user.token)).errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);
});

test('an entity that may not be got is the same error whether or not it exists', async () => {
  const __typename = 'K8sGitJob';
  const byKey = (each) => ({ __typename, _cluster: 'east', namespace: theirs, name: each });
  const asked = [
    { __typename, id: other.metadata.uid },
    { __typename, id: 'no-such-uid' },
    byKey('site'),
    byKey('none'),
  ];
  const { data, errors } = await entities(
    [...asked, { __typename, id: `west/${own.metadata.uid}` }],
    gateway.as(user.token),
  );
  expect(data._entities).toEqual([null, null, null, null, { id: `west/${own.metadata.uid}`, name: 'site' }]);
  const messages = errors.toSorted((a, b) => a.path[1] - b.path[1]).map(({ message }) => message);
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(Array(4).fill('FORBIDDEN'));
  expect([messages[0], messages[2].replace('site', 'none')]).toEqual([messages[1], messages[3]]);
  const found = { id: other.metadata.uid, name: 'site' };
  expect(await entities(asked)).toEqual({ data: { _entities: [found, null, found, null] } });
});

test('100 entities are one request of the gateway, and a few reviews for the API server', async () => {
  const namespace = await cluster.namespace();
  const names = Array.from({ length: 100 }, (_, n) => `team-${n}`);
  const stored = await Promise.all(
    names.map((each) => cluster.create(CONFIG_MAPS, { metadata: { namespace, name: each } })),
  );
  const count = `{ configMaps(namespace: "${namespace}", search: "team-") { totalCount } }`;
  await expect.poll(() => gateway.data(count)).toEqual({ configMaps: { totalCount: 100 } });
  const tenant = await cluster.user();
  await tenant.grant([{ verbs: ['get', 'list'], resources: ['configmaps'] }], namespace);
  await ask('{ __typename }', {}, gateway.as(tenant.token));
  const { send, requests } = await routerWith(
    stored.map(({ metadata: { uid } }) => ({ id: uid, settings: { id: uid } })),
  );

  const paths = requestsWith(tenant.token);
  const { data } = await send('{ nodes { ... on Team { settings { name } } } }', tenant.token);
  expect(data.nodes.map(({ settings }) => settings?.name)).toEqual(names);
  const byKey = names.map((each) => ({ __typename: 'K8sConfigMap', _cluster: 'east', namespace, name: each }));
  expect((await entities(byKey, gateway.as(tenant.token))).data._entities.map((each) => each?.name)).toEqual(names);
  expect(requests).toHaveLength(1);
  expect(paths.filter((path) => path.includes('/configmaps'))).toEqual([]);
  expect(paths.length).toBeLessThan(names.length / 5);
});

test('the ids of a kind that is read live cost one list, as the caller', async () => {
  const { metadata } = await cluster.create(SECRETS, { metadata: { namespace: mine, name: 'token' } });
  const reader = await cluster.user();
  await reader.grant([{ verbs: ['get', 'list'], resources: ['secrets'] }]);
  const paths = requestsWith(reader.token);
  const asked = ['no-such-uid', metadata.uid].map((id) => ({ __typename: 'K8sSecret', id }));
  expect(await entities(asked, gateway.as(reader.token))).toEqual({
    data: { _entities: [null, { id: metadata.uid, name: 'token' }] },
  });
  expect(paths.filter((path) => path.includes('/secrets'))).toHaveLength(1);
  const refusal = { message: expect.stringContaining('cannot list resource "secrets"') };
  expect((await entities(asked, gateway.as(user.token))).errors).toMatchObject([refusal, refusal]);
});

test('an entity of a cluster that is not served is an error, by either key', async () => {
  const { errors } = await entities([
    { __typename: 'K8sGitJob', id: `north/${own.metadata.uid}` },
    { __typename: 'K8sNode', _cluster: 'north', name },
  ]);
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(['NOT_FOUND', 'NOT_FOUND']);
});

test.each([
  ['text', 'needs __typename'],
  [{ id: 'a' }, 'needs __typename'],
  [{ __typename: 'Node', id: 'a' }, '"Node" is not an entity'],
  [{ __typename: 'K8sPod' }, 'needs id, or _cluster, namespace and name'],
  [{ __typename: 'K8sPod', name: 'a' }, 'needs namespace'],
  [{ __typename: 'K8sPod', id: 7 }, 'needs id, as a string'],
])('the representation %j is a clear error', async (representation, message) => {
  expect((await entities([representation])).errors).toMatchObject([
    { message: expect.stringContaining(message), path: ['_entities', 0], extensions: { code: 'BAD_USER_INPUT' } },
  ]);
});

test('entities and the schema count against the limits', async () => {
  const { errors } = await entities(Array(10_001).fill({ __typename: 'K8sNode', name }));
  expect(errors).toMatchObject([{ message: expect.stringContaining('--max-items') }]);
  const aliases = Array.from({ length: 1000 }, (_, n) => `a${n}: sdl`).join(' ');
  expect((await ask(`{ _service { ${aliases} } }`)).errors).toMatchObject([{ extensions: { code: 'LIMIT_EXCEEDED' } }]);
});

test('each endpoint answers by its own names, subscriptions included', async () => {
  const page = 'query($name: String) { k8sNodes(where: { name: { eq: $name } }) { items { __typename name } } }';
  expect((await ask(page, { name })).data.k8sNodes.items).toEqual([{ __typename: 'K8sNode', name }]);
  const { json } = await gateway.rest('POST', '/clusters/west/subgraph', {
    body: {
      query: `{ k8sObjects(resources: ["nodes"], where: { name: { eq: "${name}" } }) { items { __typename _cluster } } }`,
    },
  });
  expect(json.data.k8sObjects.items).toEqual([{ __typename: 'K8sNode', _cluster: 'west' }]);
  expect((await gateway.graphql(page, { name })).codes).toContain('GRAPHQL_VALIDATION_FAILED');
  const query = `subscription { k8sNode(name: "${name}") { __typename } }`;
  const connectionParams = { authorization: `Bearer ${gateway.token}` };
  const socket = createClient({ url: `${gateway.url}/subgraph`, webSocketImpl: WebSocket, connectionParams });
  onTestFinished(() => socket.dispose());
  expect((await socket.iterate({ query }).next()).value).toEqual({ data: { k8sNode: { __typename: 'K8sNode' } } });
  await expect(gateway.subscribe('ws', query).next()).rejects.toThrow('It has ended.');
  const refused = await gateway.as(undefined).rest('POST', '/subgraph', { body: { query: '{ _service { sdl } }' } });
  expect([refused.status, refused.json.errors[0].extensions.code]).toEqual([401, 'UNAUTHENTICATED']);
});

test.each(['', '8s', 'K8s-', '__K'])('the prefix "%s" stops the start', async (subgraph) => {
  await expect(startGateway({ kubeconfig: cluster.kubeconfig, port: 0, subgraph })).rejects.toThrow(
    '--subgraph takes a prefix',
  );
});
