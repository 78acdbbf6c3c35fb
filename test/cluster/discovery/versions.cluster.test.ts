// Which kinds, and which version of each, --resources and --writable select.
import { expect, test } from 'vitest';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { crdOf, object, refOf, text } from '../../support/crds.ts';
import { gatewayOn } from '../../support/gateway.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace();
const group = `${unique('versions')}.test`;

const current = object({ spec: object({ size: text }) });
const versions = { v1beta1: current, v1: current, v2alpha1: object({ spec: object({ size: text, next: text }) }) };
const WIDGETS = crdOf({ group, kind: 'Widget', versions });
await installCrd(cluster.client, WIDGETS);
await installCrd(cluster.client, crdOf({ group: `sub.${group}`, kind: 'Part' }));

/** What is served beyond the default set, and what is writable. */
async function selected(options) {
  const gateway = await gatewayOn(cluster, options);
  const { resources } = await gateway.data('{ resources { group version plural writable } }');
  const names = (kinds) =>
    kinds.map(({ plural, version, group }) => `${plural}.${version}.${group}`.replace(/\.$/, ''));
  return { gateway, added: names(resources.slice(6)), writable: names(resources.filter((each) => each.writable)) };
}

const GITJOBS = 'gitjobs.v1.gitjob.cattle.io';

test('a list of names and wildcards serves the preferred versions, and only --writable makes them writable', async () => {
  const { gateway, added, writable } = await selected({
    resources: ['services', 'horizontalpodautoscalers.autoscaling', `*.${group}`],
    writable: ['services', 'jobs', `*.sub.${group}`],
  });
  const parts = `parts.v1.sub.${group}`;
  expect(added).toEqual(['services.v1', 'horizontalpodautoscalers.v2.autoscaling', parts, `widgets.v1.${group}`]);
  expect(writable).toEqual([GITJOBS, 'jobs.v1.batch', 'services.v1', parts]);
  const body = { metadata: { name: 'refused' } };
  const { status } = await gateway.rest('POST', `/v1/namespaces/${namespace}/widgets.${group}`, { body });
  expect(status).toBeGreaterThanOrEqual(400);
  expect(await cluster.get(refOf(WIDGETS), { namespace, name: 'refused' })).toBeUndefined();
});

test('all leaves Secrets out, and a named version outranks it', async () => {
  const named = [`widgets.v2alpha1.${group}`, 'horizontalpodautoscalers.v1.autoscaling'];
  const { gateway, added, writable } = await selected({ resources: ['all', ...named] });
  expect(added).toEqual(expect.arrayContaining([...named, 'deployments.v1.apps', 'events.v1.events.k8s.io']));
  expect(added).not.toContain('secrets.v1');
  expect(added).not.toContain(`widgets.v1.${group}`);
  expect(writable).toEqual([GITJOBS]);
  await cluster.create(refOf(WIDGETS), { metadata: { namespace, name: 'old' } });
  const { json } = await gateway.rest('GET', `/v1/namespaces/${namespace}/widgets.${group}/old`);
  expect(json.apiVersion).toBe(`${group}/v2alpha1`);
});

test('--writable all leaves Secrets out, even when they are served', async () => {
  const { added, writable } = await selected({ resources: ['secrets', 'configmaps'], writable: ['all'] });
  expect(added).toEqual(['configmaps.v1', 'secrets.v1']);
  expect(writable).toContain('configmaps.v1');
  expect(writable).not.toContain('secrets.v1');
});

test('an entry that matches nothing is logged', async () => {
  const entries = ['deployments', `widgets.v9.${group}`, 'services'];
  const { gateway, added } = await selected({ resources: entries.slice(0, 2), writable: entries.slice(2) });
  expect(added).toEqual([]);
  const logged = gateway.logs.flatMap(({ msg }) => /^"(.*)" matches no served kind/.exec(msg)?.[1] ?? []);
  expect(logged).toEqual(entries);
});

test('a manifest of another version is written, and answered in the served one, if the cluster has that version', async () => {
  const { gateway } = await selected({ resources: [`widgets.${group}`], writable: ['all'] });
  const post = (version) =>
    gateway.rest('POST', `/v1/namespaces/${namespace}/widgets.${group}`, {
      body: { apiVersion: `${group}/${version}`, kind: 'Widget', metadata: { name: version }, spec: { size: 's' } },
    });
  expect(await post('v1beta1')).toMatchObject({ status: 201, json: { spec: { size: 's' } } });
  expect(await post('v2alpha1')).toMatchObject({
    status: 201,
    json: { apiVersion: `${group}/v1`, spec: { size: 's' } },
  });
  expect(await post('v3')).toMatchObject({ status: 422, json: { causes: [{ field: 'apiVersion' }] } });
});
