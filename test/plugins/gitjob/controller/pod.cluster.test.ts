// The whole way from a GitJob to its pod's output, with the containers' commands really run.
import { describe, expect, test } from 'vitest';
import { resourcePath } from '../../../../src/cluster/connection/paths.ts';
import { PODS, SECRETS } from '../../../../src/kube/builtins.ts';
import { sharedCluster } from '../../../support/cluster.ts';
import { controlledStage } from '../../../support/controller.ts';
import { gitServer } from '../../../support/git.ts';
import { sshServer } from '../../../support/gitSsh.ts';
import { podSandbox } from '../../../support/podSandbox.ts';

const cluster = sharedCluster();
const auth = { username: 'ci', password: 'pass "$word"' };
const [server, ssh, script] = [await gitServer({ auth }), await sshServer(), await podSandbox(cluster)];

function jobOf(text, pod = {}) {
  const container = { name: 'main', image: 'busybox', command: ['sh', '-ec', text], workingDir: '/workspace/source' };
  const containers = [{ ...container, terminationMessagePolicy: 'FallbackToLogsOnError' }];
  return { template: { spec: { restartPolicy: 'Never', containers, ...pod } } };
}

async function setUp(context, stringData, controller = {}) {
  const [site, repo] = await Promise.all([
    controlledStage(cluster, context, { script, controller }),
    server.repository(),
  ]);
  await cluster.create(SECRETS, { metadata: site.key, stringData });
  async function logOf(container) {
    const [pod] = await cluster.list(PODS, { namespace: site.namespace });
    return (await cluster.client.open({ path: resourcePath(PODS, pod.metadata, 'log'), query: { container } })).text();
  }
  return { site, repo, logOf, source: { repo: repo.url, clientSecretName: site.key.name } };
}

describe.concurrent("a GitJob's pod", () => {
  test('clones the commit, and then runs a script with quotes, $ and newlines', async (context) => {
    const { site, repo, source, logOf } = await setUp(context, auth);
    const commit = await repo.push('it\'s "pushed"');
    const text = [
      `echo "at $COMMIT, which Kubernetes spells $(COMMIT)"`,
      `echo 'single $HOME "double"' "$(cat README.md)"`,
      'cat <<END\ntwo\n  lines $((6 * 7))\nEND',
      'git log -1 --format=%H',
      'echo "credentials: $(env | grep -c GITJOB_ || true)"',
    ].join('\n');
    await site.create(source, jobOf(text));
    await site.runsAre([{ phase: 'SUCCEEDED', commit }]);
    expect(await logOf('gitcloner-initializer')).toBe(`Checked out ${commit}\n`);
    expect((await logOf('main')).split('\n')).toEqual([
      `at ${commit}, which Kubernetes spells ${commit}`,
      `single $HOME "double" it's "pushed"`,
      'two',
      '  lines 42',
      commit,
      'credentials: 0',
      '',
    ]);
  });

  test("fails with the script's exit code and last words", async (context) => {
    const { site, source } = await setUp(context, auth);
    await site.create(source, jobOf('echo "no $1 here" >&2\nexit 7'));
    await site.runsAre([{ phase: 'FAILED', message: 'Container main exited with code 7: no  here' }]);
  });

  test('fails in the clone, and runs no script, for a commit that does not exist', async (context) => {
    const { site, source } = await setUp(context, auth);
    await site.create({ ...source, revision: 'f'.repeat(40) }, jobOf('true'));
    const message = expect.stringMatching(/^Container gitcloner-initializer exited with code 128: .*f{40}/s);
    await site.runsAre([{ phase: 'FAILED', message }]);
  });

  test.for([
    ["the pod's", {}, { securityContext: { runAsUser: 1_000_650_000 } }],
    ["the controller's", { cloneUser: 4321 }, {}],
  ])('clones over SSH as %s uid, which has no passwd entry', async ([, settings, pod], context) => {
    const { site, repo, source, logOf } = await setUp(
      context,
      { identity: ssh.key, known_hosts: ssh.knownHosts },
      settings,
    );
    await site.create({ ...source, repo: ssh.urlOf(repo) }, jobOf('git rev-parse HEAD', pod));
    await site.runsAre([{ phase: 'SUCCEEDED' }]);
    expect(await logOf('main')).toBe(`${repo.first}\n`);
    expect(site.created[0].spec.template.spec.initContainers[0].securityContext.runAsUser).toBe(settings.cloneUser);
  });
});
