import { expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { CRDS } from '../../src/kube/builtins.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { runCli, startCli } from '../support/cli.ts';
import { ownCluster } from '../support/cluster.ts';
import { controlledStage, pollsPass } from '../support/controller.ts';
import { corpusObjects } from '../support/corpus.ts';
import { curl } from '../support/curl.ts';
import { gatewayOn } from '../support/gateway.ts';
import { gitServer, unavailable } from '../support/git.ts';
import { simulatedJob } from '../support/runs.ts';

const cluster = await ownCluster({ gitJobs: false });
const server = await gitServer();
const CRD = { name: 'gitjobs.gitjob.cattle.io' };

test('with no CRD the controller names --install-crd, which installs ours', async () => {
  const flags = ['controller', '--kubeconfig', cluster.kubeconfig];
  expect(await runCli(flags)).toMatchObject({ code: 1, stderr: expect.stringContaining('Pass --install-crd') });
  await startCli([...flags, '--install-crd']).printed(/"leading"/);
  expect(await cluster.list(GITJOBS)).toEqual([]);
});

test.for([
  'gitjob-v1-first-fleet-v0.3.6.yaml',
  'gitjob-v1-last-shipped-fleet-v0.9.18.yaml',
  'gitjob-v1-last-kubebuilder-gitjob-master.yaml',
])('the controller runs GitJobs of %s', async (file, context) => {
  if (await cluster.get(CRDS, CRD)) await cluster.delete(CRDS, CRD);
  await expect.poll(() => cluster.get(CRDS, CRD)).toBeUndefined();
  const { object } = corpusObjects('gitjob', 'crds', file).find((each) => each.object.metadata.name === CRD.name);
  await installCrd(cluster.client, object);
  await expect.poll(() => cluster.list(GITJOBS)).toEqual([]);
  const [site, repo] = [await controlledStage(cluster, context), await server.repository()];
  const gateway = await gatewayOn(cluster);

  const body = site.manifest({ repo: repo.url, branch: 'main' });
  // The first of these CRDs stores a port only as text, which a Job would take for a port's name.
  body.spec.jobSpec.template.spec.containers[0].livenessProbe = { tcpSocket: { port: '8080' } };
  expect((await curl(gateway, 'PUT', `${site.path}?wait=60`, { body })).json).toMatchObject({ phase: 'SUCCEEDED' });
  const commit = await repo.push();
  await site.statusIs({ commit, lastExecutedCommit: commit, jobStatus: 'Current' });
  expect((await curl(gateway, 'POST', `${site.path}/trigger?wait=60`)).json).toMatchObject({ generation: 2, commit });

  await site.patch({ spec: { jobSpec: simulatedJob({ exitCode: 1 }) } });
  await site.statusIs({ observedGeneration: 3, jobStatus: 'Failed', Stalled: { status: 'True' } });
  await pollsPass(repo);
  const { resourceVersion } = (await site.read()).metadata;
  await pollsPass(repo);
  expect((await site.read()).metadata.resourceVersion).toBe(resourceVersion);
  expect(site.created).toHaveLength(4);

  repo.intercept = unavailable;
  expect((await curl(gateway, 'POST', `${site.path}/trigger?wait=60`)).json.code).toBe('RUN_FAILED');
  expect(site.controller.logs.filter(({ level }) => level >= 40)).toEqual([]);
});
