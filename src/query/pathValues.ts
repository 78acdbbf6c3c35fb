import { type KubeObject, own } from '../kube/object.ts';
import type { Column, ColumnValue } from '../model/kind.ts';
import type { ScalarName, Shape } from '../model/shape.ts';
import { type Path, resolvePath } from './path.ts';
import { parseQuantity } from './quantity.ts';

/** The ways in which the values at a path can be compared. They are the members of a `_path` filter. */
export const PATH_TYPES = ['text', 'number', 'time', 'boolean'] as const;
export type PathType = (typeof PATH_TYPES)[number];

/** The first is the one to use when the caller names none. */
const TYPES_OF: Record<ScalarName, readonly PathType[]> = {
  String: ['text'],
  Boolean: ['boolean'],
  Int: ['number'],
  Int64: ['number'],
  Float: ['number'],
  DateTime: ['time'],
  Quantity: ['number', 'text'],
  IntOrString: ['text', 'number'],
  JSON: PATH_TYPES,
};

/** A path that has been checked against a kind's schema. */
export interface ValuePath {
  /** The same for all spellings of one path. */
  key: string;
  /** Undefined when the path ends at an object or a map. */
  scalar: ScalarName | undefined;
  /** How the schema lets its values be compared. Empty for an object or a map. */
  types: readonly PathType[];
  /** Everything that an object has there: no value, one, or one for each item of the lists on the way. */
  values(object: KubeObject): unknown[];
}

/** `argument` names the caller's argument in the error for a path that no object of the kind could have. */
export function compilePath(argument: string, text: string, root: Shape): ValuePath {
  // kubectl's JSONPath spells out the step into a list, which is implied here.
  let { path, shape } = resolvePath(argument, text.trim().replaceAll('[*]', ''), root, 'across lists');
  while (shape.form === 'list') shape = shape.items;
  const scalar = shape.form === 'scalar' ? shape.scalar : undefined;
  return {
    key: JSON.stringify(path),
    scalar,
    types: scalar ? TYPES_OF[scalar] : [],
    values: (object) => valuesAt(object, path),
  };
}

/** A column that `of` computes from the values at a path. Its name is the same for all requests that mean the same. */
export function pathColumn(
  purpose: string,
  path: ValuePath,
  type: Column['type'],
  of: (values: unknown[]) => ColumnValue | undefined,
): Column & { path: ValuePath } {
  return { name: `${purpose}:${path.key}`, type, path, value: (object) => of(path.values(object)) };
}

export function isPathColumn(column: Column): boolean {
  return 'path' in column;
}

/** A value as that type compares it: a quantity as its number, a time as milliseconds. Undefined if it is of another. */
export function asType(type: PathType, value: unknown): string | number | boolean | undefined {
  if (typeof value === 'object') return undefined;
  if (type === 'text') return String(value);
  if (type === 'boolean') return typeof value === 'boolean' ? value : undefined;
  if (type === 'number') {
    if (typeof value === 'string') return parseQuantity(value);
    return typeof value === 'boolean' ? undefined : Number(value);
  }
  // Date.parse alone would find a date in almost any text that holds a number.
  const time = typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}

function valuesAt(object: KubeObject, path: Path): unknown[] {
  let values: unknown[] = [object];
  for (const step of path) {
    const holders = typeof step === 'number' ? values : withoutLists(values);
    values = [];
    for (const holder of holders) {
      const value = own(holder, step);
      if (value !== undefined && value !== null) values.push(value);
    }
  }
  return withoutLists(values);
}

/** Replaces each list with its items. It loops rather than recurses, since a free-form value can nest to any depth. */
function withoutLists(values: unknown[]): unknown[] {
  if (!values.some(Array.isArray)) return values;
  const flat: unknown[] = [];
  for (const pending = values.toReversed(); pending.length > 0; ) {
    const next = pending.pop();
    if (Array.isArray(next)) for (let at = next.length - 1; at >= 0; at--) pending.push(next[at]);
    else if (next !== null) flat.push(next);
  }
  return flat;
}
