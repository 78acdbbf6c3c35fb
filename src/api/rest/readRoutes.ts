import { presentable } from '../../base/errors.ts';
import { stringifyJson } from '../../encoding/json.ts';
import { weigh } from '../../encoding/weigh.ts';
import type { Execution } from '../../engine/execution.ts';
import { getExisting } from '../../engine/reads/get.ts';
import { listObjects } from '../../engine/reads/list.ts';
import { runAt } from '../../engine/runs/runs.ts';
import type { Operation } from '../../engine/streams/operation.ts';
import type { JsonObject } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { columnToGroup, columnToSum } from '../../query/columnChoice.ts';
import type { Listing } from '../../query/listing.ts';
import { messageText } from '../answers/answerText.ts';
import { columnChoice, LIST_PARAMETERS, listArguments, refuseWith } from './listParameters.ts';
import { Parameters } from './parameters.ts';
import { toProblem } from './problem.ts';
import { keyIn, kindOf, type RestRequest, type RestResponse, sessionOf } from './request.ts';
import { rowFormat, toRows } from './rows.ts';
import { runVerdict, WAIT_PARAMETERS, waitIn } from './runRoutes.ts';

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
  const kind = kindOf(request);
  const parameters = new Parameters(request.query, LIST_PARAMETERS);
  if (parameters.boolean('watch')) {
    refuseWith(parameters, 'watch', ['orderBy', 'first', 'after', 'groupBy', 'sum', 'live']);
    return { watch: watchOperation(request, kind, parameters) };
  }
  const grouped = parameters.names().some((name) => name === 'groupBy' || name === 'sum');
  if (grouped) refuseWith(parameters, 'groupBy or sum', ['orderBy', 'first', 'after', 'fields']);
  const format = rowFormat(kind, parameters.list('fields'));
  const listing = await listObjects(execution, kind, listArguments(kind, request.params.namespace, parameters));
  const totalCount = await listing.count();
  const { skipped } = listing;
  if (grouped) {
    return {
      json: {
        items: await groupRows(execution, kind, listing, parameters),
        totalCount,
        pageInfo: { hasNextPage: false, endCursor: null },
        skipped,
      },
    };
  }
  return {
    json: {
      items: await toRows(execution, format, await listing.items()),
      totalCount,
      pageInfo: await listing.pageInfo(),
      skipped,
    },
  };
}

/** With `sum` alone, all matches are one group. */
async function groupRows(
  execution: Execution,
  kind: Kind,
  listing: Listing,
  parameters: Parameters,
): Promise<JsonObject[]> {
  const by = parameters.text('groupBy');
  const summed = [...new Set(parameters.list('sum'))].map((name) => ({
    name,
    column: columnToSum(kind, columnChoice(kind, name)),
  }));
  const groups =
    by === undefined
      ? [{ value: null, count: await listing.count(), sum: listing.sum.bind(listing) }]
      : await listing.groupBy(columnToGroup(kind, columnChoice(kind, by)));
  const rows = groups.map(async (group) => {
    const row: JsonObject = { value: group.value, count: group.count };
    for (const { name, column } of summed) row[name in row ? `${name}Sum` : name] = await group.sum(column);
    execution.account.spend(weigh(row));
    return row;
  });
  return Promise.all(rows);
}

function watchOperation(
  { sharedExecution, params, query }: RestRequest,
  first: Kind,
  parameters: Parameters,
): Operation {
  return {
    key: `rest ${JSON.stringify([params, query])}`,
    async render(caller, changes, abandoned) {
      const execution = sharedExecution(caller, abandoned);
      const { reads } = execution;
      try {
        // A kind whose CRD was removed answers NOT_INSTALLED until it is back.
        const kind = execution.model.named(params.resource) ? kindOf({ execution, params }) : first;
        const format = rowFormat(kind, parameters.list('fields'));
        const { reset, more, upserted, removed, skipped } = await changes(
          execution,
          kind,
          listArguments(kind, params.namespace, parameters),
        );
        const rows = await toRows(execution, format, upserted);
        const text = await messageText(execution, {
          reset,
          more,
          upserted: rows,
          removed,
          skipped,
          staleSince: reads.staleSince,
        });
        return { text, reads, last: false, rows: rows.map(stringifyJson) };
      } catch (error) {
        const failure = presentable(error, execution.log);
        // Memory is short for this caller only, or only for now. The subscribers wait and try again.
        if (execution.account.exceeded?.status === 429) reads.undecided = true;
        return {
          text: JSON.stringify(toProblem(failure)),
          reads,
          failure,
          last: !['UNAVAILABLE', 'NOT_INSTALLED'].includes(failure.code),
        };
      } finally {
        execution.account.close();
      }
    },
  };
}
