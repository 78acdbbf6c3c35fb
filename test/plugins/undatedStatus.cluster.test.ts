// A kind that runs once. No controller runs: each test writes the statuses.
import { expect, test } from 'vitest';
import { sharedCluster } from '../support/cluster.ts';
import { text } from '../support/crds.ts';
import { gatewayOn } from '../support/gateway.ts';
import { customKind, succeeded, verdict } from '../support/objectRuns.ts';
import { setClient } from '../support/sets.ts';

const cluster = sharedCluster();
const BACKUPS = await customKind(cluster, {
  group: 'velero.io',
  kind: 'Backup',
  spec: { storageLocation: text },
  status: { phase: text },
});
const kinds = [BACKUPS.resource, 'configmaps'];
const gateway = await gatewayOn(cluster, { resources: kinds, writable: kinds });

const alone = (namespace, body, query) =>
  gateway.rest('PUT', `/v1/namespaces/${namespace}/${BACKUPS.resource}/db?${query}`, { body });
const inSet = (namespace, body, query) => setClient(gateway, namespace).put([body], query);

test.for([
  ['alone', alone],
  ['in a set', inSet],
])('a wait for a new spec of a running Backup is refused, and changes nothing: %s', async ([, send]) => {
  const key = { namespace: await cluster.namespace(), name: 'db' };
  const put = (storageLocation, query = '') =>
    send(
      key.namespace,
      { apiVersion: 'velero.io/v1', kind: 'Backup', metadata: key, spec: { storageLocation } },
      query,
    );
  await put('east');
  const running = await cluster.patch(BACKUPS, key, { status: { phase: 'InProgress' } }, 'status');

  const refused = await put('west', 'wait=60');
  expect([refused.json.code, refused.text]).toEqual(['BAD_USER_INPUT', expect.stringContaining('runs only once')]);
  expect(await cluster.get(BACKUPS, key)).toEqual(running);

  await cluster.patch(BACKUPS, key, { status: { phase: 'Completed' } }, 'status');
  expect(verdict(await put('east', 'wait=60'))).toEqual(succeeded());
});
