// Jobs under an admission webhook that suspends each new one, as a queue such as Kueue does.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { json } from 'node:stream/consumers';
import { afterAll, test } from 'vitest';
import { JOBS } from '../../../src/kube/builtins.ts';
import { ref, sharedCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { again, failed, succeeded, unfinished, verdict } from '../../support/objectRuns.ts';
import { until } from '../../support/waiting.ts';
import { workloadStage } from '../../support/workloads.ts';

const WEBHOOKS = ref(
  'admissionregistration.k8s.io/v1',
  'MutatingWebhookConfiguration',
  'mutatingwebhookconfigurations',
  false,
);

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster, { writable: ['jobs'] });
const { namespace, manifest } = await workloadStage(cluster);
const jobs = `/v1/namespaces/${namespace}/jobs`;
const { spec } = manifest('CronJob', 'any', { env: { SIMULATE_SECONDS: 0 } }).spec.jobTemplate;

const cert = readFileSync(cluster.certFile);
const queue = createServer({ cert, key: readFileSync(cluster.keyFile) }, async (request, response) => {
  const { apiVersion, kind, request: review } = await json(request);
  const patch = btoa(JSON.stringify([{ op: 'add', path: '/spec/suspend', value: true }]));
  response.setHeader('content-type', 'application/json');
  response.end(
    JSON.stringify({ apiVersion, kind, response: { uid: review.uid, allowed: true, patchType: 'JSONPatch', patch } }),
  );
});
await once(queue.listen(0, '127.0.0.1'), 'listening');
await cluster.create(WEBHOOKS, {
  metadata: { name: namespace },
  webhooks: [
    {
      name: 'queue.held.test',
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      clientConfig: { url: `https://127.0.0.1:${queue.address().port}`, caBundle: cert.toString('base64') },
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
      rules: [{ apiGroups: ['batch'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['jobs'] }],
    },
  ],
});
afterAll(() => cluster.delete(WEBHOOKS, { name: namespace }).finally(() => queue.close()));
await until(
  async () =>
    (await gateway.rest('POST', `${jobs}?dryRun`, { body: { metadata: { name: 'a' }, spec } })).json.spec.suspend,
);

const put = (name, more, labels) =>
  gateway.rest('PUT', `${jobs}/${name}?wait=0`, { body: { metadata: { labels }, spec: { ...spec, ...more } } });
const held = unfinished('PENDING', 'admission holds it');

test.concurrent.for([
  ['silent', {}],
  ['unwilling', { suspend: false }],
  ['labelled', { suspend: true }, { 'kueue.x-k8s.io/queue-name': 'batch' }],
])(
  'a %s Job goes on, and succeeds once the queue has placed and resumed it',
  async ([name, more, labels], { expect }) => {
    const answer = await put(name, more, labels);
    expect(verdict(answer)).toEqual(held);
    const template = { spec: { tolerations: [{ key: 'spot', operator: 'Exists' }] } };
    await cluster.patch(JOBS, { namespace, name }, { spec: { suspend: false, template } });
    expect(verdict(await again(gateway, answer, 60))).toEqual(succeeded('It has completed.'));
  },
);

test.concurrent('so does a repeat of the write, and a get', async ({ expect }) => {
  await put('repeated');
  expect(verdict(await put('repeated'))).toEqual(held);
  expect(verdict(await gateway.rest('GET', `${jobs}/repeated?wait=0`))).toEqual(held);
});

test.concurrent('a Job that its author suspends fails', async ({ expect }) => {
  expect(verdict(await put('asked', { suspend: true }))).toEqual(failed('spec.suspend is true'));
  expect(verdict(await gateway.rest('GET', `${jobs}/asked?wait=0`))).toEqual(failed('spec.suspend is true'));
});
