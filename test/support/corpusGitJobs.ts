// What must hold on every cluster, whichever of Rancher's GitJob CRDs it has.
import { expect, test } from 'vitest';
import { NODES } from '../../src/kube/builtins.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { expectCommittedSchemaIn } from './committedSchema.ts';
import { corpusFolder, corpusObjects, corpusText } from './corpus.ts';
import { sampleOf } from './sampleOf.ts';
import { createTyped, expectEveryValue } from './selectAll.ts';

export const [{ object: V1BETA1_CRD }] = corpusObjects('gitjob', 'crds', 'gitjob-v1beta1-fleet-v0.3.0.yaml');

/** A GitJob with a value at every path of the v1beta1 CRD. */
function fullGitJob(name) {
  const { spec, status } = sampleOf(V1BETA1_CRD.spec.validation.openAPIV3Schema);
  spec.git.repo = 'https://git.example/site';
  return { apiVersion: 'gitjob.cattle.io/v1', kind: 'GitJob', metadata: { namespace: 'default', name }, spec, status };
}

export function smallGitJob(name, { git, container, podMetadata } = {}) {
  const containers = [{ name: 'main', image: 'alpine', ...container }];
  return {
    apiVersion: 'gitjob.cattle.io/v1',
    kind: 'GitJob',
    metadata: { namespace: 'default', name },
    spec: {
      git: { repo: 'https://git.example/site', ...git },
      jobSpec: { template: { ...(podMetadata && { metadata: podMetadata }), spec: { containers } } },
    },
  };
}

const EXAMPLES = corpusFolder('gitjob', 'examples').flatMap((tag) =>
  corpusFolder('gitjob', 'examples', tag).flatMap((file) =>
    corpusObjects('gitjob', 'examples', tag, file)
      .filter(({ object }) => object.kind === 'GitJob')
      .map(({ object, text }) => [`${tag}/${file}`, object, text]),
  ),
);

/** `context` gives the cluster, a gateway on it and what `introspect` said. */
export function testGitJobs(context) {
  test('whatever validates against schema.graphql validates here', () => {
    expectCommittedSchemaIn(context().served.schema);
  });

  test.each(EXAMPLES)("Rancher's %s applies, or its obsolete field is named", async (_, manifest, text) => {
    const { cluster, gateway, served } = context();
    const key = { namespace: 'default', name: manifest.metadata.name };
    const answer = await gateway.rest('PUT', `/v1/namespaces/default/gitjobs/${key.name}`, {
      body: text,
      headers: { 'content-type': 'application/yaml' },
    });
    if (manifest.spec.git.github) {
      expect([answer.status, answer.json.causes.map(({ field }) => field)]).toEqual([422, ['spec.git.github']]);
      return;
    }
    expect(answer.status, answer.text).toBeLessThan(300);
    const stored = await cluster.get(GITJOBS, key);
    expect(stored).toMatchObject(manifest);
    await expectEveryValue(gateway, served, stored);
  });

  test('a quantity or a port works as a number and as text', async () => {
    const { gateway, served } = context();
    const container = {
      resources: { limits: { cpu: 1, memory: '2Gi' }, requests: { cpu: 0.5 } },
      livenessProbe: { tcpSocket: { port: 8080 } },
    };
    const { data, errors } = await createTyped(gateway, served, smallGitJob('numbers', { container }));
    expect(errors).toBeUndefined();
    const [{ resources, livenessProbe }] = data.it.raw.spec.jobSpec.template.spec.containers;
    const values = [
      resources.limits.cpu,
      resources.limits.memory,
      resources.requests.cpu,
      livenessProbe.tcpSocket.port,
    ];
    expect(values.map(String)).toEqual(['1', '2Gi', '0.5', '8080']);
  });

  test('a trigger raises forceUpdateGeneration', async () => {
    const { cluster, gateway, served } = context();
    await createTyped(gateway, served, smallGitJob('triggered'));
    const { run } = await gateway.data(
      'mutation { run: triggerGitJob(namespace: "default", name: "triggered") { phase generation } }',
    );
    const { metadata, spec } = await cluster.get(GITJOBS, { namespace: 'default', name: 'triggered' });
    expect(spec.forceUpdateGeneration).toBe(1);
    expect(run).toEqual({ phase: 'PENDING', generation: metadata.generation });
  });
}

/** Writes all of the v1beta1 CRD's spec, and reads that and all of its status. */
export function testEveryPath(context) {
  test.each(['branch', 'revision'])('every path of the v1beta1 CRD is written and read, without %s', async (other) => {
    const { cluster, gateway, served } = context();
    const { status, ...manifest } = fullGitJob(`no-${other}`);
    // A GitJob cannot have both.
    delete manifest.spec.git[other];
    expect((await createTyped(gateway, served, manifest)).errors).toBeUndefined();
    expect((await cluster.get(GITJOBS, manifest.metadata)).spec).toEqual(manifest.spec);
    const stored = await cluster.patch(GITJOBS, manifest.metadata, { status }, 'status');
    expect(stored.status).toEqual(status);
    await expectEveryValue(gateway, served, stored);
  });
}

export function testNodes(context) {
  test.each(['eks-1.29.yaml', 'gke-1.11.yaml'])('the Node of %s comes back as stored', async (file) => {
    const { cluster, gateway, served } = context();
    const [{ object: node }] = corpusObjects('node', file);
    const { resourceVersion: _, ...metadata } = node.metadata;
    const stored = await cluster.create(NODES, { ...node, metadata });
    expect(stored.status.images).toEqual(node.status.images);
    await expectEveryValue(gateway, served, stored);
  });

  test('every path of nodestatus.json can be selected', async () => {
    const { cluster, gateway, served } = context();
    const { definitions } = JSON.parse(corpusText('node', '_definitions.json'));
    const resolve = (reference) => definitions[reference.split('/').at(-1)];
    const status = sampleOf(JSON.parse(corpusText('node', 'nodestatus.json')), resolve);
    const stored = await cluster.create(NODES, { metadata: { name: 'every-path' }, status });
    expect(stored.status).toEqual(status);
    await expectEveryValue(gateway, served, stored);
  });
}
