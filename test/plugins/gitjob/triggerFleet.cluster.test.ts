import { expect, test } from 'vitest';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { GIT_REPOS } from '../../../src/plugins/fleet/types.ts';
import { ownCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { stage } from '../../support/runs.ts';
import { rancherOn } from '../../support/runsByHand.ts';

const cluster = await ownCluster();
const openAPIV3Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
await installCrd(cluster.client, {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'gitrepos.fleet.cattle.io' },
  spec: {
    group: GIT_REPOS.group,
    scope: 'Namespaced',
    names: { plural: GIT_REPOS.plural, kind: GIT_REPOS.kind },
    versions: [{ name: GIT_REPOS.version, served: true, storage: true, schema: { openAPIV3Schema } }],
  },
});
const gateway = await gatewayOn(cluster);

const MARKS = {
  annotations: ({ metadata }) => ({
    annotations: {
      'objectset.rio.cattle.io/owner-gvk': 'fleet.cattle.io/v1alpha1, Kind=GitRepo',
      'objectset.rio.cattle.io/owner-name': metadata.name,
      'objectset.rio.cattle.io/owner-namespace': metadata.namespace,
    },
  }),
  'an owner reference': ({ apiVersion, kind, metadata: { name, uid } }) => ({
    ownerReferences: [{ apiVersion, kind, name, uid }],
  }),
};

async function fleetOwned(context, mark = 'annotations') {
  const site = await stage(cluster, context);
  const gitRepo = await cluster.create(GIT_REPOS, { metadata: { namespace: site.namespace, name: 'repo' }, spec: {} });
  await site.create({ repo: 'https://git.kubegate.invalid/site.git' }, {}, { metadata: MARKS[mark](gitRepo) });
  const forced = async () => (await cluster.get(GIT_REPOS, gitRepo.metadata)).spec.forceSyncGeneration;
  return {
    site,
    forced,
    rancher: rancherOn(site),
    passOn: async () => site.patch({ spec: { forceUpdateGeneration: await forced() } }),
    trigger: async (headers, caller = gateway) => (await caller.rest('POST', `${site.path}/trigger`, { headers })).json,
    wait: async ({ id }, seconds) => (await gateway.rest('GET', `${site.path}/runs/${id}?wait=${seconds}`)).json,
  };
}

test.for(Object.keys(MARKS))('a GitJob with %s is triggered through its GitRepo', async (mark, context) => {
  const { site, rancher, forced, passOn, trigger, wait } = await fleetOwned(context, mark);
  await rancher.makeJob('a', {});
  const key = { 'idempotency-key': 'build' };
  const run = await trigger(key);
  expect(run).toMatchObject({ phase: 'PENDING', message: 'Waiting for Fleet to pass the trigger on.' });
  expect(await trigger(key)).toEqual(run);
  expect([await forced(), (await site.read()).metadata.generation]).toEqual([1, 1]);
  await expect.poll(async () => (await site.jobs())[0].status.completionTime).toBeDefined();
  expect((await wait(run, 0)).code).toBe('WAIT_TIMEOUT');

  await passOn();
  await rancher.deleteJob('a');
  await rancher.makeJob('a', {});
  expect(await wait(run, 60)).toMatchObject({ id: run.id, generation: 2, phase: 'SUCCEEDED' });
  expect(await trigger(key)).toMatchObject({ id: run.id, phase: 'SUCCEEDED' });
});

test('of two triggers that Fleet passes on as one, the later has the run', async (context) => {
  const { rancher, passOn, trigger, wait } = await fleetOwned(context);
  const [first, second] = [await trigger(), await trigger()];
  await passOn();
  await rancher.makeJob('a', {});
  expect(await wait(second, 60)).toMatchObject({ generation: 2, phase: 'SUCCEEDED' });
  expect((await wait(first, 60)).code).toBe('RUN_SUPERSEDED');
});

test('a caller who may not patch the GitRepo is refused', async (context) => {
  const { site, forced, trigger } = await fleetOwned(context);
  const user = await cluster.user();
  await user.grant([{ resources: ['gitjobs', 'gitrepos'], verbs: ['get'] }], site.namespace);
  await user.grant([{ resources: ['gitjobs'], verbs: ['patch'] }], site.namespace);
  await expect
    .poll(() => trigger({}, gateway.as(user.token)))
    .toMatchObject({ code: 'FORBIDDEN', detail: expect.stringMatching(/cannot patch resource "gitrepos"/) });
  expect(await forced()).toBeUndefined();
});
