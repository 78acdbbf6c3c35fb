// Applies the same files, in turn, through the gateway and with both kinds of `kubectl apply`, each in a namespace of its
// own. Whatever one of those takes, the gateway must take, preview correctly and store alike.
import { expect, test } from 'vitest';
import { ref, sharedCluster, unique } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { installGadgets } from '../../support/sampleObjects.ts';

const cluster = sharedCluster();
await installGadgets(cluster);
const KINDS = {
  Deployment: ['deployments.apps', 'apps/v1'],
  StatefulSet: ['statefulsets.apps', 'apps/v1'],
  Service: ['services', 'v1'],
  ConfigMap: ['configmaps', 'v1'],
  Secret: ['secrets', 'v1'],
  HorizontalPodAutoscaler: ['horizontalpodautoscalers.autoscaling', 'autoscaling/v2'],
  NetworkPolicy: ['networkpolicies.networking.k8s.io', 'networking.k8s.io/v1'],
  Gadget: ['gadgets.samples.test', 'samples.test/v1'],
};
const resources = Object.values(KINDS).map(([resource]) => resource);
const gateway = await gatewayOn(cluster, { resources, writable: resources });
const [ours, clientSide, serverSide] = await Promise.all(
  ['ours', 'client', 'server'].map((prefix) => cluster.namespace(prefix, { frozen: true })),
);

const file = (kind, body, { metadata = '', apiVersion = KINDS[kind][1] } = {}) => ({
  kind,
  text: (name) => `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n  ${metadata}\n${body}\n`,
});
const workload = ({ kind = 'Deployment', spec = '', pod = '', container = '', metadata } = {}) =>
  file(
    kind,
    `spec:
  ${spec}
  selector: { matchLabels: { app: web } }
  template:
    metadata: { creationTimestamp: null, labels: { app: web } }
    spec:
      ${pod}
      containers:
      - name: web
        image: web:1
        ${container}`,
    { metadata },
  );
const service = (spec) => file('Service', `spec: { ports: [{ port: 80 }], ${spec} }`);
const autoscaler = (percent) =>
  file(
    'HorizontalPodAutoscaler',
    `spec: { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }, maxReplicas: 3, targetCPUUtilizationPercentage: ${percent} }`,
    { apiVersion: 'autoscaling/v1' },
  );

const put = ({ kind, text }, name, query = '') =>
  gateway.rest('PUT', `/v1/namespaces/${ours}/${KINDS[kind][0]}/${name}${query}`, {
    body: text(name),
    headers: { 'content-type': 'application/yaml' },
  });
const kubectl = (namespace, { text }, name, ...flags) =>
  cluster.kubectl(['apply', '-n', namespace, '-f', '-', ...flags], text(name));
function stored({ kind }, namespace, name) {
  const [resource, apiVersion] = KINDS[kind];
  return cluster.get(ref(apiVersion, kind, resource.split('.')[0]), { namespace, name });
}

/** Without what differs between two objects that were made alike. */
function contentOf({ metadata: { labels, annotations = {} }, status: _, ...content }) {
  const { 'kubectl.kubernetes.io/last-applied-configuration': __, ...others } = annotations;
  const allocated = ['clusterIP', 'clusterIPs', 'nodePort'];
  return JSON.parse(
    JSON.stringify({ ...content, labels, others }, (key, value) => (allocated.includes(key) ? undefined : value)),
  );
}

/** What kubectl makes of the files: by the first kind of apply that takes them all. */
async function byKubectl(files, name) {
  const attempts = [[serverSide, '--server-side'], [clientSide]].map(async ([namespace, ...flags]) => {
    for (const each of files) await kubectl(namespace, each, name, ...flags);
    return contentOf(await stored(files[0], namespace, name));
  });
  const taken = (await Promise.allSettled(attempts)).find(({ status }) => status === 'fulfilled');
  return taken?.value ?? Promise.all(attempts);
}

async function expectApplied(manifest, name) {
  const preview = await put(manifest, name, '?dryRun');
  const answer = await put(manifest, name);
  expect([preview.status, answer.status], preview.text).toEqual([200, 200]);
  if (preview.json.apiVersion === answer.json.apiVersion)
    expect(contentOf(preview.json)).toEqual(contentOf(answer.json));
  return answer;
}

const env = (...items) => workload({ container: `env: [${items}]` });
const volume = (source) => workload({ pod: `volumes: [{ name: data, ${source} }]` });

test.for([
  ['a strategy in place of the default', workload(), workload({ spec: 'strategy: { type: Recreate }' }), workload()],
  [
    'a strategy that clears its settings with null',
    workload(),
    workload({ spec: 'strategy: { type: Recreate, rollingUpdate: null }' }),
  ],
  [
    'a volume that had no source',
    volume('emptyDir: '),
    volume('configMap: { name: a }'),
    volume('secret: { secretName: a }'),
  ],
  [
    'a Service that changes its type',
    service('type: NodePort, sessionAffinity: ClientIP'),
    service('type: ClusterIP, clusterIP: ""'),
  ],
  [
    'a setting that the API server tidies away',
    service('sessionAffinity: None, sessionAffinityConfig: { clientIP: { timeoutSeconds: 5 } }'),
  ],
  ['another version', autoscaler(50), autoscaler(70)],
  [
    'empty and null values',
    workload({
      metadata: 'namespace: ""\n  annotations:\n  labels: {}',
      spec: 'replicas:\n  strategy: {}',
      pod: 'nodeSelector:\n      tolerations: []\n      serviceAccountName: ""\n      securityContext:\n        {}',
      container: 'resources:\n        args:\n        env: [{ name: A, value: }, { name: B, value: "" }]',
    }),
  ],
  ['empty items', workload({ pod: 'imagePullSecrets:\n      - name:', container: 'args:\n        - a\n        -' })],
  ['an empty rule', file('NetworkPolicy', 'spec:\n  podSelector:\n  ingress:\n  - {}\n  egress:')],
  ['null in a custom kind', file('Gadget', 'spec:\n  colour:\n  size: 0\n  free: {}')],
  ['a repeated label', file('ConfigMap', 'data:', { metadata: 'labels:\n    app: web\n    app: web' })],
])('%s', async ([, ...files]) => {
  const name = unique('same');
  const expected = byKubectl(files, name);
  expected.catch(() => {});
  for (const each of files) await expectApplied(each, name);
  expect(contentOf(await stored(files[0], ours, name))).toEqual(await expected);
});

test('a repeated variable or port, which client-side kubectl takes, is stored once; a repeated argument stays', async () => {
  const twice = (item) => `[${item}, ${item}]`;
  const container = `env: ${twice('{ name: A, value: a }')}\n        ports: ${twice('{ containerPort: 80 }')}\n        args: ${twice('-v')}`;
  await kubectl(clientSide, workload({ container }), 'twice');
  const { json } = await expectApplied(workload({ container }), 'twice');
  expect(json.spec.template.spec.containers).toMatchObject([{ env: [{}], ports: [{}], args: ['-v', '-v'] }]);
});

test("a StatefulSet's default rollingUpdate gives way to OnDelete", async () => {
  await expectApplied(workload({ kind: 'StatefulSet' }), 'db');
  const { json } = await expectApplied(
    workload({ kind: 'StatefulSet', spec: 'updateStrategy: { type: OnDelete }' }),
    'db',
  );
  expect([json.spec.updateStrategy, json.metadata.generation]).toEqual([{ type: 'OnDelete' }, 2]);
});

const probe = (handler) => workload({ container: `readinessProbe: { ${handler}: { port: 80 } }` });

test.for([
  [
    'a changed and a dropped variable',
    env('{ name: A, value: a }', '{ name: B, value: b }'),
    env('{ name: A, value: c }'),
  ],
  [
    'a variable from another source',
    env('{ name: A, value: a }'),
    env('{ name: A, valueFrom: { secretKeyRef: { name: a, key: a } } }'),
  ],
  ['another probe', probe('httpGet'), probe('tcpSocket')],
  ['another strategy', workload(), workload({ spec: 'strategy: { type: Recreate }' })],
  ['a port', service('type: NodePort'), file('Service', 'spec: { ports: [{ port: 80, targetPort: 8080 }] }')],
  ["a Secret's key", file('Secret', 'data: { a: YQ==, b: Yg== }'), file('Secret', 'stringData: { a: c }')],
  ['a field of a custom kind', file('Gadget', 'spec: { size: 1, colour: red }'), file('Gadget', 'spec: { size: 2 }')],
])('a PUT takes over from kubectl apply, and leaves what others set: %s', async ([, first, second]) => {
  const name = unique('over');
  const [resource] = KINDS[first.kind];
  await Promise.all(
    [ours, clientSide].map(async (namespace) => {
      await kubectl(namespace, first, name);
      await cluster.kubectl(['label', '-n', namespace, resource, name, 'theirs=kept']);
    }),
  );
  await Promise.all([kubectl(clientSide, second, name), expectApplied(second, name)]);
  const [mine, theirs] = [await stored(first, ours, name), await stored(first, clientSide, name)];
  expect(contentOf(mine)).toEqual(contentOf(theirs));
  expect(mine.metadata.generation).toBe(theirs.metadata.generation);
  expect(mine.metadata.managedFields.map(({ manager }) => manager).sort()).toEqual(['kubectl-label', 'kubegate']);
});

test('nothing is taken over by a dry run, by a named manager, or while another manager conflicts', async () => {
  const data = (text) => file('ConfigMap', `data: { ${text} }`);
  await kubectl(ours, data('a: "1", b: "1", c: "1"'), 'held');
  await cluster.kubectl(['patch', '-n', ours, 'configmap', 'held', '-p', '{"data": {"c": "2"}}']);
  const before = await stored(data(''), ours, 'held');
  expect((await put(data('a: "2"'), 'held', '?dryRun')).json.data).toEqual({ a: '2', c: '2' });
  expect((await put(data('a: "2"'), 'held', '?fieldManager=ci')).status).toBe(409);
  expect((await put(data('a: "2", c: "3"'), 'held')).json).toMatchObject({
    status: 409,
    causes: [{ field: 'data.c' }],
  });
  expect(await stored(data(''), ours, 'held')).toEqual(before);
});

test('what the API server tidies is a warning, and what a feature gate drops is refused', async () => {
  const tidied = await put(service('sessionAffinityConfig: { clientIP: { timeoutSeconds: 5 } }'), 'tidy');
  expect(tidied.headers.get('warning')).toContain('spec.sessionAffinityConfig: is not stored');
  for (const gated of [
    { pod: 'hostnameOverride: web' },
    { pod: 'volumes: [{ name: a, image: { reference: a } }]' },
    {
      container:
        'restartPolicy: Never\n        restartPolicyRules: [{ action: Restart, exitCodes: { operator: In, values: [1] } }]',
    },
    { kind: 'StatefulSet', spec: 'updateStrategy: { rollingUpdate: { maxUnavailable: 2 } }' },
  ])
    expect((await put(workload(gated), 'gated')).status, JSON.stringify(gated)).toBe(422);
});
