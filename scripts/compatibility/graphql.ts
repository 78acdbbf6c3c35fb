import {
  DangerousChangeType,
  findBreakingChanges,
  findDangerousChanges,
  type GraphQLSchema,
  isEnumType,
} from 'graphql';

/** Scripts switch on these enums, so a new value breaks them. */
const CLOSED_ENUMS = ['RunPhase'];

/**
 * What would break a client of the released schema. A new type that takes a released name shows here as well: the
 * released type then loses its fields, and the fields that led to it change their type.
 */
export function graphqlBreaks(released: GraphQLSchema, current: GraphQLSchema): string[] {
  const defaults = findDangerousChanges(released, current).filter(
    ({ type }) => type === DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE,
  );
  const newValues = CLOSED_ENUMS.flatMap((name) =>
    valuesOf(current, name)
      .filter((value) => !valuesOf(released, name).includes(value))
      .map((value) => `${name} has the new value ${value}.`),
  );
  return [...findBreakingChanges(released, current), ...defaults]
    .map(({ description }) => description)
    .concat(newValues);
}

function valuesOf(schema: GraphQLSchema, name: string): string[] {
  const type = schema.getType(name);
  return isEnumType(type) ? type.getValues().map((value) => value.name) : [];
}
