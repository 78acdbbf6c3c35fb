import { describe, expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { controlledStage } from '../../support/controller.ts';
import { curl } from '../../support/curl.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { gitServer } from '../../support/git.ts';
import { REPLACES, simulatedJob } from '../../support/runs.ts';
import { subscribe } from '../../support/subscribe.ts';
import { eventually, until } from '../../support/waiting.ts';

const cluster = sharedCluster();
const server = await gitServer();
const gateway = await gatewayOn(cluster);

async function setUp(context, options) {
  const [site, repo] = await Promise.all([controlledStage(cluster, context, options), server.repository()]);
  return { site, repo, source: { repo: repo.url, branch: 'main' } };
}

const gitJobField = async ({ namespace }, selection) =>
  (await gateway.data(`{ gitJob(namespace: "${namespace}", name: "site") { ${selection} } }`)).gitJob;

describe.concurrent('a script with curl', () => {
  test('creates, pushes and triggers, and each gives one run', async (context) => {
    const { site, repo, source } = await setUp(context);
    const created = await curl(gateway, 'POST', `${site.collection}?wait=60`, { body: site.manifest(source) });
    expect(created).toMatchObject({ code: 0, status: 200 });
    expect(created.json).toMatchObject({ phase: 'SUCCEEDED', done: true, generation: 1, commit: repo.first });

    const commit = await repo.push();
    await site.runsAre([{ commit: repo.first }, { generation: 1, commit, phase: 'SUCCEEDED' }]);

    const triggered = await curl(gateway, 'POST', `${site.path}/trigger?wait=60`);
    expect(triggered).toMatchObject({ code: 0, json: { phase: 'SUCCEEDED', generation: 2, commit } });
    expect((await curl(gateway, 'GET', `${site.path}/runs/${triggered.json.id}/logs`)).text).toBe(`Built ${commit}\n`);

    const { items } = (await curl(gateway, 'GET', `${site.path}/runs`)).json;
    expect(items).toEqual([triggered.json, expect.objectContaining({ generation: 1, commit }), created.json]);
    expect(items.map(({ jobName }) => jobName).reverse()).toEqual(site.created.map(({ metadata }) => metadata.name));
    expect(await gitJobField(site, 'runPhase finishedAt run { id } runs { id }')).toEqual({
      runPhase: 'SUCCEEDED',
      finishedAt: triggered.json.finishedAt,
      run: { id: triggered.json.id },
      runs: items.map(({ id }) => ({ id })),
    });
    for (const { id, commit, jobName } of items) {
      expect(await gateway.data(`{ gitJobRun(id: "${id}") { commit job { name } gitJob { name } } }`)).toEqual({
        gitJobRun: { commit, job: { name: jobName }, gitJob: { name: 'site' } },
      });
    }
    await site.statusIs({ commit, lastExecutedCommit: commit, observedGeneration: 2, updateGeneration: 1 });
  });

  test('fails its step when the run fails, and learns why', async (context) => {
    const { site, source } = await setUp(context);
    const body = site.manifest(source, { exitCode: 3, log: 'ok 1\nnot ok 2' });
    const { code, status, json } = await curl(gateway, 'PUT', `${site.path}?wait=60`, { body });
    const message = 'Container main exited with code 3: ok 1\nnot ok 2';
    expect({ code, status, json }).toMatchObject({ code: 22, status: 424, json: { code: 'RUN_FAILED' } });
    expect(json.run).toMatchObject({ phase: 'FAILED', done: true, message });
    expect(await gitJobField(site, 'run { logs tail: logs(tailLines: 1) }')).toEqual({
      run: { logs: 'ok 1\nnot ok 2\n', tail: 'not ok 2\n' },
    });
    const stored = await site.statusIs({ jobStatus: 'Failed', Stalled: { status: 'True', message } });
    expect(stored.lastExecutedCommit).toBeUndefined();

    const repaired = await curl(gateway, 'PUT', `${site.path}?wait=60`, { body: site.manifest(source) });
    expect(repaired).toMatchObject({ code: 0, json: { generation: 2 } });
    await site.statusIs({ jobStatus: 'Current', Stalled: { status: 'False' } });
  });

  test('times out on a running Job, whose jobStatus already reads Current', async (context) => {
    const { site, source } = await setUp(context);
    await site.create(source, { seconds: 'forever' });
    await site.statusIs({ jobStatus: 'Current' });
    const { id } = (await gitJobField(site, 'run { id }')).run;
    const waited = await curl(gateway, 'GET', `${site.path}/runs/${id}?wait=1`);
    expect(waited).toMatchObject({ code: 22, json: { code: 'WAIT_TIMEOUT', run: { phase: 'RUNNING', done: false } } });
    expect(await gitJobField(site, 'runPhase finishedAt run(waitSeconds: 1) { phase done }')).toEqual({
      runPhase: 'RUNNING',
      finishedAt: null,
      run: { phase: 'RUNNING', done: false },
    });
    await site.finish();
    expect((await curl(gateway, 'GET', `${site.path}/runs/${id}?wait=60`)).code).toBe(0);
  });

  test.for([
    ['a trigger', ({ site }) => curl(gateway, 'POST', `${site.path}/trigger`), () => ({ generation: 2 })],
    ['a commit', ({ repo }) => repo.push(), (commit) => ({ commit })],
  ])('is told when %s supersedes its run, although that one succeeds', async ([, supersede, later], context) => {
    const { site, repo, source } = await setUp(context);
    const body = site.manifest(source, { seconds: 'forever' }, REPLACES);
    const waiting = curl(gateway, 'POST', `${site.collection}?wait=90`, { body });
    await site.runningPod();
    await site.finish(later(await supersede({ site, repo })));
    await site.runsAre([{ phase: 'SUPERSEDED' }, { phase: 'SUCCEEDED' }]);

    const { code, json } = await waiting;
    expect({ code, json }).toMatchObject({ code: 22, json: { code: 'RUN_SUPERSEDED', run: { commit: repo.first } } });
    expect((await curl(gateway, 'GET', `${site.path}/runs/${json.run.id}?wait=1`)).json.code).toBe('RUN_SUPERSEDED');
    expect(await site.jobs()).toHaveLength(1);
  });

  test('is told when the GitJob is deleted, and a namesake does not answer for it', async (context) => {
    const { site, source } = await setUp(context);
    const body = site.manifest(source, { seconds: 'forever' });
    const waiting = curl(gateway, 'POST', `${site.collection}?wait=90`, { body });
    await site.runningPod();
    await cluster.delete(GITJOBS, site.key);
    const { run } = (await waiting).json;
    expect(run).toMatchObject({ phase: 'SUPERSEDED', message: 'The GitJob has been deleted.' });

    expect((await curl(gateway, 'PUT', `${site.path}?wait=60`, { body: site.manifest(source) })).code).toBe(0);
    expect((await curl(gateway, 'GET', `${site.path}/runs/${run.id}?wait=1`)).json.code).toBe('RUN_SUPERSEDED');
  });

  test('deploys a given commit, and repeating that starts nothing', async (context) => {
    const { site, repo } = await setUp(context);
    const second = await repo.push();
    const body = site.manifest({ repo: repo.url, revision: repo.first });
    const first = await curl(gateway, 'PUT', `${site.path}?wait=60`, { body });
    expect(first).toMatchObject({ code: 0, json: { commit: repo.first } });
    expect((await curl(gateway, 'PUT', `${site.path}?wait=60`, { body })).json).toEqual(first.json);

    const patched = await curl(gateway, 'PATCH', `${site.path}?wait=60`, {
      body: { spec: { git: { revision: second } } },
    });
    expect(patched).toMatchObject({ code: 0, json: { generation: 2, commit: second } });
    expect(site.created).toHaveLength(2);
  });

  test('follows the log from before the pod exists until its end', async (context) => {
    const { site, source } = await setUp(context);
    await site.create(source, { seconds: 'forever', log: 'Working' });
    const { id } = (await curl(gateway, 'POST', `${site.path}/trigger`)).json;
    const response = await fetch(`${gateway.url}${site.path}/runs/${id}/logs?follow=true`, {
      headers: { authorization: `Bearer ${gateway.token}` },
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    expect(await reader.read()).toEqual({ done: false, value: 'Working\n' });
    expect((await curl(gateway, 'GET', `${site.path}/runs/${id}`)).json.phase).toBe('RUNNING');
    await site.finish({ generation: 2 });
    expect((await reader.read()).done).toBe(true);
  });

  test("reads a failed clone's words in the run, its log and the condition", async (context) => {
    const text = 'fatal: reference is not a tree';
    const script = (_, { name }) => (name === 'gitcloner-initializer' ? { exitCode: 128, log: [text] } : undefined);
    const { site, source } = await setUp(context, { script });
    await site.create(source);
    const { id } = (await curl(gateway, 'POST', `${site.path}/trigger`)).json;
    expect((await curl(gateway, 'GET', `${site.path}/runs/${id}/logs?follow=true`)).text).toBe(`${text}\n`);
    const message = `Container gitcloner-initializer exited with code 128: ${text}`;
    expect((await curl(gateway, 'GET', `${site.path}/runs/${id}?wait=60`)).json.run).toMatchObject({ message });
    await site.statusIs({ Stalled: { status: 'True', message } });
  });

  test('fails at once on a bad URL, for a create and for a trigger', async (context) => {
    const { site } = await setUp(context);
    const body = site.manifest({ repo: `${server.origin}/none.git` });
    const created = await curl(gateway, 'POST', `${site.collection}?wait=60`, { body });
    const triggered = await curl(gateway, 'POST', `${site.path}/trigger?wait=60`);
    const run = { phase: 'FAILED', jobName: null, message: expect.stringMatching(/none\.git.*not found/) };
    expect([created.json.run, triggered.json.run]).toMatchObject([run, { ...run, generation: 2 }]);
    expect((await curl(gateway, 'GET', `${site.path}/runs/${created.json.run.id}/logs?follow=true`)).status).toBe(404);
  });

  test('sees why a Job gets no pod', async (context) => {
    const { site, source } = await setUp(context);
    const template = { spec: { ...simulatedJob().template.spec, serviceAccountName: 'absent' } };
    const query = `subscription { gitJob(namespace: "${site.namespace}", name: "site") { run { message } } }`;
    const { messages } = subscribe('ws', { ...gateway, query }, context);
    await site.create(source, { template });
    await eventually(() => expect(messages.at(-1).data.gitJob.run.message).toMatch(/^FailedCreate/));
    await eventually(async () =>
      expect((await curl(gateway, 'GET', `${site.path}/runs`)).json.items).toMatchObject([
        { phase: 'RUNNING', message: expect.stringMatching(/^FailedCreate: .*"absent" not found/) },
      ]),
    );
  });

  test("sees why a pod is stuck, and the Job's deadline end it", async (context) => {
    const { site, source } = await setUp(context);
    await site.create(source, { waiting: 'ImagePullBackOff' }, REPLACES);
    const message = await until(async () => {
      const { run } = (await gitJobField(site, 'run { phase message }')) ?? {};
      return run?.phase === 'RUNNING' && run.message;
    });
    expect(message).toMatch(/^ImagePullBackOff: /);
    const body = { spec: { jobSpec: { activeDeadlineSeconds: 1 } } };
    const { json } = await curl(gateway, 'PATCH', `${site.path}?wait=60`, { body });
    expect(json.run).toMatchObject({ phase: 'FAILED', message: expect.stringContaining('DeadlineExceeded') });
  });
});

describe.concurrent('GraphQL', () => {
  test('applies and waits, then triggers and waits', async (context) => {
    const { site, repo, source } = await setUp(context);
    const apply = `mutation ($input: GitJobInput!, $dryRun: Boolean) {
      applyGitJob(input: $input, dryRun: $dryRun) { run(waitSeconds: 60) { phase generation logs } } }`;
    const input = site.manifest(source);
    expect(await gateway.data(apply, { input, dryRun: true })).toEqual({ applyGitJob: { run: null } });
    const run = { phase: 'SUCCEEDED', generation: 1, logs: `Built ${repo.first}\n` };
    expect(await gateway.data(apply, { input })).toEqual({ applyGitJob: { run } });
    const trigger = `triggerGitJob(namespace: "${site.namespace}", name: "site", waitSeconds: 60)`;
    expect(await gateway.data(`mutation { ${trigger} { phase generation logs } }`)).toEqual({
      triggerGitJob: { ...run, generation: 2 },
    });
  });
});
