import { buildSchema, parse } from 'graphql';
import { expect, test } from 'vitest';
import { checkCoercionCost } from '../../../../src/api/graphql/execution/variables.ts';

const others = Array.from({ length: 48 }, (_, index) => `f${index}: Int`);
const schema = buildSchema(`scalar JSON input Where { or: [Where!] free: JSON ${others} } type Query { a: Int }`);
const [operation] = parse('query($where: Where!, $unknown: Missing) { a }').definitions;
const checking = (where) => () => checkCoercionCost(schema, operation, { where, unknown: {} }, { maxWork: 2e6 });

test('input objects count by the fields of their type, and free-form values do not count', () => {
  expect(checking({ or: Array(9999).fill({}) })).not.toThrow();
  expect(checking({ or: Array(10_000).fill({}) })).toThrow(/--max-work.*too many input objects/);
  expect(checking({ or: { or: Array(9999).fill({}) } })).toThrow(/--max-work/);
  expect(checking({ free: Array(50_000).fill({}) })).not.toThrow();
});
