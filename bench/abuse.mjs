// Does to a gateway with a heap of 512 MB and the default limits what docs/limits.md says that it withstands, and
// measures how long another caller has to wait meanwhile. Each case gets a new gateway. Arguments choose the cases:
// npx tsx bench/abuse.mjs groups watches

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { request } from 'undici';
import WebSocket from 'ws';
import { installCrd } from '../src/cluster/connection/installCrd.ts';
import { gitJobCrd } from '../src/plugins/gitjob/crd.ts';
import { startControlPlane } from '../src/sandbox/controlPlane.ts';
import { crdOf, OPEN, object } from '../test/support/crds.ts';
import { aGitJob, aNode, aPod } from '../test/support/objects.ts';
import { besideBystander } from './bystander.mjs';
import { startGateway, using } from './servers.mjs';

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
process.env.NODE_OPTIONS = '--max-old-space-size=512';

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const GITJOBS = '/apis/gitjob.cattle.io/v1/namespaces/default/gitjobs';
const THINGS = '/apis/abuse.test/v1/namespaces/default/things';
const MAX_WAIT_MS = 250;
const NAMESPACE_COUNT = 1000;
/** Three megabytes of text, and a hundred times that once it is parsed. */
const EMPTY_OBJECTS = `[${Array(1e6).fill('{}')}]`;

const plane = await startControlPlane({ controllerManager: false, users: ['reader', 'stranger', 'tenant'] });
const { admin, stranger, tenant } = plane.tokens;
const create = (path, body) => plane.client.json({ method: 'POST', path, body });
const aliases = (count, field) => Array.from({ length: count }, (_, n) => `a${n}: ${field(n)}`).join(' ');
const bind = (path, user, name) =>
  create(path, {
    metadata: { name },
    roleRef: { kind: 'ClusterRole', name },
    subjects: [{ kind: 'User', name: user }],
  });

function many(count, work, atOnce = count) {
  return pLimit(atOnce).map(Array(count).keys(), (n) => work(n));
}

/** Makes the function do its work the first time only. */
function lazy(work) {
  let result;
  return () => (result ??= work());
}

async function openSocket({ url }, token) {
  const socket = new WebSocket(`${url}/graphql`, 'graphql-transport-ws').on('error', () => {});
  await once(socket, 'open');
  if (token) {
    socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } }));
    await once(socket, 'message');
  }
  return socket;
}

async function post({ url }, path, token, body, accept) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', accept };
  const answer = await request(url + path, { method: 'POST', headers, body });
  return { status: answer.statusCode, text: await answer.body.text() };
}

const fillPods = lazy(async () => {
  await create('/api/v1/namespaces/default/serviceaccounts', { metadata: { name: 'default' } });
  await many(3000, (n) => create('/api/v1/namespaces/default/pods', aPod('default', `p${n}`, { nodeName: 'n0' })), 8);
});

async function createNamespace(name) {
  await create('/api/v1/namespaces', { metadata: { name } });
  await create(`/api/v1/namespaces/${name}/serviceaccounts`, { metadata: { name: 'default' } });
}

const createThing = (name, spec) =>
  create(THINGS, { apiVersion: 'abuse.test/v1', kind: 'Thing', metadata: { name }, spec });

/** A Node whose kubelet sends a megabyte of log at once, and ends it only ten seconds later. */
async function startSlowKubelet(name) {
  const pair = { cert: readFileSync(plane.certFile), key: readFileSync(plane.keyFile) };
  const log = Buffer.alloc(1e6, 'a line of the log\n');
  const server = createServer(pair, (_, response) => {
    response.write(log);
    setTimeout(() => response.end(), 10_000).unref();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const addresses = [{ type: 'InternalIP', address: '127.0.0.1' }];
  await create(
    '/api/v1/nodes',
    aNode(name, {}, { addresses, daemonEndpoints: { kubeletEndpoint: { Port: server.address().port } } }),
  );
}

const fillWideText = lazy(() => {
  const map = (n) => ({ metadata: { name: `w${n}` }, data: { a: `日${n}${'x'.repeat(1e6)}` } });
  return many(200, (n) => create('/api/v1/namespaces/kube-public/configmaps', map(n)), 2);
});

const fillNamespaces = lazy(async () => {
  const rules = [{ apiGroups: [''], resources: ['services'], verbs: ['list', 'watch'] }];
  await create(`${RBAC}/clusterroles`, { metadata: { name: 'tenant' }, rules });
  async function fill(n) {
    await create('/api/v1/namespaces', { metadata: { name: `t${n}` } });
    await create(`/api/v1/namespaces/t${n}/services`, { metadata: { name: 'a' }, spec: { clusterIP: 'None' } });
    await bind(`${RBAC}/namespaces/t${n}/rolebindings`, 'tenant', 'tenant');
  }
  await many(NAMESPACE_COUNT, fill, 8);
});

/** The API server's own count of the calls with which a gateway checks its callers. */
async function reviewCount() {
  const body = await plane.client.open({ path: '/metrics' });
  const samples = (await body.text()).match(/^apiserver_request_total\{.*resource="selfsubject\w*reviews".*$/gm) ?? [];
  return samples.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

async function reviewsIn(seconds) {
  const before = await reviewCount();
  await sleep(seconds * 1000);
  return (await reviewCount()) - before;
}

async function watchPermitted(gateway, token) {
  const socket = await openSocket(gateway, token);
  const query = 'subscription { services(onlyPermitted: true) { totalCount } }';
  socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query } }));
  const nextCount = async () => JSON.parse((await once(socket, 'message'))[0]).payload.data.services.totalCount;
  return { socket, nextCount };
}

/** `prepare` fills the cluster before the gateway starts. What `run` gives is printed beside the waits. */
const CASES = {
  greetings: {
    async run(gateway) {
      const greeting = Buffer.from(`{"type":"connection_init","payload":{"x":${EMPTY_OBJECTS}}}`);
      const sockets = await many(50, () => openSocket(gateway));
      for (const socket of sockets) {
        socket.send(greeting, { binary: false });
        socket.pause();
        await sleep(20);
      }
      await sleep(2000);
      for (const socket of sockets) socket.terminate();
    },
  },
  variables: {
    async run(gateway) {
      const payload = `{"query":"subscription { nodes { totalCount } }","variables":{"x":${EMPTY_OBJECTS}}}`;
      await many(10, async () => {
        assert.match((await post(gateway, '/graphql', stranger, payload, 'text/event-stream')).text, /LIMIT_EXCEEDED/);
        const socket = await openSocket(gateway, stranger);
        socket.send(`{"type":"subscribe","id":"1","payload":${payload}}`);
        assert.match(String(await once(socket, 'message')), /LIMIT_EXCEEDED/);
        socket.terminate();
      });
    },
  },
  depth: {
    async run(gateway) {
      const deep = aGitJob('default', 'deep');
      const fieldsV1 = JSON.parse(`${'{"f:a":'.repeat(9000)}{}${'}'.repeat(9000)}`);
      const metadata = { managedFields: [{ manager: 'a', fieldsV1 }] };
      deep.spec.jobSpec = { template: { ...deep.spec.jobSpec.template, metadata } };
      await create(GITJOBS, deep);
      await plane.client.json({ method: 'PATCH', path: `${GITJOBS}/deep`, body: { metadata: { labels: { a: 'b' } } } });
      await sleep(1000);
      const text = await gateway.text('{ gitJobs(labelSelector: "a=b") { totalCount items { raw } } }');
      assert.match(text, /^\{"data":\{"gitJobs":\{"totalCount":1,.*("f:a":\{){9000}/);
    },
  },
  readers: {
    prepare: () =>
      create('/api/v1/namespaces/default/configmaps', { metadata: { name: 'large' }, data: { a: 'x'.repeat(1e6) } }),
    async run(gateway) {
      const sockets = await many(20, (reader) => {
        const query = `{ r${reader}: configMap(namespace: "default", name: "large") { ${aliases(100, () => 'raw')} } }`;
        const body = JSON.stringify({ query });
        const headers = `host: a\r\nauthorization: Bearer ${admin}\r\ncontent-type: application/json`;
        const socket = connect(new URL(gateway.url).port, '127.0.0.1').on('error', () => {});
        socket.pause().write(`POST /graphql HTTP/1.1\r\n${headers}\r\ncontent-length: ${body.length}\r\n\r\n${body}`);
        return socket;
      });
      await sleep(8000);
      const heldMb = (await gateway.metric('kubegate_held_bytes')) / 2 ** 20;
      for (const socket of sockets) socket.destroy();
      return { heldMb };
    },
  },
  lookups: {
    prepare: fillPods,
    async run(gateway) {
      await gateway.data('{ pods { totalCount } }');
      const startedAt = performance.now();
      const lookUp = (n) => `pods(fieldSelector: "metadata.name=p${n}") { items { name } }`;
      const refused = (await gateway.text(`{ ${aliases(1500, lookUp)} }`)).includes('LIMIT_EXCEEDED');
      return { refused, answerMs: performance.now() - startedAt };
    },
  },
  wideFilters: {
    prepare: fillPods,
    async run(gateway) {
      await gateway.data('{ pods { totalCount } }');
      const query = `query($labels: String, $fields: String, $where: PodWhere) {
        pods(labelSelector: $labels, fieldSelector: $fields, where: $where) { totalCount } }`;
      const widest = [10_000, 30_000].flatMap((count) => [
        { labels: Array(count).fill('a').join() },
        { fields: Array(count).fill('kind=').join() },
        { where: { or: Array(count).fill({ name: { eq: 'a' } }) } },
      ]);
      let refused = 0;
      for (const variables of [...widest, { labels: 'a,'.repeat(1.4e6) }, { where: { or: Array(99_000).fill({}) } }])
        if ((await gateway.text(query, variables)).includes('"errors"')) refused++;
      return { refused };
    },
  },
  runaway: {
    prepare: fillPods,
    async run(gateway) {
      await gateway.data('{ pods { totalCount } }');
      const startedAt = performance.now();
      const query = `{ nodes { items { ${'pods { items { node {'.repeat(8)} name ${'} } }'.repeat(8)} } } }`;
      assert.match(await gateway.text(query), /--max-work/);
      return { refusalMs: performance.now() - startedAt };
    },
  },
  triggers: {
    prepare: () => create(GITJOBS, aGitJob('default', 'site')),
    async run(gateway) {
      const trigger = (token) => post(gateway, '/v1/namespaces/default/gitjobs/site/trigger', token);
      await trigger(admin);
      let refused = 0;
      const flood = many(500, async () => {
        assert.equal((await trigger(stranger)).status, 403);
        refused++;
      });
      while (refused < 20) await Promise.race([flood, sleep(5)]);
      const startedAt = performance.now();
      assert.equal((await trigger(admin)).status, 202);
      const result = { ownersTriggerMs: performance.now() - startedAt, overtaken: 500 - refused };
      await flood;
      return result;
    },
  },
  reviews: {
    prepare: fillNamespaces,
    async run(gateway) {
      const { socket, nextCount } = await watchPermitted(gateway, tenant);
      assert.equal(await nextCount(), NAMESPACE_COUNT);
      const [inFirst15s, inNext15s] = [await reviewsIn(15), await reviewsIn(15)];
      const [startedAt, revoked] = [performance.now(), nextCount()];
      await plane.client.json({ method: 'DELETE', path: `${RBAC}/namespaces/t500/rolebindings/tenant` });
      assert.equal(await revoked, NAMESPACE_COUNT - 1);
      const revokedMs = performance.now() - startedAt;
      socket.terminate();
      return { inFirst15s, inNext15s, revokedMs, afterLeaving: await reviewsIn(5) };
    },
  },
  refusals: {
    prepare: fillNamespaces,
    async run(gateway) {
      const { socket, nextCount } = await watchPermitted(gateway, stranger);
      assert.equal(await nextCount(), 0);
      const inFirst15s = await reviewsIn(15);
      socket.terminate();
      return { inFirst15s, afterLeaving: await reviewsIn(5) };
    },
  },
  leaving: {
    prepare: fillNamespaces,
    async run(gateway) {
      const decisions = () => gateway.metric('kubegate_access_decisions_total{');
      const { socket } = await watchPermitted(gateway, tenant);
      while ((await decisions()) < 100) await sleep(5);
      socket.terminate();
      const beforeLeaving = await decisions();
      await sleep(5000);
      return { beforeLeaving, afterLeaving: (await decisions()) - beforeLeaving };
    },
  },
  wideText: {
    prepare: fillWideText,
    async run(gateway) {
      const { configMaps } = await gateway.data('{ configMaps(namespace: "kube-public") { totalCount } }');
      assert.equal(configMaps.totalCount, 200);
    },
  },
  liveReads: {
    prepare: fillWideText,
    async run(gateway) {
      const read = (n) => `configMap(namespace: "kube-public", name: "w${n}", live: true) { name }`;
      const answers = await many(8, (n) => gateway.text(`query Q${n} { ${aliases(100, read)} }`, undefined, admin));
      return { refused: answers.filter((text) => text.includes('LIMIT_EXCEEDED')).length };
    },
  },
  groups: {
    async prepare() {
      await createNamespace('groups');
      const env = Array.from({ length: 30 }, (_, n) => ({ name: `NAME_${n}`, value: `value-${n}` }));
      const pod = (n) => ({
        metadata: { name: `p${n}` },
        spec: { containers: [{ name: 'main', image: 'alpine', env }] },
      });
      await many(5000, (n) => create('/api/v1/namespaces/groups/pods', pod(n)), 8);
    },
    async run(gateway) {
      const inner =
        'groupBy(path: "spec.containers.env.name") { groupBy(path: "spec.containers.env.value") { count } }';
      assert.match(await gateway.text(`{ pods { groupBy(field: NAME) { ${inner} } } }`), /--max-work/);
    },
  },
  watches: {
    async prepare() {
      await createNamespace('watches');
      await many(4000, (n) => create('/api/v1/namespaces/watches/configmaps', { metadata: { name: `c${n}` } }), 8);
    },
    async run(gateway) {
      const query = `subscription($labels: String) {
        watchConfigMaps(namespace: "watches", labelSelector: $labels) { upserted { name } } }`;
      const socket = await openSocket(gateway, plane.tokens.reader);
      const outcomes = { next: 0, error: 0 };
      for (let id = 0; id < 420; id++) {
        socket.send(
          JSON.stringify({ type: 'subscribe', id: `${id}`, payload: { query, variables: { labels: `a!=${id}` } } }),
        );
        outcomes[JSON.parse((await once(socket, 'message'))[0]).type]++;
      }
      const heldMb = (await gateway.metric('kubegate_held_bytes')) / 2 ** 20;
      socket.terminate();
      return { watching: outcomes.next, refused: outcomes.error, heldMb };
    },
  },
  jsonPath: {
    prepare: () => createThing('nested', { a: JSON.parse(`${'['.repeat(30)}${']'.repeat(30)}`) }),
    async run({ url, headers }) {
      const query = { wait: 5, for: `jsonpath={.spec.a${'[0,:,*]'.repeat(30)}}` };
      const { body } = await request(`${url}/v1/namespaces/default/things.abuse.test/nested`, { query, headers });
      assert.match(await body.text(), /too many values/);
    },
  },
  paths: {
    prepare: () =>
      many(20, (n) => createThing(`list${n}`, { list: Array.from({ length: 150_000 }, (_, at) => at) }), 1),
    async run(gateway) {
      const query = 'query($where: AbuseTestThing_Where) { things: abuseTestThings(where: $where) { totalCount } }';
      const where = (count) => ({
        or: Array.from({ length: count }, (_, n) => ({
          _path: { path: 'spec.list', [n % 2 ? 'text' : 'number']: { eq: n % 2 ? `-${n}` : -1 - n } },
        })),
      });
      assert.match(await gateway.text(query, { where: where(32) }), /--max-work/);
      assert.equal((await gateway.data(query, { where: where(1) })).things.totalCount, 0);
    },
  },
  logs: {
    async prepare() {
      await Promise.all([createNamespace('logs'), startSlowKubelet('slow')]);
      await many(100, (n) => create('/api/v1/namespaces/logs/pods', aPod('logs', `p${n}`, { nodeName: 'slow' })), 8);
    },
    async run(gateway) {
      const answers = await many(10, (n) =>
        gateway.bytes(`query Q${n} { pods(namespace: "logs") { items { logs } } }`),
      );
      const refused = answers.filter((bytes) => bytes.includes('LIMIT_EXCEEDED')).length;
      assert(refused > 0, answers[0].subarray(0, 300).toString());
      return { refused };
    },
  },
  jsonPatch: {
    prepare: () => createThing('deep', JSON.parse(`${'{"a":'.repeat(97)}{}${'}'.repeat(97)}`)),
    async run({ url, headers }) {
      const patch = Array.from({ length: 1000 }, (_, n) => ({
        op: 'add',
        path: `/spec${'/a'.repeat(97)}/k${n}`,
        value: n,
      }));
      const { statusCode, body } = await request(`${url}/v1/namespaces/default/things.abuse.test/deep`, {
        method: 'PATCH',
        headers: { ...headers, 'content-type': 'application/json-patch+json' },
        body: JSON.stringify(patch),
      });
      assert.equal(statusCode, 403, await body.text());
    },
  },
  actionBodies: {
    async run({ url, headers }) {
      const body = Array.from({ length: 16_000 }, (_, n) => `key${n}: ${n}`).join('\n');
      const options = { method: 'POST', headers: { ...headers, 'content-type': 'application/yaml' }, body };
      await many(10, async () => {
        const answer = await request(`${url}/v1/namespaces/default/gitjobs/none/trigger`, options);
        assert.match(await answer.body.text(), /key0: is not known/);
      });
    },
  },
};

try {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
  assert(
    chosen.every((name) => name in CASES),
    `The cases are ${Object.keys(CASES).join(', ')}.`,
  );
  await installCrd(plane.client, gitJobCrd());
  const schema = object({ spec: { type: 'object', ...OPEN } });
  await installCrd(plane.client, crdOf({ group: 'abuse.test', kind: 'Thing', schema }));
  await create('/api/v1/nodes', aNode('n0'));
  const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list', 'watch'] }];
  await create(`${RBAC}/clusterroles`, { metadata: { name: 'reader' }, rules });
  await bind(`${RBAC}/clusterrolebindings`, 'reader', 'reader');
  for (const name of new Set(chosen)) {
    await CASES[name].prepare?.();
    const starting = startGateway(
      plane,
      '--resources',
      'configmaps,services,things.abuse.test',
      '--writable',
      'things.abuse.test',
    );
    const result = await using(starting, (gateway) => besideBystander(gateway, CASES[name].run)).catch((error) => {
      process.exitCode = 1;
      return { failed: error.stack };
    });
    if (result.waitMs > MAX_WAIT_MS) process.exitCode = 1;
    const rounded = (_, value) => (typeof value === 'number' ? Math.round(value) : value);
    console.log(name, JSON.stringify(result, rounded), `load ${loadavg()[0]}`);
  }
} finally {
  await plane.stop();
}
