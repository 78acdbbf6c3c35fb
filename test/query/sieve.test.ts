import { expect, test } from 'vitest';
import { Account } from '../../src/base/account.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { passes } from '../../src/query/filter.ts';
import { Listing } from '../../src/query/listing.ts';
import { parseListQuery } from '../../src/query/listQuery.ts';
import { EMPTY_TREE, objectsOf, withObject, withoutObject } from '../../src/query/objectTree.ts';
import { OWN_DATA } from '../../src/query/views/changeTests.ts';
import { Memos } from '../../src/query/views/memo.ts';
import { seededRandom } from '../support/random.ts';

const kind = {
  columns: [
    { name: 'name', type: 'String', value: ({ metadata }) => metadata.name },
    { name: 'owner', type: 'String', value: ({ owner }) => owner },
  ],
};

test.each([1, 2, 3])('searches equal a plain scan while leaves split, join and change (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const { below, pick } = random;
  const word = () => below(36 ** 6).toString(36);
  const memoPolicy = { memos: new Memos(), kindKey: '', keepsFilter: false };
  const history = [];
  let tree = EMPTY_TREE;
  for (let count = 0; count < 3000; count++) tree = withObject(tree, { metadata: { name: word() }, owner: word() });

  let found = 0;
  for (let round = 0; round < 60; round++) {
    const before = objectsOf(tree);
    const start = below(before.length);
    for (const { metadata } of before.slice(start, start + below(150))) tree = withoutObject(tree, metadata);
    const prefix = word().slice(0, 2);
    for (let left = below(150); left > 0; left--)
      tree = withObject(tree, { metadata: { name: prefix + word() }, owner: word() });
    const changed = { metadata: pick(before).metadata, owner: word() };
    tree = withObject(tree, changed);
    history.push(tree);

    // A slow request may still be reading an earlier tree.
    for (const asked of [tree, pick(history), tree]) {
      const all = objectsOf(asked);
      const owner = { owner: { contains: pick([changed, pick(all)]).owner.slice(0, 4) } };
      const name = { name: { contains: pick(all).metadata.name.slice(-4) } };
      const where = pick([owner, name, { or: [owner, name] }, { and: [owner, { not: name }] }]);
      const query = parseListQuery(kind, { where, orderBy: [{ field: 'name' }] }, DEFAULT_LIMITS);
      const host = { account: new Account(DEFAULT_LIMITS), memoPolicy };
      const listing = new Listing([{ cluster: '', trees: [asked], cached: true }], query, host);
      const expected = all.filter((object) => passes(query.filter, object, OWN_DATA));
      expect([await listing.count(), await listing.items()]).toEqual([expected.length, expected]);
      found += expected.length;
    }
  }
  expect(found).toBeGreaterThan(100);
});
