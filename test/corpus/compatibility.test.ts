// The released gateway and the current one, side by side on one cluster with every built-in kind and the corpus's CRDs.
import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { expect, test } from 'vitest';
import { graphqlBreaks } from '../../scripts/compatibility/graphql.ts';
import { metricBreaks } from '../../scripts/compatibility/metrics.ts';
import { openApiBreaks } from '../../scripts/compatibility/openApi.ts';
import { lostFrom } from '../../scripts/compatibility/subset.ts';
import { NODES, PODS } from '../../src/kube/builtins.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { installSamples } from '../../src/sandbox/samples/install.ts';
import { sampleNodes } from '../../src/sandbox/samples/nodes.ts';
import { sampleServices } from '../../src/sandbox/samples/services.ts';
import { sampleWorkloads } from '../../src/sandbox/samples/workloads.ts';
import { serveCli } from '../support/cli.ts';
import { ownCluster } from '../support/cluster.ts';
import { corpusFolder, corpusPath } from '../support/corpus.ts';
import { clientOf } from '../support/gateway.ts';
import { aGitJob, aPod } from '../support/objects.ts';
import { releasedCli } from '../support/release.ts';

const [cluster, bin] = await Promise.all([ownCluster({ controllerManager: false }), releasedCli()]);
const projects = corpusFolder('crds').filter((name) => !name.includes('.'));
const files = (name) => projects.flatMap((project) => ['-f', corpusPath('crds', project, name)]);
await cluster.kubectl(['create', '--validate=false', ...files('crds.yaml')]);
await cluster.kubectl(['wait', 'crd', '--all', '--for=condition=Established', '--timeout=120s']);
await cluster.kubectl(['create', '--validate=false', ...files('examples.yaml')]);
await installSamples(cluster.client, [...sampleWorkloads('prod'), ...sampleServices('prod')]);
for (const node of sampleNodes()) await cluster.create(NODES, node);
await cluster.create(PODS, aPod('shop', 'web', { nodeName: 'worker-1' }));
await cluster.create(GITJOBS, aGitJob('shop', 'site'));

const flags = ['--kubeconfig', cluster.kubeconfig, '--auth=token', '--resources=all', '--writable=all'];
const gateways = await Promise.all(
  [{ bin }, {}].map(async (options) => clientOf((await serveCli(flags, options)).url, cluster.tokens.admin)),
);
const fromBoth = (read) => Promise.all(gateways.map(read));
const documents = await fromBoth(async (gateway) => (await gateway.rest('GET', '/openapi.json')).json);

test('the GraphQL schema keeps every released type, field and argument', async () => {
  const [released, current] = await fromBoth(async (gateway) =>
    buildClientSchema(await gateway.data(getIntrospectionQuery({ descriptions: false }))),
  );
  expect(released.getQueryType().getFields()).toHaveProperty('certManagerIoCertificates');
  expect(graphqlBreaks(released, current)).toEqual([]);
});

test('the OpenAPI document keeps every released operation, parameter and property', () => {
  expect(documents[0].paths).toHaveProperty(['/v1/certificates.cert-manager.io']);
  expect(openApiBreaks(...documents)).toEqual([]);
});

test('the rows of every kind keep their released columns and values', async () => {
  // The API server renews its own leases, and allocates for itself, between the two reads.
  const lists = Object.keys(documents[0].paths).filter((path) => !/[{]|leases|componentstatuses/.test(path));
  const losses = [];
  let rows = 0;
  for (const path of lists) {
    const [released, current] = await fromBoth(async (gateway) => (await gateway.rest('GET', path)).json);
    rows += released.items.length;
    losses.push(...lostFrom(released, current, false, path));
  }
  expect(rows).toBeGreaterThan(200);
  expect(losses).toEqual([]);
});

test('the metrics keep their names, types, labels, routes and buckets', async () => {
  const [released, current] = await fromBoth(async (gateway) => {
    const { token } = await cluster.user();
    const gitJob = '/v1/namespaces/shop/gitjobs/site';
    for (const path of ['/v1/nodes/worker-1', gitJob, `${gitJob}/runs`, '/readyz'])
      await gateway.as(token).rest('GET', path);
    await gateway.rest('POST', `${gitJob}/trigger`);
    await gateway.data('{ nodes { totalCount } }');
    return (await gateway.rest('GET', '/metrics')).text;
  });
  expect(released).toContain('kubegate_access_decisions_total{');
  expect(metricBreaks(released, current)).toEqual([]);
});
