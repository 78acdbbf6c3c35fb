import { describe, expect, test } from 'vitest';
import { sharedCluster } from '../../../support/cluster.ts';
import { controlledStage, controllerOn, pollsPass } from '../../../support/controller.ts';
import { faultProxy, holdWatches } from '../../../support/faultProxy.ts';
import { gitServer } from '../../../support/git.ts';
import { REPLACES } from '../../../support/runs.ts';
import { eventually, until } from '../../../support/waiting.ts';

const cluster = sharedCluster();
const server = await gitServer();
const [killing, partition, lagging, behind] = await Promise.all(Array.from({ length: 4 }, () => faultProxy(cluster)));
const SUCCEEDED = { phase: 'SUCCEEDED' };

async function setUp(context) {
  const [site, repo] = [await controlledStage(cluster, context, { controller: false }), await server.repository()];
  const jobsMade = () =>
    site.created.map(({ metadata: { annotations } }) => [annotations.generation, annotations.commit]);
  return { site, repo, jobsMade };
}

/** Starts one controller after another. Each is cut off at its first write, which is stored but never answered. */
function killAtEveryWrite(site) {
  const writes = new Set();
  const stopping = new AbortController();
  const living = (async () => {
    while (!stopping.signal.aborted) {
      const killed = new Promise((resolve) => {
        stopping.signal.onabort = resolve;
        let wrote = false;
        killing.intercept = (call) => {
          if (call.path.includes('/leases')) return false;
          if (wrote) return call.cut();
          if (call.method === 'GET') return false;
          wrote = true;
          writes.add(`${call.method} ${call.path.match(/\b(gitjobs|jobs|status)\b/g).at(-1)}`);
          const { cut } = call;
          call.cut = () => resolve(cut());
          return call.loseReply();
        };
      });
      const controller = await controllerOn(site, { kubeconfig: killing.kubeconfig });
      await killed;
      await controller.stop();
    }
  })();
  site.context.onTestFinished(() => {
    stopping.abort();
    return living;
  });
  return writes;
}

describe.concurrent('no run is lost or doubled', () => {
  test('when the controller is killed at every step', async (context) => {
    const { site, repo, jobsMade } = await setUp(context);
    const writes = killAtEveryWrite(site);
    await site.create({ repo: repo.url }, { seconds: 'forever', ttlSecondsAfterFinished: 0 }, REPLACES);
    await site.finish({ generation: 1 });
    await site.runsAre([SUCCEEDED]);
    await site.trigger(1);
    await site.runningPod({ generation: 2 });
    const commit = await repo.push();
    await site.finish({ commit }, 1);

    const failed = { phase: 'FAILED', message: expect.stringContaining('exited with code 1') };
    await site.runsAre([SUCCEEDED, { phase: 'SUPERSEDED' }, failed]);
    await site.statusIs({ commit, lastExecutedCommit: repo.first, jobStatus: 'Failed', updateGeneration: 1 });
    await eventually(async () => expect(await site.jobs()).toEqual([]));
    await pollsPass(repo);
    expect(jobsMade()).toEqual([
      ['1', repo.first],
      ['2', repo.first],
      ['2', commit],
    ]);
    expect([...writes].sort()).toEqual(['DELETE jobs', 'PATCH gitjobs', 'PATCH jobs', 'PATCH status', 'POST jobs']);
  });

  test('when a Job with no time to live ends, and a trigger comes, while no controller runs', async (context) => {
    const { site, repo, jobsMade } = await setUp(context);
    const first = await controllerOn(site);
    await site.create({ repo: repo.url }, { seconds: 'forever', ttlSecondsAfterFinished: 0 });
    await site.runningPod();
    await first.stop();
    await site.finish();
    await until(async () => (await site.jobs())[0].status.completionTime);
    await site.trigger(1);
    await controllerOn(site);
    await site.runsAre([SUCCEEDED, { generation: 2 }]);
    await pollsPass(repo);
    expect(jobsMade()).toHaveLength(2);
  });

  test("when the controller's cache of GitJobs lags", async (context) => {
    const { site, repo, jobsMade } = await setUp(context);
    await controllerOn(site, { kubeconfig: lagging.kubeconfig });
    await site.create({ repo: repo.url }, { ttlSecondsAfterFinished: 0 });
    await site.statusIs({ lastExecutedCommit: repo.first });
    await pollsPass(repo);
    const catchUp = holdWatches(lagging, '/gitjobs');
    const commit = await repo.push();
    await site.runsAre([SUCCEEDED, { commit }]);
    await pollsPass(repo);
    catchUp();
    await site.runsAre([SUCCEEDED, SUCCEEDED]);
    await pollsPass(repo);
    expect(jobsMade()).toHaveLength(2);
  });

  test('when that cache is behind as a commit comes: the run waits for it', async (context) => {
    const { site, repo, jobsMade } = await setUp(context);
    await controllerOn(site, { kubeconfig: behind.kubeconfig });
    await site.create({ repo: repo.url });
    await site.statusIs({ lastExecutedCommit: repo.first });
    const catchUp = holdWatches(behind, '/gitjobs');
    await site.patch({ metadata: { labels: { unseen: 'yes' } } });
    const commit = await repo.push();
    await pollsPass(repo);
    expect(jobsMade()).toHaveLength(1);
    catchUp();
    await site.runsAre([SUCCEEDED, { ...SUCCEEDED, commit }]);
    expect(jobsMade()).toHaveLength(2);
  });

  test('when a leader hands over: the standby does nothing until then', async (context) => {
    const { site, repo, jobsMade } = await setUp(context);
    const [leader, standby] = [
      await controllerOn(site, { leaseSeconds: 600 }),
      await controllerOn(site, { leaseSeconds: 15 }),
    ];
    await site.create({ repo: repo.url });
    await site.runsAre([SUCCEEDED]);
    expect([leader.leading(), standby.leading(), standby.ready()]).toEqual([true, false, true]);
    expect(standby.logs.map(({ msg }) => msg)).toEqual(['standing by']);
    await leader.stop();
    await site.trigger(1);
    await site.runsAre([SUCCEEDED, SUCCEEDED]);
    expect(jobsMade()).toHaveLength(2);
  });

  test('when a leader is cut off: it steps down before the standby leads', async (context) => {
    const { site, repo, jobsMade } = await setUp(context);
    const leader = await controllerOn(site, { kubeconfig: partition.kubeconfig, leaseSeconds: 5 });
    await until(leader.leading);
    holdWatches(partition);
    partition.intercept = (call) => call.cut();
    const standby = await controllerOn(site, { leaseSeconds: 15 });
    await site.create({ repo: repo.url });
    await until(standby.leading);
    expect([leader.leading(), leader.ready()]).toEqual([false, false]);
    partition.intercept = undefined;
    await site.runsAre([SUCCEEDED]);
    await until(leader.ready);
    expect(jobsMade()).toHaveLength(1);
  });
});
