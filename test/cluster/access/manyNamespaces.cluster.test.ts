/** An idle `onlyPermitted` subscription over many namespaces: few reviews, and still a prompt end to a revoked right. */

import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { describe, expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { REVIEWS_PER_SECOND } from '../../../src/cluster/access/renewalPacer.ts';
import { NAMESPACES } from '../../../src/kube/builtins.ts';
import { kubeconfigText } from '../../../src/sandbox/controlPlane.ts';
import { ownCluster, ref } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { scratchFolders } from '../../support/scratch.ts';
import { subscribe } from '../../support/subscribe.ts';
import { eventually } from '../../support/waiting.ts';

const COUNT = 150;
const RBAC = 'rbac.authorization.k8s.io';
const BINDINGS = ref(`${RBAC}/v1`, 'RoleBinding', 'rolebindings');
const ROLES = ref(`${RBAC}/v1`, 'ClusterRole', 'clusterroles', false);
const CONFIG_MAPS = ref('v1', 'ConfigMap', 'configmaps');
const namespaces = Array.from({ length: COUNT }, (_, at) => `team-${at}`);
const LAST = namespaces.at(-1);

/** An authorizer that is asked before RBAC. It has no opinion, except that it denies the namespaces in `denied`. */
const denied = new Set();
const webhook = createServer(async (request, response) => {
  const { apiVersion, kind, spec } = await json(request);
  const status = { allowed: false, denied: denied.has(spec.resourceAttributes?.namespace) };
  response.setHeader('content-type', 'application/json').end(JSON.stringify({ apiVersion, kind, status }));
});
await once(webhook.listen(0, '127.0.0.1'), 'listening');
cleanUp(() => void webhook.close().closeAllConnections());
const webhookConfig = kubeconfigText({ server: `http://127.0.0.1:${webhook.address().port}` }, {});
const webhookFlags = {
  'authorization-mode': 'Webhook,RBAC',
  'authorization-webhook-config-file': join(scratchFolders()({ config: webhookConfig }), 'config'),
  'authorization-webhook-cache-unauthorized-ttl': '1ms',
};

const bind = (cluster, namespace, user, role = 'reader') =>
  cluster.create(BINDINGS, {
    metadata: { namespace, name: user },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
    subjects: [{ kind: 'User', name: user }],
  });

/** Ada may read in every namespace, the first of them through a role of its own. Bob may in none. */
async function stage(apiServerFlags) {
  const cluster = await ownCluster({ controllerManager: false, users: ['ada', 'bob'], apiServerFlags });
  const rules = [{ apiGroups: [''], resources: ['configmaps'], verbs: ['list', 'watch'] }];
  for (const name of ['reader', 'first-reader']) await cluster.create(ROLES, { metadata: { name }, rules });
  const gate = pLimit(8);
  async function fill(namespace, at) {
    await cluster.create(NAMESPACES, { metadata: { name: namespace } });
    await cluster.create(CONFIG_MAPS, { metadata: { namespace, name: 'a' } });
    await bind(cluster, namespace, 'ada', at === 0 ? 'first-reader' : 'reader');
  }
  await Promise.all(namespaces.map((namespace, at) => gate(() => fill(namespace, at))));
  return cluster;
}

const [rbacOnly, withWebhook] = await Promise.all([stage({}), stage(webhookFlags)]);

async function front(cluster) {
  const proxy = await faultProxy(cluster);
  return {
    cluster,
    proxy,
    gateway: await gatewayOn(cluster, { kubeconfig: proxy.kubeconfig, resources: ['configmaps'] }),
  };
}
const [plain, hooked] = [await front(rbacOnly), await front(withWebhook)];

async function watching({ cluster, proxy, gateway }, user, context) {
  const token = cluster.tokens[user];
  const query = 'subscription { configMaps(onlyPermitted: true) { totalCount } }';
  const stream = subscribe('ws', { url: gateway.url, token, query }, context);
  const count = () => stream.messages.at(-1)?.data?.configMaps?.totalCount;
  const reviews = () => proxy.calls.filter((call) => call.token === token && call.path.endsWith('reviews')).length;
  await eventually(() => expect(count(), JSON.stringify(stream.error ?? stream.messages)).toBeDefined());
  return {
    stream,
    count,
    reviews,
    /** Waits for five seconds, longer than a decision lasts, in which the reviews keep to their pace. */
    goesQuiet: () =>
      eventually(async () => {
        const [before, from] = [reviews(), Date.now()];
        await pause(5000);
        expect(reviews() - before).toBeLessThan(((Date.now() - from) / 1000) * (REVIEWS_PER_SECOND + 4) + 40);
      }),
    /** That this takes 5 s at most is tested on a simulated clock, in principal.test.ts. */
    comesToCount: (expected) => eventually(() => expect(count()).toBe(expected)),
  };
}

describe.concurrent('with RBAC alone', () => {
  test('each "yes" is kept until its binding or role changes', async (context) => {
    const ada = await watching(plain, 'ada', context);
    expect(ada.count()).toBe(COUNT);
    await ada.goesQuiet();
    await rbacOnly.delete(BINDINGS, { namespace: LAST, name: 'ada' });
    await rbacOnly.patch(ROLES, { name: 'first-reader' }, { rules: [] });
    await ada.comesToCount(COUNT - 2);
  });

  test('a new binding shows, and the reviews end with the subscription', async (context) => {
    const bob = await watching(plain, 'bob', context);
    await bob.goesQuiet();
    await bind(rbacOnly, LAST, 'bob');
    await bob.comesToCount(1);
    await bob.stream.stop();
    await eventually(async () => {
      const atTheEnd = bob.reviews();
      await pause(4000);
      expect(bob.reviews()).toBe(atTheEnd);
    });
  });
});

describe.concurrent('with a webhook before RBAC', () => {
  test("the webhook's denial ends a right that RBAC still gives", async (context) => {
    const ada = await watching(hooked, 'ada', context);
    const first = ada.reviews();
    await eventually(() => expect(ada.reviews() - first).toBeGreaterThan(COUNT * 2));
    denied.add(LAST);
    await ada.comesToCount(COUNT - 1);
  });

  test('each "no" still waits for its turn', async (context) => (await watching(hooked, 'bob', context)).goesQuiet());
});
