import { randomUUID } from 'node:crypto';
import { type ExecutionResult, type GraphQLResolveInfo, responsePathAsArray } from 'graphql';
import { BYTES_PER_VALUE } from '../../base/account.ts';
import { andThen, type MaybePromise, type Work } from '../../base/scheduler.ts';
import { jsonChunks, stringifyJson } from '../../encoding/json.ts';
import type { Execution } from '../../engine/execution.ts';
import { relatedSerials } from '../../engine/reads/get.ts';
import { clusterOf, isJsonObject, type KubeObject } from '../../kube/object.ts';
import type { RowCache, Rows } from './rowCache.ts';

interface List {
  /** The response keys of the root field and of its `items`. */
  path: string[];
  objects: readonly KubeObject[];
  rows: Rows;
  /** Undefined for an object whose row can be neither reused nor kept. */
  stamps: readonly (string | undefined)[];
  texts: (Uint8Array | undefined)[];
  /** The places of the objects that are executed. */
  missing: number[];
}

/** Stands in for a list in a result. No caller can know it, so no stored text is mistaken for it. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(\\d+)"`);
/** Unlike Buffer.from it uses no pool, of which a kept row would hold on to a whole slab. */
const encoder = new TextEncoder();
const [OPEN_LIST, CLOSE_LIST] = [Buffer.from('['), Buffer.from(']')];

/** For one execution: leaves the rows that are known out of the execution, and puts their text into the response. */
export class Splicer {
  readonly #cache: RowCache;
  readonly #execution: Execution;
  readonly #lists: List[] = [];

  constructor(cache: RowCache, execution: Execution) {
    this.#cache = cache;
    this.#execution = execution;
  }

  /** Those of a list's items that have to be executed. */
  missing(objects: readonly KubeObject[], info: GraphQLResolveInfo): MaybePromise<readonly KubeObject[]> {
    const rows = info.path.prev?.prev === undefined ? this.#cache.rowsFor(info) : undefined;
    if (!rows) return objects;
    return andThen(this.#stampsOf(objects, rows), (stamps) => {
      const missing: number[] = [];
      let bytes = 0;
      const texts = objects.map((object, place) => {
        const row = this.#sideOf(rows, object).get(object);
        if (!row || row.stamp !== stamps[place]) return void missing.push(place);
        bytes += BYTES_PER_VALUE + row.text.length;
        return row.text;
      });
      this.#execution.account.spend(bytes / BYTES_PER_VALUE);
      this.#lists.push({ path: responsePathAsArray(info.path).map(String), objects, rows, stamps, texts, missing });
      return missing.map((place) => objects[place] as KubeObject);
    });
  }

  /** Takes the executed rows out of the result, and leaves a mark in each list's place. */
  *collect({ data, errors = [] }: ExecutionResult, mayBeLarge: boolean): Work<void> {
    for (const [number, { path, objects, rows, stamps, texts, missing }] of this.#lists.entries()) {
      const [root = '', key = ''] = path;
      const failed = new Set<unknown>();
      for (const error of errors) {
        const path = error.path as (string | number | undefined)[] | undefined;
        if (path?.[0] !== root || path[1] !== key || typeof path[2] !== 'number') continue;
        path[2] = missing[path[2]];
        failed.add(path[2]);
      }
      const connection = data?.[root];
      if (!isJsonObject(connection)) continue;
      // A related object that changed during the execution may be shown in another version than its stamp's.
      const stampsHold = rows.relations.length === 0 || (missing.length > 0 && this.#execution.reads.current);
      for (const [index, place] of missing.entries()) {
        const text = yield* rowBytes((connection[key] as unknown[])[index], mayBeLarge);
        texts[place] = text;
        const [object, stamp] = [objects[place] as KubeObject, stamps[place]];
        if (stampsHold && stamp !== undefined && !failed.has(place))
          this.#cache.keep(this.#sideOf(rows, object), object, { text, stamp });
      }
      connection[key] = MARK + number;
    }
  }

  splice(response: string): Buffer {
    if (this.#lists.length === 0) return Buffer.from(response);
    const chunks: Uint8Array[] = [];
    for (const [index, part] of response.split(MARKED).entries()) {
      if (index % 2 === 0) {
        chunks.push(Buffer.from(part));
        continue;
      }
      const rows = this.#lists[Number(part)]?.texts as Uint8Array[];
      chunks.push(OPEN_LIST);
      for (let place = 0; place < rows.length; place++)
        chunks.push(place === 0 ? (rows[0] as Uint8Array).subarray(1) : (rows[place] as Uint8Array));
      chunks.push(CLOSE_LIST);
    }
    return Buffer.concat(chunks);
  }

  #stampsOf(objects: readonly KubeObject[], { relations }: Rows): MaybePromise<(string | undefined)[]> {
    if (relations.length === 0) return objects.map(() => '');
    return Promise.all(relations.map((relation) => relatedSerials(this.#execution, relation, objects))).then(
      (serials) =>
        objects.map((_, place) => {
          let stamp = '';
          for (const each of serials) {
            if (each[place] === undefined) return undefined;
            stamp += `${each[place]} `;
          }
          return stamp;
        }),
      // A relation fails on one of the objects. Executing the rows puts that error in its place.
      () => [],
    );
  }

  #sideOf(rows: Rows, object: KubeObject): Rows['home'] {
    return clusterOf(object) === this.#execution.home ? rows.home : rows.away;
  }
}

/** A row's JSON, after a comma. Under many aliases one row can be most of a large answer. */
function* rowBytes(row: unknown, mayBeLarge: boolean): Work<Uint8Array> {
  if (!mayBeLarge) return encoder.encode(`,${stringifyJson(row)}`);
  const parts: Uint8Array[] = [];
  yield* jsonChunks(row, (text) => parts.push(encoder.encode(parts.length === 0 ? `,${text}` : text)));
  yield;
  return parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
}
