/**
 * Has long lists take turns. A list must end before its snapshot expires, which takes five to ten minutes. A hundred
 * large clusters that were read side by side would all be too slow for that, and would start over for ever.
 *
 * A list waits only once it has shown itself to be long. So a small kind is never held up, and a cluster that does not
 * answer takes no place. A snapshot that expires in the queue costs the few pages that were read before it.
 */
import pLimit from 'p-limit';

export const LONG_LIST_MS = 10_000;
export const LONG_LISTS_AT_ONCE = 8;

/** One for the process, because what they share is its event loop. */
const places = pLimit(LONG_LISTS_AT_ONCE);

/** `list` must await `turn` between its pages. After an abort, that no longer waits. */
export function listInTurn<T>(
  signal: AbortSignal,
  list: (turn: () => Promise<unknown> | undefined) => Promise<T>,
): Promise<T> {
  const longFrom = performance.now() + LONG_LIST_MS;
  let admitted: Promise<unknown> | undefined;
  const listing = list(() => {
    if (performance.now() < longFrom || signal.aborted) return undefined;
    admitted ??= new Promise((admit) => {
      signal.addEventListener('abort', admit);
      void places(() => {
        admit(undefined);
        return listing.catch(() => {});
      });
    });
    return admitted;
  });
  return listing;
}
