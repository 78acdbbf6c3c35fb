/**
 * A write has three steps, and each takes a value and gives one:
 *
 *     plan     input → Plan     checks everything, with a dry run, and stores nothing
 *     commit   Plan → Write     stores it
 *     judge    Write → Run      in `../runs/`
 *
 * `create.ts`, `apply.ts`, `patch.ts` and `delete.ts` make plans. This file has what they share.
 */
import { ignoring } from '../../base/errors.ts';
import { resourcePath, type Target } from '../../cluster/connection/paths.ts';
import { CLUSTER, isJsonObject, type JsonObject, type KubeObject, type ResourceRef } from '../../kube/object.ts';
import type { LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { type Mutation, noDryRun, type WriteRequest, type Writer } from './door.ts';

export interface WriteOptions {
  /** Says that no commit will follow, so that the plan leaves the log line. */
  dryRun?: boolean | null | undefined;
  /** Whether the plan is to have `before`, which costs a read. */
  readBefore?: boolean | undefined;
  /** The API server checks it together with the write, which otherwise fails with CONFLICT and is not tried again. */
  precondition?: Precondition | undefined;
}

/** The object must be this one, at exactly this version if one is given; or it must not exist. */
export type Precondition = { uid: string; resourceVersion?: string } | 'absent';

/** A write that has been checked in full, and not stored. Its objects have their managedFields. */
export interface Plan {
  mutation: Mutation;
  request: WriteRequest;
  /** The object as it was. Undefined if it is new, if `readBefore` was not set, or if the caller may not get it. */
  before?: KubeObject | undefined;
  /** The dry run's result. An aggregated API gets no dry run, so for its kinds this is a guess from the request. */
  planned: KubeObject;
  isNew: boolean;
  /** The paths that the request names, to a depth of two: `['spec', 'template']`, or `['spec']` for all of it. */
  paths: readonly (readonly string[])[];
  warnings: readonly string[];
  /** How to store it, where that takes more than sending the request. */
  store?(writer: Writer): Promise<Stored>;
}

/** A write that has been stored. Its objects have their managedFields. */
export interface Write extends Pick<Plan, 'before' | 'paths'> {
  /** As the API server answered. */
  object: KubeObject;
  /** The request's body. */
  sent?: unknown;
  /** Set for a repeat that stored nothing: the object as it is now. `object` is then as the first request left it. */
  current?: KubeObject;
  warnings?: readonly string[];
}

export type Stored = Pick<Write, 'object' | 'current' | 'before'>;

export type Draft = Omit<Plan, 'mutation' | 'warnings'>;

type Drafter = (writer: Writer, kind: LocalKind) => Promise<Draft>;

/** Makes a plan. Every request that `draft` sends is a dry run. */
export function plan(session: Session, mutation: Mutation, draft: Drafter): Promise<Plan> {
  return session.write({ ...mutation, step: 'plan' }, async (writer) => {
    const kind = session.kinds.local(mutation.kind);
    if (mutation.dryRun && kind.source?.aggregated) throw noDryRun(kind);
    const drafted = await draft(writer, kind);
    return { ...drafted, mutation, warnings: [...writer.warnings] };
  });
}

/** Stores a plan, of any age. The API server checks it again, against the object as it is by then. */
export function commit(session: Session, { mutation, request, store, before, paths, warnings }: Plan): Promise<Write> {
  return session.write({ ...mutation, step: 'commit' }, async (writer) => {
    const stored = await (store ? store(writer) : writer.send(request));
    return { before, ...stored, sent: request.body, paths, warnings: [...new Set([...warnings, ...writer.warnings])] };
  });
}

/** The object as the API server has it now, with its managedFields. */
export function fetchStored<T extends KubeObject>(session: Session, ref: ResourceRef, key: Target): Promise<T> {
  return session.reader.send<T>(ref, { path: resourcePath(ref, key) });
}

/** The same, marked with its cluster. Undefined if there is none, or the caller may not get it. */
export async function readStored(session: Session, ref: ResourceRef, key: Target): Promise<KubeObject | undefined> {
  const object = await fetchStored(session, ref, key).catch(ignoring('NOT_FOUND', 'NOT_INSTALLED', 'FORBIDDEN'));
  return object && Object.assign(object, { [CLUSTER]: session.cluster });
}

/** As `readStored`, for a caller who may patch the object: an empty patch that is not stored needs no further right. */
export async function readLatest(
  session: Session,
  writer: Writer,
  kind: LocalKind,
  key: Target,
): Promise<KubeObject | undefined> {
  const object = await readStored(session, kind, key);
  if (object || kind.source?.aggregated) return object;
  const empty = writer.send({ method: 'PATCH', ref: kind, target: key, body: {}, dryRun: true });
  return (await empty.catch(ignoring('NOT_FOUND')))?.object;
}

/** The paths that a manifest or a merge patch names, to a depth of two. */
export function pathsIn(body: JsonObject): string[][] {
  return Object.entries(body).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return isJsonObject(value) ? Object.keys(value).map((below) => [key, below]) : [[key]];
  });
}
