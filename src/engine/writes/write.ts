import type { KubeRequest } from '../../cluster/connection/client.ts';
import { normalizeObject } from '../../cluster/connection/objects.ts';
import { checkName, resourcePath, type Target } from '../../cluster/connection/paths.ts';
import type { Status } from '../../cluster/connection/statusError.ts';
import { badArgument, type Cause, ignoring, invalidManifest } from '../../errors.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import { type ClusterKey, isJsonObject, type JsonObject, type KubeObject, type ObjectKey, own } from '../../object.ts';
import { idFrom, markDryRun } from '../objectId.ts';
import type { Session } from '../session.ts';
import { conform } from './conform.ts';
import { droppedPaths } from './dropped.ts';
import { checkIdentity, foldStringData, type Manifest, toManifest } from './manifest.ts';
import { expectInCache, mutate } from './mutation.ts';
import { ignoringOurConflicts, MANAGERS, recordAsApplied } from './ownership.ts';

/** The namespace and name are those of a URL, which a manifest must agree with. */
export interface WriteOptions extends Target {
  dryRun?: boolean | null | undefined;
}

export interface ApplyOptions extends WriteOptions {
  fieldManager?: string | null | undefined;
  force?: boolean | null | undefined;
}

export interface PatchOptions extends ObjectKey {
  dryRun?: boolean | null | undefined;
  resourceVersion?: string | null | undefined;
}

export interface DeletedResource extends ClusterKey {
  id: string;
}

type Write = KubeRequest & { body: JsonObject };

const MAX_FORCED_ATTEMPTS = 10;

export function createObject(
  session: Session,
  served: Kind,
  input: JsonObject,
  options: WriteOptions,
): Promise<KubeObject> {
  return mutate(session, { verb: 'create', ref: served, ...placeOf(input, options) }, async () => {
    const kind = session.localKind(served);
    const body = prepared(session, kind, input, options);
    const path = resourcePath(kind, { namespace: body.metadata.namespace });
    const write: Write = { method: 'POST', path, body, query: { fieldManager: MANAGERS.create } };
    const rehearsed = await rehearse(session, kind, write);
    if (options.dryRun) return rehearsed;
    return stored(session, kind, await recordAsApplied(session, kind, await perform(session, kind, write)));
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
    const body = prepared(session, kind, input, options);
    if (body.metadata.name === undefined) throw invalidManifest([{ field: 'metadata.name', message: 'is required' }]);
    const path = resourcePath(kind, body.metadata);
    const fieldManager = options.fieldManager ?? MANAGERS.apply;
    const request = (force: boolean, resourceVersion?: string): Write => ({
      method: 'PATCH',
      path,
      contentType: 'application/apply-patch+yaml',
      body: { ...body, metadata: { ...body.metadata, resourceVersion } },
      query: { fieldManager, force },
    });
    const finish = async (rehearsed: KubeObject, write: Write): Promise<KubeObject> =>
      options.dryRun ? rehearsed : stored(session, kind, await perform(session, kind, write));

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
      applied =
        (await applyAsAsked()) ??
        (await finish(rehearsed, forced).catch(attempt < MAX_FORCED_ATTEMPTS ? ignoring('CONFLICT') : undefined));
    }
    return applied;
  });
}

export function patchObject(
  session: Session,
  served: Kind,
  patch: unknown,
  options: PatchOptions,
): Promise<KubeObject> {
  return mutate(session, { verb: 'patch', ref: served, ...options }, async () => {
    const kind = session.localKind(served);
    const path = resourcePath(kind, options);
    if (!isJsonObject(patch)) throw badArgument('patch', 'must be an object: a JSON merge patch');
    const exported = patch.kind !== undefined && patch.apiVersion !== undefined;
    if (patch.status !== undefined && !exported)
      throw invalidManifest([{ field: 'status', message: 'cannot be patched here' }]);
    // The API server's refusal would quote the whole object.
    const removed = ['apiVersion', 'kind', 'metadata'].find((key) => patch[key] === null);
    if (removed) throw invalidManifest([{ field: removed, message: 'cannot be removed' }]);
    checkIdentity(kind, patch, options);
    const body = foldStringData(kind, conform(kind, exported ? toManifest(kind, patch, options) : patch, 'keep'));
    const { resourceVersion } = options;
    if (resourceVersion === '') throw badArgument('resourceVersion', 'must not be empty');
    if (resourceVersion != null) body.metadata = { ...(body.metadata as JsonObject), resourceVersion };
    const write: Write = { method: 'PATCH', path, body, query: { fieldManager: MANAGERS.patch } };
    const rehearsed = await rehearse(session, kind, write);
    return options.dryRun ? rehearsed : stored(session, kind, await perform(session, kind, write));
  });
}

export function deleteObject(session: Session, served: Kind, options: PatchOptions): Promise<DeletedResource> {
  return mutate(session, { verb: 'delete', ref: served, ...options }, async () => {
    const kind = session.localKind(served);
    const { name, namespace, dryRun } = options;
    const { cluster, execution } = session;
    const answer = await session.send<KubeObject & Status>(kind, {
      method: 'DELETE',
      path: resourcePath(kind, options),
      // Without a policy, a Job's pods would be left behind.
      query: { propagationPolicy: 'Background', dryRun: dryRun ? 'All' : undefined },
    });
    const uid = answer.metadata.uid ?? answer.details?.uid;
    if (dryRun) return { id: `dry-run:${crypto.randomUUID()}`, name, namespace, cluster };
    if (answer.metadata.deletionTimestamp) expectInCache(session, kind, answer);
    else session.expectRemoved(kind, options, uid);
    return { id: idFrom(uid, cluster, execution.home), name, namespace, cluster };
  });
}

function placeOf(
  { metadata }: JsonObject,
  { namespace, name, dryRun }: WriteOptions,
): { namespace: unknown; name: unknown; dryRun: boolean } {
  return {
    namespace: namespace ?? own(metadata, 'namespace'),
    name: name ?? own(metadata, 'name'),
    dryRun: Boolean(dryRun),
  };
}

function prepared(session: Session, kind: LocalKind, input: JsonObject, target: Target): Manifest {
  const manifest = foldStringData(kind, conform(kind, toManifest(kind, input, target), 'drop') as Manifest);
  const { metadata } = manifest;
  if (kind.namespaced) metadata.namespace ??= session.defaultNamespace;
  if (metadata.name !== undefined) checkName('metadata.name', metadata.name);
  if (metadata.namespace !== undefined) checkName('metadata.namespace', metadata.namespace);
  for (const definition of kind.definitions) definition.prepare?.(manifest);
  return manifest;
}

/** Strict validation misses fields behind feature gates and pruned labels, so a dry run shows what would be kept. */
async function rehearse(session: Session, kind: LocalKind, write: Write): Promise<KubeObject> {
  const result = normalizeObject(
    kind,
    await perform(session, kind, { ...write, query: { ...write.query, dryRun: 'All' } }),
  );
  const causes: Cause[] = [
    ...droppedPaths(write.body, result).map((field) => ({ field, message: 'would be dropped by this cluster' })),
    ...kind.definitions.flatMap((definition) => definition.check?.(result, write.body) ?? []),
  ];
  if (causes.length > 0) throw invalidManifest(causes);
  markDryRun(result);
  return result;
}

function perform(session: Session, kind: LocalKind, write: Write): Promise<KubeObject> {
  return session.send(kind, { ...write, query: { ...write.query, fieldValidation: 'Strict' } });
}

function stored(session: Session, kind: LocalKind, object: KubeObject): KubeObject {
  expectInCache(session, kind, object);
  return normalizeObject(kind, object);
}
