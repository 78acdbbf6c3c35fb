// Random writes and triggers through two replicas that are killed, lag and lose replies, under the real controllers.
// Every answer is then held against the cluster's own history, which a watch that bypasses the gateways has recorded.
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { resourcePath } from '../../../src/cluster/connection/paths.ts';
import { JOBS } from '../../../src/kube/builtins.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { runIn } from '../../support/objectRuns.ts';
import { seededRandom } from '../../support/random.ts';
import { until } from '../../support/waiting.ts';
import { WORKLOADS, workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
const { Deployment: DEPLOYMENTS } = WORKLOADS;
const kinds = ['deployments.apps', 'cronjobs.batch'];
const STRATEGIC = { 'content-type': 'application/strategic-merge-patch+json' };

/** Every version of every object of this kind in a new namespace, oldest first, as they come. */
async function recordHistory(kind, namespace) {
  const versions = [];
  const path = resourcePath(kind, { namespace });
  const stopping = new AbortController();
  const empty = await cluster.client.json({ path });
  // A busy API server ends a watch when it likes.
  async function record() {
    for (;;) {
      const query = { watch: true, resourceVersion: (versions.at(-1) ?? empty).metadata.resourceVersion };
      const input = await cluster.client.open({ path, query, idleMs: 0, signal: stopping.signal });
      for await (const line of createInterface({ input })) versions.push(JSON.parse(line).object);
    }
  }
  record().catch((error) => stopping.signal.aborted || Promise.reject(error));
  onTestFinished(() => stopping.abort());
  return versions;
}

/** A gateway behind a proxy of its own. Each of `nextWrites` spoils one write that is no dry run. */
async function startReplica() {
  const proxy = await faultProxy(cluster);
  const gateway = await gatewayOn(cluster, { resources: kinds, writable: kinds, kubeconfig: proxy.kubeconfig });
  const replica = {
    gateway,
    dead: false,
    nextWrites: [],
    lag: () => proxy.watches().map((watch) => watch.silence()),
    cutWatches: () => proxy.watches().map((watch) => watch.cut()),
    /** Nothing more reaches the cluster, so a trigger of several steps is left where it was. */
    kill() {
      replica.dead = true;
      void gateway.close();
    },
  };
  proxy.intercept = (call) => {
    if (replica.dead) return call.cut();
    const isWrite = call.method !== 'GET' && call.path.includes('/namespaces/') && !call.query.dryRun;
    return isWrite && replica.nextWrites.shift()?.(call);
  };
  return replica;
}

const imageOf = ({ spec }) => spec.template.spec.containers[0].image;
const restartOf = ({ spec }) => spec.template.metadata.annotations?.['kubectl.kubernetes.io/restartedAt'];
const isRolledOut = ({ metadata, spec, status }) =>
  status.observedGeneration === metadata.generation &&
  [status.replicas, status.updatedReplicas, status.availableReplicas].every((count) => count === spec.replicas);

test.each([1, 2])('no false success, and no trigger lost or doubled, seed %i', async (seed) => {
  const { below, pick } = seededRandom(seed);
  const stage = await workloadStage(cluster);
  const { namespace } = stage;
  const [deployments, jobs] = await Promise.all([DEPLOYMENTS, JOBS].map((kind) => recordHistory(kind, namespace)));
  const env = { SIMULATE_READY_SECONDS: 0.2 };
  // `web` is written to, rolled back and remade. Remaking an object forgets its keys, so `api` takes the restarts.
  for (const name of ['web', 'api']) await stage.create('Deployment', name, { env });
  // A run's outcome goes with its Job, and by default a CronJob keeps only one that failed.
  const history = { successfulJobsHistoryLimit: 100, failedJobsHistoryLimit: 100 };
  for (const [name, code] of Object.entries({ passes: 0, fails: 1 }))
    await stage.create('CronJob', name, { env: { SIMULATE_SECONDS: 0.2, SIMULATE_EXIT_CODE: code }, ...history });
  const replicas = [await startReplica(), await startReplica()];

  /** What each client asked for, with every run that it was told of. */
  const clients = [];
  const pathOf = (resource, name) => `/v1/namespaces/${namespace}/${resource}/${name}`;
  let ending = false;

  /** Acts as a CI job does: repeats a request that is safe to repeat, and goes on waiting at any replica. */
  function startClient(asked, method, path, options) {
    const client = { ...asked, runs: [] };
    // A stream of its own, so that the order in which answers come does not change the steps.
    const random = seededRandom(below(2 ** 31));
    async function follow(location) {
      const { gateway } = await until(() => {
        const replica = random.pick(replicas);
        return !replica.dead && replica;
      });
      const isLast = ending;
      const request = location
        ? gateway.rest('GET', `${location}?wait=1&settle=0`)
        : gateway.rest(method, path, options);
      const answer = await request.catch(() => undefined);
      const run = answer && runIn(answer);
      if (!run?.phase) {
        expect([undefined, 404, 502, 503], answer?.text).toContain(answer?.status);
        if (location || asked.key) await pause(50).then(() => follow(location));
        return;
      }
      expect(answer.status === 200).toBe(run.phase === 'SUCCEEDED');
      client.runs.push(run);
      if (!run.done && !(isLast && !asked.key)) await follow(answer.headers.get('location'));
    }
    client.ended = follow();
    client.ended.catch(() => {});
    clients.push(client);
    return client;
  }

  const withImage = (image) => ({ spec: { template: { spec: { containers: [{ name: 'main', image }] } } } });
  const deploy = (image) =>
    startClient({ name: 'web', image }, 'PATCH', `${pathOf(kinds[0], 'web')}?wait=1&settle=0`, {
      body: withImage(image),
      headers: STRATEGIC,
    });
  const trigger = (name, key) =>
    startClient({ name, key }, 'POST', `${pathOf(kinds[name === 'api' ? 0 : 1], name)}/trigger?wait=1&settle=0`, {
      headers: { 'idempotency-key': key },
    });
  const directly = (body) =>
    cluster.client.json({
      method: 'PATCH',
      path: resourcePath(DEPLOYMENTS, { namespace, name: 'web' }),
      contentType: STRATEGIC['content-type'],
      body,
    });

  const steps = {
    deploy: (step) => deploy(`web-${step}:1`),
    deployBroken: (step) => deploy(`web-${step}:missing`),
    restart: (step) => trigger('api', `key-${step}`),
    runJob: (step) => trigger(pick(['passes', 'fails']), `key-${step}`),
    repeatKey() {
      const { name, key } = pick(clients.filter(({ key }) => key));
      trigger(name, key);
    },
    rollBack: () => directly(withImage('web:1')),
    scale: () => directly({ spec: { replicas: 1 + below(2) } }),
    async remake() {
      await cluster.delete(DEPLOYMENTS, { namespace, name: 'web' });
      await stage.create('Deployment', 'web', { env });
    },
    lag: () => pick(replicas).lag(),
    cutWatches: () => pick(replicas).cutWatches(),
    loseReply: () => pick(replicas).nextWrites.push((call) => call.loseReply()),
    loseRequest: () => pick(replicas).nextWrites.push((call) => call.cut()),
    rest: () => pause(500),
  };

  /** Kills a replica just as the first write of a trigger has reached the cluster, and starts another. */
  async function killDuringTrigger(index, name, key) {
    const replica = replicas[index];
    const killed = new Promise((resolve) =>
      replica.nextWrites.unshift((call) => {
        resolve(replica.kill());
        return call.loseReply();
      }),
    );
    const path = `${pathOf(kinds[name === 'api' ? 0 : 1], name)}/trigger`;
    const cutShort = replica.gateway.rest('POST', path, { headers: { 'idempotency-key': key } }).catch(() => {});
    await Promise.all([killed, cutShort]);
    trigger(name, key);
    replicas[index] = await startReplica();
  }

  trigger('fails', 'first');
  const choices = [...Object.keys(steps), 'deploy', 'deployBroken', 'runJob', 'rollBack'];
  for (let step = 0; step < 45; step++) {
    if (step === 15) await killDuringTrigger(0, 'passes', 'killed');
    if (step === 30) await killDuringTrigger(1, 'api', 'killed');
    await steps[pick(choices)](step);
    await pause(below(60));
  }
  ending = true;
  await Promise.all(clients.map(({ ended }) => ended));

  // With the faults over, a good write succeeds, so "never SUCCEEDED" would not pass.
  for (const replica of replicas) replica.nextWrites.length = 0;
  ending = false;
  const last = deploy('web-last:1');
  await last.ended;
  expect(last.runs.at(-1).phase).toBe('SUCCEEDED');

  // The record is complete once it has caught up with a live read.
  for (const [kind, versions] of [
    [DEPLOYMENTS, deployments],
    [JOBS, jobs],
  ])
    for (const { metadata } of await cluster.list(kind, { namespace }))
      await until(() => versions.some((each) => each.metadata.resourceVersion === metadata.resourceVersion));

  const of = (name) => clients.filter((client) => client.name === name);
  const versionsOf = (name) => deployments.filter(({ metadata }) => metadata.name === name);
  const successes = (name) =>
    of(name).flatMap((client) => client.runs.filter(({ phase }) => phase === 'SUCCEEDED').map((run) => [client, run]));
  for (const [{ image }] of successes('web'))
    expect(versionsOf('web').filter(isRolledOut).map(imageOf)).toContain(image);
  for (const [, { generation }] of successes('api')) {
    const written = versionsOf('api').find(({ metadata }) => metadata.generation === generation);
    expect(versionsOf('api').filter(isRolledOut).map(restartOf)).toContain(restartOf(written) ?? 'no restart');
  }

  const jobsOf = (name, also = () => true) =>
    jobs.filter((job) => job.metadata.name.startsWith(name) && also(job)).map(({ metadata }) => metadata.uid);
  const distinct = (values) => new Set(values.filter(Boolean)).size;
  const started = { api: versionsOf('api').map(restartOf), passes: jobsOf('passes'), fails: jobsOf('fails') };
  for (const [name, starts] of Object.entries(started)) {
    const keys = distinct(of(name).map(({ key }) => key));
    const told = of(name).flatMap(({ key, runs }) => runs.map(({ id }) => [key, id]));
    expect([starts, told.map(String), told.map(([, id]) => id)].map(distinct), name).toEqual([keys, keys, keys]);
  }
  const outcomes = (name) => [...new Set(of(name).map(({ runs }) => runs.at(-1).phase))];
  expect([outcomes('passes'), outcomes('fails')]).toEqual([['SUCCEEDED'], ['FAILED']]);
  expect(distinct(jobsOf('passes', ({ status }) => status.succeeded))).toBe(distinct(started.passes));
});
