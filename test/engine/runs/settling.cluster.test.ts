// What makes a verdict true for pods that Kubernetes calls ready too soon. The controllers are real, and the simulated
// kubelet crashes containers as test/node/ shows that the real one does.
import { describe, test } from 'vitest';
import { PODS } from '../../../src/kube/builtins.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { faultProxy, holdWatches } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import {
  again,
  condition,
  failed,
  runIn,
  succeeded,
  superseded,
  unfinished,
  verdict,
} from '../../support/objectRuns.ts';
import { subscribe } from '../../support/subscribe.ts';
import { eventually, until } from '../../support/waiting.ts';
import { WORKLOADS, workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
const kinds = ['deployments.apps', 'statefulsets.apps', 'daemonsets.apps', 'replicasets.apps'];
const options = { resources: kinds, writable: [...kinds, 'pods'] };
const gateway = await gatewayOn(cluster, options);

const CRASHES_LATE = { SIMULATE_EXIT_CODE: 1, SIMULATE_SECONDS: 2, SIMULATE_BACKOFF_SECONDS: 1 };
const withImage = (image) => ({ template: { spec: { containers: [{ name: 'main', image }] } } });

async function workload(context, kind = 'Deployment') {
  const stage = await workloadStage(cluster, { context });
  const key = { namespace: stage.namespace, name: 'web' };
  const path = `/v1/namespaces/${key.namespace}/${WORKLOADS[kind].plural}.apps/web`;
  const headers = { 'content-type': 'application/strategic-merge-patch+json' };
  return {
    ...stage,
    key,
    path,
    put: (spec, query, client = gateway) =>
      client.rest('PUT', `${path}?${query}`, { body: stage.manifest(kind, 'web', spec) }),
    patch: (spec, query) => gateway.rest('PATCH', `${path}?${query}`, { body: { spec }, headers }),
    directly: (...args) => cluster.kubectl(['--namespace', key.namespace, ...args]),
  };
}

describe.concurrent('pods count once they have stayed ready', () => {
  test.for(['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'])(
    'a %s whose container exits after 2 s does not succeed, for a caller who may not list pods either',
    async (kind, context) => {
      const web = await workload(context, kind);
      const user = await cluster.user();
      await user.grant([{ verbs: ['get', 'create', 'patch'], resources: [WORKLOADS[kind].plural] }], web.namespace);
      const answer = await web.put({ env: CRASHES_LATE }, 'wait=9&settle=6', gateway.as(user.token));
      context.expect(answer.json.code).toBe('WAIT_TIMEOUT');
      context.expect(runIn(answer).message).not.toContain('web-');
      await eventually(async () =>
        context.expect(verdict(await again(gateway, answer))).toEqual(unfinished('RUNNING', 'exited with code 1')),
      );
    },
  );

  test('by default for 10 s, which pods that have been ready for that long do not wait again', async (context) => {
    const { expect } = context;
    const web = await workload(context);
    const answer = await web.put({}, 'wait=0');
    const settling = (seconds) => gateway.rest('GET', `${answer.headers.get('location')}?wait=0&settle=${seconds}`);
    await eventually(async () => expect(runIn(await settling(600)).message).toContain('for 600 s (settle)'));
    expect(verdict(await settling(0))).toEqual(succeeded());
    expect(verdict(await again(gateway, answer, 60))).toEqual(succeeded());
    const [{ status }] = await web.pods('web');
    expect(Date.now() - Date.parse(status.containerStatuses[0].state.running.startedAt)).toBeGreaterThanOrEqual(10_000);
    await eventually(async () => expect(verdict(await web.put({}, 'wait=0'))).toEqual(succeeded()));
  });

  test('in a query and a subscription, which turn to SUCCEEDED by the clock', async (context) => {
    const web = await workload(context);
    await web.put({}, 'wait=60&settle=0');
    const selection = `{ deployment(namespace: "${web.namespace}", name: "web") { _run(settleSeconds: 8) { phase } } }`;
    const subscriber = subscribe('sse', { ...gateway, query: `subscription ${selection}` }, context);
    const phase = async () => (await gateway.data(selection)).deployment._run.phase;
    // It is asked many times while it is RUNNING, so the answer is a kept one.
    await eventually(async () => context.expect(await phase()).toBe('SUCCEEDED'));
    const [{ status }] = await web.pods('web');
    context.expect(Date.now() - Date.parse(status.containerStatuses[0].state.running.startedAt)).toBeGreaterThan(8000);
    await until(() => subscriber.messages.at(-1)?.data.deployment._run.phase === 'SUCCEEDED');
  });

  test('beside for, only if settle is given', async (context) => {
    const web = await workload(context);
    context.expect(verdict(await web.put({}, 'wait=60&for=condition=Available'))).toEqual(succeeded());
    const answer = await gateway.rest('GET', `${web.path}?wait=0&for=condition=Available&settle=600`);
    context.expect(verdict(answer)).toEqual(unfinished('RUNNING', 'for 600 s'));
  });

  test('and where nobody may list them, the status has to stand for that long', async (context) => {
    const web = await workload(context);
    const user = await cluster.user();
    await user.grant([{ verbs: ['get', 'list', 'watch'], resources: ['deployments'] }], web.namespace);
    const kubeconfig = cluster.kubeconfigFor({ token: user.token });
    const limited = await gatewayOn(cluster, { resources: [kinds[0]], kubeconfig });
    context.onTestFinished(limited.close);
    await web.put({}, 'wait=60&settle=0');
    const wait = async (query) => verdict(await limited.as(user.token).rest('GET', `${web.path}?${query}`));
    context.expect(await wait('wait=0&settle=600')).toEqual(unfinished('RUNNING', 'for 600 s'));
    context.expect(await wait('wait=60&settle=1')).toEqual(succeeded());
  });

  test('and a rollback that a lagging cache has not seen still supersedes the run', async (context) => {
    const web = await workload(context);
    const proxy = await faultProxy(cluster);
    const replica = await gatewayOn(cluster, { ...options, ...proxy.quietOptions });
    context.onTestFinished(replica.close);
    await web.put({}, 'wait=60&settle=0');
    const answer = await web.patch(withImage('web:2'), 'wait=60&settle=0');
    await until(async () => (await replica.rest('GET', web.path)).json.status?.observedGeneration === 2);
    await until(() => proxy.watches('deployments').length > 0);
    holdWatches(proxy, 'deployments');
    const since = proxy.calls.length;
    const ended = replica.rest('GET', `${answer.headers.get('location')}?wait=60&settle=6`);
    await until(() => proxy.calls.slice(since).some(({ path }) => path.endsWith('/pods')));
    await cluster.patch(WORKLOADS.Deployment, web.key, { spec: withImage('web:1') });
    context.expect(verdict(await ended)).toEqual(superseded('spec.template'));
  });
});

describe.concurrent('a Deployment fails at its deadline', () => {
  test('although its rollout was complete, if its pods keep exiting', async (context) => {
    const web = await workload(context);
    const answer = await web.put({ env: CRASHES_LATE, progressDeadlineSeconds: 3 }, 'wait=60&settle=6');
    context.expect(verdict(answer)).toEqual(failed('ProgressDeadlineExceeded'));
  });

  test('after a scale-up, for which Kubernetes runs none', async (context) => {
    const web = await workload(context);
    await web.put({ image: 'web:missing', replicas: 0, progressDeadlineSeconds: 2 }, 'wait=60');
    const answer = await web.patch({ replicas: 1 }, 'wait=60');
    context.expect(verdict(answer)).toEqual(failed('have not settled within 2 s'));
    await eventually(async () =>
      context.expect(verdict(await again(gateway, answer))).toEqual(failed('ImagePullBackOff')),
    );
  });

  test('but pods that are ready by then get their time to settle', async (context) => {
    const web = await workload(context);
    await web.put({}, 'wait=60&settle=0');
    context.expect(verdict(await web.patch({ progressDeadlineSeconds: 1 }, 'wait=60&settle=6'))).toEqual(succeeded());
  });

  test('and not at that of a revision which somebody has rolled back', async ({ expect }) => {
    const namespace = await cluster.namespace('undone', { frozen: true });
    const key = { namespace, name: 'web' };
    const revision = (number) => ({ 'deployment.kubernetes.io/revision': `${number}` });
    const labels = { app: 'web' };
    const spec = {
      selector: { matchLabels: labels },
      template: { ...withImage('web:1').template, metadata: { labels } },
    };
    const { metadata } = await cluster.create(WORKLOADS.Deployment, {
      metadata: { ...key, annotations: revision(2) },
      spec,
    });
    const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'Deployment', name: 'web', uid: metadata.uid }];
    await cluster.create(WORKLOADS.ReplicaSet, {
      metadata: { namespace, name: 'web-bad', annotations: revision(2), ownerReferences },
      spec,
    });
    const missed = condition(
      'Progressing=False/ProgressDeadlineExceeded: ReplicaSet "web-bad" has timed out progressing.',
    );
    const report = (status, more) => cluster.patch(WORKLOADS.Deployment, key, { ...more, status }, 'status');
    const wait = async () =>
      verdict(await gateway.rest('GET', `/v1/namespaces/${namespace}/deployments.apps/web?wait=0`));
    await report({ observedGeneration: 1, conditions: [missed] });
    expect(await wait()).toEqual(failed('has timed out'));
    await report({}, { metadata: { annotations: revision(3) } });
    expect(await wait()).toEqual(unfinished('RUNNING', '0 of 1 pods'));
  });

  test('nor at an earlier one, right after kubectl has restored the template', async (context) => {
    const web = await workload(context);
    await web.put({}, 'wait=60&settle=0');
    const broken = await web.patch({ ...withImage('web:missing'), progressDeadlineSeconds: 2 }, 'wait=60');
    context.expect(verdict(broken)).toEqual(failed('ProgressDeadlineExceeded'));
    await cluster.client.json({
      method: 'PATCH',
      path: `/apis/apps/v1/namespaces/${web.namespace}/deployments/web`,
      contentType: 'application/strategic-merge-patch+json',
      body: { spec: { ...withImage('web:1'), progressDeadlineSeconds: 600 } },
    });
    const answers = await Promise.all([
      gateway.rest('GET', `${web.path}?wait=60&settle=0`),
      web.patch(withImage('web:1'), 'wait=60&settle=0'),
    ]);
    context.expect(answers.map(verdict)).toEqual([succeeded(), succeeded()]);
  });
});

test.concurrent('a bad image does not succeed because somebody scales to zero', async (context) => {
  const web = await workload(context);
  const answer = await web.put({ image: 'web:missing' }, 'wait=0');
  await cluster.patch(WORKLOADS.Deployment, web.key, { spec: { replicas: 0 } });
  context.expect(verdict(await again(gateway, answer, 60))).toEqual(superseded('spec.replicas to 0'));
});

test.concurrent("a StatefulSet's partition succeeds by which pods are updated, not by how many", async (context) => {
  const { expect } = context;
  const web = await workload(context, 'StatefulSet');
  const images = async () => (await web.pods('web')).map(({ spec }) => spec.containers[0].image.slice(4));
  async function write(tag, partition, expected) {
    const spec = { ...withImage(`web:${tag}`), updateStrategy: { rollingUpdate: { partition } } };
    expect([(await web.patch(spec, 'wait=60&settle=0')).status, await images()]).toEqual([200, [...expected]]);
  }
  await web.put(
    { image: 'web:A', replicas: 3, podManagementPolicy: 'Parallel', env: { SIMULATE_STOP_SECONDS: 0.5 } },
    'wait=60&settle=0',
  );
  await write('B', 1, 'ABB');
  await write('C', 2, 'ABC');
  await write('B', 2, 'ABB');
  await write('A', 2, 'ABA');
});

test.concurrent('a Pod succeeds by completing, or by staying ready if it is always restarted', async (context) => {
  const { namespace, nodeSelector } = await workloadStage(cluster, { context });
  async function run(name, restartPolicy, variables, query) {
    const env = Object.entries(variables).map(([name, value]) => ({ name, value: `${value}` }));
    const spec = { restartPolicy, nodeSelector, containers: [{ name: 'main', image: 'web:1', env }] };
    return verdict(
      await gateway.rest('PUT', `/v1/namespaces/${namespace}/${PODS.plural}/${name}?${query}`, { body: { spec } }),
    );
  }
  const [fails, completes, stays, crashes] = await Promise.all([
    run('fails', 'Never', CRASHES_LATE, 'wait=60&settle=0'),
    run('completes', 'OnFailure', { SIMULATE_SECONDS: 1 }, 'wait=60'),
    run('stays', 'Always', {}, 'wait=60&settle=1'),
    run('crashes', 'Always', CRASHES_LATE, 'wait=60&settle=6'),
  ]);
  context
    .expect([fails, completes, stays, crashes])
    .toEqual([failed('exited with code 1'), succeeded('It has completed.'), succeeded(), failed('exited with code 1')]);
});
