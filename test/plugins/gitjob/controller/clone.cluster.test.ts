import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SECRETS } from '../../../../src/kube/builtins.ts';
import { sharedCluster, unique } from '../../../support/cluster.ts';
import { controlledStage } from '../../../support/controller.ts';
import { exec } from '../../../support/exec.ts';
import { git, gitServer } from '../../../support/git.ts';
import { cloneStepRunner } from '../../../support/gitCloneStep.ts';
import { sshServer } from '../../../support/gitSsh.ts';
import { scratchFolders } from '../../../support/scratch.ts';
import { until } from '../../../support/waiting.ts';

const cluster = sharedCluster();
const auth = { username: 'ci@kubegate.invalid', password: `${unique('pass')} "$(id)" \`id\` '\\n%s$$` };
const [plain, secure, ssh] = [await gitServer(), await gitServer({ tls: cluster, auth }), await sshServer()];
const mutual = await gitServer({ tls: cluster, clientCertificates: true });
const runCloneStep = await cloneStepRunner(cluster);
const scratch = scratchFolders()();
const caBundle = readFileSync(cluster.certFile, 'base64');
const clientSecretName = 'credentials';

const secret = ({ namespace }, type, stringData) =>
  cluster.create(SECRETS, { metadata: { namespace, name: clientSecretName }, type, stringData });
const basicAuth = (site, values = auth) => secret(site, 'kubernetes.io/basic-auth', values);
const sshAuth = (site, key, known_hosts) =>
  secret(site, 'kubernetes.io/ssh-auth', { 'ssh-privatekey': key, known_hosts });

/** Creates a GitJob and gives the record of its first run, with the Job. */
async function firstRun(site, source, annotations) {
  const name = unique('site');
  await site.create(source, {}, { metadata: { name, annotations }, syncInterval: 3600 });
  const [record] = await site.runsAre([{}], name);
  const job = record.job && (await until(() => site.created.find(({ metadata }) => metadata.uid === record.job.uid)));
  return { ...record, job, name };
}

async function expectCheckout({ job, message }, commit) {
  expect(job, message).toBeDefined();
  const { code, output, checkout } = await runCloneStep(job);
  expect({ code, output }).toEqual({ code: 0, output: `Checked out ${commit}\n` });
  expect(await git(checkout, ['rev-parse', 'HEAD'])).toBe(commit);
  expect(await git(checkout, ['status', '--porcelain'])).toBe('');
  return checkout;
}

async function expectRefusal(site, source, pattern) {
  expect(await firstRun(site, source)).toMatchObject({ phase: 'FAILED', job: undefined, message: pattern });
}

function commandLines() {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return [];
    }
  });
}

describe.concurrent('the poll and the clone step', () => {
  test("take the remote's default branch, and the polled commit although the branch has moved", async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await plain.repository('trunk')];
    const commit = await repo.push('polled');
    const run = await firstRun(site, { repo: repo.url });
    await repo.push('later');
    const checkout = await expectCheckout(run, commit);
    expect(readFileSync(join(checkout, 'README.md'), 'utf8')).toBe('polled\n');
    expect((await runCloneStep(run.job, checkout)).code).toBe(0);

    // The user's containers run as anyone, and git refuses another's repository unless it is told otherwise.
    const { value } = run.job.spec.template.spec.containers[0].env.find(({ name }) => name === 'GIT_CONFIG_SYSTEM');
    const env = { PATH: process.env.PATH, GIT_CONFIG_SYSTEM: value.replace('/workspace/source', checkout) };
    expect((await exec('git', ['rev-parse', 'HEAD'], { cwd: checkout, env })).stdout.trim()).toBe(commit);
  });

  test('check out a revision that is behind the branch, or on none', async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await plain.repository('trunk')];
    await repo.git('tag', '-a', '-m', 'Release', 'annotated');
    const proposed = await repo.push('proposed', { to: 'gone' });
    await repo.git('update-ref', 'refs/pull/1/head', proposed);
    await repo.git('branch', '-D', 'gone');
    await repo.push();
    // The poll turns every spelling into a full hash, as sameAsGit.test.ts shows, so one stands for all.
    await expectCheckout(await firstRun(site, { repo: repo.url, revision: 'annotated' }), repo.first);
    await expectCheckout(await firstRun(site, { repo: repo.url, revision: 'refs/pull/1/head' }), proposed);
    const unknown = await runCloneStep((await firstRun(site, { repo: repo.url, revision: 'f'.repeat(40) })).job);
    expect(unknown).toMatchObject({ code: 128, output: expect.stringContaining('f'.repeat(40)) });
  });

  test('work over HTTPS with a password and a CA, and show the password nowhere', async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await secure.repository()];
    const lines = [];
    repo.intercept = () => void lines.push(...commandLines().filter((line) => /\b(git|sh)\b/.test(line)));
    // As a Secret made from files has them.
    await basicAuth(site, { username: `${auth.username}\n`, password: `${auth.password}\r\n` });
    const run = await firstRun(site, { repo: repo.url, caBundle, clientSecretName });
    const checkout = await expectCheckout(run, repo.first);

    expect(lines.filter((line) => line.includes(repo.url)).join()).toMatch(/ls-remote.*clone/s);
    const config = readFileSync(join(checkout, '.git/config'), 'utf8');
    const shown = JSON.stringify([lines, run.job, await site.read(run.name), site.controller.logs, config]);
    expect(shown).not.toContain(auth.password.split(' ')[0]);
  });

  test('refuse an unknown certificate, unless told not to check', async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await secure.repository()];
    await basicAuth(site);
    const source = { repo: repo.url, clientSecretName };
    await expectCheckout(await firstRun(site, { ...source, insecureSkipTLSVerify: true }), repo.first);
    await expectRefusal(site, source, expect.stringMatching(/certificate/));
  });

  test('do not repeat a wrong password, even when the server does', async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await secure.repository()];
    const password = unique('wrong');
    repo.intercept = (response, { headers }) =>
      headers.authorization && response.writeHead(403, { 'content-type': 'text/plain' }).end(`Not ${password}`);
    await basicAuth(site, { ...auth, password });
    const run = await firstRun(site, { repo: repo.url, caBundle, clientSecretName });
    expect(run.message).toContain('403');
    const stored = await until(async () => {
      const gitJob = await site.read(run.name);
      return gitJob.status && gitJob;
    });
    expect(JSON.stringify([stored, site.controller.logs])).not.toContain(password);
  });

  test('give the password to no server that the repository redirects to', async (context) => {
    const site = await controlledStage(cluster, context);
    const [repo, elsewhere] = [await plain.repository(), await secure.repository()];
    const offered = [];
    repo.intercept = (response) =>
      response.writeHead(302, { location: `${elsewhere.url}/info/refs?service=git-upload-pack` }).end();
    elsewhere.intercept = (_, { headers }) => void offered.push(headers.authorization);
    await basicAuth(site);
    await expectRefusal(site, { repo: repo.url, caBundle, clientSecretName }, expect.stringContaining('Username'));
    expect(new Set(offered)).toEqual(new Set([undefined]));
  });

  test("use only a Secret of the GitJob's namespace, and of the right type", async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await secure.repository()];
    const other = { namespace: await cluster.namespace() };
    await basicAuth(other);
    const source = { repo: repo.url, caBundle, clientSecretName };
    const reaching = { ...source, clientSecretName: `../../${other.namespace}/secrets/${clientSecretName}` };
    await Promise.all([
      expectRefusal(site, source, expect.stringContaining(`does not exist in the namespace ${site.namespace}`)),
      expectRefusal(site, reaching, expect.stringContaining('is not a name')),
    ]);
    await secret(site, 'example.com/database', auth);
    await expectRefusal(site, source, expect.stringContaining('has the type example.com/database'));
    expect(site.created).toEqual([]);
  });

  test.for([
    ["Flux's keys", { ...auth, 'ca.crt': atob(caBundle) }, {}],
    ["Argo CD's keys", { ...auth, type: 'git', url: 'https://git.invalid/a' }, { caBundle }],
    [
      'only a password',
      { password: auth.password, caFile: atob(caBundle) },
      { user: `${encodeURIComponent(auth.username)}@` },
    ],
  ])('work over HTTPS with an Opaque Secret that has %s', async ([, values, { user = '', ...more }], context) => {
    const [site, repo] = [await controlledStage(cluster, context), await secure.repository()];
    await secret(site, 'Opaque', values);
    const source = { repo: repo.url.replace('//', `//${user}`), clientSecretName, ...more };
    await expectCheckout(await firstRun(site, source), repo.first);
  });

  test('send a bearer token to the repository, and follow no redirect with it', async (context) => {
    const site = await controlledStage(cluster, context);
    const [repo, elsewhere] = [await plain.repository(), await secure.repository()];
    repo.intercept = (response, { headers }) =>
      headers.authorization !== 'Bearer a.b-c' && response.writeHead(403).end();
    await secret(site, 'Opaque', { bearerToken: 'a.b-c\n' });
    const source = { repo: repo.url, caBundle, clientSecretName };
    await expectCheckout(await firstRun(site, source), repo.first);
    repo.intercept = (response) =>
      response.writeHead(302, { location: `${elsewhere.url}/info/refs?service=git-upload-pack` }).end();
    await expectRefusal(site, source, expect.stringContaining('302'));
  });

  test('present a client certificate', async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await mutual.repository()];
    await expectRefusal(site, { repo: repo.url, caBundle }, expect.stringContaining('403'));
    const [cert, key] = [cluster.certFile, cluster.keyFile].map((path) => readFileSync(path, 'utf8'));
    await secret(site, 'kubernetes.io/tls', { 'tls.crt': cert, 'tls.key': key });
    await expectCheckout(await firstRun(site, { repo: repo.url, caBundle, clientSecretName }), repo.first);
  });

  test.for([
    [
      "Flux's keys and a passphrase",
      { identity: ssh.lockedKey, password: ssh.passphrase, known_hosts: ssh.knownHosts },
      'True',
    ],
    ["Argo CD's key, under --no-strict-host-keys", { sshPrivateKey: ssh.key }, 'False', { strictHostKeys: false }],
  ])('work over SSH with %s', async ([, values, status, controller], context) => {
    const [site, repo] = [await controlledStage(cluster, context, { controller }), await plain.repository()];
    await secret(site, 'Opaque', values);
    const run = await firstRun(site, { repo: ssh.urlOf(repo), clientSecretName });
    await expectCheckout(run, repo.first);
    await site.statusIs({ HostKeyVerified: { status }, Stalled: { status: 'False' } }, run.name);
  });

  test('refuse a host whose key is not known, and give the command that mends that', async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await plain.repository()];
    const source = { repo: ssh.urlOf(repo), clientSecretName };
    const { metadata } = await sshAuth(site, ssh.key);
    const { phase, message } = await firstRun(site, source);
    expect([phase, site.created]).toEqual(['FAILED', []]);
    const [, args] = /has no known_hosts.*: ssh-keyscan (.*)$/.exec(message);
    const known_hosts = (await exec('ssh-keyscan', args.split(' '))).stdout;
    await cluster.patch(SECRETS, metadata, { stringData: { known_hosts } });
    const run = await firstRun(site, source);
    await expectCheckout(run, repo.first);

    // The clone checks for itself, and does not rely on the poll before it.
    await cluster.patch(SECRETS, metadata, { stringData: { known_hosts: '' } });
    expect(await runCloneStep(run.job)).toMatchObject({
      code: 128,
      output: expect.stringContaining('Host key verification failed'),
    });
  });

  test.for([
    ['known hosts', ssh.key, ssh.knownHosts],
    [
      'CRLF line ends and no last one',
      ...[ssh.key, ssh.knownHosts].map((text) => text.trim().replaceAll('\n', '\r\n')),
    ],
  ])('work over SSH with a key and %s', async ([, key, knownHosts], context) => {
    const scratchFolder = mkdtempSync(join(scratch, 'polls-'));
    const [site, repo] = [
      await controlledStage(cluster, context, { controller: { scratchFolder } }),
      await plain.repository(),
    ];
    await sshAuth(site, key, `${knownHosts}\r\n`);
    const run = await firstRun(site, { repo: ssh.urlOf(repo), clientSecretName });
    await expectCheckout(run, repo.first);
    expect(JSON.stringify([run.job, site.controller.logs])).not.toContain(ssh.key.split('\n')[3]);
    expect(readdirSync(scratchFolder)).toEqual([]);
  });

  test.for([
    ['another key', ssh.wrongKey, ssh.knownHosts, 'Permission denied'],
    ['a damaged key', 'damaged', ssh.knownHosts, 'Load key "key"'],
    ['a key that has a passphrase', ssh.lockedKey, ssh.knownHosts, 'The SSH key has a passphrase'],
    ['another host', ssh.key, ssh.wrongKnownHosts, 'Host key verification failed'],
    ['known_hosts of other servers alone', ssh.key, '# none', 'known_hosts: ssh-keyscan -p '],
  ])('fail over SSH with %s', async ([, key, knownHosts, words], context) => {
    const [site, repo] = [await controlledStage(cluster, context), await plain.repository()];
    await sshAuth(site, key, knownHosts);
    await expectRefusal(site, { repo: ssh.urlOf(repo), clientSecretName }, expect.stringContaining(words));
  });

  test('take a branch that looks like shell code as its name, and refuse a local path', async (context) => {
    const [site, repo] = [await controlledStage(cluster, context), await plain.repository()];
    const marker = join(scratch, 'ran');
    const branch = `a$(>${marker});\`>${marker}\`'"$$`;
    const commit = await repo.push('odd', { to: branch });
    await expectCheckout(await firstRun(site, { repo: repo.url, branch }), commit);
    await expectRefusal(site, { repo: repo.path }, expect.stringContaining('spec.git.repo '));
    expect(existsSync(marker)).toBe(false);
  });

  test('check out submodules, but none from a local path', async (context) => {
    const site = await controlledStage(cluster, context);
    const [repo, library] = [await plain.repository(), await plain.repository()];
    const pushSubmodule = (url) =>
      repo.push(url, {
        changes: `M 160000 ${library.first} lib\nM 100644 inline .gitmodules\ndata <<END\n[submodule "lib"]\npath = lib\nurl = ${url}\nEND\n`,
      });
    const commit = await pushSubmodule(library.url);
    const checkout = await expectCheckout(await firstRun(site, { repo: repo.url }), commit);
    expect(await git(join(checkout, 'lib'), ['rev-parse', 'HEAD'])).toBe(library.first);

    await pushSubmodule(`file://${library.path}`);
    const { code, output } = await runCloneStep((await firstRun(site, { repo: repo.url })).job);
    expect({ code, output }).toEqual({ code: 1, output: expect.stringContaining("transport 'file' not allowed") });
    const without = await runCloneStep(
      (await firstRun(site, { repo: repo.url }, { 'kubegate.dev/submodules': 'false' })).job,
    );
    expect([without.code, readdirSync(join(without.checkout, 'lib'))]).toEqual([0, []]);
  });
});
