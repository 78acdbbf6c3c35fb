import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVENTS, JOBS, NAMESPACES, NODES, PODS, SECRETS } from '../../src/kube/builtins.ts';
import { resourceName } from '../../src/kube/object.ts';
import { ref, sharedCluster } from '../support/cluster.ts';
import { cleanUp, gatewayOn } from '../support/gateway.ts';
import { CONFIGMAPS, deploymentSpec, GADGETS, installGadgets, jobSpec, podSpec } from '../support/sampleObjects.ts';

const SERVICES = ref('v1', 'Service', 'services');
const CONTROLLERS = ref('v1', 'ReplicationController', 'replicationcontrollers');
const NEW_EVENTS = ref('events.k8s.io/v1', 'Event', 'events');

const cluster = sharedCluster();
const namespace = await cluster.namespace('selectors');
await installGadgets(cluster);
const gateway = await gatewayOn(cluster, {
  resources: [CONFIGMAPS, SERVICES, SECRETS, CONTROLLERS, NEW_EVENTS, GADGETS].map(resourceName),
});

const nameOf = (index) => `${namespace}-${index}`;

/** Creates objects that the label `namespace` picks out, each followed by its status if it has one. */
async function create(kind, objects) {
  for (const [index, { status, labels, ...content }] of objects.entries()) {
    const key = { namespace: kind.namespaced ? namespace : undefined, name: nameOf(index) };
    await cluster.create(kind, { metadata: { ...key, labels: { ...labels, [namespace]: '' } }, ...content });
    if (status) await cluster.patch(kind, key, { status }, 'status');
    if (!kind.namespaced) cleanUp(() => cluster.delete(kind, key));
  }
}

/** Asks both, and gives how many selectors were refused, matched nothing, and matched something. */
async function compare(kind, queries) {
  const home = `/v1${kind.namespaced ? `/namespaces/${namespace}` : ''}/${resourceName(kind)}`;
  const ours = async (query) => {
    const { json } = await gateway.rest('GET', `${home}?fields=name&${new URLSearchParams(query)}`);
    return json.items?.map(({ name }) => name) ?? json.code;
  };
  const theirs = (query) =>
    cluster.list(kind, { namespace, ...query }).then(
      (items) => items.map(({ metadata }) => metadata.name),
      (error) => error.code,
    );
  // The cache has caught up once it has the version of each object that the API server has.
  const versions = (items) => items.map(({ metadata }) => metadata.resourceVersion);
  await expect
    .poll(async () => {
      const { json } = await gateway.rest('GET', `${home}?labelSelector=${namespace}&fields=metadata.resourceVersion`);
      return (
        `${versions(json.items)}` === `${versions(await cluster.list(kind, { namespace, labelSelector: namespace }))}`
      );
    })
    .toBe(true);

  const tally = { refused: 0, none: 0, some: 0 };
  const differences = [];
  for (const query of queries) {
    const [mine, expected] = await Promise.all([ours(query), theirs(query)]);
    if (`${mine}` !== `${expected}`) differences.push({ ...query, mine, expected });
    tally[typeof expected === 'string' ? 'refused' : expected.length === 0 ? 'none' : 'some']++;
  }
  expect(differences).toEqual([]);
  return tally;
}

const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const commaList = (item, minLength = 1) => fc.array(item, { minLength, maxLength: 3 }).map((items) => items.join(','));

/** Half are left alone; the others have a piece put in, or put in the place of a character. */
const withSlips = (text, pieces) =>
  fc
    .tuple(text, fc.boolean(), fc.integer({ min: 0, max: 999 }), fc.nat(1), fc.constantFrom(...pieces))
    .map(([good, keep, place, cut, piece]) => {
      const at = place % (good.length + 1);
      return keep ? good : good.slice(0, at) + piece + good.slice(at + cut);
    });

test("label selectors, valid and not, get the API server's answer", async () => {
  const keys = ['a', 'n', 'in', 'notin', 'constructor', 'example.com/B_.-c'];
  const values = ['', 'x', 'in', '1', '01', '10', '9223372036854775807', '9223372036854775808'];
  const labels = fc.dictionary(fc.constantFrom(...keys), fc.constantFrom(...values), { size: 'max', maxKeys: 5 });
  await create(
    CONFIGMAPS,
    fc.sample(labels, { seed: 1, numRuns: 12 }).map((labels) => ({ labels })),
  );
  const [key, value, gap] = [keys, values, ['', '', ' ', '\t']].map((choices) => fc.constantFrom(...choices));
  const requirement = fc.oneof(
    joined(fc.constantFrom('', '!', '! '), key),
    joined(key, gap, fc.constantFrom('=', '==', '!=', '<', '>'), gap, value),
    joined(
      key,
      fc.constantFrom(' in', ' notin'),
      gap,
      fc.constant('('),
      commaList(joined(gap, value), 0),
      fc.constant(')'),
    ),
  );
  const selector = withSlips(commaList(joined(gap, requirement, gap)), [
    '',
    ' in ',
    'A',
    'é',
    ...'=!(),<>-/._ \n\v"\\',
  ]);
  const edges = [
    '',
    ' ',
    '__proto__',
    'a in (,,)',
    'a in (x,,)',
    'a in (x,,,)',
    'a in (,,x)',
    'a>-1',
    'a=b=c',
    '!a=x',
    'a\0=x',
    'a \0=x',
  ];
  const long = [63, 64].flatMap((size) => ['a'.repeat(size), `a=${'b'.repeat(size)}`, `${'c'.repeat(190 + size)}/a`]);
  const selectors = [...edges, ...long, ...fc.sample(selector, { seed: 1, numRuns: 500 })];
  const tally = await compare(
    CONFIGMAPS,
    selectors.map((labelSelector) => ({ labelSelector })),
  );
  expect(Math.min(...Object.values(tally))).toBeGreaterThan(50);
});

const event = (more) => ({ involvedObject: { namespace }, ...more });

/** For each kind: objects, and the fields that the API server can select them by, with values to try. */
const FIELDS = [
  [
    PODS,
    [
      {
        spec: { ...podSpec(), nodeName: 'far', hostNetwork: true },
        status: { phase: 'Running', podIP: '10.0.0.1', podIPs: [{ ip: '10.0.0.1' }] },
      },
      { spec: { ...podSpec(), restartPolicy: 'Never', schedulingGates: [{ name: 'never' }] } },
    ],
    {
      'spec.nodeName': ['far'],
      'spec.host': ['far'],
      'spec.hostNetwork': ['true', 'false'],
      'spec.restartPolicy': ['Never'],
      'spec.schedulerName': ['default-scheduler'],
      'spec.serviceAccountName': ['default'],
      'status.phase': ['Running', 'Pending'],
      'status.podIP': ['10.0.0.1'],
      'status.podIPs': ['10.0.0.1'],
      'status.nominatedNodeName': ['far'],
      'metadata.namespace': [namespace],
    },
  ],
  [NODES, [{ spec: { unschedulable: true } }, {}], { 'spec.unschedulable': ['true', 'false', 'True'] }],
  [NAMESPACES, [{}], { 'status.phase': ['Active'] }],
  [
    JOBS,
    [
      { spec: jobSpec() },
      { spec: jobSpec({ managedBy: 'example.com/none', completions: 5 }), status: { succeeded: 2 } },
    ],
    { 'status.successful': ['0', '2', '02'] },
  ],
  [
    EVENTS,
    [
      event({ reason: 'a,b=c\\', type: 'Warning', source: { component: 'kubelet' }, reportingComponent: 'other' }),
      event({
        reportingComponent: 'kubelet',
        involvedObject: { namespace, kind: 'Pod', name: 'p', fieldPath: 'spec' },
      }),
      event({}),
    ],
    {
      reason: ['a\\,b\\=c\\\\'],
      type: ['Warning'],
      source: ['kubelet', 'other'],
      reportingComponent: ['kubelet', 'other'],
      'involvedObject.kind': ['Pod'],
      'involvedObject.name': ['p'],
      'involvedObject.fieldPath': ['spec'],
      'involvedObject.uid': ['x'],
    },
  ],
  [
    NEW_EVENTS,
    [],
    {
      reason: ['a\\,b\\=c\\\\'],
      'regarding.kind': ['Pod'],
      reportingController: ['kubelet', 'other'],
      type: ['Warning'],
    },
  ],
  [SECRETS, [{ type: 'example.com/own' }, {}], { type: ['Opaque', 'example.com/own'] }],
  [
    SERVICES,
    [{ spec: { clusterIP: 'None' } }, { spec: { type: 'ExternalName', externalName: 'example.com' } }],
    { 'spec.clusterIP': ['None'], 'spec.type': ['ClusterIP', 'ExternalName'] },
  ],
  [
    CONTROLLERS,
    [
      { spec: { template: deploymentSpec().template } },
      { spec: { template: deploymentSpec().template }, status: { replicas: 2 } },
    ],
    { 'status.replicas': ['0', '2'] },
  ],
  [
    GADGETS,
    [{ spec: { colour: 'dark red', size: 0, shiny: false } }, { spec: { colour: '', size: -7, shiny: true } }, {}],
    { 'spec.colour': ['dark red'], 'spec.size': ['0', '-7'], 'spec.shiny': ['true', 'false'] },
  ],
];

test.each(FIELDS.map((row) => [resourceName(row[0]), ...row]))(
  "field selectors of %s, valid and not, get the API server's answer",
  async (_, kind, objects, fields) => {
    await create(kind, objects);
    const terms = Object.entries({ ...fields, 'metadata.name': [nameOf(0), 'a/b'] }).flatMap(([field, values]) =>
      ['', ...values].flatMap((value) => ['=', '!='].map((operator) => field + operator + value)),
    );
    // No slip adds or removes a letter or a dot, since kubegate takes paths that the API server does not.
    const slipped = joined(
      commaList(fc.constantFrom(...terms, '')),
      fc.constantFrom('', '', '', ...'=, \\', '\\=', ',=', ', a=b', ',a'),
    );
    const selectors = [...terms, terms[2].replace('=', '=='), ...fc.sample(slipped, { seed: 1, numRuns: 25 })];
    const tally = await compare(
      kind,
      selectors.map((fieldSelector) => ({ fieldSelector, labelSelector: namespace })),
    );
    expect(Math.min(...Object.values(tally))).toBeGreaterThan(0);
  },
);
