import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApolloClient, ApolloLink, gql, HttpLink, InMemoryCache } from '@apollo/client';
import { PersistedQueryLink } from '@apollo/client/link/persisted-queries';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import { Client, fetchExchange } from '@urql/core';
import { cacheExchange } from '@urql/exchange-graphcache';
import { buildClientSchema, getIntrospectionQuery, isScalarType, isSpecifiedScalarType, validateSchema } from 'graphql';
import { auditServer } from 'graphql-http';
import { createClient } from 'graphql-ws';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { NODES } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { kubeconfigOf } from '../../../src/sandbox/kubeconfig.ts';
import { runCli } from '../../support/cli.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob, aNode } from '../../support/objects.ts';

const cluster = sharedCluster();
const [name, namespace] = [unique('node'), await cluster.namespace()];
await cluster.create(
  NODES,
  aNode(
    name,
    { team: name },
    {
      capacity: { cpu: '4' },
      nodeInfo: { kubeletVersion: 'v1.34.3', osImage: 'Linux' },
      conditions: [{ type: 'Ready', status: 'True', reason: 'KubeletReady' }],
    },
  ),
);
await cluster.create(GITJOBS, aGitJob(namespace, 'site'));
const gateway = await gatewayOn(cluster, { auth: 'kubeconfig' });
const uri = `${gateway.url}/graphql`;
const [json, module, urqlModule] = await Promise.all(
  ['--apollo', '--apollo-module', '--urql-module'].map(
    async (flag) => (await runCli(['schema', flag, '--kubeconfig', cluster.kubeconfig])).stdout,
  ),
);
const exportOf = async (text) => (await import(`data:text/javascript;base64,${btoa(text)}`)).default;
const OPTIONS = { json: JSON.parse(json), module: await exportOf(module) };

function apolloClient({ links = [], options = 'json' } = {}) {
  const socket = createClient({ url: uri, webSocketImpl: WebSocket });
  onTestFinished(() => socket.dispose());
  const requests = [];
  const recording = (url, init) => {
    requests.push(init.body ?? url);
    return fetch(url, init);
  };
  const link = ApolloLink.split(
    ({ operationType }) => operationType === 'subscription',
    new GraphQLWsLink(socket),
    ApolloLink.from([...links, new HttpLink({ uri, fetch: recording })]),
  );
  return { client: new ApolloClient({ link, cache: new InMemoryCache(OPTIONS[options]) }), requests };
}

test.each([
  ['json', 'type status reason'],
  // Only the module can join two selections of one list's items.
  ['module', 'type reason'],
])(
  'in Apollo Client, with the %s options, a detail query does not evict a list’s fields',
  async (options, condition) => {
    const { client, requests } = apolloClient({ options });
    const list = gql`{ nodes(labelSelector: "team=${name}") { items { id metadata { labels }
    status { capacity nodeInfo { kubeletVersion } conditions { type status } } } } }`;
    const { data } = await client.query({ query: list });
    const detail = gql`{ node(name: "${name}") { id ... on Resource { kind } metadata { uid }
    status { nodeInfo { osImage } conditions { ${condition} } } } }`;
    expect((await client.query({ query: detail })).data.node).toMatchObject({
      kind: 'Node',
      status: { nodeInfo: { osImage: 'Linux' } },
    });
    expect((await client.query({ query: list })).data).toEqual(data);
    await client.query({ query: detail });
    expect(requests).toHaveLength(2);
  },
);

test('in Apollo Client, a list that has changed is replaced, not mixed with the old one', async () => {
  const { client } = apolloClient({ options: 'module' });
  const other = unique('node');
  const conditions = ['A', 'B'].map((type) => ({ type, status: 'True', reason: `Why${type}` }));
  const read = async (fields) =>
    (
      await client.query({
        query: gql`{ node(name: "${other}", live: true) { id status { conditions { type ${fields} } } } }`,
      })
    ).data.node.status.conditions;
  await cluster.create(NODES, aNode(other, {}, { conditions }));
  await read('reason');
  await cluster.patch(NODES, { name: other }, { status: { conditions: conditions.toReversed() } }, 'status');
  await read('status');
  expect(await read('reason')).toMatchObject([
    { type: 'B', reason: 'WhyB' },
    { type: 'A', reason: 'WhyA' },
  ]);
});

test.each([
  ['items', 'items { id name }', ({ items }) => items.map(({ name }) => name)],
  ['edges', 'edges { cursor node { id name } }', ({ edges }) => edges.map(({ node }) => node.name)],
])('in Apollo Client, fetchMore appends %s, and a page can still be asked for alone', async (_, selection, names) => {
  const { client } = apolloClient({ options: 'module' });
  const home = await cluster.namespace();
  for (const each of 'abcde') await cluster.create(GITJOBS, aGitJob(home, each));
  const query = gql`query($after: String, $not: String) {
    gitJobs(namespace: "${home}", live: true, first: 2, after: $after, where: { name: { ne: $not } }) {
      totalCount ${selection} pageInfo { hasNextPage endCursor } } }`;
  const watched = client.watchQuery({ query, variables: { not: 'z' } });
  let list = null;
  const watching = watched.subscribe(({ data }) => {
    list = data?.gitJobs;
  });
  onTestFinished(() => watching.unsubscribe());
  const shown = () => list && names(list).join('');

  await expect.poll(shown).toBe('ab');
  const second = list.pageInfo.endCursor;
  for (const expected of ['abcd', 'abcde']) {
    await watched.fetchMore({ variables: { after: list.pageInfo.endCursor } });
    await expect.poll(shown).toBe(expected);
  }
  expect(list).toMatchObject({ totalCount: 5, pageInfo: { hasNextPage: false } });
  const alone = await client.query({ query, variables: { not: 'c', after: second } });
  expect(names(alone.data.gitJobs)).toEqual(['d', 'e']);

  await cluster.delete(GITJOBS, { namespace: home, name: 'a' });
  await watched.refetch();
  await expect.poll(shown).toBe('bc');
});

test('in Apollo Client, a joined list starts where its first page does, and names what any page skipped', () => {
  const cache = new InMemoryCache(OPTIONS.module);
  const query = gql`query($after: String) { objects(resources: ["all"], after: $after) {
    items { id } skipped { cluster resource } pageInfo { startCursor endCursor hasPreviousPage } } }`;
  const store = (after, id, ...skipped) => {
    const objects = {
      __typename: 'ResourceConnection',
      items: [{ __typename: 'Node', id }],
      skipped: skipped.map(([cluster, resource]) => ({ __typename: 'SkippedCluster', cluster, resource })),
      pageInfo: { __typename: 'PageInfo', startCursor: id, endCursor: id, hasPreviousPage: after !== undefined },
    };
    cache.writeQuery({ query, variables: { after }, data: { objects } });
  };
  store(undefined, 'a', ['dev', 'nodes'], ['dev', 'pods']);
  store('a', 'b', ['dev', 'pods'], ['staging', 'pods']);
  const { skipped, pageInfo } = cache.readQuery({ query }).objects;
  expect(skipped.map(({ cluster, resource }) => `${cluster} ${resource}`)).toEqual([
    'dev nodes',
    'dev pods',
    'staging pods',
  ]);
  expect(pageInfo).toMatchObject({ startCursor: 'a', endCursor: 'b', hasPreviousPage: false });
});

test("urql's cache warns of no type with the printed options, and answers from what it holds", async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const clientWith = (options) => new Client({ url: uri, exchanges: [cacheExchange(options), fetchExchange] });
  const query = `{ objects(resources: ["gitjobs"], namespace: "${namespace}") {
    pageInfo { hasNextPage } items { id metadata { name } ... on GitJob { spec { git { repo } } } } } }`;
  const client = clientWith(await exportOf(urqlModule));
  const { data } = await client.query(query, {});
  expect(data.objects.items).toMatchObject([
    { metadata: { name: 'site' }, spec: { git: { repo: expect.any(String) } } },
  ]);
  expect((await client.query(query, {}, { requestPolicy: 'cache-only' })).data).toEqual(data);
  expect(warn.mock.calls).toEqual([]);
  await clientWith({}).query(query, {});
  expect(warn.mock.calls.join()).toContain('Invalid key');
});

test('in Apollo Client, objects of two clusters stay apart although their uids are equal', async () => {
  // Two contexts of one control plane look like a cluster and its restored copy.
  const entries = {
    cluster: { server: cluster.server, 'certificate-authority': cluster.certFile },
    user: { token: cluster.tokens.admin },
  };
  const kubeconfig = join(cluster.folder, unique('twins'));
  writeFileSync(kubeconfig, kubeconfigOf({ original: entries, copy: entries }));
  const twins = await gatewayOn(cluster, { auth: 'kubeconfig', kubeconfig, clusters: ['all'] });
  const link = new HttpLink({ uri: `${twins.url}/graphql` });
  const client = new ApolloClient({ link, cache: new InMemoryCache(OPTIONS.module) });
  const query = gql`query($after: String) { nodes(clusters: ["*"], labelSelector: "team=${name}", first: 1, after: $after) {
    items { id _cluster metadata { uid } } pageInfo { endCursor } } }`;
  const { data } = await client.query({ query });
  await client.watchQuery({ query }).fetchMore({ variables: { after: data.nodes.pageInfo.endCursor } });
  await client.query({ query: gql`{ node(name: "${name}", cluster: "copy") { id _cluster metadata { name } } }` });

  const { uid } = (await cluster.get(NODES, { name })).metadata;
  expect(client.readQuery({ query }).nodes.items).toMatchObject([
    { _cluster: 'copy', metadata: { uid } },
    { _cluster: 'original', metadata: { uid } },
  ]);
});

test("the manual's mapping for GraphQL Code Generator names every scalar, as the dashboard's does", async () => {
  const schema = buildClientSchema(await gateway.data(getIntrospectionQuery()));
  const scalars = Object.values(schema.getTypeMap()).filter(
    (type) => isScalarType(type) && !isSpecifiedScalarType(type),
  );
  const [documented, used] = ['docs/clients.md', 'codegen.ts'].map(
    (path) => /^const scalars = \{(.*?)\}/ms.exec(readFileSync(path, 'utf8'))[1],
  );
  expect(documented).toBe(used);
  expect(documented.match(/\w+(?=:)/g).sort()).toEqual(scalars.map(String).sort());
});

test('in Apollo Client, subscriptions and mutations update the cached object, and a dry run does not', async () => {
  const { client } = apolloClient();
  const query = gql`{ gitJob(namespace: "${namespace}", name: "site") { id branch } }`;
  const cached = () => client.readQuery({ query }).gitJob.branch;
  const patch = (branch, dryRun) =>
    client.mutate({
      mutation: gql`mutation($patch: JSON!, $dryRun: Boolean) {
        patchGitJob(namespace: "${namespace}", name: "site", patch: $patch, dryRun: $dryRun) { id branch } }`,
      variables: { patch: { spec: { git: { branch } } }, dryRun },
    });
  await client.query({ query });
  await patch('real', false);
  expect((await patch('dry', true)).data.patchGitJob.branch).toBe('dry');
  expect(cached()).toBe('real');

  const watch = client
    .subscribe({ query: gql`subscription { watchGitJobs(namespace: "${namespace}") { upserted { id branch } } }` })
    .subscribe(() => {});
  await cluster.patch(GITJOBS, { namespace, name: 'site' }, { spec: { git: { branch: 'pushed' } } });
  await expect.poll(cached).toBe('pushed');
  watch.unsubscribe();
});

test.each([false, true])('automatic persisted queries work; by GET: %s', async (useGETForHashedQueries) => {
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const { client, requests } = apolloClient({ links: [new PersistedQueryLink({ sha256, useGETForHashedQueries })] });
  const query = gql`query By${useGETForHashedQueries ? 'Get' : 'Post'} { node(name: "${name}") { kubeletVersion } }`;
  for (let round = 0; round < 3; round++) {
    expect((await client.query({ query, fetchPolicy: 'no-cache' })).data.node.kubeletVersion).toBe('v1.34.3');
  }
  expect(requests.map((request) => request.includes('kubeletVersion'))).toEqual([false, true, false, false]);
});

test('a query cannot be persisted under another’s hash', async () => {
  const extensions = { persistedQuery: { version: 1, sha256Hash: '0'.repeat(64) } };
  expect((await gateway.rest('POST', '/graphql', { body: { query: '{ __typename }', extensions } })).status).toBe(400);
});

test('every MUST of graphql-http’s audit passes', async () => {
  const musts = (await auditServer({ url: uri })).filter((result) => result.name.startsWith('MUST'));
  expect(musts.length).toBeGreaterThan(10);
  expect(musts.filter(({ status }) => status !== 'ok').map((result) => `${result.name}: ${result.reason}`)).toEqual([]);
});

test('introspection gives tools a valid schema', async () => {
  const schema = buildClientSchema(await gateway.data(getIntrospectionQuery()));
  expect(validateSchema(schema)).toEqual([]);
  expect(schema.getSubscriptionType().getFields()).toHaveProperty('watchNodes');
});

test('a subscription over plain HTTP says what it needs, and is streamed to a client that accepts both', async () => {
  const body = { query: `subscription { node(name: "${name}") { name } }` };
  expect((await gateway.rest('POST', '/graphql', { body })).json.errors[0].message).toContain('text/event-stream');
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const response = await fetch(uri, { method: 'POST', headers, body: JSON.stringify(body) });
  expect(response.headers.get('content-type')).toContain('text/event-stream');
  await response.body.cancel();
  expect((await gateway.rest('POST', '/graphql', { headers, body: { query: '{ __typename }' } })).json).toEqual({
    data: { __typename: 'Query' },
  });
});
