import { expect, test } from 'vitest';
import { HeldBytes } from '../../../src/base/heldBytes.ts';
import { listObjects } from '../../../src/engine/reads/list.ts';
import { PODS } from '../../../src/kube/builtins.ts';
import { memoryEngine, modelWithTag } from '../../support/memoryEngine.ts';

const model = await modelWithTag('team');
const numbered = (prefix, length) => Array.from({ length }, (_, at) => `${prefix}-${at}`);
const [clusters, namespaces] = [numbered('cluster', 20), numbered('team', 510)];
const engine = memoryEngine(clusters, model);
engine.held = new HeldBytes(engine.limits);
for (const cluster of clusters)
  for (const namespace of namespaces) engine.put(cluster, 'pods', { metadata: { namespace, name: 'a' } });

test.each([
  ['one', 'a query', ['team-7']],
  ['all', 'a query', namespaces],
  ['all', 'a subscription', namespaces],
])('with a right in %s of 510 namespaces in 20 clusters, %s stays within the default limits', async (_, way, own) => {
  const rights = clusters.flatMap((cluster) => own.map((namespace) => `${cluster}/pods/${namespace}`));
  const execution = engine.execution(engine.caller('ada', rights), way === 'a subscription');
  const listing = await listObjects(execution, model.get(PODS), { clusters: ['*'], onlyPermitted: true, first: 50 });
  expect(await listing.count()).toBe(rights.length);
  expect(await listing.items()).toHaveLength(Math.min(50, rights.length));
  execution.account.close();
});
