// The statuses here follow those that source-controller v1.9.1 and kustomize-controller v1.9.4 wrote, in their order.
// Both write the conditions first, and `lastHandledReconcileAt` and `observedGeneration` in a later request.
import { describe, test } from 'vitest';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { object, text } from '../../support/crds.ts';
import { gatewayOn } from '../../support/gateway.ts';
import {
  again,
  condition,
  conditions,
  customKind,
  failed,
  integer,
  runIn,
  succeeded,
  superseded,
  unfinished,
  verdict,
} from '../../support/objectRuns.ts';

const cluster = sharedCluster();
const spec = { url: text, type: text, suspend: { type: 'boolean' } };
const status = {
  observedGeneration: integer,
  conditions: conditions(),
  lastHandledReconcileAt: text,
  lastAppliedRevision: text,
  lastAttemptedRevision: text,
  artifact: object({ revision: text }),
};
const [SOURCES, KUSTOMIZATIONS, HELM_REPOSITORIES] = await Promise.all(
  [
    ['GitRepository', 'gitrepositories'],
    ['Kustomization', 'kustomizations'],
    ['HelmRepository', 'helmrepositories'],
  ].map(([kind, plural]) => customKind(cluster, { group: 'flux.test', kind, plural, spec, status })),
);
const resources = [SOURCES, KUSTOMIZATIONS, HELM_REPOSITORIES].map(({ resource }) => resource);
const gateway = await gatewayOn(cluster, { resources, writable: resources });
const namespace = await cluster.namespace('flux');

const READY = ['Ready=True/Succeeded'];
const WORKING = ['Reconciling=True/Progressing: Fetching', 'Ready=Unknown/Progressing'];
const retrying = (why) => ['Reconciling=True/ProgressingWithRetry', `Ready=False/${why}`];
const at = (kind, revision) =>
  kind === SOURCES ? { artifact: { revision } } : { lastAppliedRevision: revision, lastAttemptedRevision: revision };

/** An object that has been reconciled at revision r1. */
async function reconciled(kind, spec = { url: 'a' }) {
  const key = { namespace, name: unique('apps') };
  const path = `/v1/namespaces/${namespace}/${kind.resource}/${key.name}`;
  const it = {
    read: () => cluster.get(kind, key),
    edit: (spec) => cluster.patch(kind, key, { spec }),
    write: (spec) => gateway.rest('PATCH', `${path}?wait=0`, { body: { spec } }),
    trigger: (key) => gateway.rest('POST', `${path}/trigger`, { headers: key && { 'idempotency-key': key } }),
    async report(shorts, more) {
      const { generation } = (await it.read()).metadata;
      const conditions = shorts.map((short) => condition(short, generation));
      await cluster.patch(kind, key, { status: { conditions, ...more } }, 'status');
    },
    async handle(more) {
      const lastHandledReconcileAt = (await it.read()).metadata.annotations['reconcile.fluxcd.io/requestedAt'];
      await cluster.patch(kind, key, { status: { lastHandledReconcileAt, ...more } }, 'status');
    },
  };
  await cluster.create(kind, { metadata: key, spec });
  await it.report(READY, { observedGeneration: 1, ...at(kind, 'r1') });
  return it;
}

/** The verdict as things stand, and the revision. */
async function now(answer) {
  const latest = await again(gateway, answer);
  return [verdict(latest), runIn(latest).revision];
}
const pending = (text = 'has not finished') => [unfinished('PENDING', text), null];

describe.concurrent.for([SOURCES, KUSTOMIZATIONS])('a trigger of a $kind', (kind) => {
  test('succeeds when it is handled, and not on a Ready from before or from another reconciliation', async ({
    expect,
  }) => {
    const it = await reconciled(kind);
    const answer = await it.trigger('build');
    expect(await now(answer)).toEqual(pending());
    await it.report(WORKING);
    expect(await now(answer)).toEqual(pending('Fetching'));
    await it.report(READY, at(kind, 'r2'));
    expect(await now(answer)).toEqual(pending());
    await it.handle();
    expect(await now(answer)).toEqual([succeeded(), 'r2']);

    const before = await it.read();
    expect((await it.trigger('build')).json).toMatchObject({ id: answer.json.id, phase: 'SUCCEEDED' });
    expect(await it.read()).toEqual(before);
  });

  test('is superseded by a request that replaces it before it is handled', async ({ expect }) => {
    const it = await reconciled(kind);
    const [first, second] = [await it.trigger(), await it.trigger()];
    await it.handle();
    expect(await now(first)).toEqual([superseded('later request'), null]);
    await it.trigger();
    expect(await now(second)).toEqual([succeeded(), 'r1']);
  });

  test('is refused while it is suspended, and fails if it is suspended meanwhile', async ({ expect }) => {
    const it = await reconciled(kind);
    const answer = await it.trigger();
    await it.edit({ suspend: true });
    await it.handle({ observedGeneration: 2 });
    expect(await now(answer)).toEqual([failed('suspended'), null]);
    const before = await it.read();
    expect((await it.trigger('build')).json).toMatchObject({ status: 422, detail: expect.stringContaining('suspend') });
    expect(await it.read()).toEqual(before);
  });
});

describe.concurrent('a source', () => {
  test('that cannot fetch fails the trigger, without the revision of its old artifact', async ({ expect }) => {
    const it = await reconciled(SOURCES);
    const write = await it.write({ url: 'b' });
    await it.report(retrying('GitOperationFailed: repository not found'));
    expect(await now(write)).toEqual([unfinished('RUNNING', 'repository not found'), null]);
    const answer = await it.trigger();
    expect(await now(answer)).toEqual(pending());
    await it.handle();
    expect(await now(answer)).toEqual([failed('repository not found'), null]);
  });

  test('that is stalled fails both a write and a trigger', async ({ expect }) => {
    const it = await reconciled(SOURCES);
    const [write, trigger] = [await it.write({ url: '%' }), await it.trigger()];
    await it.report(['Stalled=True/URLInvalid: failed to parse url', 'Ready=False/URLInvalid']);
    await it.handle({ observedGeneration: 2 });
    for (const answer of [write, trigger]) expect(await now(answer)).toEqual([failed('failed to parse url'), null]);
  });

  test('that is an OCI HelmRepository has no trigger', async ({ expect }) => {
    const it = await reconciled(HELM_REPOSITORIES, { type: 'oci' });
    expect((await it.trigger()).json).toMatchObject({ status: 422, detail: expect.stringContaining('OCI') });
  });
});

describe.concurrent('a Kustomization', () => {
  test.for([
    ['a bad manifest', retrying('ReconciliationFailed: dry-run failed'), [failed('dry-run failed'), 'r2']],
    ['a workload that stays unhealthy', retrying('HealthCheckFailed: timeout'), [failed('timeout'), 'r2']],
    ['a missing source', ['Ready=False/ArtifactFailed: not found'], [unfinished('RUNNING', 'not found'), null]],
    [
      'a dependency to wait for, after an earlier failure',
      retrying('DependencyNotReady: infra'),
      [unfinished('RUNNING', 'infra'), null],
    ],
  ])('with %s', async ([, shorts, outcome], { expect }) => {
    const it = await reconciled(KUSTOMIZATIONS);
    const answer = await it.trigger();
    await it.report(shorts);
    await it.handle({ lastAttemptedRevision: 'r2' });
    expect(await now(answer)).toEqual(outcome);
  });
});
