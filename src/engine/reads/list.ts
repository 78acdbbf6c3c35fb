import { badArgument, quote } from '../../base/errors.ts';
import { checkName } from '../../cluster/connection/paths.ts';
import { weigh } from '../../encoding/weigh.ts';
import { managedFieldsNotCached } from '../../kube/managedFields.ts';
import { clusterOf } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { matchesCluster } from '../../query/clusterScope.ts';
import { Listing } from '../../query/listing.ts';
import { isOfManagedFields, type ListArguments, type ListQuery, parseListQuery } from '../../query/listQuery.ts';
import type { ChangeTest } from '../../query/views/changeTests.ts';
import { Memos } from '../../query/views/memo.ts';
import type { MemoPolicy } from '../../query/views/view.ts';
import type { Execution } from '../execution.ts';
import { fanOut } from './fanOut.ts';
import { listedKinds } from './listedKinds.ts';
import { type ListScope, ListSource } from './listSource.ts';

const COMPILE_COST = 16;

/** One for the process, because what it bounds is the process's heap. */
export const MEMOS = new Memos();

/** Lists as the caller. Whatever is counted, grouped or paged later comes from what the caller may read. */
export async function listObjects(
  execution: Execution,
  kind: Kind,
  args: ListArguments,
  scope: ListScope = {},
): Promise<Listing> {
  const { account } = execution;
  // A relation's arguments are compiled again for each object that it starts from.
  const cost = weigh(args) * COMPILE_COST;
  account.spend(cost);
  await account.turn(cost);
  const clusters = scope.from ? [clusterOf(scope.from.object)] : args.clusters;
  const listed = listedKinds(execution, kind, args);
  // A field selector is compiled for each kind.
  if (args.fieldSelector)
    account.spend(weigh(args.fieldSelector) * COMPILE_COST * Math.max(0, listed.kinds.length - 1));
  const query = compiled(execution, kind, listed.kinds, args, clusters);
  if (!args.live && query.readsManagedFields) throw managedFieldsNotCached();
  const { parts, skipped } = await fanOut(execution, listed, { clusters, partial: args.partial }, (session, each) =>
    new ListSource(session, { kind: each, args, query, scope }).read(),
  );
  return new Listing(parts, query, {
    account,
    skipped,
    memoPolicy: memoPolicyFor(kind, query),
    prepare: (source, column, namespaces) => source.prepare(column, namespaces),
    checkTotals(columns) {
      if (!args.live && columns.some(isOfManagedFields)) throw managedFieldsNotCached();
    },
    dependsOn(test: ChangeTest) {
      for (const part of parts) part.dependOn(test);
    },
  });
}

function compiled(
  { limits, home }: Execution,
  kind: Kind,
  members: readonly Kind[],
  args: ListArguments,
  clusters: ListArguments['clusters'],
): ListQuery {
  const query = parseListQuery(kind, args, limits, members);
  if (query.namespaces && !kind.namespaced) throw badArgument('namespace', `${kind.resource} are not in namespaces`);
  for (const namespace of query.namespaces ?? []) checkName('namespace', namespace);
  for (const argument of ['after', 'before'] as const) {
    const position = query[argument];
    if (!position) continue;
    // A cursor that names no cluster was given out for the request's home.
    position.cluster ||= home;
    const { cluster } = position;
    if (!(clusters ?? [home]).some((entry) => matchesCluster(entry, cluster)))
      throw badArgument(argument, `is a cursor of the cluster ${quote(cluster)}, which this list does not cover`);
  }
  return query;
}

/** A reload of the schema makes new kinds, whose columns may mean something else under the same names. */
const kindKeys = new WeakMap<Kind, string>();
let kindsSeen = 0;

function memoPolicyFor(kind: Kind, { filter, filterKey }: ListQuery): MemoPolicy {
  const kindKey = kindKeys.get(kind) ?? String(++kindsSeen);
  kindKeys.set(kind, kindKey);
  return { memos: MEMOS, kindKey, keepsFilter: !filter || MEMOS.isRepeated(`${kindKey} ${filterKey}`) };
}
