import { expect } from 'vitest';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { faultProxy } from './faultProxy.ts';
import { gatewayOn } from './gateway.ts';
import { mirror } from './mirror.ts';
import { aGitJob } from './objects.ts';

export const isGitJobs = (call) => call.method === 'GET' && call.path.endsWith('/v1/gitjobs');

/** A gateway behind a fault proxy, with a namespace of GitJobs and subscribers of both kinds on both transports. */
export async function faultRig(cluster, { kubeconfig = (proxy) => proxy.kubeconfig, ...options } = {}) {
  const namespace = await cluster.namespace();
  const create = (name, branch = 'main') => cluster.create(GITJOBS, aGitJob(namespace, name, { branch }));
  for (const name of ['changed', 'deleted', 'kept', 'recreated']) await create(name);
  const proxy = await faultProxy(cluster);
  const gateway = await gatewayOn(cluster, { ...proxy.quietOptions, kubeconfig: kubeconfig(proxy), ...options });
  const list = `{ gitJobs(namespace: "${namespace}") { items { id name branch } } }`;
  const changes = `{ watchGitJobs(namespace: "${namespace}") { reset upserted { id name branch } removed { id } } }`;
  const client = options.auth === 'kubeconfig' ? gateway.as(undefined) : gateway;
  const lives = ['ws', 'sse'].map((transport) => client.subscribe(transport, `subscription ${list}`));
  const watches = ['ws', 'sse'].map((transport) => client.subscribe(transport, `subscription ${changes}`));
  const subscribers = [...lives, ...watches];

  const rig = {
    namespace,
    proxy,
    gateway,
    subscribers,
    create,
    ask: () => client.graphql(list),

    /** One of each kind of change, made directly at the API server. */
    async change() {
      await cluster.patch(GITJOBS, { namespace, name: 'changed' }, { spec: { git: { branch: 'changed' } } });
      for (const name of ['deleted', 'recreated']) await cluster.delete(GITJOBS, { namespace, name });
      for (const name of ['added', 'recreated']) await create(name);
    },

    /** The cache and every subscriber come to equal a fresh list, and none is marked stale. */
    async converges() {
      const fresh = (await cluster.list(GITJOBS, { namespace })).map(({ metadata, spec }) => ({
        id: metadata.uid,
        name: metadata.name,
        branch: spec.git.branch,
      }));
      const views = async () => [
        ...[await rig.ask(), ...lives.map(({ messages }) => messages.at(-1))].map((result) => [
          result?.data?.gitJobs?.items,
          result?.extensions,
        ]),
        ...watches.map(({ messages }) => [
          mirror(messages.map(({ data }) => data.watchGitJobs ?? { reset: true, upserted: [], removed: [] })),
          messages.at(-1)?.extensions,
        ]),
      ];
      await expect.poll(views).toEqual(Array(5).fill([fresh, undefined]));
      expect(subscribers.filter(({ ended }) => ended)).toEqual([]);
    },

    /** Answers and subscribers are told that what they have is stale. */
    async isMarkedStale() {
      const marks = async () =>
        [await rig.ask(), ...subscribers.map(({ messages }) => messages.at(-1))].map(
          (result) => result.extensions?.staleSince,
        );
      await expect.poll(marks).toEqual(Array(5).fill(expect.stringMatching(/^\d{4}-/)));
      const { headers } = await client.rest('GET', `/v1/namespaces/${namespace}/gitjobs/kept`);
      expect(Date.parse(headers.get('kubegate-stale-since'))).toBeLessThan(Date.now());
    },

    /** Waits for so many tries at the GitJobs after this moment, and gives the time between each two. */
    async gapsBetween(tries, since) {
      const times = () => proxy.calls.filter((call) => isGitJobs(call) && call.at >= since).map(({ at }) => at);
      await expect.poll(() => times().length).toBeGreaterThanOrEqual(tries);
      return times()
        .slice(1, tries)
        .map((at, index) => at - times()[index]);
    },

    cutWatches() {
      for (const watch of proxy.watches('gitjobs')) watch.cut();
    },
  };
  await rig.converges();
  return rig;
}
