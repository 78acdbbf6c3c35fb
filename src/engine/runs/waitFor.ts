/**
 * The one loop behind every wait: look, sleep until something that the look read has changed or expired, and look again.
 *
 * A wait opens no watch of its own. It listens to the shared caches, and only for the objects that it read, so a
 * thousand waits on a busy kind cost nothing until their own objects change. Between changes it checks the caller's
 * rights once in a while, and so ends soon after one is revoked.
 */

import { pause } from '../../base/backoff.ts';
import { badArgument, GateError, hasCode } from '../../base/errors.ts';
import { limitExceeded } from '../../base/limits.ts';
import { RECHECK_MS } from '../../cluster/access/principal.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { ExecutionState } from '../executionState.ts';
import { within } from '../quotas/timeouts.ts';
import type { Session } from '../session.ts';
import type { Follower } from './runner.ts';

/** A change is looked at at once, but a burst of them only so often. */
const MIN_GAP_MS = 20;

/** Refuses a wait that is out of bounds, and gives its length in seconds. A subscription never waits. */
export function checkWait(session: Session, seconds: number | null | undefined): number {
  const { limits } = session.execution;
  if (seconds != null && seconds < 0) throw badArgument('waitSeconds', 'must not be negative');
  if (seconds != null && seconds > limits.maxWaitSeconds) throw limitExceeded(limits, 'maxWaitSeconds');
  return session.execution.streaming ? 0 : (seconds ?? 0);
}

/**
 * Gives the first result that is final, or the last one when the time is up. Each look gets a fresh session, which
 * checks the caller's rights anew. While the cluster cannot be reached, the wait pauses.
 */
export async function waitFor<T>(
  session: Session,
  seconds: number,
  follower: Follower<T>,
  isFinal: (result: T) => boolean,
): Promise<T> {
  if (seconds === 0) return follower.look(session, { last: true, seen: [] });
  const { execution } = session;
  const deadline = Date.now() + seconds * 1000;
  const isOver = (): boolean => Date.now() >= deadline || execution.signal.aborted;
  const release = execution.takeStreamSlot();
  const changes = new Changes((object) => follower.concerns?.(object) ?? true);
  try {
    for (;;) {
      const [fresh, last, lookedAt] = [session.fork(), isOver(), Date.now()];
      let answered = false;
      try {
        const result = await follower.look(fresh, { last, seen: changes.take() });
        if (last || isFinal(result)) {
          execution.reads.markStale(fresh.execution.reads.staleSince);
          return result;
        }
        answered = true;
      } catch (error) {
        if (last || !hasCode(error, 'UNAVAILABLE')) throw error;
      }
      changes.follow(fresh.execution);
      do {
        if (execution.closing.aborted)
          throw new GateError('UNAVAILABLE', 'The gateway is shutting down. Ask again: the run goes on.');
        await changes.next(Math.min(RECHECK_MS, Math.min(deadline, fresh.execution.reads.expiresAt) - Date.now()));
      } while (answered && !changes.any && !isOver() && (await stillHolds(fresh.execution)));
      if (Date.now() < lookedAt + MIN_GAP_MS) await pause(lookedAt + MIN_GAP_MS - Date.now());
    }
  } finally {
    changes.stop();
    release();
    execution.forget();
  }
}

/** Whether another look would read the same, with the same rights. One that read anything live never would. */
async function stillHolds({ reads, caller }: ExecutionState): Promise<boolean> {
  return reads.current && (await reads.holdsFor(caller).catch(() => false));
}

/** Collects the changed objects that a wait has yet to look at. It keeps listening during a look, and so misses none. */
class Changes {
  readonly #concerns: (object: KubeObject) => boolean;
  #seen: KubeObject[] = [];
  #wake: (() => void) | undefined;
  #stop: (() => void) | undefined;

  constructor(concerns: (object: KubeObject) => boolean) {
    this.#concerns = concerns;
  }

  get any(): boolean {
    return this.#seen.length > 0;
  }

  take(): KubeObject[] {
    const seen = this.#seen;
    this.#seen = [];
    return seen;
  }

  /** A change that has no object, such as a new list after a broken watch, is left to the periodic check. */
  follow({ reads }: ExecutionState): void {
    this.stop();
    this.#stop = reads.onChange((object) => {
      if (!object || !this.#concerns(object)) return;
      this.#seen.push(object);
      this.#wake?.();
    });
  }

  /** Resolves when there is a change to take, or after this time. */
  async next(timeoutMs: number): Promise<void> {
    if (this.any) return;
    const woken = new Promise<void>((resolve) => (this.#wake = resolve));
    await within(Math.max(0, timeoutMs), woken, () => {});
  }

  stop(): void {
    this.#stop?.();
  }
}
