import { badArgument, type GateError, ignoring, invalidManifest } from '../../base/errors.ts';
import { isJsonObject, type JsonObject, type KubeObject, type ObjectKey } from '../../kube/object.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { checkPlanned } from './checkPlanned.ts';
import { conform } from './conform.ts';
import { explainingStrategicPatch, withoutDirectives } from './directives.ts';
import type { WriteRequest, Writer } from './door.ts';
import { explainingJsonPatch, type ReadPatch, readJsonPatch } from './jsonPatch.ts';
import { checkIdentity, foldStringData, toManifest } from './manifest.ts';
import { mergePatched } from './mergePatched.ts';
import { checkNamedItems, hasList } from './namedItems.ts';
import { MANAGERS } from './ownership.ts';
import { type Plan, pathsIn, plan, readLatest, readStored, type Stored, type WriteOptions } from './plan.ts';

export const PATCH_CONTENT_TYPES = {
  MERGE: 'application/merge-patch+json',
  STRATEGIC: 'application/strategic-merge-patch+json',
  JSON: 'application/json-patch+json',
} as const;

export type PatchType = keyof typeof PATCH_CONTENT_TYPES;

export interface PatchOptions extends ObjectKey, WriteOptions {
  /** Default: STRATEGIC for a built-in kind. For a custom kind MERGE, unless that would lose part of a list of named things. */
  type?: PatchType | null | undefined;
  resourceVersion?: string | null | undefined;
}

const MAX_ATTEMPTS = 10;

export function planPatch(session: Session, served: Kind, patch: unknown, options: PatchOptions): Promise<Plan> {
  const { namespace, name, dryRun } = options;
  return plan(session, { verb: 'patch', kind: served, namespace, name, dryRun }, async (writer, kind) => {
    const type = options.type ?? (kind.source?.builtIn ? 'STRATEGIC' : 'MERGE');
    const demanded = demandedVersion(options);
    const { body, paths, ...content } =
      type === 'JSON'
        ? await session.execution.account.run(readJsonPatch(kind, patch, demanded))
        : readMergePatch(kind, patch, { ...options, type }, demanded);
    const request: WriteRequest = {
      method: 'PATCH',
      ref: kind,
      target: { namespace, name },
      body,
      contentType: PATCH_CONTENT_TYPES[type],
      query: { fieldManager: MANAGERS.patch, fieldValidation: 'Strict' },
    };
    const explaining = { MERGE: undefined, STRATEGIC: explainingStrategicPatch, JSON: explainingJsonPatch }[type];
    const guardsLists = options.type == null && type === 'MERGE' && hasList(body);

    /** `before` is read first, so that a write which is tied to its version is the one that was checked. */
    async function rehearse(by: Writer): Promise<Pick<Plan, 'before' | 'planned'>> {
      const aggregated = kind.source?.aggregated;
      const before =
        guardsLists || aggregated
          ? await readLatest(session, by, kind, options)
          : options.readBefore
            ? await readStored(session, kind, options)
            : undefined;
      const planned = aggregated
        ? guessed(before, type === 'JSON' ? undefined : content.written)
        : (await by.send({ ...request, dryRun: true }).catch(explaining)).object;
      if (guardsLists && before) checkNamedItems(kind, content.written, before, planned);
      await checkPlanned(
        session,
        by,
        kind,
        { planned, isNew: false },
        aggregated ? { ...content, expected: [] } : content,
      );
      return { before, planned };
    }

    function guessed(before: KubeObject | undefined, merged: JsonObject | undefined): KubeObject {
      const isChecked = guardsLists || kind.definitions.some(({ check }) => check);
      if (isChecked && !(before && merged)) throw cannotCheck(kind);
      return mergePatched(before ?? { metadata: request.target }, merged ?? {}) as KubeObject;
    }

    const first = await rehearse(writer);
    async function store(by: Writer): Promise<Stored> {
      if (!guardsLists || demanded) return by.send(request).catch(explaining);
      for (let [attempt, { before }] = [1, first]; ; attempt++) {
        const tied = atVersion(content.written, before?.metadata.resourceVersion);
        const sent = await by
          .send({ ...request, body: tied })
          .catch(attempt < MAX_ATTEMPTS ? ignoring('CONFLICT') : undefined);
        if (sent) return { ...sent, before };
        ({ before } = await rehearse(by));
      }
    }
    return { request, ...first, isNew: false, paths, store };
  });
}

function cannotCheck({ resource }: Kind): GateError {
  const advice = 'Send a merge patch of an object that exists and that you may get';
  return badArgument(
    'patch',
    `cannot be checked, because ${resource} are of an aggregated API, which gets no dry run. ${advice}`,
  );
}

/** A version that the patch itself names is left in place. */
function atVersion(patch: JsonObject, resourceVersion: string | undefined): JsonObject {
  return { ...patch, metadata: { resourceVersion, ...(patch.metadata as JsonObject) } };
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
