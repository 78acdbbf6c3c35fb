// Rollouts under Kubernetes' real workload controllers. Only the kubelet is simulated. With settle=0, the verdicts are kubectl's.
import { describe, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { JOBS, PODS } from '../../../src/kube/builtins.ts';
import { ref, sharedCluster } from '../../support/cluster.ts';
import { curl } from '../../support/curl.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { again, failed, runIn, succeeded, superseded, unfinished, verdict } from '../../support/objectRuns.ts';
import { subscribe } from '../../support/subscribe.ts';
import { eventually, until } from '../../support/waiting.ts';
import { WORKLOADS, workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
const kinds = [
  'deployments.apps',
  'statefulsets.apps',
  'daemonsets.apps',
  'cronjobs.batch',
  'replicasets.apps',
  'replicationcontrollers',
];
const gateway = await gatewayOn(cluster, { resources: kinds, writable: [...kinds, 'jobs'] });

const STRATEGIC = { 'content-type': 'application/strategic-merge-patch+json' };
const withImage = (image) => ({ spec: { template: { spec: { containers: [{ name: 'main', image }] } } } });

/** The workload `web`, in a namespace of its own. */
async function workload(context, kind, stageOptions) {
  const stage = await workloadStage(cluster, { context, ...stageOptions });
  const { namespace } = stage;
  const { plural, group } = WORKLOADS[kind];
  const path = `/v1/namespaces/${namespace}/${plural}.${group}/web`;
  const patch = (body, wait = 60) =>
    gateway.rest('PATCH', `${path}?wait=${wait}&settle=0`, { body, headers: STRATEGIC });
  return {
    ...stage,
    path,
    patch,
    put: (spec, wait = 60) =>
      gateway.rest('PUT', `${path}?wait=${wait}&settle=0`, { body: stage.manifest(kind, 'web', spec) }),
    setImage: (image, wait) => patch(withImage(image), wait),
    trigger: (query = '', key) =>
      gateway.rest('POST', `${path}/trigger${query}`, { headers: key && { 'idempotency-key': key } }),
    directly: (...args) => cluster.kubectl(['--namespace', namespace, ...args]),
    /** Whether `kubectl rollout status` calls the rollout complete, as things stand. */
    kubectlAgrees: () =>
      cluster.kubectl(['rollout', 'status', '--watch=false', '-n', namespace, `${kind}/web`]).then(
        (output) => (output.includes('Waiting') ? 'waiting' : 'complete'),
        (error) => error.stderr,
      ),
    images: async () =>
      (await stage.pods('web'))
        .filter((pod) => !pod.metadata.deletionTimestamp)
        .map((pod) => pod.spec.containers[0].image),
  };
}

describe.concurrent.for(['Deployment', 'StatefulSet', 'DaemonSet'])('a %s', (kind) => {
  test('has the verdicts of kubectl rollout status, and says which pod is in trouble', async (context) => {
    const { expect } = context;
    const web = await workload(context, kind, { nodes: 2 });
    expect(verdict(await web.put(kind === 'DaemonSet' ? {} : { replicas: 2 }))).toEqual(succeeded());

    const flags = { body: withImage('web:2'), headers: STRATEGIC };
    expect(await curl(gateway, 'PATCH', `${web.path}?wait=60&settle=0`, flags)).toMatchObject({
      code: 0,
      json: { done: true },
    });
    expect(await web.images()).toEqual(['web:2', 'web:2']);
    expect(await web.kubectlAgrees()).toBe('complete');

    // The status in this write's answer is the healthy one of the generation before.
    const broken = await web.setImage('web:missing', 0);
    expect(verdict(broken)).toEqual(unfinished('PENDING', 'The controller has seen generation'));
    await eventually(async () =>
      expect(verdict(await again(gateway, broken))).toEqual(unfinished('RUNNING', 'ImagePullBackOff')),
    );
    expect(await web.kubectlAgrees()).toBe('waiting');
  });

  test('is restarted once for a key, however many ask', async (context) => {
    const { expect } = context;
    const web = await workload(context, kind);
    await web.put();
    const [before] = await web.pods('web');
    const answers = await Promise.all([1, 2, 3].map(() => web.trigger('?wait=60&settle=0', 'build-1')));
    expect(answers.map(verdict)).toEqual(Array(3).fill(succeeded()));
    expect(new Set(answers.map(({ json }) => json.id)).size).toBe(1);
    expect((await web.read(kind, 'web')).metadata.generation).toBe(2);
    const running = (await web.pods('web')).filter(({ metadata }) => !metadata.deletionTimestamp);
    expect(running.map(({ metadata }) => metadata.uid === before.metadata.uid)).toEqual([false]);

    const next = await web.trigger();
    expect([next.status, next.json.phase, next.json.generation]).toEqual([202, 'PENDING', 3]);
    expect(verdict(await web.trigger('?wait=60&settle=0', 'build-1'))).toEqual(superseded('spec.template'));
  });
});

describe.concurrent('a Deployment', () => {
  test('that is rolled back or deployed again during the wait is superseded, although it ends up healthy', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'Deployment');
    await web.put();
    for (const other of [
      ['rollout', 'undo', 'deployment/web'],
      ['set', 'image', 'deployment/web', 'main=web:3'],
    ]) {
      const ours = web.setImage('web:unready');
      await until(async () => (await web.images()).includes('web:unready'));
      await web.directly(...other);
      expect(verdict(await ours)).toEqual(superseded('spec.template'));
      expect(verdict(await gateway.rest('GET', `${web.path}?wait=60&settle=0`))).toEqual(succeeded());
      expect(verdict(await again(gateway, await ours))).toEqual(superseded('spec.template'));
    }
  });

  test('may be scaled during the wait, unless scaling is all that the write did', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'Deployment');
    const scale = (replicas) => cluster.patch(WORKLOADS.Deployment, { ...web, name: 'web' }, { spec: { replicas } });
    const deployed = await web.put({ replicas: 1 }, 0);
    await scale(2);
    expect(verdict(await again(gateway, deployed, 60))).toEqual(succeeded());
    const scaled = await web.put({ replicas: 2 }, 0).then(() => web.patch({ spec: { replicas: 3 } }, 0));
    await scale(1);
    expect(verdict(await again(gateway, scaled, 60))).toEqual(superseded('spec.replicas'));
  });

  test('fails at its deadline as kubectl says, while Available holds, and the next write does not inherit that', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'Deployment');
    await web.put();
    const containers = [{ name: 'main', image: 'web:crash', readinessProbe: { tcpSocket: { port: 80 } } }];
    const broken = await web.patch({ spec: { template: { spec: { containers } }, progressDeadlineSeconds: 2 } });
    expect(verdict(broken)).toEqual(failed('ProgressDeadlineExceeded'));
    // On a slow machine the deadline passes before the new pod is counted. That is progress, and starts it again.
    await eventually(async () => {
      expect(verdict(await again(gateway, broken))).toEqual(failed('exited with code 1'));
      expect(await web.kubectlAgrees()).toContain('exceeded its progress deadline');
    });
    expect(verdict(await gateway.rest('GET', `${web.path}?wait=0&for=condition=Available`))).toEqual(succeeded());

    const user = await cluster.user();
    await user.grant([{ verbs: ['get'], resources: ['deployments'] }], web.namespace);
    await eventually(async () =>
      expect(runIn(await again(gateway.as(user.token), broken)).message).toMatch(/timed out progressing\.$/),
    );
    const fixed = await web.patch({
      spec: {
        template: { spec: { containers: [{ name: 'main', image: 'web:1', env: null }] } },
        progressDeadlineSeconds: 600,
      },
    });
    expect(verdict(fixed)).toEqual(succeeded());
  });

  test('that is paused fails a wait at once, and one with no pods says that none ran', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'Deployment');
    expect(verdict(await web.put({ replicas: 0 }))).toEqual(succeeded(expect.stringContaining('none ran')));
    expect(verdict(await web.patch({ spec: { paused: true } }))).toEqual(
      succeeded(expect.stringContaining('suspended')),
    );
    expect(verdict(await web.setImage('web:2'))).toEqual(failed('spec.paused is true'));
    const { generation } = (await web.read('Deployment', 'web')).metadata;
    expect((await web.trigger()).json).toMatchObject({ status: 422, detail: expect.stringContaining('spec.paused') });
    expect((await web.read('Deployment', 'web')).metadata.generation).toBe(generation);
  });

  test.sequential('is patched and waited for in GraphQL, and its run is found again', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'Deployment');
    await web.put();
    const key = `namespace: "${web.namespace}", name: "web"`;
    const run = '{ id phase done generation revision message logs object { name _health } }';
    const { it } = await gateway.data(
      `mutation($patch: JSON!) { it: patchDeployment(${key}, patch: $patch, type: STRATEGIC) { _run(waitSeconds: 60, settleSeconds: 0) ${run} } }`,
      { patch: withImage('web:2') },
    );
    const object = { name: 'web', _health: 'READY' };
    expect(it._run).toMatchObject({ phase: 'SUCCEEDED', done: true, generation: 2, logs: null, object });
    expect((await gateway.data(`{ run(id: "${it._run.id}") ${run} }`)).run).toEqual(it._run);

    const query = `subscription { run(id: "${it._run.id}") { phase } }`;
    const subscriber = subscribe('sse', { ...gateway, query }, context);
    await until(() => subscriber.messages.length > 0);
    const restarted = await gateway.data(
      `mutation { it: triggerDeployment(${key}, waitSeconds: 60, settleSeconds: 0) ${run} }`,
    );
    expect(restarted.it).toMatchObject({ phase: 'SUCCEEDED', generation: 3 });
    await eventually(() =>
      expect(subscriber.messages.map(({ data }) => data.run.phase)).toEqual(['SUCCEEDED', 'SUPERSEDED']),
    );
  });
});

describe.concurrent('a rollout that leaves pods as they were', () => {
  test('succeeds with a partition once the pods from there up are updated, and counts the rest', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'StatefulSet');
    await web.put({
      replicas: 3,
      podManagementPolicy: 'Parallel',
      updateStrategy: { rollingUpdate: { partition: 2 } },
    });
    expect(verdict(await web.setImage('web:2'))).toEqual(succeeded(expect.stringContaining('keeps the other 2')));
    expect(await web.images()).toEqual(['web:1', 'web:1', 'web:2']);
    expect(await web.kubectlAgrees()).toBe('complete');
    // On the way back, the two pods that never moved count as updated from the start.
    expect(verdict(await web.setImage('web:1'))).toEqual(succeeded());
    expect(await web.images()).toEqual(['web:1', 'web:1', 'web:1']);
  });

  test.for(['StatefulSet', 'DaemonSet'])(
    'fails with OnDelete on a %s, until they are deleted',
    async (kind, context) => {
      const { expect } = context;
      const web = await workload(context, kind);
      expect(verdict(await web.put({ updateStrategy: { type: 'OnDelete' } }))).toEqual(succeeded());
      const outdated = await web.setImage('web:2');
      expect(verdict(outdated)).toEqual(failed('OnDelete, so 1 pod keeps'));
      await cluster.delete(PODS, (await web.pods('web'))[0].metadata);
      await eventually(async () => expect(verdict(await again(gateway, outdated))).toEqual(succeeded()));
    },
  );

  test('fails for a new template of a ReplicaSet, which replaces no pod', async (context) => {
    const web = await workload(context, 'ReplicaSet');
    context.expect(verdict(await web.put({ replicas: 1 }))).toEqual(succeeded());
    context.expect(verdict(await web.patch({ spec: { replicas: 2 } }))).toEqual(succeeded());
    // Timestamps are whole seconds.
    await pause(1000);
    for (const _ of ['the write', 'its repeat'])
      context.expect(verdict(await web.setImage('web:2'))).toEqual(failed('2 pods keep an earlier template'));
  });

  test('of a ReplicationController needs ready pods', async (context) => {
    const { namespace, manifest } = await workload(context, 'ReplicaSet');
    const { template } = manifest('ReplicaSet', 'old').spec;
    const path = `/v1/namespaces/${namespace}/replicationcontrollers/old`;
    const answer = await gateway.rest('PUT', `${path}?wait=0&settle=0`, { body: { spec: { template } } });
    const status = { observedGeneration: 1, replicas: 1, fullyLabeledReplicas: 1 };
    const report = (more) =>
      cluster.patch(
        ref('v1', 'ReplicationController', 'replicationcontrollers'),
        { namespace, name: 'old' },
        { status: { ...status, ...more } },
        'status',
      );
    await report();
    context.expect(verdict(await again(gateway, answer))).toEqual(unfinished('RUNNING', '0 of 1 pods are available'));
    await report({ readyReplicas: 1, availableReplicas: 1 });
    context.expect(verdict(await again(gateway, answer))).toEqual(succeeded());
  });

  test('says so if a DaemonSet matches no Node', async (context) => {
    const web = await workload(context, 'DaemonSet');
    const answer = await web.put({ pod: { nodeSelector: { stage: 'none' } } });
    context.expect(verdict(answer)).toEqual(succeeded('It matches no Node. No pods are wanted, so none ran.'));
  });

  test('tells why pods are refused', async (context) => {
    const web = await workload(context, 'StatefulSet');
    const answer = await web.put({ pod: { serviceAccountName: 'absent' } }, 0);
    await eventually(async () =>
      context.expect(verdict(await again(gateway, answer))).toEqual(unfinished('RUNNING', 'absent" not found')),
    );
  });
});

describe.concurrent("a CronJob's trigger", () => {
  const quick = { SIMULATE_SECONDS: 0, SIMULATE_LOG: 'Backed up' };

  test('makes the Job that kubectl makes, suspended or not, and has its log', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'CronJob');
    await web.create('CronJob', 'web', { suspend: true, env: quick });
    const answer = await web.trigger('?wait=60');
    expect(verdict(answer)).toEqual(succeeded());
    expect((await gateway.rest('GET', `${answer.headers.get('location')}/logs`)).text).toBe('Backed up\n');
    const [job] = await cluster.list(JOBS, { namespace: web.namespace });
    const kubectls = JSON.parse(
      await web.directly('create', 'job', 'x', '--from=cronjob/web', '--dry-run=client', '-ojson'),
    );
    const { annotations, ownerReferences } = kubectls.metadata;
    expect(job).toMatchObject({ metadata: { annotations, ownerReferences }, spec: { backoffLimit: 0 } });
  });

  test('fails with the exit code, and its key starts nothing even after the Job is gone', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'CronJob');
    await web.create('CronJob', 'web', { env: { ...quick, SIMULATE_EXIT_CODE: 3 } });
    const started = await web.trigger('', 'build-1');
    expect((await gateway.rest('GET', `${started.headers.get('location')}/logs?follow`)).text).toBe('Backed up\n');
    expect(verdict(await web.trigger('?wait=60&settle=0', 'build-1'))).toEqual(failed('exited with code 3'));
    const [job, ...others] = await cluster.list(JOBS, { namespace: web.namespace });
    await cluster.delete(JOBS, job.metadata);
    // Until the deletion reaches the cache, the key still gives the Job's own outcome.
    await eventually(async () => {
      const repeated = await web.trigger('?wait=60', 'build-1');
      expect([verdict(repeated), runIn(repeated).id]).toEqual([superseded('is gone'), started.json.id]);
    });
    expect([others, await cluster.list(JOBS, { namespace: web.namespace })]).toEqual([[], []]);
  });

  test('sees the outcome of a Job that is deleted as soon as it ends', async (context) => {
    const web = await workload(context, 'CronJob');
    await web.create('CronJob', 'web', { env: { SIMULATE_SECONDS: 2 }, successfulJobsHistoryLimit: 0 });
    context.expect(verdict(await web.trigger('?wait=60'))).toEqual(succeeded());
    await eventually(async () => context.expect(await cluster.list(JOBS, { namespace: web.namespace })).toEqual([]));
  });

  test('stores no key for a caller who may not create Jobs', async (context) => {
    const { expect } = context;
    const web = await workload(context, 'CronJob');
    const { metadata } = await web.create('CronJob', 'web');
    const user = await cluster.user();
    await user.grant([{ verbs: ['get', 'patch'], resources: ['cronjobs'] }], web.namespace);
    const answer = await gateway
      .as(user.token)
      .rest('POST', `${web.path}/trigger`, { headers: { 'idempotency-key': 'a' } });
    expect(answer.json).toMatchObject({ code: 'FORBIDDEN', detail: expect.stringContaining('"jobs"') });
    expect((await web.read('CronJob', 'web')).metadata.resourceVersion).toBe(metadata.resourceVersion);
  });
});

test.concurrent('a Job that is created with a wait ends it by its outcome, whatever the wait is for', async (context) => {
  const { expect } = context;
  const { namespace, manifest } = await workloadStage(cluster, { context });
  const create = (name, exitCode, query = '') => {
    const { spec } = manifest('CronJob', name, { env: { SIMULATE_SECONDS: 0, SIMULATE_EXIT_CODE: exitCode } }).spec
      .jobTemplate;
    return gateway.rest('POST', `/v1/namespaces/${namespace}/jobs?wait=60${query}`, {
      body: { metadata: { name }, spec },
    });
  };
  const answers = await Promise.all([
    create('good', 0),
    create('bad', 2, '&for=condition=Complete'),
    create('expected', 2, '&for=condition=failed'),
  ]);
  expect(answers.map(verdict)).toEqual([succeeded('It has completed.'), failed('exited with code 2'), succeeded()]);
});
