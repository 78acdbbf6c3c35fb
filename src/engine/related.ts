import type { Collection } from '../cluster/cache/collection.ts';
import type { Index } from '../model/indexes.ts';
import type { Column, ManyRelation } from '../model/kind.ts';
import { clusterOf, compareKeys, type KubeObject } from '../object.ts';
import type { Reader, Readers } from '../query/values.ts';
import type { Execution } from './execution.ts';
import type { Session } from './session.ts';

/** The far end of a relation. It is a list in the object's namespace, or in all for a cluster-scoped object. */
export async function relatedTo<T extends KubeObject>(
  session: Session,
  relation: ManyRelation,
  object: KubeObject,
  live = false,
): Promise<readonly T[]> {
  const { namespace } = object.metadata;
  const objects = await session.view(session.execution.model.get(relation.target), { verb: 'list', namespace, live });
  return follow(relation, object, objects) as readonly T[];
}

export function follow(relation: ManyRelation, object: KubeObject, objects: Collection): readonly KubeObject[] {
  const { namespace } = object.metadata;
  const buckets = relation.values(object).map((value) => objects.lookup(relation.index as Index, value));
  const found =
    buckets.length === 1 ? (buckets[0] ?? []) : buckets.flat().sort((a, b) => compareKeys(a.metadata, b.metadata));
  // Anyone can write an owner's uid into an object in a namespace of their own.
  return namespace === undefined ? found : found.filter(({ metadata }) => metadata.namespace === namespace);
}

/** Makes columns ready to be read on these objects, which for some means the right to list another kind. */
export async function prepareColumns(
  session: Session,
  columns: readonly Column[],
  objects: readonly KubeObject[],
): Promise<Readers> {
  const views = new Map<ManyRelation, (namespace: string | undefined) => Collection | undefined>();
  for (const { from } of columns) {
    if (from && !views.has(from)) views.set(from, await viewsOf(session, from, objects));
  }
  return (column): Reader => {
    const { from } = column;
    if (!from) return (object) => column.value(object, []) ?? null;
    return (object) => {
      const view = views.get(from)?.(object.metadata.namespace);
      if (!view) throw new Error(`The column ${column.name} was not prepared.`);
      return column.value(object, follow(from, object, view)) ?? null;
    };
  };
}

async function viewsOf(
  session: Session,
  relation: ManyRelation,
  objects: readonly KubeObject[],
): Promise<(namespace: string | undefined) => Collection | undefined> {
  const kind = session.execution.model.get(relation.target);
  const namespaces = [...new Set(objects.map(({ metadata }) => metadata.namespace))];
  if (namespaces.length > 1 && (await session.may('list', kind))) {
    const all = await session.view(kind, { verb: 'list' });
    return () => all;
  }
  const views = namespaces.map(
    async (namespace) => [namespace, await session.view(kind, { verb: 'list', namespace })] as const,
  );
  const byNamespace = new Map(await Promise.all(views));
  return (namespace) => byNamespace.get(namespace);
}

/** Reads each object with the readers of its own cluster. */
export function readersAcross(byCluster: ReadonlyMap<string, Readers>): Readers {
  return (column) => {
    const readers = new Map([...byCluster].map(([cluster, prepared]) => [cluster, prepared(column)]));
    return (object) => readers.get(clusterOf(object))?.(object) ?? null;
  };
}

/** Makes one column ready to be read on objects of any clusters. */
export async function readColumn(
  execution: Execution,
  column: Column,
  objects: readonly KubeObject[],
): Promise<Reader> {
  if (!column.from) return (object) => column.value(object, []) ?? null;
  const prepared = [...new Set(objects.map(clusterOf))].map(async (cluster) => {
    const session = execution.session(cluster);
    const own = objects.filter((object) => clusterOf(object) === cluster);
    const readers = await prepareColumns(session, [column], own).catch((error) =>
      Promise.reject(session.located(error)),
    );
    return [cluster, readers] as const;
  });
  return readersAcross(new Map(await Promise.all(prepared)))(column);
}
