import { cpSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { ownCluster } from '../../support/cluster.ts';
import { faultRig } from '../../support/faultRig.ts';

const cluster = await ownCluster({ controllerManager: false });

test('after etcd is restored from a snapshot, caches are marked stale and then list again', async () => {
  // One reconnects while the cluster is still behind it, and the other only when new writes have overtaken it.
  const [early, late] = await Promise.all([1, 2].map(() => faultRig(cluster, { auth: 'kubeconfig' })));
  const edit = (branch) =>
    cluster.patch(GITJOBS, { namespace: late.namespace, name: 'kept' }, { spec: { git: { branch } } });
  const version = ({ metadata }) => Number(metadata.resourceVersion);
  await cluster.restartEtcd((data) => cpSync(data, `${data}.snapshot`, { recursive: true }));
  await expect.poll(() => edit('lost').catch(() => {})).toBeDefined();
  await early.change();
  for (let round = 0; round < 60; round++) await edit(`lost-${round}`);
  const lost = await edit('last');
  for (const rig of [early, late]) await rig.converges();

  late.proxy.intercept = (call) => call.method === 'GET' && call.path.endsWith('/gitjobs') && call.cut();
  await cluster.killApiServer();
  await early.isMarkedStale();
  await cluster.restartEtcd((data) => {
    rmSync(data, { recursive: true });
    cpSync(`${data}.snapshot`, data, { recursive: true });
  });
  await cluster.startApiServer();
  await early.converges();
  expect((await early.ask()).data.gitJobs.items.map(({ name }) => name)).toContain('deleted');
  expect(version(await early.create('behind'))).toBeLessThan(version(lost));

  const other = { namespace: late.namespace, name: 'changed' };
  const overtake = (round) => cluster.patch(GITJOBS, other, { spec: { git: { branch: `new-${round}` } } });
  for (let round = 0; version(await overtake(round)) < version(lost) + 20; ) round++;
  await late.isMarkedStale();
  late.proxy.intercept = undefined;
  await late.converges();
});
