import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { checkFilterSize, MAX_SELECTOR_LENGTH } from '../../src/query/filterSize.ts';

const OF_SIZE = {
  'label requirements': (count) => ({ labelSelector: Array(count).fill('a').join() }),
  'field terms': (count) => ({ fieldSelector: Array(count).fill('a=').join() }),
  'empty clauses': (count) => ({ where: { not: { or: Array(count).fill({}) } } }),
  operators: (count) => ({ where: { and: Array(count / 2).fill({ name: { gt: 'a', lt: 'b' }, zone: null }) } }),
  'sort keys': (count) => ({ orderBy: Array(count).fill({ field: 'name' }) }),
  'all of them': (count) => ({ labelSelector: 'a', fieldSelector: 'a=', where: { or: Array(count - 2).fill({}) } }),
};

test.each(Object.entries(OF_SIZE))('a list may have 10,000 %s, or more under a higher --max-work', (_, ofSize) => {
  checkFilterSize(ofSize(10_000), DEFAULT_LIMITS);
  expect(() => checkFilterSize(ofSize(10_002), DEFAULT_LIMITS)).toThrow(/--max-work.* 10000 conditions/);
  checkFilterSize(ofSize(10_002), { ...DEFAULT_LIMITS, maxWork: 2 * DEFAULT_LIMITS.maxWork });
});

test.each(['labelSelector', 'fieldSelector'])('a %s that is too long is refused by name', (argument) => {
  const args = { [argument]: '('.repeat(MAX_SELECTOR_LENGTH + 1) };
  expect(() => checkFilterSize(args, DEFAULT_LIMITS)).toThrow(RegExp(`${argument}.*262144 characters`));
});
