import { expect, test, vi } from 'vitest';
import { Account } from '../../src/base/account.ts';
import { HeldBytes } from '../../src/base/heldBytes.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';

const MiB = 2 ** 20;

function accounts(...callers) {
  const held = new HeldBytes(DEFAULT_LIMITS);
  return [held, ...callers.map((caller) => new Account(DEFAULT_LIMITS, caller, held))];
}

test('after one refusal, every charge is refused', () => {
  const [, first, second] = accounts('a', 'a');
  first.hold(100 * MiB);
  expect(() => second.hold(70 * MiB)).toThrow('--max-caller-bytes');
  for (const charge of ['work', 'scan', 'hold', 'spend', 'liveRead'])
    expect(() => second[charge](1), charge).toThrow('--max-caller-bytes');
});

test('the largest request, which the limits on held bytes leave out, is bounded too', () => {
  const [, only] = accounts('a');
  only.hold(200 * MiB);
  expect(() => only.hold(100 * MiB)).toThrow('--max-work');
});

test('an account whose memory is taken back for others is cut off, and refuses what follows', () => {
  const [, ...all] = accounts('a', 'b', 'c', 'd');
  all[0].cutOff = vi.fn();
  for (const [at, account] of all.entries()) account.hold((at === 0 ? 90 : 50) * MiB);
  expect(all[0].cutOff).toHaveBeenCalledOnce();
  expect(() => all[0].work(1)).toThrow('--max-held-bytes');
});

test("forks have limits of their own, and the largest one's memory counts until the request is closed", () => {
  const [held, request] = accounts('a');
  for (let look = 0; look < 5; look++) {
    const fork = request.fork().fork();
    fork.work(DEFAULT_LIMITS.maxWork);
    fork.hold(10 * MiB);
  }
  expect(Math.round(held.total / MiB)).toBe(10);
  request.close();
  request.fork().hold(20 * MiB);
  expect(held.total).toBe(0);
});
