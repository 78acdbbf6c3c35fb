import type { Work } from '../../../base/scheduler.ts';
import type { JsonObject } from '../../../kube/object.ts';
import { anyKindOf, OBJECTS } from '../../../model/anyKind.ts';
import type { Model } from '../../../model/model.ts';
import { partOf } from '../../plugin.ts';
import { PROBLEM_TYPE } from '../problem.ts';
import { GATEWAY_PATHS } from './gatewayPaths.ts';
import { anyKindPaths, type Components, kindPaths } from './kindPaths.ts';
import type { Paths } from './operation.ts';
import { OBJECT_RUN, OWN_SCHEMAS, problemSchema } from './ownSchemas.ts';
import { OWN_PARAMETERS, pathParameters } from './parameters.ts';
import { refTo } from './schemas.ts';
import { SET_PATHS } from './setPaths.ts';

const DESCRIPTION = 'Every path also exists under /clusters/{name}, which makes that cluster the home of the request.';

/** The OpenAPI 3.1 document of the REST routes, from the same model as the GraphQL schema. */
export function* openApiDocument(model: Model, version: string): Work<JsonObject> {
  const components: Components = { schemas: { ...OWN_SCHEMAS }, parameters: { ...OWN_PARAMETERS } };
  const paths = { ...pathItems(GATEWAY_PATHS, 'kubegate'), ...pathItems(SET_PATHS, 'applysets') };
  Object.assign(paths, pathItems(anyKindPaths(anyKindOf(model), components), OBJECTS));
  const runSchemas = new Set<string>();
  for (const kind of model.kinds) {
    yield;
    const own = partOf(kind.definitions, 'rest');
    if (own?.run) {
      components.schemas[own.run.name] = own.run.schema;
      runSchemas.add(own.run.name);
    }
    const usual = kindPaths(kind, refTo(own?.run?.name ?? OBJECT_RUN), components);
    Object.assign(paths, pathItems({ ...usual, ...own?.paths() }, kind.resource));
  }
  components.schemas['kubegate.Problem'] = problemSchema([...runSchemas, OBJECT_RUN]);
  return {
    openapi: '3.1.0',
    info: { title: 'kubegate', version, description: DESCRIPTION },
    security: [{ kubernetesToken: [] }, {}],
    paths,
    components: {
      ...components,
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

/** Generators make one module or class of each tag. */
function pathItems(paths: Paths, tag: string): JsonObject {
  return Object.fromEntries(
    Object.entries(paths).map(([path, operations]) => {
      const tagged = Object.entries(operations).map(([method, operation]) => [method, { tags: [tag], ...operation }]);
      return [path, { parameters: pathParameters(path), ...Object.fromEntries(tagged) }];
    }),
  );
}
