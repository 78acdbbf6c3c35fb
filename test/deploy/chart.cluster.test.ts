import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { CRDS, PODS, SECRETS } from '../../src/kube/builtins.ts';
import { kubeconfigOf } from '../../src/sandbox/kubeconfig.ts';
import { ownCluster, ref } from '../support/cluster.ts';
import { expectQuietExit, expectWholeRun, runContainer } from '../support/deployed.ts';
import { clientOf } from '../support/gateway.ts';
import { gitServer } from '../support/git.ts';
import { oidcProvider } from '../support/oidcProvider.ts';
import { CONFIGMAPS } from '../support/sampleObjects.ts';
import { scratchFolders } from '../support/scratch.ts';
import { tool } from '../support/tools.ts';

const provider = await oidcProvider();
const PLUGIN =
  "export default [{ group: 'apps', plural: 'deployments', columns: [{ name: 'one', type: 'Int64', value: () => 1 }] }];";

const EVERYTHING = {
  image: { repository: 'example.test/kubegate', tag: '1', pullSecrets: ['pull'] },
  gateway: {
    kinds: ['deployments.apps', '*.coreos.com'],
    writable: ['deployments.apps'],
    readOnly: true,
    corsOrigins: ['https://dashboard.example.com'],
    tlsSecretName: 'pair',
    extraArgs: ['--max-items=500'],
    extraEnv: [{ name: 'KUBEGATE_LOG_LEVEL', value: 'debug' }],
    podAnnotations: { a: 'b' },
    nodeSelector: { c: 'd' },
    tolerations: [{ operator: 'Exists' }],
    podLabels: { team: 'platform' },
    priorityClassName: 'system-cluster-critical',
    topologySpreadConstraints: [{ topologyKey: 'zone', maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }],
    autoscaling: { enabled: true },
    kubeconfigSecretName: 'fleet',
    clusters: ['all'],
    authenticationConfig: readFileSync(provider.authenticationConfig(), 'utf8'),
    impersonate: { users: ['ada@example.com'], groups: ['dev'] },
    login: { issuer: provider.url, clientId: provider.clientId, scopes: ['openid', 'email'] },
    plugins: { configMapName: 'ours', files: ['ours.mjs'] },
  },
  ingress: { enabled: true, className: 'x', host: 'gate.example.com', tlsSecretName: 'pair', annotations: { e: 'f' } },
  serviceMonitor: { enabled: true, labels: { release: 'g' }, tlsConfig: { serverName: 'gate.example.com' } },
  networkPolicy: {
    enabled: true,
    metricsFrom: [{ namespaceSelector: {} }],
    gatewayEgress: [{ ports: [{ port: 443 }] }],
  },
  controller: {
    enabled: true,
    namespace: 'ci',
    clone: { user: 'assigned', resources: { limits: { memory: '2Gi' } } },
    webhook: { secretName: 'hook' },
  },
  crd: { enabled: true },
};

const folderWith = scratchFolders();
const folder = folderWith({ 'values.json': JSON.stringify(EVERYTHING) });
const login = { username: 'me', password: 'pass' };
const git = await gitServer({ auth: login });
const cluster = await ownCluster({ gitJobs: false });
const helm = await tool('helm', { KUBECONFIG: cluster.kubeconfig, HOME: folder, KUBECACHEDIR: folder });
const values = ['--values', join(folder, 'values.json')];
const namespace = 'ops';
const inOps = async (...args) => (await cluster.kubectl(['--namespace', namespace, ...args])).trim();
const deployments = () => cluster.list(ref('apps/v1', 'Deployment', 'deployments'), { namespace });

/** Writes a pod's volumes into folders, as a kubelet would. Gives the function that moves a path there. */
async function mountVolumes({ volumes, containers: [{ volumeMounts }] }) {
  const folders = [];
  for (const { name, mountPath } of volumeMounts) {
    const { secret, configMap } = volumes.find((volume) => volume.name === name);
    const source = (secret ?? configMap) && { namespace, name: secret?.secretName ?? configMap.name };
    const { data } = source ? await cluster.get(secret ? SECRETS : CONFIGMAPS, source) : { data: {} };
    const files = Object.entries(data).map(([key, value]) => [key, secret ? atob(value) : value]);
    folders.push([mountPath, folderWith(Object.fromEntries(files))]);
  }
  return (text) => {
    const [mountPath, local] = folders.find(([path]) => RegExp(`(^|=)${path}(/|$)`).test(text)) ?? [];
    return mountPath ? text.replace(mountPath, local) : text;
  };
}

test('the chart passes helm lint', async () => {
  expect(await helm('lint', '--strict', 'deploy/chart', ...values)).toContain('0 chart(s) failed');
});

test('with every option on, it installs, and its pods meet the restricted Pod Security level', async () => {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  await installCrd(cluster.client, {
    metadata: { name: 'servicemonitors.monitoring.coreos.com' },
    spec: {
      group: 'monitoring.coreos.com',
      scope: 'Namespaced',
      names: { kind: 'ServiceMonitor', plural: 'servicemonitors' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  });
  await cluster.kubectl(['apply', '-f', 'deploy/compose/developer.yaml']);
  await cluster.kubectl(['create', 'namespace', namespace]);
  await cluster.kubectl(['label', 'namespace', namespace, 'pod-security.kubernetes.io/enforce=restricted']);
  await helm('install', 'kubegate', 'deploy/chart', '--namespace', namespace, ...values);

  // It is pods that Pod Security checks, and the real ReplicaSet controller that creates them.
  for (const { spec } of await deployments()) {
    const { template } = spec;
    const create = (name, spec) => cluster.create(PODS, { metadata: { ...template.metadata, namespace, name }, spec });
    await expect(create('lax', { ...template.spec, securityContext: {} })).rejects.toThrow(/violates PodSecurity/);
    expect(template.spec.containers[0].securityContext.readOnlyRootFilesystem).toBe(true);
  }
  const podsOf = async (labels) => {
    const labelSelector = Object.entries(labels).map((label) => label.join('='));
    return (await cluster.list(PODS, { namespace, labelSelector: labelSelector.join() })).map(
      ({ spec }) => spec.containers[0].name,
    );
  };
  const { items } = JSON.parse(await inOps('get', 'service,pdb,servicemonitor', '-o', 'json'));
  await expect.poll(() => podsOf({})).toHaveLength(2);
  const selected = items.map(({ spec }) => podsOf(spec.selector.matchLabels ?? spec.selector));
  expect(await Promise.all(selected)).toEqual([['gateway'], ['gateway'], ['controller'], ['gateway'], ['gateway']]);
});

test("with the chart's arguments, files and accounts, a GitJob of a private repository runs, and people sign in", async () => {
  const plain = 'gateway.readOnly=false,gateway.tlsSecretName=,controller.namespace=';
  await helm('upgrade', 'kubegate', 'deploy/chart', '--namespace', namespace, ...values, '--set', plain);
  const entries = {
    cluster: { server: cluster.server, 'certificate-authority': 'ca.crt' },
    user: { token: await inOps('create', 'token', 'kubegate') },
  };
  const fleet = {
    config: kubeconfigOf({ here: entries, there: entries }),
    'ca.crt': readFileSync(cluster.certFile, 'utf8'),
  };
  await cluster.create(SECRETS, { metadata: { namespace, name: 'fleet' }, stringData: fleet });
  await cluster.create(SECRETS, { metadata: { namespace, name: 'hook' }, stringData: { secret: 'shared' } });
  await cluster.create(CONFIGMAPS, { metadata: { namespace, name: 'ours' }, data: { 'ours.mjs': PLUGIN } });
  const [gateway, controller] = await Promise.all(
    (await deployments()).map(async ({ spec }) => {
      const { serviceAccountName, containers } = spec.template.spec;
      const [{ args, env = [], readinessProbe, livenessProbe }] = containers;
      const mounted = await mountVolumes(spec.template.spec);
      const cli = await runContainer(args.map(mounted), {
        ...Object.fromEntries(env.map(({ name, value }) => [name, mounted(value)])),
        KUBEGATE_PORT: 'tcp://10.96.0.7:80',
        KUBECONFIG: cluster.kubeconfigFor({ token: await inOps('create', 'token', serviceAccountName) }),
      });
      for (const { httpGet } of [readinessProbe, livenessProbe]) {
        await expect.poll(async () => (await fetch(cli.url + httpGet.path)).status).toBe(200);
      }
      return cli;
    }),
  );

  const metadata = { namespace: 'ci', name: 'login' };
  await cluster.create(SECRETS, { metadata, type: 'kubernetes.io/basic-auth', stringData: login });
  const developer = clientOf(gateway.url, (await cluster.kubectl(['-n', 'ci', 'create', 'token', 'developer'])).trim());
  await expectWholeRun(cluster, developer, await git.repository(), { clientSecretName: 'login' });

  const firstToken = developer.as(await inOps('create', 'token', 'kubegate'));
  const counts = await firstToken.data(
    '{ deployments { totalCount } monitoringCoreosComServiceMonitors { totalCount } }',
  );
  expect(Object.values(counts)).toEqual([{ totalCount: 2 }, { totalCount: 1 }]);
  const cached = (resource) =>
    clientOf(gateway.secondUrl).metric('kubegate_cache_objects', { cluster: 'here', resource });
  expect([await cached('deployments.apps'), await cached('servicemonitors.monitoring.coreos.com')]).toEqual([2, 1]);
  expect((await developer.rest('GET', '/metrics')).status).toBe(404);
  expect((await firstToken.data('{ deployments { sum(field: ONE) } }')).deployments.sum).toBe(2);
  expect((await clientOf(controller.secondUrl).rest('POST', '/hooks', { body: {} })).status).toBe(401);

  const viewer = async (email, groups) =>
    developer.as(await provider.sign({ email, groups })).rest('GET', '/v1/viewer?cluster=there');
  expect((await viewer('ada@example.com', ['dev'])).json).toMatchObject({ username: 'ada@example.com' });
  expect((await firstToken.rest('POST', '/v1/namespaces/ci/gitjobs/hello/trigger')).status).toBe(403);
  await expectQuietExit(gateway, controller);
});

test("the gateway's account may impersonate those named, and nobody else", async () => {
  const mayImpersonate = (target) =>
    inOps('auth', 'can-i', 'impersonate', target, '--as=system:serviceaccount:ops:kubegate').catch(({ stdout }) =>
      stdout.trim(),
    );
  const targets = ['groups/dev', 'groups/system:masters', 'users/admin', 'serviceaccounts/default'];
  expect(await Promise.all(targets.map(mayImpersonate))).toEqual(['yes', 'no', 'no', 'no']);
});

test('uninstalling keeps the CRD, and so the GitJobs', async () => {
  await helm('uninstall', 'kubegate', '--namespace', namespace);
  expect(await deployments()).toEqual([]);
  expect((await cluster.get(CRDS, { name: 'gitjobs.gitjob.cattle.io' })).metadata.deletionTimestamp).toBeUndefined();
});
