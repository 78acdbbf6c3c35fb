import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resourcePath } from '../../../src/cluster/connection/paths.ts';
import { JOBS, NODES, PODS } from '../../../src/kube/builtins.ts';
import { ref, sharedCluster } from '../../support/cluster.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { jobSpec } from '../../support/sampleObjects.ts';

const RUNTIME_CLASSES = ref('node.k8s.io/v1', 'RuntimeClass', 'runtimeclasses', false);

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster);

const oneOf = fc.constantFrom;
const maybe = (arbitrary) => fc.oneof(fc.constant(undefined), arbitrary);
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });
const conditionsOf = (statuses) =>
  Object.entries(statuses).flatMap(([type, status]) => (status ? [{ type, status }] : []));

/** The cells of kubectl's table under these headings. */
async function table(args, headings) {
  const [head, ...rows] = (await cluster.kubectl(['get', ...args])).trimEnd().split('\n');
  return rows.map((row) => headings.map((heading) => row.slice(head.search(`\\b${heading}\\b`)).split(' ')[0]));
}

async function createNode(node) {
  await cluster.create(NODES, node);
  cleanUp(() => cluster.delete(NODES, node.metadata));
}

/** Gives it a deletionTimestamp, and leaves it at that. */
const startDeleting = (kind, key) =>
  cluster.client.json({ method: 'DELETE', path: resourcePath(kind, key), query: { propagationPolicy: 'Background' } });

test("a Node's statusText and roles are kubectl's STATUS and ROLES", async () => {
  const label = await cluster.namespace('nodes');
  const roles = [
    {},
    { 'node-role.kubernetes.io/b': '', 'node-role.kubernetes.io/a': 'x' },
    { 'kubernetes.io/role': 'a', 'node-role.kubernetes.io/a': '' },
  ];
  let count = 0;
  for (const Ready of [undefined, 'True', 'False', 'Unknown']) {
    for (const unschedulable of [false, true]) {
      await createNode({
        metadata: { name: `${label}-${count}`, labels: { [label]: '', ...roles[count++ % roles.length] } },
        spec: { unschedulable },
        status: { conditions: conditionsOf({ DiskPressure: 'True', Ready }) },
      });
    }
  }
  const { nodes } = await gateway.data(
    `{ nodes(labelSelector: "${label}", live: true) { items { name statusText roles } } }`,
  );
  expect(nodes.items.map(({ name, statusText, roles }) => [name, statusText, roles.join() || '<none>'])).toEqual(
    await table(['nodes', '-l', label], ['NAME', 'STATUS', 'ROLES']),
  );
});

test("a Node's pressure and taints are those of kubectl describe", async () => {
  const label = await cluster.namespace('pressure');
  const taints = [
    { key: 'example.com/gpu', value: 'a100', effect: 'NoSchedule' },
    { key: 'spot', effect: 'PreferNoSchedule' },
  ];
  const states = [
    { Ready: 'True', MemoryPressure: 'False' },
    { Ready: 'True', MemoryPressure: 'True', DiskPressure: 'Unknown', PIDPressure: 'True', NetworkUnavailable: 'True' },
  ];
  for (const [index, conditions] of states.entries()) {
    const metadata = { name: `${label}-${index}`, labels: { [label]: '' } };
    await createNode({ metadata, status: { conditions: conditionsOf(conditions) } });
    await cluster.patch(NODES, metadata, { spec: { taints: index ? taints : [] } });
  }
  const described = await cluster.kubectl(['describe', 'nodes', '-l', label, '--show-events=false']);
  const expected = described
    .split(/^Name: +/m)
    .slice(1)
    .map((text) => ({
      pressure: text.match(/\w+Pressure(?= +True)/g) ?? [],
      taints: /^Taints:(.*?)^\w/ms.exec(text)[1].match(/\S+:\S+/g) ?? [],
    }));
  expect(expected.map(({ pressure, taints }) => [pressure.length, taints.length])).toEqual([
    [0, 0],
    [2, 2],
  ]);
  const { nodes } = await gateway.data(
    `{ nodes(labelSelector: "${label}", live: true) { items { pressure taints } } }`,
  );
  expect(nodes.items).toEqual(expected);
});

test("a pod's statusText and restarts are kubectl's STATUS and RESTARTS", async () => {
  const namespace = await cluster.namespace('pods');
  const ended = (reason, exitCode, signal) => ({ terminated: { reason, exitCode, signal } });
  const waiting = (reason) => ({ waiting: { reason } });
  const state = fc.oneof(
    oneOf(ended('Completed', 0), { running: {} }),
    oneOf(ended('Error', 1), ended(undefined, 0), ended(undefined, 2), ended(undefined, 137, 9), ended('Completed', 0)),
    oneOf({}, waiting(), waiting('PodInitializing'), waiting('CrashLoopBackOff'), { running: {} }),
  );
  const container = fc.record({
    state,
    ready: fc.boolean(),
    started: maybe(fc.boolean()),
    restartCount: fc.nat(9),
    sidecar: fc.boolean(),
  });
  const pod = fc.record({
    inits: fc.array(container, { maxLength: 2 }),
    mains: fc.array(container, { maxLength: 3 }),
    phase: oneOf('Pending', 'Running', 'Succeeded', 'Failed', 'Unknown'),
    reason: oneOf(undefined, undefined, 'Evicted', 'NodeLost'),
    conditions: fc.record({ Initialized: oneOf('True', 'True', 'False', undefined), Ready: oneOf('True', 'False') }),
    gated: oneOf(false, false, true),
    deleted: oneOf(false, false, false, false, true),
  });
  const pods = sample(pod, 120).map(async ({ inits, mains, phase, reason, conditions, gated, deleted }, index) => {
    const key = { namespace, name: `p${index}` };
    const named = (prefix, all) => all.map((each, index) => ({ ...each, name: prefix + index, image: 'alpine' }));
    const statuses = (prefix, all) => named(prefix, all).map(({ sidecar: _, ...status }) => status);
    await cluster.create(PODS, {
      metadata: { ...key, finalizers: ['example.com/hold'] },
      spec: {
        nodeName: 'far',
        initContainers: named('i', inits).map(({ name, image, sidecar }) => ({
          name,
          image,
          restartPolicy: sidecar ? 'Always' : undefined,
        })),
        containers: named('c', [{}, {}, {}]),
      },
    });
    const scheduled = gated ? [{ type: 'PodScheduled', status: 'False', reason: 'SchedulingGated' }] : [];
    const status = {
      phase,
      reason,
      conditions: [...conditionsOf(conditions), ...scheduled],
      initContainerStatuses: statuses('i', inits),
      containerStatuses: statuses('c', mains),
    };
    await cluster.patch(PODS, key, { status }, 'status');
    if (deleted) await startDeleting(PODS, key);
  });
  await Promise.all(pods);
  const expected = await table(['pods', '-n', namespace], ['NAME', 'STATUS', 'RESTARTS']);
  const { items } = (
    await gateway.data(`{ pods(namespace: "${namespace}", live: true) { items { name statusText restarts } } }`)
  ).pods;
  expect(items.map(({ name, statusText, restarts }) => `${name} ${statusText} ${restarts}`)).toEqual(
    expected.map((row) => row.join(' ')),
  );
  expect(new Set(expected.map(([, status]) => status)).size).toBeGreaterThan(15);
});

test("a Job's statusText is kubectl's STATUS", async () => {
  const namespace = await cluster.namespace('jobs');
  const time = '2030-01-01T00:00:00Z';
  const cases = [
    {},
    { Suspended: 'True' },
    { Suspended: 'False', Complete: 'False' },
    { FailureTarget: 'True' },
    { FailureTarget: 'True', Suspended: 'True' },
    { FailureTarget: 'True', Failed: 'True' },
    { SuccessCriteriaMet: 'True' },
    { SuccessCriteriaMet: 'True', Complete: 'True' },
  ].flatMap((conditions) => [false, true].map((deleted) => ({ conditions, deleted })));
  for (const [index, { conditions, deleted }] of cases.entries()) {
    const key = { namespace, name: `j${index}` };
    const spec = jobSpec({ managedBy: 'example.com/none', suspend: false });
    await cluster.create(JOBS, { metadata: { ...key, finalizers: ['example.com/hold'] }, spec });
    const completionTime = conditions.Complete === 'True' ? time : undefined;
    await cluster.patch(
      JOBS,
      key,
      { status: { conditions: conditionsOf(conditions), startTime: time, completionTime } },
      'status',
    );
    if (deleted) await startDeleting(JOBS, key);
  }
  const { jobs } = await gateway.data(`{ jobs(namespace: "${namespace}", live: true) { items { name statusText } } }`);
  expect(jobs.items.map(Object.values)).toEqual(await table(['jobs', '-n', namespace], ['NAME', 'STATUS']));
});

const RESOURCES = ['cpu', 'memory', 'ephemeral-storage', 'hugepages-2Mi', 'example.com/gpu'];

/** Reads a quantity that kubectl has printed, without the code under test. */
function printed(text) {
  const [, digits, suffix] = /^(\d+(?:e[-+]?\d+)?)(\D*)$/.exec(text) ?? expect.fail(text);
  if (suffix === 'm') return digits / 1000;
  return suffix
    ? digits * (suffix[1] ? 1024 : 1000) ** ('KMGTPE'.indexOf(suffix[0].toUpperCase()) + 1)
    : Number(digits);
}

// A pod's own spec.resources, which this kubectl leaves out, is tested in podResources.test.ts.
test('Node.resource and the load columns equal kubectl describe node', async () => {
  const namespace = await cluster.namespace('usage');
  const overhead = { podFixed: { cpu: '110m', memory: '7Mi' } };
  await cluster.create(RUNTIME_CLASSES, { metadata: { name: namespace }, handler: 'kata', overhead });
  cleanUp(() => cluster.delete(RUNTIME_CLASSES, { name: namespace }));

  const cpu = oneOf('0', '100m', '0.2', '1', '1100m', '250000u', '300000000n', '1e-1');
  const memory = oneOf('1000', '1Ki', '64Mi', '1.5Gi', '1Ti', '2k', '129M', '1G', '1T', '12e6', '1500m');
  const requests = fc.record({
    cpu: maybe(cpu),
    memory: maybe(memory),
    'ephemeral-storage': oneOf(undefined, '1Pi', '1P', '1Ei', '1E'),
  });
  const limits = fc.record({ cpu: oneOf(undefined, '2', '2100m'), memory: oneOf(undefined, '2Ti') });
  const devices = oneOf({}, {}, { 'example.com/gpu': '2', 'hugepages-2Mi': '4Mi', cpu: '3' });
  const container = fc.record({
    requests,
    limits,
    devices,
    sidecar: fc.boolean(),
    running: maybe(fc.record({ cpu })),
    allocated: maybe(fc.record({ cpu })),
  });
  const pod = fc.record({
    inits: fc.array(container, { maxLength: 3 }),
    mains: fc.array(container, { minLength: 1, maxLength: 2 }),
    runtimeClassName: oneOf(undefined, namespace),
    phase: oneOf('Pending', 'Running', 'Running', 'Running', 'Unknown', 'Succeeded', 'Failed'),
    resize: oneOf(undefined, undefined, 'Infeasible', 'Deferred'),
  });
  const capacity = {
    cpu: '64',
    memory: '1Pi',
    'ephemeral-storage': '2E',
    'hugepages-2Mi': '1Gi',
    'example.com/gpu': '8',
    pods: '110',
  };
  const nodes = sample(fc.array(pod, { minLength: 1, maxLength: 3 }), 12).map(async (pods, index) => {
    const nodeName = `${namespace}-${index}`;
    const status = { capacity, allocatable: { ...capacity, cpu: '63500m' } };
    await createNode({ metadata: { name: nodeName, labels: { [namespace]: '' } }, status });
    for (const [place, { inits, mains, runtimeClassName, phase, resize }] of pods.entries()) {
      const key = { namespace, name: `p${index}-${place}` };
      const specs = (prefix, all) =>
        all.map(({ requests, limits, devices, sidecar, running }, index) => ({
          name: prefix + index,
          image: 'alpine',
          // kubectl crashes on a container that runs with requests and asks for none.
          resources: {
            requests: { ...requests, cpu: requests.cpu ?? running?.cpu },
            limits: { ...limits, ...devices },
          },
          restartPolicy: sidecar && prefix === 'i' ? 'Always' : undefined,
        }));
      const statuses = (prefix, all) =>
        all.map(({ running, allocated }, index) => ({
          name: prefix + index,
          resources: running && { requests: running, limits: { cpu: '5' } },
          allocatedResources: allocated,
        }));
      await cluster.create(PODS, {
        metadata: key,
        spec: {
          nodeName,
          runtimeClassName,
          initContainers: specs('i', inits),
          containers: specs('c', mains),
        },
      });
      const conditions = resize ? [{ type: 'PodResizePending', status: 'True', reason: resize }] : [];
      const status = {
        phase,
        conditions,
        initContainerStatuses: statuses('i', inits),
        containerStatuses: statuses('c', mains),
      };
      await cluster.patch(PODS, key, { status }, 'status');
    }
  });
  await Promise.all(nodes);

  const described = (await cluster.kubectl(['describe', 'nodes', '-l', namespace, '--show-events=false']))
    .split(/^Name: +/m)
    .slice(1);
  const expected = described.map((text) => {
    const cells = (section, name) =>
      new RegExp(`^${section}:[^]*?^  ${name}:? +(.*)`, 'm')
        .exec(text)[1]
        .replace(/\(.*?\)/g, '')
        .trim()
        .split(/ +/)
        .map(printed);
    const amounts = (name) => ({ capacity: cells('Capacity', name)[0], allocatable: cells('Allocatable', name)[0] });
    const resources = RESOURCES.map((name, index) => {
      const [requested, limits] = cells('Allocated resources', name);
      return [`r${index}`, { ...amounts(name), requested, limits }];
    });
    const slots = { ...amounts('pods'), requested: Number(/\((\d+) in total\)/.exec(text)[1]) };
    const [[, cpu], [, memory]] = resources;
    const load = {
      podCount: slots.requested,
      cpuRequested: cpu.requested,
      memoryRequested: memory.requested,
      cpuRequestedRatio: cpu.requested / cpu.allocatable,
      memoryRequestedRatio: memory.requested / memory.allocatable,
    };
    // One row for each unfinished pod: namespace, name, CPU requests, CPU limits, memory requests.
    const items = [...text.matchAll(new RegExp(`^  ${namespace} .*`, 'gm'))].map(([row]) => {
      const [, name, cpu, , memory] = row
        .replace(/\(.*?\)/g, '')
        .trim()
        .split(/ +/);
      return { name, cpuRequested: printed(cpu), memoryRequested: printed(memory) };
    });
    return { name: text.split('\n')[0], ...Object.fromEntries(resources), slots, ...load, pods: { items } };
  });
  const fields = RESOURCES.map(
    (name, index) => `r${index}: resource(name: "${name}") { capacity allocatable requested limits }`,
  );
  const query = `{ nodes(labelSelector: "${namespace}") { items { name ${fields} slots: resource(name: "pods") { capacity allocatable requested }
    podCount cpuRequested memoryRequested cpuRequestedRatio memoryRequestedRatio
    pods(where: { phase: { notIn: ["Succeeded", "Failed"] } }) { items { name cpuRequested memoryRequested } }
  } } }`;
  await expect.poll(async () => (await gateway.data(query)).nodes.items).toEqual(expected);
});
