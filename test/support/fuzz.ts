import fc from 'fast-check';
import { GateError } from '../../src/base/errors.ts';

/** Text that is mostly made of these pieces, so that it gets past a parser's first step. */
export const textOf = (pieces) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...pieces, '__proto__', 'constructor'), weight: 9 },
        { arbitrary: fc.string({ unit: 'binary', maxLength: 2 }), weight: 1 },
      ),
      { maxLength: 10 },
    )
    .map((parts) => parts.join(''));

/** Whether the parser took its input. It may refuse only with a short BAD_USER_INPUT that names the argument. */
export function takes(field, parse) {
  try {
    parse();
    return true;
  } catch (error) {
    const clear = error instanceof GateError && error.code === 'BAD_USER_INPUT' && error.causes[0].field === field;
    if (!clear || error.message.length > 2000) throw error;
    return false;
  }
}

/** Runs a parser on seeded inputs, and gives the share that it took. */
export function fuzz(field, inputs, parse, numRuns = 3000) {
  let taken = 0;
  fc.assert(
    fc.property(inputs, (input) => {
      if (takes(field, () => parse(input))) taken++;
    }),
    { seed: 1, numRuns },
  );
  return taken / numRuns;
}

/** Inputs as long as a request can be, on which a parser that backtracks would not finish. */
export const floods = (pieces, length = 3e6) =>
  pieces.flatMap((piece) => [piece.repeat(length / piece.length), `a${piece.repeat(length / piece.length)}\n=!`]);
