// The evidence on which a "yes" is kept without a new review. principal.test.ts has what is done with it.
import { expect, onTestFinished, test } from 'vitest';
import { grantIn } from '../../../src/cluster/access/decision.ts';
import { RbacWatch } from '../../../src/cluster/access/rbacWatch.ts';
import { Connection } from '../../../src/cluster/connection/connection.ts';
import { OWN_CREDENTIAL } from '../../../src/cluster/connection/credential.ts';
import { loadClusterConfig } from '../../../src/cluster/connection/kubeconfig.ts';
import { ref, sharedCluster } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { eventually } from '../../support/waiting.ts';

const ROLES = ref('rbac.authorization.k8s.io/v1', 'ClusterRole', 'clusterroles', false);
const cluster = sharedCluster();

/** A right in a new namespace, with the binding and the role that the API server itself names for it. */
async function aRight() {
  const [user, namespace] = [await cluster.user(), await cluster.namespace()];
  const revoke = await user.grant([{ verbs: ['list'], resources: ['pods'] }], namespace);
  const { status } = await cluster.as(user.token).json({
    method: 'POST',
    path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
    body: { spec: { resourceAttributes: { verb: 'list', resource: 'pods', namespace } } },
  });
  return { namespace, revoke, grant: grantIn(status.reason) };
}

test('it vouches for a right until its binding or role changes, or its own watches go silent', async () => {
  const rights = await Promise.all([aRight(), aRight(), aRight()]);
  const [unbound, emptied, untouched] = rights;
  const proxy = await faultProxy(cluster);
  const connection = new Connection(loadClusterConfig({ kubeconfig: proxy.kubeconfig }));
  const watch = new RbacWatch(connection.as(OWN_CREDENTIAL));
  const asking = setInterval(() => watch.keepRunning(), 100);
  onTestFinished(() => {
    clearInterval(asking);
    return connection.close();
  });
  let reviewedAt = 0;
  const vouched = () => rights.map(({ grant }) => watch.isUnchanged(grant, reviewedAt));
  await eventually(() => {
    reviewedAt = performance.now();
    expect(vouched()).toEqual([true, true, true]);
  });

  await unbound.revoke();
  await cluster.patch(ROLES, { name: emptied.grant.role.split('/').at(-1) }, { rules: [] });
  await eventually(() => expect(vouched()).toEqual([false, false, true]));
  expect([unbound, untouched].map(({ namespace }) => watch.sawChangeIn(namespace, reviewedAt))).toEqual([true, false]);

  for (const call of proxy.watches()) call.silence();
  proxy.intercept = (call) => void (call.watch && call.silence());
  await eventually(() => expect(vouched()).toEqual([false, false, false]));
});
