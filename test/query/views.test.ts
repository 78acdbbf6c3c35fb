import { expect, test, vi } from 'vitest';
import { Account } from '../../src/base/account.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { Collection } from '../../src/cluster/cache/collection.ts';
import { markBulk } from '../../src/kube/bulk.ts';
import { Listing } from '../../src/query/listing.ts';
import { parseListQuery } from '../../src/query/listQuery.ts';
import { MAX_LEAF_OBJECTS } from '../../src/query/objectTree.ts';
import { Memo, Memos } from '../../src/query/views/memo.ts';
import { queryOf, things } from '../support/pureList.ts';

const SIZE = 6000;
const thing = (number, size = number % 1000) => ({ metadata: { name: `thing-${10_000 + number}` }, size });

/** A list of things, with a count of the values that have been computed and of the texts that have been tested. */
function rig(memos = new Memos(), slowly = () => {}, keepsFilter = true) {
  const objects = new Collection(Array.from({ length: SIZE }, (_, number) => thing(number)));
  const work = { computed: 0, tested: 0 };
  function value(object) {
    work.computed++;
    slowly();
    return object.size;
  }
  const size = { name: 'size', type: 'Int64', value };
  const kind = { columns: [size, { name: 'name', type: 'String', value: ({ metadata }) => metadata.name }] };
  async function ask(args) {
    const query = parseListQuery(
      kind,
      { first: 2, orderBy: [{ field: 'size', direction: 'DESC' }], ...args },
      DEFAULT_LIMITS,
    );
    const leaf = query.filter?.all?.[0] ?? query.filter;
    const filter = leaf && { ...leaf, holds: (value) => ++work.tested && leaf.holds(value) };
    const host = { account: new Account(DEFAULT_LIMITS), memoPolicy: { memos, kindKey: '', keepsFilter } };
    const listing = new Listing([{ cluster: '', trees: [objects.tree], cached: true }], { ...query, filter }, host);
    const parts = await Promise.all([listing.items(), listing.count(), listing.sum(size)]);
    return [parts[0].map((each) => each.size), parts[1], parts[2]];
  }
  return { objects, work, ask };
}

const TOTAL = 6 * 499_500;
const LARGE = { where: { size: { gte: 0 } } };

test('after a change, one value is computed and one leaf is filtered', async () => {
  const { objects, work, ask } = rig();
  expect(await ask(LARGE)).toEqual([[999, 999], SIZE, TOTAL]);
  expect(work).toEqual({ computed: SIZE, tested: SIZE });
  objects.put(thing(3000, 5000));
  expect(await ask(LARGE)).toEqual([[5000, 999], SIZE, TOTAL + 5000]);
  expect(work).toEqual({ computed: SIZE + 1, tested: SIZE + 128 });
});

test('a search for rare text reads few of the texts', async () => {
  const { work, ask } = rig();
  expect(await ask({ where: { name: { contains: '-13456' } } })).toEqual([[456], 1, 456]);
  expect(work.tested).toBeLessThan(SIZE / 10);
});

test('a search that is new passes over most leaves, and still finds what has come since the last', async () => {
  const memos = new Memos();
  const { objects, ask } = rig(memos, undefined, false);
  const search = (contains) => ask({ where: { name: { contains } } });
  await search('first');
  await search('second');
  const lookUp = vi.spyOn(Memo.prototype, 'get');
  expect(await search('-13456')).toEqual([[456], 1, 456]);
  expect(new Set(lookUp.mock.calls.map(([node]) => node)).size).toBeLessThan(SIZE / MAX_LEAF_OBJECTS / 2);

  objects.put({ metadata: { name: 'thing-13000-canary' }, size: 7 });
  for (const piece of ['canary', 'canar', 'anary']) expect(await search(piece)).toEqual([[7], 1, 7]);
});

test('a long build lets other work in, and answers for the moment at which it began', async () => {
  const slowly = () => {
    for (const end = performance.now() + 0.01; performance.now() < end; );
  };
  const { objects, work, ask } = rig(undefined, slowly);
  const answer = ask(LARGE);
  await new Promise(setImmediate);
  expect(work.computed).toBeLessThan(SIZE / 2);
  objects.put(thing(SIZE - 1, 5000));
  const later = ask(LARGE);
  expect(await answer).toEqual([[999, 999], SIZE, TOTAL]);
  expect(await later).toEqual([[5000, 999], SIZE, TOTAL + 5000 - 999]);
});

test.each([{ maxBytes: 20_000 }, { maxBytes: 300_000 }, { maxMemos: 3 }])(
  'with %j, answers are the same',
  async (limits) => {
    const memos = new Memos(limits);
    const { ask } = rig(memos);
    for (const least of [0, 500, 0, 998, 500]) {
      const sum = 3 * (999 + least) * (1000 - least);
      expect(await ask({ where: { size: { gte: least } } })).toEqual([[999, 999], 6 * (1000 - least), sum]);
      expect(memos.bytes).toBeLessThanOrEqual(limits.maxBytes ?? Infinity);
      expect(memos.size).toBeLessThanOrEqual(limits.maxMemos ?? Infinity);
    }
  },
);

test('what nobody uses is dropped', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const memos = new Memos({ idleMs: 1000 });
  const { work, ask } = rig(memos);
  for (let second = 0; second < 3; second++) {
    await ask(LARGE);
    vi.advanceTimersByTime(1000);
  }
  expect(work.computed).toBe(SIZE);
  vi.advanceTimersByTime(1000);
  expect([memos.size, memos.bytes]).toEqual([0, 0]);
  vi.useRealTimers();
});

test('paths through bulky objects are walked one object at a time, and many conditions on them are refused', async () => {
  let [now, inTurn, most] = [performance.now(), 0, 0];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const list = Array.from({ length: 150_000 }, (_, at) => at);
  const bulky = (n) => {
    const free = {
      get list() {
        most = Math.max(most, ++inTurn);
        setImmediate(() => (inTurn = 0));
        now += 11;
        return list;
      },
    };
    return markBulk({ metadata: { name: `thing-${n}` }, spec: { free } }, 1e6);
  };
  const { tree } = new Collection(Array.from({ length: 20 }, (_, n) => bulky(n)));
  [inTurn, most] = [0, 0];
  const or = Array.from({ length: 32 }, (_, n) => ({ _path: { path: 'spec.free.list', number: { eq: -1 - n } } }));
  const listing = new Listing([{ cluster: '', trees: [tree], cached: false }], queryOf(things, { where: { or } }), {
    account: new Account(DEFAULT_LIMITS),
  });
  await expect(listing.count()).rejects.toThrow('--max-work');
  clock.mockRestore();
  expect(most).toBe(1);
});
