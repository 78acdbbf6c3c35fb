import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Account } from '../../src/base/account.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { Listing } from '../../src/query/listing.ts';
import { parseListQuery } from '../../src/query/listQuery.ts';
import { treeOf } from '../../src/query/objectTree.ts';
import { fuzz, textOf } from '../support/fuzz.ts';

/** Each column's values, from the lowest to the highest. */
const VALUES = {
  text: ['String', ['', '10', '9', 'B', 'a', 'é']],
  number: ['Float', [-1, 0, 0.5, 9, 10]],
  flag: ['Boolean', [false, true]],
  time: ['DateTime', ['2030-01-01T13:00:00+02:00', '2030-01-01T12:00:00Z', '2030-01-01T12:00:00.5Z']],
  list: ['StringList', [['a'], ['a', 'b'], ['b']]],
};
const kind = {
  kind: 'Thing',
  columns: Object.entries(VALUES).map(([name, [type]]) => ({ name, type, value: (object) => object[name] })),
};

// In the default order, which is not that of "namespace/name" as one text.
const KEYS = ['a', 'a-b', 'b'].flatMap((namespace) => ['a', 'a.b', 'c10', 'c9'].map((name) => ({ namespace, name })));
const content = fc.record(
  Object.fromEntries(Object.entries(VALUES).map(([name, [, values]]) => [name, fc.constantFrom(null, ...values)])),
);
const objects = fc
  .tuple(...KEYS.map((metadata) => fc.option(content.map((each) => ({ ...each, metadata })))))
  .map((all) => all.filter(Boolean));
const orderBy = fc.array(
  fc.record({ field: fc.constantFrom(...Object.keys(VALUES)), direction: fc.constantFrom('ASC', 'DESC') }),
  { maxLength: 3 },
);

const listing = (all, args, limits = DEFAULT_LIMITS) =>
  new Listing([{ cluster: '', trees: [treeOf(all)] }], parseListQuery(kind, args, limits), {
    account: new Account(limits),
  });

/** A stable sort by each key in turn, from the last to the first. */
function naiveOrder(all, keys) {
  return keys.reduceRight((sorted, { field, direction }) => {
    const [, values] = VALUES[field];
    const ranked = [...(direction === 'DESC' ? values.toReversed() : values), null];
    return ranked.flatMap((value) => sorted.filter((object) => object[field] === value));
  }, all);
}

test('pages, joined, are the filtered list in order', async () => {
  const sizes = fc.integer({ min: 1, max: 5 });
  const property = fc.asyncProperty(
    objects,
    orderBy,
    sizes,
    fc.boolean(),
    fc.boolean(),
    async (all, orderBy, first, filtered, countFirst) => {
      const expected = naiveOrder(
        all.filter(({ flag }) => !filtered || flag !== true),
        orderBy,
      );
      const where = filtered ? { flag: { ne: true } } : undefined;
      let after = null;
      for (let start = 0; start === 0 || start < expected.length; start += first) {
        const page = listing(all, { orderBy, first, after, where });
        if (countFirst) expect(await page.count()).toBe(expected.length);
        expect(await page.items()).toEqual(expected.slice(start, start + first));
        expect((await page.pageInfo()).hasNextPage).toBe(start + first < expected.length);
        after = (await page.pageInfo()).endCursor;
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('an object that stays put is seen once, however the others change between pages', async () => {
  const versions = fc.array(objects, { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(versions, fc.subarray(KEYS), orderBy, async (versions, keys, orderBy) => {
    const staying = versions[0].filter(({ metadata }) => keys.includes(metadata));
    const seen = [];
    let info = null;
    for (let turn = 0; info?.hasNextPage !== false; turn++) {
      const now = [...staying, ...versions[turn % versions.length]];
      const all = KEYS.flatMap((key) => now.find(({ metadata }) => metadata === key) ?? []);
      const page = listing(all, { orderBy, first: 2, after: info?.endCursor });
      seen.push(...(await page.items()));
      info = await page.pageInfo();
    }
    expect(seen.filter((object) => staying.includes(object))).toEqual(naiveOrder(staying, orderBy));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('without first, a list is whole or is refused', async () => {
  const all = KEYS.map((metadata) => ({ metadata }));
  const limits = { ...DEFAULT_LIMITS, maxItems: all.length - 1 };
  expect(await listing(all.slice(1), {}, limits).items()).toEqual(all.slice(1));
  await expect(async () => listing(all, {}, limits).items()).rejects.toThrow('--max-items');
  expect(await listing(all, {}, limits).all()).toEqual(all);
});

test('any cursor is followed or clearly refused', () => {
  const [all] = fc.sample(objects, { seed: 1, numRuns: 1 });
  const follow = (after) => listing(all, { orderBy: [{ field: 'number' }], after }).items();
  const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const forged = fc.tuple(
    fc.constantFrom('number', 'text', 1),
    fc.string(),
    fc.string(),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const cursors = fc.oneof(textOf(['Wy', 'IiLC', 'Jd', '=', '-']), fc.jsonValue().map(encoded), forged.map(encoded));
  expect(fuzz('after', cursors, follow, 1500)).toBeGreaterThan(0.02);
  for (const cursor of [
    encoded(['number', 'a', 'a', 'text']),
    encoded(['number', 'a', 'a']),
    Buffer.alloc(2e6, '[').toString('base64url'),
  ])
    expect(() => follow(cursor)).toThrow(/^after: /);
});
