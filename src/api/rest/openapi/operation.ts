import type { JsonObject } from '../../../kube/object.ts';
import { TEXT } from './schemas.ts';

/** OpenAPI operations, by path and then by method. */
export type Paths = Record<string, Record<string, JsonObject>>;

export const LOG_ANSWER = { description: 'The log.', content: { 'text/plain': { schema: TEXT } } };

/** Any status that `named` lacks is a problem document. */
export function operation(
  operationId: string,
  parameters: JsonObject[],
  named: JsonObject,
  requestBody?: JsonObject,
): JsonObject {
  const responses = { ...named, default: { $ref: '#/components/responses/Problem' } };
  return { operationId, parameters, responses, ...(requestBody && { requestBody }) };
}

/** A JSON response. `others` are further media types. */
export function answer(description: string, schema: JsonObject, others: JsonObject = {}): JsonObject {
  return { description, content: { 'application/json': { schema }, ...others } };
}

/** A request body, from its schema for each media type. */
export function requestBody(schemas: Record<string, JsonObject>, required = true): JsonObject {
  return { required, content: Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema }])) };
}
