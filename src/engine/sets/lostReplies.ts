import { hasCode } from '../../base/errors.ts';

const MAX_ATTEMPTS = 10;

/** Sends a write again while its reply is lost. Only for one that may be stored twice, and needs no new plan then. */
export async function despiteLostReplies<T>(write: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await write();
    } catch (error) {
      if (!hasCode(error, 'OUTCOME_UNKNOWN') || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
