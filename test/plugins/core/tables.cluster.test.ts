// The columns of built-in kinds, against the tables that the API server makes for kubectl.
import { expect, test } from 'vitest';
import { resourcePath } from '../../../src/cluster/connection/paths.ts';
import {
  CRON_JOBS,
  DAEMON_SETS,
  DEPLOYMENTS,
  EVENTS,
  INGRESSES,
  JOBS,
  NAMESPACES,
  PODS,
  REPLICA_SETS,
  SERVICES,
  STATEFUL_SETS,
} from '../../../src/kube/builtins.ts';
import { resourceName } from '../../../src/kube/object.ts';
import { camelCase } from '../../../src/model/names.ts';
import { ref, sharedCluster } from '../../support/cluster.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { tablesOf } from '../../support/tables.ts';

const VOLUMES = ref('v1', 'PersistentVolume', 'persistentvolumes', false);
const CLAIMS = ref('v1', 'PersistentVolumeClaim', 'persistentvolumeclaims');
const AUTOSCALERS = ref('autoscaling/v2', 'HorizontalPodAutoscaler', 'horizontalpodautoscalers');
const WORKLOADS = [DEPLOYMENTS, REPLICA_SETS, STATEFUL_SETS, DAEMON_SETS];

const cluster = sharedCluster();
const namespace = await cluster.namespace('tables', { frozen: true });
const served = [...WORKLOADS, CRON_JOBS, SERVICES, INGRESSES, VOLUMES, CLAIMS, AUTOSCALERS];
const gateway = await gatewayOn(cluster, { resources: served.map(resourceName) });

const containers = [
  { name: 'web', image: 'nginx:1.27' },
  { name: 'proxy', image: 'envoy:1.31' },
];
const template = {
  metadata: { labels: { app: 'web' } },
  spec: { containers, initContainers: [{ name: 'setup', image: 'busybox' }] },
};
const jobTemplate = { ...template, spec: { ...template.spec, restartPolicy: 'Never' } };
const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000 - 60_000).toISOString().replace(/\.\d+/, '');

/** Stores each state as an object, with its status, and leaves those marked `deleted` terminating. */
function store(kind, states) {
  const stored = states.map(async ({ status, deleted, metadata, ...content }, index) => {
    const key = { namespace: kind.namespaced ? namespace : undefined, name: `${namespace}-${index}` };
    const finalizers = deleted ? ['example.com/hold'] : undefined;
    await cluster.create(kind, {
      metadata: { ...metadata, ...key, finalizers, labels: { [namespace]: '' } },
      ...content,
    });
    if (status) await cluster.patch(kind, key, { status }, 'status');
    if (deleted) await cluster.client.json({ method: 'DELETE', path: resourcePath(kind, key) });
  });
  return Promise.all(stored);
}

/** How kubectl prints a typed value. */
const plain = (value) => (value === null ? '' : String(value));
const age = (time) => (time === null ? '' : `${Math.floor((Date.now() - Date.parse(time)) / 3_600_000)}h`);
const gibibytes = (bytes) => (bytes === null ? '' : `${bytes / 2 ** 30}Gi`);

/**
 * Expects every cell of the kind's table to be in the column that is named after its heading. `cells` says how to
 * print a row's cell where that is not just the column as text; `null` skips a heading.
 */
async function expectTable(kind, states, cells = {}) {
  await store(kind, states);
  const query = `labelSelector=${namespace}`;
  const [table, rows] = await Promise.all([
    tablesOf(cluster, `${resourcePath(kind, {})}?${query}`),
    gateway.rest('GET', `/v1/${resourceName(kind)}?${query}&live`).then(({ json }) => json.items),
  ]);
  const printers = { Age: null, Status: ({ statusText }) => statusText, ...cells };
  const compared = table.map((row) => row.filter(({ name }) => printers[name] !== null));
  const expected = compared.map((row) =>
    Object.fromEntries(row.map(({ name, cell }) => [name, String(cell).replace(/^<(none|unset|pending)>$/, '')])),
  );
  const printed = rows.map((row) =>
    Object.fromEntries(compared[0].map(({ name }) => [name, printers[name]?.(row) ?? plain(row[camelCase(name)])])),
  );
  expect(printed).toEqual(expected);
  expect(rows).toHaveLength(states.length);
  return rows;
}

const selector = { matchLabels: template.metadata.labels };
const NOT_COLUMNS = { Containers: null, Selector: null, 'Node Selector': null };
const readyOfDesired = ({ ready, desired }) => `${ready}/${desired}`;
const replicaStates = (more) => [
  { spec: { selector, template, replicas: 0 } },
  { spec: { selector, template } },
  {
    spec: { selector, template, replicas: 7 },
    status: { replicas: 6, readyReplicas: 4, availableReplicas: 3, ...more },
  },
];

test('Deployment', async () => {
  await expectTable(DEPLOYMENTS, replicaStates({ updatedReplicas: 5 }), { ...NOT_COLUMNS, Ready: readyOfDesired });
});

test('StatefulSet', async () => {
  const states = replicaStates({ updatedReplicas: 5 });
  const rows = await expectTable(STATEFUL_SETS, states, { ...NOT_COLUMNS, Ready: readyOfDesired });
  expect(rows.at(-1)).toMatchObject({ upToDate: 5, available: 3 });
});

test('ReplicaSet', async () => {
  const Current = ({ upToDate }) => plain(upToDate);
  expect((await expectTable(REPLICA_SETS, replicaStates(), { ...NOT_COLUMNS, Current })).at(-1).available).toBe(3);
});

test('DaemonSet', async () => {
  const status = {
    desiredNumberScheduled: 7,
    currentNumberScheduled: 6,
    updatedNumberScheduled: 5,
    numberReady: 4,
    numberAvailable: 3,
  };
  const spec = { selector, template };
  await expectTable(DAEMON_SETS, [{ spec }, { spec, status }], { ...NOT_COLUMNS, Current: null });
});

test('Job', async () => {
  const spec = { template: jobTemplate, managedBy: 'example.com/none', completions: 3 };
  const conditions = (...types) => types.map((type) => ({ type, status: 'True', lastTransitionTime: hoursAgo(10) }));
  const matchExpressions = [
    { key: 'tier', operator: 'NotIn', values: ['b', 'a'] },
    { key: 'old', operator: 'DoesNotExist' },
    { key: 'zone', operator: 'In', values: ['x'] },
    { key: 'kept', operator: 'Exists' },
  ];
  const labels = { app: 'web', zone: 'x', kept: '' };
  const manual = { manualSelector: true, selector: { ...selector, matchExpressions } };
  const [startTime, completionTime] = ['2030-01-01T00:00:00Z', '2030-01-01T00:01:35Z'];
  const states = [
    { spec },
    { spec: { ...spec, ...manual, template: { ...jobTemplate, metadata: { labels } } } },
    {
      spec,
      status: { succeeded: 3, startTime, completionTime, conditions: conditions('SuccessCriteriaMet', 'Complete') },
    },
  ];
  await expectTable(JOBS, states, {
    Completions: ({ completions }) => `${completions}/3`,
    Duration: ({ duration }) => (duration === null ? '' : `${duration}s`),
  });
});

test('CronJob', async () => {
  const spec = { schedule: '0 3 * * *', jobTemplate: { spec: { template: jobTemplate } } };
  const states = [
    { spec },
    { spec: { ...spec, schedule: '@hourly', timeZone: 'Etc/UTC', suspend: true } },
    { spec, status: { active: [{ name: 'a' }, { name: 'b' }], lastScheduleTime: hoursAgo(9) } },
  ];
  await expectTable(CRON_JOBS, states, {
    Suspend: ({ suspend }) => (suspend ? 'True' : 'False'),
    'Last Schedule': ({ lastSchedule }) => age(lastSchedule),
  });
});

const loadBalancer = {
  ingress: [
    { ip: '203.0.113.9' },
    { hostname: 'lb.example.com' },
    { ip: '203.0.113.10', hostname: 'both.example.com' },
  ],
};

test('Service', async () => {
  const ports = [
    { name: 'http', port: 80 },
    { name: 'dns', port: 53, protocol: 'UDP' },
  ];
  const externalIPs = ['198.51.100.2', '198.51.100.1'];
  const states = [
    { spec: { ports } },
    { spec: { clusterIP: 'None' } },
    { spec: { ports, type: 'NodePort', externalIPs } },
    { spec: { ports, type: 'LoadBalancer' } },
    { spec: { ports, type: 'LoadBalancer', externalIPs }, status: { loadBalancer } },
    { spec: { type: 'ExternalName', externalName: 'db.example.com' } },
  ];
  await expectTable(SERVICES, states, {
    Type: ({ serviceType }) => serviceType,
    'Cluster-IP': ({ clusterIP }) => plain(clusterIP),
    'External-IP': ({ externalIPs }) => plain(externalIPs),
    'Port(s)': ({ ports }) => plain(ports),
    Selector: null,
  });
});

test('Ingress', async () => {
  const defaultBackend = { service: { name: 'web', port: { number: 80 } } };
  const rules = [{ host: 'b.example.com' }, {}, { host: '*.example.com' }];
  const states = [
    { spec: { defaultBackend } },
    { spec: { rules, ingressClassName: 'nginx', tls: [{ hosts: ['b.example.com'] }] }, status: { loadBalancer } },
  ];
  await expectTable(INGRESSES, states, { Ports: ({ ports }) => ports.join(', ') });
});

const OLD_CLASS = { annotations: { 'volume.beta.kubernetes.io/storage-class': 'old' } };
const Capacity = ({ capacity }) => gibibytes(capacity);

test('PersistentVolume', async () => {
  const spec = {
    capacity: { storage: '8Gi' },
    accessModes: ['ReadWriteOncePod'],
    csi: { driver: 'a.io', volumeHandle: 'a' },
  };
  const states = [
    { spec },
    { spec: { ...spec, accessModes: ['ReadWriteMany', 'ReadWriteOnce', 'ReadOnlyMany'], volumeMode: 'Block' } },
    {
      spec: {
        ...spec,
        claimRef: { namespace, name: 'data' },
        storageClassName: 'fast',
        volumeAttributesClassName: 'gold',
      },
      status: { phase: 'Failed', reason: 'Unreachable' },
    },
    { metadata: OLD_CLASS, spec: { ...spec, persistentVolumeReclaimPolicy: 'Delete' }, deleted: true },
  ];
  cleanUp(() => cluster.kubectl(['delete', 'pv', '-l', namespace, '--wait=false']));
  await expectTable(VOLUMES, states, { Capacity });
});

test('PersistentVolumeClaim', async () => {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const status = { phase: 'Bound', accessModes: ['ReadWriteMany', 'ReadWriteOnce'], capacity: { storage: '2Gi' } };
  const states = [
    { spec },
    { spec: { ...spec, volumeName: 'disk', storageClassName: 'fast', volumeAttributesClassName: 'gold' }, status },
    { metadata: OLD_CLASS, spec: { ...spec, volumeMode: 'Block' }, status, deleted: true },
  ];
  await expectTable(CLAIMS, states, { Capacity });
});

test('HorizontalPodAutoscaler', async () => {
  const spec = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9 };
  const metric = { name: 'queue' };
  const describedObject = { apiVersion: 'v1', kind: 'Service', name: 'web' };
  const [utilization, average, value] = [
    [
      { type: 'Utilization', averageUtilization: 80 },
      { averageUtilization: 35, averageValue: '70m' },
    ],
    [{ type: 'AverageValue', averageValue: '500m' }, { averageValue: '250m' }],
    [{ type: 'Value', value: '2k' }, { value: '150' }],
  ];
  const sources = [
    ['Resource', { name: 'cpu' }, [utilization, average]],
    ['ContainerResource', { name: 'memory', container: 'web' }, [utilization, average]],
    ['Pods', { metric }, [average]],
    ['Object', { metric, describedObject }, [average, value]],
    ['External', { metric }, [average, value]],
  ];
  const states = sources.flatMap(([type, source, amounts]) => {
    const field = type[0].toLowerCase() + type.slice(1);
    return amounts.map(([target, current]) => ({
      // The second metric has no status yet.
      spec: { ...spec, minReplicas: 2, metrics: Array(2).fill({ type, [field]: { ...source, target } }) },
      status: { currentReplicas: 3, desiredReplicas: 4, currentMetrics: [{ type, [field]: { ...source, current } }] },
    }));
  });
  const [byDefault] = await expectTable(AUTOSCALERS, [{ spec }, ...states], {
    Targets: ({ targets }) => targets.join(', '),
  });

  const older = await gatewayOn(cluster, { resources: ['horizontalpodautoscalers.v1.autoscaling'] });
  const { json } = await older.rest('GET', `/v1/namespaces/${namespace}/${resourceName(AUTOSCALERS)}?first=1&live`);
  expect(json.items[0]).toMatchObject({ targets: byDefault.targets, minPods: 1, maxPods: 9 });
});

test('Event', async () => {
  const involvedObject = { kind: 'Pod', namespace, name: 'web' };
  const common = { type: 'Warning', reason: 'BackOff', message: 'Back-off restarting', count: 4 };
  const microseconds = (hours) => hoursAgo(hours).replace('Z', '.000000Z');
  const states = [
    {
      ...common,
      involvedObject: { ...involvedObject, fieldPath: 'spec.containers{web}' },
      source: { component: 'kubelet', host: 'worker-1' },
      firstTimestamp: hoursAgo(12),
      lastTimestamp: hoursAgo(10),
    },
    {
      ...common,
      involvedObject: { kind: 'Node', namespace },
      source: { component: 'cloud' },
      firstTimestamp: hoursAgo(11),
    },
    {
      ...common,
      involvedObject,
      action: 'Binding',
      reportingComponent: 'scheduler',
      reportingInstance: 'scheduler-1',
      eventTime: microseconds(14),
      series: { count: 4, lastObservedTime: microseconds(9) },
    },
  ];
  await expectTable(EVENTS, states, {
    'Last Seen': ({ lastSeen }) => age(lastSeen),
    'First Seen': ({ firstSeen }) => age(firstSeen),
    Source: ({ sourceColumn }) => sourceColumn,
  });
});

test('Namespace', async () => {
  const [active] = await expectTable(NAMESPACES, [{}, { deleted: true }]);
  expect(active.age).toBe(active.createdAt);
});

test('Pod', async () => {
  const running = (ready) => ({
    phase: 'Running',
    podIP: '10.1.2.3',
    conditions: [{ type: 'Ready', status: ready.every(Boolean) ? 'True' : 'False' }],
    containerStatuses: containers.map((each, index) => ({ ...each, ready: ready[index], state: { running: {} } })),
  });
  const spec = { containers, nodeName: 'far' };
  const states = [{ spec }, { spec, status: running([true, false]) }, { spec, status: running([true, true]) }];
  const rows = await expectTable(PODS, states, {
    Ready: null,
    IP: ({ podIP }) => plain(podIP),
    Node: ({ nodeName }) => nodeName,
    'Nominated Node': null,
    'Readiness Gates': null,
  });
  const described = await cluster.kubectl([
    'describe',
    'pods',
    '-n',
    namespace,
    '-l',
    namespace,
    '--show-events=false',
  ]);
  expect(rows.map(({ ready, images }) => ({ ready, images }))).toEqual(
    described
      .split(/^Name: /m)
      .slice(1)
      .map((text) => ({
        ready: /^ {2}Ready +True/m.test(text),
        images: [...text.matchAll(/Image: +(.*)/g)].map(([, image]) => image),
      })),
  );
  expect(rows.map(({ ready }) => ready)).toEqual([false, false, true]);
});
