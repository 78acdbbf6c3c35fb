import type { Collection } from '../cluster/cache/collection.ts';
import { checkName } from '../cluster/connection/paths.ts';
import { badArgument, quote } from '../errors.ts';
import { byNamespace } from '../model/indexes.ts';
import type { Column, Kind, ManyRelation } from '../model/kind.ts';
import { type ClusterKey, clusterOf, compareKeys, compareObjects, type KubeObject } from '../object.ts';
import { weigh } from '../query/budget.ts';
import { matchesCluster } from '../query/clusterScope.ts';
import { type Group, groupBy, sum } from '../query/groups.ts';
import { Listing } from '../query/listing.ts';
import { type ListArguments, type ListQuery, parseListQuery } from '../query/listQuery.ts';
import type { Readers } from '../query/values.ts';
import type { Execution } from './execution.ts';
import { fanOut } from './fanOut.ts';
import { follow, prepareColumns, readColumn, readersAcross } from './related.ts';
import type { Session } from './session.ts';

/** Narrows a list to part of its kind. */
export interface ListScope {
  /** To the far end of a relation. */
  from?: { relation: ManyRelation; object: KubeObject };
  /** For a watch, which follows the kind's changes itself: to the objects that changed, or to all. */
  watched?: ClusterKey[] | 'all';
}

const COMPILE_COST = 16;

/** One cluster's share of a list. */
interface Part {
  cluster: string;
  candidates: readonly KubeObject[];
  readers: Readers;
}

/** Lists as the caller. Whatever is counted, grouped or paged later comes from what the caller may read. */
export async function listObjects(
  execution: Execution,
  kind: Kind,
  args: ListArguments,
  scope: ListScope = {},
): Promise<Listing> {
  const { budget, pacer } = execution;
  // A relation's arguments are compiled again for each object that it starts from.
  const cost = weigh(args) * COMPILE_COST;
  budget.spend(cost);
  await pacer.turnFor(cost);
  const clusters = scope.from ? [clusterOf(scope.from.object)] : args.clusters;
  const query = compiled(execution, kind, { ...args, clusters });
  const { parts, skipped } = await fanOut(execution, kind, { clusters, partial: args.partial }, (session) =>
    partOf(session, kind, args, query, scope),
  );
  const origin = { skipped, namesClusters: execution.inFleet };
  const [only] = parts;
  if (only && parts.length === 1) return new Listing(only.candidates, query, only.readers, budget, origin);
  const candidates = parts.flatMap((part) => part.candidates);
  budget.scan(candidates.length);
  const readers = readersAcross(new Map(parts.map((part) => [part.cluster, part.readers])));
  return new Listing(candidates.sort(compareObjects), query, readers, budget, origin);
}

async function partOf(
  session: Session,
  kind: Kind,
  args: ListArguments,
  query: ListQuery,
  scope: ListScope,
): Promise<Part> {
  const { cluster, execution } = session;
  const keys = scope.watched && [];
  const own = scope.from?.object.metadata.namespace;
  const asked = own === undefined ? query.namespaces : (query.namespaces?.filter((each) => each === own) ?? [own]);
  const namespaces =
    args.onlyPermitted && kind.namespaced ? await permitted(session, kind, query.name, asked, keys) : asked;

  const { live, labelSelector } = args;
  const here = Array.isArray(scope.watched)
    ? { watched: scope.watched.filter((key) => key.cluster === cluster) }
    : scope;
  const found = await Promise.all(
    (namespaces ?? [undefined]).map(async (namespace) => {
      const objects = await session.view(kind, {
        verb: 'list',
        namespace,
        name: query.name,
        live,
        labelSelector,
        keys,
      });
      return select(objects, namespace, query.name, here);
    }),
  );
  const candidates = found.length === 1 ? (found[0] ?? []) : found.flat();
  if (found.length > 1) execution.budget.scan(candidates.length);
  if (query.filterSize > 0 || query.order.length > 0) await execution.pacer.turnFor(candidates.length);
  return { cluster, candidates, readers: await prepareColumns(session, query.columns, candidates) };
}

export async function groupObjects(
  execution: Execution,
  objects: readonly KubeObject[],
  column: Column,
): Promise<Group[]> {
  execution.budget.scan(objects.length * 2);
  await execution.pacer.turnFor(objects.length);
  return groupBy(objects, await readColumn(execution, column, objects));
}

export async function sumObjects(
  execution: Execution,
  objects: readonly KubeObject[],
  column: Column,
): Promise<number> {
  execution.budget.scan(objects.length * 4);
  await execution.pacer.turnFor(objects.length);
  return sum(objects, await readColumn(execution, column, objects));
}

function compiled({ limits, home }: Execution, kind: Kind, args: ListArguments): ListQuery {
  const query = parseListQuery(kind, args, limits);
  if (query.namespaces && !kind.namespaced) throw badArgument('namespace', `${kind.resource} are not in namespaces`);
  for (const namespace of query.namespaces ?? []) checkName('namespace', namespace);
  const { after } = query;
  if (!after) return query;
  // A cursor that names no cluster was given out for the request's home.
  const cluster = after.cluster || home;
  if (!(args.clusters ?? [home]).some((entry) => matchesCluster(entry, cluster)))
    throw badArgument('after', `is a cursor of the cluster ${quote(cluster)}, which this list does not cover`);
  return { ...query, after: { ...after, cluster } };
}

/** Takes from a view no more than its check allowed: the namespace, and the name if there was one. */
function select(
  objects: Collection,
  namespace: string | undefined,
  name: string | undefined,
  { from, watched }: ListScope,
): readonly KubeObject[] {
  let found: readonly KubeObject[];
  if (from) found = follow(from.relation, from.object, objects);
  else if (watched && watched !== 'all') found = watched.toSorted(compareKeys).flatMap((key) => objects.get(key) ?? []);
  else {
    found = namespace === undefined ? objects.all() : objects.lookup(byNamespace, namespace);
    if (name === undefined) return found;
  }
  if (namespace === undefined && name === undefined) return found;
  return found.filter(
    ({ metadata }) =>
      metadata.namespace === (namespace ?? metadata.namespace) && metadata.name === (name ?? metadata.name),
  );
}

/** Those of the namespaces that the caller may list; undefined when that is all of the cluster's. */
async function permitted(
  session: Session,
  kind: Kind,
  name: string | undefined,
  asked: string[] | undefined,
  keys: readonly string[] | undefined,
): Promise<string[] | undefined> {
  if (await session.may('list', kind, { name })) return asked;
  const namespaces = asked ?? (await session.namespacesOf(kind, keys));
  const allowed = await Promise.all(namespaces.map((namespace) => session.may('list', kind, { namespace, name })));
  return namespaces.filter((_, index) => allowed[index]);
}
