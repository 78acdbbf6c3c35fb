/** The steps that creates, applies and patches share: a dry run that shows what would be kept, then the write itself. */

import { type Cause, ignoring, invalidManifest } from '../../base/errors.ts';
import type { KubeRequest } from '../../cluster/connection/client.ts';
import { normalizeObject } from '../../cluster/connection/objects.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import type { JsonObject, KubeObject } from '../../kube/object.ts';
import type { LocalKind } from '../../model/kind.ts';
import { markDryRun } from '../reads/objectId.ts';
import type { Session } from '../session.ts';
import { droppedPaths } from './dropped.ts';
import { expectInCache } from './mutation.ts';
import type { BeforeWrite } from './written.ts';

export interface WriteOptions {
  dryRun?: boolean | null | undefined;
  before?: BeforeWrite | undefined;
  /** The API server checks it together with the write, which otherwise fails with CONFLICT and is not tried again. */
  precondition?: Precondition | undefined;
}

/** The object must be at exactly this version, or must not exist. */
export type Precondition = { uid: string; resourceVersion: string } | 'absent';

export interface WriteRequest extends KubeRequest {
  /** What the request writes, in the form of a manifest or a merge patch. Default: the body. */
  written?: JsonObject;
  /** The parts of that whose values must all be in the result. Default: the whole. */
  expected?: readonly JsonObject[];
  /** Makes the dry run's result, in place, into what the real write will store, before it is checked. */
  adjust?(result: KubeObject): void;
}

/** Strict validation misses fields behind feature gates and pruned labels, so a dry run shows what would be kept. */
export async function rehearse(session: Session, kind: LocalKind, request: WriteRequest): Promise<KubeObject> {
  const { written = request.body as JsonObject, expected = [written] } = request;
  const answer = await perform(session, kind, { ...request, query: { ...request.query, dryRun: 'All' } });
  const result = normalizeObject(kind, answer);
  request.adjust?.(result);
  const stored = async (): Promise<KubeObject | undefined> =>
    request.method === 'POST'
      ? undefined
      : session
          .send<KubeObject>(kind, { path: resourcePath(kind, result.metadata) })
          .catch(ignoring('NOT_FOUND', 'FORBIDDEN'));
  const checked = await Promise.all(kind.definitions.map(({ check }) => check?.(result, written, stored) ?? []));
  const dropped = expected.flatMap((part) => droppedPaths(part, result));
  const causes: Cause[] = [
    ...dropped.map((field) => ({ field, message: 'would be dropped by this cluster' })),
    ...checked.flat(),
  ];
  if (causes.length > 0) throw invalidManifest(causes);
  markDryRun(result);
  return result;
}

export function perform(session: Session, kind: LocalKind, request: WriteRequest): Promise<KubeObject> {
  return session.send(kind, { ...request, query: { ...request.query, fieldValidation: 'Strict' } });
}

/** Makes later reads through this gateway see the write, and gives its answer as reads give objects. */
export function stored(session: Session, kind: LocalKind, object: KubeObject): KubeObject {
  expectInCache(session, kind, object);
  return normalizeObject(kind, object);
}
