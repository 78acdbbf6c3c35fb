import type { Logger } from 'pino';
import { Account } from '../base/account.ts';
import type { Limits } from '../base/limits.ts';
import type { Principal } from '../cluster/access/principal.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Caller } from '../identity/caller.ts';
import type { ResourceRef } from '../kube/object.ts';
import type { Model } from '../model/model.ts';
import type { Engine } from './engine.ts';
import { ReadLog } from './freshness/readLog.ts';

export interface ExecutionOptions {
  caller: Caller;
  model: Model;
  log: Logger;
  /** Gives the signal that aborts when the client leaves. Few requests need one, and making it is not free. */
  signal: () => AbortSignal;
  streaming?: boolean;
}

/** What all the sessions of one Execution share. */
export class ExecutionState {
  readonly caller: Caller;
  /** The cluster that is meant where none is named. */
  readonly home: string;
  /** It stays the same throughout, so that a reload does not disturb a request in flight. */
  readonly model: Model;
  readonly log: Logger;
  /** Whether the reads are a subscription's, which needs list and watch for each. */
  readonly streaming: boolean;
  readonly readOnly: boolean;
  readonly limits: Limits;
  readonly account: Account;
  readonly reads = new ReadLog();
  /** What the answer has to warn of, such as the API servers' warnings about a write. */
  readonly warnings = new Set<string>();
  /** Aborts when the gateway begins to shut down. */
  readonly closing: AbortSignal;
  protected readonly engine: Engine;
  protected readonly options: ExecutionOptions;

  constructor(engine: Engine, options: ExecutionOptions, account?: Account) {
    this.engine = engine;
    this.options = options;
    this.caller = options.caller;
    this.home = options.caller.home;
    this.model = options.model;
    this.log = options.log;
    this.streaming = options.streaming ?? false;
    this.readOnly = engine.readOnly;
    this.limits = engine.limits;
    this.closing = engine.closing;
    this.account = account ?? new Account(engine.limits, options.caller.id, engine.held);
    this.reads.read(engine.topology);
  }

  /** The model that is served now. During a long wait it can be a later one than `model`. */
  get latestModel(): Model {
    return this.engine.model;
  }

  /** Aborts when the client leaves. */
  get signal(): AbortSignal {
    return this.options.signal();
  }

  /** Whether a kind that no cluster has yet would be served, and take writes, once its CRD is there. */
  wouldWrite(ref: ResourceRef): boolean {
    return this.engine.wouldWrite(ref);
  }

  /** Counts a wait or a stream against the caller's limit. Returns the function that gives the slot back. */
  takeStreamSlot(): () => void {
    return this.engine.slots.take(this.caller);
  }
}

/** The caller in a cluster, for a request to its API server. An answer that rests on one is good for nobody else. */
export function callerUpstream({ caller, reads }: ExecutionState, cluster: Cluster): Principal {
  reads.fetchedBy = caller.id;
  reads.needsPolling = true;
  const principal = caller.on(cluster);
  cluster.reachability.require();
  return principal;
}
