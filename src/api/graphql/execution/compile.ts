import {
  type DocumentNode,
  type ExecutionResult,
  execute,
  type GraphQLSchema,
  getNamedType,
  getVariableValues,
  isAbstractType,
  Kind,
  type OperationDefinitionNode,
  OperationTypeNode,
  parseType,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { compileQuery, isCompiledQuery } from 'graphql-jit';
import type { JsonObject } from '../../../object.ts';
import type { Context } from '../context.ts';

export type Executable = (context: Context, variables: JsonObject) => Promise<ExecutionResult> | ExecutionResult;

/** Compiling more than this would hold up other requests for longer than it could ever save. */
const MAX_COMPILED_FIELDS = 600;

const ANY_VALUE = parseType('JSON');

/** Compiles a valid operation, or leaves it to graphql-js where that is as fast or compiling would not be faithful. */
export function compile(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  size: number,
): Executable {
  const operationName = operation.name?.value;
  const interpret: Executable = (contextValue, variableValues) =>
    execute({ schema, document, operationName, contextValue, variableValues });
  if (
    operation.operation === OperationTypeNode.MUTATION ||
    size > MAX_COMPILED_FIELDS ||
    !suitsCompiler(schema, document)
  )
    return interpret;

  // graphql-js coerces the variables, so that values and errors are its own; the compiled query takes them as they come.
  const definitions = operation.variableDefinitions ?? [];
  const lenient = definitions.map((each) => ({ ...each, type: ANY_VALUE, defaultValue: undefined }));
  // The name would become that of a JavaScript function.
  const stripped = { ...operation, name: undefined, variableDefinitions: lenient };
  const fragments = document.definitions.filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION);
  const compiled = compileQuery(schema, { kind: Kind.DOCUMENT, definitions: [stripped, ...fragments] });
  if (!isCompiledQuery(compiled)) return interpret;
  // An input field whose variable is not given must be left out, and the compiled query would make it null.
  const inFields = new Set<string>();
  visit(document, {
    ObjectField: ({ value }) => void (value.kind === Kind.VARIABLE && inFields.add(value.name.value)),
  });
  const optional = definitions.map(({ variable }) => variable.name.value).filter((name) => inFields.has(name));
  return (context, variables) => {
    const { coerced, errors } = getVariableValues(schema, definitions, variables, { maxErrors: 50 });
    if (coerced && optional.some((name) => !Object.hasOwn(coerced, name))) return interpret(context, variables);
    return errors ? { errors } : compiled.query(undefined, context, coerced);
  };
}

/**
 * The compiler writes code for every type of an interface, which multiplies when nested; treats names as JavaScript
 * properties; and mistakes @skip and @include on fields that are merged.
 */
function suitsCompiler(schema: GraphQLSchema, document: DocumentNode): boolean {
  const types = new TypeInfo(schema);
  let suits = true;
  const visitor = visitWithTypeInfo(types, {
    Name({ value }) {
      if (value in Object.prototype) suits = false;
    },
    Directive() {
      suits = false;
    },
    Field({ name }) {
      if (isAbstractType(getNamedType(types.getType())) || name.value === '__schema' || name.value === '__type')
        suits = false;
    },
  });
  visit(document, visitor);
  return suits;
}
