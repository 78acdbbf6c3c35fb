// Writes that pass through servers other than the API server itself: an admission webhook, and an aggregated API.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { personalProjectsApi } from '../../support/aggregatedApi.ts';
import { ownCluster, ref } from '../../support/cluster.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { DEPLOYMENTS, deploymentSpec } from '../../support/sampleObjects.ts';

const cluster = await ownCluster({ gitJobs: false, controllerManager: false });
const writes = await personalProjectsApi(cluster);
const resources = ['deployments.apps', 'projects.personal.io'];
const gateway = await gatewayOn(cluster, { resources, writable: resources });

test("a limit that a policy strips is a warning, and the policy's own warning stays text", async () => {
  const warning = 'say "no" to C:\\limits, größer <b>';
  const tls = { cert: readFileSync(cluster.certFile), key: readFileSync(cluster.keyFile) };
  const server = createServer(tls, async (request, response) => {
    const { apiVersion, kind, request: asked } = await json(request);
    const patch = btoa(
      JSON.stringify([{ op: 'remove', path: '/spec/template/spec/containers/0/resources/limits/cpu' }]),
    );
    const answer = { uid: asked.uid, allowed: true, patchType: 'JSONPatch', patch, warnings: [warning] };
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ apiVersion, kind, response: answer }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUp(() => server.close().closeAllConnections());
  await cluster.create(
    ref('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', 'mutatingwebhookconfigurations', false),
    {
      metadata: { name: 'no-cpu-limits' },
      webhooks: [
        {
          name: 'limits.policy.test',
          clientConfig: { url: `https://127.0.0.1:${server.address().port}`, caBundle: tls.cert.toString('base64') },
          rules: [{ apiGroups: ['apps'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['deployments'] }],
          sideEffects: 'None',
          admissionReviewVersions: ['v1'],
        },
      ],
    },
  );
  const spec = deploymentSpec({ resources: { limits: { cpu: '1' } } });
  const put = (query) =>
    gateway.rest('PUT', `/v1/namespaces/default/deployments.apps/web?${query}`, { body: { spec } });
  await expect
    .poll(async () => (await put('dryRun')).headers.get('warning'))
    .toContain('say \\"no\\" to C:\\\\limits, gr%C3%B6%C3%9Fer <b>"');
  expect((await put('wait=0')).json.run.warnings).toEqual([
    warning,
    expect.stringMatching(/resources\.limits: is not stored/),
  ]);
  const { spec: stored } = await cluster.get(DEPLOYMENTS, { namespace: 'default', name: 'web' });
  expect(stored.template.spec.containers[0].resources).toEqual({});
});

test('an aggregated API that ignores dryRun gets each write once, and none for a dry run', async () => {
  const list = '/v1/projects.personal.io';
  await expect.poll(async () => (await gateway.rest('GET', list)).status, { timeout: 60_000 }).toBe(200);
  for (const [method, path, body] of [
    ['POST', list, { metadata: { generateName: 'a-' } }],
    ['PUT', `${list}/a`, { owner: 'a' }],
    ['PATCH', `${list}/a`, { owner: 'b' }],
    ['DELETE', `${list}/a`],
  ]) {
    const refused = await gateway.rest(method, `${path}?dryRun`, { body });
    expect(refused.json).toMatchObject({ status: 400, causes: [{ field: 'dryRun' }] });
    const answer = await gateway.rest(method, path, { body });
    expect(answer.status, answer.text).toBeLessThan(300);
    expect(writes.splice(0)).toEqual([method === 'PUT' ? 'PATCH' : method]);
  }
});

test("an action on an aggregated API's kind is sent once, and never as a dry run", async () => {
  const touch = {
    patch: (_, token) => ({ metadata: { annotations: { token } } }),
    judge: () => ({ phase: 'SUCCEEDED' }),
  };
  const plugins = [{ group: 'personal.io', plural: 'projects', actions: { touch } }];
  const acting = await gatewayOn(cluster, { resources, writable: resources, plugins });
  const post = async (query) => (await acting.rest('POST', `/v1/projects.personal.io/mine/touch${query}`)).status;
  const earlier = writes.length;
  expect([await post('?dryRun'), await post(''), writes.slice(earlier)]).toEqual([400, 202, ['PATCH']]);
});
