import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseQuantity, sumExactly } from '../../src/query/quantity.ts';
import { floods, textOf } from '../support/fuzz.ts';

test.each(
  Object.entries({
    ...{
      '5n': 5e-9,
      '5u': 5e-6,
      '1100m': 1.1,
      7: 7,
      '2k': 2e3,
      '2M': 2e6,
      '2G': 2e9,
      '2T': 2e12,
      '2P': 2e15,
      '2E': 2e18,
    },
    ...{ '1Ki': 2 ** 10, '1Mi': 2 ** 20, '1.5Gi': 1.5 * 2 ** 30, '1Ti': 2 ** 40, '1Pi': 2 ** 50, '1Ei': 2 ** 60 },
    ...{ '12e6': 12e6, '1E3': 1000, '5e-1': 0.5, '.5': 0.5, '5.': 5, '+1': 1, '-250m': -0.25 },
  }),
)('%s is %d', (text, value) => {
  expect(parseQuantity(text)).toBe(value);
});

test.each([
  '',
  '.',
  '1K',
  '1GB',
  '1ki',
  '1 Gi',
  '1\n',
  '1e',
  '1e1.5',
  '1e3Ki',
  '0x10',
  'Infinity',
  '1e999',
  'constructor',
])('%j is no quantity', (text) => {
  expect(parseQuantity(text)).toBeUndefined();
});

test('any text gives a finite number or nothing', () => {
  const sound = (text) => Number.isFinite(parseQuantity(text) ?? 0);
  fc.assert(fc.property(textOf([...'01199.+-eEmKMi', '9'.repeat(200)]), sound), { seed: 1, numRuns: 3000 });
  expect([...floods(['1', '1.']), `${'1'.repeat(3e6)}x`].every(sound)).toBe(true);
});

test('a sum of millicores is exact, however many there are', () => {
  const runs = fc.array(fc.tuple(fc.nat(64_000), fc.integer({ min: 1, max: 20_000 })), { maxLength: 4 });
  const property = fc.property(runs, (all) => {
    const cores = all.flatMap(([millis, times]) => Array(times).fill(millis / 1000));
    expect(sumExactly(cores)).toBe(all.reduce((total, [millis, times]) => total + millis * times, 0) / 1000);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('whole nanocores and kibibytes read as they do with a fraction of zero', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 0n, max: 10n ** 18n }), fc.nat(18), fc.constantFrom('n', 'Ki'), (large, cut, unit) => {
      const whole = large / 10n ** BigInt(cut);
      expect(parseQuantity(`${whole}${unit}`)).toBe(parseQuantity(`${whole}.0${unit}`));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
