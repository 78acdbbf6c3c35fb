import { GraphQLBoolean, GraphQLError, GraphQLFloat, GraphQLInt, GraphQLScalarType, GraphQLString } from 'graphql';
import type { ScalarName } from '../../../model/shape.ts';

/** A scalar whose values pass through unchanged, in both directions, if they are of the right sort. */
function scalar(
  name: string,
  description: string,
  expected: string,
  accepts: (value: unknown) => boolean,
): GraphQLScalarType {
  const check = (value: unknown): unknown => {
    if (accepts(value)) return value;
    throw new GraphQLError(`${name} must be ${expected}.`);
  };
  return new GraphQLScalarType({ name, description, serialize: check, parseValue: check });
}

const isText = (value: unknown): boolean => typeof value === 'string';
const isTextOrNumber = (value: unknown): boolean => isText(value) || Number.isFinite(value);

export const SCALARS: Record<ScalarName, GraphQLScalarType> = {
  String: GraphQLString,
  Boolean: GraphQLBoolean,
  Int: GraphQLInt,
  Float: GraphQLFloat,
  Int64: scalar('Int64', 'A whole number, as a JSON number.', 'a whole number within ±2^53', Number.isSafeInteger),
  DateTime: scalar('DateTime', 'A time in RFC 3339, as it is stored.', 'a string', isText),
  Quantity: scalar(
    'Quantity',
    'An amount such as "500m" or "2Gi", as it is stored. On input, 1 and 0.5 work too.',
    'a string or a number',
    isTextOrNumber,
  ),
  IntOrString: scalar(
    'IntOrString',
    'A whole number or a string, as it is stored. On input, 0.5 stands for "0.5".',
    'a string or a number',
    isTextOrNumber,
  ),
  JSON: scalar('JSON', 'Any JSON value. The keys of a map are untouched.', 'JSON', () => true),
};
