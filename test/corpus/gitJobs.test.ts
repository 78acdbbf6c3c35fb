import { beforeAll, describe, expect, test } from 'vitest';
import { pause } from '../../src/base/backoff.ts';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { CRDS } from '../../src/kube/builtins.ts';
import { gitJobCrd } from '../../src/plugins/gitjob/crd.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { ownCluster } from '../support/cluster.ts';
import { corpusPath } from '../support/corpus.ts';
import { smallGitJob, testEveryPath, testGitJobs, testNodes } from '../support/corpusGitJobs.ts';
import { gatewayOn } from '../support/gateway.ts';
import { sampleOf } from '../support/sampleOf.ts';
import { asTyped, createTyped, introspect } from '../support/selectAll.ts';

const cluster = await ownCluster({ controllerManager: false, gitJobs: false });
const gateway = await gatewayOn(cluster);
let served = await introspect(gateway);
const context = () => ({ cluster, gateway, served });
const CRD = { metadata: { name: 'gitjobs.gitjob.cattle.io' } };

/** One gateway lives through all of the CRDs. */
function withCrd(install) {
  const loads = () => gateway.logs.filter(({ msg }) => msg === 'schema loaded').length;
  const codes = async () => (await gateway.graphql('{ gitJobs { totalCount } }')).codes;
  beforeAll(async () => {
    const before = loads();
    await install();
    await installCrd(cluster.client, CRD);
    while (loads() === before || (await codes()).length > 0) await pause(50);
    served = await introspect(gateway);
    return async () => {
      const installed = loads();
      await cluster.delete(CRDS, CRD.metadata);
      while (loads() === installed || (await cluster.get(CRDS, CRD.metadata))) await pause(50);
    };
  });
}

const fromFile = (file) => () =>
  cluster.kubectl(['create', '--validate=false', '-f', corpusPath('gitjob', 'crds', file)]);

describe('with no GitJob CRD', () => testNodes(context));

describe('with our own CRD', () => {
  withCrd(() => installCrd(cluster.client, gitJobCrd()));
  testGitJobs(context);
  testEveryPath(context);
});

const SECRET = ['spec.git.secret', { git: { secret: 'hook' } }];
const ON_TAG = ['spec.git.onTag', { git: { onTag: '>1' } }];
const LABELS = ['spec.jobSpec.template.metadata.labels', { podMetadata: { labels: { team: 'web' } } }];

describe.each([
  ['gitjob-v1-first-fleet-v0.3.6.yaml', { drops: [SECRET, ON_TAG], keeps: [LABELS] }],
  ['gitjob-v1-last-shipped-fleet-v0.9.18.yaml', { drops: [SECRET], keeps: [ON_TAG, LABELS] }],
  ['gitjob-v1-last-kubebuilder-gitjob-master.yaml', { drops: [SECRET, LABELS], keeps: [ON_TAG] }],
])('with %s', (file, { drops, keeps }) => {
  withCrd(fromFile(file));
  testGitJobs(context);

  test.each(drops)('%s, which it would drop, is refused by name', async (field, parts) => {
    const manifest = smallGitJob('dropped', parts);
    const { errors } = await createTyped(gateway, served, manifest);
    expect(errors[0].extensions).toMatchObject({ code: 'BAD_USER_INPUT', causes: [{ field }] });
    expect(await cluster.get(GITJOBS, manifest.metadata)).toBeUndefined();
  });

  test.each(keeps)('%s is stored', async (_, parts) => {
    const manifest = smallGitJob('kept', parts);
    expect((await createTyped(gateway, served, manifest, { verb: 'apply' })).errors).toBeUndefined();
    expect(await cluster.get(GITJOBS, manifest.metadata)).toMatchObject(manifest);
  });

  test('every path of its own schema has a typed field', async () => {
    const { spec } = await cluster.get(CRDS, CRD.metadata);
    const sample = sampleOf(spec.versions[0].schema.openAPIV3Schema);
    const typed = asTyped(sample.spec, served.schema.getType('GitJobSpecInput'));
    expect(typed).toEqual(sample.spec);
    expect(asTyped(sample.status, served.schema.getType('GitJobStatus'))).toMatchObject(sample.status);
  });
});

test("NOT_INSTALLED points to Fleet's own kind where the cluster has it", async () => {
  await fromFile('gitrepo-fleet-v0.16.1.yaml')();
  const message = async () => (await gateway.graphql('{ gitJobs { totalCount } }')).errors?.[0].message;
  await expect.poll(message).toContain('--resources gitrepos.fleet.cattle.io');
});
