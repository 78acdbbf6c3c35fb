// What `onlyPermitted` costs a caller who may read one namespace. Each authorizer gets a control plane of its own.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { kubeconfigText, startControlPlane } from '../src/sandbox/controlPlane.ts';
import { each } from './data.mjs';
import { startFleet } from './fleet.mjs';
import { msOf } from './measure.mjs';
import { using } from './servers.mjs';

const RBAC = 'rbac.authorization.k8s.io';
const PERMITTED = '{ configMaps(clusters: ["*"], onlyPermitted: true) { totalCount } }';

async function addNamespaces({ client }, from, to) {
  const post = (path, body) => client.json({ method: 'POST', path, body });
  await each(from, to, 8, async (index) => {
    await post('/api/v1/namespaces', { metadata: { name: `team-${index}` } });
    await post(`/api/v1/namespaces/team-${index}/configmaps`, { metadata: { name: 'settings' } });
    await post(`/apis/${RBAC}/v1/namespaces/team-${index}/rolebindings`, {
      metadata: { name: 'team' },
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'cluster-admin' },
      subjects: [{ kind: 'User', name: index === 0 ? 'member' : `member-${index}` }],
    });
  });
}

/** The caller's first answer from a gateway whose caches are full, and every kind of review that it took. */
function firstAnswer(plane, clusters) {
  const asAdmin = { ...plane, tokens: { ...plane.tokens, reader: plane.tokens.admin } };
  return using(startFleet(asAdmin, clusters, 0, { flags: ['--resources', 'configmaps'] }), async (gateway) => {
    await gateway.data(PERMITTED);
    // No review of the administrator's is still on its way after this.
    await sleep(1000);
    const reviews = () => gateway.metric('kubegate_upstream_requests_total', 'call="review"');
    const before = await reviews();
    const ms = await msOf(async () => {
      const { configMaps } = await gateway.data(PERMITTED, {}, plane.tokens.member);
      assert.equal(configMaps.totalCount, clusters);
    });
    return { ms, reviews: (await reviews()) - before };
  });
}

/** Gives the flags of an API server that asks a webhook before RBAC. The webhook has no opinion. */
async function startWebhook() {
  const server = createServer(async (request, response) => {
    const review = { ...(await json(request)), status: { allowed: false } };
    response.setHeader('content-type', 'application/json').end(JSON.stringify(review));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'kubegate-bench-'));
  writeFileSync(join(folder, 'config'), kubeconfigText({ server: `http://127.0.0.1:${server.address().port}` }, {}));
  return {
    flags: { 'authorization-mode': 'Webhook,RBAC', 'authorization-webhook-config-file': join(folder, 'config') },
    stop() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}

export async function onlyPermitted({ few = 200, many = 510, clusters = 20 } = {}) {
  const start = (apiServerFlags) => startControlPlane({ controllerManager: false, users: ['member'], apiServerFlags });
  const rbacAlone = await using(start({}), async (plane) => {
    await addNamespaces(plane, 0, few);
    const one = await firstAnswer(plane, 1);
    await addNamespaces(plane, few, many);
    return { one, fleet: await firstAnswer(plane, clusters) };
  });
  const webhook = await using(startWebhook(), ({ flags }) =>
    using(start(flags), async (plane) => {
      await addNamespaces(plane, 0, many);
      return firstAnswer(plane, clusters);
    }),
  );
  return { few, many, clusters, ...rbacAlone, webhook };
}
