// What released versions really stored and handed out must keep opening. scripts/compatibility/recordFixtures.ts
// recorded it. The API server chooses uids, so the recorded uid and namespace are replaced wherever they occur.
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { NODES } from '../../src/kube/builtins.ts';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { sharedCluster, unique } from '../support/cluster.ts';
import { gatewayOn } from '../support/gateway.ts';

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster);

/** Brings a recorded GitJob back, at its recorded generation. */
async function restore({ metadata, spec, status }) {
  const key = { namespace: await cluster.namespace('released'), name: metadata.name };
  const { uid } = (await cluster.create(GITJOBS, { metadata: key, spec: { ...spec, forceUpdateGeneration: 0 } }))
    .metadata;
  for (let count = 1; count < metadata.generation; count++) {
    await cluster.patch(GITJOBS, key, { spec: { forceUpdateGeneration: count } });
  }
  const moved = (text) => text.replaceAll(metadata.uid, uid).replace(`"${metadata.namespace}"`, `"${key.namespace}"`);
  await cluster.patch(GITJOBS, key, {
    metadata: { annotations: JSON.parse(moved(JSON.stringify(metadata.annotations))) },
  });
  await cluster.patch(GITJOBS, key, { status }, 'status');
  const idOf = (id) => Buffer.from(moved(Buffer.from(id, 'base64url').toString())).toString('base64url');
  return { key, idOf, path: `/v1/namespaces/${key.namespace}/gitjobs/${key.name}` };
}

describe.each(readdirSync('test/project/released'))('%s', (file) => {
  const { gitJobs, nodes, cursors } = JSON.parse(readFileSync(`test/project/released/${file}`, 'utf8'));

  test.each(gitJobs)('the runs, run ids and key of $object.metadata.name', async (recorded) => {
    const { key, idOf, path } = await restore(recorded.object);
    // The Jobs are not restored, and a run names its Job only while that exists.
    const runs = recorded.runs.map((run) => ({ ...run, jobName: null }));
    const outcomes = runs.map(({ id: _, ...outcome }) => outcome);
    await expect.poll(async () => (await gateway.rest('GET', `${path}/runs`)).json.items).toMatchObject(outcomes);
    for (const { id, ...outcome } of runs) {
      expect((await gateway.rest('GET', `${path}/runs/${idOf(id)}`)).json).toMatchObject(outcome);
      const { gitJobRun } = await gateway.data('query($id: ID!) { gitJobRun(id: $id) { phase } }', { id: idOf(id) });
      expect(gitJobRun.phase).toBe(outcome.phase);
    }

    const repeated = await gateway.rest('POST', `${path}/trigger`, { headers: { 'idempotency-key': recorded.key } });
    const { generation, phase } = recorded.runs.find(({ id }) => id === recorded.keyedRun);
    expect(repeated.json).toMatchObject({ generation, phase });
    expect((await cluster.get(GITJOBS, key)).metadata.generation).toBe(recorded.object.metadata.generation);
  });

  describe('its cursors', () => {
    const release = unique('release');
    beforeAll(async () => {
      for (const { metadata, status } of nodes) {
        await cluster.create(NODES, { metadata: { ...metadata, labels: { ...metadata.labels, release } }, status });
      }
    });
    afterAll(() => Promise.all(nodes.map(({ metadata }) => cluster.delete(NODES, metadata))));

    test.each(cursors)('$query goes on where it stopped', async ({ query, after, items }) => {
      const path = `/v1/nodes?labelSelector=release=${release}&${query}&after=${after}`;
      await expect.poll(async () => (await gateway.rest('GET', path)).json).toMatchObject({ items });
    });
  });
});
