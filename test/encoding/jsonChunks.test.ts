import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atOnce } from '../../src/base/scheduler.ts';
import { jsonChunks } from '../../src/encoding/json.ts';
import { weigh } from '../../src/encoding/weigh.ts';

function chunksOf(value) {
  const chunks = [];
  atOnce(jsonChunks(value, (text) => chunks.push(text)));
  return chunks;
}

test('the pieces are small, and together are what JSON.stringify gives', () => {
  const items = fc.sample(fc.jsonValue(), { seed: 1, numRuns: 200 });
  const value = { none: undefined, data: { rows: Array(300).fill(items), holes: Array(50_000).fill(undefined) } };
  const chunks = chunksOf(value);
  expect(chunks.join('') === JSON.stringify(value)).toBe(true);
  expect(chunks.length).toBeGreaterThan(5);
  expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThan(500_000);
});

test('a stored object may be 50,000 levels deep and hold a bigint', () => {
  let value = 2n ** 60n;
  for (let level = 0; level < 50_000; level++) value = { a: value };
  expect(chunksOf(value).join('') === `${'{"a":'.repeat(50_000)}${2n ** 60n}${'}'.repeat(50_000)}`).toBe(true);
  expect(weigh(value)).toBeGreaterThan(300_000 / 64);
});
