import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesCluster } from '../../src/query/clusterScope.ts';

test('* stands for any text, and every other character for itself', () => {
  const text = (...characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });
  let matched = 0;
  const property = fc.property(text('a', 'b', '.', '*', '*'), text('a', 'b', '.'), (entry, name) => {
    const expected = new RegExp(`^${entry.replaceAll('.', '\\.').replaceAll('*', '.*')}$`).test(name);
    matched += Number(expected);
    expect(matchesCluster(entry, name)).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(matched).toBeGreaterThan(200);
});
