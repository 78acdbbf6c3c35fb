import { expect, test } from 'vitest';
import { resourcePath } from '../../../src/cluster/connection/paths.ts';
import { planApply } from '../../../src/engine/writes/apply.ts';
import { commit } from '../../../src/engine/writes/plan.ts';
import { BUILT_IN_PLUGINS } from '../../../src/plugins/index.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { CONFIGMAPS } from '../../support/sampleObjects.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('door');

/** Gives a function that runs its argument as a plug-in's route would, and gives the result or the error. */
async function withRoute(options) {
  let task: (...all: unknown[]) => Promise<unknown>;
  let result: unknown;
  const handle = async ({ execution }) => {
    result = await task(execution.session(), execution.model.get(CONFIGMAPS)).catch((error) => error);
    return { json: {} };
  };
  const rest = { routes: [['POST', '/v1/own-route', handle]], paths: () => ({}) };
  // Only a built-in plug-in can have routes.
  BUILT_IN_PLUGINS.push({ group: '', plural: 'configmaps', rest });
  const gateway = await gatewayOn(cluster, { resources: ['configmaps'], ...options }).finally(() =>
    BUILT_IN_PLUGINS.pop(),
  );
  const run = async (given) => {
    task = given;
    expect((await gateway.rest('POST', '/v1/own-route')).status).toBe(200);
    return result;
  };
  return { run, lines: (name) => gateway.logs.filter((line) => line.msg === 'mutation' && line.name === name) };
}

const proxy = await faultProxy(cluster);
const open = await withRoute({ ...proxy.quietOptions, writable: ['configmaps'] });
const existing = async () => {
  const { metadata } = await cluster.create(CONFIGMAPS, {
    metadata: { namespace, name: unique('a') },
    data: { a: '1' },
  });
  return { namespace, name: metadata.name };
};
const dataOf = async (key) => (await cluster.get(CONFIGMAPS, key))?.data;
const change = (target) => ({ method: 'PATCH', ref: CONFIGMAPS, target, body: { data: { a: '2' } } });

test.each([
  ['--read-only', { writable: ['configmaps'], readOnly: true }],
  ['--writable', {}],
])('a route cannot write around %s, and its attempt is logged', async (flag, options) => {
  const [{ run, lines }, key] = await Promise.all([withRoute(options), existing()]);
  const direct = { method: 'PATCH', path: resourcePath(CONFIGMAPS, key), body: change(key).body };
  expect((await run((session) => session.reader.send(CONFIGMAPS, direct))).message).toContain('Session.write');
  expect((await run((session) => session.reader.open(direct))).message).toContain('Session.write');
  const refusal = await run((session, kind) =>
    session.write({ verb: 'own', kind, ...key }, (writer) => writer.send(change(key))),
  );
  expect(refusal).toMatchObject({ code: 'FORBIDDEN', message: expect.stringContaining(flag) });
  expect(lines(key.name)).toMatchObject([{ verb: 'own', outcome: 'FORBIDDEN' }]);
  expect(await dataOf(key)).toEqual({ a: '1' });
});

test('a Writer stores nothing in a dry run, or after its log line', async () => {
  const key = await existing();
  const deletion = { method: 'DELETE', ref: CONFIGMAPS, target: key, body: { gracePeriodSeconds: 0 } };
  for (const request of [change(key), deletion]) {
    const answer = await open.run((session, kind) =>
      session.write({ verb: 'own', kind, dryRun: true }, (writer) => writer.send(request)),
    );
    expect(answer.object.metadata.name).toBe(key.name);
  }
  const late = await open.run(async (session, kind) =>
    (await session.write({ verb: 'own', kind }, async (writer) => writer)).send(change(key)),
  );
  expect(late.message).toContain('had ended');
  expect(await dataOf(key)).toEqual({ a: '1' });
});

test('a plan stores nothing and can be committed later; together they send two writes and leave one log line', async () => {
  const key = { namespace, name: unique('planned') };
  const planOf = (a) =>
    open.run((session, kind) => planApply(session, kind, { data: { a } }, { ...key, readBefore: true }));
  const first = await planOf('1');
  expect(first).toMatchObject({ isNew: true, before: undefined, planned: { data: { a: '1' } } });
  expect([await dataOf(key), open.lines(key.name)]).toEqual([undefined, []]);

  const write = await open.run((session) => commit(session, first));
  expect(write.object.metadata.managedFields).toMatchObject([{ manager: 'kubegate' }]);
  expect(open.lines(key.name)).toMatchObject([{ verb: 'apply', outcome: 'OK', dryRun: false }]);
  const methods = proxy.calls.filter(({ path }) => path.endsWith(key.name)).map(({ method }) => method);
  expect(methods).toEqual(['PATCH', 'PATCH']);
  expect(await planOf('2')).toMatchObject({ isNew: false, before: write.object, planned: { data: { a: '2' } } });
});
