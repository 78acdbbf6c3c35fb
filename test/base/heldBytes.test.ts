import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HeldBytes } from '../../src/base/heldBytes.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';

const MiB = 1 << 20;

function account() {
  const held = new HeldBytes({ ...DEFAULT_LIMITS, maxCallerBytes: 10 * MiB, maxHeldBytes: 15 * MiB });
  const evicted = [];
  const take = (caller, mebibytes) => {
    const hold = held.open(caller, () => evicted.push(`${caller} ${mebibytes}`));
    hold.resize(mebibytes * MiB);
    return hold;
  };
  return { held, evicted, take };
}

test('one hold may be of any size, and a second large one waits for its end', () => {
  const { take } = account();
  const first = take('a', 100);
  expect(() => take('a', 11)).toThrow(/--max-caller-bytes/);
  first.release();
  expect(() => take('a', 100)).not.toThrow();
});

test('a caller at its limit can still make small requests', () => {
  const { take } = account();
  for (const size of [10, 10]) take('a', size);
  expect(() => take('a', 1)).toThrow(/--max-caller-bytes/);
  expect(() => take('a', 0.1)).not.toThrow();
});

test('when all is taken, whoever holds most gives way, and never to somebody who would then hold more', () => {
  const { take, evicted } = account();
  for (const [caller, size] of [
    ['a', 9],
    ['a', 8],
    ['b', 7],
  ])
    take(caller, size);
  expect(() => take('c', 20)).toThrow(/--max-held-bytes/);
  expect(evicted).toEqual([]);
  take('c', 2);
  expect(evicted).toEqual(['a 9']);
});

test('what is shared counts once, until its last user lets go', () => {
  const { held } = account();
  const thing = {};
  const releases = ['a', 'b', 'b'].map((caller) => held.share(thing, 8 * MiB, caller, () => {}));
  for (const release of releases) {
    expect(held.total).toBe(8 * MiB);
    release();
    release();
  }
  expect(held.total).toBe(0);
});

test('whatever happens, the total is that of the live holds, and is bounded', () => {
  const steps = fc.array(fc.tuple(fc.nat(11), fc.option(fc.nat(30), { freq: 4 })), { maxLength: 60 });
  const property = fc.property(steps, (all) => {
    const { held } = account();
    const live = new Map();
    for (const [slot, size] of all) {
      if (!live.has(slot)) live.set(slot, { hold: held.open(`caller ${slot % 4}`, () => live.delete(slot)), size: 0 });
      const entry = live.get(slot);
      try {
        if (size === null) live.delete(slot) && entry.hold.release();
        else entry.hold.resize(size * MiB);
        entry.size = size;
      } catch (error) {
        expect(error.status).toBe(429);
      }
      const sizes = [...live.values()].map((each) => each.size);
      expect(held.total).toBe(sizes.reduce((sum, each) => sum + each, 0) * MiB);
      expect(held.total / MiB - Math.max(0, ...sizes)).toBeLessThanOrEqual(15);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
