import type { IncomingMessage } from 'node:http';
import type { FastifyRequest } from 'fastify';
import { GateError } from '../../base/errors.ts';
import { BYTES_PER_CHUNK } from '../../base/heldBytes.ts';
import { limitExceeded } from '../../base/limits.ts';
import { SLICE_VALUES, turn } from '../../base/scheduler.ts';
import type { Core } from '../core.ts';
import { SET_URL } from '../rest/setRoutes.ts';

/** Parsing a request longer than this is a slice of work in itself. */
const LONG_REQUEST_BYTES = 64 * 1024;

const bodiesReadAhead = new WeakMap<IncomingMessage, Buffer>();

/** Undefined when a new request may be parsed at once. Short ones wait for neither long ones nor work under way. */
export function turnToRead(callerId: string, bytes: number): Promise<void> | undefined {
  if (bytes > LONG_REQUEST_BYTES) return turn(`long requests of ${callerId}`, SLICE_VALUES + 1);
  return turn(`requests of ${callerId}`);
}

/** Reads a body that is known to be small, and keeps it for `bodyReader`. */
export function readAhead(request: IncomingMessage, done: (body: Buffer) => void): void {
  let body: Buffer | undefined;
  request.on('data', (chunk: Buffer) => {
    body = body ? Buffer.concat([body, chunk]) : chunk;
  });
  request.on('end', () => {
    body ??= Buffer.alloc(0);
    bodiesReadAhead.set(request, body);
    done(body);
  });
}

/** A content type parser that gives the bytes as they are, and counts them against the caller while they arrive. */
export function bodyReader(core: Core): (request: FastifyRequest) => Promise<Buffer> {
  return async (request) => bodiesReadAhead.get(request.raw) ?? read(core, request);
}

function read({ engine: { held, limits } }: Core, { raw, caller, routeOptions }: FastifyRequest): Promise<Buffer> {
  const limit = routeOptions.url === SET_URL ? 'maxSetBytes' : 'maxBodyBytes';
  if (Number(raw.headers['content-length']) > limits[limit]) throw limitExceeded(limits, limit);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const hold = held.open(caller.id, finish);
    function take(chunk: Buffer): void {
      chunks.push(chunk);
      length += chunk.length;
      try {
        if (length > limits[limit]) throw limitExceeded(limits, limit);
        hold.resize(length + chunks.length * BYTES_PER_CHUNK);
      } catch (error) {
        finish(error);
      }
    }
    function cutShort(): void {
      finish(new GateError('BAD_USER_INPUT', 'The connection closed before the body had ended.'));
    }
    /** After a failure the rest of the body is discarded as it comes. */
    function finish(error?: unknown): void {
      raw.off('data', take).off('end', finish).off('close', cutShort);
      hold.release();
      if (error) reject(error);
      else resolve(Buffer.concat(chunks.splice(0)));
    }
    if (raw.destroyed) cutShort();
    else raw.on('data', take).on('end', finish).on('close', cutShort);
  });
}
