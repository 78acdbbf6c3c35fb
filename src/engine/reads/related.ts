/** Follows relations, through indexes and under the caller's rights. A relation stays in its object's cluster. */

import type { Account } from '../../base/account.ts';
import type { MaybePromise } from '../../base/scheduler.ts';
import { indexValuesOf } from '../../cluster/cache/buckets.ts';
import type { Collection } from '../../cluster/cache/collection.ts';
import type { Store } from '../../cluster/cache/store.ts';
import { clusterOf, compareKeys, type KubeObject, type ResourceRef } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import { type Column, isSampled, type ManyRelation } from '../../model/kind.ts';
import { EMPTY_TREE, find, firstFrom, objectsOf, type Tree, treeOf } from '../../query/objectTree.ts';
import type { Reader } from '../../query/values.ts';
import { computeColumn, type Related, type RelatedVersion } from '../../query/views/cells.ts';
import type { Execution } from '../execution.ts';
import type { Session } from '../session.ts';
import { type Samples, samplesOf } from './sampler.ts';

/** Objects to list. `cached` says that the tree is the cache's own, and not one that was made for this request. */
export interface Found {
  tree: Tree;
  cached: boolean;
}

/** In comparisons, for each object that has to be merged or looked up in another bucket. */
const MERGE_COST = 8;

/** The far end of a relation. It is a list in the object's namespace, or in all for a cluster-scoped object. */
export async function relatedTo<T extends KubeObject>(
  session: Session,
  relation: ManyRelation,
  object: KubeObject,
  live = false,
): Promise<readonly T[]> {
  const { namespace } = object.metadata;
  const objects = await session.reader.viewOnTheWay(relation.target as ResourceRef, { namespace, live, keys: [] });
  const values = await valuesOf(session, relation, object, live);
  await objects.prepare(relation.index as Index);
  return objectsOf(follow(session, relation, values, objects, namespace).tree) as readonly T[];
}

/** The index values that lead from an object to the far end. */
export async function valuesOf(
  session: Session,
  relation: ManyRelation,
  object: KubeObject,
  live: boolean,
): Promise<readonly string[]> {
  if (!relation.via) return relation.values(object);
  return (await relatedTo(session, relation.via, object, live)).flatMap((each) => relation.values(each));
}

/** Looks the values up in a view whose index is prepared, and records that the answer depends on those buckets. */
export function follow(
  session: Session,
  relation: ManyRelation,
  values: readonly string[],
  objects: Collection,
  namespace: string | undefined,
): Found {
  const { index } = relation;
  const namespaces = namespace === undefined ? undefined : [namespace];
  const buckets = bucketsOf(relation, values, objects);
  // An object that is in every bucket is in the smallest.
  const size = (value: string): number => objects.bucket(index as Index, value).size;
  const telling = relation.every ? values.toSorted((a, b) => size(a) - size(b)).slice(0, 1) : values;
  session.reader.dependOn(objects, { namespaces, index, values: telling });
  const tree = combined(relation, buckets, namespace, session.execution.account);
  return { tree, cached: objects.store !== undefined && (tree.size === 0 || buckets.includes(tree)) };
}

function bucketsOf({ index }: ManyRelation, values: readonly string[], objects: Collection): Tree[] {
  return values.map((value) => objects.bucket(index as Index, value));
}

/** Most relations lead to one bucket, which is then given as it is. Any other work is charged. */
function combined(
  { every }: ManyRelation,
  buckets: readonly Tree[],
  namespace: string | undefined,
  account: Account,
): Tree {
  const [first = EMPTY_TREE, ...others] = every
    ? buckets.toSorted((a, b) => a.size - b.size)
    : buckets.filter(({ size }) => size > 0);
  // Anyone can write an owner's uid into an object in a namespace of their own.
  const isInside = (object: KubeObject | undefined): boolean =>
    namespace === undefined || object?.metadata.namespace === namespace;
  if (first.size === 0) return EMPTY_TREE;
  if (others.length === 0 && isInside(first.last) && isInside(firstFrom(first, () => true))) return first;

  if (every) {
    account.scan(MERGE_COST * first.size * buckets.length);
    const inAll = ({ metadata }: KubeObject): boolean => others.every((other) => find(other, metadata));
    return treeOf(objectsOf(first).filter((object) => isInside(object) && inAll(object)));
  }
  account.scan(MERGE_COST * others.reduce((total, { size }) => total + size, first.size));
  const distinct = new Set([first, ...others].flatMap((tree) => objectsOf(tree)).filter(isInside));
  return treeOf([...distinct].sort((a, b) => compareKeys(a.metadata, b.metadata)));
}

/** The other kinds that one cluster's columns are computed from, as far as the caller may list them. */
export class RelatedViews implements Related {
  readonly #session: Session;
  /** For each relation, the view for objects in each namespace. That for `undefined` serves them all. */
  #views: Map<ManyRelation, Map<string | undefined, Collection | Samples>> | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /**
   * Checks the right to list the relation's kind for objects in these namespaces. With `several`, the right in the
   * whole cluster is tried first. With `keys`, the caller of this method records what the answer depends on.
   */
  async prepare(
    relation: ManyRelation,
    namespaces: () => MaybePromise<readonly (string | undefined)[]>,
    { several, keys }: { several: boolean; keys?: [] },
  ): Promise<void> {
    const session = this.#session;
    const target = targetOf(session, relation, keys);
    this.#views ??= new Map();
    const views = this.#views.get(relation) ?? new Map<string | undefined, Collection | Samples>();
    this.#views.set(relation, views);
    try {
      const needed = several && (await target.mayReadAll()) ? [undefined] : await namespaces();
      await Promise.all(needed.map(async (namespace) => views.set(namespace, await target.read(namespace))));
    } catch (error) {
      throw session.located(error);
    }
  }

  versionOf(relation: ManyRelation): RelatedVersion {
    const id = this.#collectionsOf(relation)
      .map(({ version }) => version)
      .join();
    const store = this.#storeOf(relation);
    return { id, cached: store && { collection: store.objects.id, revision: store.revision } };
  }

  changedSince(relation: ManyRelation, { cached }: RelatedVersion): readonly string[] | undefined {
    const store = this.#storeOf(relation);
    if (!store || store.objects.id !== cached?.collection) return undefined;
    return store
      .eventsSince(cached.revision)
      ?.flatMap((event) => ('object' in event ? [event.before, event.after] : []))
      .flatMap((object) => indexValuesOf(relation.index as Index, object));
  }

  isUnknown(relation: ManyRelation): boolean {
    return [...(this.#views?.get(relation)?.values() ?? [])].some((view) => 'whyUnknown' in view);
  }

  stampOf(relation: ManyRelation, object: KubeObject): number | string {
    if (isSampled(relation)) return '';
    const buckets = bucketsOf(relation, relation.values(object), this.viewFor(relation, object));
    return buckets.length === 1 ? (buckets[0] as Tree).version : buckets.map(({ version }) => version).join();
  }

  objectsOf(relation: ManyRelation, object: KubeObject): readonly KubeObject[] {
    if (isSampled(relation)) return samplesOf(relation, this.viewFor<Samples>(relation, object), object);
    const buckets = bucketsOf(relation, relation.values(object), this.viewFor(relation, object));
    return objectsOf(combined(relation, buckets, object.metadata.namespace, this.#session.execution.account));
  }

  /** A sampled relation has Samples, and any other a Collection. */
  viewFor<View extends Collection | Samples = Collection>(relation: ManyRelation, { metadata }: KubeObject): View {
    const views = this.#views?.get(relation);
    const view = views?.get(undefined) ?? views?.get(metadata.namespace);
    if (!view) throw new Error(`The relation ${relation.name} was not prepared.`);
    return view as View;
  }

  #collectionsOf(relation: ManyRelation): Collection[] {
    return [...new Set(this.#views?.get(relation)?.values())] as Collection[];
  }

  /** Undefined unless all the objects are what a store holds now. A new list or a failure replaces its collection. */
  #storeOf(relation: ManyRelation): Store | undefined {
    const [only, ...others] = this.#collectionsOf(relation);
    return others.length === 0 && only?.store?.objects === only ? only?.store : undefined;
  }
}

/** How the far end of a column's relation is read, for one namespace or for all. */
function targetOf(
  session: Session,
  relation: ManyRelation,
  keys: [] | undefined,
): { mayReadAll(): Promise<boolean>; read(namespace: string | undefined): Promise<Collection | Samples> } {
  if (isSampled(relation)) {
    const { sampler } = session;
    return { mayReadAll: () => sampler.mayRead(relation), read: (namespace) => sampler.read(relation, namespace) };
  }
  const kind = session.execution.model.get(relation.target);
  return {
    mayReadAll: () => session.access.may('list', kind),
    async read(namespace) {
      const objects = await session.reader.view(kind, { verb: 'list', namespace, keys });
      await objects.prepare(relation.index as Index);
      return objects;
    },
  };
}

/** Makes one column ready to be read on these objects, of any clusters. It may need the right to list another kind. */
export async function readColumn(
  execution: Execution,
  column: Column,
  objects: readonly KubeObject[],
): Promise<Reader> {
  const { from } = column;
  if (!from) return (object) => computeColumn(column, object, [], execution.account);
  const prepared = [...new Set(objects.map(clusterOf))].map(async (cluster) => {
    const views = new RelatedViews(execution.session(cluster));
    const own = objects.filter((object) => clusterOf(object) === cluster);
    const namespaces = [...new Set(own.map(({ metadata }) => metadata.namespace))];
    await views.prepare(from, () => namespaces, { several: namespaces.length > 1, keys: [] });
    return [cluster, views] as const;
  });
  const byCluster = new Map(await Promise.all(prepared));
  return (object) => {
    const views = byCluster.get(clusterOf(object));
    if (!views) return null;
    if (isSampled(from)) return computeColumn(column, object, views.objectsOf(from, object), execution.account);
    const view = views.viewFor(from, object);
    const { tree } = follow(execution.sessionOf(object), from, from.values(object), view, object.metadata.namespace);
    return computeColumn(column, object, objectsOf(tree), execution.account);
  };
}
