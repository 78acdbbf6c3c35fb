// Fills the cluster, and keeps it changing while something is measured.
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { until } from './measure.mjs';
import {
  conditions,
  gitJob,
  hex,
  ingress,
  isReady,
  NAMESPACES,
  node,
  nodeName,
  PODS_PER_NODE,
  pod,
  podKey,
  warning,
  workload,
} from './objects.mjs';

export const EMPTY = { nodes: 0, gitJobs: 0, pods: 0 };
export const TENTH = { nodes: 500, gitJobs: 1000, pods: 15_000 };
/** All the Nodes, and as many pods as the peers load in good time. */
export const PEERS = { nodes: 5000, gitJobs: 10_000, pods: 15_000 };
/** Kubernetes' own limit. */
export const FULL = { nodes: 5000, gitJobs: 10_000, pods: 150_000 };

export const NODES = '/api/v1/nodes';
export const GITJOBS = '/apis/gitjob.cattle.io/v1/gitjobs';

const CHANGES_PER_SECOND = 20;

/** Where the API server keeps each kind in etcd, under /registry/. */
const ETCD_FOLDERS = {
  Pod: 'pods',
  Event: 'events',
  Deployment: 'deployments',
  ReplicaSet: 'replicasets',
  Service: 'services/specs',
  GitJob: 'gitjob.cattle.io/gitjobs',
};
const OBJECTS_PER_TRANSACTION = 100;

export async function each(from, to, width, work) {
  let next = from;
  await Promise.all(
    Array.from({ length: width }, async () => {
      while (next < to) await work(next++);
    }),
  );
}

/**
 * Writes objects straight into etcd, as JSON, which the API server reads like any other. Through the API, a pod with
 * a status takes two writes, and 150,000 of them would take longer than all the measurements.
 */
async function store({ etcdUrl }, from, to, objectsAt) {
  const base64 = (text) => Buffer.from(text).toString('base64');
  const batches = Math.ceil((to - from) / OBJECTS_PER_TRANSACTION);
  await each(0, batches, 2, async (batch) => {
    const start = from + batch * OBJECTS_PER_TRANSACTION;
    const indexes = Array.from(
      { length: Math.min(OBJECTS_PER_TRANSACTION, to - start) },
      (_, offset) => start + offset,
    );
    const success = indexes
      .flatMap((index) => objectsAt(index) ?? [])
      .map((object) => {
        const key = `/registry/${ETCD_FOLDERS[object.kind]}/${object.metadata.namespace}/${object.metadata.name}`;
        return { requestPut: { key: base64(key), value: base64(JSON.stringify(object)) } };
      });
    const { statusCode, body } = await request(`${etcdUrl}/v3/kv/txn`, {
      method: 'POST',
      body: JSON.stringify({ success }),
    });
    const answer = await body.text();
    if (statusCode !== 200) throw new Error(`etcd refused the objects: ${answer}`);
  });
}

/** Adds what `to` has and `from` has not. */
export async function seed(plane, from, to) {
  const post = (path, body) => plane.client.json({ method: 'POST', path, body });
  if (from.pods === 0 && to.pods > 0) {
    await each(0, NAMESPACES.length, 8, (index) =>
      post('/api/v1/namespaces', { metadata: { name: NAMESPACES[index] } }),
    );
    await post('/apis/networking.k8s.io/v1/namespaces/shop/ingresses', ingress());
  }
  await each(from.nodes, to.nodes, 16, (index) => post(NODES, node(index)));
  if (to.gitJobs === 0) return;
  // The API server is down meanwhile, so that it reads everything once rather than chase a flood of events.
  await plane.killApiServer();
  await store(plane, from.gitJobs, to.gitJobs, gitJob);
  for (const part of [0, 1, 2])
    await store(plane, from.pods / PODS_PER_NODE, to.pods / PODS_PER_NODE, (index) => workload(index)[part]);
  await store(plane, from.pods, to.pods, pod);
  await store(plane, from.pods, to.pods, warning);
  await plane.startApiServer();
  // A list of any version is refused, or waits, until the API server's own cache of the kind is full.
  const query = { resourceVersion: '0', fieldSelector: 'metadata.name=none' };
  for (const path of ['/api/v1/pods', NODES, GITJOBS])
    await until(() => plane.client.json({ path, query }).catch(() => sleep(1000)));
}

let changes = 0;

/** Gives a Node a heartbeat time that no other write has, and returns that time. */
export async function heartbeat(client, index) {
  const time = new Date(1.8e12 + ++changes * 1000).toISOString().replace('.000', '');
  const body = { status: { conditions: conditions(time, isReady(index)) } };
  await client.json({ method: 'PATCH', path: `${NODES}/${nodeName(index)}/status`, body });
  return time;
}

/** Restarts a pod's first container. One time in ten, that takes it to the top of the pods by restarts. Returns the count. */
export async function restart(client, index) {
  const { namespace, name } = podKey(index);
  const count = ++changes % 10 === 0 ? 100 + changes : 2 + (changes % 30);
  const at = '/status/containerStatuses/0';
  await client.json({
    method: 'PATCH',
    path: `/api/v1/namespaces/${namespace}/pods/${name}/status`,
    contentType: 'application/json-patch+json',
    body: [
      { op: 'replace', path: `${at}/restartCount`, value: count },
      { op: 'replace', path: `${at}/containerID`, value: `containerd://${hex(`restart ${changes}`, 64)}` },
    ],
  });
  return count;
}

/** Spreads a counter over all but the first of so many objects. The first is left for the measurements to change. */
export const scattered = (count, size) => 1 + ((count * 7919) % (size - 1));

/** Calls `change(count)` at a steady rate for as long as `goesOn(count)`, and waits for the last to finish. */
export async function steadily(perSecond, goesOn, change) {
  const writes = new Set();
  for (let count = 0, startedAt = performance.now(); goesOn(count); count++) {
    const write = change(count).then(() => writes.delete(write));
    writes.add(write);
    await sleep(startedAt + ((count + 1) * 1000) / perSecond - performance.now());
  }
  await Promise.all(writes);
}

/** Runs the work while 20 Nodes and 20 pods change each second. */
export async function whileChanging({ client }, { nodes, pods }, work) {
  let running = true;
  const offset = changes;
  const changing = steadily(
    CHANGES_PER_SECOND,
    () => running,
    (count) =>
      Promise.all([
        heartbeat(client, scattered(offset + count, nodes)),
        restart(client, scattered(offset + count, pods)),
      ]),
  );
  try {
    return await work();
  } finally {
    running = false;
    await changing;
  }
}
