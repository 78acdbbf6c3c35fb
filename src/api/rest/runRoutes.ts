/** The routes of runs, for every kind. */

import { badArgument, GateError } from '../../base/errors.ts';
import { openLogs } from '../../engine/reads/logs.ts';
import { type FoundRun, findRun, type Run } from '../../engine/runs/run.ts';
import type { RunObject } from '../../engine/runs/runObject.ts';
import { failureOfRun, followRun, historyAt, logSourceOf, messageOfRun } from '../../engine/runs/runs.ts';
import type { Wait } from '../../engine/runs/terms.ts';
import { type JsonObject, keyOf } from '../../kube/object.ts';
import { Parameters } from './parameters.ts';
import { keyIn, kindOf, pathOf, type RestRequest, type RestResponse, sessionOf } from './request.ts';

export async function runsRoute(request: RestRequest): Promise<RestResponse> {
  const [kind, session] = [kindOf(request), sessionOf(request)];
  new Parameters(request.query, ['cluster']);
  const runs = await historyAt(session, kind, keyIn(kind, request));
  return { json: { items: await Promise.all(runs.map(runJson)) } };
}

export async function runRoute(request: RestRequest): Promise<RestResponse> {
  const wait = waitIn(new Parameters(request.query, ['wait', 'settle', 'cluster']));
  const run = await followRun(runIn(request), wait);
  return wait === undefined ? { json: await runJson(run) } : runVerdict(run);
}

export async function runLogsRoute(request: RestRequest, find = runIn, further = ['cluster']): Promise<RestResponse> {
  const parameters = new Parameters(request.query, [...LOG_PARAMETERS, ...further]);
  const options = { follow: parameters.boolean('follow'), tailLines: parameters.wholeNumber('tailLines') };
  const found = find(request);
  const { pod, container } = await logSourceOf(found, parameters.text('container'), options.follow);
  return { text: await openLogs(found.session, pod.metadata, { ...options, container }) };
}

export const LOG_PARAMETERS = ['follow', 'container', 'tailLines'] as const;

/** What a write, or a get of one object, may say about its wait. */
export const WAIT_PARAMETERS = ['wait', 'settle', 'for', 'failOn'] as const;

/** The request's wait. Undefined if it has none. */
export function waitIn(parameters: Parameters): (Wait & { waitSeconds: number }) | undefined {
  const waitSeconds = parameters.wholeNumber('wait');
  if (waitSeconds === undefined) {
    const stray = WAIT_PARAMETERS.find((name) => parameters.names().includes(name));
    if (stray) throw badArgument(stray, 'needs wait, in seconds, as well');
    return undefined;
  }
  if (parameters.boolean('dryRun')) throw badArgument('wait', 'cannot be used with dryRun, which starts no run');
  return {
    waitSeconds,
    settleSeconds: parameters.wholeNumber('settle'),
    for: parameters.each('for'),
    failOn: parameters.each('failOn'),
  };
}

/** The answer to a wait: 200 for a run that succeeded, and for no other. */
export async function runVerdict(run: Run): Promise<RestResponse> {
  const json = await runJson(run);
  const location = locationOf(run);
  const problem = failureOfRun(run, json.message ?? undefined);
  return problem ? { problem, members: { run: json }, location } : { json, location };
}

export async function runJson(run: Run): Promise<JsonObject & { message: string | null }> {
  const { id, cluster, phase, done, generation = null, revision = null, warnings = [] } = run;
  const message = (await messageOfRun(run)) ?? null;
  return {
    id,
    cluster,
    generation,
    phase,
    done,
    revision,
    message,
    warnings,
    objects: run.objects?.map(objectJson),
    ...run.runner.details?.(run),
  };
}

function objectJson(object: RunObject): JsonObject {
  const { cluster, resource, namespace = null, name, action, phase, message = null, diff = null } = object;
  return { cluster, resource, namespace, name, action, phase, message, diff };
}

export function locationOf({ kind, key, id }: Run): string {
  return `${pathOf(kind, key)}/runs/${id}`;
}

/** The run that the path names, in the cluster that its id carries. */
export function runIn(request: RestRequest): FoundRun {
  const kind = kindOf(request);
  const found = findRun(request.execution, request.params.id ?? '');
  if (found.kind !== kind || keyOf(found.key) !== keyOf(keyIn(kind, request)))
    throw new GateError('NOT_FOUND', `That run belongs to another ${found.kind === kind ? kind.kind : 'kind'}.`);
  if (request.query.cluster !== undefined && sessionOf(request) !== found.session)
    throw new GateError('NOT_FOUND', 'That run belongs to another cluster.');
  return found;
}
