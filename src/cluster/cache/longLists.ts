/**
 * Has long lists take turns. A list must end before its snapshot expires, which takes five to ten minutes. A hundred
 * large clusters that were read side by side would all be too slow for that, and would start over for ever.
 *
 * A list waits only once it has shown itself to be long, in pages and in time. So a small kind is never held up, and a
 * cluster that does not answer takes no place. A snapshot that expires in the queue costs the pages read before it.
 */
import pLimit from 'p-limit';

export const LONG_LIST = { pages: 4, ms: 10_000 };
export const LONG_LISTS_AT_ONCE = 8;
/** After this long a list goes on without its place, so that slow clusters cannot keep the others waiting. */
export const PLACE_MS = 60_000;

/** One for the process, because what they share is its event loop. */
const places = pLimit(LONG_LISTS_AT_ONCE);

/** `list` must await `turn` between its pages. That gives a promise once the list is long, and ends with an abort. */
export function listInTurn<T>(
  signal: AbortSignal,
  list: (turn: () => Promise<unknown> | undefined) => Promise<T>,
): Promise<T> {
  const startedAt = performance.now();
  let pages = 0;
  let admitted: Promise<unknown> | undefined;
  const listing = list(() => {
    if (++pages < LONG_LIST.pages || performance.now() - startedAt < LONG_LIST.ms || signal.aborted) return undefined;
    admitted ??= new Promise((admit) => {
      signal.addEventListener('abort', admit);
      void places(() => {
        admit(undefined);
        return new Promise((leave) => {
          setTimeout(leave, PLACE_MS).unref();
          listing.then(() => leave(undefined), leave);
        });
      });
    });
    return admitted;
  });
  return listing;
}
