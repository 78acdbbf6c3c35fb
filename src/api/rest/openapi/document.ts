import { setImmediate as breathe } from 'node:timers/promises';
import type { Kind } from '../../../model/kind.ts';
import type { Model } from '../../../model/model.ts';
import type { JsonObject } from '../../../object.ts';
import { partOf } from '../../plugin.ts';
import { PROBLEM_TYPE } from '../problem.ts';
import { pathParameters, type QueryName, queryParameters, whereParameters } from './parameters.ts';
import { arrayOf, listSchema, OWN_SCHEMAS, record, refTo, type Schemas, schemaOf } from './schemas.ts';

export type Paths = Record<string, Record<string, JsonObject>>;

const RUN = refTo('kubegate.Run');

/** The OpenAPI 3.1 document of the REST routes, from the same model as the GraphQL schema. */
export async function openApiDocument(model: Model, version: string): Promise<JsonObject> {
  const schemas: Schemas = { ...OWN_SCHEMAS };
  const clusters = answer('The clusters that are served.', record({ items: arrayOf(refTo('kubegate.Cluster')) }));
  const paths: JsonObject = { '/v1/clusters': { get: operation('listClusters', [], { 200: clusters }) } };
  for (const kind of model.kinds) {
    await breathe();
    const own = partOf(kind.definitions, 'rest');
    for (const [path, operations] of Object.entries({
      ...kindPaths(kind, schemas, own?.wait !== undefined),
      ...own?.paths(),
    })) {
      const tagged = Object.entries(operations).map(([method, operation]) => [
        method,
        { tags: [kind.resource], ...operation },
      ]);
      paths[path] = { parameters: pathParameters(path), ...Object.fromEntries(tagged) };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'kubegate', version },
    security: [{ kubernetesToken: [] }, {}],
    paths,
    components: {
      schemas,
      securitySchemes: { kubernetesToken: { type: 'http', scheme: 'bearer' } },
      responses: {
        Problem: {
          description: 'A failure; `code` says which.',
          content: { [PROBLEM_TYPE]: { schema: refTo('kubegate.Problem') } },
        },
      },
    },
  };
}

function kindPaths(kind: Kind, schemas: Schemas, hasRuns: boolean): Paths {
  const object = schemaOf(kind.shape, schemas);
  const all = `/v1/${kind.resource}`;
  const home = kind.namespaced ? `/v1/namespaces/{namespace}/${kind.resource}` : all;
  const list = (id: string, ...further: QueryName[]): JsonObject =>
    operation(
      id,
      [
        ...queryParameters(
          'labelSelector',
          'fieldSelector',
          ...further,
          'clusters',
          'partial',
          'live',
          'orderBy',
          'first',
          'after',
          'fields',
          'groupBy',
          'sum',
          'watch',
        ),
        ...whereParameters(kind),
      ],
      {
        200: answer('The matches.', listSchema(kind, schemas), { 'text/event-stream': { schema: { type: 'string' } } }),
        304: NOT_MODIFIED,
      },
    );
  const write = (verb: string, body: JsonObject, responses: JsonObject, ...further: QueryName[]): JsonObject => ({
    ...operation(
      verb + kind.typeName,
      queryParameters('cluster', 'dryRun', ...further, ...(hasRuns ? (['wait'] as const) : [])),
      responses,
    ),
    requestBody: {
      required: true,
      content: { 'application/json': { schema: body }, 'application/yaml': { schema: body } },
    },
  });
  const stored = { 200: answer('As stored.', hasRuns ? { anyOf: [RUN, object] } : object) };
  return {
    ...(kind.namespaced && {
      [all]: { get: list(`list${kind.typeName}_AllNamespaces`, 'namespaces', 'onlyPermitted') },
    }),
    [home]: {
      get: list(`list${kind.typeName}`),
      ...(kind.writable && {
        post: write('create', object, {
          201: answer('As stored.', object),
          ...(hasRuns && { 200: answer('The run, which succeeded.', RUN) }),
        }),
      }),
    },
    [`${home}/{name}`]: {
      get: operation(`get${kind.typeName}`, queryParameters('cluster', 'live'), {
        200: answer('The object.', object),
        304: NOT_MODIFIED,
      }),
      ...(kind.writable && {
        put: write('apply', object, stored, 'force', 'fieldManager'),
        patch: write('patch', { type: 'object', description: 'A JSON merge patch.' }, stored, 'resourceVersion'),
        delete: operation(`delete${kind.typeName}`, queryParameters('cluster', 'dryRun'), {
          200: answer('What was deleted.', refTo('kubegate.Deleted')),
        }),
      }),
    },
  };
}

const NOT_MODIFIED = { description: 'The ETag in If-None-Match still holds.' };

export function operation(operationId: string, parameters: JsonObject[], responses: JsonObject): JsonObject {
  return { operationId, parameters, responses: { ...responses, default: { $ref: '#/components/responses/Problem' } } };
}

export function answer(description: string, schema: JsonObject, others: JsonObject = {}): JsonObject {
  return { description, content: { 'application/json': { schema }, ...others } };
}
