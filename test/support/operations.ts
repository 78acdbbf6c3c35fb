import { makeExecutableSchema } from '@graphql-tools/schema';
import { getOperationAST, parse } from 'graphql';
import { executeOperation } from '../../src/api/graphql/execution/executor.ts';
import { meter } from '../../src/api/graphql/execution/meter.ts';
import { Account } from '../../src/base/account.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';

/** A schema whose resolvers are metered, as the gateway's are. */
export function meteredSchema(typeDefs, resolvers = {}) {
  const mapValues = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
  return makeExecutableSchema({ typeDefs, resolvers: mapValues(resolvers, (fields) => mapValues(fields, meter)) });
}

/** Runs an operation through the gateway's executor, with no cluster. */
export function runOperation(schema, source, { variables, limits: given, logError = () => {} } = {}) {
  const limits = { ...DEFAULT_LIMITS, ...given };
  const document = parse(source);
  const execution = { limits, account: new Account(limits), reads: {}, warnings: new Set(), log: { error: logError } };
  return executeOperation({ source, document, operation: getOperationAST(document) }, variables, { schema, execution });
}
