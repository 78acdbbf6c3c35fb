import { createHash } from 'node:crypto';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { createGzip, gzipSync } from 'node:zlib';
import type { FastifyReply } from 'fastify';
import type { Work } from '../../base/scheduler.ts';
import { compressedTag, namesTag } from '../rest/entityTags.ts';

export const GZIP_OPTIONS = { level: 3 };
/** A shorter body is not worth compressing, and a longer one is compressed off the event loop. */
const [MIN_GZIP_BYTES, MAX_SYNC_GZIP_BYTES] = [1024, 64 * 1024];

/** One way of sending an answer. */
interface Encoded {
  headers: OutgoingHttpHeaders;
  chunks: readonly Buffer[];
}

/** A whole HTTP response but for its request id, so that it can be sent to any number of callers. */
export class Answer {
  readonly status: number;
  /** The route's pattern, for metrics. */
  readonly route: string;
  readonly length: number;
  readonly #plain: Encoded;
  #gzipped: Encoded | Promise<Encoded> | undefined;

  /** Takes the status and the headers that the reply has been given. */
  constructor(reply: FastifyReply, chunks: readonly Buffer[]) {
    addVary(reply, 'accept-encoding');
    const { 'x-request-id': _id, 'content-length': _length, ...headers } = reply.getHeaders() as OutgoingHttpHeaders;
    this.status = reply.statusCode;
    this.route = reply.request.routeOptions.url ?? 'none';
    this.length = lengthOf(chunks);
    this.#plain = { chunks, headers: { 'content-length': this.length, ...headers } };
  }

  /** Returns a promise only if the body has to be compressed first, and that takes long. */
  send(request: IncomingMessage, response: ServerResponse, requestId: string): Promise<void> | undefined {
    const encoded =
      this.length >= MIN_GZIP_BYTES && acceptsGzip(request.headers['accept-encoding']) ? this.#gzip() : this.#plain;
    if (encoded instanceof Promise) return encoded.then((ready) => this.#write(ready, request, response, requestId));
    this.#write(encoded, request, response, requestId);
    return undefined;
  }

  #write({ headers, chunks }: Encoded, request: IncomingMessage, response: ServerResponse, requestId: string): void {
    const known = request.headers['if-none-match'];
    const isRead = request.method === 'GET' || request.method === 'HEAD';
    if (known !== undefined && isRead && this.status === 200 && namesTag(known, headers.etag)) {
      const { 'content-length': _length, 'content-type': _type, 'content-encoding': _encoding, ...rest } = headers;
      response.writeHead(304, { ...rest, 'x-request-id': requestId }).end();
      return;
    }
    response.writeHead(this.status, { 'x-request-id': requestId, ...headers });
    for (let index = 0; index < chunks.length - 1; index++) response.write(chunks[index]);
    response.end(chunks.at(-1));
  }

  #gzip(): Encoded | Promise<Encoded> {
    if (this.#gzipped) return this.#gzipped;
    const { headers, chunks } = this.#plain;
    const keep = (packed: Buffer[]): Encoded => {
      const etag = headers.etag === undefined ? {} : { etag: compressedTag(headers.etag) };
      this.#gzipped = {
        chunks: packed,
        headers: { ...headers, ...etag, 'content-encoding': 'gzip', 'content-length': lengthOf(packed) },
      };
      return this.#gzipped;
    };
    // zlib's result is a view of a 16 KiB buffer, all of which a kept answer would hold on to.
    if (this.length <= MAX_SYNC_GZIP_BYTES) return keep([Buffer.from(gzipSync(Buffer.concat(chunks), GZIP_OPTIONS))]);
    this.#gzipped = Readable.from(chunks)
      .pipe(createGzip({ ...GZIP_OPTIONS, chunkSize: MAX_SYNC_GZIP_BYTES }))
      .toArray()
      .then(keep);
    return this.#gzipped;
  }
}

export function addVary(reply: FastifyReply, header: string): void {
  const earlier = reply.getHeader('vary');
  reply.header('vary', earlier ? `${earlier}, ${header}` : header);
}

/** The same on every replica. */
export function* contentHash(chunks: readonly Buffer[]): Work<string> {
  const digest = createHash('sha1');
  for (const chunk of chunks) {
    digest.update(chunk);
    yield;
  }
  return digest.digest('base64');
}

function lengthOf(chunks: readonly Buffer[]): number {
  return chunks.reduce((sum, { length }) => sum + length, 0);
}

function acceptsGzip(header: string | undefined): boolean {
  if (header === undefined) return false;
  const entry =
    /(?:^|,)\s*(?:x-)?gzip\s*(?:;\s*q=([\d.]+))?\s*(?:,|$)/i.exec(header) ??
    /(?:^|,)\s*\*\s*(?:;\s*q=([\d.]+))?\s*(?:,|$)/.exec(header);
  return entry !== null && Number(entry[1] ?? 1) > 0;
}
