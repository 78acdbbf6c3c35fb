// Work is counted between turns of the event loop, not timed. Each turn is a chance for other callers to be served.

import { expect, test } from 'vitest';
import { meteredSchema, runOperation } from '../../support/operations.ts';

const ROWS = 200;

/** Selects a field of each row many times. Gives the result, and the most steps that were taken in one turn. */
async function paced(field, aliases) {
  let [steps, most, running] = [0, 0, true];
  const step = () => (most = Math.max(most, ++steps));
  const schema = meteredSchema('type Query { rows: [Row!]! } type Row { computed: Int, read: Int, broken: Int }', {
    Query: { rows: () => Array(ROWS).fill({}) },
    Row: {
      computed: step,
      read: async () => step(),
      broken() {
        step();
        throw new Error('broken');
      },
    },
  });
  const turn = () => {
    steps = 0;
    if (running) setImmediate(turn);
  };
  turn();
  const source = `{ rows { ${Array.from({ length: aliases }, (_, n) => `a${n}: ${field}`).join(' ')} } }`;
  // An unexpected error is logged, which is a step too.
  const result = await runOperation(schema, source, { logError: step });
  running = false;
  return { ...result, most };
}

test.each([
  ['computed', 500, 30_000],
  ['read', 20, 300],
])('%s values, %i for each row, are resolved at most %i in a turn', async (field, aliases, allowed) => {
  const { data, errors, most } = await paced(field, aliases);
  expect(errors).toBeUndefined();
  expect(data.rows.flatMap(Object.values).filter(Number.isInteger)).toHaveLength(ROWS * aliases);
  expect(most).toBeLessThanOrEqual(allowed);
});

test('errors are raised, and given their codes, a few hundred in a turn', async () => {
  const { errors, most } = await paced('broken', 20);
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(Array(ROWS * 20).fill('INTERNAL_SERVER_ERROR'));
  expect(most).toBeLessThanOrEqual(300);
});
