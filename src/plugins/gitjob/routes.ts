import { Parameters } from '../../api/rest/parameters.ts';
import { existingObject } from '../../api/rest/readRoutes.ts';
import { hasNoBody, kindOf, pathOf, type RestRequest, type RestResponse, sessionOf } from '../../api/rest/request.ts';
import type { Route } from '../../api/rest/routes.ts';
import { openLogs } from '../../engine/logs.ts';
import type { Session } from '../../engine/session.ts';
import { waitFor } from '../../engine/waitFor.ts';
import { type ErrorCode, GateError } from '../../errors.ts';
import type { Kind } from '../../model/kind.ts';
import type { JsonObject } from '../../object.ts';
import type { Run } from './runs/run.ts';
import { decodeRunId, type RunKey } from './runs/runId.ts';
import { logSourceOf, messageOfRun } from './runs/runOutput.ts';
import { GITJOB_STATE } from './runs/state.ts';
import { GITJOBS, type GitJob } from './types.ts';

const IN_NAMESPACE = '/v1/namespaces/:namespace/gitjobs';

export const GITJOB_ROUTES: Route[] = [
  ['POST', `${IN_NAMESPACE}/:name/trigger`, triggerRoute],
  ['GET', `${IN_NAMESPACE}/:name/runs`, runsRoute],
  ['GET', `${IN_NAMESPACE}/:name/runs/:id`, runRoute],
  ['GET', `${IN_NAMESPACE}/:name/runs/:id/logs`, logsRoute],
];

async function triggerRoute(request: RestRequest): Promise<RestResponse> {
  const { headers, params } = request;
  const session = sessionOf(request);
  gitJobKind(request);
  const waitSeconds = new Parameters(request.query, ['wait', 'cluster']).wholeNumber('wait');
  if (!hasNoBody(request)) {
    throw new GateError(
      'BAD_USER_INPUT',
      'A trigger takes no body. Give ?wait= in the URL and Idempotency-Key as a header.',
    );
  }
  const { namespace = '', name = '' } = params;
  const run = await session.state(GITJOB_STATE).triggers.trigger(session, {
    namespace,
    name,
    waitSeconds,
    idempotencyKey: headers['idempotency-key']?.toString(),
  });
  if (waitSeconds !== undefined) return runVerdict(session, run);
  return { json: await runJson(session, run), status: 202, location: locationOf(session, run) };
}

async function runsRoute(request: RestRequest): Promise<RestResponse> {
  const session = sessionOf(request);
  new Parameters(request.query, ['cluster']);
  const runs = await session
    .state(GITJOB_STATE)
    .runs.all(session, await existingObject<GitJob>(request, gitJobKind(request)));
  return { json: { items: await Promise.all(runs.map((run) => runJson(session, run))) } };
}

async function runRoute(request: RestRequest): Promise<RestResponse> {
  const wait = new Parameters(request.query, ['wait', 'cluster']).wholeNumber('wait');
  const { session, key } = runIn(request);
  const run = await session.state(GITJOB_STATE).runs.follow(session, key, wait);
  return wait === undefined ? { json: await runJson(session, run) } : runVerdict(session, run);
}

/** With `follow`, it first waits for the container to start. */
async function logsRoute(request: RestRequest): Promise<RestResponse> {
  const parameters = new Parameters(request.query, ['follow', 'container', 'tailLines', 'cluster']);
  const options = { follow: parameters.boolean('follow'), tailLines: parameters.wholeNumber('tailLines') };
  const { session, key } = runIn(request);
  const look = async (fresh: Session) => {
    const run = await session.state(GITJOB_STATE).runs.follow(fresh, key);
    return { run, source: await logSourceOf(fresh, run, parameters.text('container')) };
  };
  const seconds = options.follow ? session.execution.limits.maxWaitSeconds : 0;
  const { run, source } = await waitFor(session, seconds, look, ({ run, source }) => run.done || source !== undefined);
  if (!source)
    throw new GateError(
      'NOT_FOUND',
      `The run is ${run.phase}, and has no started container to give a log. ${run.note ?? ''}`.trim(),
    );
  return { text: await openLogs(session, source.pod.metadata, { ...options, container: source.container }) };
}

const VERDICTS: Record<Exclude<Run['phase'], 'SUCCEEDED'>, [ErrorCode, string]> = {
  FAILED: ['RUN_FAILED', 'The run failed.'],
  SUPERSEDED: ['RUN_SUPERSEDED', 'The run was superseded.'],
  RUNNING: ['WAIT_TIMEOUT', 'The wait ran out while the run was still going.'],
  PENDING: ['WAIT_TIMEOUT', 'The wait ran out before the run started.'],
};

/** The answer to a wait: 200 for a run that succeeded, and for no other. */
async function runVerdict(session: Session, run: Run): Promise<RestResponse> {
  const json = await runJson(session, run);
  const location = locationOf(session, run);
  if (run.phase === 'SUCCEEDED') return { json, location };
  const [code, summary] = VERDICTS[run.phase];
  return {
    problem: new GateError(code, [summary, json.message].filter(Boolean).join(' ')),
    members: { run: json },
    location,
  };
}

async function runJson(session: Session, run: Run): Promise<JsonObject> {
  const { id, generation, phase, done, commit = null, startedAt = null, finishedAt = null } = run;
  const message = (await messageOfRun(session, run)) ?? null;
  return {
    id,
    cluster: session.cluster,
    generation,
    phase,
    done,
    commit,
    message,
    startedAt,
    finishedAt,
    jobName: run.job?.metadata.name ?? null,
  };
}

function locationOf(session: Session, { key, id }: Run): string {
  return `${pathOf(session.execution.model.get(GITJOBS), key)}/runs/${id}`;
}

function gitJobKind(request: RestRequest): Kind {
  const kind = kindOf({ ...request, params: { resource: GITJOBS.plural } });
  if (kind !== request.execution.model.get(GITJOBS)) throw new GateError('NOT_FOUND', 'Only gitjobs have runs.');
  return kind;
}

/** The run that the path names, and the session of the cluster that its id carries. */
function runIn(request: RestRequest): { session: Session; key: RunKey } {
  gitJobKind(request);
  const { namespace, name, id = '' } = request.params;
  const key = decodeRunId(id);
  if (key.namespace !== namespace || key.name !== name)
    throw new GateError('NOT_FOUND', 'That run belongs to another GitJob.');
  const session = request.query.cluster === undefined ? request.execution.session(key.cluster) : sessionOf(request);
  if (session.cluster !== (key.cluster ?? request.execution.home))
    throw new GateError('NOT_FOUND', 'That run belongs to another cluster.');
  return { session, key };
}
