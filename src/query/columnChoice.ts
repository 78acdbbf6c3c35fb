/**
 * What `orderBy`, `groupBy` and `sum` work on. A path or a label becomes a column like any other, so the code that
 * sorts, groups and adds knows only columns. Such a column reads nothing but its object, and its name is the same for
 * all requests that mean the same. The name holds a colon, which that of a kind's own column cannot.
 */
import { badArgument, quote } from '../base/errors.ts';
import type { Column, Kind } from '../model/kind.ts';
import { isLabelKey, labelColumn } from './labelSelector.ts';
import { asType, compilePath, pathColumn, type ValuePath } from './pathValues.ts';
import { sumExactly } from './quantity.ts';
import { columnNamed, isNumeric } from './values.ts';
import { versionKey } from './versionOrder.ts';

/** Exactly one must be given. Null is the same as leaving one out. */
export interface ColumnChoice {
  field?: string | null | undefined;
  path?: string | null | undefined;
  label?: string | null | undefined;
}

type Scalar = string | number | boolean;

/** A cursor holds what its object is sorted by, so only the start of a long text decides. */
const MAX_SORTED_LENGTH = 1024;

/** Of several values at a path, the one that comes first in the direction of the sort stands for the object. */
export function columnToOrder(kind: Kind, choice: ColumnChoice & { direction?: string | null | undefined }): Column {
  return choose(kind, 'orderBy', choice, (path) => {
    const descending = choice.direction === 'DESC';
    const { type, sortKey } = sortKeysOf(path);
    return pathColumn(descending ? 'greatest' : 'least', path, type, (values) => {
      let best: Scalar | undefined;
      for (const value of values) {
        const key = sortKey(value);
        if (key !== undefined && (best === undefined || key > best === descending)) best = key;
      }
      return best;
    });
  });
}

export function columnToGroup(kind: Kind, choice: ColumnChoice): Column {
  return choose(kind, 'groupBy', choice, (path) =>
    pathColumn('path', path, 'StringList', (found) => {
      const values = found
        .map((value) => (path.scalar === 'Quantity' || typeof value === 'bigint' ? asType('number', value) : value))
        .filter((value): value is Scalar => value !== undefined && typeof value !== 'object');
      return values.length > 1 ? [...new Set(values)] : (values[0] ?? null);
    }),
  );
}

/** Several values at a path are all added. */
export function columnToSum(kind: Kind, choice: Omit<ColumnChoice, 'label'>): Column {
  const column = choose(kind, 'sum', choice, (path, text) => {
    if (!path.types.includes('number')) throw badArgument('sum', `${quote(text)} is not a number`);
    return pathColumn('total', path, 'Float', (values) =>
      sumExactly(values.map((value) => Number(asType('number', value) ?? 0))),
    );
  });
  if (!isNumeric(column)) throw badArgument('sum', `${column.name} is not a number`);
  return column;
}

function choose(
  kind: Kind,
  argument: string,
  { field, path, label }: ColumnChoice,
  ofPath: (path: ValuePath, text: string) => Column,
): Column {
  if ([field, path, label].filter((each) => each != null).length !== 1) {
    throw badArgument(
      argument,
      `needs exactly one of ${argument === 'sum' ? 'field and path' : 'field, path and label'}`,
    );
  }
  if (label != null) {
    if (!isLabelKey(label)) throw badArgument(argument, `${quote(label)} is not a label key`);
    return labelColumn(label);
  }
  if (path == null) return columnNamed(kind, argument, field ?? '');
  const compiled = compilePath(argument, path, kind.shape);
  if (!compiled.scalar) throw badArgument(argument, `${quote(path)} is an object. Name a value inside it.`);
  return ofPath(compiled, path);
}

/** Keys of one type that compare with `<`, whatever the path holds. */
function sortKeysOf({ scalar, types }: ValuePath): {
  type: Column['type'];
  sortKey(value: unknown): Scalar | undefined;
} {
  if (scalar === 'JSON' || scalar === 'IntOrString') return { type: 'String', sortKey: mixedKey };
  const [type = 'text'] = types;
  if (type === 'text') return { type: 'String', sortKey: textKey };
  return { type: type === 'boolean' ? 'Boolean' : 'Float', sortKey: (value) => asType(type, value) };
}

function textKey(value: unknown): string | undefined {
  return typeof value === 'object' ? undefined : versionKey(String(value).slice(0, MAX_SORTED_LENGTH));
}

/** Where the schema allows several types, numbers and quantities come first, and then the rest as text. */
function mixedKey(value: unknown): string | undefined {
  const number = asType('number', value);
  if (typeof number === 'number') return `0${numberKey(number)}`;
  const text = textKey(value);
  return text === undefined ? undefined : `1${text}`;
}

/** A double's bits are in the order of its value once the sign bit is flipped, and for a negative one all the others. */
function numberKey(number: number): string {
  const bytes = Buffer.allocUnsafe(8);
  bytes.writeDoubleBE(Math.abs(number));
  if (number < 0) bytes.set(bytes.map((byte) => ~byte));
  bytes[0] = number < 0 ? (bytes[0] ?? 0) & 0x7f : (bytes[0] ?? 0) | 0x80;
  return bytes.toString('hex');
}
