// The cache drops managedFields. Each way to read them is an error there, and works live.
import { expect, test } from 'vitest';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aGitJob } from '../../support/objects.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace();
const [{ manager }] = (await cluster.create(GITJOBS, aGitJob(namespace, 'site'))).metadata.managedFields;
const gateway = await gatewayOn(cluster);
const gitJobs = `/v1/namespaces/${namespace}/gitjobs`;

test.each([
  ['where.metadata.managedFields.time.gt=2001-01-01&fields=name', { name: 'site' }],
  [`fieldSelector=metadata.managedFields[0].manager=${manager}&fields=name`, { name: 'site' }],
  ['orderBy=metadata.managedFields.time&fields=name', { name: 'site' }],
  ['groupBy=metadata.managedFields.manager', { value: manager, count: 1 }],
  ['fields=metadata.managedFields.manager', { metadata: { managedFields: [{ manager }] } }],
])('%s', async (query, row) => {
  const { status, json } = await gateway.rest('GET', `${gitJobs}?${query}`);
  expect([status, json.detail]).toEqual([400, expect.stringContaining('Ask with live')]);
  expect((await gateway.rest('GET', `${gitJobs}?${query}&live`)).json.items).toEqual([row]);
});

test.each([
  ['metadata { managedFields { manager } }', { metadata: { managedFields: [{ manager }] } }],
  ['raw(path: "metadata.managedFields[0].manager")', { raw: manager }],
])('%s', async (selection, item) => {
  const query = (live) => `{ gitJobs(namespace: "${namespace}", live: ${live}) { items { ${selection} } } }`;
  for (const _time of [1, 2, 3]) expect((await gateway.graphql(query(false))).codes).toEqual(['BAD_USER_INPUT']);
  expect((await gateway.data(query(true))).gitJobs.items).toEqual([item]);
});

test('a whole object is the same live as from the cache', async () => {
  const [cached, live] = await Promise.all(
    ['', '?live'].map((query) => gateway.rest('GET', `${gitJobs}/site${query}`)),
  );
  expect(live.json).toEqual(cached.json);
});
