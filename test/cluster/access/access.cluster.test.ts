import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resourcePath } from '../../../src/cluster/connection/paths.ts';
import { NAMESPACES, NODES, PODS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob, aNode, aPod } from '../../support/objects.ts';

const SECRETS = ref('v1', 'Secret', 'secrets');
const cluster = sharedCluster();
const proxy = await faultProxy(cluster);
const [mine, theirs] = [await cluster.namespace(), await cluster.namespace()];
const node = unique('node');
await cluster.create(NODES, aNode(node));
for (const namespace of [mine, theirs]) {
  for (const name of ['a', 'b']) await cluster.create(GITJOBS, aGitJob(namespace, name, { branch: namespace }));
  await cluster.create(PODS, aPod(namespace, 'a', { nodeName: node }));
  await cluster.create(SECRETS, { metadata: { namespace, name: 'a' }, stringData: { key: 'hidden' } });
}
const gateway = await gatewayOn(cluster, { ...proxy.quietOptions, resources: ['secrets'] });

async function callerWith(...grants) {
  const user = await cluster.user();
  const revokes = [];
  for (const [verbs, resources, namespace, resourceNames] of grants) {
    revokes.push(await user.grant([{ verbs, resources, resourceNames }], namespace));
  }
  return { ...gateway.as(user.token), ...user, revoke: () => Promise.all(revokes.map((revoke) => revoke())) };
}

describe('generated roles', () => {
  const KINDS = [
    [GITJOBS, 'gitJob', 'gitJobs', ['a', 'missing']],
    [NODES, 'node', 'nodes', [node, 'missing']],
    [NAMESPACES, 'namespace', 'namespaces', [mine, theirs]],
    [SECRETS, 'secret', 'secrets', ['a', 'missing']],
  ];
  const reads = KINDS.flatMap(([kind, getField, listField, names]) =>
    (kind.namespaced ? [undefined, mine, theirs] : [undefined]).flatMap((namespace) => {
      const scope = namespace ? `namespace: "${namespace}"` : '';
      const base = namespace ? `/v1/namespaces/${namespace}/${kind.plural}` : `/v1/${kind.plural}`;
      const lists = ['', ...names.map((name) => `metadata.name=${name}`), 'metadata.name!=a'].map((fieldSelector) => ({
        direct: { path: resourcePath(kind, { namespace }), query: { fieldSelector, limit: 1 } },
        graphql: `{ ${listField}(${scope} fieldSelector: "${fieldSelector}") { totalCount } }`,
        rest: `${base}?first=1&fieldSelector=${encodeURIComponent(fieldSelector)}`,
      }));
      const gets = names.map((name) => ({
        direct: { path: resourcePath(kind, { namespace: namespace ?? (kind.namespaced ? mine : undefined), name }) },
        graphql: `{ ${getField}(${scope} name: "${name}") { name } }`,
        rest: `${base}/${name}`,
      }));
      return kind.namespaced && !namespace ? lists : [...lists, ...gets];
    }),
  );
  const grant = fc.tuple(
    fc.subarray(['get', 'list', 'watch'], { minLength: 1 }),
    fc.subarray(['gitjobs', 'nodes', 'namespaces', 'secrets'], { minLength: 2 }),
    fc.constantFrom(undefined, mine, mine, theirs),
    fc.constantFrom(undefined, undefined, ['a', node, mine]),
  );
  const roles = [
    [],
    // A RoleBinding gives nothing on cluster-scoped kinds, except to get its own Namespace.
    [[['get', 'list'], ['*'], mine]],
    [[['watch'], ['*']]],
    ...fc.sample(fc.array(grant, { minLength: 1, maxLength: 2 }), { seed: 7, numRuns: 7 }),
  ];

  test.each(roles.map((grants, index) => [index, grants]))(
    'role %i is refused what the API server refuses',
    async (_, grants) => {
      const caller = await callerWith(...grants);
      for (const read of reads) {
        const refused = await cluster
          .as(caller.token)
          .json(read.direct)
          .then(
            () => false,
            (error) => error.code === 'FORBIDDEN',
          );
        expect((await caller.graphql(read.graphql)).codes, read.graphql).toEqual(refused ? ['FORBIDDEN'] : []);
        expect((await caller.rest('GET', read.rest)).status === 403, read.rest).toBe(refused);
      }
    },
  );
});

test('a refusal is the same whether or not the object exists', async () => {
  const caller = await callerWith();
  const refusals = [];
  for (const name of ['a', 'z']) {
    const { data, errors } = await caller.graphql(`{ gitJob(namespace: "${mine}", name: "${name}") { name } }`);
    const { status, json } = await caller.rest('GET', `/v1/namespaces/${mine}/gitjobs/${name}`);
    refusals.push(
      [data, errors[0].message, status, json.detail].map((each) => JSON.stringify(each).replace(`"${name}\\"`, '')),
    );
  }
  expect(refusals[0]).toEqual(refusals[1]);
  expect(refusals[0][2]).toBe('403');
});

test('a right to one name shows that name alone', async () => {
  const caller = await callerWith([['list'], ['gitjobs'], mine, ['a']]);
  const { gitJobs } = await caller.data(
    `{ gitJobs(namespace: "${mine}", fieldSelector: "metadata.name=a") { totalCount groupBy(field: NAME) { value } } }`,
  );
  expect(gitJobs).toEqual({ totalCount: 1, groupBy: [{ value: 'a' }] });
});

test('onlyPermitted counts and groups only what the caller may list', async () => {
  const caller = await callerWith([['list'], ['gitjobs'], mine]);
  const fields = '{ totalCount items { namespace } groupBy(field: BRANCH) { value count } }';
  const gitJobs = {
    totalCount: 2,
    items: [{ namespace: mine }, { namespace: mine }],
    groupBy: [{ value: mine, count: 2 }],
  };
  expect(await caller.data(`{ gitJobs(onlyPermitted: true) ${fields} }`)).toEqual({ gitJobs });
  expect(await caller.data(`{ gitJobs(onlyPermitted: true, live: true) ${fields} }`)).toEqual({ gitJobs });
  expect((await caller.graphql(`{ gitJobs(namespaces: ["${mine}", "${theirs}"]) ${fields} }`)).codes).toEqual([
    'FORBIDDEN',
  ]);
  expect((await caller.rest('GET', '/v1/gitjobs?onlyPermitted=true')).json.totalCount).toBe(2);
});

test('each relation is checked as a read of its own, and a refusal leaves the rest', async () => {
  const caller = await callerWith([['get'], ['nodes']], [['list', 'get'], ['pods'], mine]);
  const { data, errors } = await caller.graphql(`{ node(name: "${node}") {
    name all: pods { totalCount } own: pods(onlyPermitted: true) { items { namespace node { name } logs } }
    resource(name: "cpu") { requested } events { totalCount } } }`);
  expect(data.node).toEqual({
    name: node,
    all: null,
    own: { items: [{ namespace: mine, node: { name: node }, logs: null }] },
    resource: { requested: null },
    events: null,
  });
  expect(errors.map(({ path, extensions }) => `${path.at(-1)} ${extensions.code}`).sort()).toEqual(
    ['all', 'events', 'logs', 'requested'].map((field) => `${field} FORBIDDEN`),
  );
});

test('columns that come from Jobs cannot be read, filtered, sorted or grouped without the right to list Jobs', async () => {
  const caller = await callerWith([['list'], ['gitjobs'], mine]);
  for (const use of [
    ') { items { runPhase } }',
    ', where: { runPhase: { eq: PENDING } }) { totalCount }',
    ', orderBy: { field: FINISHED_AT }) { items { name } }',
    ') { groupBy(field: RUN_PHASE) { count } }',
  ]) {
    expect((await caller.graphql(`{ gitJobs(namespace: "${mine}" ${use} }`)).codes, use).toContain('FORBIDDEN');
  }
  const { json } = await caller.rest('GET', `/v1/namespaces/${mine}/gitjobs`);
  expect(json.items[0]).toMatchObject({ name: 'a', runPhase: null });
});

test('an answer that is reused goes only to callers who pass the same checks', async () => {
  const query = `{ gitJobs(onlyPermitted: true) { groupBy(field: NAMESPACE) { value } } }`;
  const one = await callerWith([['list'], ['gitjobs'], mine]);
  const other = await callerWith([['list'], ['gitjobs'], theirs]);
  const before = await gateway.metric('kubegate_answers_reused_total');
  await expect
    .poll(async () => {
      expect((await one.data(query)).gitJobs.groupBy).toEqual([{ value: mine }]);
      return gateway.metric('kubegate_answers_reused_total');
    })
    .toBeGreaterThan(before);
  expect((await other.data(query)).gitJobs.groupBy).toEqual([{ value: theirs }]);
  expect((await (await callerWith()).data(query)).gitJobs.groupBy).toEqual([]);
});

test('a revoked binding, and a deleted account, stop working within 5 s', async () => {
  const caller = await callerWith([['list'], ['nodes']]);
  const query = `{ nodes(first: 0) { items { name } } }`;
  expect((await caller.graphql(query)).codes).toEqual([]);
  await caller.revoke();
  await expect
    .poll(() =>
      cluster
        .as(caller.token)
        .json({ path: '/api/v1/nodes' })
        .catch((e) => e.code),
    )
    .toBe('FORBIDDEN');
  const revokedAt = Date.now();
  let lastAllowedAt = revokedAt;
  await expect
    .poll(async () => {
      const askedAt = Date.now();
      const { codes } = await caller.graphql(query);
      if (codes.length === 0) lastAllowedAt = askedAt;
      return codes;
    })
    .toEqual(['FORBIDDEN']);
  expect(lastAllowedAt - revokedAt).toBeLessThan(5000);

  await cluster.delete(ref('v1', 'ServiceAccount', 'serviceaccounts'), {
    namespace: 'default',
    name: caller.username.split(':')[3],
  });
  await expect.poll(async () => (await caller.graphql('{ __typename }')).status).toBe(401);
});

test('Secrets, live reads and writes go upstream with the caller’s token, and Secrets are never watched', async () => {
  const caller = await callerWith([['get', 'patch'], ['secrets', 'gitjobs'], mine]);
  const key = `namespace: "${mine}", name: "a"`;
  const from = proxy.calls.length;
  expect(await caller.data(`{ secret(${key}) { data } gitJob(${key}, live: true) { name } }`)).toEqual({
    secret: { data: { key: btoa('hidden') } },
    gitJob: { name: 'a' },
  });
  await caller.data(`mutation { patchGitJob(${key}, patch: { metadata: { labels: { seen: "yes" } } }) { name } }`);
  const calls = proxy.calls.slice(from).filter(({ path }) => path.includes(`/namespaces/${mine}/`));
  expect(new Set(calls.map(({ method }) => method))).toEqual(new Set(['GET', 'PATCH']));
  expect(new Set(calls.map(({ token }) => token))).toEqual(new Set([caller.token]));
  expect(proxy.calls.filter(({ path, watch }) => watch && path.includes('secrets'))).toEqual([]);
  expect((await caller.graphql(`mutation { deleteGitJob(${key}) { name } }`)).codes).toEqual(['FORBIDDEN']);
});

test('a cluster-wide right costs one review, however many namespaces and names are read', async () => {
  const caller = await callerWith([['get'], ['gitjobs']]);
  await caller.data('{ __typename }');
  const from = proxy.calls.length;
  const gets = [mine, theirs].flatMap((namespace, n) =>
    ['a', 'b', 'c'].map((name) => `${name}${n}: gitJob(namespace: "${namespace}", name: "${name}") { name }`),
  );
  await caller.data(`{ ${gets.join(' ')} }`);
  expect(proxy.calls.slice(from).filter(({ token }) => token === caller.token)).toHaveLength(1);
});

test('a kind that the gateway may list but not watch is read live, as the caller', async () => {
  const account = await callerWith([['list'], ['*']]);
  const modest = await gatewayOn(cluster, { kubeconfig: cluster.kubeconfigFor({ token: account.token }) });
  const caller = modest.as((await callerWith([['list'], ['gitjobs'], mine])).token);
  const query = (namespace) => `{ gitJobs(namespace: "${namespace}") { totalCount } }`;
  expect(await caller.data(query(mine))).toEqual({ gitJobs: { totalCount: 2 } });
  expect((await caller.graphql(query(theirs))).codes).toEqual(['FORBIDDEN']);
  expect(await modest.metric('kubegate_cache_objects')).toBe(0);
});
