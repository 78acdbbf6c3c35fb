import type { Logger } from 'pino';
import type { Account } from '../base/account.ts';
import type { Limits } from '../base/limits.ts';
import type { Principal } from '../cluster/access/principal.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Caller } from '../identity/caller.ts';
import type { ResourceRef } from '../kube/object.ts';
import type { Model } from '../model/model.ts';
import type { ReadLog } from './freshness/readLog.ts';

/** An Execution as the code for one cluster sees it: all that its sessions share. */
export interface ExecutionState {
  readonly caller: Caller;
  /** The cluster that is meant where none is named. */
  readonly home: string;
  /** It stays the same throughout, so that a reload does not disturb a request in flight. */
  readonly model: Model;
  /** The model that is served now. During a long wait it can be a later one than `model`. */
  readonly latestModel: Model;
  readonly log: Logger;
  /** Whether the reads are a subscription's, which needs list and watch for each. */
  readonly streaming: boolean;
  readonly limits: Limits;
  readonly account: Account;
  readonly reads: ReadLog;
  /** What the answer has to warn of, such as the API servers' warnings about a write. */
  readonly warnings: Set<string>;
  /** Aborts when the client leaves. */
  readonly signal: AbortSignal;
  /** Aborts when the gateway begins to shut down. */
  readonly closing: AbortSignal;
  /** Whether a kind that no cluster has yet would be served, and take writes, once its CRD is there. */
  wouldWrite(ref: ResourceRef): boolean;
  /** Counts a wait or a stream against the caller's limit. Returns the function that gives the slot back. */
  takeStreamSlot(): () => void;
  /** Drops the decisions and live reads so far: after a write or a wait, they are out of date. */
  forget(): void;
}

/** The caller in a cluster, for a request to its API server. An answer that rests on one is good for nobody else. */
export function callerUpstream({ caller, reads }: ExecutionState, cluster: Cluster): Principal {
  reads.fetchedBy = caller.id;
  const principal = caller.on(cluster);
  cluster.reachability.require();
  return principal;
}
