// The schema follows the cluster. This one begins with no CRD at all.
import { expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { CRDS, NODES } from '../../../src/kube/builtins.ts';
import { gitJobCrd } from '../../../src/plugins/gitjob/crd.ts';
import { personalProjectsApi } from '../../support/aggregatedApi.ts';
import { ownCluster, ref } from '../../support/cluster.ts';
import { expectCommittedSchemaIn } from '../../support/committedSchema.ts';
import { crdOf, object, refOf, text } from '../../support/crds.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { introspect } from '../../support/selectAll.ts';

const cluster = await ownCluster({ gitJobs: false, controllerManager: false });
await cluster.create(NODES, { metadata: { name: 'only' } });
const gateway = await gatewayOn(cluster, { resources: ['*.acme.io'], writable: ['*.acme.io'] });

const NODE_NAMES = '{ nodes { items { name } } }';
const ONLY_NODE = { nodes: { items: [{ name: 'only' }] } };
const dataOf = (query, from = gateway) => expect.poll(async () => (await from.graphql(query)).data);
const warnings = async (from) =>
  (await from.data('{ resources { group kind warnings } }')).resources.filter((each) => each.warnings.length > 0);

async function withoutCrdRights(proxy) {
  const account = await cluster.user();
  await account.grant([{ apiGroups: ['', 'acme.io', 'blind.io'], resources: ['*'], verbs: ['get', 'list', 'watch'] }]);
  return cluster.kubeconfigFor({ token: account.token }, proxy && { server: proxy.url });
}

test('with no GitJob CRD, an outage leaves a gateway ready', async () => {
  const proxy = await faultProxy(cluster);
  const own = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig });
  proxy.intercept = (call) => call.cut();
  for (const watch of proxy.watches()) watch.cut();
  const failedLists = () =>
    own.logs.filter(({ resource, problem }) => /^gitjobs/.test(resource) && /Cannot reach/.test(problem));
  await expect.poll(failedLists).not.toEqual([]);
  expect((await own.rest('GET', '/readyz')).status).toBe(200);
});

test('with no GitJob CRD Nodes work, and GitJobs say how to get it until it arrives', async () => {
  expectCommittedSchemaIn((await introspect(gateway)).schema);
  const both = '{ nodes { totalCount } gitJobs { totalCount } }';
  const { data, codes, errors } = await gateway.graphql(both);
  expect([data, codes]).toEqual([{ nodes: { totalCount: 1 }, gitJobs: null }, ['NOT_INSTALLED']]);
  expect(errors[0].message).toContain('kubegate controller --install-crd');
  expect(errors[0].message).not.toContain('gitrepos');
  for (const operation of [
    '{ gitJob(namespace: "default", name: "a") { name } }',
    '{ gitJobs(live: true) { totalCount } }',
    'mutation { createGitJob(input: { metadata: { name: "a" } }) { name } }',
    'mutation { triggerGitJob(namespace: "default", name: "a") { id } }',
    'mutation { deleteGitJob(namespace: "default", name: "a") { id } }',
  ]) {
    expect((await gateway.graphql(operation)).codes, operation).toEqual(['NOT_INSTALLED']);
  }
  expect(await gateway.rest('GET', '/v1/gitjobs')).toMatchObject({ status: 404, json: { code: 'NOT_INSTALLED' } });

  await installCrd(cluster.client, crdOf({ group: 'fleet.cattle.io', kind: 'GitRepo' }));
  await expect
    .poll(async () => (await gateway.graphql(both)).errors[0].message)
    .toContain('--resources gitrepos.fleet.cattle.io');

  await installCrd(cluster.client, gitJobCrd());
  await dataOf(both).toEqual({ nodes: { totalCount: 1 }, gitJobs: { totalCount: 0 } });
});

test('a CRD is installed, changed, removed and put back, and no request or unrelated subscription notices', async () => {
  const unrelated = gateway.subscribe('ws', 'subscription { nodes { items { metadata { labels } } } }');
  await unrelated.next();
  const answers = [];
  let busy = true;
  const traffic = (async () => {
    for (; busy; await pause(10)) answers.push(await gateway.graphql(NODE_NAMES));
  })();

  const crd = crdOf({ group: 'acme.io', kind: 'Widget' });
  await installCrd(cluster.client, crd);
  const key = { namespace: 'default', name: 'one' };
  const created = await cluster.create(refOf(crd), { metadata: key, spec: { size: 'large' } });
  const SPECS = '{ acmeIoWidgets { items { raw(path: "spec") } } }';
  const specs = (raw) => ({ acmeIoWidgets: { items: [{ raw }] } });
  await dataOf(SPECS).toEqual(specs({ size: 'large' }));
  const related = gateway.subscribe('sse', `subscription ${SPECS}`);
  await related.next();
  const paths = ['/v1/widgets.acme.io?fields=spec', '/v1/namespaces/default/widgets.acme.io/one'];
  const before = await Promise.all(paths.map((path) => gateway.rest('GET', path)));

  const schema = object({ spec: object({ size: text, colour: { ...text, default: 'red' } }) });
  const columns = [{ name: 'Colour', type: 'string', jsonPath: '.spec.colour' }];
  await cluster.patch(CRDS, crd.metadata, { spec: crdOf({ group: 'acme.io', kind: 'Widget', schema, columns }).spec });
  await dataOf('{ acmeIoWidgets { items { colour spec { colour } metadata { resourceVersion } } } }').toEqual({
    acmeIoWidgets: {
      items: [
        { colour: 'red', spec: { colour: 'red' }, metadata: { resourceVersion: created.metadata.resourceVersion } },
      ],
    },
  });
  expect(await gateway.data(SPECS)).toEqual(specs({ size: 'large', colour: 'red' }));
  await expect.poll(() => related.messages.at(-1).data).toEqual(specs({ size: 'large', colour: 'red' }));
  for (const [index, path] of paths.entries()) {
    const headers = { 'if-none-match': before[index].headers.get('etag') };
    expect(headers['if-none-match']).toBeTruthy();
    expect(await gateway.rest('GET', path, { headers })).toMatchObject({
      status: 200,
      text: expect.stringContaining('red'),
    });
  }

  const stream = await fetch(`${gateway.url}/v1/widgets.acme.io?watch&fields=name`, {
    headers: { authorization: `Bearer ${gateway.token}` },
  });
  const events = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  async function restWatchSays(words) {
    for (let said = ''; !said.includes(words); ) {
      const { value, done } = await events.read();
      expect(done).toBe(false);
      said += value;
    }
  }
  const changes = gateway.subscribe('ws', 'subscription { watchAcmeIoWidgets { upserted { name } } }');
  const colours = gateway.subscribe('ws', 'subscription { acmeIoWidgets { items { colour } } }');
  await Promise.all([changes.next(), colours.next()]);

  await cluster.delete(CRDS, crd.metadata);
  await expect.poll(async () => (await gateway.graphql(SPECS)).codes).toEqual(['GRAPHQL_VALIDATION_FAILED']);
  expect((await gateway.rest('GET', paths[0])).status).toBe(404);
  for (const { messages } of [related, changes]) {
    await expect.poll(() => messages.at(-1).errors?.[0].extensions.code).toBe('NOT_INSTALLED');
  }
  await restWatchSays('NOT_INSTALLED');

  await installCrd(cluster.client, crd);
  await cluster.create(refOf(crd), { metadata: { ...key, name: 'again' }, spec: { size: 'small' } });
  await expect.poll(() => related.messages.at(-1)).toEqual({ data: specs({ size: 'small' }) });
  await expect.poll(() => changes.messages.at(-1).data.watchAcmeIoWidgets).toEqual({ upserted: [{ name: 'again' }] });
  await restWatchSays('again');
  await events.cancel();
  // The CRD came back without this column.
  await expect.poll(() => colours.ended).toBe(true);
  await cluster.delete(CRDS, crd.metadata);

  busy = false;
  await traffic;
  expect(answers).toEqual(answers.map(() => ({ status: 200, data: ONLY_NODE, codes: [] })));
  expect(unrelated.messages).toHaveLength(1);
  await cluster.patch(NODES, { name: 'only' }, { metadata: { labels: { still: 'here' } } });
  expect((await unrelated.next()).data.nodes.items).toEqual([{ metadata: { labels: { still: 'here' } } }]);
});

test('a CRD whose schema holds an integer past 2^53 is served, in GraphQL and in the OpenAPI document', async () => {
  const count = { type: 'integer', format: 'int64', maximum: 2n ** 62n, default: 2n ** 53n + 1n };
  const crd = crdOf({ group: 'large.test', kind: 'Counter', schema: object({ spec: object({ count }) }) });
  await installCrd(cluster.client, crd);
  const own = await gatewayOn(cluster, { resources: ['counters.large.test'] });
  expect(await own.data('{ largeTestCounters { items { spec { count } } } }')).toEqual({
    largeTestCounters: { items: [] },
  });
  expect((await own.rest('GET', '/openapi.json')).text).toContain('counters.large.test');
});

test('an account that may not read CRDs warns, and follows them by OpenAPI', async () => {
  const blind = await gatewayOn(cluster, { kubeconfig: await withoutCrdRights(), resources: ['*.acme.io'] });
  expect(blind.logs.map(({ msg }) => msg)).toContainEqual(expect.stringContaining('may not list and watch CRDs'));
  expectCommittedSchemaIn((await introspect(blind)).schema);
  const crd = crdOf({ group: 'acme.io', kind: 'Late' });
  await installCrd(cluster.client, crd);
  await cluster.create(refOf(crd), { metadata: { namespace: 'default', name: 'one' }, spec: { size: 'small' } });
  await dataOf(
    '{ acmeIoLates { items { ... on AcmeIoLate { spec { ... on AcmeIoLateSpec { size } } } } } }',
    blind,
  ).toEqual({
    acmeIoLates: { items: [{ spec: { size: 'small' } }] },
  });
});

// To such an account a CRD's API is found just as an aggregated one is.
test('an API that fails after it was found keeps its kinds, with a warning that goes when it recovers', async () => {
  await installCrd(cluster.client, crdOf({ group: 'blind.io', kind: 'Gauge' }));
  const proxy = await faultProxy(cluster);
  const blind = await gatewayOn(cluster, { kubeconfig: await withoutCrdRights(proxy), resources: ['*.blind.io'] });
  const query = '{ nodes { totalCount } blindIoGauges(live: true) { items { spec { size } } } }';
  await dataOf(query, blind).toMatchObject({ blindIoGauges: { items: [] } });
  await blind.data('{ blindIoGauges { totalCount } }');
  expect(await blind.metric('kubegate_cache_ready', { resource: 'gauges.blind.io' })).toBe(1);

  proxy.intercept = (call) => call.path.includes('/blind.io/') && call.refuse(503, 'ServiceUnavailable');
  await expect.poll(() => warnings(blind)).toMatchObject([{ group: 'blind.io', kind: null }]);
  expect(await blind.graphql(query)).toMatchObject({ data: { nodes: { totalCount: 1 } }, codes: ['UNAVAILABLE'] });
  proxy.intercept = undefined;
  await expect.poll(() => warnings(blind)).toEqual([]);
});

test('a kind whose schema cannot be had is served untyped, with a warning, until it can', async () => {
  const crd = crdOf({ group: 'blind.io', kind: 'Meter' });
  await installCrd(cluster.client, crd);
  await cluster.create(refOf(crd), { metadata: { namespace: 'default', name: 'one' }, spec: { size: 'kept' } });
  const proxy = await faultProxy(cluster);
  proxy.intercept = (call) => call.path === '/openapi/v3/apis/blind.io/v1' && call.refuse(500);
  const blind = await gatewayOn(cluster, { kubeconfig: await withoutCrdRights(proxy), resources: ['meters.blind.io'] });
  await dataOf('{ blindIoMeters { items { _extra } } nodes { items { name } } }', blind).toEqual({
    blindIoMeters: { items: [{ _extra: { spec: { size: 'kept' } } }] },
    ...ONLY_NODE,
  });
  expect(await warnings(blind)).toEqual([
    {
      group: 'blind.io',
      kind: 'Meter',
      warnings: [expect.stringContaining('OpenAPI document could not be read'), expect.stringContaining('_extra')],
    },
  ]);
  proxy.intercept = undefined;
  await dataOf('{ blindIoMeters { items { spec { size } } } }', blind).toEqual({
    blindIoMeters: { items: [{ spec: { size: 'kept' } }] },
  });
});

test("a built-in kind whose OpenAPI document fails is retried, never served under a custom kind's name", async () => {
  const proxy = await faultProxy(cluster);
  let refusals = 0;
  proxy.intercept = (call) =>
    call.path === '/openapi/v3/apis/networking.k8s.io/v1' && refusals++ < 2 && call.refuse(500);
  const patient = await gatewayOn(cluster, {
    kubeconfig: proxy.kubeconfig,
    resources: ['ingresses.networking.k8s.io'],
  });
  expect(refusals).toBe(3);
  expect(await patient.data('{ ingresses { items { spec { ingressClassName } } } }')).toEqual({
    ingresses: { items: [] },
  });
});

test('an aggregated API that is down, or hangs, costs only itself', async () => {
  await cluster.create(ref('apiregistration.k8s.io/v1', 'APIService', 'apiservices', false), {
    metadata: { name: 'v1.down.acme.io' },
    spec: {
      ...{ group: 'down.acme.io', version: 'v1', groupPriorityMinimum: 100, versionPriority: 100 },
      service: { namespace: 'default', name: 'absent' },
    },
  });
  const proxy = await faultProxy(cluster);
  proxy.intercept = (call) => call.path === '/apis/down.acme.io/v1';
  const resources = ['*.acme.io', 'deployments.apps'];
  const [fresh, hung] = await Promise.all([
    gatewayOn(cluster, { resources }),
    gatewayOn(cluster, { resources, kubeconfig: proxy.kubeconfig }),
  ]);
  const down = {
    group: 'down.acme.io',
    kind: null,
    warnings: [expect.stringContaining('down.acme.io/v1 cannot be read')],
  };
  for (const each of [fresh, hung]) await expect.poll(() => warnings(each)).toEqual([down]);
  await installCrd(cluster.client, crdOf({ group: 'acme.io', kind: 'Sound' }));
  await dataOf('{ acmeIoSounds { totalCount } deployments { totalCount } }', fresh).toEqual({
    acmeIoSounds: { totalCount: 0 },
    deployments: { totalCount: 0 },
  });
});

test('an aggregated API that filters its list for each caller is read as that caller', async () => {
  const users = [await cluster.user(), await cluster.user()];
  for (const user of users) await user.grant([{ resources: ['projects'], verbs: ['get', 'list', 'watch'] }]);
  await personalProjectsApi(cluster);
  const own = await gatewayOn(cluster, { resources: ['projects.personal.io'] });
  const query = '{ list: personalIoProjects { items { owner } } }';
  await dataOf(query, own).toEqual({ list: { items: [{ owner: 'admin' }] } });
  for (const { token, username } of [...users, ...users, ...users]) {
    const expected = { list: { items: [{ owner: username }] } };
    expect(await own.as(token).data(query)).toEqual(expected);
    expect((await own.as(token).subscribe('ws', `subscription ${query}`).next()).data).toEqual(expected);
    expect((await own.as(token).rest('GET', '/v1/projects.personal.io?fields=owner')).json.items).toEqual(
      expected.list.items,
    );
  }
});
