import type { IncomingHttpHeaders } from 'node:http';
import { GateError } from '../../base/errors.ts';
import type { Execution } from '../../engine/execution.ts';
import type { Session } from '../../engine/session.ts';
import type { Operation } from '../../engine/streams/operation.ts';
import type { Precondition } from '../../engine/writes/plan.ts';
import type { Caller } from '../../identity/caller.ts';
import type { Kind } from '../../model/kind.ts';
import { Parameters, type Query } from './parameters.ts';

/** What a route is given. It knows no HTTP framework. */
export interface RestRequest {
  execution: Execution;
  /** An execution for one run of a shared watch, by the model of that moment. */
  sharedExecution(caller: Caller, abandoned: AbortSignal): Execution;
  params: { resource: string; namespace?: string; name?: string; id?: string; unknownAction?: string };
  query: Query;
  headers: IncomingHttpHeaders;
  body: Buffer | undefined;
  /** What the request's If-Match or If-None-Match demands of a write. */
  precondition?: Precondition | undefined;
}

export type RestResponse =
  | { json: unknown; status?: number; location?: string }
  /** A failure that has more to show than its message. */
  | { problem: GateError; members: object; location?: string }
  /** Text that is whole, as opposed to a stream. */
  | { plain: string; status: number; location?: string }
  | { text: AsyncIterable<Buffer> }
  | { watch: Operation };

export function kindOf({ execution, params }: Pick<RestRequest, 'execution' | 'params'>): Kind {
  const kind = execution.model.named(params.resource);
  if (!kind) throw new GateError('NOT_FOUND', execution.model.whyNotServed(params.resource));
  if (params.namespace !== undefined && !kind.namespaced) {
    throw new GateError('NOT_FOUND', `${kind.resource} are not in namespaces. Use /v1/${kind.resource}.`);
  }
  return kind;
}

/** The session of the cluster that `?cluster=` names, or of the request's home. */
export function sessionOf({ execution, query: { cluster } }: RestRequest): Session {
  return execution.session(new Parameters({ cluster }, ['cluster']).text('cluster'));
}

/** What a URL needs after its path in order to name an object outside the request's home. */
export function clusterQuery({ cluster, execution }: Session): string {
  return cluster === execution.home ? '' : `?cluster=${encodeURIComponent(cluster)}`;
}

/** The one object that the path names. */
export function keyIn(
  kind: Kind,
  { params: { namespace, name = '' } }: RestRequest,
): { namespace: string | undefined; name: string } {
  if (kind.namespaced && namespace === undefined) {
    throw new GateError(
      'NOT_FOUND',
      `${kind.resource} are in namespaces. Use /v1/namespaces/{namespace}/${kind.resource}/{name}.`,
    );
  }
  return { namespace, name };
}

/** Some clients send `{}` when they have nothing to send. */
export function hasNoBody({ body }: RestRequest): boolean {
  return ['', '{}'].includes(body?.toString().replace(/\s+/g, '') ?? '');
}

export function pathOf(kind: Kind, { namespace, name }: { namespace?: string | undefined; name: string }): string {
  const prefix = namespace === undefined ? '/v1' : `/v1/namespaces/${encodeURIComponent(namespace)}`;
  return `${prefix}/${kind.resource}/${encodeURIComponent(name)}`;
}
