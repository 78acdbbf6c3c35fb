import { expect, test } from 'vitest';
import { rowFormat, toRows } from '../../../src/api/rest/rows.ts';
import { Account } from '../../../src/base/account.ts';
import { DEFAULT_LIMITS } from '../../../src/base/limits.ts';
import { things } from '../../support/pureList.ts';

test('a path passes through lists in lists, and ends where they are nested without reason', async () => {
  let deep = { a: 1 };
  for (let level = 0; level < 9000; level++) deep = [deep];
  const objects = [[[{ a: 1, b: 2 }]], deep].map((it) => ({ metadata: { name: 'x' }, spec: { free: { it } } }));
  const execution = { account: new Account(DEFAULT_LIMITS) };
  const rows = await toRows(execution, rowFormat(things, ['spec.free.it.a']), objects);
  expect(rows.map(({ spec }) => spec.free.it.flat(Infinity))).toEqual([[{ a: 1 }], [null]]);
});
