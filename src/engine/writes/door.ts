/**
 * The only door to the API server for anything but a read. `Session.write` opens it for one Mutation.
 *
 * Whatever goes through it obeys `--read-only` and `--writable`, leaves one log line with the user and without the
 * body, and is seen by the reads that follow. A dry run stores nothing, because the door itself marks each request.
 */

import { badArgument, GateError } from '../../base/errors.ts';
import type { PendingWrites } from '../../cluster/cache/pendingWrites.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { KubeRequest } from '../../cluster/connection/client.ts';
import { resourcePath, type Target } from '../../cluster/connection/paths.ts';
import type { Status } from '../../cluster/connection/statusError.ts';
import { CLUSTER, type JsonObject, type KubeObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { callerUpstream, type ExecutionState } from '../executionState.ts';
import type { Authorizer } from '../reads/authorizer.ts';
import type { LocalKinds } from '../reads/localKinds.ts';

/** What a caller asked for. It may take several requests, also to other kinds, as a CronJob's trigger creates a Job. */
export interface Mutation {
  /** For the log: `create`, `apply`, `patch`, `delete`, `trigger`, or an action's name. */
  verb: string;
  /** The kind that must be writable. */
  kind: Kind;
  /** For the log. They are the caller's input, and need not have been checked. */
  namespace?: unknown;
  name?: unknown;
  dryRun?: boolean | null | undefined;
  /** Set where the door is opened twice. A plan stores nothing, and leaves the log line to its commit if one follows. */
  step?: 'plan' | 'commit';
}

export interface WriteRequest extends Pick<KubeRequest, 'query' | 'body' | 'contentType'> {
  method: 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  ref: ResourceRef;
  target: Target;
  subresource?: string | undefined;
  dryRun?: boolean | undefined;
}

/** Sends requests as the caller, until the work that it was given to is over. */
export interface Writer {
  /**
   * Gives the object with its managedFields. Where the API server answers with a Status, as to an eviction and to most
   * deletions, the object has only its name, its namespace and perhaps its uid.
   */
  send<T extends KubeObject = KubeObject>(request: WriteRequest): Promise<{ object: T; isNew: boolean }>;
  /** The API server's warnings so far. The gateway may add its own. */
  readonly warnings: Set<string>;
}

/** The parts of a Session that the door uses. */
interface Doorway {
  execution: ExecutionState;
  kinds: LocalKinds;
  access: Authorizer;
}

export async function throughDoor<T>(
  { execution, kinds, access }: Doorway,
  cluster: Cluster,
  { verb, kind, namespace, name, dryRun, step }: Mutation,
  work: (writer: Writer) => Promise<T>,
): Promise<T> {
  const { readOnly, log } = execution;
  const user = access.username();
  const resource = resourceName(kind);
  const warnings = new Set<string>();
  const otherResources = new Set<string>();
  let outcome: string | undefined;

  async function send<Answer extends KubeObject>(request: WriteRequest): Promise<{ object: Answer; isNew: boolean }> {
    if (outcome) throw new Error('A Writer was used after its mutation had ended.');
    const stores = !(dryRun || step === 'plan' || request.dryRun);
    if (stores && resourceName(request.ref) !== resource) otherResources.add(resourceName(request.ref));
    const source = cluster.catalog.sourceOf(request.ref);
    if (!stores && source?.aggregated) throw noDryRun(request.ref);
    let isNew = false;
    const sending = callerUpstream(execution, cluster).client.json<KubeObject & Status>({
      ...toKubeRequest(request, stores),
      onAnswer(status, texts) {
        isNew = status === 201 && !request.subresource;
        for (const text of texts) warnings.add(text);
      },
    });
    const answer = await sending.catch(kinds.explaining(request.ref));
    const isStatus = answer.kind === 'Status' && answer.apiVersion === 'v1';
    const object = isStatus ? namedIn(answer, request) : answer;
    object[CLUSTER] = cluster.name;
    if (stores) expectInCache(cluster.cache.peek(source ?? request.ref)?.writes, request, object);
    return { object: object as Answer, isNew };
  }

  try {
    checkWritable(kind);
    if (readOnly) throw new GateError('FORBIDDEN', 'This gateway takes no writes (--read-only).');
    const result = await work({ send, warnings });
    outcome = 'OK';
    return result;
  } catch (error) {
    outcome = error instanceof GateError ? error.code : 'INTERNAL_SERVER_ERROR';
    throw error;
  } finally {
    for (const text of warnings) execution.warnings.add(text);
    if (outcome !== 'OK' || step !== 'plan' || dryRun) {
      const place = { cluster: cluster.name, resource, namespace: forLog(namespace), name: forLog(name) };
      const alsoWrote = otherResources.size > 0 ? [...otherResources] : undefined;
      log.info({ verb, ...place, alsoWrote, dryRun: Boolean(dryRun), user: (await user) ?? null, outcome }, 'mutation');
    }
  }
}

/** The door checks this too. A route calls it first, so that it need not read a body that would be refused. */
export function checkWritable({ writable, resource }: Kind): void {
  if (!writable) throw new GateError('FORBIDDEN', `This gateway takes no writes to ${resource}; --writable adds them.`);
}

export function noDryRun(ref: ResourceRef): GateError {
  const why = 'an aggregated API serves them, and some of those store what is sent as a dry run';
  return badArgument('dryRun', `cannot be used with ${resourceName(ref)}: ${why}`);
}

function toKubeRequest(request: WriteRequest, stores: boolean): KubeRequest {
  const { method, ref, target, subresource, contentType, query, body } = request;
  return {
    method,
    path: resourcePath(ref, target, subresource),
    contentType,
    query: { ...query, dryRun: stores ? undefined : 'All' },
    // If a DELETE has a body, the API server reads no option from the URL.
    body: method === 'DELETE' && body && !stores ? { ...(body as JsonObject), dryRun: ['All'] } : body,
  };
}

function namedIn({ details }: Status, { ref, target: { namespace, name } }: WriteRequest): KubeObject {
  return { kind: ref.kind, metadata: { namespace, name, uid: details?.uid } } as KubeObject;
}

/** Makes later reads through this gateway wait until the cache has what the request stored. */
function expectInCache(cache: PendingWrites | undefined, { method }: WriteRequest, object: KubeObject): void {
  const { deletionTimestamp, deletionGracePeriodSeconds, finalizers, resourceVersion, uid } = object.metadata;
  // With nothing left to hold up its deletion the object is gone, and the answer shows an old version of it.
  const isGone = deletionTimestamp
    ? !deletionGracePeriodSeconds && !finalizers?.length && object.kind !== 'Namespace'
    : method === 'DELETE';
  if (isGone) cache?.removed(object.metadata, uid);
  else if (resourceVersion) cache?.stored(object);
}

function forLog(value: unknown): string | undefined {
  return typeof value === 'string' ? value.slice(0, 253) : undefined;
}
