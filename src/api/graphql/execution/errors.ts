import { type DocumentNode, GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import { GateError, presentable } from '../../../errors.ts';
import { type Limits, limitExceeded } from '../../../limits.ts';

export function toGraphQLError({ message, code, causes, cluster }: GateError, at?: GraphQLError): GraphQLError {
  const error = new GraphQLError(message, {
    path: at?.path,
    extensions: { code, ...(causes && { causes }), ...(cluster && { cluster }) },
  });
  return at ? placedAt(error, at) : error;
}

/**
 * graphql-js finds the line of every error by scanning the document's text, which takes minutes for a long text with
 * many errors. So the text is taken from it, and `placedAt` reads the place from the tokens.
 */
export function hideText({ loc }: DocumentNode): void {
  if (loc) loc.source.body = '';
}

export function placedAt(error: GraphQLError, { nodes, locations }: GraphQLError): GraphQLError {
  const starts = nodes?.flatMap(({ loc }) => (loc ? { line: loc.startToken.line, column: loc.startToken.column } : []));
  return Object.defineProperty(error, 'locations', { value: starts ?? locations });
}

/** Gives an error from execution, compiled or not, its code. */
export function translate(error: GraphQLError, log: Logger): GraphQLError {
  const { originalError, message, path } = error;
  if (originalError instanceof GateError) return toGraphQLError(originalError, error);
  if (!path) return toGraphQLError(badVariable(error), error);
  // graphql-js's own complaints are about a stored value that does not fit its type, or an argument that is null.
  if (originalError && !(originalError instanceof GraphQLError) && !/^Cannot return null/.test(message)) {
    return toGraphQLError(presentable(originalError, log), error);
  }
  return toGraphQLError(
    new GateError(/^Argument "/.test(message) ? 'BAD_USER_INPUT' : 'INTERNAL_SERVER_ERROR', message),
    error,
  );
}

/** graphql-js has the path to a bad value only in its message, beside the value, which may be a Secret's data. */
function badVariable({ message, originalError }: GraphQLError): GateError {
  const [, variable] = /^Variable "\$(\w+)"/.exec(message) ?? [];
  if (!variable) return new GateError('BAD_USER_INPUT', message);
  const why = originalError?.message ?? message;
  const [, path] = / at "\w+\.?([\w.[\]]*)"; $/.exec(message.slice(0, -why.length)) ?? [];
  const field = [path, /^Field "([^"]*)"/.exec(why)?.[1]].filter(Boolean).join('.') || variable;
  const reason = why.replace(/^(\w+ cannot represent [^:]*): .*/s, '$1.');
  const summary = originalError ? `Variable "$${variable}" is invalid at "${field}": ${reason}` : message;
  return new GateError('BAD_USER_INPUT', summary, { causes: [{ field, message: reason }] });
}

/** Apollo does the parsing, and reports the parser's limits as syntax errors. */
export function withLimitCodes(formatted: GraphQLFormattedError, limits: Limits): GraphQLFormattedError {
  if (formatted.extensions?.code !== 'GRAPHQL_PARSE_FAILED') return formatted;
  if (/Document contains more th\w+ \d+ tokens/.test(formatted.message))
    return toGraphQLError(limitExceeded(limits, 'maxTokens')).toJSON();
  if (/Maximum call stack/.test(formatted.message)) return toGraphQLError(limitExceeded(limits, 'maxDepth')).toJSON();
  return formatted;
}
