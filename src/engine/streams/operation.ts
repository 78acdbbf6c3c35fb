import type { GateError } from '../../base/errors.ts';
import type { Caller } from '../../identity/caller.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import type { Skipped } from '../../query/clusterScope.ts';
import type { ListArguments } from '../../query/listQuery.ts';
import type { Execution } from '../execution.ts';
import type { ReadLog } from '../freshness/readLog.ts';
import type { DeletedResource } from '../writes/delete.ts';

export interface Removed extends DeletedResource {
  /** Only in a watch of several kinds. */
  resource: string | undefined;
}

export interface Changes {
  reset: boolean;
  /** Whether the next message goes on with `upserted`, which was too long for one. */
  more: boolean;
  upserted: readonly KubeObject[];
  removed: readonly Removed[];
  skipped: readonly Skipped[];
}

/** What a watch operation calls to learn the changes that it is to render. A live query never calls it. */
export type ChangeSource = (execution: Execution, kind: Kind, args: ListArguments) => Promise<Changes>;

/** Messages that cannot be made by running an operation again, such as the new lines of a log. It never throws. */
export type OwnStream = (execution: Execution) => AsyncIterable<string>;

export interface Rendered {
  /** The message for the client, as JSON. */
  text: string;
  reads: ReadLog;
  /** Whether the subscription ends with this message. */
  last: boolean;
  /** Set on a last message that is not to be sent, because each subscriber goes on with a stream of their own. */
  handOver?: OwnStream | undefined;
  /** Set when the message is nothing but this failure. */
  failure?: GateError | undefined;
  /** For a watch that succeeded: what the message shows of each upserted object, in their order. */
  rows?: readonly string[] | undefined;
}

/** A subscription as a front end sees it: something that can be rendered again and again. */
export interface Operation {
  /** Equal for operations that give equal answers to callers with equal rights. */
  key: string;
  /** Never rejects: a failure is a message. `abandoned` aborts when the last subscriber has left. */
  render(caller: Caller, changes: ChangeSource, abandoned: AbortSignal): Promise<Rendered>;
}

export interface Message extends Omit<Rendered, 'rows'> {
  /** Set on a message that replaces all before it, as a live query's answer and a watch's reset do: its hash. */
  whole?: string | undefined;
  /** Renders the message that goes on with this one. A subscriber asks for it only when it can send it. */
  rest?: ((caller: Caller) => Promise<Message>) | undefined;
}
