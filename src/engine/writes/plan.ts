/**
 * A write has three steps, and each takes a value and gives one:
 *
 *     plan     input → Plan     checks everything, with a dry run, and stores nothing
 *     commit   Plan → Write     stores it
 *     judge    Write → Run      in `../runs/`
 *
 * `create.ts`, `apply.ts`, `patch.ts` and `delete.ts` make plans. This file has what they share.
 */
import { type Cause, ignoring, invalidManifest } from '../../base/errors.ts';
import { resourcePath, type Target } from '../../cluster/connection/paths.ts';
import { CLUSTER, isJsonObject, type JsonObject, type KubeObject, type ResourceRef } from '../../kube/object.ts';
import type { LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import type { Mutation, WriteRequest, Writer } from './door.ts';
import { droppedPaths } from './dropped.ts';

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
  /** The dry run's result. */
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

/** Makes a plan. Every request that `draft` sends is a dry run. */
export function plan(
  session: Session,
  mutation: Mutation,
  draft: (writer: Writer, kind: LocalKind) => Promise<Draft>,
): Promise<Plan> {
  return session.write({ ...mutation, step: 'plan' }, async (writer) => {
    const drafted = await draft(writer, session.localKind(mutation.kind));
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

/** The object as the API server has it now, with its managedFields. Undefined if there is none, or the caller may not get it. */
export async function readStored(session: Session, ref: ResourceRef, key: Target): Promise<KubeObject | undefined> {
  const path = resourcePath(ref, key);
  const object = await session.send<KubeObject>(ref, { path }).catch(ignoring('NOT_FOUND', 'FORBIDDEN'));
  return object && Object.assign(object, { [CLUSTER]: session.cluster });
}

/** What a request says, for `checkPlanned`. */
export interface Content {
  /** In the form of a manifest or a merge patch. */
  written: JsonObject;
  /** The parts of that whose values must all be in the result. Default: the whole. */
  expected?: readonly JsonObject[];
}

/** Refuses a dry run's result that lacks what was sent, or that a definition objects to. Strict validation misses both. */
export async function checkPlanned(
  session: Session,
  kind: LocalKind,
  { planned, isNew }: Pick<Plan, 'planned' | 'isNew'>,
  { written, expected = [written] }: Content,
): Promise<void> {
  const stored = async (): Promise<KubeObject | undefined> =>
    isNew ? undefined : readStored(session, kind, planned.metadata);
  const checked = await Promise.all(kind.definitions.map(({ check }) => check?.(planned, written, stored) ?? []));
  const dropped = expected.flatMap((part) => droppedPaths(part, planned));
  const causes: Cause[] = [
    ...dropped.map((field) => ({ field, message: 'would be dropped by this cluster' })),
    ...checked.flat(),
  ];
  if (causes.length > 0) throw invalidManifest(causes);
}

/** The paths that a manifest or a merge patch names, to a depth of two. */
export function pathsIn(body: JsonObject): string[][] {
  return Object.entries(body).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return isJsonObject(value) ? Object.keys(value).map((below) => [key, below]) : [[key]];
  });
}
