/** The routes of apply sets. */
import { GateError } from '../../base/errors.ts';
import type { Execution } from '../../engine/execution.ts';
import { type FoundRun, findRun, type Run } from '../../engine/runs/run.ts';
import { failureOfRun, followRun } from '../../engine/runs/runs.ts';
import { isRefusal } from '../../engine/sets/faults.ts';
import { noSuchSet } from '../../engine/sets/prepare.ts';
import { SET_RUNS } from '../../engine/sets/setRun.ts';
import { applySet, checkTakesWrites, deleteSet, runOfSet, type SetChange } from '../../engine/sets/sets.ts';
import { keyOf, without } from '../../kube/object.ts';
import { messageText } from '../answers/answerText.ts';
import { refuseWith } from './listParameters.ts';
import { bodyText, syntaxOf } from './manifestBody.ts';
import { Parameters } from './parameters.ts';
import { hasNoBody, type RestRequest, type RestResponse } from './request.ts';
import type { Route } from './routes.ts';
import { locationOf, runJson, runLogsRoute, waitIn } from './runRoutes.ts';
import { readSet } from './setBody.ts';
import { oneLine, setTable } from './setTable.ts';
import { watchOperation } from './watchOperation.ts';

export const SET_URL = '/v1/namespaces/:namespace/applysets/:name';

export const SET_ROUTES: Route[] = [
  ['PUT', SET_URL, refusingAsText(applySetRoute)],
  ['GET', SET_URL, refusingAsText(getSetRoute)],
  ['DELETE', SET_URL, refusingAsText(deleteSetRoute)],
  ['GET', `${SET_URL}/runs/:id`, refusingAsText(setRunRoute)],
  // The log of the Job that the run's message names. Unlike one object's run, a set's has no single cluster to name.
  ['GET', `${SET_URL}/runs/:id/logs`, (request) => runLogsRoute(request, runIn, [])],
];

const COMMON = ['wait', 'settle', 'cluster', 'clusters'];

async function applySetRoute(request: RestRequest): Promise<RestResponse> {
  const { execution, headers, body } = request;
  checkTakesWrites(execution);
  const change = changeIn(request, ['dryRun', 'prune', 'force']);
  const syntax = syntaxOf(headers['content-type']);
  const documents = await execution.account.run(readSet(bodyText(body), syntax, execution.account));
  return outcome(request, await applySet(execution, change, documents), change);
}

async function deleteSetRoute(request: RestRequest): Promise<RestResponse> {
  const change = changeIn(request, ['dryRun']);
  if (!hasNoBody(request)) throw new GateError('BAD_USER_INPUT', 'A DELETE takes no body. Give ?dryRun in the URL.');
  return outcome(request, await deleteSet(request.execution, change), change);
}

async function getSetRoute(request: RestRequest): Promise<RestResponse> {
  const parameters = new Parameters(request.query, [...COMMON, 'watch']);
  const asked = changeIn(request, ['watch']);
  if (parameters.boolean('watch')) {
    refuseWith(parameters, 'watch', ['wait']);
    const watch = watchOperation(request, `set ${JSON.stringify(asked)}`, async (execution) => ({
      text: await messageText(execution, await runJson(await existingSet(execution, asked))),
    }));
    return { watch };
  }
  return present(request, await existingSet(request.execution, asked), { judges: asked.waitSeconds !== undefined });
}

async function setRunRoute(request: RestRequest): Promise<RestResponse> {
  const wait = waitIn(new Parameters(request.query, ['wait', 'settle']));
  return present(request, await followRun(runIn(request), wait), { judges: wait !== undefined });
}

function changeIn({ query, params: { namespace = '', name = '' } }: RestRequest, further: string[]): SetChange {
  const parameters = new Parameters(query, [...COMMON, ...further]);
  // A pipeline may add dryRun to the URL that it deploys with, so unlike elsewhere that goes with a wait.
  const wait = waitIn(new Parameters(without(query, further), COMMON));
  const [dryRun, prune, force] = ['dryRun', 'prune', 'force'].map((flag) => parameters.boolean(flag));
  const { waitSeconds, settleSeconds } = wait ?? {};
  return {
    namespace,
    name,
    cluster: parameters.text('cluster'),
    clusters: parameters.list('clusters'),
    dryRun,
    prune,
    force,
    waitSeconds,
    settleSeconds,
  };
}

async function existingSet(execution: Execution, asked: SetChange): Promise<Run> {
  const run = await runOfSet(execution, asked);
  if (!run) throw noSuchSet(asked);
  return run;
}

function runIn({ execution, params: { namespace, name = '', id = '' } }: RestRequest): FoundRun {
  const found = findRun(execution, id, [SET_RUNS]);
  if (found.kind === SET_RUNS.kind && keyOf(found.key) === keyOf({ namespace, name })) return found;
  throw new GateError('NOT_FOUND', "That is not one of this set's runs.");
}

/** Without a wait, a write that is under way is 202, and one that has already failed is 424 all the same. */
function outcome(request: RestRequest, run: Run, { dryRun, waitSeconds }: SetChange): Promise<RestResponse> {
  return present(request, run, { judges: waitSeconds !== undefined || run.done, status: run.done ? 200 : 202, dryRun });
}

async function present(
  request: RestRequest,
  run: Run,
  { judges, status = 200, dryRun }: { judges: boolean; status?: number; dryRun?: boolean | null | undefined },
): Promise<RestResponse> {
  const location = dryRun ? undefined : locationOf(run);
  const problem = judges ? failureOfRun(run, run.note) : undefined;
  if (wantsText(request)) {
    const verdict = dryRun
      ? 'This was a dry run. Nothing was changed.'
      : (problem?.message ?? `${run.phase}. ${run.note ?? ''}`);
    return { plain: setTable(run, verdict), status: problem?.status ?? status, location };
  }
  const json = await runJson(run);
  return problem ? { problem, members: { run: json }, location } : { json, status, location };
}

function refusingAsText(handle: Route[2]): Route[2] {
  return (request) =>
    handle(request).catch((error) => {
      if (!wantsText(request) || !isRefusal(error)) throw error;
      const lines = error.causes && error.message.includes('\n') ? error.message.split('\n') : [error.message];
      return { plain: `${lines.map(oneLine).join('\n')}\n`, status: error.status };
    });
}

function wantsText({ headers: { accept } }: RestRequest): boolean {
  return /^\s*text\/plain\b/i.test(accept ?? '');
}
