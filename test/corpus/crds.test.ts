import { describe, expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { CRDS } from '../../src/kube/builtins.ts';
import { resourceName } from '../../src/kube/object.ts';
import { isEstablished } from '../../src/model/crd.ts';
import { ownCluster } from '../support/cluster.ts';
import { corpusFolder, corpusObjects, corpusPath } from '../support/corpus.ts';
import { expectColumns } from '../support/crds.ts';
import { derive, expectNothingLost, sourceOf } from '../support/derived.ts';
import { gatewayOn } from '../support/gateway.ts';
import { sampleOf } from '../support/sampleOf.ts';
import { contentOf, createTyped, expectEveryValue, introspect } from '../support/selectAll.ts';

const projects = corpusFolder('crds').filter((name) => !name.includes('.'));
const files = (name) => projects.flatMap((project) => ['-f', corpusPath('crds', project, name)]);
const examples = projects
  .flatMap((project) => corpusObjects('crds', project, 'examples.yaml'))
  .map(({ object, text }) => [`${object.apiVersion} ${object.kind} ${object.metadata.name}`, object, text]);

const cluster = await ownCluster({ controllerManager: false, gitJobs: false });
const create = async (name) =>
  (await cluster.kubectl(['create', '--validate=false', '-o', 'name', ...files(name)])).trim().split('\n');
const installed = await create('crds.yaml');
const crds = await cluster.list(CRDS);
for (const crd of crds.filter((each) => !isEstablished(each))) await installCrd(cluster.client, crd);
const created = await create('examples.yaml');

const gateway = await gatewayOn(cluster, { resources: ['all'], writable: ['all'] });
const served = await introspect(gateway);

test('every CRD is served, with no warning', () => {
  const names = served.resources.map((each) => `customresourcedefinition.apiextensions.k8s.io/${resourceName(each)}`);
  expect(names).toEqual(expect.arrayContaining(installed));
  expect(served.resources.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect(examples).toHaveLength(created.length);
});

test('every property path of every CRD, used by an example or not, can be read and written', async () => {
  const sources = (await cluster.list(CRDS)).map(sourceOf);
  const derived = await derive(sources);
  for (const { group, version, kind, document } of sources) {
    const identity = { apiVersion: `${group}/${version}`, kind, metadata: { name: 'sample' } };
    await expectNothingLost(derived, { ...sampleOf(document.schema), ...identity });
  }
});

describe.each(examples)('%s', async (_, manifest, text) => {
  const kind = served.kindOf(manifest);
  const key = { name: manifest.metadata.name, namespace: kind.namespaced ? 'default' : undefined };
  const byKubectl = await cluster.get(kind, key);

  test('every stored value is in a typed field', () => expectEveryValue(gateway, served, byKubectl));

  test("its columns are the API server's", () => expectColumns(gateway, cluster, kind, key));

  test('its typed input stores what kubectl did', async () => {
    await cluster.delete(kind, key);
    expect((await createTyped(gateway, served, manifest)).errors).toBeUndefined();
    expect(contentOf(await cluster.get(kind, key))).toEqual(contentOf(byKubectl));
  });

  test('its YAML, through REST, stores what kubectl did', async () => {
    await cluster.delete(kind, key);
    const path = `/v1/${kind.namespaced ? 'namespaces/default/' : ''}${resourceName(kind)}`;
    const answer = await gateway.rest('POST', path, { body: text, headers: { 'content-type': 'application/yaml' } });
    expect(answer.status, answer.text).toBe(201);
    expect(contentOf(await cluster.get(kind, key))).toEqual(contentOf(byKubectl));
  });
});
