import { expect, test } from 'vitest';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { CRDS } from '../../../src/kube/builtins.ts';
import { gitJobCrd } from '../../../src/plugins/gitjob/crd.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { serveCli } from '../../support/cli.ts';
import { ownCluster } from '../../support/cluster.ts';
import { faultRig, isGitJobs } from '../../support/faultRig.ts';
import { clientOf, gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';

const cluster = await ownCluster({ controllerManager: false });

test('the API server is killed and restarted, and one gateway starts while it is down', async () => {
  const shared = await faultRig(cluster);
  const personal = await faultRig(cluster, { auth: 'kubeconfig' });
  await cluster.killApiServer();
  const killedAt = Date.now();

  // The cache holds what the kubeconfig's own user fetched, so that user may go on seeing it. Nobody else can be checked.
  await personal.isMarkedStale();
  await expect.poll(async () => (await shared.ask()).codes).toEqual(['UNAVAILABLE']);
  expect((await shared.ask()).data).toBeUndefined();

  const late = await gatewayOn(cluster, { auth: 'kubeconfig', ready: false });
  const query = `{ gitJobs(namespace: "${shared.namespace}") { totalCount } }`;
  const waiting = late.as(undefined).subscribe('ws', `subscription ${query}`);
  expect((await late.as(undefined).graphql(query)).codes).toEqual(['UNAVAILABLE']);
  expect([(await late.rest('GET', '/healthz')).status, (await late.rest('GET', '/readyz')).status]).toEqual([200, 503]);
  const write = await late.as(undefined).rest('DELETE', `/v1/namespaces/${shared.namespace}/gitjobs/kept`);
  expect([write.status, write.json.code]).toEqual([503, 'UNAVAILABLE']);

  await cluster.startApiServer();
  const tries = shared.proxy.calls.filter((call) => isGitJobs(call) && call.at > killedAt).length;
  expect(tries).toBeLessThan(7 + (Date.now() - killedAt) / 2500);
  for (const rig of [shared, personal]) await rig.change();
  for (const rig of [shared, personal]) await rig.converges();
  await expect.poll(async () => (await late.rest('GET', '/readyz')).status).toBe(200);
  await expect.poll(() => waiting.messages.at(-1)).toEqual({ data: { gitJobs: { totalCount: 4 } } });
});

test('on SIGTERM under load, every request that was taken is answered, and streams are told to reconnect', async () => {
  const namespace = await cluster.namespace();
  const cli = await serveCli(['--kubeconfig', cluster.kubeconfig, '--auth', 'token']);
  const client = clientOf(cli.url, cluster.tokens.admin);
  const path = `/v1/namespaces/${namespace}/gitjobs`;
  await client.rest('POST', path, { body: aGitJob(namespace, 'waited') });
  const subscribers = ['ws', 'sse'].map((transport) =>
    client.subscribe(transport, 'subscription { gitJobs { totalCount } }'),
  );
  const wait = client.rest('POST', `${path}/waited/trigger?wait=600`);
  await expect.poll(() => client.metric('kubegate_subscribers')).toBe(3);

  const [stored, statuses] = [['waited'], new Set()];
  const load = Array.from({ length: 8 }, async (_, worker) => {
    for (let round = 0; ; round++) {
      const name = `w${worker}-${round}`;
      const answer = await (worker % 2
        ? client.rest('POST', path, { body: aGitJob(namespace, name) })
        : client.rest('GET', `${path}?first=1`)
      ).catch(() => {});
      if (!answer) return;
      statuses.add(answer.status);
      if (answer.status === 201) stored.push(name);
    }
  });
  await expect.poll(() => stored.length).toBeGreaterThan(12);
  cli.child.kill('SIGTERM');
  expect(await cli.exited).toBe(0);
  await Promise.all(load);

  expect(statuses).toEqual(new Set([200, 201]));
  expect((await cluster.list(GITJOBS, { namespace })).map(({ metadata }) => metadata.name).sort()).toEqual(
    stored.sort(),
  );
  expect((await wait).json.code).toBe('UNAVAILABLE');
  await expect.poll(() => subscribers.map(({ error }) => Boolean(error))).toEqual([true, true]);
  expect(subscribers[0].error.code).toBe(1001);
});

test('a CRD is deleted under a watch, and comes back', async () => {
  const rig = await faultRig(cluster);
  await cluster.delete(CRDS, { name: 'gitjobs.gitjob.cattle.io' });
  await expect.poll(async () => (await rig.ask()).codes).toEqual(['NOT_INSTALLED']);
  const codes = () => rig.subscribers.map(({ messages }) => messages.at(-1).errors?.[0].extensions.code);
  await expect.poll(codes).toEqual(Array(4).fill('NOT_INSTALLED'));
  expect((await rig.gateway.rest('GET', '/readyz')).status).toBe(200);
  await installCrd(cluster.client, gitJobCrd());
  await rig.create('new');
  await rig.converges();
});
