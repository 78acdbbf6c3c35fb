/**
 * An action as the engine sees it. `perform.ts` has what is the same for all actions, and a Procedure has the rest.
 * `declared.ts` makes one of each declaration in a definition's `actions`. A built-in plug-in writes its own, under
 * `procedures`, where an action is no patch of an object that the caller can read: a scale, an eviction, a drain.
 */
import type { Target } from '../../cluster/connection/paths.ts';
import type { ObjectKey } from '../../kube/object.ts';
import type { ActionArguments, ActionSignature } from '../../model/actionRules.ts';
import type { Kind } from '../../model/kind.ts';
import type { ObjectRun } from '../runs/objectFollower.ts';
import type { ObjectRunKey } from '../runs/objectKey.ts';
import type { Follower, Runner, RunState } from '../runs/runner.ts';
import type { Session } from '../session.ts';
import type { Writer } from '../writes/door.ts';

export const TRIGGER = 'trigger';

export interface Procedure<Args = ActionArguments> extends ActionSignature {
  /** Whether it stores idempotency keys. If not, it must do no harm when repeated, or else refuse a key. */
  storesKeys?: boolean;
  /** Whether all its work is its driver's, so that a request must wait. */
  needsWait?: boolean;
  /**
   * For a kind that keeps a history of its runs. Its plug-in then checks the arguments itself, and brings the mutation
   * and the OpenAPI entry, which answer with the kind's own type of run.
   */
  runner?: Runner;
  /** Throws if a wait would be refused. It is called before `start`. */
  admit(session: Session, kind: Kind, target: Target): Promise<void>;
  /**
   * One attempt to start a run, or to find the one that the key started. It is repeated when the API server reports a
   * conflict and, if a key is stored, when a reply is lost. In a dry run the writer stores nothing.
   */
  start(session: Session, kind: Kind, attempt: Attempt<Args>): Promise<Started>;
  /** Judges a run by its id, on any replica, and writes nothing. Default: as a write or a deletion is judged. */
  follower?(kind: Kind, key: ObjectRunKey): Follower<ObjectRun>;
}

export interface Attempt<Args = ActionArguments> extends ObjectKey {
  /** The action's name. */
  action: string;
  args: Args;
  /** The hash of the idempotency key, if there is one. */
  key: string | undefined;
  dryRun: boolean;
  /** Whether the request will wait, so that a driver would get its turn. */
  waits: boolean;
  writer: Writer;
}

export interface Started<State extends RunState = RunState> {
  run: State;
  /** Whether that state is known to be up to date, so that a request with no wait needs no further read. */
  current: boolean;
  /** For a run that goes on writing while its request waits. It takes the follower's place, and may use the writer. */
  driver?: Follower<State>;
}
