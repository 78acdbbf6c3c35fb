import { describe, expect, test } from 'vitest';
import { JOBS, PODS } from '../../../../src/kube/builtins.ts';
import { RUNS_ANNOTATION } from '../../../../src/plugins/gitjob/annotations.ts';
import { GITJOBS } from '../../../../src/plugins/gitjob/types.ts';
import { ref, sharedCluster } from '../../../support/cluster.ts';
import { controlledStage, controllerOn, pollsPass } from '../../../support/controller.ts';
import { gitServer, unavailable } from '../../../support/git.ts';
import { REPLACES, simulatedJob } from '../../../support/runs.ts';
import { rancherOn } from '../../../support/runsByHand.ts';
import { eventually, until } from '../../../support/waiting.ts';

const cluster = sharedCluster();
const [server, deadServer] = [await gitServer(), await gitServer()];
const QUOTAS = ref('v1', 'ResourceQuota', 'resourcequotas');
const SUCCEEDED = { phase: 'SUCCEEDED' };

async function setUp(context, options) {
  const [site, repo] = await Promise.all([controlledStage(cluster, context, options), server.repository('trunk')]);
  return { site, repo, source: { repo: repo.url } };
}

const commitsIn = ({ spec }) =>
  [...spec.template.spec.initContainers, ...spec.template.spec.containers].map(
    ({ env }) => env.find(({ name }) => name === 'COMMIT').value,
  );

describe.concurrent('the controller', () => {
  test('polls before a triggered run, and gives the pod the commit that it reports', async (context) => {
    const { site, repo, source } = await setUp(context);
    await site.create(source, {}, { syncInterval: 3600 });
    await site.runsAre([{ commit: repo.first }]);
    const commit = await repo.push();
    await site.trigger(1);
    await site.statusIs({ commit, lastExecutedCommit: commit, observedGeneration: 2, updateGeneration: 1 });
    expect(site.created.map(commitsIn)).toEqual([
      [repo.first, repo.first],
      [commit, commit],
    ]);
  });

  test('goes on when the Git server returns, clears its error, and repeats no run', async (context) => {
    const { site, repo, source } = await setUp(context);
    await site.create(source);
    await site.runsAre([SUCCEEDED]);
    repo.intercept = unavailable;
    await site.statusIs({ Stalled: { status: 'True', reason: 'PollFailed', message: expect.stringContaining('503') } });
    repo.intercept = undefined;
    await site.statusIs({ Stalled: { status: 'False' }, Synced: { status: 'True' } });
    const commit = await repo.push();
    await site.runsAre([SUCCEEDED, { commit }]);
  });

  test('fails a run that cannot start, replaces the one before if told to, and starts when it can', async (context) => {
    const { site, repo, source } = await setUp(context);
    await site.create(source, { seconds: 'forever' }, REPLACES);
    await site.runningPod();
    await site.patch({ spec: { git: { branch: 'later' } } });
    const message = `The repository ${repo.url} has no branch "later"`;
    await site.statusIs({ observedGeneration: 2, Stalled: { status: 'True', reason: 'CannotStart', message } });
    await site.runsAre([{ phase: 'SUPERSEDED' }, { phase: 'FAILED', message }]);
    expect(await site.jobs()).toEqual([]);
    await site.statusIs({ commit: await repo.push('new', { to: 'later' }), Stalled: { status: 'False' } });
  });

  test('runs the latest of quick spec edits', async (context) => {
    const { site, source } = await setUp(context);
    await site.create(source);
    for (const log of ['one', 'two', 'three']) await site.patch({ spec: { jobSpec: simulatedJob({ log }) } });
    await eventually(async () => expect((await site.history()).at(-1)).toMatchObject({ generation: 4, ...SUCCEEDED }));
    expect(site.created.at(-1).spec.template.spec.containers[0].env).toContainEqual({
      name: 'SIMULATE_LOG',
      value: 'three',
    });
  });

  test.for([
    ['is deleted', {}, async (site) => cluster.delete(JOBS, (await site.jobs())[0].metadata)],
    ['expires', { ttlSecondsAfterFinished: 0 }, () => {}],
  ])('does not repeat a finished Job that %s, even with its record lost', async ([, job, remove], context) => {
    const { site, repo, source } = await setUp(context);
    await site.create(source, job);
    await site.statusIs({ lastExecutedCommit: repo.first });
    await remove(site);
    await eventually(async () => expect(await site.jobs()).toEqual([]));
    await site.controller.stop();
    await controllerOn(site);
    await pollsPass(repo);
    await site.runsAre([SUCCEEDED]);
    await site.patch({ metadata: { annotations: { [RUNS_ANNOTATION]: null } } });
    await pollsPass(repo);
    expect(site.created).toHaveLength(1);
  });

  test('fails, and does not repeat, a run whose Job is deleted before its end', async (context) => {
    const { site, repo, source } = await setUp(context);
    await site.create(source, { seconds: 'forever' });
    await site.runningPod();
    await cluster.delete(JOBS, (await site.jobs())[0].metadata);
    await site.runsAre([{ phase: 'FAILED', message: expect.stringContaining('was deleted') }]);
    await pollsPass(repo);
    expect(site.created).toHaveLength(1);
  });

  test('rebuilds a damaged record from the Jobs', async (context) => {
    const { site, source } = await setUp(context);
    await site.create(source);
    const history = await site.runsAre([SUCCEEDED]);
    await site.patch({ metadata: { annotations: { [RUNS_ANNOTATION]: '{"version":1,' } } });
    expect(await site.runsAre([SUCCEEDED])).toEqual(history);
    expect(site.created).toHaveLength(1);
  });

  test('keeps a trigger while its Job cannot be created, and its status waits', async (context) => {
    const { site, source } = await setUp(context);
    await site.create(source);
    await site.runsAre([SUCCEEDED]);
    const hard = { 'count/jobs.batch': '0' };
    const { metadata } = await cluster.create(QUOTAS, { metadata: site.key, spec: { hard } });
    await cluster.patch(QUOTAS, metadata, { status: { hard, used: hard } }, 'status');
    const probe = { metadata: site.key, spec: simulatedJob() };
    const path = `/apis/batch/v1/namespaces/${site.namespace}/jobs`;
    await eventually(() =>
      expect(cluster.client.json({ method: 'POST', path, query: { dryRun: 'All' }, body: probe })).rejects.toThrow(
        /exceeded quota/,
      ),
    );

    await site.trigger(1);
    const status = await site.statusIs({
      Stalled: { reason: 'JobNotCreated', message: expect.stringMatching(/quota/) },
    });
    expect([status.observedGeneration, status.updateGeneration]).toEqual([1, undefined]);
    await cluster.delete(QUOTAS, metadata);
    await site.runsAre([SUCCEEDED, { generation: 2, ordinal: 0, ...SUCCEEDED }]);
    await site.statusIs({ observedGeneration: 2, updateGeneration: 1, Stalled: { status: 'False' } });
  });

  test('fails once a run whose Job the API server refuses, and names the field', async (context) => {
    const { site, repo, source } = await setUp(context);
    await site.create(source, { template: { spec: { restartPolicy: 'Never', containers: [{ name: 'main' }] } } });
    const message = expect.stringContaining('spec.template.spec.containers[0].image');
    await site.statusIs({ Synced: { status: 'False', message }, Stalled: { reason: 'CannotStart' } });
    await pollsPass(repo);
    await site.runsAre([{ phase: 'FAILED', message }]);
  });

  test('runs a GitJob with the longest name, and deleting it removes its pods', async (context) => {
    const { site, source } = await setUp(context);
    const name = `${'a'.repeat(43)}.${'b'.repeat(209)}`;
    const job = { completionMode: 'Indexed', completions: 1 };
    const { metadata } = await site.create(source, job, { metadata: { name } });
    await site.runsAre([SUCCEEDED], name);
    await cluster.delete(GITJOBS, metadata);
    await eventually(async () => expect(await cluster.list(PODS, { namespace: site.namespace })).toEqual([]));
  });

  test('runs a tag once, and polls no more', async (context) => {
    const { site, repo, source } = await setUp(context);
    await repo.git('tag', '-a', '-m', 'Release', 'v1');
    await repo.push();
    await site.create({ ...source, revision: 'v1' });
    await site.statusIs({ commit: repo.first });
    await repo.git('tag', '-f', 'v1');
    const other = await server.repository();
    await site.create({ repo: other.url }, {}, { metadata: { name: 'clock' } });
    await pollsPass(other);
    await pollsPass(other);
    await site.runsAre([{ commit: repo.first }]);
  });

  test("leaves alone, with one log line, what is Fleet's or another controller's", async (context) => {
    const { site, repo, source } = await setUp(context, { controller: false });
    const annotations = {
      'objectset.rio.cattle.io/owner-gvk': 'fleet.cattle.io/v1alpha1, Kind=GitRepo',
      'objectset.rio.cattle.io/owner-name': 'repo',
    };
    const before = [await site.create(source), await site.create(source, {}, { metadata: { name: 'f', annotations } })];
    await rancherOn(site).makeJob('a');
    const { logs } = await controllerOn(site);
    await site.create(source, {}, { metadata: { name: 'ours' } });
    await pollsPass(repo);
    const lines = logs.filter(({ msg }) => msg === 'left alone').map(({ gitJob, why }) => `${gitJob}: ${why}`);
    expect(lines.sort()).toEqual([
      `${site.namespace}/f: Fleet owns it`,
      `${site.namespace}/site: another controller made its Job`,
    ]);
    expect([await site.read(), await site.read('f')]).toEqual(before);

    await rancherOn(site).deleteJob('a');
    await site.runsAre([SUCCEEDED]);
  });

  test('bounds its polls, and repositories that hang delay no other', async (context) => {
    const { site, repo, source } = await setUp(context, { controller: { maxPolls: 4, pollTimeoutSeconds: 3600 } });
    const hanging = [];
    for (let index = 0; index < 6; index++) {
      const dead = await deadServer.repository();
      dead.intercept = (response) => hanging.push(response);
      await site.create({ repo: dead.url }, {}, { metadata: { name: `dead-${index}` } });
    }
    await until(() => hanging.length >= 3);
    await site.create(source);
    await site.runsAre([SUCCEEDED]);
    await pollsPass(repo);
    expect(hanging).toHaveLength(3);

    await site.controller.stop();
    await until(() => hanging.every(({ closed }) => closed));
  });

  test('keeps the cause of a failure under restartPolicy OnFailure, whose pod the Job deletes', async (context) => {
    const { site, source } = await setUp(context);
    const { template } = simulatedJob({ exitCode: 3, seconds: 1, log: 'no such table' });
    await site.create(source, { template: { spec: { ...template.spec, restartPolicy: 'OnFailure' } } });
    await site.runsAre([{ phase: 'FAILED', message: 'Container main exited with code 3: no such table' }]);
  });

  test('runs GitJobs that hold very deep JSON or very large integers', async (context) => {
    const { site, repo, source } = await setUp(context);
    const fieldsV1 = JSON.parse(`${'{"f:a":'.repeat(9000)}{}${'}'.repeat(9000)}`);
    const template = { ...simulatedJob().template, metadata: { managedFields: [{ manager: 'a', fieldsV1 }] } };
    const huge = 2n ** 62n + 1n;
    await site.create(source, { template }, { syncInterval: huge, forceUpdateGeneration: huge });
    await site.patch({ metadata: { labels: { edited: 'yes' } } });
    await site.runsAre([SUCCEEDED]);
    await site.trigger(huge + 1n);
    await site.runsAre([SUCCEEDED, { ...SUCCEEDED, cause: 'TRIGGER' }]);
    expect((await site.read()).status).toMatchObject({ updateGeneration: huge + 1n, commit: repo.first });
  });

  test('ends a poll that takes too long', async (context) => {
    const { site, repo, source } = await setUp(context, { controller: { pollTimeoutSeconds: 1 } });
    repo.intercept = () => true;
    await site.create(source);
    await site.runsAre([{ phase: 'FAILED', message: `Cannot poll ${repo.url}: no answer within 1 s` }]);
  });
});
