/**
 * What a kind's definition can say about its runs. These are plain functions of objects, and send no requests.
 * All but `RunReads` is public, so a new member needs its row in docs/plugins.md.
 */
import type { Pod } from '../kube/builtins.ts';
import type { KubeObject, ObjectKey, ResourceRef } from '../kube/object.ts';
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
  /** Whether those pods are meant to keep running. A success then counts only once they have settled. */
  settles?: boolean | undefined;
  /** In place of those two, for an object that deploys others: the workloads whose pods must have settled. */
  deployed?: { by: KubeObject; workloads: readonly WorkloadName[] } | undefined;
  /** Whether the log of the newest of those pods is the run's log. */
  hasLogs?: boolean | undefined;
}

export interface WorkloadName {
  kind: string;
  namespace: string;
  name: string;
}

/** For a kind whose health alone does not tell whether a write took effect. */
export interface Rollout<T extends KubeObject = KubeObject, Reads = RunReads> {
  /** Why no status could prove a write: any to the kind, or this one. A wait without `for` is then refused. */
  unprovable?: string | { why(object: T, remembered?: string): string | undefined }['why'];
  /** True if a write has taken effect once it is stored, whatever the object's health. */
  provedByStoring?: boolean;
  /** True if a status that names no generation counts, provided that it has changed since the write. */
  provedByNextStatus?: boolean;
  /** True for a built-in kind whose controller always sets `status.observedGeneration`, so that a run waits for it. */
  reportsGeneration?: boolean;
  /**
   * The generation that the status is about, by the kind's own evidence: 0 for none yet, and undefined if that evidence
   * is missing. Default: the `observedGeneration` of the status, or of the condition that sums it up.
   * `ofFailure` asks about the status as evidence of a failure, for which less may do. A run also gives what it
   * has `remembered`.
   */
  observed?(object: T, ofFailure?: boolean, remembered?: string): number | undefined;
  /** Fields of `spec` that a controller may change without superseding a write. */
  controlledFields?: readonly string[];
  /** Whether a suspension of this object is a controller's doing, as in a queue, so that its run goes on. */
  isQueued?(object: T): boolean;
  /** The time that its pods get, after which the run fails. */
  deadline?(object: T): Deadline | undefined;
  /** The other kinds that `judge` reads, so that a caller who may not is refused before anything is written. */
  reads?: RunReadList<T>;
  /**
   * A short text about the object as written, which travels in the run's id. `changed` names fields of `spec`.
   * `before` is the object that the write found. There is none for a create, or for an object as it stands.
   */
  remember?(written: T, changed: readonly string[], before?: T): string | undefined;
  /** Called once the status is of the generation written. `byHealth` is the verdict that holds without this rule. */
  judge?(object: T, byHealth: Verdict, remembered: string | undefined, reads: Reads): Verdict | Promise<Verdict>;
}

export interface Deadline {
  /** Counted from the write, or from the creation of the newest pod if that is later. */
  seconds: number;
  /** Whether the controller is counting them too. It then decides, unless restarts make it see progress where none is. */
  enforced: boolean;
}

export interface RunRead {
  verb: 'get' | 'list';
  ref: ResourceRef;
  /** Default: only in the namespace of the run's object. */
  allNamespaces?: boolean;
  /** Set if only this one object is read. */
  key?: ObjectKey;
}

/** As a function, it is given the object as the request will leave it. */
export type RunReadList<T extends KubeObject = KubeObject> =
  readonly RunRead[] | { of(object: T): readonly RunRead[] }['of'];

/** How a `judge` reads other objects. A change in what it has read wakes the wait. */
export interface CallerReads {
  /** As the caller. An object that was deleted during this wait is given as last seen, with a `deletionTimestamp`. */
  get<Other extends KubeObject>(ref: ResourceRef, key: ObjectKey): Promise<Other | undefined>;
  /** As the caller. */
  list<Other extends KubeObject>(ref: ResourceRef, filter: LabelFilter): Promise<Other[]>;
}

/** A built-in kind's `judge` can also make these reads. */
export interface RunReads extends CallerReads {
  /**
   * The pods that a workload runs, but for those that have ended or are being deleted. They are read with the gateway's
   * rights, so a verdict must not quote them. Undefined if neither the gateway nor the caller may list them.
   */
  podsOf(workload: KubeObject | WorkloadName): Promise<Pod[] | undefined>;
  /** An object that this one controls, read in the same way. Undefined if it is missing or cannot be read. */
  childOf(owner: KubeObject, ref: ResourceRef, name: string): Promise<KubeObject | undefined>;
}

export interface LabelFilter {
  /** Default: all namespaces. */
  namespace?: string | undefined;
  labels?: Record<string, string>;
}
