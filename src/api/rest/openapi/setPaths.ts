import type { JsonObject } from '../../../kube/object.ts';
import { LOG_PARAMETERS } from '../runRoutes.ts';
import { answer, LOG_ANSWER, operation, type Paths, requestBody } from './operation.ts';
import { OBJECT_RUN } from './ownSchemas.ts';
import { inQuery, queryParameters } from './parameters.ts';
import { arrayOf, BOOLEAN, refTo, TEXT } from './schemas.ts';

const SET = '/v1/namespaces/{namespace}/applysets/{name}';

const AS_TEXT = { 'text/plain': { schema: TEXT } };
const run = (description: string, others: JsonObject = AS_TEXT): JsonObject =>
  answer(description, refTo(OBJECT_RUN), others);

const COMMON = [
  ...queryParameters('cluster', 'wait', 'settle'),
  inQuery('clusters', TEXT, 'A comma list of names. Each is written only once the one before has succeeded.'),
];
const PRUNE = inQuery(
  'prune',
  BOOLEAN,
  'With wait: delete the members that the body no longer has, once all else has succeeded.',
);
const FORCE = inQuery(
  'force',
  BOOLEAN,
  'Take over fields of other managers, and objects of other sets and of Helm releases.',
);
const MANIFESTS = requestBody({
  'application/json': arrayOf({ type: 'object', additionalProperties: true }),
  'application/yaml': TEXT,
});
const OUTCOMES = { 200: run('The run, which succeeded.'), 202: run('Without wait: the run. Location is its URL.') };

export const SET_PATHS: Paths = {
  [SET]: {
    get: operation('getApplySet', [...COMMON, inQuery('watch', BOOLEAN, 'Stream the run as server-sent events.')], {
      200: run('The members and their health.', { ...AS_TEXT, 'text/event-stream': { schema: TEXT } }),
    }),
    put: operation('applySet', [...COMMON, ...queryParameters('dryRun'), PRUNE, FORCE], OUTCOMES, MANIFESTS),
    delete: operation('deleteApplySet', [...COMMON, ...queryParameters('dryRun')], OUTCOMES),
  },
  [`${SET}/runs/{id}`]: {
    get: operation('getApplySet_Run', queryParameters('wait', 'settle'), { 200: run('The run.') }),
  },
  [`${SET}/runs/{id}/logs`]: {
    get: operation('getApplySet_RunLogs', queryParameters(...LOG_PARAMETERS), { 200: LOG_ANSWER }),
  },
};
