import { applyObject, createObject, deleteObject, patchObject } from '../../engine/writes/write.ts';
import { badArgument, GateError } from '../../errors.ts';
import type { Kind } from '../../model/kind.ts';
import { type JsonObject, type KubeObject, valueAt } from '../../object.ts';
import { partOf } from '../plugin.ts';
import { parseManifest } from './manifestBody.ts';
import { Parameters } from './parameters.ts';
import {
  clusterQuery,
  hasNoBody,
  keyIn,
  kindOf,
  pathOf,
  type RestRequest,
  type RestResponse,
  sessionOf,
} from './request.ts';

export function createRoute(request: RestRequest): Promise<RestResponse> {
  const { params } = request;
  return write(request, [], 201, (kind, manifest, dryRun) =>
    createObject(sessionOf(request), kind, manifest, { namespace: params.namespace, dryRun }),
  );
}

export function applyRoute(request: RestRequest): Promise<RestResponse> {
  return write(request, ['force', 'fieldManager'], 200, (kind, manifest, dryRun, parameters) => {
    const options = { dryRun, force: parameters.boolean('force'), fieldManager: parameters.text('fieldManager') };
    return applyObject(sessionOf(request), kind, manifest, { ...keyIn(kind, request), ...options });
  });
}

export function patchRoute(request: RestRequest): Promise<RestResponse> {
  return write(request, ['resourceVersion'], 200, (kind, patch, dryRun, parameters) =>
    patchObject(sessionOf(request), kind, patch, {
      ...keyIn(kind, request),
      dryRun,
      resourceVersion: parameters.text('resourceVersion'),
    }),
  );
}

export async function deleteRoute(request: RestRequest): Promise<RestResponse> {
  const kind = writableKind(request);
  const dryRun = new Parameters(request.query, ['dryRun', 'cluster']).boolean('dryRun');
  // Kubernetes takes dryRun and preconditions in a body, so to ignore one could delete what was meant to stay.
  if (!hasNoBody(request)) throw new GateError('BAD_USER_INPUT', 'A DELETE takes no body. Give ?dryRun in the URL.');
  return { json: await deleteObject(sessionOf(request), kind, { ...keyIn(kind, request), dryRun }) };
}

type Write = (kind: Kind, body: JsonObject, dryRun: boolean | undefined, parameters: Parameters) => Promise<KubeObject>;

async function write(request: RestRequest, further: string[], status: number, perform: Write): Promise<RestResponse> {
  const { execution, headers, params } = request;
  const kind = writableKind(request);
  const session = sessionOf(request);
  const waits = partOf(kind.definitions, 'rest')?.wait;
  const parameters = new Parameters(request.query, ['dryRun', 'cluster', ...further, ...(waits ? ['wait'] : [])]);
  const [dryRun, wait] = [parameters.boolean('dryRun'), parameters.wholeNumber('wait')];
  const body = parseManifest(headers['content-type']?.toString(), request.body, execution.limits);
  if (wait !== undefined) {
    if (dryRun) throw badArgument('wait', 'cannot be used with dryRun, which starts no run');
    const namespace = params.namespace ?? valueAt(body, ['metadata', 'namespace']) ?? session.defaultNamespace;
    await waits?.prepare(session, { namespace: String(namespace), name: params.name }, wait);
  }
  const object = await perform(kind, body, dryRun, parameters);
  const verdict = wait === undefined ? undefined : await waits?.verdict(session, object, wait);
  const location = status === 201 && !dryRun ? pathOf(kind, object.metadata) + clusterQuery(session) : undefined;
  return verdict ?? { json: object, status, location };
}

function writableKind(request: RestRequest): Kind {
  const kind = kindOf(request);
  if (!kind.writable)
    throw new GateError('FORBIDDEN', `This gateway takes no writes to ${kind.resource}; --writable adds them.`);
  return kind;
}
