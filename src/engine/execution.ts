import type { Logger } from 'pino';
import { Account } from '../base/account.ts';
import type { Limits } from '../base/limits.ts';
import type { Caller } from '../identity/caller.ts';
import { clusterOf, type KubeObject, type ResourceRef } from '../kube/object.ts';
import type { Model } from '../model/model.ts';
import type { Engine } from './engine.ts';
import type { ExecutionState } from './executionState.ts';
import { ReadLog } from './freshness/readLog.ts';
import { type ClusterInfo, describeClusters } from './reads/clusterInfo.ts';
import { Session } from './session.ts';

export interface ExecutionOptions {
  caller: Caller;
  model: Model;
  log: Logger;
  /** Gives the signal that aborts when the client leaves. Few requests need one, and making it is not free. */
  signal: () => AbortSignal;
  streaming?: boolean;
}

/**
 * One request, or one run of a subscription, on behalf of one caller. It holds what spans clusters (the account
 * and the read log), and hands out one Session for each cluster that is used.
 */
export class Execution implements ExecutionState {
  readonly caller: Caller;
  readonly model: Model;
  readonly log: Logger;
  readonly streaming: boolean;
  readonly limits: Limits;
  readonly account: Account;
  readonly reads = new ReadLog();
  readonly warnings = new Set<string>();
  readonly #engine: Engine;
  readonly #options: ExecutionOptions;
  readonly #sessions = new Map<string, Session>();

  constructor(engine: Engine, options: ExecutionOptions, account?: Account) {
    this.#engine = engine;
    this.#options = options;
    this.caller = options.caller;
    this.model = options.model;
    this.log = options.log;
    this.streaming = options.streaming ?? false;
    this.limits = engine.limits;
    this.account = account ?? new Account(engine.limits, options.caller.id, engine.held);
    this.reads.read(engine.topology);
  }

  get latestModel(): Model {
    return this.#engine.model;
  }

  get home(): string {
    return this.caller.home;
  }

  get readOnly(): boolean {
    return this.#engine.readOnly;
  }

  get signal(): AbortSignal {
    return this.#options.signal();
  }

  get closing(): AbortSignal {
    return this.#engine.closing;
  }

  /** In the order of their names. */
  get clusterNames(): string[] {
    return this.#engine.clusters.all().map(({ name }) => name);
  }

  /** Those that have been handed out so far. */
  get sessions(): Session[] {
    return [...this.#sessions.values()];
  }

  describeClusters(): Promise<ClusterInfo[]> {
    return describeClusters(this.#engine.clusters.all(), this);
  }

  /** Default: home. Throws NOT_FOUND for a cluster that is not served. */
  session(cluster?: string | null): Session {
    const name = cluster ?? this.home;
    const session = this.#sessions.get(name) ?? new Session(this, this.#engine, this.#engine.clusters.get(name));
    this.#sessions.set(name, session);
    return session;
  }

  /** For the cluster that an object is in, which is where its relations stay. */
  sessionOf(object: KubeObject): Session {
    return this.session(clusterOf(object));
  }

  wouldWrite(ref: ResourceRef): boolean {
    return this.#engine.wouldWrite(ref);
  }

  takeStreamSlot(): () => void {
    return this.#engine.slots.take(this.caller);
  }

  /** An execution for the same request that has read and decided nothing yet. */
  fork(): Execution {
    return new Execution(this.#engine, this.#options, this.account.fork());
  }

  forget(): void {
    this.reads.fetchedBy = this.caller.id;
    for (const { access, reader } of this.#sessions.values()) {
      access.forget();
      reader.forget();
    }
  }
}
