import type { Kind } from '../../../model/kind.ts';
import type { JsonObject } from '../../../object.ts';
import { operatorsOf } from '../../../query/where.ts';

const QUERY = {
  labelSelector: ['string', "As kubectl's -l."],
  fieldSelector: ['string', "As kubectl's --field-selector, on any path."],
  namespaces: ['string', 'A comma list.'],
  onlyPermitted: ['boolean', 'Leave out the namespaces that you may not list.'],
  cluster: ['string', "Default: the request's home."],
  clusters: ['string', "A comma list of names, in which * is a wildcard. Default: the request's home."],
  partial: ['boolean', 'Leave out the clusters that refuse you or cannot be read, and name them in skipped.'],
  live: ['boolean', 'Read from the API server instead of the cache.'],
  orderBy: ['string', 'A comma list of columns; a leading - sorts downwards.'],
  first: ['integer', 'The size of the page.'],
  after: ['string', "The last page's endCursor."],
  fields: ['string', 'A comma list of columns and paths to give instead of all columns.'],
  groupBy: ['string', 'A column. The items become its values with their counts.'],
  sum: ['string', 'A comma list of numeric columns to total in each group.'],
  watch: ['boolean', 'Stream the changes as server-sent events.'],
  dryRun: ['boolean', 'Check everything and store nothing.'],
  force: ['boolean', 'Take over fields that another manager owns.'],
  fieldManager: ['string', 'Default: kubegate.'],
  resourceVersion: ['string', 'Fail if the object has changed since this version.'],
  wait: ['integer', 'Seconds to wait for the run. The answer is then the run: 200 if it succeeded, else 424.'],
  follow: ['boolean', 'Wait for the container to start, and stream its log until it ends.'],
  container: ['string', "Default: the newest pod's failing container, or else its first."],
  tailLines: ['integer', 'Only so many lines from the end.'],
} as const;

export type QueryName = keyof typeof QUERY;

export function queryParameters(...names: QueryName[]): JsonObject[] {
  return names.map((name) => ({ name, in: 'query', schema: { type: QUERY[name][0] }, description: QUERY[name][1] }));
}

export function whereParameters({ columns }: Kind): JsonObject[] {
  return columns.map(({ name, type }) => ({
    name: `where.${name}`,
    in: 'query',
    schema: { type: 'string' },
    description: `Equal to this. For another operator, use where.${name}.<operator>: ${operatorsOf(type).join(', ')}.`,
  }));
}

export function pathParameters(path: string): JsonObject[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
}
