import { describe, expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { ref, sharedCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';

const cluster = sharedCluster();
const [used, empty, theirs] = [
  await cluster.namespace('a'),
  await cluster.namespace('b'),
  await cluster.namespace('c'),
];
for (const namespace of [used, theirs]) await cluster.create(GITJOBS, aGitJob(namespace, 'site'));
const user = await cluster.user();
await user.grant(
  [
    { verbs: ['list', 'create'], resources: ['gitjobs'], apiGroups: [GITJOBS.group] },
    { verbs: ['get'], resources: ['pods/log', 'nodes', 'namespaces'] },
    { verbs: ['patch'], resources: ['deployments'], apiGroups: ['apps'], resourceNames: ['web'] },
    { verbs: ['list', 'watch'], resources: ['secrets'] },
  ],
  used,
);
await user.grant([{ verbs: ['*'], resources: ['*'] }], empty);
const gateway = await gatewayOn(cluster, { resources: ['secrets'], clusters: ['home=sandbox', 'other=sandbox'] });
const caller = gateway.as(user.token);
const asUser = (...args) => cluster.kubectl([...args, '--token', user.token]);

test('viewer is whom kubectl auth whoami names, and is never another caller', async () => {
  const { username, groups } = JSON.parse(await asUser('auth', 'whoami', '-o', 'json')).status.userInfo;
  for (let round = 0; round < 2; round++) {
    expect(await caller.data('{ viewer { username groups } }')).toEqual({ viewer: { username, groups } });
    expect((await caller.rest('GET', '/v1/viewer')).json).toEqual({ username, groups });
    expect((await gateway.data('{ viewer { username groups } }')).viewer.username).toBe('admin');
    expect((await gateway.rest('GET', '/v1/viewer')).json.username).toBe('admin');
  }
});

test('namespaces takes no right to list them, and has those with no objects', async () => {
  const { viewer } = await caller.data(`{ viewer {
    list: namespaces(resource: "gitjobs") delete: namespaces(resource: "gitjobs", verb: "delete") } }`);
  expect(viewer).toEqual({ list: [used, empty], delete: [empty] });
  expect((await caller.rest('GET', '/v1/viewer?resource=secrets&verb=get')).json.namespaces).toEqual([empty]);
  expect((await gateway.rest('GET', '/v1/viewer?resource=gitjobs')).json.namespaces).toEqual(
    expect.arrayContaining([used, empty, theirs]),
  );
});

test('a cluster-wide right shows only the namespaces that the caller could find out', async () => {
  const other = await cluster.user();
  await other.grant([{ verbs: ['create'], resources: ['pods'] }]);
  await other.grant([{ verbs: ['list'], resources: ['gitjobs'] }]);
  const { viewer } = await gateway.as(other.token).data(`{ viewer {
    pods: namespaces(resource: "pods", verb: "create") gitJobs: namespaces(resource: "gitjobs") } }`);
  expect(viewer.pods).toEqual([]);
  expect([used, empty, theirs].filter((name) => viewer.gitJobs.includes(name))).toEqual([used, theirs]);
});

describe('can', () => {
  async function can(action) {
    const written = Object.entries(action).map(([name, value]) => `${name}: "${value}"`);
    const { can: allowed } = await caller.data(`{ can(${written}) }`);
    expect((await caller.rest('GET', `/v1/can?${new URLSearchParams(action)}`)).json).toEqual({ allowed });
    return allowed;
  }

  test.concurrent.each([
    [{ verb: 'list', resource: 'gitjobs', namespace: used }, true],
    [{ verb: 'list', resource: 'gitjobs.gitjob.cattle.io', namespace: theirs }, false],
    [{ verb: 'list', resource: 'gitjobs' }, false],
    [{ verb: 'delete', resource: 'gitjobs', namespace: used }, false],
    [{ verb: 'get', resource: 'pods', subresource: 'log', namespace: used }, true],
    [{ verb: 'get', resource: 'pods', namespace: used }, false],
    [{ verb: 'patch', resource: 'deployments.apps', namespace: used, name: 'web' }, true],
    [{ verb: 'patch', resource: 'deployments.apps', namespace: used }, false],
    [{ verb: '*', resource: '*', namespace: empty }, true],
    [{ verb: '*', resource: '*', namespace: used }, false],
  ])('%j is %s, as kubectl says', async (action, allowed) => {
    const { verb, resource, subresource = '', namespace, name } = action;
    const args = [
      verb,
      name ? `${resource}/${name}` : resource,
      `--subresource=${subresource}`,
      namespace ? `-n=${namespace}` : '-A',
    ];
    const said = await asUser('auth', 'can-i', ...args).catch(({ stdout }) => stdout);
    expect([await can(action), said.trim()]).toEqual([allowed, allowed ? 'yes' : 'no']);
  });

  test('for a cluster-scoped kind, says what the real request would get', async () => {
    expect(await can({ verb: 'get', resource: 'nodes', namespace: used })).toBe(false);
    expect(await can({ verb: 'get', resource: 'namespaces', name: used })).toBe(true);
  });
});

test.each([
  ['can?resource=pods', 400, 'verb: is required'],
  ['can?verb=get&resource=pods/log', 400, 'as subresource or name'],
  ['can?verb=a/b&resource=pods', 400, 'is not a verb'],
  ['can?verb=get&resource=pods&namespace=a/b', 400, 'is not a name'],
  ['can?verb=get&resource=pods&cluster=nowhere', 404, 'No cluster named'],
  ['can?verb=get&resource=pods&cluster=other', 401, 'goes only to'],
  ['viewer?cluster=other', 401, 'goes only to'],
  ['viewer?resource=nodes', 400, 'are not in namespaces'],
  ['viewer?resource=widgets', 400, 'is not served'],
  ['viewer?verb=get', 400, 'goes with resource'],
])('/v1/%s is %i', async (path, status, cause) => {
  const answer = await caller.rest('GET', `/v1/${path}`);
  expect([answer.status, answer.json.detail]).toEqual([status, expect.stringContaining(cause)]);
});

test('a subscription to one Secret needs list and watch, and not get', async () => {
  await cluster.create(ref('v1', 'Secret', 'secrets'), { metadata: { namespace: used, name: 'a' } });
  const selection = `{ secret(namespace: "${used}", name: "a") { name } }`;
  expect(await caller.subscribe('ws', `subscription ${selection}`).next()).toEqual({ data: { secret: { name: 'a' } } });
  expect((await caller.graphql(selection)).codes).toEqual(['FORBIDDEN']);
});
