import { stringifyJson } from '../../encoding/json.ts';
import { weigh } from '../../encoding/weigh.ts';
import type { Execution } from '../../engine/execution.ts';
import { getExisting } from '../../engine/reads/get.ts';
import { listObjects } from '../../engine/reads/list.ts';
import { runAt } from '../../engine/runs/runs.ts';
import type { Operation } from '../../engine/streams/operation.ts';
import type { JsonObject } from '../../kube/object.ts';
import { anyKindOf, isAnyKind, OBJECTS } from '../../model/anyKind.ts';
import type { Kind } from '../../model/kind.ts';
import { columnToGroup, columnToSum } from '../../query/columnChoice.ts';
import type { Group } from '../../query/groups.ts';
import type { Listing } from '../../query/listing.ts';
import { PAGING_ARGUMENTS } from '../../query/paging.ts';
import { messageText } from '../answers/answerText.ts';
import { columnChoice, groupKeys, LIST_PARAMETERS, listArguments, refuseWith } from './listParameters.ts';
import { Parameters } from './parameters.ts';
import { keyIn, kindOf, type RestRequest, type RestResponse, sessionOf } from './request.ts';
import { rowFormat, toRows } from './rows.ts';
import { runVerdict, WAIT_PARAMETERS, waitIn } from './runRoutes.ts';
import { watchOperation } from './watchOperation.ts';

export async function getRoute(request: RestRequest): Promise<RestResponse> {
  const parameters = new Parameters(request.query, ['live', 'cluster', ...WAIT_PARAMETERS]);
  const [kind, live, wait] = [kindOf(request), parameters.boolean('live'), waitIn(parameters)];
  const [session, key] = [sessionOf(request), keyIn(kind, request)];
  if (wait) return runVerdict(await runAt(session, kind, key, wait));
  const object = await getExisting(session, kind, key, live);
  request.execution.account.spend(weigh(object));
  return { json: object };
}

export async function listRoute(request: RestRequest): Promise<RestResponse> {
  const { execution } = request;
  const kind = listedKindOf(request);
  const parameters = new Parameters(
    request.query,
    isAnyKind(kind) ? ['resources', ...LIST_PARAMETERS] : LIST_PARAMETERS,
  );
  if (parameters.boolean('watch')) {
    refuseWith(parameters, 'watch', ['orderBy', ...PAGING_ARGUMENTS, 'groupBy', 'sum', 'live']);
    return { watch: watchOfList(request, kind, parameters) };
  }
  const grouped = parameters.names().some((name) => name === 'groupBy' || name === 'sum');
  if (grouped) refuseWith(parameters, 'groupBy or sum', ['orderBy', ...PAGING_ARGUMENTS, 'fields']);
  const format = rowFormat(kind, parameters.list('fields'));
  const listing = await listObjects(execution, kind, listArguments(kind, request.params.namespace, parameters));
  const totalCount = await listing.count();
  const { skipped } = listing;
  if (grouped) {
    return {
      json: {
        items: await groupRows(execution, kind, listing, parameters),
        totalCount,
        pageInfo: { hasNextPage: false, hasPreviousPage: false, startCursor: null, endCursor: null },
        skipped,
      },
    };
  }
  return {
    json: {
      items: await toRows(execution, format, await listing.items()),
      totalCount,
      pageInfo: { hasPreviousPage: await listing.hasPreviousPage(), ...(await listing.pageInfo()) },
      skipped,
    },
  };
}

function listedKindOf(request: Pick<RestRequest, 'execution' | 'params'>): Kind {
  return request.params.resource === OBJECTS ? anyKindOf(request.execution.model) : kindOf(request);
}

/** With `sum` alone, all matches are one group. Each further key of `groupBy` gives a group `groups` of its own. */
async function groupRows(
  execution: Execution,
  kind: Kind,
  listing: Listing,
  parameters: Parameters,
): Promise<JsonObject[]> {
  const keys = groupKeys(parameters).map((key) => columnToGroup(kind, columnChoice(kind, key)));
  const summed = [...new Set(parameters.list('sum'))].map((name) => ({
    name,
    column: columnToSum(kind, columnChoice(kind, name)),
  }));

  async function rowOf(group: Pick<Group, 'value' | 'count' | 'sum' | 'groupBy'>, depth: number): Promise<JsonObject> {
    const further = keys[depth];
    const row: JsonObject = { value: group.value, count: group.count };
    if (further) row.groups = [];
    for (const { name, column } of summed) row[name in row ? `${name}Sum` : name] = await group.sum(column);
    execution.account.spend(weigh(row));
    if (further) row.groups = await rowsOf(await group.groupBy(further), depth + 1);
    return row;
  }
  const rowsOf = (groups: readonly Group[], depth: number): Promise<JsonObject[]> =>
    Promise.all(groups.map((group) => rowOf(group, depth)));

  if (keys[0]) return rowsOf(await listing.groupBy(keys[0]), 1);
  const [sum, groupBy] = [listing.sum.bind(listing), listing.groupBy.bind(listing)];
  return [await rowOf({ value: null, count: await listing.count(), sum, groupBy }, 0)];
}

function watchOfList(request: RestRequest, first: Kind, parameters: Parameters): Operation {
  const { params, query } = request;
  return watchOperation(request, `rest ${JSON.stringify([params, query])}`, async (execution, changes) => {
    // A kind whose CRD was removed answers NOT_INSTALLED until it is back.
    const isServed = isAnyKind(first) || execution.model.named(params.resource);
    const kind = isServed ? listedKindOf({ execution, params }) : first;
    const format = rowFormat(kind, parameters.list('fields'));
    const args = listArguments(kind, params.namespace, parameters);
    const { reset, more, upserted, removed, skipped } = await changes(execution, kind, args);
    const rows = await toRows(execution, format, upserted);
    const text = await messageText(execution, {
      reset,
      more,
      upserted: rows,
      removed,
      skipped,
      staleSince: execution.reads.staleSince,
      warnings: execution.warnings.size > 0 ? [...execution.warnings] : undefined,
    });
    return { text, rows: rows.map(stringifyJson) };
  });
}
