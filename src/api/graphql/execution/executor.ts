import {
  type DocumentNode,
  type ExecutionResult,
  GraphQLError,
  type GraphQLSchema,
  type OperationDefinitionNode,
  OperationTypeNode,
  validate,
} from 'graphql';
import type { Execution } from '../../../engine/execution.ts';
import { GateError, presentable } from '../../../errors.ts';
import { type Limits, limitExceeded } from '../../../limits.ts';
import type { JsonObject } from '../../../object.ts';
import { plainJson } from '../../../query/plainJson.ts';
import type { Context } from '../context.ts';
import { compile, type Executable } from './compile.ts';
import { hideText, placedAt, toGraphQLError, translate } from './errors.ts';
import { measure } from './measure.ts';

export interface OperationRequest {
  schema: GraphQLSchema;
  document: DocumentNode;
  /** Undefined when the request does not single one out. */
  operation: OperationDefinitionNode | undefined;
  variables: unknown;
  context: Context;
}

interface Checked {
  errors: readonly GraphQLError[];
  size: number;
  executables: Map<OperationDefinitionNode, Executable>;
}

/** Kept for as long as both the schema and the parsed document are. */
const checked = new WeakMap<GraphQLSchema, WeakMap<DocumentNode, Checked>>();

/** Checks limits, validates and executes. Every transport's operations end up here. A result without `data` was refused. */
export async function executeOperation({
  schema,
  document,
  operation,
  variables,
  context,
}: OperationRequest): Promise<ExecutionResult> {
  const { budget, reads, log } = context.execution;
  try {
    const { errors, size, executables } = check(schema, document, budget.limits);
    if (errors.length > 0) return { errors };
    if (!operation)
      throw new GateError('BAD_USER_INPUT', 'operationName must name one of the operations in the document.');
    const executable = executables.get(operation) ?? compile(schema, document, operation, size);
    executables.set(operation, executable);

    const result = await executable(context, plainJson(variables ?? {}, budget.limits) as JsonObject);
    if (budget.exceeded) {
      // A mutation's writes have happened, so what it has to show for them is not withheld.
      const wrote = operation.operation === OperationTypeNode.MUTATION;
      return { errors: [toGraphQLError(budget.exceeded)], ...(wrote && { data: result.data }) };
    }
    // Not before: past the limit, fields are left null.
    context.splicer?.collect(result);
    return {
      ...result,
      ...(result.errors && { errors: await translateInTurns(result.errors, context.execution) }),
      ...(reads.staleSince && { extensions: { staleSince: reads.staleSince.toISOString() } }),
    };
  } catch (error) {
    return {
      errors: [
        toGraphQLError(
          error instanceof RangeError ? limitExceeded(budget.limits, 'maxDepth') : presentable(error, log),
        ),
      ],
    };
  }
}

/** An answer within the limits can still have tens of thousands of errors. */
function translateInTurns(errors: readonly GraphQLError[], { pacer, log }: Execution): Promise<GraphQLError[]> {
  return Promise.all(
    errors.map(async (error) => {
      await pacer.turn();
      return translate(error, log);
    }),
  );
}

function check(schema: GraphQLSchema, document: DocumentNode, limits: Limits): Checked {
  const byDocument = checked.get(schema) ?? new WeakMap<DocumentNode, Checked>();
  checked.set(schema, byDocument);
  let result = byDocument.get(document);
  if (!result) {
    hideText(document);
    const size = measure(document, limits);
    const extensions = { code: 'GRAPHQL_VALIDATION_FAILED' };
    const errors = validate(schema, document, undefined, { maxErrors: 20 }).map((error) =>
      placedAt(new GraphQLError(error.message, { extensions }), error),
    );
    result = { errors, size, executables: new Map() };
    byDocument.set(document, result);
  }
  return result;
}
