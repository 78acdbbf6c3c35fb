import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { version } from '../../src/version.ts';
import { tool } from '../support/tools.ts';

const helm = await tool('helm', { KUBECONFIG: '/nonexistent/kubeconfig' });

async function render(...values) {
  const flags = ['image.repository=example.test/kubegate', ...values].flatMap((value) => ['--set', value]);
  const text = await helm('template', 'kubegate', 'deploy/chart', '--namespace', 'ops', ...flags);
  const objects = parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);
  return (kind) => objects.filter((object) => !kind || object.kind === kind);
}

const granted = ({ rules }) => rules.map(({ resources, apiGroups, verbs }) => `${verbs} ${resources} ${apiGroups}`);

test('by default there are two replicas in token mode, which may read the default set and CRDs', async () => {
  const of = await render();
  const kinds = ['ClusterRole', 'ClusterRoleBinding', 'Deployment', 'PodDisruptionBudget', 'Service', 'ServiceAccount'];
  expect(
    of()
      .map(({ kind }) => kind)
      .sort(),
  ).toEqual(kinds);
  const [{ spec }] = of('Deployment');
  expect(spec.replicas).toBe(2);
  expect(spec.template.spec.containers[0]).toMatchObject({
    image: `example.test/kubegate:${version}`,
    args: ['serve', '--host=0.0.0.0', '--port=4000', '--auth=token'],
    ports: [{ containerPort: 4000 }],
  });
  expect(granted(of('ClusterRole')[0])).toEqual(
    ['nodes ', 'gitjobs gitjob.cattle.io', 'jobs batch', 'pods ', 'events ', 'namespaces ']
      .concat('customresourcedefinitions apiextensions.k8s.io')
      .map((each) => `get,list,watch ${each}`),
  );
});

test("the gateway's rights follow its kinds, and never reach Secrets", async () => {
  const kinds =
    'Services,configmaps.v1,deployments.apps,certs.v1beta2.a.io,*.b.io,vms.v1.v2.io,pods,all,secrets,secrets.v1,*.';
  const of = await render(`gateway.kinds={${kinds}}`, 'gateway.writable={deployments.apps}');
  expect(granted(of('ClusterRole')[0]).slice(7)).toEqual(
    ['services ', 'configmaps ', 'deployments apps', 'certs a.io', '* b.io', 'vms v2.io'].map(
      (each) => `get,list,watch ${each}`,
    ),
  );
});

test('a controller for one namespace has no rights outside it and its own', async () => {
  const of = await render('controller.enabled=true', 'controller.namespace=ci');
  expect(of('ClusterRoleBinding').map(({ subjects }) => subjects[0].name)).toEqual(['kubegate']);
  expect(of('Role').map(({ metadata }) => metadata.namespace)).toEqual(['ci', 'ops']);
  expect(of('Deployment').flatMap(({ spec }) => spec.template.spec.containers[0].args)).toContain('--namespace=ci');
});

test('with TLS, the probes, the Service and the ServiceMonitor use it', async () => {
  const of = await render('gateway.tlsSecretName=pair', 'serviceMonitor.enabled=true', 'runAsUser=null');
  const { containers, volumes, securityContext } = of('Deployment')[0].spec.template.spec;
  const [{ args, volumeMounts, startupProbe, livenessProbe, readinessProbe }] = containers;
  expect([startupProbe, livenessProbe, readinessProbe].map(({ httpGet }) => httpGet.scheme)).toEqual(
    Array(3).fill('HTTPS'),
  );
  expect(args).toContain(`--tls-key=${volumeMounts[0].mountPath}/tls.key`);
  expect(volumes).toEqual([{ name: volumeMounts[0].name, secret: { secretName: 'pair' } }]);
  expect(of('ServiceMonitor')[0].spec.endpoints).toMatchObject([
    { port: of('Service')[0].spec.ports[0].name, scheme: 'https' },
  ]);
  expect(securityContext).not.toHaveProperty('runAsUser');
});

test.each([
  ['image.repository=', /Set image.repository/],
  ['ingress.enabled=true', /Set ingress.host/],
  ['gateway.readonly=true', /readonly/],
  ['gateway.kinds=services', /array/],
])('%s is refused', async (value, message) => {
  await expect(render(value)).rejects.toMatchObject({ stderr: expect.stringMatching(message) });
});
