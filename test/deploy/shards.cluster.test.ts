// Two shards, each run with the arguments that the chart gives it, behind a Traefik that reads the chart's own Ingress.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApolloGateway, IntrospectAndCompose, RemoteGraphQLDataSource } from '@apollo/gateway';
import { ApolloServer } from '@apollo/server';
import { expect, onTestFinished, test } from 'vitest';
import { PODS } from '../../src/kube/builtins.ts';
import { kubeconfigOf } from '../../src/sandbox/kubeconfig.ts';
import { renderChart } from '../support/chart.ts';
import { ref, sharedCluster, unique } from '../support/cluster.ts';
import { runContainer } from '../support/deployed.ts';
import { clientOf } from '../support/gateway.ts';
import { aPod } from '../support/objects.ts';
import { traefikForIngresses } from '../support/proxies.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace();
await cluster.create(PODS, aPod(namespace, 'web'));
// With no fault proxy: one would stand still while this process composes the supergraph, and the shards see an outage.
const context = {
  cluster: { server: cluster.server, 'certificate-authority': cluster.certFile },
  user: { token: cluster.tokens.admin },
};
const kubeconfig = join(cluster.folder, unique('shards'));
writeFileSync(kubeconfig, kubeconfigOf({ prod: context, 'team/rome': context, 'prod-us': context }));
// One name begins with another, which an Ingress controller could take for a match.
const shards = [
  { name: 'eu', clusters: ['prod', 'rome=team/rome'], subgraph: 'Eu' },
  { name: 'us', clusters: ['prod-us'], subgraph: 'Us' },
];
const of = await renderChart(
  `--set-json=gateway.shards=${JSON.stringify(shards)}`,
  'gateway.kubeconfigSecretName=fleet,gateway.shareTokens=true',
  'ingress.enabled=true,ingress.host=localhost,ingress.allowNoTls=true',
);
const pods = await Promise.all(
  of('Deployment').map(async ({ spec: { template } }) => {
    const args = template.spec.containers[0].args.map((arg) => arg.replace('/kubeconfig/config', kubeconfig));
    return { labels: template.metadata.labels, port: Number(new URL((await runContainer(args)).url).port) };
  }),
);

// An endpoint cannot be on loopback. So each Service becomes a name for it, with the port of the pod that it selects.
const [ingress] = of('Ingress');
const backends = ingress.spec.rules[0].http.paths.map(({ backend }) => backend.service);
for (const { metadata, spec } of of('Service')) {
  const { name } = metadata;
  const { port } = pods.findLast(({ labels }) =>
    Object.entries(spec.selector).every(([key, is]) => labels[key] === is),
  );
  for (const backend of backends)
    if (backend.name === name && backend.port.number === spec.ports[0].port) backend.port.number = port;
  await cluster.create(ref('v1', 'Service', 'services'), {
    metadata: { namespace, name },
    spec: { type: 'ExternalName', externalName: '127.0.0.1', ports: [{ port }] },
  });
}
ingress.metadata.namespace = namespace;
await cluster.create(ref(ingress.apiVersion, 'Ingress', 'ingresses'), ingress);
const origin = await traefikForIngresses(cluster, namespace);
const at = (prefix) => clientOf(origin + prefix, cluster.tokens.admin);
const EVERYWHERE = `(clusters: ["*"], namespace: "${namespace}") { items { _cluster } }`;
const clustersOf = ({ items }) => items.map(({ _cluster }) => _cluster);

test('the API server accepts all that the chart renders for shards', async () => {
  const items = of()
    .filter(({ kind }) => kind !== 'Ingress')
    .map(({ metadata, ...rest }) => ({
      ...rest,
      metadata: { ...metadata, namespace: metadata.namespace && 'default' },
    }));
  const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
  const created = await cluster.kubectl(['create', '--dry-run=server', '--output=name', '--filename=-'], list);
  expect(created.trim().split('\n')).toHaveLength(items.length);
});

test.each([
  ['', 'prod', ['prod', 'rome']],
  ['/clusters/prod', 'prod', ['prod', 'rome']],
  ['/clusters/rome', 'rome', ['prod', 'rome']],
  ['/clusters/prod-us', 'prod-us', ['prod-us']],
])('"%s" has the home %s, and merges the lists of its shard', async (prefix, home, merged) => {
  const data = await at(prefix).data(
    `{ here: pods(namespace: "${namespace}") { items { _cluster } } all: pods${EVERYWHERE} }`,
  );
  expect([clustersOf(data.here), clustersOf(data.all)]).toEqual([[home], merged]);
});

test('a cluster of another shard, or of none, is not found and never passes for an empty one', async () => {
  const { codes } = await at('').graphql('{ pods(clusters: ["prod", "prod-us"], partial: true) { totalCount } }');
  expect(codes).toEqual(['NOT_FOUND']);
  expect((await at('/clusters/prod-asia').rest('GET', '/v1/pods')).status).toBe(404);
});

test("a federation gateway joins the shards, under each caller's rights", async () => {
  const willSendRequest = ({ request, context }) =>
    request.http.headers.set('authorization', `Bearer ${context.token ?? cluster.tokens.admin}`);
  const subgraphs = shards.map(({ name, clusters }) => ({ name, url: `${origin}/clusters/${clusters[0]}/subgraph` }));
  const router = new ApolloServer({
    gateway: new ApolloGateway({
      supergraphSdl: new IntrospectAndCompose({ subgraphs }),
      buildService: ({ url }) => new RemoteGraphQLDataSource({ url, willSendRequest }),
    }),
  });
  await router.start();
  onTestFinished(() => router.stop());
  const query = `{ euPods${EVERYWHERE} usPods${EVERYWHERE} }`;
  const answerTo = async (token) =>
    (await router.executeOperation({ query }, { contextValue: { token } })).body.singleResult;
  const { data, errors } = await answerTo(cluster.tokens.admin);
  expect(errors).toBeUndefined();
  expect([clustersOf(data.euPods), clustersOf(data.usPods)]).toEqual([['prod', 'rome'], ['prod-us']]);
  const refused = await answerTo((await cluster.user()).token);
  expect(refused.errors.map(({ extensions }) => extensions.code)).toEqual(['FORBIDDEN', 'FORBIDDEN']);
});
