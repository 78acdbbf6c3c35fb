/**
 * What a kind's definition can say about its actions. An action is served at `POST {object}/{action}` and as the mutation
 * `{action}{Type}`. The gateway adds dry runs, idempotency keys, retries, run ids, waits and the log line.
 * All of this is public, so a new member needs its row in docs/plugins.md.
 */
import type { JsonObject, KubeObject, ResourceRef } from '../kube/object.ts';
import type { HealthReport } from './health.ts';
import type { CallerReads, RunReadList, RunReads, Verdict } from './runRules.ts';

export const ARGUMENT_TYPES = ['String', 'Int', 'Boolean'] as const;

/** A member of the request's body, and an argument of the mutation. */
export interface ActionArgument {
  /** An `Int` has 32 bits, as in GraphQL. */
  type: (typeof ARGUMENT_TYPES)[number];
  description?: string;
  required?: boolean;
  /** The least value of an `Int`. */
  min?: number;
}

/** The arguments of one request, checked against their declaration. One that was left out, or null, is absent. */
export type ActionArguments = Readonly<Record<string, string | number | boolean | undefined>>;

/** What the two APIs show of an action. */
export interface ActionSignature {
  /** One sentence, for the schema and the OpenAPI document. */
  description?: string;
  arguments?: Readonly<Record<string, ActionArgument>>;
}

/**
 * The functions are called in the order of their declaration here, on the object as a live read found it, and again if
 * somebody changes it before the write. Any but `judge` may throw to refuse the request.
 */
export interface Action<T extends KubeObject = KubeObject, Args = ActionArguments, Reads = RunReads>
  extends ActionSignature {
  /** Whether a suspended object takes the action. Default: false, and the request is refused. */
  whileSuspended?: boolean;
  /** Why this object cannot take the action, if it cannot. The answer is then 422. */
  refusal?(object: T, args: Args): string | undefined;
  /** Why no status of this object could prove that the action worked. A request that waits is then refused. */
  unprovable?(object: T): string | undefined;
  /** The other kinds that `judge` reads, so that a caller who may not is refused a wait before anything is written. */
  reads?: RunReadList<T>;
  /**
   * A short text that tells the new run from the object's other runs, and holds whatever `judge` needs to know of the
   * request. Default: the time, to the millisecond.
   */
  token?(object: T, args: Args): string;
  /** The JSON merge patch that starts the run, applied to exactly this version. Undefined if there is nothing to change. */
  patch?(object: T, token: string, call: ActionCall<Args>): JsonObject | undefined | Promise<JsonObject | undefined>;
  /** An object to create after that. Its name must follow from the token, so that a repeat cannot create a second one. */
  create?(object: T, token: string, args: Args): { ref: ResourceRef; manifest: JsonObject };
  /**
   * A JSON merge patch for the status subresource, sent after that. It is sent only to a version of the object for which
   * `token` still gives the same text, so that a repeat cannot apply it to a later state.
   */
  statusPatch?(object: T, token: string, args: Args): JsonObject | undefined;
  /**
   * How the run stands. It is not called once the object is gone, or a field of `spec` that the patch set has been
   * changed again. Default: as for a write, which needs a patch that raises the object's generation.
   */
  judge?(object: T, run: ActionRun<Reads>): Verdict | Promise<Verdict>;
}

/** What an action's `patch` is given. It reads from the API server, as the caller. */
export interface ActionCall<Args = ActionArguments> extends CallerReads {
  args: Args;
}

/** What an action's `judge` is given. */
export type ActionRun<Reads = RunReads> = Reads & {
  token: string;
  /** The object's generation just after the patch. */
  generation: number | undefined;
  health: HealthReport;
  /** The verdict that the run would get without a `judge`. */
  asWrite(): Promise<Verdict>;
};
