import { GraphQLError, parse } from 'graphql';
import { expect, test } from 'vitest';
import { hideText, locationsOf } from '../../../../src/api/graphql/execution/locations.ts';
import { meteredSchema, runOperation } from '../../../support/operations.ts';

const schema = meteredSchema(
  `type Query { take(input: Input): Int, need(it: Int!): Int, bug: Int, row: Row }
   type Row { required: Int!, number: Int }
   input Input { name: String!, count: Int, colour: Colour, parts: [Input!] }
   enum Colour { RED }`,
  { Query: { bug: () => Promise.reject(new Error('hunter2')), row: () => ({ number: 'text' }) } },
);

// If this fails, graphql-js has changed, and locations.ts may no longer be needed, or no longer work.
test('graphql-js finds lines in the text that hideText takes away, and tokens know the same lines', () => {
  const document = parse('\n\n  { a }');
  const nodes = document.definitions;
  expect(new GraphQLError('', { nodes }).locations).toEqual([{ line: 3, column: 3 }]);
  hideText(document);
  expect(new GraphQLError('', { nodes }).locations[0].line).toBe(1);
  expect(locationsOf(nodes)).toEqual([{ line: 3, column: 3 }]);
});

test.each([
  [{}, 'name', /required type "String!" was not provided/],
  [{ name: 'a', count: 'hunter2' }, 'count', /Int cannot represent a string/],
  [{ name: { hunter2: 1 } }, 'name', /String cannot represent an object/],
  [{ name: 'hunter2', cuont: 1 }, 'cuont', /not defined.*Did you mean "count"/],
  [{ name: 'a', colour: 'RDE' }, 'colour', /RED/],
  [{ name: 'hunter2', parts: [{ name: 'a' }, { name: null }] }, 'parts[1].name', /not to be null/],
  [{ name: 'hunter2', parts: { name: 1 } }, 'parts.name', /String cannot represent/],
  ['hunter2', 'input', /to be an object/],
])('the variable %j is refused at %s, without its values', async (input, field, why) => {
  const result = await runOperation(schema, 'query($input: Input) { take(input: $input) }', { variables: { input } });
  const causes = [{ field, message: expect.stringMatching(why) }];
  expect(result).toMatchObject({
    errors: [{ locations: [{ line: 1, column: 7 }], extensions: { code: 'BAD_USER_INPUT', causes } }],
  });
  expect(JSON.stringify(result)).not.toContain('hunter2');
});

test.each(['', '@skip(if: false)'])(
  'each failure of execution has its code, compiled or not (%s)',
  async (directive) => {
    const run = async (source, variables) => {
      const { errors } = await runOperation(schema, source, { variables });
      return errors.map(({ message, extensions }) => `${extensions.code}: ${message}`);
    };
    expect(await run(`query($it: Int = 1) { need(it: $it) ${directive} }`, { it: null })).toEqual([
      expect.stringMatching(/^BAD_USER_INPUT: Argument "it"/),
    ]);
    expect(await run(`query($it: Int!) { need(it: $it) ${directive} }`, {})).toEqual([
      expect.stringMatching(/^BAD_USER_INPUT.*not provided/),
    ]);
    expect(await run(`{ bug ${directive} }`)).toEqual([
      expect.stringMatching(/^INTERNAL_SERVER_ERROR: Something went wrong/),
    ]);
    expect(await run(`{ row { required ${directive} } }`)).toEqual([
      expect.stringMatching(/^INTERNAL_SERVER_ERROR: Cannot return null/),
    ]);
    expect(await run(`{ row { number ${directive} } }`)).toEqual([
      expect.stringMatching(/^INTERNAL_SERVER_ERROR: Int cannot/),
    ]);
  },
);
