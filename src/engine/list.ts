import type { Collection } from '../cluster/cache/collection.ts';
import { checkName } from '../cluster/connection/paths.ts';
import { badArgument } from '../errors.ts';
import { byNamespace } from '../model/indexes.ts';
import type { Column, Kind, ManyRelation } from '../model/kind.ts';
import { compareKeys, type KubeObject, type ObjectKey } from '../object.ts';
import { weigh } from '../query/budget.ts';
import { type Group, groupBy, sum } from '../query/groups.ts';
import { Listing } from '../query/listing.ts';
import { type ListArguments, type ListQuery, parseListQuery } from '../query/listQuery.ts';
import { follow, prepareColumns, readColumn } from './related.ts';
import type { Session } from './session.ts';

/** Narrows a list to part of its kind. */
export interface ListScope {
  /** To the far end of a relation. */
  from?: { relation: ManyRelation; object: KubeObject };
  /** For a watch, which follows the kind's changes itself: to the objects that changed, or to all. */
  watched?: readonly ObjectKey[] | 'all';
}

const COMPILE_COST = 16;

/** Lists as the caller. Whatever is counted, grouped or paged later comes from what the caller may read. */
export async function listObjects(
  session: Session,
  kind: Kind,
  args: ListArguments,
  scope: ListScope = {},
): Promise<Listing> {
  // A relation's arguments are compiled again for each object that it starts from.
  const cost = weigh(args) * COMPILE_COST;
  session.budget.spend(cost);
  await session.pacer.turnFor(cost);
  const query = compiled(session, kind, args);
  const keys = scope.watched && [];
  const home = scope.from?.object.metadata.namespace;
  const asked = home === undefined ? query.namespaces : (query.namespaces?.filter((each) => each === home) ?? [home]);
  const namespaces =
    args.onlyPermitted && kind.namespaced ? await permitted(session, kind, query.name, asked, keys) : asked;

  const { live, labelSelector } = args;
  const parts = (namespaces ?? [undefined]).map(async (namespace) => {
    const objects = await session.view(kind, { verb: 'list', namespace, name: query.name, live, labelSelector, keys });
    return select(objects, namespace, query.name, scope);
  });
  const found = await Promise.all(parts);
  const candidates = found.length === 1 ? (found[0] ?? []) : found.flat();
  if (found.length > 1) session.budget.scan(candidates.length);
  if (query.filterSize > 0 || query.order.length > 0) await session.pacer.turnFor(candidates.length);
  return new Listing(candidates, query, await prepareColumns(session, query.columns, candidates), session.budget);
}

export async function groupObjects(session: Session, objects: readonly KubeObject[], column: Column): Promise<Group[]> {
  session.budget.scan(objects.length * 2);
  await session.pacer.turnFor(objects.length);
  return groupBy(objects, await readColumn(session, column, objects));
}

export async function sumObjects(session: Session, objects: readonly KubeObject[], column: Column): Promise<number> {
  session.budget.scan(objects.length * 4);
  await session.pacer.turnFor(objects.length);
  return sum(objects, await readColumn(session, column, objects));
}

function compiled(session: Session, kind: Kind, args: ListArguments): ListQuery {
  const query = parseListQuery(kind, args, session.backend.limits);
  if (query.namespaces && !kind.namespaced) throw badArgument('namespace', `${kind.resource} are not in namespaces`);
  for (const namespace of query.namespaces ?? []) checkName('namespace', namespace);
  return query;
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
