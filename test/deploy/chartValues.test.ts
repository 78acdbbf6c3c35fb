import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { LIMITS } from '../../src/base/limits.ts';
import { version } from '../../src/base/version.ts';
import { renderChart as render } from '../support/chart.ts';
import { scratchFolders } from '../support/scratch.ts';

const folderWith = scratchFolders();
const fileWith = (text) => join(folderWith({ file: text }), 'file');
const valuesFile = (values) => `--values=${fileWith(JSON.stringify(values))}`;
const podOf = (of, component = 'gateway') =>
  of('Deployment')
    .map(({ spec }) => spec.template)
    .find(({ spec }) => spec.containers[0].name === component);

/** The volume that holds the file which this flag names, and the file's name in it. */
function fileOf({ spec }, flag) {
  const [{ args, volumeMounts }] = spec.containers;
  const path = args.find((arg) => arg.startsWith(`${flag}=`)).slice(flag.length + 1);
  const { name, mountPath } = volumeMounts.find(({ mountPath }) => path.startsWith(`${mountPath}/`));
  return { ...spec.volumes.find((volume) => volume.name === name), key: path.slice(mountPath.length + 1) };
}

const granted = ({ rules }) => rules.map(({ resources, apiGroups, verbs }) => `${verbs} ${resources} ${apiGroups}`);

test('by default there are two replicas in token mode, which may read the default set, CRDs and RBAC', async () => {
  const of = await render();
  const kinds = [
    'ClusterRole',
    'ClusterRoleBinding',
    'Deployment',
    'PodDisruptionBudget',
    'Service',
    'Service',
    'ServiceAccount',
  ];
  expect(
    of()
      .map(({ kind }) => kind)
      .sort(),
  ).toEqual(kinds);
  const [{ spec }] = of('Deployment');
  expect(spec.replicas).toBe(2);
  expect(spec.template.spec.containers[0]).toMatchObject({
    image: `example.test/kubegate:${version}`,
    args: ['serve', '--host=0.0.0.0', '--port=4000', '--auth=token', '--preload=pods', '--metrics-port=9090'],
    ports: [{ containerPort: 4000 }, { containerPort: 9090 }],
  });
  expect(granted(of('ClusterRole')[0])).toEqual(
    ['nodes ', 'gitjobs gitjob.cattle.io', 'jobs batch', 'pods ', 'events ', 'namespaces ']
      .concat('customresourcedefinitions apiextensions.k8s.io')
      .map((each) => `get,list,watch ${each}`)
      .concat('get replicasets apps')
      .concat('list,watch roles,rolebindings,clusterroles,clusterrolebindings rbac.authorization.k8s.io'),
  );
});

test("the gateway's rights follow its kinds, and never reach Secrets", async () => {
  const kinds =
    'Services,configmaps.v1,deployments.apps,certs.v1beta2.a.io,*.b.io,vms.v1.v2.io,pods,all,secrets,secrets.v1,*.';
  const of = await render(`gateway.kinds={${kinds}}`, 'gateway.writable={deployments.apps}', 'gateway.watchRbac=false');
  expect(granted(of('ClusterRole')[0]).slice(7, -1)).toEqual(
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
  const of = await render(
    'gateway.tlsSecretName=pair',
    'gateway.metricsPort=0',
    'serviceMonitor.enabled=true',
    'runAsUser=null',
  );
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

test('a wildcard grants each group of the cluster that the gateway would match', async () => {
  const groups = ['source.toolkit.fluxcd.io/v1', 'helm.toolkit.fluxcd.io/v2/HelmRelease', 'nottoolkit.fluxcd.io/v1'];
  const of = await render('gateway.kinds={*.toolkit.fluxcd.io}', `--api-versions=${groups}`, 'gateway.watchRbac=false');
  expect(granted(of('ClusterRole')[0]).slice(7, -1)).toEqual([
    'get,list,watch * toolkit.fluxcd.io,helm.toolkit.fluxcd.io,source.toolkit.fluxcd.io',
  ]);
});

test('metrics stay off a LoadBalancer, and the ServiceMonitor finds them', async () => {
  const of = await render('service.type=LoadBalancer', 'serviceMonitor.enabled=true', 'gateway.tlsSecretName=pair');
  const [{ port, scheme }] = of('ServiceMonitor')[0].spec.endpoints;
  const exposing = of('Service').filter(({ spec }) => spec.ports.some(({ name }) => name === port));
  expect([scheme, exposing.map(({ spec }) => spec.type)]).toEqual(['http', [undefined]]);
});

test('the settings of scheduling, labels, volumes and the digest reach both components', async () => {
  const digest = `sha256:${'a'.repeat(64)}`;
  const zones = { topologyKey: 'zone', maxSkew: 2, whenUnsatisfiable: 'DoNotSchedule' };
  const affinity = { podAntiAffinity: {} };
  const each = {
    affinity,
    priorityClassName: 'high',
    podLabels: { cost: 42 },
    topologySpreadConstraints: [zones],
    extraVolumes: [{ name: 'ca', emptyDir: {} }],
    extraVolumeMounts: [{ name: 'ca', mountPath: '/ca' }],
  };
  const of = await render(valuesFile({ image: { digest }, gateway: each, controller: { ...each, enabled: true } }));
  expect(of('Deployment')).toHaveLength(2);
  for (const { selector, template } of of('Deployment').map(({ spec }) => spec)) {
    expect(template).toMatchObject({
      metadata: { labels: { cost: '42', ...selector.matchLabels } },
      spec: {
        affinity,
        priorityClassName: 'high',
        topologySpreadConstraints: [{ ...zones, labelSelector: selector }],
        volumes: expect.arrayContaining(each.extraVolumes),
        containers: [
          { image: `example.test/kubegate@${digest}`, volumeMounts: expect.arrayContaining(each.extraVolumeMounts) },
        ],
      },
    });
  }
});

test('with the autoscaler, an upgrade does not set the replicas back', async () => {
  const of = await render('gateway.autoscaling.enabled=true');
  const [{ metadata, spec }] = of('Deployment');
  expect(spec).not.toHaveProperty('replicas');
  expect(of('HorizontalPodAutoscaler')[0].spec).toMatchObject({ scaleTargetRef: { name: metadata.name } });
});

test('the NetworkPolicies open only ports that the pods have, each to its own peers', async () => {
  const [from, egress] = [[{ podSelector: { matchLabels: { app: 'prometheus' } } }], [{ ports: [{ port: 443 }] }]];
  const networkPolicy = { enabled: true, metricsFrom: from, gatewayEgress: egress };
  const of = await render(valuesFile({ networkPolicy, controller: { enabled: true } }));
  const [gateway, controller] = of('NetworkPolicy').map(({ spec }) => spec);
  const [http, metrics] = podOf(of).spec.containers[0].ports.map(({ name }) => [{ protocol: 'TCP', port: name }]);
  expect(gateway).toEqual({
    podSelector: of('PodDisruptionBudget')[0].spec.selector,
    policyTypes: ['Ingress', 'Egress'],
    ingress: [{ ports: http }, { ports: metrics, from }],
    egress,
  });
  expect(controller).toEqual({ podSelector: expect.anything(), policyTypes: ['Ingress'] });
});

test("the files of the kubeconfig, the plug-ins and the webhook's secret are mounted where the flags say", async () => {
  const gateway = {
    kubeconfigSecretName: 'fleet',
    clusters: ['in-cluster', 'prod=arn:aws:eks:eu-west-1:1:cluster/main'],
    shareTokens: true,
    serviceAccountAnnotations: { role: 'reader' },
    plugins: { configMapName: 'ours', files: ['a.mjs'] },
  };
  const controller = { enabled: true, webhook: { secretName: 'hook' }, clone: { user: 1_000_650_000 } };
  const ingress = { enabled: true, host: 'a.example', allowNoTls: true };
  const of = await render(valuesFile({ gateway, controller, ingress }));
  expect(fileOf(podOf(of), '--kubeconfig')).toMatchObject({ secret: { secretName: 'fleet' }, key: 'config' });
  expect(fileOf(podOf(of), '--plugins')).toMatchObject({ configMap: { name: 'ours' }, key: 'a.mjs' });
  expect(podOf(of).spec.containers[0].args).toEqual(
    expect.arrayContaining(['--share-tokens', ...gateway.clusters.map((entry) => `--clusters=${entry}`)]),
  );
  expect(of('ServiceAccount').flatMap(({ metadata }) => metadata.annotations ?? [])).toEqual([{ role: 'reader' }]);
  const pod = podOf(of, 'controller');
  expect(fileOf(pod, '--webhook-secret-file')).toMatchObject({ secret: { secretName: 'hook' }, key: 'secret' });
  expect(pod.spec.containers[0].args).toContain('--clone-user=1000650000');
  const { backend } = of('Ingress')[0].spec.rules[0].http.paths.find(({ path }) => path === '/hooks');
  const service = of('Service').find(({ metadata }) => metadata.name === backend.service.name);
  expect(pod.metadata.labels).toMatchObject(service.spec.selector);
});

const authentication = (claimMappings) => ({
  apiVersion: 'apiserver.config.k8s.io/v1',
  kind: 'AuthenticationConfiguration',
  jwt: [{ issuer: { url: 'https://id.example' }, claimMappings: { username: { claim: 'email' }, ...claimMappings } }],
});
const impersonation = (of) =>
  of('ClusterRole')[0]
    .rules.filter(({ verbs }) => verbs.includes('impersonate'))
    .map(({ resources, resourceNames = 'any' }) => `${resources}: ${resourceNames}`);

test('the gateway may impersonate only what the authentication config maps, and only those named', async () => {
  const authenticationConfig = authentication({
    groups: { claim: 'groups' },
    uid: { claim: 'sub' },
    extra: [{ key: 'example.com/tenant' }],
  });
  const impersonate = { users: ['ada@example.com'], groups: ['dev', 'ops'] };
  const of = await render(valuesFile({ gateway: { authenticationConfig, impersonate } }));
  expect(impersonation(of)).toEqual([
    'users: ada@example.com',
    'groups: dev,ops',
    'uids,userextras/example.com/tenant: any',
  ]);
  const { configMap, key } = fileOf(podOf(of), '--authentication-config');
  const { data } = of('ConfigMap').find(({ metadata }) => metadata.name === configMap.name);
  expect(parse(data[key])).toEqual(authenticationConfig);
});

test('an authentication config from a file is passed on as it was saved', async () => {
  const text = `\ufeff---\n# ours\n${stringify(authentication())}`.replaceAll('\n', '\r\n');
  const of = await render(
    `--set-file=gateway.authenticationConfig=${fileWith(text)}`,
    'gateway.impersonate.allowAnyone=true',
  );
  expect(Object.values(of('ConfigMap')[0].data)).toEqual([text]);
  expect(impersonation(of)).toEqual(['users: any']);
});

test.each([
  ['users', {}, {}],
  ['users', { groups: ['dev'] }, { groups: { claim: 'groups' } }],
  ['groups', { users: ['ada'] }, { groups: { expression: 'claims.teams' } }],
])(
  'sign-in that names no %s is refused, since the gateway would be cluster admin',
  async (list, impersonate, mapped) => {
    const values = valuesFile({ gateway: { authenticationConfig: authentication(mapped), impersonate } });
    await expect(render(values)).rejects.toThrow(`in gateway.impersonate.${list}.`);
    expect(impersonation(await render(values, 'gateway.impersonate.allowAnyone=true'))).toContain(`${list}: any`);
  },
);

test.each([
  ['ingress.enabled=true,ingress.host=a.example', 'ingress.tlsSecretName', 'ingress.allowNoTls'],
  ['service.type=LoadBalancer', 'gateway.tlsSecretName', 'service.allowNoTls'],
  ['service.type=NodePort', 'gateway.tlsSecretName', 'service.allowNoTls'],
])('%s needs %s or %s', async (exposed, secret, consent) => {
  await expect(render(exposed)).rejects.toThrow(RegExp(`${secret}.*${consent}`));
  await Promise.all([render(exposed, `${secret}=pair`), render(exposed, `${consent}=true`)]);
});

test('the Ingress outlasts the longest wait, unless its own annotations say otherwise', async () => {
  const own = { 'haproxy.org/timeout-server': '5m' };
  const ingress = { enabled: true, host: 'a.example', tlsSecretName: 'pair', annotations: own };
  const annotationsWith = async (...more) =>
    (await render(valuesFile({ ingress }), ...more))('Ingress')[0].metadata.annotations;
  const annotations = await annotationsWith();
  expect(annotations).toMatchObject({ ...own, 'nginx.org/proxy-read-timeout': '3660s' });
  expect(Number(annotations['nginx.ingress.kubernetes.io/proxy-read-timeout'])).toBeGreaterThan(
    LIMITS.maxWaitSeconds.default,
  );
  expect(await annotationsWith('ingress.timeoutSeconds=0')).toEqual(own);
});

test('health rules are mounted where the flag says, and an edit leaves the pods as they are', async () => {
  const rules = (current) => [{ apiVersion: 'example.com/v1', kind: 'Widget', current }];
  const [first, edited] = [rules("status.phase == 'Up'"), rules('status.ready &&\n  has(status.url)')];
  const [before, after] = await Promise.all(
    [first, edited].map((healthRules) => render(valuesFile({ gateway: { healthRules } }))),
  );
  expect(podOf(after)).toEqual(podOf(before));
  const { configMap, key } = fileOf(podOf(after), '--health-rules');
  expect(parse(after('ConfigMap').find(({ metadata }) => metadata.name === configMap.name).data[key])).toEqual(edited);
});

test.each([
  [[], true],
  [['controller.strictHostKeys=false'], false],
])('with %j, strict host keys are %s', async (settings, strict) => {
  const of = await render('controller.enabled=true', ...settings);
  expect(podOf(of, 'controller').spec.containers[0].args).toContain(`--strict-host-keys=${strict}`);
});

const sharded = (shards, more) => valuesFile({ gateway: { kubeconfigSecretName: 'fleet', shards, ...more } });
const EU = { name: 'eu', clusters: ['paris'] };

test('each shard has its own pods, budget and autoscaler, and shares the account and the metrics Service', async () => {
  const us = {
    name: 'us',
    clusters: ['ohio'],
    kubeconfigSecretName: 'us',
    preload: [],
    resources: { limits: { memory: '8Gi' } },
  };
  const of = await render(
    sharded([EU, us], { autoscaling: { enabled: true } }),
    'service.type=NodePort,service.allowNoTls=true',
  );
  const names = ['kubegate-shard-eu', 'kubegate-shard-us'];
  const chosenBy = (selector) =>
    of('Deployment')
      .filter(({ spec }) =>
        Object.entries(selector).every(([key, value]) => spec.template.metadata.labels[key] === value),
      )
      .map(({ metadata }) => metadata.name);
  for (const kind of ['Deployment', 'PodDisruptionBudget'])
    expect(of(kind).map(({ spec }) => chosenBy(spec.selector.matchLabels))).toEqual(names.map((name) => [name]));
  expect(of('HorizontalPodAutoscaler').map(({ spec }) => spec.scaleTargetRef.name)).toEqual(names);
  expect(of('Service').map(({ metadata, spec }) => [metadata.name, spec.type, chosenBy(spec.selector)])).toEqual([
    ...names.map((name) => [name, 'ClusterIP', [name]]),
    ['kubegate', 'NodePort', [names[0]]],
    ['kubegate-metrics', undefined, names],
  ]);
  const pods = of('Deployment').map(({ spec }) => spec.template);
  const [account] = of('ServiceAccount');
  expect(
    pods.map((pod) => {
      const [{ args, resources }] = pod.spec.containers;
      expect([pod.spec.serviceAccountName, resources.requests.cpu]).toEqual([account.metadata.name, '100m']);
      return [fileOf(pod, '--kubeconfig').secret.secretName, args.includes('--preload=pods'), resources.limits.memory];
    }),
  ).toEqual([
    ['fleet', true, '2Gi'],
    ['us', false, '8Gi'],
  ]);
});

test.each([
  [[EU, { name: 'us', clusters: ['paris=other'] }], /the cluster paris twice/],
  [[EU, { ...EU, clusters: ['rome'] }], /the name eu twice/],
  [
    [
      { ...EU, subgraph: 'K8s' },
      { name: 'us', clusters: ['ohio'], subgraph: 'k8s' },
    ],
    /the subgraph prefix k8s twice/,
  ],
  [[{ ...EU, clusters: ['all'] }], /No path can be routed/],
  [[{ ...EU, clusters: ['arn:aws:eks:eu-west-3:1:cluster/paris'] }], /use name=context/],
  [[{ ...EU, name: 'e'.repeat(50) }], /Shorten/],
  [[{ name: 'eu', cluster: ['paris'] }], /clusters/],
  [[EU], /set clusters in each shard/, { clusters: ['rome'] }],
])('the shards %j are refused', async (shards, message, more) => {
  await expect(render(sharded(shards, more))).rejects.toMatchObject({ stderr: expect.stringMatching(message) });
});

const EXAMPLES = [...readFileSync('docs/deployment.md', 'utf8').matchAll(/^```yaml\n(.*?)^```/gms)].map(
  ([, text]) => text,
);

test("the manual's examples render together", async () => {
  const of = await render(...EXAMPLES.map((text) => `--values=${fileWith(text)}`));
  const flags = podOf(of).spec.containers[0].args.map((arg) => arg.split('=')[0]);
  expect(flags).toEqual(expect.arrayContaining(['--writable', '--clusters', '--login-issuer']));
});

test.each([
  ['image.digest=latest', /image.digest must be/],
  ['gateway.metricsPort=4000', /metricsPort/],
  ['gateway.clusters={prod}', /Set gateway.kubeconfigSecretName/],
  ['gateway.authenticationConfig=./authentication.yaml', /has no jwt list/],
  ['gateway.impersonate.users={ada}', /only gateway.authenticationConfig grants/],
  ['gateway.login.issuer=https://id.example', /Set gateway.login.clientId/],
  ['gateway.plugins.configMapName=ours', /Set gateway.plugins.files/],
  ['gateway.podLabels.app\\.kubernetes\\.io/name=other', /podLabels cannot set/],
  ['image.repository=', /Set image.repository/],
  ['ingress.enabled=true', /Set ingress.host/],
  ['gateway.readonly=true', /readonly/],
  ['gateway.kinds=services', /array/],
])('%s is refused', async (value, message) => {
  await expect(render(value)).rejects.toMatchObject({ stderr: expect.stringMatching(message) });
});
