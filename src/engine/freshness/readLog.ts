/**
 * The read log records what one execution read and what its caller was allowed. An answer is a function of exactly
 * these, so the log alone decides how long the answer may be reused, for whom, and when a subscription or a wait
 * looks again. It is `current` until something that it read changes, and never becomes so again. It `holdsFor` the
 * callers who get the same outcome for each of its access checks.
 */

import { type ErrorCode, GateError } from '../../base/errors.ts';
import { type Check, checkKey } from '../../cluster/access/check.ts';
import type { Asker } from '../../cluster/access/decision.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { Caller } from '../../identity/caller.ts';
import type { KubeObject } from '../../kube/object.ts';
import { PATIENCE_MS, within } from '../quotas/timeouts.ts';
import { Dependencies, type Dependency } from './dependencies.ts';
import type { Interest } from './storeRead.ts';

/** Allowed, denied, or the code with which one cluster of a fleet failed to say. */
type Outcome = boolean | ErrorCode;

interface Decided {
  cluster: Cluster;
  check: Check;
  outcome: Outcome;
}

export class ReadLog {
  readonly dependencies = new Dependencies();
  readonly decisions = new Map<string, Decided>();
  /** The caller whose credential fetched some of the answer. Such an answer is good for nobody else, and only once. */
  fetchedBy: string | undefined;
  /** Whether it fetched something that may change at any time, so that a subscription has to poll. */
  needsPolling = false;
  /** Whether an access review failed in a way that leaves the answer good for nobody. */
  undecided = false;
  staleSince: Date | undefined;
  /** When the answer may be another although nothing that it read has changed. */
  expiresAt = Number.POSITIVE_INFINITY;

  /** About what it holds in memory. */
  get bytes(): number {
    return this.dependencies.bytes + this.decisions.size * 200;
  }

  /** Default: every change matters. */
  read(source: Dependency, interest: Interest = {}): void {
    this.dependencies.add(source, interest);
    this.markStale(source.staleSince);
  }

  /**
   * Tells of each change that can alter the answer, beginning with those that have come already. The listener gets
   * the object (for a deletion, its final state), or nothing if the whole kind is concerned. Returns how to stop.
   */
  onChange(listener: (object: KubeObject | undefined) => void): () => void {
    return this.dependencies.follow((event) => listener('object' in event ? event.object : undefined));
  }

  markStale(since: Date | undefined): void {
    if (since && !(this.staleSince && this.staleSince < since)) this.staleSince = since;
  }

  expire(at: number): void {
    this.expiresAt = Math.min(this.expiresAt, at);
  }

  decided(cluster: Cluster, check: Check, outcome: Outcome): void {
    const key = `${cluster.name}\n${checkKey(check)}`;
    // An answer that was built on two outcomes of one check fits neither.
    if ((this.decisions.get(key)?.outcome ?? outcome) !== outcome) this.undecided = true;
    this.decisions.set(key, { cluster, check, outcome });
  }

  failedToDecide(caller: Caller, cluster: Cluster, check: Check, error: unknown): void {
    if (isOutcome(error, caller, cluster)) this.decided(cluster, check, error.code);
    else this.undecided = true;
  }

  /** Whether running the operation again, with the same decisions, would give the same answer. */
  get current(): boolean {
    if (this.fetchedBy !== undefined || this.undecided || Date.now() >= this.expiresAt) return false;
    return this.dependencies.unchanged;
  }

  /**
   * Whether this caller gets the same outcome, now, for every check. Rejects when there is no decision. A cluster of a
   * fleet that takes longer than `patienceMs` counts as another outcome, so that it cannot hold up the others' data.
   */
  async holdsFor(caller: Caller, patienceMs = PATIENCE_MS, asker?: Asker): Promise<boolean> {
    if (this.fetchedBy !== undefined && this.fetchedBy !== caller.id) return false;
    const pending: Promise<boolean>[] = [];
    for (const { cluster, check, outcome } of this.decisions.values()) {
      const known = cluster.closed ? 'NOT_FOUND' : knownOutcome(caller, cluster, check, asker);
      if (known !== undefined && known !== outcome) return false;
      if (known !== undefined) continue;
      const same = outcomeOf(caller, cluster, check, asker).then((now) => now === outcome);
      pending.push(cluster.inFleet ? within(patienceMs, same, () => false) : same);
      // The loop may end before this is awaited.
      pending.at(-1)?.catch(() => {});
    }
    return pending.length === 0 || !(await Promise.all(pending)).includes(false);
  }

  /** The checks that are not known to allow this caller. Callers with equal refusals can share an answer. */
  refusalsOf(caller: Caller, asker?: Asker): string[] {
    const refused = [...this.decisions].filter(
      ([, { cluster, check }]) => cluster.closed || knownOutcome(caller, cluster, check, asker) !== true,
    );
    return refused.map(([key]) => key).sort();
  }

  /** Takes in what another execution read. `followed` says that somebody has heard of its events up to now. */
  inheritReads(other: ReadLog, followed: boolean): void {
    this.dependencies.inherit(other.dependencies, followed);
    this.fetchedBy ??= other.fetchedBy;
    this.needsPolling ||= other.needsPolling;
    this.expire(other.expiresAt);
  }

  /** Takes in the checks of another execution that this one builds on. Returns false if their outcomes disagree. */
  inheritDecisions(earlier: ReadLog): boolean {
    for (const [key, decision] of earlier.decisions) {
      if ((this.decisions.get(key) ?? decision).outcome !== decision.outcome) return false;
      this.decisions.set(key, decision);
    }
    return true;
  }
}

/**
 * In a fleet, a cluster's failure to decide is part of the answer: as an error, or in `skipped`. With one cluster, or
 * when the home cluster rejects the token, there is no answer.
 */
function isOutcome(error: unknown, caller: Caller, cluster: Cluster): error is GateError {
  if (!cluster.inFleet || !(error instanceof GateError)) return false;
  return error.code !== 'UNAUTHENTICATED' || cluster.name !== caller.home;
}

/** Undefined when it takes `outcomeOf` to tell. */
function knownOutcome(caller: Caller, cluster: Cluster, check: Check, asker?: Asker): Outcome | undefined {
  if (!caller.reaches(cluster)) return 'UNAUTHENTICATED';
  const known = caller.on(cluster).known(check, asker);
  if (typeof known !== 'object') return known;
  return isOutcome(known, caller, cluster) ? known.code : undefined;
}

async function outcomeOf(caller: Caller, cluster: Cluster, check: Check, asker?: Asker): Promise<Outcome> {
  try {
    return await caller.on(cluster).may(check, asker);
  } catch (error) {
    if (isOutcome(error, caller, cluster)) return error.code;
    throw error;
  }
}
