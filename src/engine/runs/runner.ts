import type { Target } from '../../cluster/connection/paths.ts';
import type { JsonObject, KubeObject, ObjectKey } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import type { RunPhase } from '../../model/runPhase.ts';
import type { Session } from '../session.ts';
import type { Plan, Write } from '../writes/plan.ts';
import type { RunObject } from './runObject.ts';

/**
 * How the runs of one kind are named and judged. Everything else about a run is the same for all kinds, and
 * is in this folder: the id and its cluster, the wait, and the verdict.
 *
 * Most kinds share one Runner, which judges an object by its health, or as the action that started the run says.
 * A plug-in brings its own only if its kind keeps a history of runs.
 */
export interface Runner<State extends RunState = RunState> {
  /** The JSON that a run's id holds. It must be enough for any replica to find the run. */
  encode(key: State['key']): unknown;
  /** Undefined if the JSON is not that of this Runner's ids. */
  decode(json: unknown): State['key'] | undefined;
  /**
   * Throws if a wait would be refused. It is called between a write's plan and its commit, and
   * with no plan before a wait on an object as it stands.
   */
  admit(session: Session, kind: Kind, target: Target, plan?: Plan): Promise<void>;
  /** The run that a write started. `waits` says whether a live read is worth its cost. */
  ofWrite(session: Session, kind: Kind, write: Write, waits: boolean): Promise<State>;
  /** The run that an object stands in. If `waits` is true, the object has just been read live. */
  ofObject(session: Session, kind: Kind, object: KubeObject, waits: boolean): Promise<State>;
  /** Makes what looks at one run for the length of one request. It may remember what it has seen. */
  follower(kind: Kind, key: State['key']): Follower<State>;
  /** The known runs, newest first. */
  history?(session: Session, object: KubeObject): Promise<State[]>;
  /** Why the run failed or is not getting on, in as much detail as the caller may see. */
  message(session: Session, run: State): Promise<string | undefined>;
  /** Undefined until a container has started. */
  logSource(session: Session, run: State, container: string | null | undefined): Promise<LogSource | undefined>;
  /** Further members of the run's REST body. */
  details?(run: State): JsonObject;
}

/** The object whose run it is. A Runner adds what tells that object's runs apart. */
export interface RunKey extends ObjectKey {
  uid: string;
  /** How many seconds the run's pods must have been ready. A Runner whose pods run to completion leaves it out of ids. */
  settle?: number | undefined;
}

/** A run at one moment. A Runner adds what it needs for the message and the logs. */
export interface RunState<Key extends RunKey = RunKey> {
  key: Key;
  phase: RunPhase;
  /** Undefined for a kind that has no generations. */
  generation: number | undefined;
  revision?: string | undefined;
  /** As much of the message as is known without further reads. */
  note?: string | undefined;
  /** For a run that is about many objects, how each of them stands. */
  objects?: readonly RunObject[] | undefined;
}

export interface Follower<Result> {
  look(session: Session, moment: Moment): Promise<Result>;
  /** Narrows which changes wake the wait, among kinds that `look` listed. Default: all do. */
  concerns?(object: KubeObject): boolean;
}

export interface Moment {
  /** True if there will be no further look: the time is up, or there is no wait. */
  last: boolean;
  /** Each version, oldest first, that the watches have delivered since the look before, of objects read by name. */
  seen: readonly KubeObject[];
}

export interface LogSource {
  pod: KubeObject;
  container: string | undefined;
}
