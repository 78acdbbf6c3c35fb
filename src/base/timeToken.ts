/** The time, to the millisecond, and never the same text as `previous`: writing it is always a change. */
export function timeToken(previous?: unknown): string {
  const now = Date.now();
  const time = new Date(now).toISOString();
  return time === previous ? new Date(now + 1).toISOString() : time;
}
