import type { GraphQLSchema } from 'graphql';
import { LRUCache } from 'lru-cache';
import type { ReadLog } from '../../engine/readLog.ts';
import type { Caller } from '../../identity/caller.ts';

export interface Answer {
  body: Buffer;
  contentType: string;
}

interface Entry extends Answer {
  schema: WeakRef<GraphQLSchema>;
  reads: ReadLog;
}

/** Executing again has a wait of its own for a slow cluster, so little of a request's time is spent here. */
const REUSE_PATIENCE_MS = 100;
const MAX_BYTES = 32 * 1024 * 1024;
const MAX_REQUEST_LENGTH = 16 * 1024;

/** Reuses a query's answer while every kind that it read is unchanged, for callers who pass the very same checks. */
export class AnswerCache {
  readonly #entries = new LRUCache<string, Entry>({
    max: 1000,
    maxSize: MAX_BYTES,
    sizeCalculation: ({ body, reads }, request) => body.length + request.length + reads.decisions.size * 200,
  });
  /** An answer is kept only the second time that it is asked for, so one-off queries cost no memory. */
  readonly #asked = new LRUCache<string, true>({
    max: 2000,
    maxSize: 2 * 1024 * 1024,
    sizeCalculation: (_, request) => request.length + 1,
  });

  async get(request: string, schema: GraphQLSchema, caller: Caller): Promise<Answer | undefined> {
    const entry = this.#entries.get(request);
    if (!entry?.reads.current || entry.schema.deref() !== schema) return undefined;
    const permitted = await entry.reads.holdsFor(caller, REUSE_PATIENCE_MS).catch(() => false);
    return permitted && entry.reads.current ? entry : undefined;
  }

  offer(request: string, schema: GraphQLSchema, reads: ReadLog, { body, contentType }: Answer): void {
    if (!reads.current || request.length > MAX_REQUEST_LENGTH) return;
    if (this.#asked.get(request)) this.#entries.set(request, { body, contentType, reads, schema: new WeakRef(schema) });
    else this.#asked.set(request, true);
  }
}
