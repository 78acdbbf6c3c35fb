import { answer, operation, type Paths } from './operation.ts';
import { inQuery, queryParameters } from './parameters.ts';
import { arrayOf, BOOLEAN, record, refTo, TEXT } from './schemas.ts';

const RESOURCE = 'A kind, spelt as in paths: pods, deployments.apps.';

/** The routes that are about no one kind. */
export const GATEWAY_PATHS: Paths = {
  '/v1/clusters': {
    get: operation('listClusters', [], {
      200: answer('The clusters that are served.', record({ items: arrayOf(refTo('kubegate.Cluster')) })),
    }),
  },
  '/schema.graphql': {
    get: operation(
      'getGraphqlSchema',
      [
        inQuery('resources', TEXT, 'Only these kinds: a comma list, as for --resources. Default: every kind.'),
        inQuery('descriptions', BOOLEAN, 'Default: true.'),
      ],
      { 200: { description: 'The GraphQL schema.', content: { 'text/plain': { schema: TEXT } } } },
    ),
  },
  '/v1/viewer': {
    get: operation(
      'getViewer',
      [
        ...queryParameters('cluster'),
        inQuery('resource', TEXT, `${RESOURCE} Adds the namespaces in which you may use it.`),
        inQuery('verb', TEXT, 'With resource. Default: list.'),
      ],
      { 200: answer('Who the cluster takes you for.', refTo('kubegate.Viewer')) },
    ),
  },
  '/v1/can': {
    get: operation(
      'can',
      [
        { ...inQuery('verb', TEXT), required: true },
        { ...inQuery('resource', TEXT, RESOURCE), required: true },
        ...['subresource', 'namespace', 'name'].map((name) => inQuery(name, TEXT)),
        ...queryParameters('cluster'),
      ],
      { 200: answer('As kubectl auth can-i.', record({ allowed: BOOLEAN })) },
    ),
  },
};
