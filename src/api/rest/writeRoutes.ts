import { applyObject, createObject, deleteObject, patchObject } from '../../engine/writes/write.ts';
import { badArgument, GateError } from '../../errors.ts';
import type { Kind } from '../../model/kind.ts';
import { type JsonObject, type KubeObject, valueAt } from '../../object.ts';
import { prepareToFollow } from '../../plugins/gitjob/runs/triggers.ts';
import { GITJOBS } from '../../plugins/gitjob/types.ts';
import { parseManifest } from './manifestBody.ts';
import { Parameters } from './parameters.ts';
import { hasNoBody, keyIn, kindOf, pathOf, type RestRequest, type RestResponse } from './request.ts';
import { runVerdict } from './runRoutes.ts';

export function createRoute(request: RestRequest): Promise<RestResponse> {
  const { session, params } = request;
  return write(request, [], 201, (kind, manifest, dryRun) =>
    createObject(session, kind, manifest, { namespace: params.namespace, dryRun }),
  );
}

export function applyRoute(request: RestRequest): Promise<RestResponse> {
  return write(request, ['force', 'fieldManager'], 200, (kind, manifest, dryRun, parameters) => {
    const options = { dryRun, force: parameters.boolean('force'), fieldManager: parameters.text('fieldManager') };
    return applyObject(request.session, kind, manifest, { ...keyIn(kind, request), ...options });
  });
}

export function patchRoute(request: RestRequest): Promise<RestResponse> {
  return write(request, ['resourceVersion'], 200, (kind, patch, dryRun, parameters) =>
    patchObject(request.session, kind, patch, {
      ...keyIn(kind, request),
      dryRun,
      resourceVersion: parameters.text('resourceVersion'),
    }),
  );
}

export async function deleteRoute(request: RestRequest): Promise<RestResponse> {
  const kind = writableKind(request);
  const dryRun = new Parameters(request.query, ['dryRun']).boolean('dryRun');
  // Kubernetes takes dryRun and preconditions in a body, so to ignore one could delete what was meant to stay.
  if (!hasNoBody(request)) throw new GateError('BAD_USER_INPUT', 'A DELETE takes no body. Give ?dryRun in the URL.');
  return { json: await deleteObject(request.session, kind, { ...keyIn(kind, request), dryRun }) };
}

type Write = (kind: Kind, body: JsonObject, dryRun: boolean | undefined, parameters: Parameters) => Promise<KubeObject>;

async function write(request: RestRequest, further: string[], status: number, perform: Write): Promise<RestResponse> {
  const { session, services, headers, params } = request;
  const kind = writableKind(request);
  const parameters = new Parameters(request.query, [
    'dryRun',
    ...further,
    ...(kind === session.model.get(GITJOBS) ? ['wait'] : []),
  ]);
  const [dryRun, wait] = [parameters.boolean('dryRun'), parameters.wholeNumber('wait')];
  const body = parseManifest(headers['content-type']?.toString(), request.body, session.backend.limits);
  if (wait !== undefined) {
    if (dryRun) throw badArgument('wait', 'cannot be used with dryRun, which starts no run');
    const namespace = params.namespace ?? valueAt(body, ['metadata', 'namespace']) ?? session.defaultNamespace;
    await prepareToFollow(session, { namespace: String(namespace), name: params.name, waitSeconds: wait });
  }
  const object = await perform(kind, body, dryRun, parameters);
  const run = wait !== undefined && (await services.runs.current(session, object, wait));
  return run
    ? runVerdict(session, run)
    : { json: object, status, location: status === 201 && !dryRun ? pathOf(kind, object.metadata) : undefined };
}

function writableKind(request: RestRequest): Kind {
  const kind = kindOf(request);
  if (!kind.writable)
    throw new GateError('FORBIDDEN', `This gateway takes no writes to ${kind.resource}; --writable adds them.`);
  return kind;
}
