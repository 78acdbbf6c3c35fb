// One gateway over three real control planes: two Kubernetes versions, two generations of the GitJob CRD, different RBAC.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { NAMESPACES, NODES } from '../../../src/kube/builtins.ts';
import { compareText } from '../../../src/kube/object.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { kubeconfigOf } from '../../../src/sandbox/kubeconfig.ts';
import { runCli } from '../../support/cli.ts';
import { ownCluster, ref, sharedCluster, unique } from '../../support/cluster.ts';
import { crdOf, OPEN, object, refOf, text } from '../../support/crds.ts';
import { fleetOf, hang, stateOf } from '../../support/fleet.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { again } from '../../support/objectRuns.ts';
import { aGitJob, aNode } from '../../support/objects.ts';
import { until } from '../../support/waiting.ts';

const USERS = ['ada', 'bob', 'cy', 'dee'];
/** `east` and `old` accept the same tokens, as clusters with one issuer do. `west` does not know them. */
const tokens = Object.fromEntries(USERS.map((user) => [user, unique(user)]));
const west = sharedCluster();
const [east, old] = await Promise.all([
  ownCluster({ controllerManager: false, users: tokens }),
  ownCluster({ controllerManager: false, users: tokens, version: '1.20.3', gitJobs: false }),
]);
const planes = { east, old, west };

// An early generation: no onTag or syncInterval, no schema for the Job, and a field that was dropped later.
const earlyGit = object({ repo: text, branch: text, revision: text, provider: text, hookURL: text });
const earlySpec = object({
  git: earlyGit,
  forceUpdateGeneration: { type: 'integer' },
  jobSpec: { type: 'object', ...OPEN },
});
const earlyCrd = crdOf({
  group: GITJOBS.group,
  kind: 'GitJob',
  schema: object({ spec: earlySpec, status: { type: 'object', ...OPEN } }),
});
earlyCrd.spec.versions[0].subresources = { status: {} };
const widget = (properties) => ({ group: 'fleet.test', kind: 'Widget', schema: object({ spec: object(properties) }) });
const EAST_WIDGET = crdOf(widget({ size: text, colour: text }));
const OLD_WIDGET = crdOf(widget({ size: { type: 'integer' }, weight: { type: 'integer' } }));
const GADGET = crdOf({ group: 'fleet.test', kind: 'Gadget' });
await Promise.all([
  ...[earlyCrd, OLD_WIDGET, GADGET].map((crd) => installCrd(old.client, crd)),
  installCrd(east.client, EAST_WIDGET),
]);

const namespaces = ['a', 'a-b', 'b'].map((suffix) => `fleet-${process.pid}-${suffix}`);
const [first] = namespaces;
const NAMES = ['api', 'api.v2', 'site', 'web'];
const repo = fc.constantFrom(...['a', 'b', 'c'].map((name) => `https://git.invalid/${name}.git`));
const content = fc.option(fc.record({ repo, branch: fc.constantFrom('main', 'next', undefined) }), { freq: 4 });
const contents = fc.sample(content, { seed: 11, numRuns: 36 });
for (const plane of Object.values(planes)) {
  for (const namespace of namespaces) {
    await plane.create(NAMESPACES, { metadata: { name: namespace } });
    for (const name of NAMES) {
      const git = contents.pop() ?? (namespace === first && name === 'site' && {});
      if (git) await plane.create(GITJOBS, aGitJob(namespace, name, git));
    }
  }
}
for (const plane of [east, old]) await plane.create(NODES, aNode('twin'));

/** Each user may read GitJobs in a random choice of each cluster's namespaces. `ada` may everywhere. */
const RBAC = 'rbac.authorization.k8s.io';
const choices = fc.sample(fc.subarray(namespaces), { seed: 5, numRuns: 8 });
for (const plane of [east, old]) {
  const rules = [{ apiGroups: ['*'], resources: ['gitjobs', 'jobs', 'nodes'], verbs: ['get', 'list', 'watch'] }];
  await plane.create(ref(`${RBAC}/v1`, 'ClusterRole', 'clusterroles', false), { metadata: { name: 'reader' }, rules });
  const binding = (name, namespace) => ({
    metadata: { name, namespace },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'reader' },
    subjects: [{ kind: 'User', name }],
  });
  for (const user of USERS.slice(1)) {
    for (const namespace of choices.pop())
      await plane.create(ref(`${RBAC}/v1`, 'RoleBinding', 'rolebindings'), binding(user, namespace));
  }
  for (const user of plane === east ? ['dee', 'ada'] : ['ada'])
    await plane.create(ref(`${RBAC}/v1`, 'ClusterRoleBinding', 'clusterrolebindings', false), binding(user));
  await until(() =>
    plane
      .as(tokens.ada)
      .json({ path: '/api/v1/nodes' })
      .catch(() => false),
  );
}

const fleet = await fleetOf(planes);
const served = { ...fleet.options, resources: ['*.fleet.test'], writable: ['*.fleet.test'] };
const sharing = await gatewayOn(east, { ...served, auth: 'kubeconfig', shareTokens: true });
const owner = sharing.as(undefined);
const under = (gateway, cluster, token) => clientOf(`${gateway.url}/clusters/${cluster}`, token);
await until(async () =>
  (await owner.data('{ resources { clusters } }')).resources.every(
    ({ clusters }, index) => clusters.length >= (index < 6 ? 3 : 1),
  ),
);
await until(async () => (await owner.graphql('{ fleetTestGadgets(clusters: ["*"]) { totalCount } }')).data);

/** What a cluster itself gives this user, namespace by namespace. */
async function ownAnswer(cluster, token) {
  const lists = namespaces.map((namespace) =>
    planes[cluster]
      .as(token)
      .json({ path: `/apis/gitjob.cattle.io/v1/namespaces/${namespace}/gitjobs` })
      .catch((error) => {
        expect(error.code).toBe('FORBIDDEN');
        return { items: [] };
      }),
  );
  return (await Promise.all(lists))
    .flatMap(({ items }) => items)
    .map(({ metadata, spec }) => ({
      _cluster: cluster,
      id: cluster === 'east' ? metadata.uid : `${cluster}/${metadata.uid}`,
      namespace: metadata.namespace,
      name: metadata.name,
      repo: spec.git.repo,
      branch: spec.git.branch ?? null,
    }));
}

function inOrder(rows, orderBy) {
  const keys = [...orderBy, ...['namespace', 'name', '_cluster'].map((field) => ({ field }))];
  const by = (a, b, { field, direction }) => {
    if (a[field] === null || b[field] === null) return Number(a[field] === null) - Number(b[field] === null);
    return compareText(a[field], b[field]) * (direction === 'DESC' ? -1 : 1);
  };
  return rows.toSorted((a, b) => keys.reduce((order, key) => order || by(a, b, key), 0));
}

const ROW = '_cluster id namespace name repo branch';
const LIST = `query ($where: GitJobWhere, $orderBy: [GitJobOrderBy!], $first: Int, $after: String, $by: GitJobColumn!) {
  gitJobs(clusters: ["old", "east"], namespaces: ${JSON.stringify(namespaces)}, onlyPermitted: true, where: $where, orderBy: $orderBy, first: $first, after: $after) {
    totalCount skipped { cluster code } groupBy(field: $by) { value count } pageInfo { hasNextPage endCursor } items { ${ROW} } } }`;

test("a list over several clusters is the merge of each one's own answer for that caller", async () => {
  const rowsOf = {};
  for (const user of USERS)
    rowsOf[user] = [...(await ownAnswer('east', tokens[user])), ...(await ownAnswer('old', tokens[user]))];
  expect(new Set(USERS.map((user) => rowsOf[user].length)).size).toBeGreaterThan(2);
  const field = fc.constantFrom('repo', 'branch', 'name', '_cluster');
  const orders = fc.array(fc.record({ field, direction: fc.constantFrom('ASC', 'DESC') }), { maxLength: 2 });
  const property = fc.asyncProperty(
    fc.constantFrom(...USERS),
    orders,
    fc.option(repo),
    fc.integer({ min: 2, max: 9 }),
    field,
    async (user, orderBy, other, size, by) => {
      const expected = inOrder(
        rowsOf[user].filter((row) => row.repo !== other),
        orderBy,
      );
      const counts = Object.fromEntries(
        [...new Set(expected.map((row) => row[by]))].map((value) => [
          value,
          expected.filter((row) => row[by] === value).length,
        ]),
      );
      const variables = {
        where: other && { repo: { ne: other } },
        orderBy: orderBy.map((key) => ({ ...key, field: key.field.toUpperCase() })),
        by: by.toUpperCase(),
        first: size,
      };
      const rows = [];
      for (let page = { hasNextPage: true }; page.hasNextPage; ) {
        const { gitJobs } = await sharing.as(tokens[user]).data(LIST, { ...variables, after: page.endCursor });
        expect(gitJobs).toMatchObject({
          totalCount: expected.length,
          skipped: [],
        });
        expect(Object.fromEntries(gitJobs.groupBy.map(({ value, count }) => [value, count]))).toEqual(counts);
        rows.push(...gitJobs.items);
        page = gitJobs.pageInfo;
      }
      expect(rows).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test("and so is each subscriber's state, while the same names change in both clusters", async () => {
  const query = `subscription { watchGitJobs(clusters: ["east", "o*"], namespaces: ${JSON.stringify(namespaces)}, onlyPermitted: true) {
    reset upserted { ${ROW} } removed { id } } }`;
  const watches = USERS.map((user, index) => sharing.as(tokens[user]).subscribe(index % 2 ? 'ws' : 'sse', query));
  for (const watch of watches) await watch.next();
  const steps = fc.tuple(
    fc.constantFrom(east, old),
    fc.constantFrom(...namespaces),
    fc.constantFrom('api', 'web'),
    content,
  );
  for (const [plane, namespace, name, git] of fc.sample(steps, { seed: 7, numRuns: 30 })) {
    const exists = await plane.get(GITJOBS, { namespace, name });
    if (!git) await (exists && plane.delete(GITJOBS, { namespace, name }));
    else if (exists) await plane.patch(GITJOBS, { namespace, name }, { spec: { git } });
    else await plane.create(GITJOBS, aGitJob(namespace, name, git));
  }
  for (const [index, user] of USERS.entries()) {
    const expected = inOrder(
      [...(await ownAnswer('east', tokens[user])), ...(await ownAnswer('old', tokens[user]))],
      [],
    );
    await expect.poll(() => inOrder([...stateOf(watches[index].messages).values()], [])).toEqual(expected);
  }
});

describe('a list is never silently short', () => {
  const nodes = (args) => `{ nodes(${args}) { totalCount skipped { cluster code message } } }`;

  test('one cluster that refuses fails it, by name; with partial it is skipped', async () => {
    const dee = sharing.as(tokens.dee);
    const { data, errors } = await dee.graphql(nodes('clusters: ["east", "old"]'));
    expect(data).toEqual({ nodes: null });
    const message = 'Cluster "old": You may not list nodes.';
    expect(errors).toMatchObject([{ message, extensions: { code: 'FORBIDDEN', cluster: 'old' } }]);
    const skipped = [{ cluster: 'old', code: 'FORBIDDEN', message }];
    expect(await dee.data(nodes('clusters: ["east", "old"], partial: true'))).toEqual({
      nodes: { totalCount: 1, skipped },
    });
    expect((await dee.rest('GET', '/v1/nodes?clusters=east,old')).json).toMatchObject({ status: 403, cluster: 'old' });
    expect((await dee.rest('GET', '/v1/nodes?clusters=east,old&partial')).json).toMatchObject({
      totalCount: 1,
      skipped,
    });
  });

  test.each([
    ['clusters: ["east", "old"], partial: true', 'bob', 'FORBIDDEN'],
    ['clusters: ["east", "nowhere"], partial: true', 'ada', 'NOT_FOUND'],
    ['clusters: ["nowhere-*"]', 'ada', 'NOT_FOUND'],
  ])('%s fails for %s', async (args, user, code) => {
    expect((await sharing.as(tokens[user]).graphql(nodes(args))).codes).toEqual([code]);
  });

  test('a cluster that lacks the kind has no items under a wildcard, and fails a list that names it', async () => {
    const gadgets = (clusters) =>
      owner.graphql(`{ fleetTestGadgets(clusters: ${clusters}) { totalCount skipped { cluster } } }`);
    expect((await gadgets('["*"]')).data).toEqual({ fleetTestGadgets: { totalCount: 0, skipped: [] } });
    expect((await gadgets('["east", "old"]')).errors).toMatchObject([
      { extensions: { code: 'NOT_INSTALLED', cluster: 'east' } },
    ]);
  });
});

describe('nothing of one cluster is taken for another', () => {
  const site = `namespace: "${first}", name: "site"`;

  test('a reused answer, a row or a feed', async () => {
    const query = '{ nodes(clusters: ["east", "old"]) { items { id _cluster } } }';
    const [eastUid, oldUid] = await Promise.all(
      [east, old].map(async (plane) => (await plane.get(NODES, { name: 'twin' })).metadata.uid),
    );
    const expected = { east: [eastUid, `old/${oldUid}`], old: [`east/${eastUid}`, oldUid] };
    for (const home of Array(4).fill(['east', 'old']).flat()) {
      const client = under(sharing, home, tokens.ada);
      for (const answer of [
        await client.data(query),
        (await client.subscribe('ws', `subscription ${query}`).next()).data,
      ]) {
        expect(answer.nodes.items.map(({ id }) => id)).toEqual(expected[home]);
      }
      expect((await client.rest('GET', '/v1/nodes')).json.items).toMatchObject([{ _cluster: home }]);
    }
  });

  test('a decision', async () => {
    const query = '{ nodes { totalCount } }';
    for (let round = 0; round < 3; round++) {
      expect((await under(sharing, 'east', tokens.dee).graphql(query)).codes).toEqual([]);
      expect((await under(sharing, 'old', tokens.dee).graphql(query)).codes).toEqual(['FORBIDDEN']);
      expect((await under(sharing, 'west', tokens.dee).graphql(query)).codes).toEqual(['UNAUTHENTICATED']);
    }
  });

  test('a cursor; one that names no cluster means home', async () => {
    const { endCursor } = (await under(sharing, 'old').rest('GET', '/v1/nodes?first=1')).json.pageInfo;
    const refused = await owner.rest('GET', `/v1/nodes?after=${endCursor}`);
    expect(refused.json).toMatchObject({ status: 400, detail: expect.stringContaining('"old"') });
    const released = Buffer.from(JSON.stringify(['', '', 'twin'])).toString('base64url');
    const rest = async (home) =>
      (await under(sharing, home).rest('GET', `/v1/nodes?clusters=east,old&after=${released}`)).json.items;
    expect([await rest('east'), await rest('old')]).toMatchObject([[{ _cluster: 'old' }], []]);
  });

  test('an idempotency key or a run id; and Location keeps the prefix', async () => {
    const path = `/v1/namespaces/${first}/gitjobs/site`;
    const headers = { 'idempotency-key': 'once' };
    const [here, there, again] = [
      await owner.rest('POST', `${path}/trigger`, { headers }),
      await owner.rest('POST', `${path}/trigger?cluster=old`, { headers }),
      await under(sharing, 'old').rest('POST', `${path}/trigger`, { headers }),
    ];
    expect([here, there, again].map(({ json }) => json.cluster)).toEqual(['east', 'old', 'old']);
    expect(again.json.id).toBe(there.json.id);
    expect(again.headers.get('location')).toBe(`/clusters/old${path}/runs/${again.json.id}`);
    for (const plane of [east, old])
      expect((await plane.get(GITJOBS, { namespace: first, name: 'site' })).spec.forceUpdateGeneration).toBe(1);
    expect((await owner.rest('GET', there.headers.get('location'))).json).toMatchObject({ cluster: 'old' });
    expect((await owner.rest('GET', `${path}/runs/${there.json.id}?cluster=east`)).status).toBe(404);
    expect(await owner.data(`{ gitJobRun(id: "${there.json.id}") { cluster gitJob { _cluster } } }`)).toEqual({
      gitJobRun: { cluster: 'old', gitJob: { _cluster: 'old' } },
    });
  });

  test('a token, which without --share-tokens reaches only the home cluster', async () => {
    const own = await fleetOf(planes);
    const gateway = await gatewayOn(east, own.options);
    const ada = gateway.as(tokens.ada);
    const { id } = (await owner.data(`{ gitJob(${site}, cluster: "old") { run { id } } }`)).gitJob.run;
    for (const operation of [
      '{ nodes(clusters: ["*"]) { totalCount } }',
      '{ nodes(clusters: ["old"], live: true) { totalCount } }',
      `{ gitJob(${site}, cluster: "old") { name } }`,
      `{ gitJobRun(id: "${id}", waitSeconds: 1) { phase } }`,
      `mutation { triggerGitJob(${site}, cluster: "old") { id } }`,
      `mutation { deleteGitJob(${site}, cluster: "old") { id } }`,
    ])
      expect((await ada.graphql(operation)).codes, operation).toEqual(['UNAUTHENTICATED']);
    const refused = ada.subscribe('ws', 'subscription { nodes(clusters: ["*"]) { totalCount } }');
    expect((await refused.next()).errors).toMatchObject([{ extensions: { code: 'UNAUTHENTICATED' } }]);
    const live = ada.subscribe(
      'sse',
      'subscription { nodes(clusters: ["east", "old"], partial: true) { totalCount skipped { code } } }',
    );
    expect((await live.next()).data).toEqual({ nodes: { totalCount: 1, skipped: [{ code: 'UNAUTHENTICATED' }] } });
    const seenBy = (name) => new Set(own.proxies[name].calls.map(({ token }) => token));
    expect(['east', 'old', 'west'].map(seenBy)).toEqual([
      new Set([east.tokens.admin, tokens.ada]),
      new Set([old.tokens.admin]),
      new Set([west.tokens.admin]),
    ]);
  });
});

describe('one schema', () => {
  test('has the kinds and fields of every cluster, and says where they disagree', async () => {
    const { resources, clusters } = await owner.data(
      '{ resources { kind clusters warnings } clusters { name home reachable version staleSince message } }',
    );
    expect(resources.slice(6)).toEqual([
      { kind: 'Gadget', clusters: ['old'], warnings: [] },
      {
        kind: 'Widget',
        clusters: ['east', 'old'],
        warnings: ['spec.size has the type string in the cluster east, but integer in old.'],
      },
    ]);
    const well = { reachable: true, staleSince: null, message: null };
    expect(clusters).toEqual([
      { name: 'east', home: true, version: expect.stringMatching(/^v1\.34/), ...well },
      { name: 'old', home: false, version: expect.stringMatching(/^v1\.20/), ...well },
      { name: 'west', home: false, version: expect.stringMatching(/^v1\.34/), ...well },
    ]);
    expect((await sharing.as(tokens.bob).rest('GET', '/v1/clusters')).json).toEqual({ items: clusters });
    const printed = await runCli([
      'schema',
      '--kubeconfig',
      east.kubeconfigFor({ token: 'wrong' }),
      '--clusters',
      'all',
    ]);
    expect(printed).toMatchObject({ code: 1, stderr: expect.stringContaining('Cluster "sandbox"') });
  });

  test('what a cluster lacks reads as null there, and writing it is an error that names both', async () => {
    const create = (cluster, spec) =>
      owner.rest('POST', `/v1/namespaces/${first}/widgets.fleet.test?cluster=${cluster}`, {
        body: { metadata: { name: 'one' }, spec },
      });
    expect((await create('old', { colour: 'red' })).json).toMatchObject({
      status: 422,
      cluster: 'old',
      causes: [{ field: 'spec.colour' }],
    });
    expect(await old.list(refOf(OLD_WIDGET))).toEqual([]);
    await create('east', { colour: 'red' });
    const location = (await create('old', { weight: 3 })).headers.get('location');
    expect((await owner.rest('GET', location)).json.spec).toEqual({ weight: 3 });
    const { fleetTestWidgets } = await owner.data(
      '{ fleetTestWidgets(clusters: ["*"]) { items { spec { colour weight } } } }',
    );
    expect(fleetTestWidgets.items.map(({ spec }) => spec)).toEqual([
      { colour: 'red', weight: null },
      { colour: null, weight: 3 },
    ]);
    const patch = (cluster, git) =>
      owner.rest('PATCH', `/v1/namespaces/${first}/gitjobs/site?dryRun&cluster=${cluster}`, {
        body: { spec: { git } },
      });
    expect([(await patch('old', { hookURL: 'x' })).status, (await patch('east', { hookURL: 'x' })).status]).toEqual([
      200, 422,
    ]);
  });
});

describe('a cluster that fails', () => {
  const PARTIAL = 'nodes(clusters: ["east", "old"], partial: true) { totalCount skipped { cluster code } }';
  const whole = { nodes: { totalCount: 2, skipped: [] } };
  const without = { nodes: { totalCount: 1, skipped: [{ cluster: 'old', code: 'UNAVAILABLE' }] } };

  test('hung from the start, holds up neither the start nor the others, and joins by itself', async () => {
    const own = await fleetOf({ east, old });
    const resume = hang(own.proxies.old);
    const gateway = await gatewayOn(east, { ...own.options, shareTokens: true });
    const ada = gateway.as(tokens.ada);
    expect(await ada.data(`{ ${PARTIAL} }`)).toEqual(without);
    const watch = ada.subscribe(
      'ws',
      'subscription { watchNodes(clusters: ["*"], partial: true) { reset skipped { cluster } upserted { id } } }',
    );
    expect((await watch.next()).data.watchNodes).toMatchObject({
      reset: true,
      skipped: [{ cluster: 'old' }],
      upserted: [{}],
    });
    const strict = ada.subscribe('sse', 'subscription { nodes(clusters: ["*"]) { totalCount } }');
    expect((await strict.next()).errors).toMatchObject([{ extensions: { code: 'UNAVAILABLE', cluster: 'old' } }]);
    expect(await gateway.metric('kubegate_cluster_reachable', { cluster: 'east' })).toBe(1);
    await expect.poll(() => gateway.metric('kubegate_cluster_reachable', { cluster: 'old' })).toBe(0);
    resume();
    await expect
      .poll(() => watch.messages.at(-1).data.watchNodes)
      .toMatchObject({ reset: true, skipped: [], upserted: [{}, {}] });
    await expect.poll(() => strict.messages.at(-1)).toMatchObject({ data: { nodes: { totalCount: 2 } } });
    expect(await gateway.metric('kubegate_cache_objects', { cluster: 'old', resource: 'nodes' })).toBe(1);
  });

  test('slow, is skipped rather than waited for', async () => {
    const own = await fleetOf({ east, old });
    const gateway = await gatewayOn(east, { ...own.options, auth: 'kubeconfig' });
    const { promise: released, resolve: release } = gate();
    own.proxies.old.intercept = (call) => call.path.endsWith('/nodes') && !call.watch && released;
    expect(await gateway.as(undefined).data(`{ ${PARTIAL.replace('partial', 'live: true, partial')} }`)).toEqual(
      without,
    );
    release();
    await expect.poll(() => gateway.as(undefined).data(`{ ${PARTIAL} }`)).toEqual(whole);
  });

  test("slow to list a relation's kind, gives its items with an error there, and then the rest", async () => {
    const own = await fleetOf({ east, old });
    const gateway = (await gatewayOn(east, { ...own.options, auth: 'kubeconfig' })).as(undefined);
    await expect.poll(() => gateway.data(`{ ${PARTIAL} }`)).toEqual(whole);
    const { promise: released, resolve: release } = gate();
    own.proxies.old.intercept = (call) => call.path.endsWith('/pods') && released;
    const live = gateway.subscribe(
      'ws',
      'subscription { nodes(clusters: ["*"], partial: true) { items { _cluster pods { totalCount } } } }',
    );
    const itemsWith = (pods) => [
      { _cluster: 'east', pods: { totalCount: 0 } },
      { _cluster: 'old', pods },
    ];
    await expect
      .poll(() => live.messages.at(-1))
      .toMatchObject({
        data: { nodes: { items: itemsWith(null) } },
        errors: [{ extensions: { code: 'UNAVAILABLE', cluster: 'old' } }],
      });
    release();
    await expect.poll(() => live.messages.at(-1)).toEqual({ data: { nodes: { items: itemsWith({ totalCount: 0 }) } } });
  });

  test('that is home, leaves a shared token its other clusters, and lets no bad token in', async () => {
    const own = await fleetOf({ old, east });
    const gateway = await gatewayOn(old, { ...own.options, shareTokens: true });
    hang(own.proxies.old);
    await expect.poll(() => gateway.metric('kubegate_cluster_reachable', { cluster: 'old' })).toBe(0);
    expect(await gateway.as(tokens.ada).data(`{ ${PARTIAL} }`)).toEqual(without);
    expect((await gateway.as('forged').rest('GET', '/v1/clusters')).json.code).toBe('UNAVAILABLE');
  });

  test("with a failing exec plugin or a closed port, shows neither the plugin's output nor the address", async () => {
    const script = join(east.folder, 'plugin');
    writeFileSync(script, '#!/bin/sh\necho account 1234 is locked >&2\nexit 1\n', { mode: 0o700 });
    const own = await fleetOf({ east });
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: script, interactiveMode: 'Never' };
    const at = (server) => ({ server, 'certificate-authority': east.certFile });
    own.write(
      kubeconfigOf({
        east: { cluster: at(east.server), user: { token: east.tokens.admin } },
        locked: { cluster: at(east.server), user: { exec } },
        closed: { cluster: at('https://127.0.0.1:1'), user: { token: 'none' } },
      }),
    );
    const gateway = await gatewayOn(east, { ...own.options, auth: 'kubeconfig' });
    const answer = await gateway.as(undefined).graphql(`{ clusters { reachable message } resources { warnings }
      nodes(clusters: ["*"], partial: true) { skipped { message } }
      a: node(name: "twin", cluster: "locked", live: true) { name } b: node(name: "twin", cluster: "closed") { name } }`);
    expect(answer.codes).toEqual(['UNAVAILABLE', 'UNAVAILABLE']);
    expect(answer.data.nodes.skipped).toHaveLength(2);
    expect(JSON.stringify(answer)).not.toMatch(/127\.0\.0\.1|account 1234/);
    for (const hidden of ['127.0.0.1:1', 'account 1234']) expect(JSON.stringify(gateway.logs)).toContain(hidden);
  });

  test('killed, is skipped or marked stale while the rest goes on, and rejoins by itself', async () => {
    const live = sharing.as(tokens.ada).subscribe('ws', `subscription { ${PARTIAL} }`);
    expect((await live.next()).data).toEqual(whole);
    await old.killApiServer();
    await expect.poll(() => live.messages.at(-1).data).toEqual(without);
    await east.create(NODES, aNode('meanwhile'));
    await expect.poll(() => live.messages.at(-1).data.nodes.totalCount).toBe(2);
    await east.delete(NODES, { name: 'meanwhile' });
    // The kubeconfig's own user needs no review to see what their own credentials fetched.
    await expect
      .poll(() => owner.graphql(`{ ${PARTIAL} }`))
      .toMatchObject({ data: whole, extensions: { staleSince: expect.any(String) } });
    await expect
      .poll(async () => (await owner.data('{ clusters { reachable staleSince } }')).clusters[1])
      .toEqual({ reachable: false, staleSince: expect.any(String) });
    expect((await owner.rest('GET', '/readyz')).status).toBe(200);
    await old.startApiServer();
    await expect.poll(() => live.messages.at(-1)).toEqual({ data: whole });
  });
});

test('an edit of the kubeconfig adds and removes clusters under an open subscription; a broken one changes nothing', async () => {
  const own = await fleetOf({ east, 'arn:aws:eks:cluster/twin': east });
  own.keep('east');
  const gateway = await gatewayOn(east, { ...own.options, auth: 'kubeconfig' });
  const client = gateway.as(undefined);
  const watch = client.subscribe(
    'ws',
    'subscription { watchNodes(clusters: ["*"]) { reset upserted { id _cluster } removed { id } } }',
  );
  const clusters = () => [...stateOf(watch.messages).values()].map(({ _cluster }) => _cluster).sort();
  await expect.poll(clusters).toEqual(['east']);
  own.keep('east', 'arn:aws:eks:cluster/twin');
  await expect.poll(clusters).toEqual(['arn:aws:eks:cluster/twin', 'east']);

  own.write('contexts: [unclosed');
  await until(() => gateway.logs.some(({ level, reason }) => level === 50 && reason));
  const twin = under(gateway, encodeURIComponent('arn:aws:eks:cluster/twin'));
  expect((await twin.rest('GET', '/v1/nodes/twin')).status).toBe(200);

  own.keep('arn:aws:eks:cluster/twin');
  await expect.poll(clusters).toEqual(['arn:aws:eks:cluster/twin']);
  await expect.poll(() => own.proxies.east.watches()).toEqual([]);
  const statuses = [
    client.rest('GET', '/v1/nodes'),
    client.rest('GET', '/readyz'),
    twin.rest('GET', '/v1/nodes'),
    under(gateway, 'nowhere').rest('GET', '/v1/nodes'),
  ];
  expect((await Promise.all(statuses)).map(({ status }) => status)).toEqual([503, 503, 200, 404]);
});

test("a deletion's wait does not succeed in another cluster that takes the name, but does at a new address of its own", async () => {
  const [own, elsewhere, moved] = await Promise.all([east, west, east].map((plane) => fleetOf({ prod: plane })));
  const gateway = await gatewayOn(east, { ...own.options, auth: 'kubeconfig', writable: ['nodes'] });
  const client = gateway.as(undefined);
  const name = unique('held');
  await east.create(NODES, { metadata: { name, finalizers: ['fleet.test/hold'] } });
  const answer = await client.rest('DELETE', `/v1/nodes/${name}?wait=0`);
  const ended = again(client, answer, 100);

  own.write(readFileSync(elsewhere.kubeconfig));
  await expect.poll(async () => (await again(client, answer)).json.detail).toContain('leads to another cluster');
  expect(await Promise.race([ended, 'still waiting'])).toBe('still waiting');
  own.write(readFileSync(moved.kubeconfig));
  await east.patch(NODES, { name }, { metadata: { finalizers: null } });
  expect((await ended).status).toBe(200);
});

function gate() {
  let resolve: () => void;
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
