import { expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { CRDS } from '../../src/kube/builtins.ts';
import { ownCluster } from '../support/cluster.ts';
import { expectCommittedSchemaIn } from '../support/committedSchema.ts';
import { smallGitJob, testEveryPath, testGitJobs, testNodes, V1BETA1_CRD } from '../support/corpusGitJobs.ts';
import { gatewayOn } from '../support/gateway.ts';
import { createTyped, expectEveryValue, introspect } from '../support/selectAll.ts';

const cluster = await ownCluster({ version: '1.20.3', controllerManager: false, gitJobs: false });
await cluster.create({ ...CRDS, version: 'v1beta1' }, V1BETA1_CRD);
await installCrd(cluster.client, V1BETA1_CRD);
const gateway = await gatewayOn(cluster, { resources: ['all'], writable: ['all'] });
const served = await introspect(gateway);
const context = () => ({ cluster, gateway, served });

testGitJobs(context);
testEveryPath(context);
testNodes(context);

test('a field that is newer than the cluster reads as null, and is refused by name on write', async () => {
  await cluster.create(served.kindOf({ apiVersion: 'v1', kind: 'Node' }), { metadata: { name: 'old' } });
  const read = () => gateway.data('{ node(name: "old") { status { runtimeHandlers { name } } } }');
  await expect.poll(read).toEqual({ node: { status: { runtimeHandlers: null } } });

  const { errors } = await createTyped(gateway, served, smallGitJob('new', { container: { restartPolicy: 'Always' } }));
  expect(errors[0].extensions.causes).toMatchObject([
    { field: 'spec.jobSpec.template.spec.containers[0].restartPolicy' },
  ]);
});

test('built-in kinds are typed from OpenAPI 2, under the names that they have on newer clusters', async () => {
  expect(served.resources.flatMap(({ warnings }) => warnings)).toEqual([]);
  const names = served.resources.filter(({ kind }) => kind === 'Ingress').map(({ typeName }) => typeName);
  expect(names).toEqual(['ExtensionsIngress', 'Ingress']);
  for (const kind of served.resources.filter(({ kind }) => ['Service', 'ClusterRole', 'FlowSchema'].includes(kind))) {
    const [{ metadata }] = await cluster.list(kind);
    await expectEveryValue(gateway, served, await cluster.get(kind, metadata));
  }
});

test('an account that may not read CRDs serves GitJobs, which no OpenAPI document shows, by the committed schema', async () => {
  const account = await cluster.user();
  await account.grant([{ resources: ['nodes', 'gitjobs'], verbs: ['get', 'list', 'watch'] }]);
  const blind = await gatewayOn(cluster, { kubeconfig: cluster.kubeconfigFor({ token: account.token }) });
  const itsOwn = await introspect(blind);
  expectCommittedSchemaIn(itsOwn.schema);
  const { data, errors } = await createTyped(blind, itsOwn, smallGitJob('blind'));
  expect(errors).toBeUndefined();
  await expectEveryValue(blind, itsOwn, data.it.raw);
});

test('viewer has no name, and still has its namespaces, and a write is logged under a service account', async () => {
  const account = await cluster.user();
  await account.grant([{ resources: ['gitjobs'], verbs: ['list'] }], 'default');
  const caller = gateway.as(account.token);
  const query = `{ viewer { username groups namespaces(resource: "gitjobs") } can(verb: "list", resource: "nodes") }`;
  expect(await caller.data(query)).toEqual({
    viewer: { username: null, groups: null, namespaces: ['default'] },
    can: false,
  });
  expect((await gateway.rest('GET', '/v1/viewer')).json).toEqual({ username: null, groups: null });
  await caller.rest('DELETE', '/v1/namespaces/default/gitjobs/none');
  expect(gateway.logs.findLast(({ msg }) => msg === 'mutation').user).toBe(account.username);
});
