import type { JsonObject } from '../../../kube/object.ts';
import type { Column, ColumnType, Kind } from '../../../model/kind.ts';
import { operatorsOf } from '../../../query/where.ts';
import { BOOLEAN, refTo as schemaRef, TEXT } from './schemas.ts';

const QUERY = {
  labelSelector: ['string', "As kubectl's -l."],
  fieldSelector: ['string', "As kubectl's --field-selector, on any path."],
  search: ['string', 'Words that must each occur, in any case, in a text column or a label.'],
  namespaces: ['string', 'A comma list.'],
  onlyPermitted: ['boolean', 'Leave out the namespaces that you may not list.'],
  cluster: ['string', "Default: the request's home."],
  clusters: ['string', "A comma list of names, in which * is a wildcard. Default: the request's home."],
  partial: ['boolean', 'Leave out the clusters that refuse you or cannot be read, and name them in skipped.'],
  live: ['boolean', 'Read from the API server instead of the cache.'],
  orderBy: ['string', 'A comma list of columns, paths and labels (label:team); a leading - sorts downwards.'],
  first: ['integer', 'The size of the page.'],
  after: ['string', "The last page's endCursor."],
  last: ['integer', 'In place of first: the size of a page that is counted from the end.'],
  before: ['string', "The next page's startCursor."],
  offset: ['integer', 'How many matches to skip. Not with a cursor or last.'],
  resources: ['string', 'A comma list, as for --resources: all, pods, deployments.apps. Secrets must be named.'],
  fields: ['string', 'A comma list of columns and paths to give instead of the usual columns.'],
  groupBy: [
    'string',
    'A comma list of columns, paths and labels (label:team). The items become groups, within groups.',
  ],
  sum: ['string', 'A comma list of numeric columns and paths to total in each group.'],
  watch: ['boolean', 'Stream the changes as server-sent events. A long first state comes in several, with more: true.'],
  dryRun: ['boolean', 'Check everything and store nothing.'],
  force: ['boolean', 'Take over fields that another manager owns.'],
  fieldManager: ['string', 'Default: kubegate.'],
  resourceVersion: ['string', 'Fail if the object has changed since this version.'],
  gracePeriodSeconds: ['integer', "How long a pod has to stop. 0 removes it at once. Default: the pod's own."],
  propagationPolicy: ['string', 'For what it owns: Background (the default), Foreground or Orphan.'],
  wait: ['integer', 'Seconds to wait. The answer is then the run: 200 if it succeeded, else 424.'],
  settle: ['integer', 'With wait: for how many seconds pods must have been ready, with no restart. Default: 10.'],
  for: [
    'string',
    "With wait: what to wait for in place of health, as kubectl wait's --for. If repeated, all must hold.",
  ],
  failOn: ['string', 'With wait, in the grammar of for: the run fails when this holds. It may be repeated.'],
  follow: ['boolean', 'Stream the log until its container ends.'],
  container: ['string', "Default: a run's failing container, or else the pod's default or first one."],
  tailLines: ['integer', 'Only so many lines from the end.'],
  sinceSeconds: ['integer', 'Only the lines of the last so many seconds.'],
  previous: ['boolean', 'The log of the container before its last restart.'],
  timestamps: ['boolean', 'Start each line with its time.'],
} as const;

const HEADERS = {
  'Idempotency-Key': 'A repeat with the same key changes nothing, and answers for the same run or object.',
  'If-Match': 'Write only if the object still has this ETag, or with * if it exists. Else the answer is 412.',
  'If-None-Match': 'On a read, an ETag for which 304 will do. On a write, * writes only if there is no such object.',
} as const;

export type QueryName = keyof typeof QUERY;

/** Parameter objects by name. Each is written once and referred to, since a wide document uses it thousands of times. */
export type SharedParameters = Record<string, JsonObject>;

const refTo = (name: string): JsonObject => ({ $ref: `#/components/parameters/${name}` });

export const OWN_PARAMETERS: SharedParameters = Object.fromEntries([
  ...Object.entries(QUERY).map(([name, [type, description]]) => [name, inQuery(name, { type }, description)]),
  ...Object.entries(HEADERS).map(([name, description]) => [name, { name, in: 'header', schema: TEXT, description }]),
  [
    'wherePaths',
    {
      ...inQuery(
        'wherePaths',
        schemaRef('kubegate.PathFilters'),
        'Filters on paths. Each entry is sent as a parameter of its own: where.spec.containers.image.contains=nginx.',
      ),
      style: 'form',
      explode: true,
    },
  ],
]);

export function queryParameters(...names: QueryName[]): JsonObject[] {
  return names.map(refTo);
}

export function headerParameters(...names: (keyof typeof HEADERS)[]): JsonObject[] {
  return names.map(refTo);
}

export function inQuery(name: string, schema: JsonObject, description?: string): JsonObject {
  return { name, in: 'query', schema, description };
}

/** `where.{column}`, `where.{column}.{operator}` and the filters on paths. Adds what they refer to to `shared`. */
export function whereParameters({ columns }: Kind, shared: SharedParameters): JsonObject[] {
  const onColumns = columns.flatMap(filtersOn).map((parameter) => {
    // Generators turn keys into identifiers, and would take where._cluster and where.cluster for the same.
    const key = `${parameter.name}.${(parameter.schema as JsonObject).type}`.replaceAll('_', '.0');
    shared[key] ??= parameter;
    return refTo(key);
  });
  return [...onColumns, refTo('wherePaths')];
}

export function pathParameters(path: string): JsonObject[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: TEXT }));
}

function filtersOn({ name, type }: Column): JsonObject[] {
  const operators = operatorsOf(type).map((operator) => {
    const takesList = operator === 'in' || operator === 'notIn';
    return inQuery(`where.${name}.${operator}`, operandOf(type, operator), takesList ? 'A comma list.' : undefined);
  });
  return [inQuery(`where.${name}`, TEXT, `The same as where.${name}.eq.`), ...operators];
}

/** A number is text here, because it may be a quantity such as 16Gi. */
function operandOf(type: ColumnType, operator: string): JsonObject {
  return operator === 'isNull' || (type === 'Boolean' && (operator === 'eq' || operator === 'ne')) ? BOOLEAN : TEXT;
}
