// One application's life as a set, from the real Helm and Kustomize, with real containers.
import { expect, test } from 'vitest';
import { failed, succeeded, verdict } from '../support/objectRuns.ts';
import { actionsIn, CONFIG_MAPS, kustomized, renderWeb, setClient } from '../support/sets.ts';
import { eventually } from '../support/waiting.ts';
import { BUSYBOX } from './support/images.ts';
import { realNode } from './support/node.ts';

const { cluster, gateway, pods } = await realNode();
const namespace = await cluster.namespace('sets');
const set = setClient(gateway, namespace);
const QUERY = 'prune&wait=240&settle=2';

const render = (values) => renderWeb(namespace, { image: BUSYBOX, ...values });
const greeting = async () => (await cluster.get(CONFIG_MAPS, { namespace, name: 'web' })).data.GREETING;

test('an application is installed, upgraded, held back by a migration, failed by a late crash, and removed', {
  timeout: 600_000,
}, async () => {
  expect(verdict(await set.put(await render({ legacy: true }), QUERY))).toEqual(succeeded());
  const [first] = await pods(namespace, 'web');
  expect(first.status.containerStatuses[0].ready).toBe(true);

  const upgraded = await set.put(
    await kustomized(cluster, await render({ greeting: 'two' }), { commonAnnotations: { release: '2' } }),
    QUERY,
  );
  expect([verdict(upgraded), actionsIn(upgraded)]).toMatchObject([
    succeeded(),
    { migrate: 'REPLACE', web: 'UPDATE', legacy: 'PRUNE' },
  ]);
  const running = (await pods(namespace, 'web')).filter(({ metadata }) => !metadata.deletionTimestamp);
  expect(running).toMatchObject([{ metadata: { annotations: { release: '2' } }, status: { phase: 'Running' } }]);

  const held = await set.put(await render({ greeting: 'three', migrate: 'echo no such column; exit 3' }), QUERY);
  expect([verdict(held), await greeting()]).toEqual([failed('/migrate: '), 'two']);
  expect((await gateway.rest('GET', `${held.headers.get('location')}/logs`)).text).toBe('no such column\n');

  const crashing = await set.put(
    await render({ serve: 'sleep 2; exit 1', deadline: 10, migrate: '' }),
    'prune&wait=240',
  );
  expect([verdict(crashing), actionsIn(crashing, 'phase').migrate]).toEqual([failed('deployments.apps'), 'PENDING']);

  expect(verdict(await set.delete('wait=120'))).toEqual(succeeded());
  await eventually(async () => expect(await pods(namespace)).toEqual([]));
  expect(await cluster.list(CONFIG_MAPS, { namespace, fieldSelector: 'metadata.name!=kube-root-ca.crt' })).toEqual([]);
});
