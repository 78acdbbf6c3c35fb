import { openLogs } from '../../engine/logs.ts';
import type { Session } from '../../engine/session.ts';
import { waitFor } from '../../engine/waitFor.ts';
import { type ErrorCode, GateError } from '../../errors.ts';
import type { Kind } from '../../model/kind.ts';
import type { JsonObject } from '../../object.ts';
import type { Run } from '../../plugins/gitjob/runs/run.ts';
import { decodeRunId, type RunKey } from '../../plugins/gitjob/runs/runId.ts';
import { logSourceOf, messageOfRun } from '../../plugins/gitjob/runs/runOutput.ts';
import { GITJOBS, type GitJob } from '../../plugins/gitjob/types.ts';
import { Parameters } from './parameters.ts';
import { existingObject } from './readRoutes.ts';
import { hasNoBody, kindOf, pathOf, type RestRequest, type RestResponse } from './request.ts';

export async function triggerRoute(request: RestRequest): Promise<RestResponse> {
  const { session, services, headers, params } = request;
  gitJobKind(request);
  const waitSeconds = new Parameters(request.query, ['wait']).wholeNumber('wait');
  if (!hasNoBody(request)) {
    throw new GateError(
      'BAD_USER_INPUT',
      'A trigger takes no body. Give ?wait= in the URL and Idempotency-Key as a header.',
    );
  }
  const { namespace = '', name = '' } = params;
  const run = await services.triggers.trigger(session, {
    namespace,
    name,
    waitSeconds,
    idempotencyKey: headers['idempotency-key']?.toString(),
  });
  if (waitSeconds !== undefined) return runVerdict(session, run);
  return { json: await runJson(session, run), status: 202, location: locationOf(session, run) };
}

export async function runsRoute(request: RestRequest): Promise<RestResponse> {
  const { session, services } = request;
  new Parameters(request.query, []);
  const runs = await services.runs.all(session, await existingObject<GitJob>(request, gitJobKind(request)));
  return { json: { items: await Promise.all(runs.map((run) => runJson(session, run))) } };
}

export async function runRoute(request: RestRequest): Promise<RestResponse> {
  const { session, services } = request;
  const wait = new Parameters(request.query, ['wait']).wholeNumber('wait');
  const run = await services.runs.follow(session, runKeyIn(request), wait);
  return wait === undefined ? { json: await runJson(session, run) } : runVerdict(session, run);
}

/** With `follow`, it first waits for the container to start. */
export async function logsRoute(request: RestRequest): Promise<RestResponse> {
  const { session, services } = request;
  const parameters = new Parameters(request.query, ['follow', 'container', 'tailLines']);
  const options = { follow: parameters.boolean('follow'), tailLines: parameters.wholeNumber('tailLines') };
  const key = runKeyIn(request);
  const look = async (fresh: Session) => {
    const run = await services.runs.follow(fresh, key);
    return { run, source: await logSourceOf(fresh, run, parameters.text('container')) };
  };
  const seconds = options.follow ? session.backend.limits.maxWaitSeconds : 0;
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
export async function runVerdict(session: Session, run: Run): Promise<RestResponse> {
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
  return `${pathOf(session.model.get(GITJOBS), key)}/runs/${id}`;
}

function gitJobKind(request: RestRequest): Kind {
  const kind = kindOf(request);
  if (kind !== request.session.model.get(GITJOBS)) throw new GateError('NOT_FOUND', 'Only gitjobs have runs.');
  return kind;
}

function runKeyIn(request: RestRequest): RunKey {
  gitJobKind(request);
  const { namespace, name, id = '' } = request.params;
  const key = decodeRunId(id);
  if (key.namespace !== namespace || key.name !== name)
    throw new GateError('NOT_FOUND', 'That run belongs to another GitJob.');
  return key;
}
