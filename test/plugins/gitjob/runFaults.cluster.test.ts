// Random triggers, writes and cancels through two gateways, while watches lag, replies are lost and the controller is
// restarted. Every verdict is then checked against the Jobs that the cluster really had.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { Reflector } from '../../../src/cluster/cache/reflector.ts';
import { JOBS } from '../../../src/kube/builtins.ts';
import { outcomeOf } from '../../../src/plugins/gitjob/jobs.ts';
import { envOf } from '../../../src/sandbox/kubelet/script.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { controlledStage, controllerOn } from '../../support/controller.ts';
import { faultProxy, holdWatches } from '../../support/faultProxy.ts';
import { gatewayOn, memoryLog } from '../../support/gateway.ts';
import { gitServer } from '../../support/git.ts';
import { simulatedJob } from '../../support/runs.ts';
import { eventually, until } from '../../support/waiting.ts';

const cluster = sharedCluster();
const server = await gitServer();
const steady = await gatewayOn(cluster);

async function scenario(seed, concurrency) {
  const [ofGateway, ofController] = [await faultProxy(cluster), await faultProxy(cluster)];
  return {
    seed,
    concurrency,
    ofGateway,
    ofController,
    shaky: await gatewayOn(cluster, { kubeconfig: ofGateway.kubeconfig }),
  };
}

test.concurrent.for([await scenario(1, 'replace'), await scenario(2, 'wait')])(
  'no false success, and no keyed trigger lost or doubled: seed $seed, concurrency $concurrency',
  async ({ seed, concurrency, ofGateway, ofController, shaky }, context) => {
    const [site, repo] = [await controlledStage(cluster, context, { controller: false }), await server.repository()];
    const startController = () => controllerOn(site, { kubeconfig: ofController.kubeconfig, leaseSeconds: 5 });
    let controller = await startController();

    // The cluster's own history: each Job's last state, and whether two ever ran at once.
    const jobs = new Map();
    const overlaps = [];
    const watch = new Reflector(JOBS, { client: cluster.client, log: memoryLog().log, namespace: site.namespace });
    context.onTestFinished(() => watch.stop());
    watch.store.listen(({ type, object }) => {
      if (object) jobs.set(object.metadata.uid, object);
      const running = watch.store.objects.all().filter((job) => !outcomeOf(job));
      if (type === 'added' && running.length > 1) overlaps.push(running.map(({ metadata }) => metadata.name));
    });
    await until(() => watch.store.state === 'ready');
    await site.create(
      { repo: repo.url },
      {},
      { metadata: { annotations: { 'kubegate.dev/concurrency': concurrency } } },
    );
    await site.runsAre([{}]);

    const loseNextReply = (proxy, isTarget) => {
      proxy.intercept = (call) => {
        if (!isTarget(call)) return false;
        proxy.intercept = undefined;
        return call.loseReply();
      };
    };
    const lagging = [];
    const lag = (proxy, plural) => {
      const catchUp = holdWatches(proxy, plural);
      lagging.push(pause(800).then(catchUp));
    };

    const triggers = new Map();
    const waits = [];
    const wait = (via, id, env) =>
      waits.push(
        via.rest('GET', `${site.path}/runs/${id}?wait=90`).then(({ status, json }) => ({ status, json, env })),
      );
    const send = (via, key, body) =>
      via.rest('POST', `${site.path}/trigger`, { body, headers: { 'idempotency-key': key } });
    async function trigger(via, key, body) {
      const { status, json } = await send(via, key, body);
      expect(status, JSON.stringify(json)).toBe(202);
      triggers.set(key, { id: json.id, generation: json.generation, body });
      wait(via === shaky ? steady : shaky, json.id, body?.env.STEP);
    }

    let edits = 0;
    const steps = {
      trigger: (via, name) => trigger(via, name),
      triggerWithBody: (via, name) => trigger(via, name, { env: { STEP: name } }),
      triggerToFail: (via, name) => trigger(via, name, { env: { STEP: name, SIMULATE_EXIT_CODE: '1' } }),
      triggerUnheard(_, name) {
        loseNextReply(ofGateway, ({ method }) => method === 'PATCH');
        return trigger(shaky, name, { env: { STEP: name } });
      },
      async edit(_, name) {
        edits++;
        const body = { spec: { jobSpec: simulatedJob({ log: name }) } };
        const { json } = await steady.rest('PATCH', `${site.path}?wait=0`, { body });
        wait(shaky, (json.run ?? json).id, undefined);
      },
      async cancel() {
        const { id } = [...triggers.values()].at(-1) ?? {};
        if (id) expect([200, 202]).toContain((await steady.rest('POST', `${site.path}/runs/${id}/cancel`)).status);
      },
      push: () => repo.push(),
      loseJobReply: () => loseNextReply(ofController, ({ method, path }) => method !== 'GET' && path.includes('/jobs')),
      lagGateway: () => lag(ofGateway, 'jobs'),
      lagController: () => lag(ofController, 'jobs'),
      async restartController() {
        await controller.stop();
        controller = await startController();
      },
      async settle() {
        await waits.at(-1);
      },
    };
    const step = fc.tuple(fc.constantFrom(...Object.keys(steps), 'settle', 'settle'), fc.boolean(), fc.nat(200));
    for (const [index, [what, isSteady, ms]] of fc.sample(step, { seed, numRuns: 32, unbiased: true }).entries()) {
      await steps[what](isSteady ? steady : shaky, `step ${index}`);
      await pause(ms);
    }
    await Promise.all(lagging);
    await trigger(shaky, 'last', { env: { STEP: 'last' } });

    const verdicts = await Promise.all(waits);
    expect(verdicts.at(-1).status).toBe(200);
    for (const { status, json, env } of verdicts) {
      expect(['SUCCEEDED', 'RUN_FAILED', 'RUN_SUPERSEDED']).toContain(json.code ?? json.phase);
      if (status !== 200) continue;
      await eventually(() => {
        const job = [...jobs.values()].find(
          ({ metadata: { annotations } }) =>
            annotations.generation === `${json.generation}` && annotations['kubegate.dev/ordinal'] === '0',
        );
        expect([outcomeOf(job)?.phase, envOf(job.spec.template.spec.containers[0]).get('STEP')]).toEqual([
          'SUCCEEDED',
          env,
        ]);
      });
    }

    for (const [key, { id, body }] of triggers) expect((await send(steady, key, body)).json.id).toBe(id);
    expect(new Set([...triggers.values()].map(({ generation }) => generation)).size).toBe(triggers.size);
    expect((await site.read()).metadata.generation).toBe(1 + triggers.size + edits);
    const names = [...jobs.values()].map(({ metadata }) => metadata.name);
    expect(names).toEqual([...new Set(names)]);
    if (concurrency === 'wait') expect(overlaps).toEqual([]);
  },
);
