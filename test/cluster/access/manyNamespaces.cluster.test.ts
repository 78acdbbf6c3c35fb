/** `onlyPermitted` over many namespaces: few reviews, nothing left out, and a prompt end to a revoked right. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { describe, expect, test } from 'vitest';
import { pause } from '../../../src/base/backoff.ts';
import { REVIEWS_PER_SECOND } from '../../../src/cluster/access/renewalPacer.ts';
import { resourcePath } from '../../../src/cluster/connection/paths.ts';
import { NAMESPACES } from '../../../src/kube/builtins.ts';
import { kubeconfigText } from '../../../src/sandbox/controlPlane.ts';
import { ownCluster, ref, unique } from '../../support/cluster.ts';
import { faultProxy, holdWatches } from '../../support/faultProxy.ts';
import { cleanUp, gatewayOn } from '../../support/gateway.ts';
import { scratchFolders } from '../../support/scratch.ts';
import { subscribe } from '../../support/subscribe.ts';
import { eventually } from '../../support/waiting.ts';

const COUNT = 200;
const RBAC = 'rbac.authorization.k8s.io';
const BINDINGS = ref(`${RBAC}/v1`, 'RoleBinding', 'rolebindings');
const ROLES = ref(`${RBAC}/v1`, 'ClusterRole', 'clusterroles', false);
const CONFIG_MAPS = ref('v1', 'ConfigMap', 'configmaps');
const namespaces = Array.from({ length: COUNT }, (_, at) => `team-${at}`);
const LAST = namespaces.at(-1);

/** An authorizer that is asked before RBAC. It has no opinion, except that it denies and allows the namespaces in these sets. */
const [denied, allowed] = [new Set(), new Set()];
const webhook = createServer(async (request, response) => {
  const { apiVersion, kind, spec } = await json(request);
  const { namespace } = spec.resourceAttributes ?? {};
  const status = { allowed: allowed.has(`${spec.user} ${namespace}`), denied: denied.has(namespace) };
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

const abacPolicy = {
  apiVersion: 'abac.authorization.kubernetes.io/v1beta1',
  kind: 'Policy',
  spec: { user: 'bob', namespace: 'team-7', resource: 'configmaps', readonly: true },
};
const abacFlags = {
  'authorization-mode': 'ABAC,RBAC',
  'authorization-policy-file': join(scratchFolders()({ policy: JSON.stringify(abacPolicy) }), 'policy'),
};

const bind = (cluster, namespace, user, role = 'reader') =>
  cluster.create(BINDINGS, {
    metadata: { namespace, name: user },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
    subjects: [{ kind: 'User', name: user }],
  });

/** Ada may read in every namespace, the first of them through a role of its own. Bob may in none. */
async function stage(apiServerFlags, count = COUNT) {
  const cluster = await ownCluster({ controllerManager: false, users: ['ada', 'bob'], apiServerFlags });
  const rules = [{ apiGroups: [''], resources: ['configmaps'], verbs: ['list', 'watch'] }];
  for (const name of ['reader', 'first-reader']) await cluster.create(ROLES, { metadata: { name }, rules });
  const gate = pLimit(8);
  async function fill(namespace, at) {
    await cluster.create(NAMESPACES, { metadata: { name: namespace } });
    await cluster.create(CONFIG_MAPS, { metadata: { namespace, name: 'a' } });
    await bind(cluster, namespace, 'ada', at === 0 ? 'first-reader' : 'reader');
  }
  await Promise.all(namespaces.slice(0, count).map((namespace, at) => gate(() => fill(namespace, at))));
  return cluster;
}

const [rbacOnly, withWebhook, withAbac] = await Promise.all([stage({}), stage(webhookFlags), stage(abacFlags, 20)]);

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

const LIST = [{ apiGroups: [''], resources: ['configmaps'], verbs: ['list'] }];

async function shownTo(caller, args = '') {
  const { configMaps } = await caller.data(`{ configMaps(onlyPermitted: true ${args}) { items { namespace } } }`);
  return configMaps.items.map(({ namespace }) => namespace).filter((name) => name.startsWith('team-'));
}

/** A new user who may list in these namespaces, as a client of the gateway. */
async function memberOf({ cluster, proxy, gateway }, ...places) {
  const { token, grant, username } = await cluster.user();
  for (const namespace of places) await grant(LIST, namespace);
  const reviews = () => proxy.calls.filter((call) => call.token === token && call.path.endsWith('reviews')).length;
  return { ...gateway.as(token), grant, username, reviews };
}

describe('namespaces that are ruled out by their bindings', () => {
  // On a machine so loaded that the evidence comes late, each namespace is reviewed. So each try has a new caller.
  test('cost a caller with one namespace of 200 no review', async () => {
    await eventually(async () => {
      const caller = await memberOf(plain, 'team-3');
      expect(await shownTo(caller)).toEqual(['team-3']);
      expect(await shownTo(caller, 'fieldSelector: "metadata.name=a"')).toEqual(['team-3']);
      const { json } = await caller.rest('GET', '/v1/viewer?resource=configmaps&verb=list');
      expect(json.namespaces).toEqual(['team-3']);
      expect(caller.reviews()).toBeLessThanOrEqual(20);
    });
  });

  test('keep an answer from a caller with more rights, and not from one with the same', async () => {
    const [one, same, more] = await Promise.all(
      [['team-3'], ['team-3'], ['team-3', 'team-4']].map((places) => memberOf(plain, ...places)),
    );
    await eventually(async () => {
      await shownTo(one);
      const reused = await plain.gateway.metric('kubegate_answers_reused_total');
      expect(await shownTo(same)).toEqual(['team-3']);
      expect(await plain.gateway.metric('kubegate_answers_reused_total')).toBe(reused + 1);
    });
    expect(await shownTo(more)).toEqual(['team-3', 'team-4']);
  });

  const PLACES = namespaces.slice(1, 4);
  const rule = fc.record(
    {
      verbs: fc.constantFrom(['list'], ['get', 'list'], ['*'], ['get', 'watch']),
      apiGroups: fc.constantFrom([''], ['apps', ''], ['*'], ['apps']),
      resources: fc.constantFrom(['configmaps'], ['pods', 'configmaps'], ['*'], ['configmaps/status']),
      resourceNames: fc.constantFrom(undefined, undefined, undefined, ['a']),
    },
    { noNullPrototype: true },
  );
  const binding = fc.record({
    rules: fc.array(rule, { minLength: 1, maxLength: 2 }),
    roleKind: fc.constantFrom('Role', 'Role', 'ClusterRole', 'ClusterRole', 'missing'),
    namespace: fc.constantFrom(...PLACES),
    subject: fc.constantFrom('account', 'user', 'group', 'stranger'),
  });
  const setups = fc.sample(fc.noBias(fc.array(binding, { minLength: 3, maxLength: 5 })), { seed: 3, numRuns: 12 });

  test('are those that the API server refuses, for generated roles and bindings', async () => {
    const sizes = new Set();
    for (const setup of setups) {
      const caller = await memberOf(plain);
      const subjects = {
        account: { kind: 'ServiceAccount', namespace: 'default', name: caller.username.split(':').at(-1) },
        user: { kind: 'User', name: caller.username },
        group: { kind: 'Group', name: 'system:serviceaccounts:default' },
        stranger: { kind: 'Group', name: caller.username },
      };
      const made = [];
      for (const { rules, roleKind, namespace, subject } of setup) {
        const [name, kind] = [unique('drawn'), roleKind === 'Role' ? 'Role' : 'ClusterRole'];
        if (roleKind === 'Role')
          await rbacOnly.create(ref(`${RBAC}/v1`, 'Role', 'roles'), { metadata: { namespace, name }, rules });
        if (roleKind === 'ClusterRole') await rbacOnly.create(ROLES, { metadata: { name }, rules });
        const roleRef = { apiGroup: RBAC, kind, name };
        made.push(
          await rbacOnly.create(BINDINGS, { metadata: { namespace, name }, roleRef, subjects: [subjects[subject]] }),
        );
      }
      // It resolves when the authorizer knows it, and so the bindings before it too.
      await caller.grant([], 'default');
      for (const fieldSelector of ['', 'metadata.name=a']) {
        const mayList = (namespace) =>
          rbacOnly
            .as(caller.token)
            .json({ path: resourcePath(CONFIG_MAPS, { namespace }), query: { fieldSelector } })
            .then(
              () => [namespace],
              () => [],
            );
        await eventually(async () => {
          const expected = (await Promise.all(PLACES.map(mayList))).flat();
          expect(await shownTo(caller, `fieldSelector: "${fieldSelector}"`), JSON.stringify(setup)).toEqual(expected);
          sizes.add(expected.length);
        });
      }
      for (const { metadata } of made) await rbacOnly.delete(BINDINGS, metadata);
    }
    expect(sizes.size).toBeGreaterThan(2);
  });

  test('are reviewed after all when the watch of bindings has gone silent', async (context) => {
    const own = await front(rbacOnly);
    const caller = await memberOf(own, 'team-3');
    expect(await shownTo(caller)).toEqual(['team-3']);
    context.onTestFinished(holdWatches(own.proxy, 'rolebindings'));
    await caller.grant(LIST, 'team-4');
    await eventually(async () => expect(await shownTo(caller)).toEqual(['team-3', 'team-4']));
  });

  test('are none where a webhook or ABAC can allow with no binding', async () => {
    const caller = await memberOf(hooked, 'team-3');
    allowed.add(`${caller.username} team-7`);
    expect(await shownTo(caller)).toEqual(['team-3', 'team-7']);
    const { gateway } = await front(withAbac);
    expect(await shownTo(gateway.as(withAbac.tokens.bob))).toEqual(['team-7']);
  });
});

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
