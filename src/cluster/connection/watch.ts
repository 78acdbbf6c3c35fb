import type { KubeObject, ResourceRef } from '../../object.ts';
import type { KubeClient, ResponseBody } from './client.ts';
import { resourcePath } from './paths.ts';
import { ExpiredError, type Status, statusError } from './statusError.ts';

export interface WatchEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: KubeObject;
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

async function* events(body: ResponseBody): AsyncGenerator<WatchEvent> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of body) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) yield parseEvent(line);
  }
  if (unfinished) throw new Error('The watch ended in the middle of an event.');
}

function parseEvent(line: string): WatchEvent {
  let event: WatchEvent | { type: 'ERROR'; object: Status };
  try {
    event = JSON.parse(line);
  } catch {
    // The parser's own message quotes the object.
    throw new Error('The watch sent an event that is not JSON.');
  }
  if (event.type !== 'ERROR') return event;
  const fromTheFuture = event.object.message?.includes('Too large resource version');
  throw fromTheFuture ? new ExpiredError() : statusError(event.object.code ?? 500, event.object);
}
