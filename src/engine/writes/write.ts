/** Creates and applies: the writes that take a whole manifest. */

import { ignoring, invalidManifest } from '../../base/errors.ts';
import { checkName, resourcePath, type Target } from '../../cluster/connection/paths.ts';
import { type JsonObject, type KubeObject, own } from '../../kube/object.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { conform } from './conform.ts';
import { deleteFields, type FieldPath, handOver } from './displaced.ts';
import { foldStringData, type Manifest, toManifest } from './manifest.ts';
import { mutate } from './mutation.ts';
import { ignoringOurConflicts, MANAGERS, recordAsApplied } from './ownership.ts';
import { perform, rehearse, stored, type WriteOptions, type WriteRequest } from './request.ts';
import { pathsIn, recordWrite } from './written.ts';

/** The namespace and name are those of a URL, which a manifest must agree with. */
export type CreateOptions = WriteOptions & Target;

export interface ApplyOptions extends CreateOptions {
  fieldManager?: string | null | undefined;
  force?: boolean | null | undefined;
}

type ApplyRequest = WriteRequest & { body: JsonObject & { metadata: { resourceVersion: string | undefined } } };

const MAX_FORCED_ATTEMPTS = 10;

/** No object is at this version, so an apply that demands it can only create. */
const NO_VERSION = '1';

export function createObject(
  session: Session,
  served: Kind,
  input: JsonObject,
  options: CreateOptions,
): Promise<KubeObject> {
  return mutate(session, { verb: 'create', ref: served, ...placeOf(input, options) }, async () => {
    const kind = session.localKind(served);
    const body = prepared(session, kind, input, options);
    const path = resourcePath(kind, { namespace: body.metadata.namespace });
    await options.before?.(body.metadata, true);
    const request: WriteRequest = { method: 'POST', path, body, query: { fieldManager: MANAGERS.create } };
    const rehearsed = await rehearse(session, kind, request);
    if (options.dryRun) return rehearsed;
    const created = await perform(session, kind, request);
    const latest = await recordAsApplied(session, kind, created);
    // If somebody changed the spec in the moment between the two, the run is still that of the create.
    const object = stored(session, kind, latest.metadata.generation === created.metadata.generation ? latest : created);
    return recordWrite({ object, before: undefined, paths: pathsIn(body) });
  });
}

export function applyObject(
  session: Session,
  served: Kind,
  input: JsonObject,
  options: ApplyOptions,
): Promise<KubeObject> {
  return mutate(session, { verb: 'apply', ref: served, ...placeOf(input, options) }, async () => {
    const kind = session.localKind(served);
    const manifest = prepared(session, kind, input, options);
    if (manifest.metadata.name === undefined)
      throw invalidManifest([{ field: 'metadata.name', message: 'is required' }]);
    const before = await options.before?.(manifest.metadata, false);
    const object = await apply(session, kind, manifest, options);
    return options.dryRun ? object : recordWrite({ object, before, paths: pathsIn(manifest) });
  });
}

/** A conflict with what the gateway itself wrote earlier, by a create or a patch, is no reason to ask for force. */
async function apply(
  session: Session,
  kind: LocalKind,
  manifest: Manifest,
  options: ApplyOptions,
): Promise<KubeObject> {
  const { precondition } = options;
  const demanded = precondition === 'absent' ? { resourceVersion: NO_VERSION } : precondition;
  const displaced = kind.definitions.flatMap(({ displaces }) => displaces?.(manifest) ?? []);
  const manager = options.fieldManager ?? MANAGERS.apply;
  /** The displaced fields that the last dry run left in place, because somebody else owns them. */
  let leftOver: FieldPath[] = [];
  const request = (force: boolean, resourceVersion?: string): ApplyRequest => ({
    method: 'PATCH',
    path: resourcePath(kind, manifest.metadata),
    contentType: 'application/apply-patch+yaml',
    body: { ...manifest, metadata: { ...manifest.metadata, resourceVersion, ...demanded } },
    query: { fieldManager: manager, force },
    adjust(result) {
      leftOver = deleteFields(result, displaced);
    },
  });
  async function finish(rehearsed: KubeObject, write: ApplyRequest): Promise<KubeObject> {
    if (options.dryRun) return rehearsed;
    if (leftOver.length > 0) {
      const { metadata } = write.body;
      const { resourceVersion } = metadata;
      const next = await handOver(session, kind, manifest.metadata, { fields: leftOver, manager, resourceVersion });
      if (resourceVersion) metadata.resourceVersion = next;
    }
    return stored(session, kind, await perform(session, kind, write));
  }

  const asked = request(Boolean(options.force));
  const applyAsAsked = (): Promise<KubeObject | undefined> =>
    rehearse(session, kind, asked)
      .then((rehearsed) => finish(rehearsed, asked))
      .catch(ignoringOurConflicts);

  let applied = await applyAsAsked();
  // Force would override anyone, so it is tied to a version in which all the conflicts were seen to be with us.
  for (let attempt = 1; !applied; attempt++) {
    const rehearsed = await rehearse(session, kind, request(true));
    const forced = request(true, rehearsed.metadata.resourceVersion);
    const mayRetry = attempt < MAX_FORCED_ATTEMPTS && !precondition;
    applied =
      (await applyAsAsked()) ?? (await finish(rehearsed, forced).catch(mayRetry ? ignoring('CONFLICT') : undefined));
  }
  return applied;
}

function placeOf(
  { metadata }: JsonObject,
  { namespace, name, dryRun }: CreateOptions,
): { namespace: unknown; name: unknown; dryRun: boolean } {
  return {
    namespace: namespace ?? own(metadata, 'namespace'),
    name: name ?? own(metadata, 'name'),
    dryRun: Boolean(dryRun),
  };
}

function prepared(session: Session, kind: LocalKind, input: JsonObject, target: Target): Manifest {
  const manifest = foldStringData(kind, conform(kind, toManifest(kind, input, target), 'manifest') as Manifest);
  const { metadata } = manifest;
  if (kind.namespaced) metadata.namespace ??= session.defaultNamespace;
  if (metadata.name !== undefined) checkName('metadata.name', metadata.name);
  if (metadata.namespace !== undefined) checkName('metadata.namespace', metadata.namespace);
  for (const definition of kind.definitions) definition.prepare?.(manifest);
  return manifest;
}
