import type { Account } from '../../base/account.ts';
import { badArgument, ignoring, quote } from '../../base/errors.ts';
import type { Work } from '../../base/scheduler.ts';
import { weigh } from '../../encoding/weigh.ts';
import type { Execution } from '../../engine/execution.ts';
import { readColumn } from '../../engine/reads/related.ts';
import { reachesManagedFields, requireManagedFields } from '../../kube/managedFields.ts';
import { clusterOf, isJsonObject, type JsonObject, type KubeObject } from '../../kube/object.ts';
import type { Column, Kind } from '../../model/kind.ts';
import { resolvePath } from '../../query/path.ts';
import type { Reader } from '../../query/values.ts';

/** The properties to keep at one level; `true` keeps all of a value. */
type Pick = Map<string, Pick | true>;

/** Free-form content can nest lists deeper than the call stack allows. A path does not reach into those. */
const MAX_NESTED_LISTS = 100;

export interface RowFormat {
  columns: Column[];
  paths: Pick;
  showsManagedFields?: boolean;
}

/** Each of `fields` is a column or a path. Without it, a row is the kind's columns, but for the costly ones. */
export function rowFormat(kind: Kind, fields: readonly string[] | undefined): RowFormat {
  const format: RowFormat = {
    columns: fields ? [] : kind.columns.filter(({ onRequest }) => !onRequest),
    paths: new Map(),
  };
  for (const field of new Set(fields)) {
    const column = kind.columns.find(({ name }) => name === field);
    if (column) {
      format.columns.push(column);
      continue;
    }
    const { path } = resolvePath('fields', field, kind.shape, 'across lists');
    if (path.length === 0 || path.some((step) => typeof step === 'number'))
      throw badArgument('fields', `${quote(field)} must be a column, or a path with no index`);
    addPath(format.paths, path as string[]);
    format.showsManagedFields ||= reachesManagedFields(path);
  }
  return format;
}

export async function toRows(
  execution: Execution,
  format: RowFormat,
  objects: readonly KubeObject[],
): Promise<JsonObject[]> {
  if (format.showsManagedFields) for (const { metadata } of objects) requireManagedFields(metadata);
  const readers = await Promise.all(
    format.columns.map(async (column) => [column.name, await readerOrNull(execution, column, objects)] as const),
  );
  return execution.account.run(buildRows(objects, readers, format.paths, execution.account));
}

function* buildRows(
  objects: readonly KubeObject[],
  readers: readonly (readonly [string, Reader])[],
  paths: Pick,
  account: Account,
): Work<JsonObject[]> {
  const rows: JsonObject[] = [];
  // An object that is given this many keys one by one becomes a hash table, which is slower to fill and to write.
  const blank: JsonObject = Object.fromEntries(readers.map(([name]) => [name, null]));
  for (const object of objects) {
    const cells = { ...blank };
    for (const [name, read] of readers) cells[name] = read(object);
    const row = paths.size === 0 ? cells : { ...cells, ...(project(object, paths) as JsonObject) };
    account.spend(readers.length + weigh(row));
    rows.push(row);
    yield;
  }
  return rows;
}

/** A column that needs another kind is null wherever the caller may not list that kind. */
async function readerOrNull(execution: Execution, column: Column, objects: readonly KubeObject[]): Promise<Reader> {
  const everywhere = await readColumn(execution, column, objects).catch(ignoring('FORBIDDEN'));
  if (everywhere) return everywhere;
  const placeOf = (object: KubeObject): string => `${object.metadata.namespace}/${clusterOf(object)}`;
  const samples = new Map(objects.map((object) => [placeOf(object), object]));
  const readers = [...samples].map(
    async ([place, sample]) =>
      [place, await readColumn(execution, column, [sample]).catch(ignoring('FORBIDDEN'))] as const,
  );
  const byPlace = new Map(await Promise.all(readers));
  return (object) => byPlace.get(placeOf(object))?.(object) ?? null;
}

function addPath(pick: Pick, [key = '', ...rest]: string[]): void {
  const below = rest.length === 0 || (pick.get(key) ?? new Map());
  pick.set(key, below);
  if (below !== true) addPath(below, rest);
}

function project(value: unknown, pick: Pick | true, lists = 0): unknown {
  if (pick === true) return value;
  if (Array.isArray(value) && lists < MAX_NESTED_LISTS) return value.map((item) => project(item, pick, lists + 1));
  if (!isJsonObject(value)) return null;
  return Object.fromEntries(
    [...pick].flatMap(([key, below]) => (Object.hasOwn(value, key) ? [[key, project(value[key], below, lists)]] : [])),
  );
}
