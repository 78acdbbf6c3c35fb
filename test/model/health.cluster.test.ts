import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Core } from '../../src/api/core.ts';
import { coreOptions } from '../../src/gateway/options.ts';
import { declares } from '../../src/model/shape.ts';
import { sharedCluster } from '../support/cluster.ts';
import { text } from '../support/crds.ts';
import { cleanUp, gatewayOn, memoryLog } from '../support/gateway.ts';
import { again, customKind, succeeded, unfinished, verdict } from '../support/objectRuns.ts';
import { scratchFolders } from '../support/scratch.ts';

const cluster = sharedCluster();
const namespace = await cluster.namespace('health');

test('every built-in kind that has a status has a rule', async () => {
  const options = coreOptions({ kubeconfig: cluster.kubeconfig, resources: ['all'], log: memoryLog().log });
  const core = new Core({ ...options, fillsCaches: false });
  cleanUp(() => core.close());
  await core.engine.clusters.all()[0].catalog.started;
  const kinds = core.engine.model.kinds.filter(({ source, shape }) => source?.builtIn && declares(shape, ['status']));
  expect(kinds.length).toBeGreaterThan(20);
  expect(kinds.filter(({ definitions }) => !definitions.some(({ health }) => health)).map(({ kind }) => kind)).toEqual(
    [],
  );
});

describe('--health-rules', async () => {
  const TANKS = await customKind(cluster, {
    group: 'health.test',
    kind: 'Tank',
    spec: { size: text },
    status: { level: text },
  });
  const healthRules = join(scratchFolders()(), 'rules.yaml');
  const setRule = (current) =>
    writeFileSync(healthRules, `- apiVersion: health.test/v1\n  kind: Tank\n  current: ${current}\n`);
  const options = { healthRules, resources: [TANKS.resource], writable: [TANKS.resource] };
  const list = `/v1/namespaces/${namespace}/${TANKS.resource}`;

  test('a rule that does not compile stops the start', async () => {
    setRule('status.level ==');
    await expect(gatewayOn(cluster, options)).rejects.toThrow(`${healthRules}: [0].current: cannot be compiled`);
  });

  test('makes a wait possible, and lists, subscriptions and open waits follow each good edit', async () => {
    setRule("status.level == 'full'");
    const gateway = await gatewayOn(cluster, options);
    const put = (size) => gateway.rest('PUT', `${list}/one?wait=0`, { body: { spec: { size } } });
    const readyCount = async () => (await gateway.rest('GET', `${list}?where._health.eq=READY`)).json.items.length;
    const written = await put('small');
    await cluster.patch(TANKS, { namespace, name: 'one' }, { status: { level: 'half' } }, 'status');
    expect(verdict(await again(gateway, written))).toEqual(unfinished('RUNNING', '"current" does not hold'));

    const waiting = again(gateway, written, 60);
    const live = gateway.subscribe(
      'sse',
      `subscription { tanks: healthTestTanks(namespace: "${namespace}") { items { _health } } }`,
    );
    await expect.poll(() => live.messages.at(-1)?.data.tanks.items).toEqual([{ _health: 'PROGRESSING' }]);
    expect([await readyCount(), await readyCount(), await readyCount()]).toEqual([0, 0, 0]);
    setRule("status.level != 'empty'");
    expect(verdict(await waiting)).toEqual(succeeded());
    await expect.poll(() => live.messages.at(-1)?.data.tanks.items).toEqual([{ _health: 'READY' }]);
    expect(await readyCount()).toBe(1);

    expect(verdict(await put('large'))).toEqual(unfinished('PENDING', 'has not changed since the write'));

    setRule('status.level ==');
    await expect.poll(() => gateway.logs.find(({ level }) => level === 50)?.reason).toContain('[0].current');
    expect(await readyCount()).toBe(1);
  });
});
