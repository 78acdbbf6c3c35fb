import { describe, expect, test } from 'vitest';
import { JOBS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { runIn, superseded, verdict } from '../../support/objectRuns.ts';
import { CONFIGMAPS, DEPLOYMENTS, deploymentSpec, gitJobSpec, jobSpec } from '../../support/sampleObjects.ts';
import { writableGateway, writers } from '../../support/writers.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('keys', { frozen: true });
const [gateway, replica] = [await writableGateway(cluster), await writableGateway(cluster)];
const named = async (kind, prefix) =>
  (await cluster.list(kind, { namespace })).filter(({ metadata }) => metadata.name.startsWith(prefix));
const post = (to, resource, body, key) =>
  to.rest('POST', `/v1/namespaces/${namespace}/${resource}?wait=0`, {
    body,
    headers: key && { 'idempotency-key': key },
  });

describe.each(['REST', 'GraphQL'])('%s', (name) => {
  const [api, other] = [writers(gateway, namespace)[name], writers(replica, namespace)[name]];

  test('requests with one key, at once on two replicas, create one object and all answer for it', async () => {
    const [generateName, options] = [unique('once'), { idempotencyKey: unique('key') }];
    const manifest = { metadata: { generateName }, spec: jobSpec() };
    const answers = await Promise.all([api, other, api, other].map((each) => each.create('Job', manifest, options)));
    const reordered = { spec: { template: jobSpec().template, suspend: true }, metadata: { generateName } };
    answers.push(await writers(replica, namespace).REST.create('Job', reordered, options));
    const jobs = await named(JOBS, generateName);
    expect(jobs).toHaveLength(1);
    for (const { object, text } of answers) expect(object?.metadata.uid, text).toBe(jobs[0].metadata.uid);
    await api.create('Job', manifest, { idempotencyKey: unique('key') });
    expect(await named(JOBS, generateName)).toHaveLength(2);
  });

  test('a key outlasts an apply, is refused with another body, and is not copied with an export', async () => {
    const [metadata, options] = [{ name: unique('kept') }, { idempotencyKey: unique('key') }];
    const { object } = await api.create('ConfigMap', { metadata, data: { a: '1' } }, options);
    await api.apply('ConfigMap', { metadata, data: { b: '2' } });
    expect((await other.create('ConfigMap', { metadata, data: { a: '1' } }, options)).object.data).toEqual({ b: '2' });
    const elsewhere = { name: `${metadata.name}-2` };
    for (const manifest of [
      { metadata, data: { a: '2' } },
      { metadata: elsewhere, data: { a: '1' } },
    ])
      expect(await api.create('ConfigMap', manifest, options)).toMatchObject({ fields: ['idempotencyKey'] });
    expect(await named(CONFIGMAPS, metadata.name)).toHaveLength(1);
    expect((await api.create('ConfigMap', { metadata }, { idempotencyKey: 'other' })).code).toBe('ALREADY_EXISTS');
    const copy = await api.create('ConfigMap', { ...object, metadata: { ...object.metadata, ...elsewhere } });
    expect(copy.object.metadata.annotations).toBeUndefined();
  });
});

test('a repeat has the run of the first request, which a later write supersedes', async () => {
  const [manifest, key] = [{ metadata: { generateName: 'web-' }, spec: deploymentSpec() }, unique('key')];
  const first = await post(gateway, 'deployments.apps', manifest, key);
  const repeat = () => post(replica, 'deployments.apps', manifest, key);
  expect(runIn(await repeat()).id).toBe(runIn(first).id);
  const [{ metadata }] = await named(DEPLOYMENTS, 'web-');
  await cluster.patch(DEPLOYMENTS, metadata, { spec: deploymentSpec({ image: 'other' }) });
  expect(verdict(await repeat())).toEqual(superseded('spec.template'));
});

test('a repeat counts a status that came since the first request', async () => {
  const [manifest, key] = [{ metadata: { generateName: 'since-' }, spec: jobSpec() }, unique('key')];
  const send = (to) =>
    to.rest('POST', `/v1/namespaces/${namespace}/jobs?wait=0&for=condition=Checked`, {
      body: manifest,
      headers: { 'idempotency-key': key },
    });
  const first = await send(gateway);
  const [{ metadata }] = await named(JOBS, 'since-');
  await cluster.patch(JOBS, metadata, { status: { conditions: [{ type: 'Checked', status: 'True' }] } }, 'status');
  expect(runIn(await send(replica))).toMatchObject({ id: runIn(first).id, phase: 'SUCCEEDED' });
});

test("a repeat has a GitJob's first run, also after a trigger", async () => {
  const [manifest, key] = [{ metadata: { name: unique('site') }, spec: gitJobSpec() }, unique('key')];
  const first = await post(gateway, 'gitjobs', manifest, key);
  await gateway.rest('POST', `/v1/namespaces/${namespace}/gitjobs/${manifest.metadata.name}/trigger`);
  expect(runIn(await post(replica, 'gitjobs', manifest, key))).toMatchObject({ id: runIn(first).id, generation: 1 });
});

test('generateName with a wait needs a key', async () => {
  const metadata = { namespace, generateName: 'unkeyed-' };
  const { json } = await post(gateway, 'jobs', { metadata, spec: jobSpec() });
  expect(json).toMatchObject({ status: 400, detail: expect.stringContaining('Idempotency-Key') });
  const { errors } = await gateway.graphql(
    `mutation($job: JobInput!, $gitJob: GitJobInput!) {
      createJob(input: $job) { _run(waitSeconds: 1) { phase } }
      createGitJob(input: $gitJob) { run(waitSeconds: 1) { phase } }
    }`,
    { job: { metadata, spec: jobSpec() }, gitJob: { metadata, spec: gitJobSpec() } },
  );
  expect(errors.map(({ extensions }) => extensions.causes[0].field)).toEqual(['idempotencyKey', 'idempotencyKey']);
  expect([await named(JOBS, 'unkeyed-'), await named(GITJOBS, 'unkeyed-')]).toEqual([[], []]);
});
