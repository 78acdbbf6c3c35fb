/** How a set waits: for its members, and for writes that cannot be made yet. It polls, since it reads everything live. */
import { type GateError, hasCode } from '../../base/errors.ts';
import type { Follower } from '../runs/runner.ts';
import { waitFor } from '../runs/waitFor.ts';
import type { Session } from '../session.ts';
import type { SetContext } from './steps.ts';

const [MIN_POLL_MS, MAX_POLL_MS] = [100, 1000];
/** For how long a write is tried again although the request has no time left to wait. */
const RETRY_SECONDS = 15;

export function secondsLeft(deadline: number | undefined): number {
  return Math.max(0, ((deadline ?? 0) - Date.now()) / 1000);
}

/** Has the wait look again: soon at first, and less often as it goes on. */
export function pollAgain({ execution }: Session, waitingSince: number): void {
  execution.reads.expire(Date.now() + Math.min(MAX_POLL_MS, MIN_POLL_MS + (Date.now() - waitingSince) / 4));
}

export function poll<T>(
  session: Session,
  seconds: number,
  look: (fresh: Session, last: boolean) => Promise<T>,
  isFinal: (result: T) => boolean,
): Promise<T> {
  const since = Date.now();
  const follower: Follower<T> = { look: (fresh, { last }) => look(fresh, last).finally(() => pollAgain(fresh, since)) };
  return waitFor(session, seconds, follower, isFinal);
}

/** What a round could not finish. With no error, it waits for something that takes time, such as a running Job. */
export interface Unfinished<T> {
  item: T;
  error?: GateError | undefined;
}

/** Every write of a set names the version that it is for, so one whose outcome is unknown is safe to try again. */
export function isPassing(error: unknown): error is GateError {
  return hasCode(error, 'UNAVAILABLE', 'OUTCOME_UNKNOWN');
}

/** Repeats a round with what it left unfinished. False if the wait ended first. An error that persists is thrown. */
export async function inRounds<T>(
  { session, deadline }: SetContext,
  items: readonly T[],
  round: (items: readonly T[]) => Promise<Unfinished<T>[]>,
): Promise<boolean> {
  let left = await round(items);
  const isOver = (): boolean => left.length === 0 || (secondsLeft(deadline) === 0 && left.every(({ error }) => !error));
  const again = async (): Promise<void> => {
    left = await round(left.map(({ item }) => item));
  };
  if (!isOver()) await poll(session, Math.max(RETRY_SECONDS, secondsLeft(deadline)), again, isOver);
  const error = left.find((each) => each.error)?.error;
  if (error) throw error;
  return left.length === 0;
}
