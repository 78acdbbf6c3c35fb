import { expect, test } from 'vitest';
import { Account } from '../../../src/base/account.ts';
import { HeldBytes } from '../../../src/base/heldBytes.ts';
import { DEFAULT_LIMITS } from '../../../src/base/limits.ts';
import { tailOf } from '../../../src/engine/reads/logs.ts';

const CHUNK = Buffer.alloc(256 * 1024, 'x');

async function* log(chunks) {
  for (let sent = 0; sent < chunks; sent++) yield await new Promise((resolve) => setImmediate(resolve, CHUNK));
}

test('logs count while they arrive, so that a caller cannot have many under way', async () => {
  const held = new HeldBytes(DEFAULT_LIMITS);
  const queries = Array.from({ length: 10 }, () => {
    const account = new Account(DEFAULT_LIMITS, 'reader', held);
    return Promise.all(Array.from({ length: 100 }, () => tailOf(log(4), account))).finally(() => account.close());
  });
  const refused = (await Promise.allSettled(queries)).filter(({ reason }) => reason?.status === 429);
  expect(refused.length).toBeGreaterThanOrEqual(8);
  expect(held.total).toBe(0);
});

test('only the tail of a long log is held', async () => {
  const account = new Account({ ...DEFAULT_LIMITS, maxWork: 1, maxCallerBytes: 2 * DEFAULT_LIMITS.maxLogBytes });
  expect(await tailOf(log(100), account)).toHaveLength(DEFAULT_LIMITS.maxLogBytes);
  expect(account.bytes).toBe(0);
});
