import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markBulk } from '../../src/kube/bulk.ts';
import { compileJsonPath, compileJsonPathMatches } from '../../src/model/jsonPath.ts';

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

test.each([compileJsonPath, compileJsonPathMatches])('%o gives up on unions that multiply', (compile) => {
  const nested = { a: JSON.parse(`${'['.repeat(30)}${']'.repeat(30)}`) };
  expect(() => compile(`.a${'[0,:,*]'.repeat(30)}`)(nested)).toThrow('too many values');
  expect(() => compile(`[?(@.a${'[0,:,*]'.repeat(30)})]`)([nested])).toThrow('too many values');
});

test.each(['.list[?(@.type=="last")].found', '..found', '.list[0:].found', '.list[*].found'])(
  'no object is too large for an ordinary path such as %s',
  (path) => {
    const list = [...Array(100_000).fill({ type: 'other' }), { type: 'last', found: 1 }];
    expect(compileJsonPath(path)(markBulk({ list }, 1.5e6))).toBe(1);
  },
);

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
