/** Pods' logs. They are never cached: each is fetched as the caller, so the API server itself checks `pods/log`. */

import type { Account } from '../../base/account.ts';
import { pause } from '../../base/backoff.ts';
import { badArgument, GateError, ignoring, messageOf } from '../../base/errors.ts';
import { BYTES_PER_CHUNK } from '../../base/heldBytes.ts';
import { checksFor } from '../../cluster/access/check.ts';
import { RECHECK_MS } from '../../cluster/access/principal.ts';
import { resourcePath } from '../../cluster/connection/paths.ts';
import { PODS } from '../../kube/builtins.ts';
import { keyOf, type ObjectKey } from '../../kube/object.ts';
import type { Session } from '../session.ts';

/** As the flags of `kubectl logs`. Null is the same as leaving one out. */
export interface LogOptions {
  container?: string | null | undefined;
  tailLines?: number | null | undefined;
  sinceSeconds?: number | null | undefined;
  previous?: boolean | null | undefined;
  timestamps?: boolean | null | undefined;
}

export interface StreamedLogOptions extends LogOptions {
  follow?: boolean | undefined;
  /** Whether following ends when the caller's token expires, as a subscription does. A run's log goes on, as a wait does. */
  endsWithToken?: boolean;
}

/** Rejects if the log cannot be had. The stream itself throws a GateError when it is cut off. */
export async function openLogs(
  session: Session,
  pod: ObjectKey,
  options: StreamedLogOptions,
): Promise<AsyncIterable<Buffer>> {
  const { execution } = session;
  const query = queryOf(options);
  execution.account.liveRead();
  const finished = new AbortController();
  const signal = AbortSignal.any([execution.signal, finished.signal]);
  if (options.follow && !signal.aborted) {
    // A log that is followed stays open like a subscription, and counts as one.
    signal.addEventListener('abort', execution.takeStreamSlot(), { once: true });
  }
  try {
    const body = await session.reader.open({
      path: resourcePath(PODS, pod, 'log'),
      query,
      signal,
      ...(options.follow && { idleMs: 0 }),
    });
    if (options.follow) whileAllowed(session, pod, options, signal).catch((refusal) => finished.abort(refusal));
    return chunksOf(body, finished);
  } catch (error) {
    finished.abort();
    throw session.located(error);
  }
}

/** The end of a log, within the limit for one field. */
export async function readLogs(session: Session, pod: ObjectKey, options: LogOptions): Promise<string> {
  const { account, warnings } = session.execution;
  const cut = (): unknown => warnings.add(`Only the end of the log of ${keyOf(pod)} is shown (--max-log-bytes).`);
  return tailOf(await openLogs(session, pod, options), account, cut);
}

/** The account holds the log while it arrives. From then on, whoever puts it into an answer pays for it. */
export async function tailOf(log: AsyncIterable<Buffer>, account: Account, onCut?: () => void): Promise<string> {
  const { maxLogBytes } = account.limits;
  const chunks: Buffer[] = [];
  let [bytes, held] = [0, 0];
  try {
    for await (const chunk of log) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > maxLogBytes) onCut?.();
      while (bytes - (chunks[0]?.length ?? 0) >= maxLogBytes) bytes -= chunks.shift()?.length ?? 0;
      const growth = bytes + chunks.length * BYTES_PER_CHUNK - held;
      held += growth;
      account.hold(growth);
    }
  } finally {
    account.free(held);
  }
  const tail = Buffer.concat(chunks).subarray(-maxLogBytes).toString();
  // The cut can fall inside a character.
  return bytes > maxLogBytes ? tail.replace(/^\uFFFD+/, '') : tail;
}

function queryOf(options: StreamedLogOptions): Record<string, string | number | boolean | undefined> {
  const { container, tailLines, sinceSeconds, previous, timestamps, follow } = options;
  if (tailLines != null && tailLines < 0) throw badArgument('tailLines', 'must not be negative');
  if (sinceSeconds != null && sinceSeconds < 1) throw badArgument('sinceSeconds', 'must be at least 1');
  return {
    container: container ?? undefined,
    tailLines: tailLines ?? undefined,
    sinceSeconds: sinceSeconds ?? undefined,
    previous: previous || undefined,
    timestamps: timestamps || undefined,
    follow,
  };
}

async function* chunksOf(body: AsyncIterable<Buffer>, finished: AbortController): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } catch (error) {
    const { reason } = finished.signal;
    throw reason instanceof GateError
      ? reason
      : new GateError('UNAVAILABLE', `The log was cut off: ${messageOf(error)}`);
  } finally {
    finished.abort();
  }
}

/**
 * Rejects when the caller may no longer read the log. The API server checks only when a request begins, and this one
 * can last for days. While no decision can be had, the log goes on: it still comes through that same API server.
 */
async function whileAllowed(
  admitted: Session,
  pod: ObjectKey,
  { endsWithToken }: StreamedLogOptions,
  signal: AbortSignal,
): Promise<void> {
  const checks = checksFor('get', PODS, pod.namespace, pod.name).map((check) => ({ ...check, subresource: 'log' }));
  async function recheck(session: Session): Promise<void> {
    if (endsWithToken) await session.execution.caller.confirm();
    for (const check of checks) if (await session.access.can(check)) return;
    throw new GateError('FORBIDDEN', `You may no longer get the log of the pod ${keyOf(pod)}.`);
  }
  for (await pause(RECHECK_MS, signal); !signal.aborted; await pause(RECHECK_MS, signal)) {
    await recheck(admitted.fork()).catch(ignoring('UNAVAILABLE'));
  }
}
