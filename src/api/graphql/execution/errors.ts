import { GraphQLError, type GraphQLFormattedError, Kind } from 'graphql';
import type { Logger } from 'pino';
import { GateError, presentable } from '../../../base/errors.ts';
import { locationsOf } from './locations.ts';

type Place = Partial<Pick<GraphQLError, 'nodes' | 'locations' | 'path'>>;

/** An error as a client gets it. */
export function formatError(
  {
    message,
    code,
    causes,
    cluster,
  }: Pick<GateError, 'message'> & Partial<Pick<GateError, 'causes' | 'cluster'>> & { code: string },
  { nodes, locations, path }: Place = {},
): GraphQLFormattedError {
  // The errors of a compiled query have locations and no nodes.
  const places = nodes ? locationsOf(nodes) : locations;
  return {
    message,
    ...(places?.length && { locations: places }),
    ...(path && { path }),
    extensions: { code, ...(causes && { causes }), ...(cluster && { cluster }) },
  };
}

export function withRequestId(error: GraphQLFormattedError, requestId: string | undefined): GraphQLFormattedError {
  return requestId === undefined ? error : { ...error, extensions: { ...error.extensions, requestId } };
}

/** Gives an error from execution, compiled or not, its code. */
export function translate(error: GraphQLError, log: Logger): GraphQLFormattedError {
  const { originalError: cause, message, nodes } = error;
  // The meter has made a GateError of whatever a resolver threw, so the rest are the executor's own complaints.
  if (cause instanceof GateError) return formatError(cause, error);
  // One that points at a value and not at a field is about an argument, such as a null variable for a required one.
  if (nodes?.some(({ kind }) => kind !== Kind.FIELD)) return formatError({ code: 'BAD_USER_INPUT', message }, error);
  const isStoredValueUnfit = !cause || cause instanceof GraphQLError || cause.constructor === Error;
  return formatError(isStoredValueUnfit ? { code: 'INTERNAL_SERVER_ERROR', message } : presentable(cause, log), error);
}
