// A list with `fieldSelector: "metadata.name=…"` and no namespace, which a query can ask for under any number of aliases.
import { expect, test } from 'vitest';
import { listObjects } from '../../../src/engine/reads/list.ts';
import { memoryEngine, modelWithTag } from '../../support/memoryEngine.ts';

const model = await modelWithTag('team');
const PODS = 2000;

/** Looks up the name of the first pod a hundred times in one operation, whose work limit does not cover a hundred scans. */
async function lookUpAmong(nameOf) {
  const engine = memoryEngine(['one'], model, { maxWork: 10_000 });
  for (let n = 0; n < PODS; n++) engine.put('one', 'pods', { metadata: { namespace: `n${n}`, name: nameOf(n) } });
  const execution = engine.execution(engine.caller('admin', ['one/pods/']));
  const counts = new Set();
  for (let round = 0; round < 100; round++) {
    const listing = await listObjects(execution, model.named('pods'), { fieldSelector: `metadata.name=${nameOf(0)}` });
    counts.add(await listing.count());
  }
  return [...counts];
}

test('a lookup does not go through the objects of other names', async () => {
  expect(await lookUpAmong((n) => `pod-${n}`)).toEqual([1]);
});

test('the objects that a lookup does go through count as work', async () => {
  await expect(lookUpAmong(() => 'pod')).rejects.toThrow('--max-work');
});
