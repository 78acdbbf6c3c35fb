import { badArgument } from '../base/errors.ts';
import { isAnyKind } from '../model/anyKind.ts';
import { UPDATED_BY } from '../model/columns.ts';
import type { Column, ColumnValue, Kind } from '../model/kind.ts';
import type { CostedFilter } from './costedFilter.ts';
import { isSameValue } from './values.ts';

const MAX_LENGTH = 1024;
export const MAX_WORDS = 32;

/** Looking for one word in all the text of an object, in comparisons. */
const WORD_COST = 4;

/** Passes an object when every word occurs, in any case, in one of its text columns or labels. */
export function compileSearch(text: string, kind: Kind, argument = 'search'): CostedFilter[] {
  if (text.length > MAX_LENGTH) throw badArgument(argument, `has more than ${MAX_LENGTH} characters`);
  const words = [...new Set(foldCase(text).match(/\S+/g))].sort();
  if (words.length > MAX_WORDS) throw badArgument(argument, `has more than ${MAX_WORDS} words`);
  return words.map((word) => ({
    filter: { column: searchColumn(kind), holds: (value) => (value as string).includes(word), contains: word },
    key: JSON.stringify(['search', word]),
    size: WORD_COST,
  }));
}

const searchColumns = new WeakMap<Kind, Column>();

/** All of an object's searchable text as one value, which can be kept for as long as the object is unchanged. */
function searchColumn(kind: Kind): Column {
  const column = searchColumns.get(kind) ?? { name: 'search:', type: 'StringList', value: textReader(kind) };
  searchColumns.set(kind, column);
  return column;
}

function textReader(kind: Kind): Column['value'] {
  if (isAnyKind(kind)) {
    return (object) => {
      const own = kind.kindOf(object);
      return own ? searchColumn(own).value(object, []) : [];
    };
  }
  // A column that is computed from another kind is left out: a match would tell of objects that need other rights.
  // So is the last writer, or "controller" and "manager" would find nearly every pod.
  const texts = kind.columns.filter(
    ({ name, type, from }) =>
      !from && name !== UPDATED_BY.name && (type === 'String' || type === 'StringList' || typeof type === 'object'),
  );
  return linesOf([...texts, labelLines()]);
}

/**
 * Gives the columns' values a line each, so a word, which holds no whitespace, cannot match across two. Objects come in
 * order, and the pods of a workload differ only in a few short values. So the lines come as two texts: those that are
 * as in the object before, which many objects then share, and the rest. Which line is in which does not matter.
 */
function linesOf(columns: readonly Pick<Column, 'value'>[]): Column['value'] {
  const parts = columns.map((column) => ({ column, value: null as ColumnValue, line: '', repeats: false }));
  let repeated: string | undefined;
  return (object) => {
    let own = '';
    for (const part of parts) {
      const value = part.column.value(object, []) ?? null;
      const repeats = isSameValue(value, part.value);
      if (repeats !== part.repeats) repeated = undefined;
      part.repeats = repeats;
      if (repeats) continue;
      part.value = value;
      part.line = `${typeof value === 'object' ? (value?.join('\n') ?? '') : value}\n`;
      own += part.line;
    }
    repeated ??= foldCase(parts.map(({ repeats, line }) => (repeats ? line : '')).join(''));
    return [repeated, foldCase(own)];
  };
}

/** The cache holds the labels of like objects once, so they seldom have to be written out. */
function labelLines(): Pick<Column, 'value'> {
  let last: object | undefined;
  let lines: string[] = [];
  return {
    value({ metadata: { labels } }) {
      if (labels !== last) lines = Object.entries(labels ?? {}).map(([key, value]) => `${key}=${value}`);
      last = labels;
      return lines;
    },
  };
}

/** Upper case, because lowering a Greek sigma depends on its place in the word. */
function foldCase(text: string): string {
  return (/[^ -~\n]/.test(text) ? text.normalize() : text).toUpperCase();
}
