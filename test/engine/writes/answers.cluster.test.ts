import { expect, test } from 'vitest';
import { CRDS, NAMESPACES, PODS } from '../../../src/kube/builtins.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { crdOf, object, text } from '../../support/crds.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { runIn } from '../../support/objectRuns.ts';
import { CONFIGMAPS, deploymentSpec, podSpec } from '../../support/sampleObjects.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('answers', { frozen: true });
const group = `${unique('fresh')}.test`;
const resources = ['deployments.apps', 'configmaps', 'customresourcedefinitions.apiextensions.k8s.io', `*.${group}`];
const options = { resources, writable: [...resources, 'pods'] };
const gateway = await gatewayOn(cluster, options);
const home = `/v1/namespaces/${namespace}`;

test("Pod Security's warning reaches the caller once: as a header, on the run and in extensions", async () => {
  const labels = { 'pod-security.kubernetes.io/warn': 'restricted' };
  await cluster.patch(NAMESPACES, { name: namespace }, { metadata: { labels } });
  const warnings = [expect.stringContaining('would violate PodSecurity "restricted:latest"')];
  const body = { spec: deploymentSpec() };
  const preview = await gateway.rest('PUT', `${home}/deployments.apps/a?dryRun`, { body });
  expect(preview.headers.get('warning')).toMatch(/^299 - "would violate PodSecurity \\"restricted:latest\\": .*"$/);
  const waited = await gateway.rest('PUT', `${home}/deployments.apps/a?wait=0`, { body });
  expect([waited.status, runIn(waited).warnings]).toEqual([424, warnings]);
  expect(waited.headers.get('warning')).toBe(preview.headers.get('warning'));
  expect(runIn(await gateway.rest('POST', `${home}/deployments.apps/a/trigger`)).warnings).toEqual(warnings);

  const { data, extensions } = await gateway.graphql(
    'mutation($input: DeploymentInput!) { it: applyDeployment(input: $input) { _run { warnings } } }',
    { input: { metadata: { namespace, name: 'b' }, ...body } },
  );
  expect([data.it._run.warnings, extensions]).toEqual([warnings, { warnings }]);
});

test('a DELETE takes a grace period and a propagation policy', async () => {
  const pod = async () => {
    const metadata = { namespace, name: unique('pod') };
    await cluster.create(PODS, { metadata, spec: { nodeName: 'nowhere', ...podSpec() } });
    return metadata;
  };
  const mutate = (type, { name }, more) =>
    gateway.graphql(`mutation { delete${type}(namespace: "${namespace}", name: "${name}", ${more}) { id } }`);
  const [slow, forced] = [await pod(), await pod()];
  for (const query of ['gracePeriodSeconds=-1', 'gracePeriodSeconds=99999999999999999999', 'propagationPolicy=All'])
    expect((await gateway.rest('DELETE', `${home}/pods/${slow.name}?${query}`)).status).toBe(400);
  expect((await mutate('Pod', slow, 'gracePeriodSeconds: -1')).codes).toEqual(['BAD_USER_INPUT']);
  await gateway.rest('DELETE', `${home}/pods/${slow.name}?gracePeriodSeconds=0&dryRun`);
  await gateway.rest('DELETE', `${home}/pods/${slow.name}?gracePeriodSeconds=777`);
  expect((await cluster.get(PODS, slow)).metadata.deletionGracePeriodSeconds).toBe(777);
  await mutate('Pod', forced, 'gracePeriodSeconds: 0');
  expect(await cluster.get(PODS, forced)).toBeUndefined();

  for (const remove of [
    (owner) => gateway.rest('DELETE', `${home}/configmaps/${owner.name}?propagationPolicy=Orphan`),
    (owner) => mutate('ConfigMap', owner, 'propagationPolicy: ORPHAN'),
  ]) {
    const { metadata: owner } = await cluster.create(CONFIGMAPS, { metadata: { namespace, name: unique('owner') } });
    const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: owner.name, uid: owner.uid }];
    const { metadata } = await cluster.create(CONFIGMAPS, {
      metadata: { namespace, name: unique('owned'), ownerReferences },
    });
    await remove(owner);
    const [held, owned] = [await cluster.get(CONFIGMAPS, owner), await cluster.get(CONFIGMAPS, metadata)];
    // The garbage collector may have done its part already.
    expect(held?.metadata.finalizers ?? owned.metadata.ownerReferences ?? ['orphan']).toEqual(['orphan']);
  }
});

test("after a CRD's wait, its first object and a new field are taken, also by a replica whose watch is late", async () => {
  const proxy = await faultProxy(cluster);
  const replica = await gatewayOn(cluster, { ...options, kubeconfig: proxy.kubeconfig });
  const put = async (spec) => {
    const crd = crdOf({ group, kind: 'Novelty', plural: 'novelties', schema: object({ spec: object(spec) }) });
    const url = `/v1/customresourcedefinitions.apiextensions.k8s.io/${crd.metadata.name}?wait=60`;
    const answer = await gateway.rest('PUT', url, { body: crd });
    expect(answer.status, answer.text).toBe(200);
  };
  cleanUp(() => cluster.delete(CRDS, { name: `novelties.${group}` }));
  const [watch] = proxy.watches('customresourcedefinitions');
  watch.silence();
  proxy.intercept = async ({ path }) => void (path.endsWith(`/novelties.${group}`) && watch.cut());

  await put({ a: text });
  expect((await gateway.data('{ resources { plural } }')).resources).toContainEqual({ plural: 'novelties' });
  const first = await replica.rest('PUT', `${home}/novelties.${group}/first`, { body: { spec: { a: '1' } } });
  expect(first.status, first.text).toBe(200);
  await put({ a: text, b: text });
  const second = await replica.rest('PUT', `${home}/novelties.${group}/first?dryRun`, { body: { spec: { b: '1' } } });
  expect(second.status, second.text).toBe(200);
  expect((await replica.rest('PUT', `${home}/others.${group}/first`, { body: {} })).status).toBe(404);
});
