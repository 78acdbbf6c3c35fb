import { turn } from '../../base/scheduler.ts';
import { parseJson } from '../../encoding/json.ts';
import type { ResourceRef } from '../../kube/object.ts';
import type { KubeClient } from './client.ts';
import type { Received } from './listStream.ts';
import { resourcePath } from './paths.ts';
import { ExpiredError, type Status, statusError } from './statusError.ts';

export interface WatchEvent extends Received {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
}

export interface WatchRequest {
  resourceVersion: string;
  /** The server is asked to end the watch after this long, so a longer silence means that the connection is dead. */
  seconds: number;
  namespace?: string | undefined;
  signal: AbortSignal;
}

/** Resolves once the API server has accepted the watch. The events throw when the stream breaks. */
export async function openWatch(
  client: KubeClient,
  ref: ResourceRef,
  { resourceVersion, seconds, namespace, signal }: WatchRequest,
): Promise<AsyncIterable<WatchEvent>> {
  const body = await client.open({
    path: resourcePath(ref, { namespace }),
    query: { watch: true, allowWatchBookmarks: true, resourceVersion, timeoutSeconds: seconds },
    idleMs: seconds * 1200 + 1000,
    signal,
  });
  return events(body);
}

const NEWLINE = 0x0a;

async function* events(body: AsyncIterable<Buffer>): AsyncGenerator<WatchEvent> {
  const unfinished: Buffer[] = [];
  for await (const chunk of body) {
    await turn();
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const tail = chunk.subarray(start, end);
      yield parseEvent(unfinished.length > 0 ? Buffer.concat([...unfinished.splice(0), tail]) : tail);
      start = end + 1;
    }
    if (start < chunk.length) unfinished.push(chunk.subarray(start));
  }
  if (unfinished.length > 0) throw new Error('The watch ended in the middle of an event.');
}

function parseEvent(line: Buffer): WatchEvent {
  let event: WatchEvent | { type: 'ERROR'; object: Status };
  try {
    event = parseJson(line.toString()) as typeof event;
  } catch {
    // The parser's own message quotes the object.
    throw new Error('The watch sent an event that is not JSON.');
  }
  if (event.type !== 'ERROR') return { type: event.type, object: event.object, bytes: line.length };
  const fromTheFuture = event.object.message?.includes('Too large resource version');
  throw fromTheFuture ? new ExpiredError() : statusError(event.object.code ?? 500, event.object);
}
