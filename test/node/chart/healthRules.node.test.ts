import { expect, test } from 'vitest';
import { PODS } from '../../../src/kube/builtins.ts';
import { clientOf } from '../../support/gateway.ts';
import { CONFIGMAPS } from '../../support/sampleObjects.ts';
import { eventually } from '../../support/waiting.ts';
import { realNode } from '../support/node.ts';
import { installChart } from '../support/release.ts';

const { cluster, pods } = await realNode();
const namespace = await cluster.namespace('rules');

function install(wanted) {
  const healthRules = [{ apiVersion: 'v1', kind: 'ConfigMap', current: `data.state == '${wanted}'` }];
  return installChart(cluster, namespace, { gateway: { replicas: 1, kinds: ['configmaps'], healthRules } });
}

test('an upgrade of gateway.healthRules reaches the running pod', async () => {
  await cluster.create(CONFIGMAPS, { metadata: { namespace, name: 'light' }, data: { state: 'green' } });
  const gateway = clientOf(await install('blue'), cluster.tokens.admin);
  const health = async () =>
    (await gateway.data(`{ configMap(namespace: "${namespace}", name: "light") { _health } }`)).configMap._health;
  expect(await health()).toBe('PROGRESSING');
  const [{ metadata }] = await pods(namespace);

  await install('green');
  // The kubelet renews a pod's files about once a minute, or when the pod changes.
  await cluster.patch(PODS, metadata, { metadata: { annotations: { renew: 'now' } } });
  await eventually(async () => expect(await health()).toBe('READY'));
  expect(await pods(namespace)).toMatchObject([
    { metadata: { uid: metadata.uid }, status: { containerStatuses: [{ restartCount: 0 }] } },
  ]);
});
