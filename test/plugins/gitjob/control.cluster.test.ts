// What a caller can ask of a GitJob's runs, through a gateway and with the controller running.
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { JOBS, PODS } from '../../../src/kube/builtins.ts';
import { envOf } from '../../../src/sandbox/kubelet/script.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { controlledStage, pollsPass } from '../../support/controller.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { gitServer, unavailable } from '../../support/git.ts';
import { simulatedJob } from '../../support/runs.ts';
import { eventually, until } from '../../support/waiting.ts';

const cluster = sharedCluster();
const [server, gateway] = await Promise.all([gitServer(), gatewayOn(cluster)]);
const { username: admin } = (await gateway.rest('GET', '/v1/viewer')).json;
const FOREVER = { seconds: 'forever' };

async function setUp(context, options) {
  const [site, repo] = await Promise.all([controlledStage(cluster, context, options), server.repository()]);
  const call = (method, path, more) => gateway.rest(method, site.path + path, more);
  return {
    site,
    repo,
    call,
    source: { repo: repo.url, branch: 'main' },
    trigger: (body, { key, wait } = {}) =>
      call('POST', `/trigger${wait ? `?wait=${wait}` : ''}`, { body, headers: key && { 'idempotency-key': key } }),
    run: async (id, query = '') => (await call('GET', `/runs/${id}${query}`)).json,
    annotate: (annotations, query = '') => call('PATCH', query, { body: { metadata: { annotations } } }),
    healthIs: (health, message = null) =>
      eventually(async () => {
        const query = `{ gitJob(namespace: "${site.namespace}", name: "site") { _health _healthMessage } }`;
        expect((await gateway.data(query)).gitJob).toEqual({ _health: health, _healthMessage: message });
      }),
  };
}

describe.concurrent('a trigger with a body', () => {
  test('runs that revision with those variables, once, and the head only when it moves', async (context) => {
    const { site, repo, source, call, trigger } = await setUp(context);
    await repo.git('tag', 'v1.4.2');
    await repo.push();
    await site.create(source);
    // It is sent before the controller can have seen the GitJob.
    const body = { revision: 'v1.4.2', env: { TARGET: 'eu $(COMMIT) $$', SIMULATE_LOG: 'replaced' } };
    const { status, json } = await trigger(body, { key: 'build 1', wait: 60 });
    expect({ status, json }).toMatchObject({
      status: 200,
      json: { phase: 'SUCCEEDED', commit: repo.first, cause: 'TRIGGER', triggeredBy: admin, cancelled: false },
    });
    const { initContainers, containers } = site.created.at(-1).spec.template.spec;
    expect([envOf(containers[0]).get('TARGET'), envOf(initContainers[0]).has('TARGET')]).toEqual([
      body.env.TARGET,
      false,
    ]);
    expect((await call('GET', `/runs/${json.id}/logs`)).text).toBe('replaced\n');
    expect((await site.read()).spec.git).toEqual(source);

    const reordered = { env: { SIMULATE_LOG: 'replaced', TARGET: body.env.TARGET }, revision: 'v1.4.2' };
    expect((await trigger(reordered, { key: 'build 1', wait: 60 })).json).toEqual(json);
    for (const other of [{ revision: 'main' }, undefined]) {
      expect(await trigger(other, { key: 'build 1' })).toMatchObject({
        status: 422,
        json: { causes: [{ field: 'idempotencyKey' }] },
      });
    }
    const unchanged = await call('PATCH', '?wait=60', { body: { metadata: { labels: { a: 'b' } } } });
    expect(unchanged.json).toMatchObject({
      code: 'RUN_SUPERSEDED',
      run: { message: expect.stringContaining('Trigger') },
    });
    expect((await gateway.rest('GET', `${unchanged.headers.get('location')}?wait=1`)).json.code).toBe('RUN_SUPERSEDED');
    await pollsPass(repo);
    expect((await call('GET', '/runs')).json.items[0]).toEqual(json);

    const commit = await repo.push();
    await eventually(async () => expect((await site.history()).at(-1)).toMatchObject({ commit, cause: 'COMMIT' }));
    await until(() => site.created.at(-1).metadata.annotations.commit === commit);
    expect(envOf(site.created.at(-1).spec.template.spec.containers[0]).has('TARGET')).toBe(false);
    await trigger();
    expect((await site.read()).metadata.annotations).not.toHaveProperty(['kubegate.dev/parameters']);
  });

  test('fails for a revision that does not exist, and nothing runs in its place', async (context) => {
    const { site, repo, source } = await setUp(context);
    await site.create(source);
    await site.runsAre([{ phase: 'SUCCEEDED', cause: 'CHANGE' }]);
    const { triggerGitJob } = await gateway.data(
      `mutation { triggerGitJob(namespace: "${site.namespace}", name: "site", revision: "v9", env: { A: "b" }, waitSeconds: 60) { phase message cause } }`,
    );
    expect(triggerGitJob).toEqual({
      phase: 'FAILED',
      message: expect.stringContaining('has no revision "v9"'),
      cause: 'TRIGGER',
    });
    await pollsPass(repo);
    expect(site.created).toHaveLength(1);
  });

  test('changes nothing when it is bad, and names the cause', async (context) => {
    const { site, source, trigger } = await setUp(context);
    await site.create(source);
    for (const [body, field] of [
      [{ revision: '' }, 'revision'],
      [{ revision: '--upload-pack=x' }, 'revision'],
      [{ revision: 'my tag' }, 'revision'],
      [{ revision: 7 }, 'revision'],
      [{ env: ['A=b'] }, 'env'],
      [{ env: { COUNT: 3 } }, 'env'],
      [{ env: { A: 'x'.repeat(4096) } }, 'env'],
      [{ env: { '1 A': 'b' } }, 'env.1 A'],
      [{ env: { COMMIT: 'b' } }, 'env.COMMIT'],
      [{ env: { https_proxy: 'b' } }, 'env.https_proxy'],
      [{ env: { A: 'b\0' } }, 'env.A'],
      [{ branch: 'main' }, 'branch'],
    ]) {
      expect(await trigger(body), JSON.stringify(body)).toMatchObject({ status: 422, json: { causes: [{ field }] } });
    }
    expect((await site.read()).metadata.generation).toBe(1);
  });
});

describe.concurrent('cancelling', () => {
  test('stops a running Job, leaves a finished run as it is, and the commit does not run again', async (context) => {
    const { site, repo, source, call, run, healthIs } = await setUp(context);
    await site.create(source, FOREVER);
    await site.runningPod();
    const [{ id }] = (await call('GET', '/runs')).json.items;
    const reader = await cluster.user();
    await reader.grant([{ resources: ['gitjobs', 'jobs'], verbs: ['get', 'list'] }], site.namespace);
    expect((await gateway.as(reader.token).rest('POST', `${site.path}/runs/${id}/cancel`)).status).toBe(403);

    const cancelled = { id, phase: 'FAILED', cancelled: true, message: `The run was cancelled by ${admin}.` };
    expect(await call('POST', `/runs/${id}/cancel`)).toMatchObject({ status: 200, json: cancelled });
    await eventually(async () => expect(await cluster.list(PODS, { namespace: site.namespace })).toEqual([]));
    expect(await run(id, '?wait=1')).toMatchObject({ code: 'RUN_FAILED', run: cancelled });
    await healthIs('FAILED', cancelled.message);
    await pollsPass(repo);
    expect(site.created).toHaveLength(1);

    await site.finish({ commit: await repo.push() });
    await healthIs('READY');
    const [latest] = (await call('GET', '/runs')).json.items;
    const { cancelGitJobRun } = await gateway.data(
      `mutation { cancelGitJobRun(id: "${latest.id}") { phase cancelled } }`,
    );
    expect(cancelGitJobRun).toEqual({ phase: 'SUCCEEDED', cancelled: false });
  });
});

describe.concurrent('by default', () => {
  test('a running Job is not stopped, the latest run follows it, and those between are superseded', async (context) => {
    const { site, repo, source, trigger, run, call } = await setUp(context);
    await site.create(source, FOREVER);
    await site.runningPod();
    const [running] = (await call('GET', '/runs')).json.items;
    const [between, latest] = [(await trigger()).json, (await trigger()).json];
    const commit = await repo.push();
    await pollsPass(repo);
    expect([await run(running.id), await run(between.id), await run(latest.id)]).toMatchObject([
      { phase: 'RUNNING' },
      { phase: 'SUPERSEDED' },
      { phase: 'PENDING', message: expect.stringContaining('Waiting for the running Job') },
    ]);
    expect(site.created).toHaveLength(1);
    await site.finish({ generation: 1 });
    expect(await run(running.id, '?wait=60')).toMatchObject({ phase: 'SUCCEEDED' });
    await site.finish({ generation: 3 });
    expect(await run(latest.id, '?wait=60')).toMatchObject({ phase: 'SUCCEEDED', commit });
    expect(site.created).toHaveLength(2);
  });

  test("a waiting run can be cancelled, and the next waits until a cancelled Job's pod has stopped", async (context) => {
    const { site, repo, source, trigger, run, call } = await setUp(context, { script: () => ({ stopSeconds: 2 }) });
    await site.create(source, FOREVER);
    const pod = await site.runningPod();
    const [running] = (await call('GET', '/runs')).json.items;
    const waiting = (await trigger()).json;
    expect((await call('POST', `/runs/${waiting.id}/cancel`)).json).toMatchObject({ cancelled: true, jobName: null });
    await pollsPass(repo);
    expect(await run(running.id)).toMatchObject({ phase: 'RUNNING' });

    await trigger();
    expect((await call('POST', `/runs/${running.id}/cancel`)).json.cancelled).toBe(true);
    await until(() => site.created.length === 2);
    expect([undefined, 'Failed']).toContain((await cluster.get(PODS, pod.metadata))?.status.phase);
    expect(site.created.map(({ metadata }) => metadata.annotations.generation)).toEqual(['1', '3']);
  });

  test('the next run waits for the pod of a Job that somebody deleted', async (context) => {
    const { site, source, trigger, run } = await setUp(context);
    await site.create(source, FOREVER);
    const pod = await site.runningPod();
    await cluster.kubectl(['delete', 'jobs', '--all', '-n', site.namespace, '--cascade=orphan']);
    const { id } = (await trigger()).json;
    const waiting = { phase: 'PENDING', message: expect.stringContaining(`${pod.metadata.name} of the run before`) };
    await eventually(async () => expect(await run(id)).toMatchObject(waiting));
    expect(site.created).toHaveLength(1);
    await cluster.delete(PODS, pod.metadata);
    await site.runningPod({ generation: 2 });
  });
});

describe.concurrent('a GitJob', () => {
  test('that is paused runs no commit, but runs a trigger, and catches up when it is resumed', async (context) => {
    const { site, repo, source, trigger, annotate, healthIs } = await setUp(context);
    await site.create(source);
    await healthIs('READY');
    expect((await annotate({ 'kubegate.dev/paused': 'yes' })).status).toBe(422);
    await annotate({ 'kubegate.dev/paused': 'true' });
    await healthIs('SUSPENDED', expect.stringContaining('paused'));
    expect((await gateway.rest('GET', `${site.collection}?where.paused=true`)).json.items).toHaveLength(1);
    const commit = await repo.push();
    await pollsPass(repo);
    expect(site.created).toHaveLength(1);
    expect((await trigger(undefined, { wait: 60 })).json).toMatchObject({ phase: 'SUCCEEDED', commit });
    const later = await repo.push();
    await pollsPass(repo);
    expect(site.created).toHaveLength(2);
    expect((await annotate({ 'kubegate.dev/paused': null }, '?wait=60')).json.code).toBe('RUN_SUPERSEDED');
    await site.runsAre([{}, {}, { commit: later }]);
  });

  test('follows the highest tag in place of its branch, until a manifest names the branch alone', async (context) => {
    const { site, repo, source, call } = await setUp(context);
    await repo.git('tag', 'v1.0.0');
    await repo.push();
    await site.create({ ...source, onTag: '1.x' });
    await site.runsAre([{ commit: repo.first }]);
    const tagged = await repo.push();
    await repo.git('tag', '-a', '-m', 'Release', 'v1.1.0');
    await site.runsAre([{}, { commit: tagged, cause: 'COMMIT' }]);
    const commit = await repo.push();
    const { json } = await call('PUT', '?wait=60', { body: site.manifest(source) });
    expect(json).toMatchObject({ phase: 'SUCCEEDED', commit });
  });

  test("is FAILED while its polls fail, and a pending run does not show the last one's failure", async (context) => {
    const { site, repo, source, call, trigger, healthIs } = await setUp(context);
    const held = [];
    repo.intercept = (response) => held.push(response);
    const { json } = await gateway.rest('POST', `${site.collection}?wait=0`, {
      body: site.manifest(source, { exitCode: 3, log: 'broken' }),
    });
    expect(json.run.message).toMatch(/^Waiting for (a|the) controller/);
    await until(() => held.length > 0);
    await eventually(async () =>
      expect((await call('GET', '/runs')).json.items[0].message).toBe('Waiting for the controller to make the Job.'),
    );
    repo.intercept = undefined;
    for (const response of held) unavailable(response);

    await site.statusIs({ jobStatus: 'Failed' });
    await healthIs('FAILED', 'Container main exited with code 3: broken');
    expect((await trigger()).json).toMatchObject({
      phase: 'PENDING',
      message: 'Waiting for the controller to make the Job.',
    });
    await call('PATCH', '?wait=60', { body: { spec: { jobSpec: simulatedJob() } } });
    await healthIs('READY');
    repo.intercept = unavailable;
    await healthIs('FAILED', expect.stringContaining('503'));
  });

  test('that kubectl made with a branch takes a PUT with a revision, and the reverse', async (context) => {
    const { site, repo, source, call } = await setUp(context);
    await repo.push();
    await cluster.kubectl(['apply', '-f', '-'], JSON.stringify(site.manifest(source)));
    const put = (git) =>
      call('PUT', '?wait=60', { body: stringify(site.manifest(git)), headers: { 'content-type': 'application/yaml' } });
    const pinned = { repo: repo.url, revision: repo.first.slice(0, 7) };
    const rehearsed = await call('PUT', '?dryRun', { body: site.manifest(pinned) });
    expect([rehearsed.json.spec.git.branch, (await site.read()).spec.git.branch]).toEqual([undefined, 'main']);
    const { status, json } = await put(pinned);
    expect({ status, json }).toMatchObject({
      status: 200,
      json: { commit: repo.first, cause: 'CHANGE', generation: 2 },
    });
    expect((await site.read()).spec.git).toEqual({ ...pinned, provider: 'polling' });
    expect((await put(pinned)).json.id).toBe(json.id);

    await site.patch({ spec: { git: { revision: 'main' } } });
    expect((await put(source)).status).toBe(200);
    expect((await site.read()).spec.git).toEqual({ ...source, provider: 'polling' });
  });

  test('is refused a password or an unusable value that a write brings, but not one that it had', async (context) => {
    const { site, source, call } = await setUp(context, { controller: false });
    const post = (git) => gateway.rest('POST', site.collection, { body: site.manifest({ ...source, ...git }) });
    for (const [field, value] of [
      ['repo', 'https://ci:hunter2@git.invalid/a.git'],
      ['repo', 'github.com/acme/site'],
      ['branch', 'my branch'],
      ['clientSecretName', 'Git Auth'],
    ]) {
      const { status, json, text } = await post({ [field]: value });
      expect({ status, json }).toMatchObject({ status: 422, json: { causes: [{ field: `spec.git.${field}` }] } });
      expect(text).not.toContain('hunter2');
    }

    const broken = { repo: 'github.com/acme/site', branch: 'my branch' };
    await site.create(broken);
    const patch = (spec) => call('PATCH', '', { body: { spec } });
    expect((await patch({ syncInterval: 60, git: broken })).status).toBe(200);
    expect((await patch({ git: { branch: 'your branch' } })).json.causes).toMatchObject([{ field: 'spec.git.branch' }]);
    const withPassword = { git: { repo: 'https://ci:hunter2@git.invalid/a.git' } };
    const replace = (path, value) =>
      call('PATCH', '', {
        body: [{ op: 'replace', path, value }],
        headers: { 'content-type': 'application/json-patch+json' },
      });
    for (const repo of [withPassword.git.repo, 'file:///x'])
      expect((await replace('/spec/git/repo', repo)).json.causes).toMatchObject([{ field: 'spec.git.repo' }]);
    await site.patch({ spec: withPassword });
    expect((await replace('/spec/syncInterval', 45)).status).toBe(200);
    expect([(await patch(withPassword)).status, (await patch({ syncInterval: 30 })).status]).toEqual([422, 200]);
    expect((await gateway.rest('GET', site.collection)).json.items[0].repo).toBe('https://ci:***@git.invalid/a.git');
  });

  test.for([2n ** 53n + 1n, 2n ** 63n - 1n])(
    'whose forceUpdateGeneration is %s can be triggered',
    async (value, context) => {
      const { site, source, trigger } = await setUp(context);
      await site.create(source, {}, { forceUpdateGeneration: value });
      expect((await trigger(undefined, { wait: 60 })).json).toMatchObject({ phase: 'SUCCEEDED', generation: 2 });
      expect((await site.read()).spec.forceUpdateGeneration).toBe(value < 2n ** 63n - 1n ? value + 1n : 1);
    },
  );

  test("keeps a key's outcome through more runs than its history holds", async (context) => {
    const { site, repo, source, call, trigger } = await setUp(context);
    await site.create(source, {}, { syncInterval: 3600 });
    const { json } = await trigger(undefined, { key: 'kept', wait: 60 });
    await cluster.delete(JOBS, { namespace: site.namespace, name: json.jobName });
    // These runs fail at once, with no Job.
    for (let index = 0; index < 21; index++) {
      const { generation } = (await site.patch({ spec: { git: { repo: `${repo.path}${index}` } } })).metadata;
      await until(async () => (await site.history()).at(-1).generation === generation);
    }
    expect(await trigger(undefined, { key: 'kept', wait: 60 })).toMatchObject({
      status: 200,
      json: { ...json, jobName: null },
    });
    await eventually(async () => expect((await call('GET', '/runs')).json.items).toHaveLength(20));
  });

  test('records a Job whose Failed condition has no time, and keeps its history', async (context) => {
    const { site, source, call } = await setUp(context);
    await site.create(source, { managedBy: 'kubegate.invalid/by-hand' });
    const job = await until(() => site.created[0]);
    const conditions = ['FailureTarget', 'Failed'].map((type) => ({ type, status: 'True', reason: 'ByHand' }));
    await cluster.patch(
      JOBS,
      job.metadata,
      { status: { startTime: job.metadata.creationTimestamp, conditions } },
      'status',
    );
    await site.runsAre([{ phase: 'FAILED', finishedAt: expect.any(String) }]);
    await cluster.delete(JOBS, job.metadata);
    await eventually(async () =>
      expect((await call('GET', '/runs')).json.items).toMatchObject([{ phase: 'FAILED', jobName: null }]),
    );
  });
});
