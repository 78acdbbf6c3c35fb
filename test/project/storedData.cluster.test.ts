// What a release stored and handed out must keep opening. Each file in released/ was recorded from that commit's own
// gateway and controller on its demo cluster, whose name is "prod". `clusters` marks what a gateway with --clusters gave.
// Fleet's GitRepo and the Job of Rancher's controller were made by hand.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { JOBS, NODES } from '../../src/kube/builtins.ts';
import { GIT_REPOS } from '../../src/plugins/fleet/types.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { kubeconfigOf } from '../../src/sandbox/kubeconfig.ts';
import { ownCluster, unique } from '../support/cluster.ts';
import { crdOf } from '../support/crds.ts';
import { gatewayOn } from '../support/gateway.ts';
import { restore } from '../support/restore.ts';
import { installWorkloadFreeze } from '../support/workloadFreeze.ts';

const releases = readdirSync('test/project/released').map((file) => ({
  file,
  ...JSON.parse(readFileSync(`test/project/released/${file}`, 'utf8')),
}));

const cluster = await ownCluster();
await installWorkloadFreeze(cluster.client);
const gitRepos = crdOf({ ...GIT_REPOS, schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } });
gitRepos.spec.versions[0].name = GIT_REPOS.version;
const crds = releases.flatMap((release) => release.crds ?? []);
await Promise.all([gitRepos, ...crds].map((crd) => installCrd(cluster.client, crd)));

const kubeconfig = join(cluster.folder, 'prod.kubeconfig');
const server = { server: cluster.server, 'certificate-authority': cluster.certFile };
writeFileSync(kubeconfig, kubeconfigOf({ prod: { cluster: server, user: { token: cluster.tokens.admin } } }));
const builtIn = ['deployments.apps', 'replicasets.apps', 'cronjobs.batch', 'configmaps', 'secrets'];
const resources = [...builtIn, ...crds.map(({ metadata }) => metadata.name)];
const options = { kubeconfig, resources, writable: resources };
const [alone, inFleet] = await Promise.all([
  gatewayOn(cluster, options),
  gatewayOn(cluster, { ...options, clusters: ['all'] }),
]);
const gatewayFor = ({ clusters }) => (clusters ? inFleet : alone);

describe.each(releases)('$file', ({ gitJobs, scenes = [], pendingKey, nodes, cursors }) => {
  test.each(gitJobs)('the runs, run ids and key of $object.metadata.name', async (recorded) => {
    const gateway = gatewayFor(recorded);
    const { namespace, idOf } = await restore(cluster, [recorded.object]);
    const { name, generation: last } = recorded.object.metadata;
    const path = `/v1/namespaces/${namespace}/gitjobs/${name}`;
    // The Jobs are not restored, and a run names its Job only while that exists.
    const runs = recorded.runs.map((run) => ({ ...run, jobName: null }));
    const outcomes = runs.map(({ id: _, ...outcome }) => outcome);
    await expect.poll(async () => (await gateway.rest('GET', `${path}/runs`)).json.items).toMatchObject(outcomes);
    for (const { id, ...outcome } of runs) {
      expect((await gateway.rest('GET', `${path}/runs/${idOf(id)}`)).json).toMatchObject(outcome);
      const { gitJobRun } = await gateway.data('query($id: ID!) { gitJobRun(id: $id) { phase } }', { id: idOf(id) });
      expect(gitJobRun.phase).toBe(outcome.phase);
    }

    const repeat = (body) =>
      gateway.rest('POST', `${path}/trigger`, { body, headers: { 'idempotency-key': recorded.key } });
    const { generation, phase } = recorded.runs.find(({ id }) => id === recorded.keyedRun);
    expect((await repeat(recorded.body)).json).toMatchObject({ generation, phase });
    expect((await repeat({ env: { OTHER: 'body' } })).status).toBe(422);
    expect((await cluster.get(GITJOBS, { namespace, name })).metadata.generation).toBe(last);
  });

  for (const scene of scenes) {
    test(`the run ids and keys of ${scene.about}${scene.clusters ? ', with its cluster' : ''}`, async () => {
      const gateway = gatewayFor(scene);
      const { namespace, idOf, versions } = await restore(cluster, scene.objects);
      const path = scene.path.replace(/(?<=\/namespaces\/)[^/]+/, namespace);
      const before = await versions();
      for (const { what, id, key, phase, generation } of scene.runs) {
        const read = async () => (await gateway.rest('GET', `${path}/runs/${idOf(id)}`)).json;
        await expect.poll(read, { message: what }).toMatchObject({ phase, generation });
        if (!key) continue;
        const repeated = await gateway.rest('POST', `${path}/trigger`, { headers: { 'idempotency-key': key } });
        expect(repeated.json, what).toMatchObject({ phase, generation });
      }
      expect(await versions()).toEqual(before);
    });
  }

  if (pendingKey) {
    test("a repeat of a CronJob's half-finished trigger creates the Job that was promised", async () => {
      const { namespace } = await restore(cluster, [pendingKey.object]);
      const { name, annotations } = pendingKey.object.metadata;
      const path = `/v1/namespaces/${namespace}/cronjobs.batch/${name}/trigger`;
      for (const _ of [1, 2])
        expect((await alone.rest('POST', path, { headers: { 'idempotency-key': pendingKey.key } })).status).toBe(202);
      const promised = JSON.parse(annotations['kubegate.dev/keys']).entries[0].run.token;
      expect(await cluster.list(JOBS, { namespace })).toMatchObject([{ metadata: { name: promised } }]);
    });
  }

  describe('its cursors', () => {
    const release = unique('release');
    beforeAll(async () => {
      for (const { metadata, status } of nodes) {
        await cluster.create(NODES, { metadata: { ...metadata, labels: { ...metadata.labels, release } }, status });
      }
    });
    afterAll(() => Promise.all(nodes.map(({ metadata }) => cluster.delete(NODES, metadata))));

    test.each(cursors)('$query goes on where it stopped (%#)', async (cursor) => {
      const { query, after, items } = cursor;
      const path = `/v1/nodes?labelSelector=release=${release}&${query}&after=${after}`;
      await expect.poll(async () => (await gatewayFor(cursor).rest('GET', path)).json).toMatchObject({ items });
    });
  });
});
