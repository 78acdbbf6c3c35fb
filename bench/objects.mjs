// The objects that the benchmark stores, shaped and sized as real controllers and kubelets leave them.
import { hash } from 'node:crypto';

export const NAMESPACES = ['shop', ...Array.from({ length: 199 }, (_, index) => `team-${index + 1}`)];
/** Pods come in blocks of this many Nodes and as many Deployments, with 30 pods on each Node and of each Deployment. */
const BLOCK = 500;
export const PODS_PER_NODE = 30;

const WORDS = `auth billing cart catalog checkout email feed gateway geo images inventory ledger metrics orders payments
  pricing profile queue ranking reports reviews search sessions shipping tax`.split(/\s+/);
const ROLES = ['api', 'worker', 'cache', 'proxy', 'sync', 'admin', 'batch', 'edge'];

export const hex = (text, length) => hash('sha256', `${text}`).slice(0, length);
const uid = (text) => hex(text, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const timeOf = (text) => new Date(1.76e12 + Number.parseInt(hex(text, 5), 16) * 1000).toISOString().replace('.000', '');
export const nodeName = (index) => `node-${String(index).padStart(4, '0')}`;
const nodeIp = (index) => `10.0.${index >> 8}.${index & 255}`;

export function conditions(lastHeartbeatTime, ready = true) {
  return [
    ['MemoryPressure', 'False', 'KubeletHasSufficientMemory', 'kubelet has sufficient memory available'],
    ['DiskPressure', 'False', 'KubeletHasNoDiskPressure', 'kubelet has no disk pressure'],
    ['PIDPressure', 'False', 'KubeletHasSufficientPID', 'kubelet has sufficient PID available'],
    ready
      ? ['Ready', 'True', 'KubeletReady', 'kubelet is posting ready status']
      : ['Ready', 'False', 'KubeletNotReady', 'container runtime is down'],
  ].map(([type, status, reason, message]) => ({
    ...{ type, status, reason, message, lastHeartbeatTime },
    lastTransitionTime: '2026-01-01T00:00:00Z',
  }));
}

export const isReady = (nodeIndex) => nodeIndex % 100 !== 99;

/** Each Node has its own choice and order of images, as real ones do, so that little of it can be shared. */
export function node(index) {
  const name = nodeName(index);
  const resources = {
    cpu: `${16 << (index % 3)}`,
    memory: `${32_000_000 + index}Ki`,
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
      conditions: conditions(new Date(1.77e12 + index * 1000).toISOString(), isReady(index)),
      addresses: [
        { type: 'InternalIP', address: nodeIp(index) },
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

export function gitJob(index) {
  const repository = index % 1000 === 1 ? 'AcmeCorp/Payments-API' : `team/repository-${index}`;
  const git = { repo: `https://git.example/${repository}.git`, branch: 'main', provider: 'polling' };
  const container = {
    name: 'main',
    image: `registry.example/team/deployer:v1.${index % 40}`,
    env: [{ name: 'TARGET', value: hex(index, 12) }],
  };
  return {
    ...{ apiVersion: 'gitjob.cattle.io/v1', kind: 'GitJob' },
    metadata: { ...stored(`gitjob ${index}`, `deploy-${index}`, NAMESPACES[index % NAMESPACES.length]), generation: 1 },
    spec: {
      git,
      syncInterval: 60,
      jobSpec: { backoffLimit: 0, template: { spec: { restartPolicy: 'Never', containers: [container] } } },
    },
    status: {
      commit: hex(index, 40),
      jobStatus: index % 7 === 0 ? 'Failed' : index % 11 === 0 ? 'InProgress' : 'Current',
    },
  };
}

/** The metadata that the API server gives a new object. */
function stored(identity, name, namespace) {
  return { name, namespace, uid: uid(identity), creationTimestamp: timeOf(identity) };
}

function ownedBy(kind, identity, name) {
  return [{ apiVersion: 'apps/v1', kind, name, uid: uid(identity), controller: true, blockOwnerDeletion: true }];
}

/** What a Deployment's objects have in common. One in 500 has a container that keeps crashing. */
function app(index) {
  const name = `${WORDS[index % WORDS.length]}-${ROLES[Math.floor(index / WORDS.length) % ROLES.length]}-${index}`;
  const revision = hex(`revision ${index}`, 10);
  const labels = { app: name, team: `team-${index % 20}`, 'pod-template-hash': revision };
  return { name, revision, labels, namespace: NAMESPACES[index % NAMESPACES.length], crashes: index % BLOCK === 7 };
}

function containers(index, volumeMounts) {
  const { name } = app(index);
  const probe = (path, port) => ({
    httpGet: { path, port, scheme: 'HTTP' },
    ...{ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  });
  const common = {
    volumeMounts,
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
    imagePullPolicy: 'IfNotPresent',
  };
  return [
    {
      name: 'main',
      image: `registry.example/team/${name}:v1.${index % 97}`,
      ports: [{ containerPort: 8080, protocol: 'TCP' }],
      env: [
        { name: 'DATABASE_URL', value: `postgres://db-${hex(name, 8)}.internal:5432/${name}` },
        { name: 'LOG_LEVEL', value: 'info' },
        { name: 'POD_NAME', valueFrom: { fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.name' } } },
      ],
      resources: {
        requests: { cpu: `${100 + (index % 7) * 50}m`, memory: `${128 << (index % 4)}Mi` },
        limits: { memory: '1Gi' },
      },
      livenessProbe: probe('/healthz', 8080),
      readinessProbe: probe('/readyz', 8080),
      ...common,
    },
    {
      name: 'proxy',
      image: index % 100 === 0 ? 'nginx:1.27' : 'registry.example/platform/proxy:v2.4',
      env: [{ name: 'UPSTREAM', value: '127.0.0.1:8080' }],
      resources: { requests: { cpu: '20m', memory: '64Mi' } },
      readinessProbe: probe('/ready', 9901),
      ...common,
    },
  ];
}

/** A Deployment, its ReplicaSet and its Service. */
export function workload(index) {
  const { name, namespace, labels, revision, crashes } = app(index);
  const template = { metadata: { labels }, spec: { containers: containers(index) } };
  const ready = crashes ? 0 : PODS_PER_NODE;
  const status = { observedGeneration: 1, replicas: PODS_PER_NODE, readyReplicas: ready, availableReplicas: ready };
  const conditions = [
    {
      type: 'Available',
      status: crashes ? 'False' : 'True',
      reason: `MinimumReplicas${crashes ? 'Unavailable' : 'Available'}`,
    },
    { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable' },
  ];
  const spec = { replicas: PODS_PER_NODE, selector: { matchLabels: { app: name } }, template };
  return [
    {
      ...{ apiVersion: 'apps/v1', kind: 'Deployment', spec },
      metadata: { ...stored(`deployment ${index}`, name, namespace), generation: 1 },
      status: { ...status, updatedReplicas: PODS_PER_NODE, conditions },
    },
    {
      ...{ apiVersion: 'apps/v1', kind: 'ReplicaSet', spec, status },
      metadata: {
        ...stored(`replicaset ${index}`, `${name}-${revision}`, namespace),
        generation: 1,
        ownerReferences: ownedBy('Deployment', `deployment ${index}`, name),
      },
    },
    {
      ...{ apiVersion: 'v1', kind: 'Service', metadata: stored(`service ${index}`, name, namespace) },
      spec: { selector: { app: name }, clusterIP: 'None', ports: [{ port: 80, targetPort: 8080 }] },
    },
  ];
}

/** `shop/shop`, with two of the Services in its namespace. */
export function ingress() {
  const paths = [0, NAMESPACES.length].map((index) => ({
    path: `/${index}`,
    pathType: 'Prefix',
    backend: { service: { name: app(index).name, port: { number: 80 } } },
  }));
  return { metadata: { name: 'shop' }, spec: { rules: [{ host: 'shop.example', http: { paths } }] } };
}

const appIndexOf = (podIndex) => Math.floor(podIndex / (BLOCK * PODS_PER_NODE)) * BLOCK + (podIndex % BLOCK);

export function podKey(index) {
  const { name, namespace, revision } = app(appIndexOf(index));
  return {
    namespace,
    name: `${name}-${revision}-${index.toString(36).padStart(4, hex(index, 3))}${hex(`pod ${index}`, 1)}`,
  };
}

/** About 5 KB of JSON. */
export function pod(index) {
  const appIndex = appIndexOf(index);
  const { name, labels, revision, crashes } = app(appIndex);
  const key = podKey(index);
  const metadata = stored(`pod ${index}`, key.name, key.namespace);
  const startedAt = metadata.creationTimestamp;
  const nodeIndex = Math.floor(index / PODS_PER_NODE);
  const volume = `kube-api-access-${hex(`volume ${index}`, 5)}`;
  const mounts = [{ name: volume, readOnly: true, mountPath: '/var/run/secrets/kubernetes.io/serviceaccount' }];
  const own = containers(appIndex, mounts);
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    {
      downwardAPI: { items: [{ path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } }] },
    },
  ];
  const podIP = `10.${128 + (index >> 16)}.${(index >> 8) & 255}.${index & 255}`;
  return {
    ...{ apiVersion: 'v1', kind: 'Pod' },
    metadata: {
      ...{ ...metadata, generateName: `${name}-${revision}-`, generation: 1, labels },
      ownerReferences: ownedBy('ReplicaSet', `replicaset ${appIndex}`, `${name}-${revision}`),
    },
    spec: {
      volumes: [{ name: volume, projected: { sources, defaultMode: 420 } }],
      containers: own,
      ...{
        nodeName: nodeName(nodeIndex),
        serviceAccountName: 'default',
        priority: 0,
        preemptionPolicy: 'PreemptLowerPriority',
      },
      tolerations: ['not-ready', 'unreachable'].map((why) => ({
        key: `node.kubernetes.io/${why}`,
        operator: 'Exists',
        effect: 'NoExecute',
        tolerationSeconds: 300,
      })),
    },
    status: {
      ...{ phase: 'Running', startTime: startedAt, qosClass: 'Burstable', podIP, podIPs: [{ ip: podIP }] },
      ...{ hostIP: nodeIp(nodeIndex), hostIPs: [{ ip: nodeIp(nodeIndex) }] },
      conditions: ['PodReadyToStartContainers', 'Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map(
        (type) => ({
          type,
          status: crashes && type.endsWith('Ready') ? 'False' : 'True',
          lastTransitionTime: startedAt,
        }),
      ),
      containerStatuses: own.map((container, place) => {
        const crashing = crashes && place === 0;
        return {
          ...{ name: container.name, image: container.image, ready: !crashing, started: !crashing },
          state: crashing ? { waiting: { reason: 'CrashLoopBackOff' } } : { running: { startedAt } },
          restartCount: crashing ? 40 : Number(index % 13 === place),
          imageID: `${container.image.split(':')[0]}@sha256:${hex(container.image, 64)}`,
          containerID: `containerd://${hex(`container ${index} ${place}`, 64)}`,
        };
      }),
    },
  };
}

/** The warning about a pod that keeps crashing; undefined for any other. */
export function warning(index) {
  if (!app(appIndexOf(index)).crashes) return undefined;
  const { namespace, name } = podKey(index);
  return {
    ...{ apiVersion: 'v1', kind: 'Event', metadata: stored(`event ${index}`, `${name}.1`, namespace) },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid: uid(`pod ${index}`) },
    ...{ type: 'Warning', reason: 'BackOff', message: 'Back-off restarting failed container main', count: 40 },
    lastTimestamp: timeOf(`event ${index}`),
  };
}
