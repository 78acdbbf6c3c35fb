import { expect, test } from 'vitest';
import { SECRETS } from '../../../../src/kube/builtins.ts';
import { freePorts } from '../../../../src/sandbox/process.ts';
import { runCli, startCli } from '../../../support/cli.ts';
import { sharedCluster } from '../../../support/cluster.ts';
import { controlledStage } from '../../../support/controller.ts';
import { gitServer } from '../../../support/git.ts';

const cluster = sharedCluster();
const auth = { username: 'ci', password: 'password' };
const server = await gitServer({ auth });

/** The rights that docs/controller.md lists. */
const RULES = [
  { resources: ['gitjobs'], verbs: ['get', 'list', 'watch', 'patch'] },
  { resources: ['gitjobs/status'], verbs: ['patch'] },
  { resources: ['jobs'], verbs: ['get', 'list', 'watch', 'create', 'patch', 'delete'] },
  { resources: ['pods'], verbs: ['list', 'watch'] },
  { resources: ['secrets'], verbs: ['get'] },
  { resources: ['leases'], verbs: ['get', 'create', 'update'] },
];

async function flagsFor(namespace, rules) {
  const user = await cluster.user();
  await user.grant(rules, namespace);
  const canList = ['auth', 'can-i', 'list', 'jobs', '-n', namespace, '--as', user.username];
  await expect.poll(() => cluster.kubectl(canList)).toBe('yes\n');
  return ['controller', '--kubeconfig', cluster.kubeconfigFor({ token: user.token }), '--namespace', namespace];
}

test('with the documented rights in one namespace, a second process takes over from one that is killed', async (context) => {
  const [site, repo] = [await controlledStage(cluster, context, { controller: false }), await server.repository()];
  const flags = [...(await flagsFor(site.namespace, RULES)), '--clone-image', 'own/git'];
  const first = startCli([...flags, '--lease-duration', '6']);
  await cluster.create(SECRETS, { metadata: site.key, type: 'kubernetes.io/basic-auth', stringData: auth });
  await site.create({ repo: repo.url, clientSecretName: site.key.name }, { seconds: 'forever' });
  await site.runningPod();
  first.child.kill('SIGKILL');

  const [port] = await freePorts(1);
  const second = startCli([...flags, '--health-host', '127.0.0.1', '--health-port', `${port}`]);
  await site.finish({}, 2);
  await site.runsAre([{ phase: 'FAILED', message: expect.stringContaining('exited with code 2') }]);
  expect(site.created.map(({ spec }) => spec.template.spec.initContainers[0].image)).toEqual(['own/git']);
  for (const path of ['healthz', 'readyz']) {
    await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/${path}`)).status).toBe(200);
  }
  second.child.kill('SIGTERM');
  expect(await second.exited).toBe(0);
});

test('without the right to a Lease, it exits with one line that says so', async () => {
  const namespace = await cluster.namespace();
  const { code, stderr } = await runCli(await flagsFor(namespace, RULES.slice(0, -1)));
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^.*Cannot use a Lease in ${namespace} \\(--lease-namespace\\).*\n$`));
});
