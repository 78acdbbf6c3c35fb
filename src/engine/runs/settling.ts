/**
 * Holds a success back until the run's pods have stayed ready, and fails a run whose pods do not in time.
 *
 * A container with no readiness probe is ready for as long as it runs, so Kubernetes calls a rollout complete although
 * its pods exit a moment later. A pod therefore counts only once it has been ready, with no restart, for the wait's
 * `settle`. That is read from the pod's own timestamps, so it holds on any replica, and costs an old pod no time.
 */
import type { Pod } from '../../kube/builtins.ts';
import { lastWriteTo } from '../../kube/fieldOwners.ts';
import { type KubeObject, valueAt } from '../../kube/object.ts';
import { containerStatuses } from '../../kube/status.ts';
import type { Deadline, RunReads, Verdict } from '../../model/runRules.ts';
import { statusDigestOf } from './proof.ts';

export interface TimedVerdict extends Verdict {
  /** When the verdict may be another although the object has not changed. */
  changesAt?: number | undefined;
}

/** Kubernetes cuts its timestamps to the second, so what one tells of may have come this much later. */
const TIMESTAMP_STEP_MS = 1000;
/** How often pods are read while no time that they tell of is awaited. */
const POLL_MS = 2000;

/** One for each run and request. It remembers when it first saw each pod ready. */
export class Settling {
  readonly #settleMs: number;
  readonly #startedAt: number;
  readonly #firstSeen = new Map<string, number>();

  /** `startedAt` is when the run's deadline began. */
  constructor(settleSeconds: number, startedAt: number) {
    this.#settleMs = settleSeconds * 1000;
    this.#startedAt = startedAt;
  }

  async judge(verdict: Verdict, deadline: Deadline | undefined, reads: RunReads): Promise<TimedVerdict> {
    const workload = verdict.settles ? verdict.podsOf : undefined;
    const holds = verdict.phase === 'SUCCEEDED' && this.#settleMs > 0;
    const settled = holds ? this.#hold(verdict, await this.#runningSince(workload, verdict, reads)) : verdict;
    return settled.phase === 'RUNNING' && workload && deadline
      ? this.#limit(settled, workload, deadline, reads)
      : settled;
  }

  /** Since when all of the run's pods have been ready. Where none can be read, the status has to stand for them. */
  async #runningSince(workload: KubeObject | undefined, { deployed }: Verdict, { podsOf }: RunReads): Promise<number> {
    if (workload) {
      const pods = await podsOf(workload);
      return pods?.length ? this.#allReadySince(pods) : this.#statusStandsSince(workload);
    }
    if (!deployed) return 0;
    const lists = await Promise.all(deployed.workloads.map((each) => podsOf(each)));
    return lists.every((pods) => pods !== undefined)
      ? this.#allReadySince(lists.flat())
      : this.#statusStandsSince(deployed.by);
  }

  #hold(verdict: Verdict, since: number): TimedVerdict {
    const settlesAt = since + this.#settleMs;
    if (Date.now() >= settlesAt) return verdict;
    const message = `Its containers have yet to stay ready, with no restart, for ${this.#settleMs / 1000} s (settle).`;
    const changesAt = Number.isFinite(settlesAt) ? settlesAt : Date.now() + POLL_MS;
    return { ...verdict, phase: 'RUNNING', message, changesAt };
  }

  async #limit(
    verdict: TimedVerdict,
    workload: KubeObject,
    deadline: Deadline,
    reads: RunReads,
  ): Promise<TimedVerdict> {
    const allowedMs = deadline.seconds * 1000;
    const until = (time: number): TimedVerdict => ({
      ...verdict,
      changesAt: Math.min(time, verdict.changesAt ?? time),
    });
    if (Date.now() < this.#startedAt + allowedMs) return until(this.#startedAt + allowedMs);

    const pods = (await reads.podsOf(workload)) ?? [];
    if (deadline.enforced && !pods.some((pod) => this.#hasRestarted(pod))) return until(Date.now() + POLL_MS);
    const newest = latest(pods.map(({ metadata }) => metadata.creationTimestamp));
    const due = Math.max(this.#startedAt, newest + TIMESTAMP_STEP_MS) + allowedMs;
    // Pods that were ready at the deadline still get their time, and the controller a moment to count them.
    const since = pods.length > 0 ? this.#allReadySince(pods) : this.#statusStandsSince(workload);
    const minReadyMs = Number(valueAt(workload, ['spec', 'minReadySeconds']) ?? 0) * 1000;
    const settlesAt = since + Math.max(this.#settleMs, minReadyMs) + TIMESTAMP_STEP_MS;
    const isSettling = since <= due && (pods.length > 0 || verdict.changesAt !== undefined);
    const failsAt = isSettling ? Math.max(due, settlesAt) : due;
    if (Date.now() < failsAt) return until(failsAt);
    const missed = `ProgressDeadlineExceeded: its pods have not settled within ${deadline.seconds} s.`;
    return { ...verdict, phase: 'FAILED', message: `${missed} ${verdict.message ?? ''}`.trim(), changesAt: undefined };
  }

  /** Infinity if one is not ready. */
  #allReadySince(pods: readonly Pod[]): number {
    return pods.reduce((since, pod) => Math.max(since, this.#readySince(pod)), 0);
  }

  #readySince(pod: Pod): number {
    const ready = pod.status?.conditions?.find(({ type }) => type === 'Ready');
    if (ready?.status !== 'True') return Number.POSITIVE_INFINITY;
    const containers = containerStatuses(pod);
    // The time of creation is the API server's, and bounds the error of a Node whose clock is behind.
    const stamped = latest([
      pod.metadata.creationTimestamp,
      ready.lastTransitionTime,
      ...containers.map(({ state }) => state?.running?.startedAt),
    ]);
    const restarts = containers.map(({ restartCount }) => restartCount);
    return this.#since(`${pod.metadata.uid} ${stamped} ${restarts}`, stamped);
  }

  #statusStandsSince(workload: KubeObject): number {
    return this.#since(statusDigestOf(workload), lastWriteTo(workload, 'status') ?? Number.POSITIVE_INFINITY);
  }

  /** A state began no later than its timestamp allows, nor than we first saw it. */
  #since(state: string, stamped: number): number {
    const since = Math.min(this.#firstSeen.get(state) ?? Date.now(), stamped + TIMESTAMP_STEP_MS);
    this.#firstSeen.set(state, since);
    return since;
  }

  #hasRestarted(pod: Pod): boolean {
    const exits = containerStatuses(pod).map(({ lastState }) => lastState?.terminated?.finishedAt);
    return latest(exits) + TIMESTAMP_STEP_MS > this.#startedAt;
  }
}

/** In milliseconds. Zero if there is none. */
function latest(timestamps: readonly (string | undefined)[]): number {
  return timestamps.reduce((time, each) => Math.max(time, Date.parse(each ?? '') || 0), 0);
}
