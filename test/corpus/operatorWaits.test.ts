// Plain waits on other projects' kinds, under their real CRDs. No controller runs: each test writes the statuses.
import { expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { ownCluster } from '../support/cluster.ts';
import { corpusObjects } from '../support/corpus.ts';
import { gatewayOn } from '../support/gateway.ts';
import { again, runIn, succeeded, verdict } from '../support/objectRuns.ts';

const cluster = await ownCluster({ controllerManager: false, gitJobs: false });

async function install(project, resource) {
  const crd = corpusObjects('crds', project, 'crds.yaml').find(
    ({ object }) => object.metadata.name === resource,
  ).object;
  await installCrd(cluster.client, crd);
  const { name: version, subresources } = crd.spec.versions.find(({ storage }) => storage);
  const { group, names } = crd.spec;
  return { group, version, plural: names.plural, kind: names.kind, namespaced: true, resource, subresources };
}

const kinds = {
  Gateway: await install('gateway-api', 'gateways.gateway.networking.k8s.io'),
  HTTPRoute: await install('gateway-api', 'httproutes.gateway.networking.k8s.io'),
  Prometheus: await install('prometheus-operator', 'prometheuses.monitoring.coreos.com'),
  Application: await install('argo-cd', 'applications.argoproj.io'),
  VirtualService: await install('istio', 'virtualservices.networking.istio.io'),
  ServiceMonitor: await install('prometheus-operator', 'servicemonitors.monitoring.coreos.com'),
};
const resources = Object.values(kinds).map(({ resource }) => resource);
const gateway = await gatewayOn(cluster, { resources, writable: resources });

const key = { namespace: 'default', name: 'web' };
const put = ({ resource }, spec) =>
  gateway.rest('PUT', `/v1/namespaces/default/${resource}/web?wait=0`, { body: { spec } });
const met = (observedGeneration, ...types) =>
  types.map((type) => ({
    type,
    status: 'True',
    reason: type,
    message: '',
    observedGeneration,
    lastTransitionTime: '2030-01-01T00:00:00Z',
  }));

/** Each has the spec of its nth write, and the status of a controller that has carried that out. */
test.for([
  [
    'Gateway',
    (n) => ({ gatewayClassName: 'edge', listeners: [{ name: 'http', protocol: 'HTTP', port: 80 + n }] }),
    (n) => ({ conditions: met(n, 'Accepted', 'Programmed') }),
  ],
  [
    'HTTPRoute',
    (n) => ({ parentRefs: [{ name: 'edge' }], hostnames: [`web${n}.example.com`] }),
    (n) => ({
      parents: [
        { parentRef: { name: 'edge' }, controllerName: 'acme.io/edge', conditions: met(n, 'Accepted', 'ResolvedRefs') },
      ],
    }),
  ],
  [
    'Prometheus',
    (n) => ({ replicas: n }),
    (n) => ({
      conditions: met(n, 'Available', 'Reconciled'),
      paused: false,
      replicas: n,
      updatedReplicas: n,
      availableReplicas: n,
      unavailableReplicas: 0,
    }),
  ],
  [
    'Application',
    (n) => ({
      project: 'default',
      destination: { name: 'prod' },
      source: { repoURL: 'https://git.example/web', targetRevision: `v${n}` },
    }),
    (_, { source, destination }) => ({
      health: { status: 'Healthy' },
      sync: { status: 'Synced', comparedTo: { source, destination } },
    }),
  ],
])('a wait on a %s succeeds on a status about its write, and on no earlier one', async ([name, specOf, statusOf]) => {
  const kind = kinds[name];
  for (const n of [1, 2]) {
    const answer = await put(kind, specOf(n));
    expect([answer.json.code, runIn(answer).phase], answer.text).toEqual(['WAIT_TIMEOUT', 'PENDING']);
    await cluster.patch(kind, key, { status: statusOf(n, specOf(n)) }, kind.subresources?.status && 'status');
    expect(verdict(await again(gateway, answer, 30))).toEqual(succeeded());
  }
});

test.for([
  ['VirtualService', { hosts: ['web'] }],
  ['ServiceMonitor', { selector: {}, endpoints: [{ port: 'metrics' }] }],
])('a wait on a %s, which gets no status, succeeds once it is stored', async ([name, spec]) => {
  expect(runIn(await put(kinds[name], spec)).phase).toBe('SUCCEEDED');
});
