import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { checkJsonText, maxValues, topLevelOf } from '../../src/encoding/jsonText.ts';

const limits = { ...DEFAULT_LIMITS, maxWork: 1 };
const valuesIn = (value) =>
  1 + (value && typeof value === 'object' ? Object.values(value).reduce((sum, each) => sum + valuesIn(each), 0) : 0);

test('values are counted exactly, whatever the strings hold', () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'"\\,[]{}a') });
  const property = fc.property(fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\,[]{}a') }), tricky, (value, text) => {
    const padded = (extra) =>
      JSON.stringify([text, value, ...Array(maxValues(limits) - valuesIn(value) - 2 + extra).fill(0)]);
    expect(checkJsonText(padded(0), limits)).toBeGreaterThan(padded(0).length);
    expect(() => checkJsonText(padded(1), limits)).toThrow(/--max-work.*10000 values/);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('too deep a text is refused before it is parsed', () => {
  expect(() => checkJsonText('['.repeat(300), limits)).toThrow(/nested 200 levels/);
});

test('the top level of a message is found on either side of a large payload', () => {
  const payload = { text: '"}]', list: Array(10_000).fill({}) };
  expect(JSON.parse(topLevelOf(JSON.stringify({ type: 'subscribe', payload, id: '{' }), 100))).toEqual({
    type: 'subscribe',
    payload: {},
    id: '{',
  });
});
