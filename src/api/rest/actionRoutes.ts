/** `POST {object}/{action}`, for every kind. */
import { GateError } from '../../base/errors.ts';
import { performAction } from '../../engine/actions/perform.ts';
import type { JsonObject } from '../../kube/object.ts';
import { parseManifest } from './manifestBody.ts';
import { Parameters } from './parameters.ts';
import { hasNoBody, keyIn, kindOf, type RestRequest, type RestResponse, sessionOf } from './request.ts';
import { locationOf, runJson, runVerdict, waitIn } from './runRoutes.ts';

export const ACTION_PARAMETERS = ['cluster', 'dryRun', 'wait', 'settle'] as const;

export async function actionRoute(request: RestRequest, action: string): Promise<RestResponse> {
  const kind = kindOf(request);
  const parameters = new Parameters(request.query, ACTION_PARAMETERS);
  const [wait, dryRun] = [waitIn(parameters), parameters.boolean('dryRun')];
  const [body] = await Promise.allSettled([argumentsIn(request)]);
  const run = await performAction(sessionOf(request), kind, {
    ...keyIn(kind, request),
    ...wait,
    action,
    dryRun,
    idempotencyKey: request.headers['idempotency-key']?.toString(),
    // A body that cannot be read is refused behind the door, which logs that.
    input() {
      if (body.status === 'rejected') throw body.reason;
      return body.value;
    },
  });
  if (dryRun) return { ...(await runVerdict(run)), location: undefined };
  if (wait) return runVerdict(run);
  return { json: await runJson(run), status: 202, location: locationOf(run) };
}

/** The body is read as JSON or YAML whatever its Content-Type, which `curl -d` sets to that of a form. */
async function argumentsIn(request: RestRequest): Promise<JsonObject> {
  if (hasNoBody(request)) return {};
  const type = request.headers['content-type'] ?? '';
  const { account, limits } = request.execution;
  try {
    return await account.run(parseManifest(/json/i.test(type) ? type : 'application/yaml', request.body, limits));
  } catch (error) {
    if (!(error instanceof GateError && error.message.startsWith('The body holds no object'))) throw error;
    const advice = 'Give ?wait= in the URL and Idempotency-Key as a header.';
    throw new GateError('BAD_USER_INPUT', `An action takes no body but a JSON object of its arguments. ${advice}`);
  }
}
