import { expect } from 'vitest';
import { Reflector } from '../../src/cluster/cache/reflector.ts';
import { Connection } from '../../src/cluster/connection/connection.ts';
import { OWN_CREDENTIAL } from '../../src/cluster/connection/credential.ts';
import { loadClusterConfig } from '../../src/cluster/connection/kubeconfig.ts';
import { JOBS } from '../../src/kube/builtins.ts';
import { runHistory } from '../../src/plugins/gitjob/annotations.ts';
import { startController } from '../../src/plugins/gitjob/controller/controller.ts';
import { memoryLog } from './gateway.ts';
import { stage } from './runs.ts';
import { eventually, until } from './waiting.ts';

/** A controller in this process, for a stage's namespace alone, stopped after the test. */
export async function controllerOn({ cluster, context, namespace }, { kubeconfig, ...settings } = {}) {
  const { log, logs } = memoryLog();
  const connection = new Connection(loadClusterConfig({ kubeconfig: kubeconfig ?? cluster.kubeconfig }));
  context.onTestFinished(() => connection.close());
  const client = connection.as(OWN_CREDENTIAL);
  const own = { namespace, leaseNamespace: namespace, leaseSeconds: 60 };
  const controller = await startController({ client, log, ...own, ...settings });
  context.onTestFinished(() => controller.stop());
  return { ...controller, logs, client, connection };
}

/** A stage with what tests of the controller look at and, unless `controller` is false, with a controller. */
export async function controlledStage(cluster, context, { controller = {}, ...options } = {}) {
  const base = await stage(cluster, context, options);
  const watch = new Reflector(JOBS, { client: cluster.client, log: memoryLog().log, namespace: base.namespace });
  context.onTestFinished(() => watch.stop());
  const created = [];
  watch.store.listen((event) => event.type === 'added' && created.push(event.object));
  await until(() => watch.store.state === 'ready');

  const self = {
    ...base,
    controller: controller && (await controllerOn(base, controller)),
    /** Every Job that was ever made, as it was made. */
    created,
    history: async (name) => runHistory.read(await base.read(name)),
    /** Waits until the recorded runs are exactly these, and gives them. */
    runsAre: (expected, name) =>
      eventually(async () => {
        const history = await self.history(name);
        expect(history).toMatchObject(expected);
        return history;
      }),
    statusIs: (expected, name) =>
      eventually(async () => {
        const { status } = await base.read(name);
        const conditions = Object.fromEntries((status?.conditions ?? []).map((each) => [each.type, each]));
        expect({ ...status, ...conditions }).toMatchObject(expected);
        return { ...status, ...conditions };
      }),
    trigger: (forceUpdateGeneration) => base.patch({ spec: { forceUpdateGeneration } }),
  };
  return self;
}

/** Waits until a repository has been polled twice more, by when the controller has acted on all that came before. */
export async function pollsPass(repo) {
  let polls = 0;
  repo.intercept = (_, request) => {
    if (request.method === 'GET') polls++;
  };
  await until(() => polls >= 2);
  repo.intercept = undefined;
}
