import { PODS } from '../builtins.ts';
import { resourcePath } from '../cluster/connection/paths.ts';
import { badArgument, GateError, messageOf } from '../errors.ts';
import type { ObjectKey } from '../object.ts';
import type { Session } from './session.ts';

export interface LogOptions {
  container?: string | null | undefined;
  tailLines?: number | null | undefined;
  follow?: boolean | undefined;
}

/** A pod's log, fetched with the caller's own credentials. */
export async function openLogs(session: Session, pod: ObjectKey, options: LogOptions): Promise<AsyncIterable<Buffer>> {
  const { container, tailLines, follow } = options;
  if (tailLines != null && tailLines < 0) throw badArgument('tailLines', 'must not be negative');
  session.execution.budget.liveRead();
  // A log that is followed stays open like a subscription, and counts as one.
  const release = follow ? session.execution.takeStreamSlot() : undefined;
  if (session.execution.signal.aborted) release?.();
  else if (release) session.execution.signal.addEventListener('abort', release, { once: true });
  return session.open({
    path: resourcePath(PODS, pod, 'log'),
    query: { container: container ?? undefined, tailLines: tailLines ?? undefined, follow },
    signal: session.execution.signal,
    ...(follow && { idleMs: 0 }),
  });
}

/** The end of a log, within the limit for one field. */
export async function readLogs(session: Session, pod: ObjectKey, options: LogOptions): Promise<string> {
  const { maxLogBytes } = session.execution.limits;
  const stream = await openLogs(session, pod, options);
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of stream) {
      chunks.push(chunk);
      bytes += chunk.length;
      while (bytes - (chunks[0]?.length ?? 0) >= maxLogBytes) bytes -= chunks.shift()?.length ?? 0;
    }
  } catch (error) {
    throw new GateError('UNAVAILABLE', `The log was cut off: ${messageOf(error)}`);
  }
  const tail = Buffer.concat(chunks).subarray(-maxLogBytes).toString();
  // The cut can fall inside a character.
  return bytes > maxLogBytes ? tail.replace(/^\uFFFD+/, '') : tail;
}
