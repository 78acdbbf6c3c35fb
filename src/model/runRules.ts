/** What a kind's definition can say about its runs. These are plain functions of objects, and send no requests. */
import type { JsonObject, KubeObject, ObjectKey, ResourceRef } from '../kube/object.ts';
import type { HealthReport } from './health.ts';
import type { RunPhase } from './runPhase.ts';

export function isDone({ phase }: { phase: RunPhase }): boolean {
  return phase !== 'PENDING' && phase !== 'RUNNING';
}

/** How a run stands. */
export interface Verdict {
  phase: RunPhase;
  /** Why it failed, or what it is waiting for. */
  message?: string | undefined;
  /** What it fetched or applied, such as a commit. */
  revision?: string | undefined;
  /** An object whose `spec.selector` picks the run's pods. If one of them is in trouble, the message says why. */
  podsOf?: KubeObject | undefined;
  /** Whether the log of the newest of those pods is the run's log. */
  hasLogs?: boolean | undefined;
}

/** For a kind whose health alone does not tell whether a write took effect. */
export interface Rollout<T extends KubeObject = KubeObject> {
  /** Why no status of this kind can prove it. A wait without `for` is then refused, in these words. */
  unprovable?: string;
  /** True for a built-in kind whose controller always sets `status.observedGeneration`, so that a run waits for it. */
  reportsGeneration?: boolean;
  /** A short text about the object as written, which travels in the run's id. `changed` names fields of `spec`. */
  remember?(written: T, changed: readonly string[]): string | undefined;
  /** Called once the status is of the generation written. `byHealth` is the verdict that holds without this rule. */
  judge?(object: T, byHealth: Verdict, remembered: string | undefined): Verdict;
}

/** What `POST …/trigger` does to a kind. The gateway adds idempotency keys, retries, ids and waits. */
export interface Trigger<T extends KubeObject = KubeObject> {
  /** One sentence, for the schema and the OpenAPI document. */
  description?: string;
  /** The other kinds that `judge` reads, so that a caller who may not is refused before anything is written. */
  reads?: readonly TriggerRead[];
  /** Whether a suspended object can be triggered. Default: false, and the request is refused. */
  whileSuspended?: boolean;
  /** Why this object cannot be triggered, if it cannot. */
  refusal?(object: T): string | undefined;
  /** A text that tells the new run from the object's other runs. Default: the time, to the millisecond. */
  token?(object: T): string;
  /** The JSON merge patch that starts the run. It is applied to exactly this version of the object. */
  patch?(object: T, token: string): JsonObject;
  /** An object to create. Its name must follow from the token, so that a repeat cannot create a second one. */
  create?(object: T, token: string): { ref: ResourceRef; manifest: JsonObject };
  /**
   * How the run stands. It is not called once the object is gone, or a field of `spec` that the patch set has been
   * changed again. Default: as for a write, which needs a patch that raises the object's generation.
   */
  judge?(object: T, run: TriggeredRun): Verdict | Promise<Verdict>;
}

export interface TriggerRead {
  verb: 'get' | 'list';
  ref: ResourceRef;
  /** Default: only in the triggered object's namespace. */
  allNamespaces?: boolean;
}

/** What a trigger's `judge` is given. Reads are made with the caller's rights, and a change in them wakes the wait. */
export interface TriggeredRun {
  token: string;
  /** The object's generation just after the trigger. */
  generation: number | undefined;
  health: HealthReport;
  /** An object that was deleted during this wait is given as it was last seen, with a `deletionTimestamp`. */
  get<Other extends KubeObject>(ref: ResourceRef, key: ObjectKey): Promise<Other | undefined>;
  list<Other extends KubeObject>(ref: ResourceRef, filter: LabelFilter): Promise<Other[]>;
}

export interface LabelFilter {
  /** Default: all namespaces. */
  namespace?: string | undefined;
  labels: Record<string, string>;
}
