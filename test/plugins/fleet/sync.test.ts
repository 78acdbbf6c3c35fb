// The statuses here follow those that Fleet v0.16.1 wrote, in their order, when its GitRepos were triggered.
import { describe, expect, test } from 'vitest';
import { healthOf } from '../../../src/model/kindHealth.ts';
import { FLEET_GIT_REPO } from '../../../src/plugins/fleet/definition.ts';
import { condition } from '../../support/objectRuns.ts';

const { trigger } = FLEET_GIT_REPO;
const labelled = (labels) =>
  Object.fromEntries(Object.entries(labels).map(([name, value]) => [`fleet.cattle.io/${name}`, String(value)]));
const CALM = ['Ready=True', 'GitPolling=True', 'Stalled=False', 'Accepted=True'];

/** A GitRepo of the Bundles `a` and `b` that is deployed at sync 1, and whose trigger has just asked for sync 2. */
function triggered() {
  const objects = new Map();
  const put = (kind, namespace, name, labels, { metadata, ...content }) =>
    objects.set(`${kind} ${name}`, {
      kind,
      metadata: { namespace, name, labels: labelled(labels), ...metadata },
      ...content,
    });
  const repo = {
    metadata: { namespace: 'fleet', name: 'apps', uid: 'u', generation: 4 },
    spec: { forceSyncGeneration: 2 },
    status: { commit: 'c1', observedGeneration: 3, updateGeneration: 1, gitJobStatus: 'Current' },
  };
  const fleet = {
    repo,
    remove: (...names) => names.map((name) => objects.delete(name)),
    /** A condition replaces the one of its type. */
    report(status, ...shorts) {
      const all = [...(repo.status.conditions ?? []), ...shorts.map((short) => condition(short))];
      const conditions = [...new Map(all.map((each) => [each.type, each])).values()];
      repo.status = { ...repo.status, ...status, conditions };
    },
    job: (force, ending, uid = 'u') =>
      put(
        'Job',
        'fleet',
        'clone',
        { 'force-sync-generation': force },
        {
          metadata: { ownerReferences: [{ uid }] },
          status: { conditions: ending ? [condition(`${ending}=True`)] : [] },
        },
      ),
    bundle: (name, force, { seen = force, clusters = 1, commit = 'c1' } = {}) =>
      put(
        'Bundle',
        'fleet',
        name,
        { 'repo-name': 'apps', commit },
        {
          metadata: { generation: force },
          spec: { forceSyncGeneration: force },
          status: { observedGeneration: seen, summary: { desiredReady: clusters } },
        },
      ),
    deployment: (name, force, { applied = force, says = 'Ready=True', commit = 'c1' } = {}) =>
      put(
        'BundleDeployment',
        'cluster',
        name,
        { 'repo-name': 'apps', 'bundle-namespace': 'fleet', 'bundle-name': name, commit },
        {
          spec: { deploymentID: `id${force}`, options: { forceSyncGeneration: force } },
          status: {
            appliedDeploymentID: `id${applied}`,
            syncGeneration: applied,
            ready: !/^(Ready|Installed)=False/.test(says),
            conditions: [condition(says)],
          },
        },
      ),
    deployAll(force, options) {
      for (const name of ['a', 'b']) for (const make of [fleet.bundle, fleet.deployment]) make(name, force, options);
    },
    makeJob() {
      fleet.job(2);
      fleet.report({ observedGeneration: 4, updateGeneration: 2, gitJobStatus: 'Current' }, 'Stalled=False');
    },
    health: () => healthOf({ shape: {}, definitions: [FLEET_GIT_REPO] }, repo),
    verdict: () =>
      trigger.judge(repo, {
        token: '2',
        generation: 4,
        health: fleet.health(),
        list: async ({ kind }, { namespace, labels }) =>
          [...objects.values()].filter(
            ({ metadata, ...each }) =>
              each.kind === kind &&
              (namespace ?? metadata.namespace) === metadata.namespace &&
              Object.entries(labels).every(([label, value]) => metadata.labels[label] === value),
          ),
      }),
    is: async (phase, text) =>
      expect(await fleet.verdict()).toMatchObject({ phase, ...(text && { message: expect.stringContaining(text) }) }),
  };
  fleet.report({}, ...CALM);
  fleet.deployAll(1);
  return fleet;
}

/** As above, once the Job has written the Bundles and Fleet has deleted it. */
function cloned() {
  const fleet = triggered();
  fleet.makeJob();
  fleet.deployAll(2, { applied: 1 });
  fleet.remove('Job clone');
  return fleet;
}

describe('a forced sync', () => {
  test('succeeds only at its last step, although the GitRepo reads Ready and Current throughout', async () => {
    const fleet = triggered();
    await fleet.is('PENDING', 'has not acted');
    fleet.makeJob();
    await fleet.is('RUNNING', 'Job clone is running');
    for (const name of ['a', 'b']) fleet.bundle(name, 2, { seen: 1 });
    fleet.job(2, 'Complete');
    await fleet.is('RUNNING', 'cluster/a has not been installed');
    fleet.remove('Job clone');
    fleet.deployAll(2, { applied: 1 });
    await fleet.is('RUNNING', 'cluster/a has not been installed');
    fleet.deployment('a', 2);
    await fleet.is('RUNNING', 'cluster/b has not been installed');
    fleet.deployment('b', 2);
    expect(await fleet.verdict()).toEqual({ phase: 'SUCCEEDED', revision: 'c1' });
  });

  test('waits for its Job, which may have more Bundles to write', async () => {
    const fleet = triggered();
    fleet.makeJob();
    fleet.deployAll(2);
    await fleet.is('RUNNING', 'is running');
    fleet.job(2, 'Failed', 'another GitRepo');
    await fleet.is('SUCCEEDED');
  });

  test('does not take a missing Job for one that succeeded', async () => {
    const fleet = triggered();
    fleet.makeJob();
    fleet.remove('Job clone');
    await fleet.is('RUNNING', 'Bundle a is not yet of this sync');
  });

  test('does not take an earlier sync for its own when the number was reset and is used again', async () => {
    const fleet = triggered();
    fleet.deployAll(2);
    await fleet.is('PENDING');
    fleet.makeJob();
    await fleet.is('RUNNING');
  });

  test('fails with its Job, even when a poll has put the earlier number back into the status', async () => {
    const fleet = triggered();
    fleet.makeJob();
    fleet.report({ updateGeneration: 1 });
    fleet.job(2, 'Failed');
    expect(await fleet.verdict()).toMatchObject({ phase: 'FAILED', podsOf: { kind: 'Job' } });
    fleet.report({ updateGeneration: 2, gitJobStatus: 'Failed' }, 'Stalled=True: failed to clone');
    await fleet.is('FAILED', 'failed to clone');
  });

  test('does not inherit the failure of the sync before', async () => {
    const fleet = triggered();
    fleet.job(1, 'Failed');
    fleet.report({ gitJobStatus: 'Failed' }, 'Stalled=True: failed to clone');
    await fleet.is('PENDING', 'last reported: failed to clone');
    fleet.makeJob();
    await fleet.is('RUNNING');
  });

  test('stays pending, with the cause, while no poll has found a commit', async () => {
    const fleet = triggered();
    fleet.remove('Bundle a', 'Bundle b');
    fleet.report({ commit: undefined, observedGeneration: 4 }, 'GitPolling=False: repository not found');
    await fleet.is('PENDING', 'repository not found');
  });

  test.for([
    ['an error that the agent retries', { applied: 1, says: 'Deployed=False: bad name' }, 'RUNNING', 'bad name'],
    ['an error that it gives up on', { says: 'Installed=False: unknown field' }, 'FAILED', 'unknown field'],
    ['such an error from before', { applied: 1, says: 'Installed=False: old' }, 'RUNNING', 'not been installed'],
    ['a workload that is not ready', { says: 'Ready=False: Available: 0/1' }, 'RUNNING', 'Available: 0/1'],
  ])('tells of %s', async ([, options, phase, text]) => {
    const fleet = cloned();
    fleet.deployAll(2);
    fleet.deployment('b', 2, options);
    await fleet.is(phase, text);
  });

  test('needs a BundleDeployment for each targeted cluster, and at least one', async () => {
    const fleet = cloned();
    fleet.deployAll(2, { clusters: 2 });
    await fleet.is('RUNNING', 'to all its clusters');
    fleet.deployAll(2, { clusters: 0 });
    fleet.remove('BundleDeployment a', 'BundleDeployment b');
    await fleet.is('RUNNING', 'target any cluster');
  });

  test('goes on to a commit that is polled meanwhile', async () => {
    const fleet = cloned();
    fleet.deployAll(2);
    fleet.report({ commit: 'c2' });
    await fleet.is('RUNNING', 'not yet of this sync');
    fleet.deployAll(2, { commit: 'c2' });
    expect(await fleet.verdict()).toEqual({ phase: 'SUCCEEDED', revision: 'c2' });
  });

  test('fails when the GitRepo is paused', async () => {
    const fleet = cloned();
    fleet.repo.spec.paused = true;
    await fleet.is('FAILED', 'spec.paused');
  });

  test("asks for a number above both the spec's and the status's", () => {
    const repos = [{}, { spec: { forceSyncGeneration: 4 } }, { spec: {}, status: { updateGeneration: 7 } }];
    expect(repos.map(trigger.token)).toEqual(['1', '5', '8']);
  });
});

test.for([
  ['that is deployed', 4, [], 'READY'],
  ['that is new, and Ready before any fetch', undefined, [], 'PROGRESSING'],
  ['for which no Job can be made', 4, ['Accepted=False: no known_hosts'], 'PROGRESSING'],
  ['whose Job failed', 4, ['Stalled=True: failed to clone'], 'FAILED'],
  ['whose polls fail, between two of them', 4, ['GitPolling=False: repository not found'], 'FAILED'],
])('the health of a GitRepo %s', ([, observedGeneration, shorts, health]) => {
  const fleet = triggered();
  fleet.report({ observedGeneration }, ...shorts);
  expect(fleet.health().health).toBe(health);
});
