import fc from 'fast-check';
import { expect, test } from 'vitest';
import { equalJson, parseJson, stringifyJson } from '../../src/encoding/json.ts';

const deep = (inner) => `${'{"a":['.repeat(9000)}${inner}${']}'.repeat(9000)}`;

test('integers beyond 2^53 keep every digit, and nothing else becomes a bigint', () => {
  const text =
    '{"max":9223372036854775807,"list":[-9007199254740993,9007199254740991],"text":"\\":9007199254740993\\\\",' +
    '"float":0.9007199254740993,"__proto__":9007199254740993}';
  const parsed = parseJson(text);
  expect(Object.values(parsed)).toEqual([
    9223372036854775807n,
    [-9007199254740993n, 9007199254740991],
    '":9007199254740993\\',
    0.9007199254740993,
    9007199254740993n,
  ]);
  expect(stringifyJson(parsed)).toBe(text);
  expect(parseJson(' 9007199254740993')).toBe(9007199254740993n);
});

test.each(['{"a":1,9007199254740993:1}', '[09007199254740993]', '[9007199254740993'])('%s is not JSON', (text) => {
  expect(() => parseJson(text)).toThrow(SyntaxError);
});

test('any value beside a bigint is written as JSON.stringify writes it', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    const odd = { value, absent: undefined, list: [undefined], time: new Date(0) };
    const text = `[${JSON.stringify(odd)},9007199254740993]`;
    expect(stringifyJson([odd, 9007199254740993n])).toBe(text);
    expect(stringifyJson(parseJson(text))).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a value nested 18,000 deep is read, written and compared', () => {
  const text = deep('9007199254740993');
  expect(stringifyJson(parseJson(text))).toBe(text);
  expect(stringifyJson(parseJson(deep('1')))).toBe(deep('1'));
  expect(equalJson(parseJson(text), parseJson(text))).toBe(true);
  expect(equalJson(parseJson(text), parseJson(deep('9007199254740992')))).toBe(false);
  expect([equalJson({ a: 1, b: 2 }, { b: 2, a: 1 }), equalJson([], {}), equalJson({}, { a: 1 })]).toEqual([
    true,
    false,
    false,
  ]);
});
