import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Forecast } from '../../../../src/api/graphql/execution/forecast.ts';
import type { Account } from '../../../../src/base/account.ts';
import { meteredSchema, runOperation } from '../../../support/operations.ts';

/** Nodes with these numbers of pods. `calls` counts the reads. */
function clusterOf(podCounts) {
  const nodes = podCounts.map((count) => {
    const node = { metadata: {}, name: 'node' };
    return Object.assign(node, { all: Array.from({ length: count }, () => ({ metadata: {}, name: 'pod', on: node })) });
  });
  const seen = { calls: 0 };
  const read = (give) => async (source) => ++seen.calls && give(source);
  const schema = meteredSchema(
    `type Query { nodes: [Node!] } type Node { name: String, pods: Pods }
     type Pods { items: [Pod!]!, count: Int } type Pod { name: String, node: Node }`,
    {
      Query: { nodes: read(() => nodes) },
      Node: { pods: read(({ all }) => ({ list: all })) },
      Pods: { items: ({ list }) => list, count: ({ list }) => list.length },
      Pod: { node: read(({ on }) => on) },
    },
  );
  return { schema, seen };
}

const aliases = (count, field) => Array.from({ length: count }, (_, n) => `a${n}: ${field}`).join(' ');
const around = (levels, middle) => `${'pods { items { node { '.repeat(levels)}${middle}${' } } }'.repeat(levels)}`;

test.each([
  ['cyclic relations', [30], around(8, 'name')],
  ['many relations on each of many items', Array(2000).fill(1), aliases(100, 'pods { items { name } }')],
  ['aliases inside a cycle', [30], around(1, aliases(1200, 'pods { items { name } }'))],
])('%s are refused after a small part of the reads that the limit would allow', async (_, podCounts, selection) => {
  const { schema, seen } = clusterOf(podCounts);
  const { errors } = await runOperation(schema, `{ nodes { ${selection} } }`);
  expect(errors[0].message).toContain('--max-work');
  expect(seen.calls).toBeLessThan(3000);
});

test('a query that fits the limit exactly is never refused, however uneven the data', async () => {
  const selection = fc.tuple(
    fc.integer({ min: 1, max: 2 }),
    fc.integer({ min: 1, max: 3 }),
    fc.constantFrom('name', 'pods { count }', '...F', '...F @skip(if: true)'),
  );
  const property = fc.asyncProperty(
    fc.array(fc.nat(9), { minLength: 4, maxLength: 8 }),
    selection,
    async (podCounts, [levels, width, leaf]) => {
      const { schema } = clusterOf(podCounts);
      const source = `{ nodes { ...F ${aliases(width, around(levels, leaf))} } } fragment F on Node { x: pods { items { name } } }`;
      // The first run teaches the meter which resolvers read. The second, with no forecast, gives the true cost.
      const record = vi.spyOn(Forecast.prototype, 'record').mockImplementation(() => {});
      await runOperation(schema, source);
      let account: Account;
      const expected = await runOperation(schema, source, { onAccount: (given) => (account = given) });
      record.mockRestore();
      expect(await runOperation(schema, source, { limits: { maxWork: Math.ceil(account.worked) } })).toEqual(expected);
      expect(expected.errors).toBeUndefined();
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
