// The statuses of a HelmRelease and its HelmChart follow those that helm-controller 1.6.2 and source-controller 1.9.1
// wrote. Those of a Kustomization and its GitRepository are the ones of trigger.cluster.test.ts.
import { describe, test } from 'vitest';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { OPEN, object, text } from '../../support/crds.ts';
import { gatewayOn } from '../../support/gateway.ts';
import {
  again,
  condition,
  conditions,
  customKind,
  failed,
  integer,
  succeeded,
  unfinished,
  verdict,
} from '../../support/objectRuns.ts';
import { workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
const open = object({}, OPEN);
const spec = { sourceRef: open, upgrade: open, wait: { type: 'boolean' }, path: text, version: text };
const status = {
  ...{ observedGeneration: integer, conditions: conditions(), artifact: open, inventory: open },
  ...{ lastHandledReconcileAt: text, lastAttemptedRevision: text },
};
const [REPOSITORIES, CHARTS, KUSTOMIZATIONS, RELEASES] = await Promise.all(
  [
    ['source', 'GitRepository', 'gitrepositories', {}],
    ['source', 'HelmChart', 'helmcharts', { chart: text }],
    ['kustomize', 'Kustomization', 'kustomizations', {}],
    ['helm', 'HelmRelease', 'helmreleases', { chart: open }],
  ].map(([part, kind, plural, more]) =>
    customKind(cluster, { group: `${part}.toolkit.fluxcd.io`, kind, plural, spec: { ...spec, ...more }, status }),
  ),
);
// The sources are not served: a verdict reads them all the same.
const resources = [KUSTOMIZATIONS.resource, RELEASES.resource];
const gateway = await gatewayOn(cluster, { resources, writable: resources });
const stage = await workloadStage(cluster);
const { namespace } = stage;

const READY = 'Ready=True/Succeeded';
const pathOf = (kind, name) => `/v1/namespaces/${namespace}/${kind.resource}/${name}`;
const put = (kind, name, spec, query = '', client = gateway) =>
  client.rest('PUT', `${pathOf(kind, name)}?wait=0${query}`, { body: { spec } });
const now = async (answer) => verdict(await again(gateway, answer));

async function report(kind, name, shorts, more) {
  const { generation } = (await cluster.get(kind, { namespace, name })).metadata;
  const conditions = shorts.map((short) => condition(short, generation));
  const status = { observedGeneration: generation, conditions, ...more };
  await cluster.patch(kind, { namespace, name }, { status }, 'status');
}

/** A GitRepository that has fetched revision r1. */
async function repository() {
  const name = unique('apps');
  await cluster.create(REPOSITORIES, { metadata: { namespace, name }, spec: {} });
  await report(REPOSITORIES, name, [READY], { artifact: { revision: 'r1' } });
  return { name, sourceRef: { kind: 'GitRepository', name } };
}

describe.concurrent('a wait is refused, and nothing is written,', () => {
  test.for([
    [KUSTOMIZATIONS, { path: '.' }, 'spec.wait'],
    [RELEASES, { upgrade: { disableWait: true } }, 'disableWait'],
  ])('where Flux would check no health (%#)', async ([kind, spec, cause], { expect }) => {
    const name = unique('apps');
    expect((await put(kind, name, spec)).json).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
    expect((await gateway.rest('GET', `${pathOf(kind, name)}?live`)).status).toBe(404);

    const advised = await put(kind, name, spec, '&for=condition=Ready');
    await report(kind, name, [READY]);
    expect(await now(advised)).toEqual(succeeded());
  });

  test('for a caller who may not get the source', async ({ expect }) => {
    const { name, sourceRef } = await repository();
    const user = await cluster.user();
    await user.grant([{ verbs: ['get', 'create', 'patch'], resources: ['kustomizations'] }], namespace);
    const answer = await put(KUSTOMIZATIONS, name, { sourceRef, wait: true }, '', gateway.as(user.token));
    expect(answer.json).toMatchObject({ status: 403, detail: expect.stringContaining('gitrepositories') });
    expect((await gateway.rest('GET', `${pathOf(KUSTOMIZATIONS, name)}?live`)).status).toBe(404);
  });
});

describe.concurrent('Ready is no success', () => {
  test('while the source cannot fetch, or has a revision that was not applied', async ({ expect }) => {
    const { name, sourceRef } = await repository();
    await report(REPOSITORIES, name, ['Ready=False/GitOperationFailed: unable to clone']);
    const answer = await put(KUSTOMIZATIONS, name, { sourceRef, wait: true });
    await report(KUSTOMIZATIONS, name, [READY], { lastAttemptedRevision: 'r1' });
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'unable to clone'));
    await report(REPOSITORIES, name, [READY], { artifact: { revision: 'r2' } });
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'r2, which has not been applied'));
    await report(KUSTOMIZATIONS, name, [READY], { lastAttemptedRevision: 'r2' });
    expect(await now(answer)).toEqual(succeeded());
  });

  test('while the generated HelmChart is that of an earlier spec, or has stalled', async ({ expect }) => {
    const { name, sourceRef } = await repository();
    const key = { namespace, name: `${namespace}-${name}` };
    await cluster.create(CHARTS, { metadata: key, spec: { chart: 'web', version: '1.0.0', sourceRef } });
    await report(CHARTS, key.name, [READY], { artifact: { revision: '1.0.0' } });
    const answer = await put(RELEASES, name, { chart: { spec: { chart: 'web', version: '2.0.0', sourceRef } } });
    await report(RELEASES, name, [READY], { lastAttemptedRevision: '1.0.0' });
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'earlier spec'));

    await cluster.patch(CHARTS, key, { spec: { version: '2.0.0' } });
    expect(await now(answer)).toEqual(unfinished('RUNNING', `HelmChart ${namespace}/${key.name}`));
    await report(CHARTS, key.name, ['Stalled=True/InvalidChartReference: no such version', 'Ready=False']);
    expect(await now(answer)).toEqual(failed('no such version'));
    await report(CHARTS, key.name, [READY], { artifact: { revision: '2.0.0' } });
    await report(RELEASES, name, [READY], { lastAttemptedRevision: '2.0.0' });
    expect(await now(answer)).toEqual(succeeded());
  });

  test("until the inventory's pods have settled", async ({ expect }) => {
    const { name, sourceRef } = await repository();
    await stage.create('Deployment', 'web');
    await expect.poll(() => stage.pods('web')).toHaveLength(1);
    const answer = await put(KUSTOMIZATIONS, name, { sourceRef, wait: true }, '&settle=600');
    const inventory = { entries: [{ id: `${namespace}_web_apps_Deployment` }] };
    await report(KUSTOMIZATIONS, name, [READY], { lastAttemptedRevision: 'r1', inventory });
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'yet to stay ready'));
    const shorter = await gateway.rest('GET', `${answer.headers.get('location')}?wait=30&settle=1`);
    expect(verdict(shorter)).toEqual(succeeded());

    // The Deployment's pods say nothing about a StatefulSet of the same name.
    const entries = [{ id: `${namespace}_web_apps_StatefulSet` }];
    await report(KUSTOMIZATIONS, name, [READY], { lastAttemptedRevision: 'r1', inventory: { entries } });
    await expect.poll(() => now(answer)).toEqual(succeeded());
  });
});
