import type { MaybePromise } from '../../base/scheduler.ts';
import type { Collection } from '../../cluster/cache/collection.ts';
import { type ClusterKey, compareKeys, type KubeObject, keyOf } from '../../kube/object.ts';
import { byNamespace, hashBucket, type Index } from '../../model/indexes.ts';
import type { Column, Kind, ManyRelation } from '../../model/kind.ts';
import type { ListArguments, ListQuery } from '../../query/listQuery.ts';
import { namespacesIn, objectsOf, type Tree, treeOf } from '../../query/objectTree.ts';
import { affectsMatches, type ChangeTest } from '../../query/views/changeTests.ts';
import type { Source } from '../../query/views/view.ts';
import type { Dependencies } from '../freshness/dependencies.ts';
import type { Interest } from '../freshness/storeRead.ts';
import type { Session } from '../session.ts';
import { type Found, follow, RelatedViews, valuesOf } from './related.ts';

/** Narrows a list to part of its kind. */
export interface ListScope {
  /** To the far end of a relation. */
  from?: { relation: ManyRelation; object: KubeObject };
  /** For a watch, which follows its objects one by one. They go into `dependencies`, and not into the read log. */
  watch?: { only: readonly ClusterKey[] | undefined; dependencies: Dependencies };
}

export interface ListRequest {
  kind: Kind;
  args: ListArguments;
  query: ListQuery;
  scope: ListScope;
}

/** In comparisons. */
const LOOKUP_COST = 32;

/** Finds a name in any namespace. */
const byNameHash: Index = ({ metadata }) => [hashBucket(metadata.name)];

/** One cluster's share of a list, for one kind: the objects that the caller may read there, before any filter. */
export class ListSource implements Source {
  readonly cluster: string;
  readonly resource: string | undefined;
  readonly trees: Tree[] = [];
  readonly related: RelatedViews;
  cached = true;
  readonly #session: Session;
  readonly #request: ListRequest;
  /** Undefined for all. */
  #namespaces: string[] | undefined;
  /** The views whose objects the list depends on. A relation or a name has recorded fewer objects already. */
  readonly #views = new Set<Collection>();

  constructor(session: Session, request: ListRequest) {
    this.cluster = session.cluster;
    this.resource = request.query.anyKind && request.kind.resource;
    this.related = new RelatedViews(session);
    this.#session = session;
    this.#request = request;
  }

  async read(): Promise<this> {
    const session = this.#session;
    const { kind, args, query, scope } = this.#request;
    const { from, watch } = scope;
    const own = from?.object.metadata.namespace;
    const asked = own === undefined ? query.namespaces : (query.namespaces?.filter((each) => each === own) ?? [own]);
    this.#namespaces = args.onlyPermitted && (kind.namespaced || query.anyKind) ? await this.#permitted(asked) : asked;

    const namespaces = this.#namespaces ?? [undefined];
    const { live, labelSelector } = args;
    const views = await Promise.all(
      namespaces.map((namespace) =>
        session.reader.view(kind, { verb: 'list', namespace, name: query.name, live, labelSelector, keys: [] }),
      ),
    );
    const values = from && views.length > 0 ? await valuesOf(session, from.relation, from.object, Boolean(live)) : [];
    const index = this.#index();
    if (index) for (const objects of new Set(views)) await objects.prepare(index);

    // Nothing is awaited in this loop, so the trees of all the namespaces are of one moment.
    for (const [at, namespace] of namespaces.entries()) {
      const { tree, cached } = this.#select(views[at] as Collection, namespace, values);
      if (tree.size === 0) continue;
      this.trees.push(tree);
      this.cached &&= cached;
    }
    if (watch) this.#dependOn(this.#interestOf(affectsMatches(query.filter)), watch.dependencies);

    const relations = new Map(query.columns.map((column) => [column.from, column]));
    for (const [relation, column] of relations)
      if (relation) await this.prepare(column, () => this.trees.flatMap(namespacesIn));
    return this;
  }

  /** Readies a column from another kind, for the objects in these namespaces. */
  async prepare({ from }: Column, namespaces: () => MaybePromise<readonly (string | undefined)[]>): Promise<void> {
    if (!from) return;
    const several = this.#request.kind.namespaced && this.#namespaces?.length !== 1 && this.trees.length > 0;
    await this.related.prepare(from, namespaces, { several });
  }

  /** Records that the answer changes when a listed object does so in a way that passes this test. */
  dependOn(test: ChangeTest): void {
    if (this.#request.scope.watch || this.#views.size === 0) return;
    this.#dependOn(this.#interestOf(test), this.#session.execution.reads.dependencies);
  }

  #dependOn(interest: Interest, dependencies: Dependencies): void {
    for (const { store } of this.#views) if (store) dependencies.add(store, interest);
  }

  #interestOf(test: ChangeTest): Interest {
    const { kind, query } = this.#request;
    const { name } = query;
    const namespaces = this.#namespaces;
    if (name === undefined) return { namespaces, test };
    if (kind.namespaced && !namespaces) return { index: byNameHash, values: [hashBucket(name)] };
    return { keys: (namespaces ?? [undefined]).map((namespace) => keyOf({ namespace, name })) };
  }

  /** The index that `#select` will use. */
  #index(): Index | undefined {
    const { kind, query, scope } = this.#request;
    if (scope.from) return scope.from.relation.index as Index;
    if (scope.watch?.only) return undefined;
    if (query.name === undefined) return this.#namespaces && byNamespace;
    return kind.namespaced && !this.#namespaces ? byNameHash : undefined;
  }

  /** Takes from a view no more than its check allowed: the namespace, and the name if there was one. */
  #select(objects: Collection, namespace: string | undefined, values: readonly string[]): Found {
    const { kind, query, scope } = this.#request;
    const { account } = this.#session.execution;
    const { name } = query;
    const named = (candidates: readonly KubeObject[]): Found => {
      account.scan(LOOKUP_COST + candidates.length * 2);
      const tree = treeOf(candidates.filter(({ metadata }) => name === undefined || metadata.name === name));
      return { tree, cached: false };
    };
    if (scope.from) {
      const found = follow(this.#session, scope.from.relation, values, objects, namespace);
      return name === undefined ? found : named(objectsOf(found.tree));
    }
    this.#views.add(objects);
    if (scope.watch?.only) {
      const keys = scope.watch.only.filter(
        (key) => key.cluster === this.cluster && (namespace === undefined || key.namespace === namespace),
      );
      // In a watch of several kinds, two keys can have one name.
      return named([...new Set(keys.sort(compareKeys).flatMap((key) => objects.get(key) ?? []))]);
    }
    if (name === undefined) {
      const tree = namespace === undefined ? objects.tree : objects.bucket(byNamespace, namespace);
      return { tree, cached: objects.store !== undefined };
    }
    if (kind.namespaced && namespace === undefined) return named(objects.lookup(byNameHash, hashBucket(name)));
    return named([objects.get({ namespace, name }) ?? []].flat());
  }

  /** Those of the namespaces that the caller may list; undefined for all. None leaves the kind out. */
  async #permitted(asked: string[] | undefined): Promise<string[] | undefined> {
    const session = this.#session;
    const { kind, query, scope } = this.#request;
    const { name } = query;
    if (await session.access.may('list', kind, { name })) return asked;
    if (!kind.namespaced) return [];
    if (!asked)
      return session.access.whereMayList(
        kind,
        await session.reader.namespacesOf(kind, scope.watch?.dependencies),
        name,
      );
    const allowed = await Promise.all(asked.map((namespace) => session.access.may('list', kind, { namespace, name })));
    return asked.filter((_, index) => allowed[index]);
  }
}
