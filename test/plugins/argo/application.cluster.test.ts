// The statuses here follow those that the application controller of Argo CD 3.4.3 wrote, in their order.
import { describe, test } from 'vitest';
import { installCrd } from '../../../src/cluster/connection/installCrd.ts';
import { sharedCluster, unique } from '../../support/cluster.ts';
import { crdOf, OPEN, object, refOf } from '../../support/crds.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { again, failed, runIn, succeeded, superseded, unfinished, verdict } from '../../support/objectRuns.ts';
import { workloadStage } from '../../support/workloads.ts';

const cluster = sharedCluster();
// As in the real CRD, the status is no subresource, so each write of it raises the generation.
const open = object({}, OPEN);
const crd = crdOf({
  group: 'argoproj.io',
  kind: 'Application',
  schema: object({ spec: open, operation: open, status: open }),
});
await installCrd(cluster.client, crd);
const APPLICATIONS = refOf(crd);
const gateway = await gatewayOn(cluster, { resources: [crd.metadata.name], writable: [crd.metadata.name] });
const stage = await workloadStage(cluster);
const { namespace } = stage;

const destination = { server: 'https://kubernetes.default.svc', namespace };
const source = { repoURL: 'https://git.example/shop', path: '.', targetRevision: 'main' };
const second = (n) => `2030-01-01T00:00:${String(n).padStart(2, '0')}Z`;
const AUTOMATIC = { initiatedBy: { automated: true }, info: null };

/** An Application whose last sync, of revision r1, has succeeded. */
async function synced() {
  const key = { namespace, name: unique('shop') };
  const path = `/v1/namespaces/${namespace}/${crd.metadata.name}/${key.name}`;
  const it = {
    path,
    read: () => cluster.get(APPLICATIONS, key),
    report: (status, more) => cluster.patch(APPLICATIONS, key, { status, ...more }),
    trigger: (body, { query = '', key } = {}) =>
      gateway.rest('POST', `${path}/trigger${query}`, { body, headers: key && { 'idempotency-key': key } }),
    async begin(operation) {
      operation ??= (await it.read()).operation;
      await it.report({ operationState: { operation, phase: 'Running', finishedAt: null } });
    },
    end: (phase, revision, at, message) =>
      it.report(
        { operationState: { phase, message, finishedAt: second(at), syncResult: { revision, source } } },
        { operation: null },
      ),
    compare: (status, health, revision, at, more) =>
      it.report({
        sync: { status, revision, comparedTo: { source, destination } },
        health: { status: health },
        reconciledAt: second(at),
        ...more,
      }),
  };
  await cluster.create(APPLICATIONS, { metadata: key, spec: { source, destination } });
  await it.begin(AUTOMATIC);
  await it.end('Succeeded', 'r1', 1);
  await it.compare('Synced', 'Healthy', 'r1', 1);
  return it;
}

const now = async (answer) => verdict(await again(gateway, answer));

describe.concurrent('a sync', () => {
  test('succeeds on its own result and the comparison after it, and on nothing from before', async ({ expect }) => {
    const it = await synced();
    const answer = await it.trigger({ revision: 'r2', prune: true }, { key: 'build' });
    expect((await it.read()).operation.sync).toEqual({ revision: 'r2', prune: true });
    expect(await now(answer)).toEqual(unfinished('PENDING', 'has not started'));
    await it.begin();
    expect(runIn(await again(gateway, answer))).toMatchObject({ phase: 'RUNNING', revision: null });
    await it.end('Succeeded', 'r2', 5);
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'has not looked'));
    await it.compare('Synced', 'Progressing', 'r2', 5);
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'Progressing'));
    await it.compare('Synced', 'Healthy', 'r2', 7);
    expect((await again(gateway, answer, 30)).json).toMatchObject({ phase: 'SUCCEEDED', revision: 'r2' });

    expect((await it.trigger({ revision: 'r2', prune: true }, { key: 'build' })).json.id).toBe(answer.json.id);
    expect((await it.read()).operation).toBeUndefined();
  });

  test('is refused while another runs, and fails when it is terminated', async ({ expect }) => {
    const it = await synced();
    const answer = await it.trigger();
    await it.begin();
    const before = await it.read();
    expect((await it.trigger()).json).toMatchObject({ status: 409, code: 'CONFLICT' });
    expect(await it.read()).toEqual(before);
    await it.report({ operationState: { phase: 'Terminating' } });
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'Terminating'));
    await it.end('Failed', 'r1', 5, 'Operation terminated');
    expect(await now(answer)).toEqual(failed('Operation terminated'));
  });

  test('is superseded by an automatic one, however well that ends', async ({ expect }) => {
    const it = await synced();
    const answer = await it.trigger({ revision: 'r0' });
    await it.begin();
    await it.end('Succeeded', 'r0', 5);
    await it.compare('OutOfSync', 'Healthy', 'r1', 6);
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'Its targetRevision was last at r1'));
    await it.begin(AUTOMATIC);
    await it.end('Succeeded', 'r1', 8);
    await it.compare('Synced', 'Healthy', 'r1', 9);
    expect(await now(answer)).toEqual(superseded('Another sync'));
  });

  test('does not succeed on pods that Argo CD calls healthy until they crash', async ({ expect }) => {
    const it = await synced();
    const env = { SIMULATE_EXIT_CODE: 1, SIMULATE_SECONDS: 2, SIMULATE_BACKOFF_SECONDS: 1 };
    await stage.create('Deployment', 'web', { env });
    await expect.poll(() => stage.pods('web')).toHaveLength(1);
    const answer = await it.trigger();
    await it.begin();
    await it.end('Succeeded', 'r1', 5);
    const resources = [{ group: 'apps', kind: 'Deployment', namespace, name: 'web' }];
    await it.compare('Synced', 'Healthy', 'r1', 6, { resources });
    expect(await now(answer)).toEqual(unfinished('RUNNING', 'yet to stay ready'));
    expect(verdict(await gateway.rest('GET', `${answer.headers.get('location')}?wait=30&settle=0`))).toEqual(
      succeeded(),
    );
  });
});

test("the health from before is no success of a revision that doesn't exist", async ({ expect }) => {
  const it = await synced();
  const answer = await gateway.rest('PATCH', `${it.path}?wait=0&for=jsonpath={.status.health.status}=Healthy`, {
    body: { spec: { source: { targetRevision: 'missing' } } },
  });
  expect(runIn(answer).done).toBe(false);
  await it.report({
    sync: { status: 'Unknown', comparedTo: { source: { targetRevision: 'missing' } } },
    conditions: [{ type: 'ComparisonError', message: "unable to resolve 'missing' to a commit SHA" }],
  });
  expect(await now(answer)).toEqual(failed('unable to resolve'));
});

test('a new project counts only once Argo CD has compared the application again, also for a repeat', async ({
  expect,
}) => {
  const it = await synced();
  await it.report({ reconciledAt: new Date(Date.now() - 60_000).toISOString() });
  const write = () => gateway.rest('PATCH', `${it.path}?wait=0`, { body: { spec: { project: 'other' } } });
  const answers = [await write(), await write()];
  for (const answer of answers) expect(verdict(answer)).toEqual(unfinished('PENDING', 'not yet about the spec'));
  await it.report({ reconciledAt: new Date(Date.now() + 1000).toISOString() });
  for (const answer of answers) expect(await now(answer)).toEqual(succeeded());
  expect(verdict(await write())).toEqual(succeeded());
});
