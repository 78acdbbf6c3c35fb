// If-Match and If-None-Match on writes. The object is read from the API server and the headers are judged against it;
// the write then carries that object's uid and resourceVersion, so the API server refuses it if anything came between.

import { GateError, hasCode } from '../../base/errors.ts';
import { getObject } from '../../engine/reads/get.ts';
import type { KubeObject } from '../../kube/object.ts';
import { namesVersion } from './entityTags.ts';
import { keyIn, kindOf, type RestRequest, type RestResponse, sessionOf } from './request.ts';
import type { Route } from './routes.ts';

/** `If-Match: *` still holds after somebody else's write, so the write is tried again, but not for ever. */
const MAX_ATTEMPTS = 8;

export async function writeConditionally([method, , write]: Route, request: RestRequest): Promise<RestResponse> {
  const { 'if-match': ifMatch, 'if-none-match': ifNoneMatch } = request.headers;
  if (ifMatch === undefined && ifNoneMatch === undefined) return write(request);
  if (request.params.resource === undefined) throw notForThis();
  const mustBeNew = ifMatch === undefined && ifNoneMatch?.trim() === '*';
  const isCreate = method === 'POST' && request.params.name === undefined;
  if (mustBeNew && (isCreate || method === 'PUT')) {
    return write(isCreate ? request : { ...request, precondition: 'absent' }).catch((error) => {
      throw hasCode(error, 'ALREADY_EXISTS', 'CONFLICT') ? failed('If-None-Match', 'it exists already') : error;
    });
  }
  if (method === 'POST') throw notForThis();
  const kind = kindOf(request);
  if (!kind.writable || request.execution.readOnly) return write(request);

  // A new execution each time, since one remembers what it has read.
  const read = (): Promise<KubeObject | undefined> =>
    getObject(sessionOf({ ...request, execution: request.execution.fork() }), kind, keyIn(kind, request), true);
  let object = await read();
  for (let attempt = 1; ; attempt++) {
    // A request that would fail without the headers fails in that way with them.
    if (!object && method !== 'PUT') throw new GateError('NOT_FOUND', `There is no such ${kind.kind}.`);
    if (ifMatch !== undefined && !namesVersion(ifMatch, object))
      throw failed('If-Match', object ? 'it has changed' : 'it does not exist');
    if (ifNoneMatch !== undefined && namesVersion(ifNoneMatch, object))
      throw failed('If-None-Match', 'it is as the header names it');
    const seen = object?.metadata;
    try {
      return await write({
        ...request,
        precondition: seen ? { uid: seen.uid, resourceVersion: seen.resourceVersion } : 'absent',
      });
    } catch (error) {
      if (!hasCode(error, 'CONFLICT', 'NOT_FOUND', 'BAD_USER_INPUT') || attempt === MAX_ATTEMPTS) throw error;
      object = await read();
      // With the object unchanged, the refusal was for something else, such as another manager's field.
      if (object?.metadata.resourceVersion === seen?.resourceVersion) throw error;
    }
  }
}

function notForThis(): GateError {
  const message = 'If-Match and If-None-Match are for PUT, PATCH and DELETE of one object. Nothing was changed.';
  return new GateError('BAD_USER_INPUT', message);
}

function failed(header: string, why: string): GateError {
  return new GateError('CONFLICT', `The object does not meet ${header}: ${why}. Nothing was changed.`, { status: 412 });
}
