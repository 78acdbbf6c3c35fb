// The routes that trigger, list, follow and read the log of a run are those of every kind. Only GitJobs add this one.
import { Parameters } from '../../api/rest/parameters.ts';
import { hasNoBody, type RestRequest, type RestResponse } from '../../api/rest/request.ts';
import type { Route } from '../../api/rest/routes.ts';
import { locationOf, runIn, runJson } from '../../api/rest/runRoutes.ts';
import { GateError } from '../../base/errors.ts';
import { cancelRun } from './runs/cancel.ts';
import { ofGitJob } from './runs/runner.ts';

export const GITJOB_ROUTES: Route[] = [
  ['POST', '/v1/namespaces/:namespace/:resource/:name/runs/:id/cancel', cancelRoute],
];

async function cancelRoute(request: RestRequest): Promise<RestResponse> {
  new Parameters(request.query, ['cluster']);
  if (!hasNoBody(request)) throw new GateError('BAD_USER_INPUT', 'A cancel takes no body.');
  const run = await cancelRun(ofGitJob(runIn(request)));
  return { json: await runJson(run), status: run.done ? 200 : 202, location: locationOf(run) };
}
