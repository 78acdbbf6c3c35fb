import { badArgument, quote } from '../../errors.ts';
import type { Column, Kind } from '../../model/kind.ts';
import type { ListArguments } from '../../query/listQuery.ts';
import { parseQuantity } from '../../query/quantity.ts';
import { columnNamed, isNumeric } from '../../query/values.ts';
import type { Where } from '../../query/where.ts';
import { type Parameters, toBoolean } from './parameters.ts';

export const LIST_PARAMETERS = [
  ...['labelSelector', 'fieldSelector', 'where.', 'namespaces', 'onlyPermitted', 'live', 'clusters', 'partial'],
  ...['orderBy', 'first', 'after', 'fields', 'groupBy', 'sum', 'watch'],
];

/** The query string of a list, as the arguments that GraphQL would give. */
export function listArguments(kind: Kind, namespace: string | undefined, parameters: Parameters): ListArguments {
  const conditions = parameters.names().filter((name) => name.startsWith('where.'));
  return {
    namespace,
    namespaces: parameters.list('namespaces'),
    onlyPermitted: parameters.boolean('onlyPermitted'),
    clusters: parameters.list('clusters'),
    partial: parameters.boolean('partial'),
    live: parameters.boolean('live'),
    labelSelector: parameters.text('labelSelector'),
    fieldSelector: parameters.text('fieldSelector'),
    where: conditions.length > 0 ? { and: conditions.map((name) => condition(kind, name, parameters)) } : undefined,
    orderBy: parameters
      .list('orderBy')
      ?.map((key) => ({ field: key.replace(/^[-+]/, ''), direction: key.startsWith('-') ? 'DESC' : 'ASC' })),
    first: parameters.wholeNumber('first'),
    after: parameters.text('after'),
  };
}

/** Refuses parameters that would have no effect beside `mode`. */
export function refuseWith(parameters: Parameters, mode: string, excluded: readonly string[]): void {
  const given = parameters.names().find((name) => excluded.includes(name));
  if (given) throw badArgument(given, `cannot be used with ${mode}`);
}

function condition(kind: Kind, name: string, parameters: Parameters): Where {
  const [columnName = '', ...rest] = name.split('.').slice(1);
  const operator = rest.join('.') || 'eq';
  const column = columnNamed(kind, name, columnName);
  const operand =
    operator === 'in' || operator === 'notIn'
      ? parameters.list(name)?.map((text) => typed(column, name, text))
      : operator === 'isNull'
        ? parameters.boolean(name)
        : typed(column, name, parameters.text(name) ?? '');
  return { [column.name]: { [operator]: operand } };
}

function typed(column: Column, name: string, text: string): string | number | boolean {
  if (column.type === 'Boolean') return toBoolean(name, text);
  if (typeof column.type === 'object') return text.toUpperCase();
  // An unescaped + in a time's offset arrives as a space.
  if (column.type === 'DateTime') return text.replace(/(T\S+) (\d\d:\d\d)$/, '$1+$2');
  if (!isNumeric(column)) return text;
  const number = parseQuantity(text.trim());
  if (number === undefined) throw badArgument(name, `must be a number such as 8, 0.5 or 16Gi, not ${quote(text)}`);
  return number;
}
