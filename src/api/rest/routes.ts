import { NAMESPACES } from '../../kube/builtins.ts';
import { actionRoute } from './actionRoutes.ts';
import { clustersRoute } from './clusterRoutes.ts';
import { getRoute, listRoute } from './readRoutes.ts';
import type { RestRequest, RestResponse } from './request.ts';
import { runLogsRoute, runRoute, runsRoute } from './runRoutes.ts';
import { SET_ROUTES } from './setRoutes.ts';
import { canRoute, viewerRoute } from './viewerRoutes.ts';
import { applyRoute, createRoute, deleteRoute, patchRoute } from './writeRoutes.ts';

export type Route = [method: string, url: string, handle: (request: RestRequest) => Promise<RestResponse>];

export const IN_NAMESPACE = '/v1/namespaces/:namespace/:resource';

/** The kind is a parameter, so the routes stay the same when the model changes. */
export const ROUTES: Route[] = [
  ['GET', '/v1/clusters', clustersRoute],
  ['GET', '/v1/viewer', viewerRoute],
  ['GET', '/v1/can', canRoute],
  ...SET_ROUTES,
  ...['/v1/:resource', IN_NAMESPACE].flatMap((list): Route[] => [
    ['GET', list, listRoute],
    ['POST', list, createRoute],
    ['GET', `${list}/:name`, getRoute],
    ['PUT', `${list}/:name`, applyRoute],
    ['PATCH', `${list}/:name`, patchRoute],
    ['DELETE', `${list}/:name`, deleteRoute],
    ...runRoutes(`${list}/:name`),
  ]),
  // A Namespace's run URLs have the form of those of objects in that namespace, with `runs` in the place of the
  // resource. No resource has that name: outside the default set and the core group, a name has its group.
  ...runRoutes('/v1/namespaces/:name').map(
    ([method, url, handle]): Route => [
      method,
      url,
      (request) => handle({ ...request, params: { ...request.params, resource: NAMESPACES.plural } }),
    ],
  ),
];

/** These are the names of all kinds' actions. A POST with any other name is told which ones its kind has. */
export function actionRoutes(names: readonly string[]): Route[] {
  const objects = ['/v1/:resource/:name', `${IN_NAMESPACE}/:name`];
  return [
    ...names.flatMap((action): Route[] => [
      ...objects.map((object): Route => ['POST', `${object}/${action}`, (request) => actionRoute(request, action)]),
      ['POST', `/v1/namespaces/:name/${action}`, (request) => onNamespace(request, action)],
    ]),
    ...objects.map(
      (object): Route => [
        'POST',
        `${object}/:unknownAction`,
        (request) => actionRoute(request, request.params.unknownAction ?? ''),
      ],
    ),
  ];
}

/** A Namespace's action has the URL of a create in that namespace. If a kind has the action's name, the create wins. */
function onNamespace(request: RestRequest, action: string): Promise<RestResponse> {
  const { name } = request.params;
  return request.execution.model.named(action)
    ? createRoute({ ...request, params: { namespace: name, resource: action } })
    : actionRoute({ ...request, params: { name, resource: NAMESPACES.plural } }, action);
}

function runRoutes(object: string): Route[] {
  return [
    ['GET', `${object}/runs`, runsRoute],
    ['GET', `${object}/runs/:id`, runRoute],
    ['GET', `${object}/runs/:id/logs`, runLogsRoute],
  ];
}
