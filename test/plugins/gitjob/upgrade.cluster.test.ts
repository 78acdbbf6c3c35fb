// A rolling upgrade in either order, and a rollback, with the real gateway and controller of the last release.
import { expect, test } from 'vitest';
import { serveCli, startCli } from '../../support/cli.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { controlledStage, controllerOn, pollsPass } from '../../support/controller.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { gitServer } from '../../support/git.ts';
import { releasedCli } from '../../support/release.ts';
import { eventually, until } from '../../support/waiting.ts';

const cluster = sharedCluster();
const [server, bin, gateway] = await Promise.all([gitServer(), releasedCli(), gatewayOn(cluster)]);
const { url } = await serveCli(['--kubeconfig', cluster.kubeconfig, '--auth', 'token'], { bin });
const oldGateway = clientOf(url, cluster.tokens.admin);

async function setUp(context) {
  const [site, repo] = await Promise.all([
    controlledStage(cluster, context, { controller: false }),
    server.repository(),
  ]);
  return {
    site,
    repo,
    trigger: (via, key, { body, query = '?wait=60' } = {}) =>
      via.rest('POST', `${site.path}/trigger${query}`, { body, headers: { 'idempotency-key': key } }),
    run: (via, id) => via.rest('GET', `${site.path}/runs/${id}?wait=60`),
    /** Gives the function that stops it. */
    async oldController() {
      const cli = startCli(['controller', '--kubeconfig', cluster.kubeconfig, '--namespace', site.namespace], { bin });
      await cli.printed(/"msg":"leading"/);
      return () => cli.child.kill() && cli.exited;
    },
  };
}

test('the gateway first: what the old controller would ignore is refused until it is replaced', async (context) => {
  const { site, repo, trigger, run, oldController } = await setUp(context);
  const stopOld = await oldController();
  await site.create({ repo: repo.url });
  const byOld = (await trigger(oldGateway, 'old')).json;
  const byNew = (await trigger(gateway, 'new')).json;
  expect([byOld, byNew]).toMatchObject([{ phase: 'SUCCEEDED' }, { phase: 'SUCCEEDED' }]);
  expect((await trigger(gateway, 'old')).json).toMatchObject({ ...byOld, cause: null, triggeredBy: null });
  expect(byNew).toMatchObject((await trigger(oldGateway, 'new')).json);

  const body = { env: { TARGET: 'eu' } };
  const refusal = { status: 422, json: { detail: expect.stringContaining('would ignore it') } };
  expect(await trigger(gateway, 'body', { body })).toMatchObject(refusal);
  const forever = { spec: { jobSpec: site.manifest({}, { seconds: 'forever' }).spec.jobSpec } };
  const { id, generation } = (await gateway.rest('PATCH', `${site.path}?wait=0`, { body: forever })).json.run;
  await site.runningPod({ generation });
  expect(await gateway.rest('POST', `${site.path}/runs/${id}/cancel`)).toMatchObject(refusal);

  // The new controller takes the running Job over, and repeats no run.
  await stopOld();
  const made = site.created.length;
  await controllerOn(site);
  await pollsPass(repo);
  expect((await gateway.rest('POST', `${site.path}/runs/${id}/cancel`)).json.cancelled).toBe(true);
  expect([(await run(oldGateway, id)).json.code, site.created.length]).toEqual(['RUN_FAILED', made]);
  expect((await run(oldGateway, byNew.id)).status).toBe(200);
});

test('the controller first, and then a rollback: no run succeeds without its parameters', async (context) => {
  const { site, repo, trigger, run, oldController } = await setUp(context);
  const controller = await controllerOn(site);
  await site.create({ repo: repo.url });
  const byOld = (await trigger(oldGateway, 'old')).json;
  expect((await run(gateway, byOld.id)).json).toMatchObject({ ...byOld, phase: 'SUCCEEDED', cause: 'TRIGGER' });

  // The old gateway's next trigger drops the fields that it does not know.
  const body = { env: { TARGET: 'eu' } };
  const withBody = (await trigger(gateway, 'body', { body })).json;
  expect((await trigger(oldGateway, 'later')).status).toBe(200);
  expect((await trigger(gateway, 'body', { body })).json).toMatchObject({ id: withBody.id, phase: 'SUCCEEDED' });
  expect((await trigger(gateway, 'body')).status).toBe(422);

  // Until the old controller records a run, the GitJob still says that parameters are honoured.
  await controller.stop();
  const { id, generation } = (await trigger(gateway, 'slipped', { body, query: '' })).json;
  await oldController();
  await eventually(async () => expect((await site.history()).at(-1)).toMatchObject({ generation, phase: 'SUCCEEDED' }));
  await until(async () => (await trigger(oldGateway, 'after')).status === 200);
  expect((await run(gateway, id)).json).toMatchObject({
    code: 'RUN_FAILED',
    run: { message: expect.stringContaining("not known to have had the trigger's revision and variables") },
  });
  expect((await run(oldGateway, id)).status).toBe(404);
  expect((await trigger(gateway, 'refused', { body })).status).toBe(422);
  const generations = site.created.map(({ metadata }) => metadata.annotations.generation);
  expect(generations).toEqual([...new Set(generations)]);
});
