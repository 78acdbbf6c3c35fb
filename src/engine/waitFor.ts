import { RECHECK_MS } from '../cluster/access/principal.ts';
import { badArgument, GateError, hasCode } from '../errors.ts';
import { limitExceeded } from '../limits.ts';
import type { ReadLog } from './readLog.ts';
import type { Session } from './session.ts';

/** A busy kind changes far more often than a waiter needs to look. */
const WINDOW_MS = 50;

/** Refuses a wait that is out of bounds. Call it before a write that is to be waited for. */
export function checkWait(session: Session, seconds: number | null | undefined): number {
  const { limits } = session.execution;
  if (seconds != null && seconds < 0) throw badArgument('waitSeconds', 'must not be negative');
  if (seconds != null && seconds > limits.maxWaitSeconds) throw limitExceeded(limits, 'maxWaitSeconds');
  return session.execution.streaming ? 0 : (seconds ?? 0);
}

/**
 * Looks again whenever what it read changes, until the result is final or the time is up, and gives the last result.
 * Each look is a fresh session, so the caller's rights are checked all along. While they cannot be, the wait pauses.
 */
export async function waitFor<T>(
  session: Session,
  seconds: number,
  look: (fresh: Session) => Promise<T>,
  isFinal: (result: T) => boolean,
): Promise<T> {
  if (seconds === 0) return look(session);
  const { closing } = session.execution;
  const deadline = Date.now() + seconds * 1000;
  const release = session.execution.takeStreamSlot();
  try {
    for (;;) {
      const fresh = session.fork();
      const over = Date.now() >= deadline || session.execution.signal.aborted;
      try {
        const result = await look(fresh);
        if (over || isFinal(result)) {
          session.execution.reads.staleSince ??= fresh.execution.reads.staleSince;
          return result;
        }
      } catch (error) {
        if (over || !hasCode(error, 'UNAVAILABLE')) throw error;
      }
      if (closing.aborted)
        throw new GateError('UNAVAILABLE', 'The gateway is shutting down. Ask again: the run goes on.');
      await nextChange(fresh.execution.reads, Math.min(RECHECK_MS, deadline - Date.now()));
    }
  } finally {
    release();
    session.execution.forget();
  }
}

function nextChange(reads: ReadLog, timeoutMs: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = (delayMs: number): void => {
      clearTimeout(timer);
      stop();
      setTimeout(resolve, delayMs);
    };
    const timer = setTimeout(finish, Math.max(0, timeoutMs), 0);
    const stop = reads.onChange(() => finish(WINDOW_MS));
  });
}
