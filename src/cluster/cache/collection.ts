import { compareKeys, type KubeObject, type ObjectKey } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import {
  EMPTY_TREE,
  find,
  firstFrom,
  objectsOf,
  type Tree,
  treeOf,
  withObject,
  withoutObject,
} from '../../query/objectTree.ts';
import { Buckets } from './buckets.ts';
import type { Store } from './store.ts';

let versions = 0;

/** Objects of one kind, sorted, with indexes that are built on first use and kept up from then on. */
export class Collection<T extends KubeObject = KubeObject> {
  readonly id = ++versions;
  /** Another number after every change, and in every other collection. */
  version = ++versions;
  /** Undefined for what was read live. */
  store: Store<T> | undefined;
  #tree: Tree<T>;
  readonly #indexes = new Map<Index<never>, Buckets>();

  constructor(objects: readonly T[] = []) {
    this.#tree = treeOf(objects.toSorted((a, b) => compareKeys(a.metadata, b.metadata)));
  }

  /** The objects as they are now. Later changes do not affect it. */
  get tree(): Tree<T> {
    return this.#tree;
  }

  get size(): number {
    return this.#tree.size;
  }

  /** Copies the whole kind. A request reads `tree` instead. */
  all(): readonly T[] {
    return objectsOf(this.#tree);
  }

  get(key: ObjectKey): T | undefined {
    return find(this.#tree, key);
  }

  /** The object with this key or else one next to it, which is the most likely to resemble a new object of that name. */
  neighbour(key: ObjectKey): T | undefined {
    return firstFrom(this.#tree, ({ metadata }) => compareKeys(metadata, key) >= 0) ?? this.#tree.last;
  }

  /** Builds an index in slices. Await it before the first lookup in a large kind, which would build it in one go. */
  prepare(index: Index<T>): Promise<void> | undefined {
    return this.#buckets(index).built;
  }

  /** The objects that an index files under a value. */
  bucket(index: Index<T>, value: string): Tree<T> {
    return (this.#buckets(index).get(value) as Tree<T> | undefined) ?? EMPTY_TREE;
  }

  lookup(index: Index<T>, value: string): readonly T[] {
    return objectsOf(this.bucket(index, value));
  }

  indexValues(index: Index<T>): string[] {
    return this.#buckets(index).values();
  }

  /** An empty collection that keeps up the same indexes, for a new list to be put into. */
  successor(): Collection<T> {
    const next = new Collection<T>();
    for (const index of this.#indexes.keys()) next.#buckets(index as Index<T>);
    return next;
  }

  put(object: T): void {
    const previous = this.#indexes.size > 0 ? this.get(object.metadata) : undefined;
    this.#tree = withObject(this.#tree, object);
    this.version = ++versions;
    for (const buckets of this.#indexes.values()) buckets.update(previous, object);
  }

  remove(key: ObjectKey): void {
    const previous = this.get(key);
    if (!previous) return;
    this.#tree = withoutObject(this.#tree, key);
    this.version = ++versions;
    for (const buckets of this.#indexes.values()) buckets.update(previous, undefined);
  }

  #buckets(index: Index<T>): Buckets {
    let buckets = this.#indexes.get(index);
    if (!buckets) {
      buckets = new Buckets(index as Index, this.#tree);
      this.#indexes.set(index, buckets);
    }
    return buckets;
  }
}
