import { Backoff } from '../../base/backoff.ts';
import { type GateError, hasCode } from '../../base/errors.ts';
import { ConflictError } from '../../cluster/connection/statusError.ts';

/** How long a write is tried again while others keep changing the object. */
const DEADLINE_MS = 30_000;

/**
 * Repeats a guarded write when the API server reports a conflict and, if it is `keyed` and so safe to repeat, after a
 * lost reply. An action's own refusal with CONFLICT is final.
 */
export async function persist<T>(attempt: () => Promise<T>, keyed: boolean): Promise<T> {
  const deadline = Date.now() + DEADLINE_MS;
  const backoff = new Backoff(10, 500);
  let unconfirmed: GateError | undefined;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      // With a key, the next attempt's read shows whether a write whose reply was lost went through.
      if (keyed && hasCode(error, 'OUTCOME_UNKNOWN') && Date.now() < deadline) unconfirmed = error;
      else if (!(error instanceof ConflictError) || Date.now() >= deadline) throw unconfirmed ?? error;
      await backoff.wait();
    }
  }
}
