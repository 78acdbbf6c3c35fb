import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileJsonPath } from '../../src/model/jsonPath.ts';

const OBJECT = { a: { 'b.c': 1, list: [{ n: 0 }, { n: 1, s: 'x]"' }, { n: 2, s: null }] } };

// What the API server can read too is compared with its tables, in test/cluster/anyKindColumns.test.ts.
test.each([
  [".a['b.c']", 1],
  ['.a["b.c"]', 1],
  ['.a.list[?(@.s=="x]\\"")].n', 1],
  ['.a.list[?(@.n!="0")].n', undefined],
  ['.a.list[2].s', null],
  ['.a.constructor', undefined],
  ['.a.list.length', undefined],
  ['.a.list[-9]', undefined],
])('%s gives %j', (path, expected) => {
  expect(compileJsonPath(path)(OBJECT)).toBe(expected);
});

test.each([
  '.a[',
  '.a]',
  '.a b',
  '.a,.b',
  '.a[x]',
  '.a[-]',
  '.a[::0]',
  '.a[?()]',
  '.a[?(@.b==Ready)]',
  '.a[?(@.b="c")]',
  '.a[?(@.b=="c" && @.d=="e")]',
  '..a..b',
])('%s is refused', (path) => {
  expect(() => compileJsonPath(path)).toThrow(/cannot read|only once/);
});

test('a path of absurd length is refused', () => {
  expect(() => compileJsonPath('.a'.repeat(1000))).toThrow('longer than');
});

function partsOf(value) {
  return [value, ...(typeof value === 'object' && value ? Object.values(value).flatMap(partsOf) : [])];
}

test('any text is refused in our own words, or finds nothing or a part of the object', () => {
  const pieces = `.a .list .n .s . .. * [ ] [*] [0] [-1:] [0,1] [?( )] @ @.n == != < ' " \\ : , 1 true $ { }`.split(
    ' ',
  );
  const path = fc.array(fc.oneof({ weight: 20, arbitrary: fc.constantFrom(' ', ...pieces) }, fc.string()), {
    maxLength: 9,
  });
  const parts = [undefined, ...partsOf(OBJECT)];
  let found = 0;
  const property = fc.property(fc.constantFrom('', '.a', '.a.list', '.a.list[?(@.n'), path, (start, rest) => {
    let find: (value: unknown) => unknown;
    try {
      find = compileJsonPath(start + rest.join(''));
    } catch (error) {
      return /^(cannot read|a JSONPath may)/.test(error.message);
    }
    found += Number(find(OBJECT) !== undefined);
    return parts.includes(find(OBJECT));
  });
  fc.assert(property, { seed: 4, numRuns: 10_000 });
  expect(found).toBeGreaterThan(100);
});
