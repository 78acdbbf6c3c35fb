/** What a request can say about its wait, and the part of that which a run's id carries. */
import { badArgument } from '../../base/errors.ts';
import { type Limits, limitExceeded } from '../../base/limits.ts';
import { parseGoal } from './goal.ts';
import type { RunDetails } from './objectKey.ts';

export interface Wait {
  /** Without it, the run is given as it stands. Zero is a wait that ends at once, and is admitted like any other. */
  waitSeconds?: number | null | undefined;
  /** How long pods must have been ready, with no restart, before they count. */
  settleSeconds?: number | null | undefined;
  /** What to wait for in place of health, in the grammar of `kubectl wait --for`. All must hold at once. */
  for?: readonly string[] | null | undefined;
  /** In the same grammar. The run fails when one of them holds. */
  failOn?: readonly string[] | null | undefined;
}

/** The terms by which a run is judged. A member is absent where the request left it to the default. */
export type Terms = Pick<RunDetails, 'goal' | 'failOn' | 'settle'>;

const DEFAULT_SETTLE_SECONDS = 10;

/** The conditions travel in the run's id, which is part of a URL. */
const MAX_CONDITION_BYTES = 1000;

/** Refuses terms that cannot be read, or are out of bounds. */
export function termsOf(wait: Wait, limits: Limits): Terms {
  const [goals, failOn] = [[...new Set(wait.for)], [...new Set(wait.failOn)]];
  const settle = wait.settleSeconds ?? undefined;
  if (Buffer.byteLength(JSON.stringify([goals, failOn])) > MAX_CONDITION_BYTES)
    throw badArgument('for', `and failOn are together longer than ${MAX_CONDITION_BYTES} bytes`);
  for (const text of goals) parseGoal(text, 'for');
  for (const text of failOn) parseGoal(text, 'failOn');
  if (settle !== undefined && settle < 0) throw badArgument('settleSeconds', 'must not be negative');
  if (settle !== undefined && settle > limits.maxWaitSeconds) throw limitExceeded(limits, 'maxWaitSeconds');
  return { goal: goals.length > 1 ? goals : goals[0], failOn: failOn.length > 0 ? failOn : undefined, settle };
}

export function goalsOf({ goal = [] }: Terms): string[] {
  return [goal].flat();
}

/** A wait with `for` promises only what it names, so its pods have to settle only if it says for how long. */
export function withDefaults({ goal, failOn, settle }: Terms): Terms {
  return { goal, failOn, settle: settle ?? (goal === undefined ? DEFAULT_SETTLE_SECONDS : undefined) };
}
