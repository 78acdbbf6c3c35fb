import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startCli } from '../support/cli.ts';
import { exec } from '../support/exec.ts';
import { clientOf } from '../support/gateway.ts';
import { git } from '../support/git.ts';
import { scratchFolders } from '../support/scratch.ts';

const folderWith = scratchFolders();

/** In a process group of its own, as a shell would start it. */
function startDemo(env, flags = []) {
  const [TMPDIR, KUBECONFIG] = [folderWith(), join(folderWith({ config: 'mine' }), 'config')];
  const cli = startCli(['demo', '--port=0', ...flags], { env: { TMPDIR, KUBECONFIG, ...env }, detached: true });
  /** A terminal's Ctrl-C reaches the whole group; `kill` reaches kubegate alone. */
  async function expectCleanStop(how) {
    if (how === 'Ctrl-C') process.kill(-cli.child.pid, 'SIGINT');
    else cli.child.kill();
    expect([await cli.exited, cli.stderr]).toEqual([0, '']);
    expect([readdirSync(TMPDIR), readFileSync(KUBECONFIG, 'utf8')]).toEqual([[], 'mine']);
    await expect.poll(() => runningIn(cli.child.pid)).toEqual([]);
  }
  return Object.assign(cli, { expectCleanStop });
}

function runningIn(group) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [, name, state, pgid] = /\((.*)\) (\S) \d+ (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'));
      return Number(pgid) === group && state !== 'Z' ? name : [];
    } catch {
      return [];
    }
  });
}

test('its printed commands work, a pushed commit runs, and Ctrl-C leaves nothing', async () => {
  const demo = startDemo({}, ['--clusters=3']);
  const [, url, repository] = await demo.printed(/Dashboard +(\S+)\/\n.*Repository +(\S+).*Ctrl-C/s);
  expect(demo.stdout).toMatch(/^Starting etcd.*Creating the samples.*Starting the gateway/ms);
  expect(runningIn(demo.child.pid)).toEqual(expect.arrayContaining(['etcd', 'kube-apiserver']));
  const [query, acrossClusters, trigger, deploy] = demo.stdout.match(/curl .*/g);
  const applying = exec('sh', ['-c', /curl .*applysets.*/.exec(demo.stdout)[0]]);
  const run = async (line) => JSON.parse((await exec('sh', ['-c', line])).stdout);
  const { data } = await run(query);
  expect(data.nodes.items).toContainEqual({ name: 'worker-1', ready: true });
  expect(data.gitJobs.items).toContainEqual(expect.objectContaining({ name: 'site', repo: repository }));
  expect((await run(acrossClusters)).data.nodes.items).toMatchObject([
    { _cluster: 'dev', name: 'worker-3' },
    { _cluster: 'prod', name: 'worker-5' },
  ]);
  for (const verdict of await Promise.all([run(trigger), run(deploy)])) {
    expect(verdict).toMatchObject({ phase: 'SUCCEEDED', cluster: 'prod' });
  }
  expect((await applying).stdout).toMatch(/^CREATE +SUCCEEDED +deployments.apps +blog +blog$.*^5 CREATE$/ms);

  const clone = folderWith();
  await git(clone, ['clone', repository, '.']);
  await git(clone, ['commit', '--allow-empty', '--message=Change']);
  await git(clone, ['push']);
  const commit = await git(clone, ['rev-parse', 'HEAD']);
  await expect
    .poll(() => clientOf(url).data('{ gitJob(namespace: "ci", name: "site") { commit run { commit phase } } }'))
    .toEqual({ gitJob: { commit, run: { commit, phase: 'SUCCEEDED' } } });

  const body = { spec: { git: { branch: null, revision: '1'.repeat(40) } } };
  const missing = await clientOf(url).rest('PATCH', '/v1/namespaces/ci/gitjobs/site?wait=60', { body });
  expect(missing.json).toMatchObject({ code: 'RUN_FAILED', detail: expect.stringMatching(/not our ref 1{40}/) });
  await demo.expectCleanStop('Ctrl-C');
});

test.each(['Ctrl-C', 'kill'])('%s while the control plane starts leaves nothing', async (how) => {
  const demo = startDemo();
  await demo.printed(/Starting etcd/);
  await demo.expectCleanStop(how);
  expect(demo.stdout).not.toContain('is running');
});

test.each(['0', 'prod', '13'])('--clusters %s is refused before anything starts', async (count) => {
  const demo = startDemo({}, [`--clusters=${count}`]);
  expect([await demo.exited, demo.stdout]).toEqual([1, '']);
  expect(demo.stderr).toContain('a whole number from 1 to 12');
});

test('Ctrl-C while Kubernetes is being installed leaves nothing', async () => {
  const [bin, XDG_CACHE_HOME] = [folderWith({ micromamba: '#!/bin/sh\nexec sleep 600\n' }), folderWith()];
  const demo = startDemo({ XDG_CACHE_HOME, PATH: `${bin}:${process.env.PATH}`, KUBEGATE_SANDBOX_BIN: '' });
  await demo.printed(/Installing Kubernetes/);
  await demo.expectCleanStop('Ctrl-C');
  expect(readdirSync(join(XDG_CACHE_HOME, 'kubegate'))).toEqual([]);
});
