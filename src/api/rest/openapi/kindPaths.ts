import { PODS } from '../../../kube/builtins.ts';
import { type JsonObject, resourceName } from '../../../kube/object.ts';
import type { AnyKind } from '../../../model/anyKind.ts';
import type { Kind } from '../../../model/kind.ts';
import { PAGING_ARGUMENTS } from '../../../query/paging.ts';
import { LOG_PARAMETERS, WAIT_PARAMETERS } from '../runRoutes.ts';
import { DELETE_PARAMETERS } from '../writeRoutes.ts';
import { actionPaths } from './actionPaths.ts';
import { answer, LOG_ANSWER, operation, type Paths, requestBody } from './operation.ts';
import { OBJECT_RUN } from './ownSchemas.ts';
import {
  headerParameters,
  type QueryName,
  queryParameters,
  type SharedParameters,
  whereParameters,
} from './parameters.ts';
import { pageSchema, refTo, type Schemas, schemaOf, TEXT } from './schemas.ts';

/** What the operations refer to. They add to it as they are made. */
export interface Components {
  schemas: Schemas;
  parameters: SharedParameters;
}

const NOT_MODIFIED = { description: 'The ETag in If-None-Match still holds.' };
const PRECONDITIONS = headerParameters('If-Match', 'If-None-Match');

/** The operations that a kind has with no plug-in. `run` is the schema of its runs. */
export function kindPaths(kind: Kind, run: JsonObject, components: Components): Paths {
  const all = `/v1/${kind.resource}`;
  const home = kind.namespaced ? `/v1/namespaces/{namespace}/${kind.resource}` : all;
  const one = `${home}/{name}`;
  const object = schemaOf(kind.shape, components.schemas);
  const { post, ...writesToOne } = kind.writable ? writeOperations(kind, object, run) : { post: undefined };
  const get = operation(
    `get${kind.typeName}`,
    [...queryParameters('cluster', 'live', ...WAIT_PARAMETERS), ...headerParameters('If-None-Match')],
    { 200: objectOrRun('The object', object, run), 304: NOT_MODIFIED },
  );
  return {
    ...(kind.namespaced && {
      [all]: { get: listOperation(kind, components, '_AllNamespaces', ['namespaces', 'onlyPermitted']) },
    }),
    [home]: { get: listOperation(kind, components, '', []), ...(post && { post }) },
    [one]: { get, ...writesToOne },
    ...actionPaths(kind, one),
    // The ids have an underscore, which no type's name has there: the kinds Pipeline and PipelineRun can both be served.
    ...runPaths(`get${kind.typeName}_Run`, one, run),
    ...(resourceName(kind) === resourceName(PODS) && { [`${one}/logs`]: { get: POD_LOGS } }),
  };
}

/** The lists over several kinds. */
export function anyKindPaths(kind: AnyKind, components: Components): Paths {
  return {
    [`/v1/${kind.resource}`]: {
      get: listOperation(kind, components, '_AllNamespaces', ['resources', 'namespaces', 'onlyPermitted']),
    },
    [`/v1/namespaces/{namespace}/${kind.resource}`]: {
      get: listOperation(kind, components, '', ['resources', 'onlyPermitted']),
    },
  };
}

function listOperation(kind: Kind, components: Components, suffix: string, further: QueryName[]): JsonObject {
  const parameters = [
    ...queryParameters('labelSelector', 'fieldSelector', 'search', ...further, 'clusters', 'partial', 'live'),
    ...queryParameters('orderBy', ...PAGING_ARGUMENTS, 'fields', 'groupBy', 'sum', 'watch'),
    ...whereParameters(kind, components.parameters),
    ...headerParameters('If-None-Match'),
  ];
  return operation(`list${kind.typeName}${suffix}`, parameters, {
    200: answer('The matches.', pageSchema(kind, components.schemas), { 'text/event-stream': { schema: TEXT } }),
    304: NOT_MODIFIED,
  });
}

function writeOperations({ typeName, source }: Kind, object: JsonObject, run: JsonObject): Paths[string] {
  const parameters = (...further: QueryName[]): JsonObject[] =>
    queryParameters('cluster', 'dryRun', ...WAIT_PARAMETERS, ...further);
  const manifest = requestBody({ 'application/json': object, 'application/yaml': object });
  const stored = { 200: objectOrRun('As stored', object, run) };
  const created = { 200: answer('With wait: the run, which succeeded.', run), 201: answer('As stored.', object) };
  const patch = { required: true, content: patchContent(source?.builtIn === true) };
  return {
    post: operation(`create${typeName}`, [...parameters(), ...headerParameters('Idempotency-Key')], created, manifest),
    put: operation(`apply${typeName}`, [...parameters('force', 'fieldManager'), ...PRECONDITIONS], stored, manifest),
    patch: operation(`patch${typeName}`, [...parameters('resourceVersion'), ...PRECONDITIONS], stored, patch),
    delete: operation(`delete${typeName}`, [...queryParameters(...DELETE_PARAMETERS), ...PRECONDITIONS], {
      200: objectOrRun('What was deleted', refTo('kubegate.Deleted'), refTo(OBJECT_RUN)),
    }),
  };
}

function patchContent(isBuiltIn: boolean): JsonObject {
  const mergePatch = { schema: refTo('kubegate.MergePatch') };
  const strategic = { schema: refTo('kubegate.StrategicMergePatch') };
  return {
    'application/json': isBuiltIn ? strategic : mergePatch,
    'application/yaml': isBuiltIn ? strategic : mergePatch,
    'application/merge-patch+json': mergePatch,
    ...(isBuiltIn && { 'application/strategic-merge-patch+json': strategic }),
    // RFC 6902 defines this body. With a list's schema here, every patch from openapi-python-client's code would crash.
    'application/json-patch+json': { example: [{ op: 'replace', path: '/spec/replicas', value: 2 }] },
  };
}

/** `id` is that of the operation which gets a run. */
export function runPaths(id: string, one: string, run: JsonObject): Paths {
  const get = operation(id, queryParameters('cluster', 'wait', 'settle'), { 200: answer('The run.', run) });
  const logs = operation(`${id}Logs`, queryParameters('cluster', ...LOG_PARAMETERS), { 200: LOG_ANSWER });
  return { [`${one}/runs/{id}`]: { get }, [`${one}/runs/{id}/logs`]: { get: logs } };
}

/** The run comes first: it has required members, and a generated client takes the first alternative that fits. */
function objectOrRun(what: string, object: JsonObject, run: JsonObject): JsonObject {
  return answer(`${what}; with wait, the run, which succeeded.`, { anyOf: [run, object] });
}

const POD_LOGS = operation(
  'getPodLogs',
  queryParameters('cluster', 'container', 'tailLines', 'sinceSeconds', 'previous', 'timestamps', 'follow'),
  { 200: LOG_ANSWER },
);
