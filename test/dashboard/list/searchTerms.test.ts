import { expect, test } from 'vitest';
import { searchFor } from '../../../src/dashboard/list/searchTerms.ts';

const MEANINGS = new Map([
  ['not ready', ['down']],
  ['cordoned', ['closed']],
]);

test.each([
  [' ci/site  Main ', 'ci site Main', []],
  ['gpu NOT  Ready eu', 'gpu eu', [{ or: ['down'] }]],
  ['ready not', 'ready not', []],
  ['Cordoned', undefined, [{ or: [{ _search: 'Cordoned' }, 'closed'] }]],
  ['', undefined, []],
])('%j', (text, search, conditions) => {
  expect(searchFor(text, (term) => MEANINGS.get(term) ?? [])).toEqual({ search, conditions });
});
