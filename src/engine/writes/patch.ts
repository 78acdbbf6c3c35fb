import { badArgument, invalidManifest } from '../../base/errors.ts';
import { isJsonObject, type JsonObject, type ObjectKey } from '../../kube/object.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { conform } from './conform.ts';
import { explainingStrategicPatch, withoutDirectives } from './directives.ts';
import type { WriteRequest, Writer } from './door.ts';
import { explainingJsonPatch, readJsonPatch } from './jsonPatch.ts';
import { checkIdentity, foldStringData, toManifest } from './manifest.ts';
import { MANAGERS } from './ownership.ts';
import {
  type Content,
  checkPlanned,
  type Plan,
  pathsIn,
  plan,
  readStored,
  type Stored,
  type WriteOptions,
} from './plan.ts';

export const PATCH_CONTENT_TYPES = {
  MERGE: 'application/merge-patch+json',
  STRATEGIC: 'application/strategic-merge-patch+json',
  JSON: 'application/json-patch+json',
} as const;

export type PatchType = keyof typeof PATCH_CONTENT_TYPES;

export interface PatchOptions extends ObjectKey, WriteOptions {
  /** Default: MERGE. */
  type?: PatchType | null | undefined;
  resourceVersion?: string | null | undefined;
}

/** A patch that has been checked, and is in the form that the cluster takes. */
export interface ReadPatch extends Content {
  body: unknown;
  paths: string[][];
}

export function planPatch(session: Session, served: Kind, patch: unknown, options: PatchOptions): Promise<Plan> {
  const { namespace, name, dryRun } = options;
  return plan(session, { verb: 'patch', kind: served, namespace, name, dryRun }, async (writer, kind) => {
    const type = options.type ?? 'MERGE';
    const version = demandedVersion(options);
    const { body, paths, ...content } =
      type === 'JSON' ? readJsonPatch(kind, patch, version) : readMergePatch(kind, patch, options, version);
    const request: WriteRequest = {
      method: 'PATCH',
      ref: kind,
      target: { namespace, name },
      body,
      contentType: PATCH_CONTENT_TYPES[type],
      query: { fieldManager: MANAGERS.patch, fieldValidation: 'Strict' },
    };
    const explaining = { MERGE: undefined, STRATEGIC: explainingStrategicPatch, JSON: explainingJsonPatch }[type];
    const send = (by: Writer): Promise<Stored> => by.send(request).catch(explaining);
    const [before, { object: planned }] = await Promise.all([
      options.readBefore ? readStored(session, kind, options) : undefined,
      send(writer),
    ]);
    await checkPlanned(session, kind, { planned, isNew: false }, content);
    return { request, before, planned, isNew: false, paths, store: send };
  });
}

/** A resourceVersion is never used twice in a cluster, so it tells a remade object apart as well as a uid would. */
function demandedVersion({ resourceVersion, precondition }: PatchOptions): string | undefined {
  if (resourceVersion === '') throw badArgument('resourceVersion', 'must not be empty');
  if (typeof precondition !== 'object') return resourceVersion ?? undefined;
  if (resourceVersion != null && resourceVersion !== precondition.resourceVersion)
    throw badArgument('resourceVersion', 'is not the version that If-Match names');
  return precondition.resourceVersion;
}

function readMergePatch(
  kind: LocalKind,
  patch: unknown,
  options: PatchOptions,
  version: string | undefined,
): ReadPatch {
  const strategic = options.type === 'STRATEGIC';
  if (strategic && !kind.source?.builtIn)
    throw badArgument(
      'type',
      `Kubernetes takes a strategic merge patch only for built-in kinds, and ${kind.kind} is a custom kind. Send a merge patch or a JSON patch`,
    );
  if (!isJsonObject(patch))
    throw badArgument('patch', `must be an object: a ${strategic ? 'strategic' : 'JSON'} merge patch`);
  const exported = patch.kind !== undefined && patch.apiVersion !== undefined;
  if (patch.status !== undefined && !exported)
    throw invalidManifest([{ field: 'status', message: 'cannot be patched here' }]);
  // The API server's refusal would quote the whole object.
  const removed = ['apiVersion', 'kind', 'metadata'].find((key) => patch[key] === null);
  if (removed) throw invalidManifest([{ field: removed, message: 'cannot be removed' }]);
  checkIdentity(kind, patch, options);
  const given = exported ? toManifest(kind, patch, options) : patch;
  const body = foldStringData(kind, conform(kind, given, strategic ? 'strategic patch' : 'patch'));
  if (version !== undefined) body.metadata = { ...(body.metadata as JsonObject), resourceVersion: version };
  const written = strategic ? (withoutDirectives(body) as JsonObject) : body;
  return { body, written, paths: pathsIn(written) };
}
