import { GateError, messageOf } from '../../base/errors.ts';
import { turn } from '../../base/scheduler.ts';
import { parseJson } from '../../encoding/json.ts';
import type { KubeObject, ResourceRef } from '../../kube/object.ts';
import type { KubeClient, KubeRequest } from './client.ts';
import { normalizeObject } from './objects.ts';
import { resourcePath } from './paths.ts';

export interface ListRequest extends Pick<KubeRequest, 'query' | 'signal' | 'idleMs' | 'onAnswer'> {
  /** Default: all namespaces. */
  namespace?: string | undefined;
  /** Default: 250. With 0, there is one page. */
  pageSize?: number | undefined;
  /** Default: `normalizeObject`. */
  normalize?: typeof normalizeObject;
  /** Is awaited before each page but the first. */
  betweenPages?(): Promise<unknown> | undefined;
}

interface ListMetadata {
  resourceVersion: string;
  continue?: string;
}

/** An object as it was sent, and the size of its JSON. */
export interface Received {
  object: KubeObject;
  bytes: number;
}

/**
 * Lists one consistent snapshot, hands over each object as it arrives, and gives the snapshot's resourceVersion.
 * Throws ExpiredError if the snapshot expires between two pages.
 */
export async function listEach(
  client: KubeClient,
  ref: ResourceRef,
  { namespace, pageSize = 250, normalize = normalizeObject, betweenPages, query, ...request }: ListRequest,
  take: (item: Received) => void,
): Promise<string> {
  const path = resourcePath(ref, { namespace });
  for (let next: string | undefined; ; ) {
    const body = await client.open({ path, query: { ...query, limit: pageSize, continue: next }, ...request });
    const metadata = await readList(body, ({ object, bytes }) => take({ object: normalize(ref, object), bytes }));
    if (!metadata.continue) return metadata.resourceVersion;
    next = metadata.continue;
    await betweenPages?.();
  }
}

/** The field selector that confines a list to one name. */
export function nameSelector(name: string): string {
  return `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`;
}

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [0x22, 0x5c, 0x5b, 0x5d, 0x7b, 0x7d];

/**
 * Reads a list's answer item by item. A page is bounded by its count alone and can be hundreds of megabytes, so it is
 * never held or parsed as a whole. Returns the list's own metadata, which may come before or after the items.
 */
export async function readList(body: AsyncIterable<Buffer>, take: (item: Received) => void): Promise<ListMetadata> {
  const splitter = new ItemSplitter();
  for await (const chunk of unbroken(body)) {
    // A fast server can have megabytes waiting, and reading those takes nothing but promises.
    await turn();
    for (const item of splitter.push(chunk)) take({ object: parse(item), bytes: item.length });
  }
  return parse<{ metadata: ListMetadata }>(splitter.rest()).metadata;
}

async function* unbroken(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } catch (error) {
    throw new GateError('UNAVAILABLE', `Cannot reach the API server: ${messageOf(error)}`);
  }
}

function parse<T>(json: Buffer): T {
  try {
    return parseJson(json.toString()) as T;
  } catch {
    // The parser's own message quotes the object.
    throw new GateError('UNAVAILABLE', 'Cannot reach the API server: its answer was not JSON');
  }
}

/** Cuts the objects out of `items`, which is the only array directly in a list, by following brackets and strings. */
class ItemSplitter {
  #depth = 0;
  #inString = false;
  #escaped = false;
  #inItems = false;
  /** The bytes of the current item that came in earlier chunks. */
  #item: Buffer[] = [];
  readonly #outside: Buffer[] = [];

  /** The items that end in this chunk. */
  push(chunk: Buffer): Buffer[] {
    const items: Buffer[] = [];
    let start = 0;
    for (let at = this.#inString ? this.#afterString(chunk, 0) : 0; at < chunk.length; ) {
      const byte = chunk[at++];
      if (byte === QUOTE) {
        at = this.#afterString(chunk, at);
      } else if (byte === OPEN_MAP || byte === OPEN_LIST) {
        this.#depth++;
        if (this.#depth === 3 && this.#inItems) start = at - 1;
        if (this.#depth !== 2 || byte !== OPEN_LIST) continue;
        this.#inItems = true;
        this.#outside.push(Buffer.from(chunk.subarray(start, at)));
      } else if (byte === CLOSE_MAP || byte === CLOSE_LIST) {
        this.#depth--;
        if (this.#depth > 2 || !this.#inItems) continue;
        if (this.#depth === 2) items.push(this.#finishItem(chunk.subarray(start, at)));
        this.#inItems = this.#depth === 2;
        start = at - 1;
      }
    }
    if (!this.#inItems) this.#outside.push(Buffer.from(chunk.subarray(start)));
    else if (this.#depth > 2) this.#item.push(chunk.subarray(start));
    return items;
  }

  /** The list with an empty `items`. It is not JSON if the answer was cut short. */
  rest(): Buffer {
    return Buffer.concat(this.#outside);
  }

  #finishItem(end: Buffer): Buffer {
    return this.#item.length === 0 ? end : Buffer.concat([...this.#item.splice(0), end]);
  }

  /** The position after the string's closing quote, or the chunk's end if the string goes on in the next. */
  #afterString(chunk: Buffer, from: number): number {
    let at = this.#escaped ? from + 1 : from;
    while (at < chunk.length && chunk[at] !== QUOTE) at += chunk[at] === BACKSLASH ? 2 : 1;
    this.#escaped = at > chunk.length;
    this.#inString = at >= chunk.length;
    return Math.min(at + 1, chunk.length);
  }
}
