import { makeExecutableSchema } from '@graphql-tools/schema';
import { getOperationAST, parse } from 'graphql';
import { executeOperation } from '../../src/api/graphql/execution/executor.ts';
import { meter } from '../../src/api/graphql/execution/meter.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { Pacer } from '../../src/engine/quotas/pacer.ts';
import { Budget } from '../../src/query/budget.ts';

/** A schema whose resolvers are metered, as the gateway's are. */
export function meteredSchema(typeDefs, resolvers = {}) {
  const mapValues = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
  return makeExecutableSchema({ typeDefs, resolvers: mapValues(resolvers, (fields) => mapValues(fields, meter)) });
}

/** Runs an operation through the gateway's executor, with no cluster. */
export function runOperation(schema, source, { variables, limits: given, logError = () => {}, prepareBudget } = {}) {
  const limits = { ...DEFAULT_LIMITS, ...given };
  const document = parse(source);
  const execution = { limits, budget: new Budget(limits), pacer: new Pacer(), reads: {}, log: { error: logError } };
  prepareBudget?.(execution.budget);
  return executeOperation({ source, document, operation: getOperationAST(document) }, variables, { schema, execution });
}
