// The objects that the benchmark stores, and the steady change that runs beside it.
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

export const FULL = { nodes: 5000, gitJobs: 10_000, pods: 50_000 };
export const TENTH = { nodes: 500, gitJobs: 1000, pods: 5000 };
export const NODES = '/api/v1/nodes';
export const GITJOBS = '/apis/gitjob.cattle.io/v1/gitjobs';
export const PODS = '/api/v1/pods';

const NAMESPACES = Array.from({ length: 50 }, (_, index) => `team-${index}`);
const CHANGES_PER_SECOND = 20;

export const nodeName = (index) => `node-${String(index).padStart(4, '0')}`;
const hex = (text, length) => hash('sha256', `${text}`).slice(0, length);
const inNamespace = (path, namespace) => path.replace(/\w+$/, `namespaces/${namespace}/$&`);

function conditions(lastHeartbeatTime) {
  return [
    ['MemoryPressure', 'False', 'KubeletHasSufficientMemory', 'kubelet has sufficient memory available'],
    ['DiskPressure', 'False', 'KubeletHasNoDiskPressure', 'kubelet has no disk pressure'],
    ['PIDPressure', 'False', 'KubeletHasSufficientPID', 'kubelet has sufficient PID available'],
    ['Ready', 'True', 'KubeletReady', 'kubelet is posting ready status'],
  ].map(([type, status, reason, message]) => ({
    ...{ type, status, reason, message, lastHeartbeatTime },
    lastTransitionTime: '2026-01-01T00:00:00Z',
  }));
}

/** Each Node has its own choice and order of images, as real ones do, so that little of it can be shared. */
function node(index) {
  const name = nodeName(index);
  const resources = {
    cpu: `${4 << (index % 4)}`,
    memory: `${16_000_000 + index}Ki`,
    pods: '110',
    'ephemeral-storage': '100Gi',
  };
  const images = Array.from({ length: 22 }, (_, place) => {
    const image = Number.parseInt(hex(`${index}/${place}`, 4), 16) % 400;
    const repository = `registry.example/team/service-${image}`;
    return {
      names: [`${repository}@sha256:${hex(image, 64)}`, `${repository}:v1.${image}`],
      sizeBytes: 1e7 + image * 123_457,
    };
  });
  const labels = {
    'kubernetes.io/hostname': name,
    'kubernetes.io/os': 'linux',
    'topology.kubernetes.io/zone': `zone-${index % 3}`,
    pool: `pool-${index % 10}`,
  };
  return {
    metadata: { name, labels },
    spec: { providerID: `cloud:///${hex(name, 17)}` },
    status: {
      capacity: resources,
      allocatable: resources,
      conditions: conditions(new Date(1.77e12 + index * 1000).toISOString()),
      addresses: [
        { type: 'InternalIP', address: `10.0.${index >> 8}.${index & 255}` },
        { type: 'Hostname', address: name },
      ],
      nodeInfo: {
        ...{ machineID: hex(`m${index}`, 32), systemUUID: hex(`s${index}`, 32), bootID: hex(`b${index}`, 32) },
        ...{ kernelVersion: '6.8.0', osImage: 'Linux', operatingSystem: 'linux', architecture: 'amd64' },
        ...{ containerRuntimeVersion: 'containerd://2.0.0', kubeletVersion: 'v1.34.3', kubeProxyVersion: '' },
      },
      images,
    },
  };
}

function container(index) {
  return {
    name: 'main',
    image: `registry.example/team/service-${index % 400}:v1.${index % 400}`,
    env: [{ name: 'INSTANCE', value: hex(index, 12) }],
    resources: { requests: { cpu: `${100 + (index % 7) * 50}m`, memory: '256Mi' }, limits: { memory: '512Mi' } },
  };
}

function gitJob(index) {
  const git = { repo: `https://git.example/team/repository-${index}.git`, branch: 'main', provider: 'polling' };
  const template = { spec: { restartPolicy: 'Never', containers: [container(index)] } };
  return {
    ...{ apiVersion: 'gitjob.cattle.io/v1', kind: 'GitJob' },
    metadata: { name: `deploy-${index}`, namespace: NAMESPACES[index % NAMESPACES.length] },
    spec: { git, syncInterval: 60, jobSpec: { backoffLimit: 0, template } },
  };
}

function pod(index, nodes) {
  return {
    metadata: {
      name: `service-${index % 400}-${hex(index, 10)}`,
      namespace: NAMESPACES[index % NAMESPACES.length],
      labels: { app: `service-${index % 400}` },
    },
    spec: { nodeName: nodeName(index % nodes), containers: [container(index)] },
  };
}

async function each(from, to, work) {
  let next = from;
  await Promise.all(
    Array.from({ length: 16 }, async () => {
      while (next < to) await work(next++);
    }),
  );
}

/** Adds what `to` has and `from` has not. */
export async function seed(client, from, to) {
  const post = (path, body) => client.json({ method: 'POST', path, body });
  for (const name of from ? [] : NAMESPACES) {
    await post('/api/v1/namespaces', { metadata: { name } });
    await post(`/api/v1/namespaces/${name}/serviceaccounts`, { metadata: { name: 'default' } });
  }
  await each(from?.nodes ?? 0, to.nodes, (index) => post(NODES, node(index)));
  await each(from?.gitJobs ?? 0, to.gitJobs, async (index) => {
    const body = gitJob(index);
    const path = inNamespace(GITJOBS, body.metadata.namespace);
    const status = {
      commit: hex(index, 40),
      jobStatus: index % 7 === 0 ? 'Failed' : index % 11 === 0 ? 'InProgress' : 'Current',
    };
    await client.json({
      method: 'PUT',
      path: `${path}/${body.metadata.name}/status`,
      body: { ...(await post(path, body)), status },
    });
  });
  await each(from?.pods ?? 0, to.pods, (index) => {
    const body = pod(index, to.nodes);
    return post(inNamespace(PODS, body.metadata.namespace), body);
  });
}

let beats = 0;

/** Gives a Node a heartbeat time that no other write has, and returns that time. */
export async function heartbeat(client, index) {
  const time = new Date(1.8e12 + ++beats * 1000).toISOString().replace('.000', '');
  await client.json({
    method: 'PATCH',
    path: `${NODES}/${nodeName(index)}/status`,
    body: { status: { conditions: conditions(time) } },
  });
  return time;
}

/** Runs the work while 20 Nodes change each second. The first Node is left for the measurements to change. */
export async function whileNodesChange(client, nodes, work) {
  let running = true;
  const changing = (async () => {
    const writes = new Set();
    for (let count = 0, startedAt = performance.now(); running; count++) {
      const write = heartbeat(client, 1 + ((count * 7919) % (nodes - 1))).then(() => writes.delete(write));
      writes.add(write);
      await sleep(startedAt + ((count + 1) * 1000) / CHANGES_PER_SECOND - performance.now());
    }
    await Promise.all(writes);
  })();
  try {
    return await work();
  } finally {
    running = false;
    await changing;
  }
}
