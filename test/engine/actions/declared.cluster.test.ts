// What the mechanism gives an action that a plug-in declares. The tests write each status, as its controller would.
import { describe, expect, test } from 'vitest';
import { BadInputError } from '../../../src/index.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { text } from '../../support/crds.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { again, customKind, integer, succeeded, unfinished, verdict } from '../../support/objectRuns.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('actions');
const PIPES = await customKind(cluster, {
  group: `${unique('actions')}.example.com`,
  kind: 'Pipe',
  spec: { request: text, target: text },
  status: { handled: text, step: integer },
});

const plugins = [
  {
    group: PIPES.group,
    plural: PIPES.plural,
    actions: {
      flush: {
        description: 'Empties it.',
        arguments: { target: { type: 'String', required: true }, depth: { type: 'Int', min: 1 } },
        patch({ spec, status }, token, { args }) {
          if (spec?.request !== status?.handled) throw new BadInputError('A flush is under way.', { status: 409 });
          return { spec: { request: token, target: args.target } };
        },
        judge: ({ status }, { token }) => ({
          phase: status?.handled === token ? 'SUCCEEDED' : 'PENDING',
          message: status?.handled === token ? undefined : 'Not yet.',
        }),
      },
      advance: {
        token: ({ status }) => `${status?.step ?? 0}`,
        statusPatch: (_, token) => ({ status: { step: Number(token) + 1 } }),
        judge: ({ status }, { token }) => ({ phase: status?.step > Number(token) ? 'SUCCEEDED' : 'PENDING' }),
      },
    },
  },
  {
    group: '',
    plural: 'namespaces',
    actions: {
      stamp: {
        patch: (_, token) => ({ metadata: { annotations: { stamp: token } } }),
        judge: () => ({ phase: 'SUCCEEDED' }),
      },
    },
  },
];
const options = { plugins, resources: [PIPES.resource], writable: [PIPES.resource, 'namespaces', 'nodes', 'pods'] };
const proxy = await faultProxy(cluster);
const [gateway, replica] = await Promise.all([
  gatewayOn(cluster, { ...options, ...proxy.quietOptions }),
  gatewayOn(cluster, options),
]);

async function aPipe() {
  const key = { namespace, name: unique('pipe') };
  await cluster.create(PIPES, { metadata: key });
  return {
    key,
    path: `/v1/namespaces/${namespace}/${PIPES.resource}/${key.name}`,
    read: () => cluster.get(PIPES, key),
    lines: (of = gateway) => of.logs.filter(({ msg, name }) => msg === 'mutation' && name === key.name),
  };
}
const keyed = (body) => ({ body, headers: { 'idempotency-key': 'build-1' } });

test('an action takes its arguments, refuses with 409 at once, and has an id that another replica judges', async () => {
  const pipe = await aPipe();
  const answer = await gateway.rest('POST', `${pipe.path}/flush`, { body: { target: 'sea' } });
  const { spec } = await pipe.read();
  expect([answer.status, spec.target]).toEqual([202, 'sea']);
  const reads = () => proxy.calls.filter(({ method, path }) => method === 'GET' && path.endsWith(pipe.key.name)).length;
  const before = reads();
  const second = await gateway.rest('POST', `${pipe.path}/flush`, { body: { target: 'lake' } });
  expect(second.json).toMatchObject({ status: 409, code: 'CONFLICT', detail: 'A flush is under way.' });
  expect(reads() - before).toBe(1);

  expect(verdict(await again(replica, answer))).toEqual(unfinished('PENDING', 'Not yet.'));
  await cluster.patch(PIPES, pipe.key, { status: { handled: spec.request } }, 'status');
  expect(verdict(await again(replica, answer, 60))).toEqual(succeeded());
  await gateway.rest('POST', `${pipe.path}/flush`, { body: { target: 'sea', depth: 0 } });
  expect(pipe.lines().map(({ verb, outcome }) => `${verb} ${outcome}`)).toEqual([
    'flush OK',
    'flush CONFLICT',
    'flush BAD_USER_INPUT',
  ]);
});

test('it is a mutation and an OpenAPI operation, with the same arguments', async () => {
  const pipe = await aPipe();
  const { paths } = (await gateway.rest('GET', '/openapi.json')).json;
  const { post } = paths[`/v1/namespaces/{namespace}/${PIPES.resource}/{name}/flush`];
  expect(post.requestBody.content['application/json'].schema).toMatchObject({
    properties: { target: { type: 'string' }, depth: { type: 'integer', minimum: 1 } },
    required: ['target'],
  });
  const flush = (more) =>
    gateway.graphql(
      `mutation { it: ${post.operationId}(namespace: "${namespace}", name: "${pipe.key.name}", ${more}) { phase } }`,
    );
  expect((await flush('target: "sea", depth: 0')).errors[0].message).toBe('depth: must be at least 1');
  expect((await flush('target: "sea", depth: null, idempotencyKey: "a"')).data).toEqual({ it: { phase: 'PENDING' } });
  expect((await pipe.read()).spec.target).toBe('sea');
});

test.for([['flush', { target: 'sea' }], ['advance']])(
  'a dry run of %s stores nothing, not even its key',
  async ([action, body]) => {
    const pipe = await aPipe();
    const before = await pipe.read();
    const answer = await gateway.rest('POST', `${pipe.path}/${action}?dryRun`, keyed(body));
    expect([...verdict(answer), answer.headers.get('location')]).toEqual([
      ...succeeded('A dry run: nothing was changed.'),
      null,
    ]);
    expect((await gateway.rest('GET', `${pipe.path}/runs/${answer.json.id}`)).status).toBe(404);
    expect([await pipe.read(), pipe.lines()]).toEqual([before, [expect.objectContaining({ dryRun: true })]]);
  },
);

describe('a patch of the status', () => {
  const isStatusPatch = ({ method, path, query }) => method === 'PATCH' && path.endsWith('/status') && !query.dryRun;

  test('is made once for a key, however many replicas are asked', async () => {
    const pipe = await aPipe();
    const post = (each) => each.rest('POST', `${pipe.path}/advance?wait=60`, keyed());
    const answers = [...(await Promise.all([gateway, replica, gateway, replica].map(post))), await post(replica)];
    expect(new Set(answers.map(({ status, json }) => `${status} ${json.id}`))).toEqual(
      new Set([`200 ${answers[0].json.id}`]),
    );
    expect((await pipe.read()).status.step).toBe(1);
  });

  test.for(['loseReply', 'cut'])('is made once when the connection fails (%s)', async (fault) => {
    const pipe = await aPipe();
    proxy.intercept = (call) => {
      if (!isStatusPatch(call)) return false;
      proxy.intercept = undefined;
      return call[fault]();
    };
    expect(verdict(await gateway.rest('POST', `${pipe.path}/advance?wait=60`, keyed()))).toEqual(succeeded());
    expect([proxy.intercept, (await pipe.read()).status.step]).toEqual([undefined, 1]);
  });

  test('is not applied to a state that the controller has moved on to', async () => {
    const pipe = await aPipe();
    proxy.intercept = async (call) => {
      if (isStatusPatch(call)) await cluster.patch(PIPES, pipe.key, { status: { step: 5 } }, 'status');
    };
    expect((await gateway.rest('POST', `${pipe.path}/advance`)).status).toBe(202);
    proxy.intercept = undefined;
    expect((await pipe.read()).status.step).toBe(5);
  });
});

test("a Namespace's action does not clash with the creation of objects in it", async () => {
  expect(verdict(await gateway.rest('POST', `/v1/namespaces/${namespace}/stamp?wait=9`))).toEqual(succeeded());
  const pipe = { apiVersion: `${PIPES.group}/v1`, kind: 'Pipe', metadata: { name: 'new' } };
  expect((await gateway.rest('POST', `/v1/namespaces/${namespace}/${PIPES.resource}`, { body: pipe })).status).toBe(
    201,
  );
  expect((await gateway.rest('GET', `/v1/namespaces/${namespace}/pods/any/flush`)).status).toBe(405);
  expect((await gateway.rest('GET', `/v1/namespaces/${namespace}/pods/any/log`)).status).toBe(404);
});

test.for([
  ['--read-only', { readOnly: true, writable: ['nodes', 'pods', 'deployments.apps', PIPES.resource] }],
  ['--writable', { writable: [] }],
])('%s refuses every action, and each attempt leaves its log line', async ([flag, more]) => {
  const closed = await gatewayOn(cluster, { plugins, resources: [PIPES.resource, 'deployments.apps'], ...more });
  const actions = {
    'nodes/a': ['cordon', 'uncordon', 'drain'],
    [`namespaces/${namespace}/pods/a`]: ['evict'],
    [`namespaces/${namespace}/deployments.apps/a`]: ['scale', 'undo', 'trigger'],
    [`namespaces/${namespace}/${PIPES.resource}/a`]: ['flush'],
  };
  for (const [object, names] of Object.entries(actions)) {
    for (const verb of names) {
      const { json } = await closed.rest('POST', `/v1/${object}/${verb}?wait=9`);
      expect(json).toMatchObject({ status: 403, detail: expect.stringContaining(flag) });
      expect(closed.logs.findLast(({ msg }) => msg === 'mutation')).toMatchObject({ verb, outcome: 'FORBIDDEN' });
    }
  }
});
