import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SourceError, sourceOf } from '../../../../src/plugins/gitjob/controller/git/source.ts';
import { jobManifest } from '../../../../src/plugins/gitjob/controller/runs/jobManifest.ts';
import { DEFAULT_SETTINGS } from '../../../../src/plugins/gitjob/controller/settings.ts';
import { envOf, expandVariables } from '../../../../src/sandbox/kubelet/script.ts';

const jobSpec = { template: { spec: { containers: [{ name: 'main' }] } } };
const REPO = 'https://git.invalid/a.git';
const source = (git) => sourceOf({ metadata: {}, spec: { git: { repo: REPO, ...git }, jobSpec } });

test.for([
  [` ${REPO}\r\n`, { url: REPO, transport: 'http', origin: 'https://git.invalid' }],
  ['HTTPS://git.invalid:8443/a', { url: 'https://git.invalid:8443/a', server: 'git.invalid:8443' }],
  ['https://token@git.invalid/a.git', { url: REPO }],
  ['http://[::1]:80/a@b', { url: 'http://[::1]:80/a@b' }],
  ['ssh://git@git.invalid:22/~a/b', { url: 'ssh://git@git.invalid:22/~a/b', transport: 'ssh' }],
  ['git@git.invalid:a/b.git', { url: 'git@git.invalid:a/b.git', transport: 'ssh', server: 'git.invalid' }],
  ['git://git.invalid/a', { transport: 'git' }],
  ['https://ci%40example.com@git.invalid:/a.git', { url: REPO, username: 'ci@example.com' }],
  ['https://bücher.invalid/é', { url: 'https://xn--bcher-kva.invalid/é' }],
])('%j is a repository', ([repo, expected]) => {
  expect(source({ repo })).toMatchObject(expected);
});

test.for([
  ...['/srv/a', './a', '../a', '~/a', 'a', 'C:\\a', 'file:///srv/a', 'FILE:/srv/a', 'git.invalid/a/b'],
  ...['ext::a', 'fd::0', 'https::a', 'ftp://git.invalid/a', 'https:/git.invalid/a', 'https://', `${REPO}?a=b`],
  ...['--help', '-a:b', '-a@git.invalid:b', 'git@-a:b', 'git.invalid:-a', 'ssh://-a/b', 'ssh://%2da/b', 'ssh://$(a)/b'],
  ...[`${REPO}\nb`, `${REPO}\0`, `${REPO} b`, REPO + 'a'.repeat(2048)],
])('%j is none', (repo) => {
  expect(() => source({ repo })).toThrow(/^spec\.git\.repo must be an https/);
});

test.for([
  'https://u:hunter2@git.invalid/a',
  'https://u:hunter2/x@git.invalid/a',
  'u:hunter2@git.invalid:a',
  'https://u@example.com:hunter2@git.invalid/a',
  'ssh://u:hunter2@git.invalid/a',
  'https://:hunter2@git.invalid/a',
  'https://u:1234/hunter2@git.invalid:a b',
])('%s is refused without its password', (repo) => {
  expect(() => source({ repo })).toThrow(SourceError);
  expect(() => source({ repo })).not.toThrow(/hunter2/);
});

test.for([
  ['repo', 'ext::touch% a'],
  ['repo', '--upload-pack=>a'],
  ['branch', '--upload-pack=>a'],
  ['revision', '--output=a'],
])('a %s of %j, which git would act on, is refused by name', ([field, value]) => {
  expect(() => source({ [field]: value })).toThrow(`spec.git.${field} `);
});

test('a branch is accepted exactly when git allows it and it is no option', () => {
  const passes = (check) => {
    try {
      check();
      return true;
    } catch {
      return false;
    }
  };
  const pieces = ['a', 'a', 'b/', 'é', '.', '/', '-', '@', '{', '.lock', '$(', ';', "'", '~', ' ', '*'];
  const names = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(names, (branch) => {
      const allowed = passes(() => execFileSync('git', ['check-ref-format', '--allow-onelevel', `x/${branch}`]));
      expect(passes(() => source({ branch }))).toBe(allowed && !/^-|^@$/.test(branch));
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a caBundle is PEM in base64, with either line end', () => {
  const pem = '-----BEGIN CERTIFICATE-----\r\nQUJD\r\n-----END CERTIFICATE-----';
  expect(source({ caBundle: Buffer.from(`\uFEFF# A CA\r\n${pem}\r\n`).toString('base64') }).caBundle).toBe(pem);
  expect(() => source({ caBundle: pem })).toThrow('must be PEM certificates, encoded in base64');
});

function podOf(git, { spec = jobSpec, env = [], secretKeys = {}, ...settings } = {}) {
  const gitJob = { metadata: { namespace: 'ci', name: 'site', uid: 'u' }, spec: { jobSpec: spec } };
  const run = { generation: 1, ordinal: 0, commit: 'c', source: source(git), secretKeys, env, origin: {} };
  return jobManifest(gitJob, run, { ...DEFAULT_SETTINGS, ...settings }).spec.template.spec;
}

test("Kubernetes' expansion of variables leaves a URL as it was written", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('$', '(', ')', 'COMMIT', '$(COMMIT)') }), (path) => {
      const { value } = podOf({ repo: REPO + path }).initContainers[0].env.find(({ name }) => name === 'GITJOB_REPO');
      expect(expandVariables(value, new Map([['COMMIT', 'c']]))).toBe(REPO + path);
    }),
    { seed: 1 },
  );
});

test('a pod needs no object but its own Secret, and gets no proxy that has a password', () => {
  const caBundle = btoa('-----BEGIN CERTIFICATE-----\nQUJD\n-----END CERTIFICATE-----');
  const proxyEnv = { HTTP_PROXY: 'http://proxy.invalid', HTTPS_PROXY: 'http://u:hunter2@proxy.invalid' };
  const pod = podOf(
    { caBundle, clientSecretName: 'own' },
    { proxyEnv, secretKeys: { GITJOB_USERNAME: 'username', GITJOB_PASSWORD: 'password' } },
  );
  expect(pod.volumes.map(({ name: _, ...volume }) => volume)).toEqual([{ emptyDir: {} }, { emptyDir: {} }]);
  expect(pod.initContainers[0].env.flatMap(({ valueFrom }) => valueFrom?.secretKeyRef.name ?? [])).toEqual([
    'own',
    'own',
  ]);
  expect(pod.containers[0].env.map(({ name }) => name)).toEqual([
    'COMMIT',
    'HTTP_PROXY',
    'EVENT_TYPE',
    'GIT_CONFIG_SYSTEM',
  ]);
  expect(JSON.stringify(pod)).not.toContain('hunter2');
});

const withPod = (pod) => ({ template: { spec: { ...jobSpec.template.spec, ...pod } } });

test("the user's init containers come after the clone, and every container has the checkout", () => {
  const mount = { volumeMounts: expect.arrayContaining([expect.objectContaining({ mountPath: '/workspace/source' })]) };
  expect(podOf({}, { spec: withPod({ initContainers: [{ name: 'own' }] }) })).toMatchObject({
    initContainers: [
      { name: 'gitcloner-initializer', ...mount },
      { name: 'own', ...mount },
    ],
    containers: [mount],
  });
});

test("a trigger's variables reach the user's containers unchanged, replace their own, and stay out of the clone", () => {
  const own = [
    { name: 'TARGET', valueFrom: { secretKeyRef: { name: 'a', key: 'b' } } },
    { name: 'USES', value: '<$(TARGET)>' },
  ];
  const spec = withPod({ containers: [{ name: 'main', env: own }], initContainers: [{ name: 'first', env: own }] });
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('$', '(', ')', 'COMMIT', '$(COMMIT)', '\n', '"') }), (value) => {
      const { initContainers, containers } = podOf({}, { spec, env: [['TARGET', value]] });
      const [clone, first, main] = [...initContainers, ...containers].map(envOf);
      expect(clone.has('TARGET')).toBe(false);
      for (const env of [first, main]) expect([env.get('TARGET'), env.get('USES')]).toEqual([value, `<${value}>`]);
    }),
    { seed: 1 },
  );
});

test.for([
  ['auto', undefined, 65534],
  ['auto', 1000, undefined],
  ['auto', 0, 65534],
  ['assigned', undefined, undefined],
  ['assigned', 0, 65534],
  [4321, 1000, 4321],
])('with --clone-user %s and the pod as %s, the clone asks for the uid %s', ([cloneUser, runAsUser, uid]) => {
  const [clone] = podOf({}, { cloneUser, spec: withPod({ securityContext: { runAsUser } }) }).initContainers;
  expect(clone.securityContext).toMatchObject({ runAsNonRoot: true, runAsUser: uid, runAsGroup: uid });
});

test('the clone has the resources that the controller is set to, unless the pod has its own', () => {
  const cloneResources = { limits: { memory: '2Gi' } };
  const resourcesOf = (options) => podOf({}, options).initContainers[0].resources;
  expect(Object.keys(resourcesOf({}))).toEqual(['requests', 'limits']);
  expect(resourcesOf({ cloneResources })).toEqual(cloneResources);
  expect(resourcesOf({ spec: withPod({ resources: { limits: { memory: '100Mi' } } }) })).toBeUndefined();
});
