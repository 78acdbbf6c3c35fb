import {
  coerceInputValue,
  type GraphQLInputType,
  type GraphQLSchema,
  type GraphQLType,
  getNamedType,
  getNullableType,
  getVariableValues,
  isEnumType,
  isInputObjectType,
  isListType,
  isRequiredInputField,
  isSpecifiedScalarType,
  type OperationDefinitionNode,
  typeFromAST,
  type VariableDefinitionNode,
} from 'graphql';
import { GateError, quote } from '../../../base/errors.ts';
import { type Limits, limitExceeded } from '../../../base/limits.ts';
import { maxValues } from '../../../encoding/jsonText.ts';
import { plainJson } from '../../../encoding/plainJson.ts';
import { isJsonObject, type JsonObject, own, pathText } from '../../../kube/object.ts';

const MAX_FAULTS = 50;
/** Passing over so many fields takes about as long as reading one value. */
const FIELDS_PER_VALUE = 5;

export interface BadVariable {
  failure: GateError;
  definition: VariableDefinitionNode;
}

/** A copy of those variables that the operation declares. Nothing else that the client sent is kept, or looked at. */
export function declaredVariables(operation: OperationDefinitionNode, given: unknown, limits: Limits): JsonObject {
  const names = (operation.variableDefinitions ?? []).map(({ variable }) => variable.name.value);
  const entries = names.map((name) => [name, own(given, name)]).filter(([, value]) => value !== undefined);
  return plainJson(Object.fromEntries(entries), limits) as JsonObject;
}

/** Coercion cannot be interrupted, and goes through every field of an input object's type, given or not. */
export function checkCoercionCost(
  schema: GraphQLSchema,
  { variableDefinitions = [] }: OperationDefinitionNode,
  variables: JsonObject,
  limits: Limits,
): void {
  let left = maxValues(limits) * FIELDS_PER_VALUE;
  function count(value: unknown, wrapped: GraphQLType | undefined): void {
    const type = getNamedType(wrapped);
    if (!isInputObjectType(type)) return;
    if (Array.isArray(value)) for (const item of value) count(item, type);
    if (!isJsonObject(value)) return;
    const fields = type.getFields();
    left -= Object.keys(fields).length;
    if (left < 0) throw limitExceeded(limits, 'maxWork', 'The variables hold too many input objects.');
    for (const [key, below] of Object.entries(value)) count(below, fields[key]?.type);
  }
  for (const { variable, type } of variableDefinitions)
    count(own(variables, variable.name.value), typeFromAST(schema, type));
}

/** The variables as resolvers get them, or what is wrong with them. */
export function coerceVariables(
  schema: GraphQLSchema,
  { variableDefinitions = [] }: OperationDefinitionNode,
  variables: JsonObject,
): { coerced: JsonObject } | { faults: BadVariable[] } {
  const { coerced } = getVariableValues(schema, variableDefinitions, variables, { maxErrors: 0 });
  if (coerced) return { coerced };
  const faults: BadVariable[] = [];
  for (const definition of variableDefinitions) {
    if (faults.length >= MAX_FAULTS) break;
    faults.push(...faultsOf(schema, definition, variables).map((failure) => ({ failure, definition })));
  }
  return { faults };
}

/** graphql-js's own messages quote the value, which may be a Secret's data, and have its path only as text. */
function faultsOf(schema: GraphQLSchema, definition: VariableDefinitionNode, variables: JsonObject): GateError[] {
  const name = definition.variable.name.value;
  const type = typeFromAST(schema, definition.type) as GraphQLInputType;
  const given = own(variables, name);
  if (given === undefined && definition.defaultValue) return [];
  if (given === undefined || given === null) {
    if (type === getNullableType(type)) return [];
    const message = `Variable "$${name}" of ${given === null ? `non-null type "${type}" must not be null` : `required type "${type}" was not provided`}.`;
    return [new GateError('BAD_USER_INPUT', message, { causes: [{ field: name, message }] })];
  }
  const causes = new Map<string, string>();
  const enough = new Error('There are more faults than are worth listing.');
  try {
    coerceInputValue(given, type, (path, value, { message }) => {
      for (const [key, reason] of reasonsAgainst(value, typeAt(type, path), message)) {
        causes.set(pathText(key === undefined ? path : [...path, key]) || name, reason);
        if (causes.size >= MAX_FAULTS) throw enough;
      }
    });
  } catch (error) {
    if (error !== enough) throw error;
  }
  return [...causes].map(
    ([field, message]) =>
      new GateError('BAD_USER_INPUT', `Variable "$${name}" is invalid at "${field}": ${message}`, {
        causes: [{ field, message }],
      }),
  );
}

/** Why a value does not fit its type, each with the key of the input field that is at fault, if one is. */
function reasonsAgainst(value: unknown, wrapped: GraphQLInputType, message: string): [string | undefined, string][] {
  const type = getNullableType(wrapped);
  if (value === null || value === undefined) return [[undefined, message]];
  if (isInputObjectType(type) && isJsonObject(value)) {
    const fields = type.getFields();
    const unknown = Object.keys(value).filter((key) => !fields[key]);
    const missing = Object.values(fields).filter((field) => isRequiredInputField(field) && !(field.name in value));
    const reasons = [
      ...unknown.slice(0, MAX_FAULTS).map((key): [string, string] => {
        // graphql-js's message for one unknown field suggests the names that are near it.
        const isOnlyFault = unknown.length + missing.length === 1 && key.length < 120;
        return [key.slice(0, 120), isOnlyFault ? message : `Field ${quote(key)} is not defined by type "${type}".`];
      }),
      ...missing.map(({ name, type: needed }): [string, string] => [
        name,
        `Field "${name}" of required type "${needed}" was not provided.`,
      ]),
    ];
    if (reasons.length > 0) return reasons;
  }
  const quotesValue = isListType(type)
    ? false
    : isSpecifiedScalarType(type) || (isEnumType(type) && typeof value !== 'string');
  return [[undefined, quotesValue ? `${type} cannot represent ${sortOf(value)}.` : message.slice(0, 500)]];
}

function sortOf(value: unknown): string {
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'an object';
  return typeof value === 'number' ? 'this number' : `a ${typeof value}`;
}

/** A single value may stand for a list of one, in which case its path has no index. */
function typeAt(wrapped: GraphQLInputType, path: readonly (string | number)[]): GraphQLInputType {
  const type = getNullableType(wrapped);
  const [step, ...rest] = path;
  if (isListType(type)) return typeAt(type.ofType, typeof step === 'number' ? rest : path);
  const field = step !== undefined && isInputObjectType(type) ? type.getFields()[step] : undefined;
  return field ? typeAt(field.type, rest) : wrapped;
}
