import { STATUS_CODES } from 'node:http';
import type { GateError } from '../../base/errors.ts';
import type { JsonObject } from '../../kube/object.ts';

export const PROBLEM_TYPE = 'application/problem+json';

/** RFC 9457 problem details. */
export function toProblem({ status, code, message, causes, cluster }: GateError): JsonObject {
  return { type: 'about:blank', title: STATUS_CODES[status], status, code, detail: message, causes, cluster };
}
