import { randomUUID } from 'node:crypto';
import { type ExecutionResult, type GraphQLResolveInfo, responsePathAsArray } from 'graphql';
import { type Account, BYTES_PER_VALUE } from '../../base/account.ts';
import type { Work } from '../../base/scheduler.ts';
import { jsonChunks, stringifyJson } from '../../encoding/json.ts';
import { clusterOf, isJsonObject, type KubeObject } from '../../kube/object.ts';
import type { RowCache, RowTexts } from './rowCache.ts';

interface List {
  /** The response keys of the root field and of its `items`. */
  path: string[];
  objects: readonly KubeObject[];
  rows: RowTexts;
  texts: (Uint8Array | undefined)[];
  /** The places of the objects that are executed. */
  missing: number[];
}

/** Stands in for a list in a result. No caller can know it, so no stored text is mistaken for it. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(\\d+)"`);
/** Unlike Buffer.from it uses no pool, of which a kept row would hold on to a whole slab. */
const encoder = new TextEncoder();

/** For one execution: leaves the rows that are known out of the execution, and puts their text into the response. */
export class Splicer {
  readonly #home: string;
  readonly #cache: RowCache;
  readonly #lists: List[] = [];

  constructor(cache: RowCache, home: string) {
    this.#home = home;
    this.#cache = cache;
  }

  /** Those of a list's items that have to be executed. */
  missing(objects: readonly KubeObject[], info: GraphQLResolveInfo, account: Account): readonly KubeObject[] {
    const rows = info.path.prev?.prev === undefined ? this.#cache.rowsFor(info) : undefined;
    if (!rows) return objects;
    const texts = objects.map((object) => this.#sideOf(rows, object).get(object));
    const missing: number[] = [];
    texts.forEach(
      (text, place) =>
        void (text === undefined ? missing.push(place) : account.spend(1 + text.length / BYTES_PER_VALUE)),
    );
    this.#lists.push({ path: responsePathAsArray(info.path).map(String), objects, rows, texts, missing });
    return missing.map((place) => objects[place] as KubeObject);
  }

  /** Takes the executed rows out of the result, and leaves a mark in each list's place. */
  *collect({ data, errors = [] }: ExecutionResult, mayBeLarge: boolean): Work<void> {
    for (const [
      number,
      {
        path: [root = '', key = ''],
        objects,
        rows,
        texts,
        missing,
      },
    ] of this.#lists.entries()) {
      const failed = new Set<unknown>();
      for (const error of errors) {
        const path = error.path as (string | number | undefined)[] | undefined;
        if (path?.[0] !== root || path[1] !== key || typeof path[2] !== 'number') continue;
        path[2] = missing[path[2]];
        failed.add(path[2]);
      }
      const connection = data?.[root];
      if (!isJsonObject(connection)) continue;
      for (const [index, place] of missing.entries()) {
        const text = yield* rowBytes((connection[key] as unknown[])[index], mayBeLarge);
        texts[place] = text;
        const object = objects[place] as KubeObject;
        if (!failed.has(place)) this.#cache.keep(this.#sideOf(rows, object), object, text);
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
      chunks.push(Buffer.from('['));
      for (const [place, row] of rows.entries()) chunks.push(place === 0 ? row.subarray(1) : row);
      chunks.push(Buffer.from(']'));
    }
    return Buffer.concat(chunks);
  }

  #sideOf(rows: RowTexts, object: KubeObject): RowTexts['home'] {
    return clusterOf(object) === this.#home ? rows.home : rows.away;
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
