import { badArgument } from '../base/errors.ts';
import type { KubeObject } from '../kube/object.ts';
import { isAnyKind } from '../model/anyKind.ts';
import { UPDATED_BY } from '../model/columns.ts';
import type { Column, Kind } from '../model/kind.ts';
import type { CostedFilter } from './costedFilter.ts';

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
  const column = searchColumns.get(kind) ?? { name: 'search:', type: 'String', value: textReader(kind) };
  searchColumns.set(kind, column);
  return column;
}

function textReader(kind: Kind): Column['value'] {
  if (isAnyKind(kind)) {
    return (object) => {
      const own = kind.kindOf(object);
      return own ? searchColumn(own).value(object, []) : '';
    };
  }
  // A column that is computed from another kind is left out: a match would tell of objects that need other rights.
  // So is the last writer, or "controller" and "manager" would find nearly every pod.
  const texts = kind.columns.filter(
    ({ name, type, from }) =>
      !from && name !== UPDATED_BY.name && (type === 'String' || type === 'StringList' || typeof type === 'object'),
  );
  return (object) => searchableText(object, texts);
}

/** A word holds no whitespace, so it cannot match across two lines of this text. */
function searchableText(object: KubeObject, columns: readonly Column[]): string {
  let text = '';
  for (const column of columns) {
    const value = column.value(object, []) ?? '';
    text += `${typeof value === 'object' ? value.join('\n') : value}\n`;
  }
  for (const [key, value] of Object.entries(object.metadata.labels ?? {})) text += `${key}=${value}\n`;
  return foldCase(text);
}

/** Upper case, because lowering a Greek sigma depends on its place in the word. */
function foldCase(text: string): string {
  return (/[^ -~\n]/.test(text) ? text.normalize() : text).toUpperCase();
}
