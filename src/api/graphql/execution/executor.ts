import type {
  DocumentNode,
  FormattedExecutionResult,
  GraphQLError,
  GraphQLFormattedError,
  OperationDefinitionNode,
} from 'graphql';
import { OperationTypeNode } from 'graphql';
import { type GateError, presentable } from '../../../base/errors.ts';
import { limitExceeded } from '../../../base/limits.ts';
import type { Work } from '../../../base/scheduler.ts';
import type { Execution } from '../../../engine/execution.ts';
import { isLarge } from '../../answers/answerText.ts';
import type { RequestContext } from '../context.ts';
import { formatError, translate, withRequestId } from './errors.ts';
import { introspect } from './introspection.ts';
import { prepare } from './prepare.ts';
import { checkCoercionCost, coerceVariables, declaredVariables } from './variables.ts';

export interface ParsedOperation {
  source: string;
  document: DocumentNode;
  operation: OperationDefinitionNode;
}

/** Checks limits, validates and executes. Every transport's operations end up here. A result without `data` was refused. */
export async function executeOperation(
  parsed: ParsedOperation,
  variables: unknown,
  context: RequestContext,
): Promise<FormattedExecutionResult> {
  const { limits, log } = context.execution;
  try {
    return await run(parsed, variables, context);
  } catch (error) {
    return refusal(error instanceof RangeError ? limitExceeded(limits, 'maxDepth') : presentable(error, log), context);
  }
}

export function refusal(failure: GateError, { requestId }: RequestContext): FormattedExecutionResult {
  return { errors: [withRequestId(formatError(failure), requestId)] };
}

async function run(
  { document, operation }: ParsedOperation,
  variables: unknown,
  context: RequestContext,
): Promise<FormattedExecutionResult> {
  const { schema, execution, requestId } = context;
  const { account, limits } = execution;
  const prepared = await account.run(prepare(schema, document, operation, limits));
  if (context.incomplete && ('errors' in prepared || prepared.introspects)) throw context.incomplete;
  if ('errors' in prepared) return { errors: prepared.errors.map((error) => withRequestId(error, requestId)) };

  await account.turn();
  const given = declaredVariables(operation, variables, limits);
  checkCoercionCost(schema, operation, given, limits);
  const checked = coerceVariables(schema, operation, given);
  if ('faults' in checked) {
    const errors = checked.faults.map(({ failure, definition }) => formatError(failure, { nodes: [definition] }));
    return { errors: errors.map((error) => withRequestId(error, requestId)) };
  }

  const writes = operation.operation === OperationTypeNode.MUTATION;
  const result = await prepared.execute(context, given, checked.coerced);
  const { data } = result;
  if (prepared.introspects && data && !account.exceeded)
    Object.assign(
      data,
      await account.run(introspect({ schema, document, operation, variables: checked.coerced, account })),
    );
  // A mutation's writes have happened, so what it has to show for them is not withheld.
  if (account.exceeded) return { ...refusal(account.exceeded, context), ...(writes && { data }) };
  // Not before this check: past the limit, fields are left null, and such rows must not be kept.
  if (context.splicer) await account.run(context.splicer.collect(result, isLarge(account)));
  return {
    ...(result.errors && { errors: await account.run(translateAll(result.errors, execution, requestId)) }),
    data,
    ...extensionsOf(execution),
  };
}

function extensionsOf({ reads: { staleSince }, warnings }: Execution): Pick<FormattedExecutionResult, 'extensions'> {
  if (!staleSince && warnings.size === 0) return {};
  return {
    extensions: { staleSince: staleSince?.toISOString(), warnings: warnings.size > 0 ? [...warnings] : undefined },
  };
}

/** An answer within the limits can still have tens of thousands of errors. */
function* translateAll(
  errors: readonly GraphQLError[],
  { log }: Execution,
  requestId: string | undefined,
): Work<GraphQLFormattedError[]> {
  const translated: GraphQLFormattedError[] = [];
  for (const error of errors) {
    translated.push(withRequestId(translate(error, log), requestId));
    yield;
  }
  return translated;
}
