import { expect, test } from 'vitest';
import { EVENTS, JOBS, NODES, PODS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { startKubelet } from '../../../src/sandbox/kubelet/kubelet.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { cleanUp, gatewayOn, memoryLog } from '../../support/gateway.ts';
import { CONFIGMAPS, gitJobSpec, jobSpec, podSpec } from '../../support/sampleObjects.ts';

const cluster = sharedCluster();
const [namespace, other] = [await cluster.namespace('relations'), await cluster.namespace('relations-other')];
const proxy = await faultProxy(cluster);
const gateway = await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig });

const ownedBy = (...owners) =>
  owners.map(({ apiVersion, kind, metadata: { name, uid } }) => ({ apiVersion, kind, name, uid }));
const createPod = (metadata, nodeName) => cluster.create(PODS, { metadata, spec: { ...podSpec(), nodeName } });
const named = (...names) => ({ items: names.map((name) => ({ name })) });

async function createNode(name, labels) {
  const node = await cluster.create(NODES, { metadata: { name, labels } });
  cleanUp(() => cluster.delete(NODES, { name }));
  return node;
}

test("a Node's pods are a list like any other, and lead back to it", async () => {
  const name = `${namespace}-node`;
  await createNode(name);
  await createPod({ namespace, name: 'a', labels: { app: 'web' } }, name);
  await createPod({ namespace, name: 'b' }, name);
  await createPod({ namespace: other, name: 'c', labels: { app: 'web' } }, name);
  await createPod({ namespace, name: 'lost' }, 'no-such-node');
  const query = `{
    node(name: "${name}") {
      all: pods(orderBy: [{ field: NAME, direction: DESC }], first: 2) { totalCount items { name node { name } } }
      web: pods(labelSelector: "app=web", namespace: "${other}") { items { name } }
      live: pods(live: true, where: { name: { in: ["b", "lost"] } }) { items { name } }
    }
    pod(namespace: "${namespace}", name: "lost") { node { name } }
  }`;
  const all = { totalCount: 3, items: ['c', 'b'].map((pod) => ({ name: pod, node: { name } })) };
  await expect
    .poll(() => gateway.data(query))
    .toEqual({ node: { all, web: named('c'), live: named('b') }, pod: { node: null } });

  await cluster.delete(PODS, { namespace, name: 'b' });
  await expect.poll(async () => (await gateway.data(query)).node.all.totalCount).toBe(2);
});

test.each([false, true])(
  'many Nodes with their pods cost no more upstream requests than one (live: %s)',
  async (live) => {
    const [label, count] = [`${namespace}-${live}`, 20];
    await Promise.all(
      Array.from({ length: count }, async (_, index) => {
        await createNode(`${label}-${index}`, { [label]: '' });
        await createPod({ namespace: index % 2 ? namespace : other, name: `${label}-${index}` }, `${label}-${index}`);
      }),
    );
    const query = (first) => `{ nodes(labelSelector: "${label}", first: ${first}, live: ${live}) { items {
    resource(name: "cpu") { requested } events { totalCount }
    pods(live: ${live}) { items { node { name } owners { name } events { totalCount } } }
  } } }`;
    const pods = ({ nodes }) => nodes.items.flatMap(({ pods }) => pods.items.filter(({ node }) => node));
    await expect.poll(async () => pods(await gateway.data(query(count)))).toHaveLength(count);

    /** Each is a new caller, of whom nothing is remembered. A list's further pages are not counted. */
    async function cost(first) {
      const { token, grant } = await cluster.user();
      await grant([{ resources: ['nodes', 'pods', 'events'], verbs: ['get', 'list'] }]);
      await expect
        .poll(() =>
          cluster
            .as(token)
            .json({ path: '/api/v1/nodes' })
            .then(Boolean, () => false),
        )
        .toBe(true);
      const startedAt = Date.now();
      expect(pods(await gateway.as(token).data(query(first)))).toHaveLength(first);
      const calls = proxy.calls.filter((call) => call.token === token && !call.query.continue).length;
      return { calls, renewals: Math.floor((Date.now() - startedAt) / 3000) };
    }
    const forOne = await cost(1);
    expect(forOne.calls).toBeGreaterThan(0);
    // On a slow machine, the same decisions are renewed meanwhile.
    const { calls, renewals } = await cost(count);
    expect(calls).toBeLessThanOrEqual(forOne.calls * (1 + renewals));
  },
);

test('a GitJob leads to its Jobs, their pods and their logs, and owners leads back', async () => {
  const home = await cluster.namespace('relations-jobs');
  const node = { metadata: { name: home } };
  const kubelet = await startKubelet({ plane: cluster, log: memoryLog().log, nodes: [node], namespace: home });
  cleanUp(() => kubelet.stop().then(() => cluster.delete(NODES, node.metadata)));
  const gitJob = await cluster.create(GITJOBS, { metadata: { namespace: home, name: 'site' }, spec: gitJobSpec() });
  const unserved = await cluster.create(CONFIGMAPS, { metadata: { namespace: home, name: 'unserved' } });
  const container = (name, log) => ({ name, image: 'alpine', env: [{ name: 'SIMULATE_LOG', value: log }] });
  const template = {
    spec: {
      restartPolicy: 'Never',
      nodeName: home,
      containers: [container('main', 'one\ntwo é'), container('side', 'three')],
    },
  };
  // An owner that has been replaced by another of its name is no owner.
  const replaced = { ...gitJob, metadata: { name: 'site', uid: crypto.randomUUID() } };
  await cluster.create(JOBS, {
    metadata: { namespace: home, name: 'run', ownerReferences: ownedBy(gitJob, unserved, replaced) },
    spec: { template },
  });
  await cluster.create(JOBS, { metadata: { namespace: home, name: 'unrelated' }, spec: jobSpec() });
  const keeper = await cluster.create(CONFIGMAPS, { metadata: { namespace: other, name: 'keeper' } });
  await cluster.create(JOBS, {
    metadata: {
      namespace: other,
      name: 'impostor',
      ownerReferences: ownedBy(gitJob, keeper),
      finalizers: ['example.com/hold'],
    },
    spec: jobSpec(),
  });

  const query = `{ gitJob(namespace: "${home}", name: "site") { jobs { items { name statusText pods { items {
    logs last: logs(tailLines: 1) side: logs(container: "side")
    owners { __typename name owners { id ... on GitJob { repo } } }
  } } } } } }`;
  const owners = [
    { __typename: 'Job', name: 'run', owners: [{ id: gitJob.metadata.uid, repo: gitJob.spec.git.repo }] },
  ];
  const pod = { logs: 'one\ntwo é\n', last: 'two é\n', side: 'three\n', owners };
  await expect
    .poll(async () => (await gateway.graphql(query)).data.gitJob?.jobs.items)
    .toEqual([{ name: 'run', statusText: 'Complete', pods: { items: [pod] } }]);

  const wrong = await gateway.graphql(`{ pods(namespace: "${home}") { items { phase logs(container: "none") } } }`);
  expect([wrong.codes, wrong.data.pods.items]).toEqual([['BAD_USER_INPUT'], [{ phase: 'Succeeded', logs: null }]]);
});

test('events finds them however their recorder names the object', async () => {
  const node = await createNode(`${namespace}-events`);
  const pod = await createPod({ namespace, name: 'watched' }, 'far');
  const annotations = { 'kubernetes.io/config.mirror': 'hash-of-the-file' };
  await cluster.create(PODS, {
    metadata: { namespace, name: 'static', annotations },
    spec: { ...podSpec(), nodeName: 'far' },
  });
  const record = (name, involvedObject, more) =>
    cluster.create(EVENTS, {
      metadata: { namespace: involvedObject.namespace ?? 'default', generateName: `${name}-` },
      involvedObject,
      reason: name,
      ...more,
    });
  const aboutPod = { kind: 'Pod', namespace, name: 'watched' };
  await record('by-uid', { ...aboutPod, uid: pod.metadata.uid }, { lastTimestamp: '2001-01-02T00:00:00Z' });
  await record('by-name', aboutPod, { lastTimestamp: '2001-01-01T00:00:00Z' });
  await record('of-a-predecessor', { ...aboutPod, uid: crypto.randomUUID() });
  await record('of-a-namesake', { ...aboutPod, kind: 'Service' });
  await record('of-the-static-pod', { ...aboutPod, name: 'static', uid: 'hash-of-the-file' });
  const { name, uid } = node.metadata;
  await record('from-a-controller', { kind: 'Node', name, uid });
  await record('from-the-kubelet', { kind: 'Node', name, uid: name });

  const reasons = (...all) => ({ events: { items: all.map((reason) => ({ reason })) } });
  await expect
    .poll(() =>
      gateway.data(`{
        pod(namespace: "${namespace}", name: "watched") { events(orderBy: [{ field: LAST_SEEN, direction: DESC }]) { items { reason } } }
        static: pod(namespace: "${namespace}", name: "static") { events { items { reason } } }
        node(name: "${name}") { events { items { reason } } }
      }`),
    )
    .toEqual({
      pod: reasons('by-uid', 'by-name'),
      static: reasons('of-the-static-pod'),
      node: reasons('from-a-controller', 'from-the-kubelet'),
    });
});
