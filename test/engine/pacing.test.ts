// Work is counted between turns of the event loop, not timed. Each turn is a chance for other callers to be served.

import { makeExecutableSchema } from '@graphql-tools/schema';
import { getOperationAST, parse } from 'graphql';
import { expect, test } from 'vitest';
import { executeOperation } from '../../src/api/graphql/execution/executor.ts';
import { meter } from '../../src/api/graphql/execution/meter.ts';
import { Pacer } from '../../src/engine/pacer.ts';
import { DEFAULT_LIMITS } from '../../src/limits.ts';
import { Budget } from '../../src/query/budget.ts';

const ROWS = 200;

/** Selects a field of each row many times. Gives the result, and the most steps that were taken in one turn. */
async function paced(field, aliases) {
  let [steps, most, running] = [0, 0, true];
  const step = () => (most = Math.max(most, ++steps));
  const schema = makeExecutableSchema({
    typeDefs: 'type Query { rows: [Row!]! } type Row { computed: Int, read: Int, broken: Int }',
    resolvers: {
      Query: { rows: meter(() => Array(ROWS).fill({})) },
      Row: {
        computed: meter(step),
        read: meter(async () => step()),
        broken: meter(() => {
          step();
          throw new Error('broken');
        }),
      },
    },
  });
  const turn = () => {
    steps = 0;
    if (running) setImmediate(turn);
  };
  turn();
  const document = parse(`{ rows { ${Array.from({ length: aliases }, (_, n) => `a${n}: ${field}`).join(' ')} } }`);
  // An unexpected error is logged, which is a step too.
  const execution = {
    limits: DEFAULT_LIMITS,
    budget: new Budget(DEFAULT_LIMITS),
    pacer: new Pacer(),
    reads: {},
    log: { error: step },
  };
  const result = await executeOperation({ document, operation: getOperationAST(document) }, {}, { schema, execution });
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
