import { NAMESPACES } from '../../kube/builtins.ts';
import { clustersRoute } from './clusterRoutes.ts';
import { getRoute, listRoute } from './readRoutes.ts';
import type { RestRequest, RestResponse } from './request.ts';
import { runLogsRoute, runRoute, runsRoute, triggerRoute } from './runRoutes.ts';
import { canRoute, viewerRoute } from './viewerRoutes.ts';
import { applyRoute, createRoute, deleteRoute, patchRoute } from './writeRoutes.ts';

export type Route = [method: string, url: string, handle: (request: RestRequest) => Promise<RestResponse>];

export const IN_NAMESPACE = '/v1/namespaces/:namespace/:resource';

/** The kind is a parameter, so the routes stay the same when the model changes. */
export const ROUTES: Route[] = [
  ['GET', '/v1/clusters', clustersRoute],
  ['GET', '/v1/viewer', viewerRoute],
  ['GET', '/v1/can', canRoute],
  ...['/v1/:resource', IN_NAMESPACE].flatMap((list): Route[] => [
    ['GET', list, listRoute],
    ['POST', list, createRoute],
    ['GET', `${list}/:name`, getRoute],
    ['PUT', `${list}/:name`, applyRoute],
    ['PATCH', `${list}/:name`, patchRoute],
    ['DELETE', `${list}/:name`, deleteRoute],
    ...runRoutes(`${list}/:name`),
  ]),
  // A Namespace's run URLs have the form of those of objects in that namespace, with `runs` or `trigger` in the place
  // of the resource. No resource has either name: outside the default set and the core group, a name has its group.
  ...runRoutes('/v1/namespaces/:name').map(
    ([method, url, handle]): Route => [
      method,
      url,
      (request) => handle({ ...request, params: { ...request.params, resource: NAMESPACES.plural } }),
    ],
  ),
];

function runRoutes(object: string): Route[] {
  return [
    ['POST', `${object}/trigger`, triggerRoute],
    ['GET', `${object}/runs`, runsRoute],
    ['GET', `${object}/runs/:id`, runRoute],
    ['GET', `${object}/runs/:id/logs`, runLogsRoute],
  ];
}
