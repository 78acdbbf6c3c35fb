import { badArgument } from '../../base/errors.ts';
import type { Kind } from '../../model/kind.ts';
import type { ColumnChoice } from '../../query/columnChoice.ts';
import type { ListArguments } from '../../query/listQuery.ts';
import { PAGING_ARGUMENTS } from '../../query/paging.ts';
import type { Parameters } from './parameters.ts';
import { namesPath, whereCondition } from './whereParameter.ts';

export const LIST_PARAMETERS = [
  ...[
    'labelSelector',
    'fieldSelector',
    'search',
    'where.',
    'namespaces',
    'onlyPermitted',
    'live',
    'clusters',
    'partial',
  ],
  ...['orderBy', ...PAGING_ARGUMENTS, 'fields', 'groupBy', 'sum', 'watch'],
];

const LABEL_PREFIX = 'label:';
const MAX_GROUP_KEYS = 8;

/** The query string of a list, as the arguments that GraphQL would give. */
export function listArguments(kind: Kind, namespace: string | undefined, parameters: Parameters): ListArguments {
  const conditions = parameters.names().filter((name) => name.startsWith('where.'));
  return {
    resources: parameters.list('resources'),
    namespace,
    namespaces: parameters.list('namespaces'),
    onlyPermitted: parameters.boolean('onlyPermitted'),
    clusters: parameters.list('clusters'),
    partial: parameters.boolean('partial'),
    live: parameters.boolean('live'),
    labelSelector: parameters.text('labelSelector'),
    fieldSelector: parameters.text('fieldSelector'),
    search: parameters.text('search'),
    where:
      conditions.length > 0 ? { and: conditions.map((name) => whereCondition(kind, name, parameters)) } : undefined,
    orderBy: parameters.list('orderBy')?.map((key) => ({
      ...columnChoice(kind, key.replace(/^[-+]/, '')),
      direction: key.startsWith('-') ? 'DESC' : 'ASC',
    })),
    first: parameters.wholeNumber('first'),
    after: parameters.text('after'),
    last: parameters.wholeNumber('last'),
    before: parameters.text('before'),
    offset: parameters.wholeNumber('offset'),
  };
}

/** Refuses parameters that would have no effect beside `mode`. */
export function refuseWith(parameters: Parameters, mode: string, excluded: readonly string[]): void {
  const given = parameters.names().find((name) => excluded.includes(name));
  if (given) throw badArgument(given, `cannot be used with ${mode}`);
}

/** The keys of `groupBy`. A comma within a path's quotes, or after a backslash, is part of the path. */
export function groupKeys(parameters: Parameters): string[] {
  const keys = parameters.each('groupBy').flatMap((text) => text.match(/(?:"[^"]*"|'[^']*'|\\.|[^,])+/g) ?? ['']);
  if (keys.length > MAX_GROUP_KEYS) throw badArgument('groupBy', `has more than ${MAX_GROUP_KEYS} keys`);
  return keys.map((key) => key.trim());
}

/** An entry of `orderBy`, `groupBy` or `sum`: a column, `label:team`, or a path. */
export function columnChoice(kind: Kind, text: string): ColumnChoice {
  if (text.startsWith(LABEL_PREFIX)) return { label: text.slice(LABEL_PREFIX.length) };
  return namesPath(kind, text) ? { path: text } : { field: text };
}
