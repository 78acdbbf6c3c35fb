import { readFileSync } from 'node:fs';
import { __Type, buildSchema, getIntrospectionQuery, graphql } from 'graphql';
import { expect, test } from 'vitest';
import { isMetered } from '../../../../src/api/graphql/execution/meter.ts';
import { runOperation } from '../../../support/operations.ts';

const schema = buildSchema(readFileSync('schema.graphql', 'utf8'));
const everything = {
  specifiedByUrl: true,
  directiveIsRepeatable: true,
  schemaDescription: true,
  inputValueDeprecation: true,
  oneOf: true,
};

test.each([
  ['what tools send', getIntrospectionQuery(everything), {}],
  ['a type that is not there', '{ __type(name: "None") { name } }', {}],
  [
    'aliases, fragments, variables and directives, between other fields',
    `query($name: String!, $on: Boolean = false) {
      first: __typename
      __proto__: __type(name: $name) { __typename kind ... on __Type { __proto__: name } fields(includeDeprecated: $on) @skip(if: $on) { name } }
      ...Root
      skipped: __schema @include(if: $on) { description }
      last: __typename
    }
    fragment Root on Query { __proto__: __type(name: $name) { kind interfaces { name } name @include(if: $on) } }`,
    { name: 'Node' },
  ],
])('%s is answered as graphql-js answers it', async (_, source, variables) => {
  const [ours, theirs] = [
    await runOperation(schema, source, { variables }),
    await graphql({ schema, source, variableValues: variables }),
  ];
  expect(theirs.errors).toBeUndefined();
  expect(JSON.stringify(ours) === JSON.stringify(theirs)).toBe(true);
});

test("graphql-js's own types are left as they are", async () => {
  await runOperation(schema, '{ __schema { types { fields { name } } } }');
  expect(Object.values(__Type.getFields()).filter(({ resolve }) => isMetered(resolve))).toEqual([]);
});
