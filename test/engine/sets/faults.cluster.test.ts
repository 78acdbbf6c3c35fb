// Requests that are cut short, repeated on another replica, and raced by other bodies.
import { expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { NAMESPACES } from '../../../src/kube/builtins.ts';
import { ownCluster, sharedCluster } from '../../support/cluster.ts';
import { faultProxy, holdCalls } from '../../support/faultProxy.ts';
import { fleetOf } from '../../support/fleet.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { again, failed, runIn, succeeded, superseded, verdict } from '../../support/objectRuns.ts';
import { seededRandom } from '../../support/random.ts';
import { actionsIn, CONFIG_MAPS, configMap, SET_KINDS, setClient, setStage } from '../../support/sets.ts';
import { until } from '../../support/waiting.ts';

const cluster = sharedCluster();
const prod = await ownCluster({ controllerManager: false, gitJobs: false });
const proxy = await faultProxy(cluster);
const [faulty, sound] = await Promise.all([
  gatewayOn(cluster, { ...SET_KINDS, ...proxy.quietOptions }),
  gatewayOn(cluster, SET_KINDS),
]);
const PRUNE = 'prune&wait=60';

const stores = ({ method, query }) => method !== 'GET' && !query.dryRun;
const maps = (version, ...names) => names.map((name) => configMap(name, { version }));
const dataOf = (objects) =>
  Object.fromEntries(objects.flatMap(({ metadata, data }) => (data ? [[metadata.name, data]] : [])));

/** A set at its first version, beside an object that only carries its label. */
async function installed(context) {
  const stage = await setStage(cluster, context);
  const { namespace, job } = stage;
  const hook = job('hook', { hook: 'pre-install,pre-upgrade', ttlSecondsAfterFinished: 0 });
  const [first, second] = [setClient(faulty, namespace), setClient(sound, namespace)];
  const one = maps('1', 'changed', 'dropped');
  await second.put(one);
  const { labels } = (await cluster.get(CONFIG_MAPS, { namespace, name: 'changed' })).metadata;
  const bystander = configMap('bystander', { version: '0' }, { namespace, labels });
  await cluster.create(CONFIG_MAPS, bystander);
  const holds = async (body) => expect(await stage.configMaps()).toEqual(dataOf([...body, bystander]));
  return { ...stage, first, second, one, two: [hook, ...maps('2', 'changed', 'added')], holds };
}

const spoilers = new Map();
const spoil = (call) => spoilers.get(/\/namespaces\/([^/]+)/.exec(call.path)?.[1])?.(call);

/** An upgrade stores: the claim, 3 ledgers and 2 versions of the hook, 2 ledgers and 2 maps, 2 ledgers and a deletion. */
const WRITES = 13;

test.concurrent.for(Array.from({ length: WRITES }, (_, index) => index + 1))(
  'a repeat on another replica finishes an upgrade that was cut off at its write number %i',
  async (step, context) => {
    const { namespace, first, second, two, holds, ran } = await installed(context);
    const losesReply = seededRandom(step * 7919).below(2) === 1;
    const leaving = new AbortController();
    let count = 0;
    // From that write on, the replica is as good as dead: nothing of it reaches the cluster.
    proxy.intercept = spoil;
    spoilers.set(namespace, (call) => {
      if (count >= step) return call.cut();
      if (!stores(call) || ++count < step) return false;
      leaving.abort();
      return losesReply ? call.loseReply() : call.cut();
    });
    await context.expect(first.put(two, PRUNE, { signal: leaving.signal })).rejects.toThrow('aborted');
    context.expect(verdict(await second.put(two, PRUNE))).toEqual(succeeded());
    await holds(two);
    context.expect(ran()).toEqual(['hook']);
  },
);

test.concurrent.for(['jobs/hook', 'configmaps/changed', 'configmaps/applyset-web'])(
  'an upgrade over an unfinished one, and a removal, go on after lost replies about %s',
  async (object, context) => {
    const { namespace, first, two, holds, ran } = await installed(context);
    let release = null;
    proxy.intercept = spoil;
    spoilers.set(namespace, (call) => {
      return stores(call) && call.path.endsWith('/changed') && new Promise((resolve) => (release = resolve));
    });
    const unfinished = first.put(maps('9', 'changed'), PRUNE);
    await until(() => release !== null);

    const lost = { PATCH: 0, DELETE: 0 };
    spoilers.set(namespace, (call) => {
      return stores(call) && call.path.endsWith(object) && lost[call.method]++ < 2 && call.loseReply();
    });
    context.expect(verdict(await first.put(two, PRUNE))).toEqual(succeeded());
    release();
    context.expect(verdict(await unfinished)).toEqual(superseded('A later body'));
    await holds(two);
    context.expect([ran(), lost.PATCH >= 2]).toEqual([['hook'], true]);
    context.expect(verdict(await first.delete())).toEqual(succeeded());
    await holds([]);
  },
);

test.concurrent.for([1, 2, 3])(
  'bodies that race over a bad connection end as the one that got 200 (seed %i)',
  async (seed, context) => {
    const { namespace, first, second, two, holds, ran, configMaps } = await installed(context);
    const { below } = seededRandom(seed);
    const headStart = below(400);
    proxy.intercept = spoil;
    spoilers.set(namespace, async (call) => {
      await pause(below(40));
      return stores(call) && below(6) === 0 && call.loseReply();
    });
    const three = maps('3', 'changed', 'dropped', 'other');
    const racing = [first.put(two, PRUNE), second.put(two, PRUNE)];
    context.expect((await Promise.all(racing)).map(verdict)).toEqual([succeeded(), succeeded()]);
    context.expect(ran()).toEqual(['hook']);

    const four = maps('4', 'changed', 'added');
    const answers = await Promise.all([first.put(three, PRUNE), pause(headStart).then(() => second.put(four, PRUNE))]);
    const now = await Promise.all(answers.map((answer) => again(sound, answer)));
    context.expect(now.map(({ status }) => status).sort()).toEqual([200, 424]);
    const winner = now[0].status === 200 ? three : four;
    context.expect(await configMaps()).toMatchObject(dataOf(winner));
    // A create that was on its way may land late. The set has it on record, so a repeat prunes it.
    context.expect(verdict(await second.put(winner, PRUNE))).toEqual(succeeded());
    await holds(winner);
  },
);

test.for([
  ['update', 'PATCH', 'changed'],
  ['prune', 'DELETE', 'dropped'],
])(
  'the %s that a superseded body has on its way is refused, although the later body changes nothing',
  async ([, method, name], context) => {
    const { namespace, first, second, one, holds } = await installed(context);
    const earlier = method === 'PATCH' ? maps('2', 'changed', 'dropped') : maps('1', 'changed');
    const isIt = (call) => call.method === method && call.path.endsWith(`${namespace}/configmaps/${name}`);
    const held = holdCalls(proxy, (call) => isIt(call) && stores(call));
    const answer = first.put(earlier, PRUNE);
    await until(() => held.calls.length > 0);
    const later = await second.put(one, PRUNE);
    held.release();
    expect([verdict(later), verdict(await answer)]).toEqual([succeeded(), superseded('A later body')]);
    await holds(one);
    expect(verdict(await again(sound, later))).toEqual(succeeded());
    expect(Object.keys((await cluster.get(CONFIG_MAPS, { namespace, name })).metadata.labels)).toHaveLength(1);
  },
);

test('a hook that was deleted unseen fails the run, and runs again only at the next request', async (context) => {
  const { namespace, second, job, ran, readJob } = await installed(context);
  const body = [job('slow', { hook: 'pre-upgrade', seconds: 'forever' }), ...maps('2', 'changed')];
  await second.put(body, 'wait=0');
  await until(() => ran().length > 0);
  await cluster.kubectl(['delete', 'job', 'slow', '-n', namespace]);
  expect([verdict(await second.put(body)), await readJob('slow')]).toEqual([
    failed('deleted before its end'),
    undefined,
  ]);
  expect(actionsIn(await second.put(body, 'wait=0')).slow).toBe('CREATE');
});

test('clusters are all checked first, and a failure in one leaves the next untouched', async (context) => {
  const fleet = await fleetOf({ staging: cluster, prod });
  const gateway = (await gatewayOn(cluster, { ...SET_KINDS, ...fleet.options, auth: 'kubeconfig' })).as(undefined);
  const { namespace, job, configMaps } = await setStage(cluster, context);
  const set = setClient(gateway, namespace);
  const inProd = async () => (await prod.list(CONFIG_MAPS, { namespace })).map(({ metadata }) => metadata.name);
  const QUERY = 'clusters=staging,prod&prune&wait=60';

  const { json } = await set.put([configMap('a')], QUERY);
  expect([json.status, json.cluster, json.detail.match(/Cluster "\w+"/g)]).toEqual([404, 'prod', ['Cluster "prod"']]);
  await prod.create(NAMESPACES, { metadata: { name: namespace } });
  expect((await set.put([configMap('a')], 'clusters=staging,prod')).status).toBe(400);
  expect(await configMaps()).toEqual({});

  const broken = await set.put([job('work', { image: 'job:crash' })], QUERY);
  expect(verdict(broken)).toEqual(failed('Cluster "staging": jobs.batch'));
  expect(runIn(broken).objects).toMatchObject([
    { cluster: 'staging', phase: 'FAILED' },
    { cluster: 'prod', phase: 'PENDING' },
  ]);
  expect(await inProd()).toEqual([]);

  const mended = await set.put([configMap('a')], QUERY);
  expect([verdict(mended), verdict(await again(gateway, mended))]).toEqual([succeeded(), succeeded()]);
  expect(runIn(mended).objects.map(({ cluster, action }) => `${cluster} ${action}`)).toEqual([
    'staging CREATE',
    'staging PRUNE',
    'prod CREATE',
  ]);

  // A body that arrives in prod while an earlier one is still in staging is the later one there.
  const held = holdCalls(fleet.proxies.staging, (call) => stores(call) && call.path.endsWith('/configmaps/slow'));
  const slow = set.put([configMap('slow')], QUERY);
  await until(() => held.calls.length > 0);
  expect((await set.put([configMap('urgent')], 'cluster=prod&prune&wait=60')).status).toBe(200);
  held.release();
  expect([verdict(await slow), await inProd()]).toEqual([superseded('A later body'), ['applyset-web', 'urgent']]);

  await set.delete('cluster=staging');
  expect([verdict(await set.delete('clusters=staging,prod&wait=60')), await inProd()]).toEqual([succeeded(), []]);
});
