import {
  type DocumentNode,
  type ExecutionResult,
  execute,
  type GraphQLSchema,
  isNonNullType,
  Kind,
  type OperationDefinitionNode,
  OperationTypeNode,
  parseType,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { compileQuery, isCompiledQuery } from 'graphql-jit';
import { type JsonObject, own } from '../../../kube/object.ts';
import type { Context } from '../context.ts';

/** It takes the variables both as they were given and as graphql-js has coerced them. */
export type Executable = (
  context: Context,
  given: JsonObject,
  coerced: JsonObject,
) => Promise<ExecutionResult> | ExecutionResult;

/** The scalars that take any value: in the API's own schema, and in the subgraph's. */
const [JSON_VALUE, ANY_VALUE] = [parseType('JSON'), parseType('_Any')];

export function interpret(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
): Executable {
  const operationName = operation.name?.value;
  return (contextValue, variableValues) => execute({ schema, document, operationName, contextValue, variableValues });
}

/** Compiles a valid operation with graphql-jit, or leaves it to graphql-js where compiling would not be faithful. */
export function compile(schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode): Executable {
  const interpreted = interpret(schema, document, operation);
  const usage = operation.operation === OperationTypeNode.MUTATION ? undefined : usageOf(schema, document);
  if (!usage) return interpreted;

  // The variables are coerced already, so the compiled query takes them as they come.
  const definitions = operation.variableDefinitions ?? [];
  const type = schema.getType('JSON') ? JSON_VALUE : ANY_VALUE;
  const lenient = definitions.map((each) => ({ ...each, type, defaultValue: undefined }));
  // The name would become that of a JavaScript function.
  const stripped = { ...operation, name: undefined, variableDefinitions: lenient };
  const fragments = document.definitions.filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION);
  const compiled = compileQuery(schema, { kind: Kind.DOCUMENT, definitions: [stripped, ...fragments] });
  if (!isCompiledQuery(compiled)) return interpreted;
  const names = definitions.map(({ variable }) => variable.name.value);
  const isFaithful = (name: string, value: unknown): boolean =>
    !(value === undefined && usage.inInputFields.has(name)) && !(value === null && usage.neverNull.has(name));
  return (context, given, coerced) =>
    names.every((name) => isFaithful(name, own(coerced, name)))
      ? compiled.query(undefined, context, coerced)
      : interpreted(context, given, coerced);
}

interface VariableUsage {
  /** An input field whose variable is not given must be left out, and the compiled query would make it null. */
  inInputFields: Set<string>;
  /** A null for these is the caller's mistake, and the compiled query's error would not show that. */
  neverNull: Set<string>;
}

/**
 * Undefined for a document that does not suit the compiler, which treats names as JavaScript properties, and mistakes
 * directives on merged fields. forms.ts has taken @skip and @include out by now.
 */
function usageOf(schema: GraphQLSchema, document: DocumentNode): VariableUsage | undefined {
  const types = new TypeInfo(schema);
  const usage: VariableUsage = { inInputFields: new Set(), neverNull: new Set() };
  let suits = true;
  const visitor = visitWithTypeInfo(types, {
    Name({ value }) {
      if (value in Object.prototype) suits = false;
    },
    Directive() {
      suits = false;
    },
    ObjectField({ value }) {
      if (value.kind === Kind.VARIABLE) usage.inInputFields.add(value.name.value);
    },
    Variable({ name }) {
      if (isNonNullType(types.getInputType())) usage.neverNull.add(name.value);
    },
  });
  visit(document, visitor);
  return suits ? usage : undefined;
}
