import type { Index } from '../../model/indexes.ts';
import { compareKeys, type KubeObject, type ObjectKey } from '../../object.ts';
import { SortedList } from './sortedList.ts';

type Buckets<T extends KubeObject> = Map<string, SortedList<T>>;

/** Objects of one kind, sorted, with indexes that are built on first use and kept up from then on. */
export class Collection<T extends KubeObject = KubeObject> {
  readonly #objects: SortedList<T>;
  readonly #indexes = new Map<Index<never>, Buckets<T>>();

  constructor(objects: T[] = []) {
    this.#objects = new SortedList(objects.sort((a, b) => compareKeys(a.metadata, b.metadata)));
  }

  get size(): number {
    return this.#objects.size;
  }

  all(): readonly T[] {
    return this.#objects.snapshot();
  }

  get(key: ObjectKey): T | undefined {
    return this.#objects.get(key);
  }

  /** The object that sorts next to this key, which is the one most likely to resemble its owner. */
  neighbour(key: ObjectKey): T | undefined {
    return this.#objects.neighbour(key);
  }

  lookup(index: Index<T>, value: string): readonly T[] {
    return this.#buckets(index).get(value)?.snapshot() ?? [];
  }

  indexValues(index: Index<T>): string[] {
    return [...this.#buckets(index).keys()];
  }

  put(object: T): void {
    const previous = this.get(object.metadata);
    this.#objects.put(object);
    for (const [index, buckets] of this.#indexes as Map<Index<T>, Buckets<T>>) {
      const values = index(object);
      const left = previous ? index(previous).filter((value) => !values.includes(value)) : [];
      removeFrom(buckets, left, object);
      addTo(buckets, values, object);
    }
  }

  remove(key: ObjectKey): void {
    const previous = this.get(key);
    if (!previous) return;
    this.#objects.remove(key);
    for (const [index, buckets] of this.#indexes as Map<Index<T>, Buckets<T>>) {
      removeFrom(buckets, index(previous), previous);
    }
  }

  #buckets(index: Index<T>): Buckets<T> {
    let buckets = this.#indexes.get(index);
    if (!buckets) {
      buckets = new Map();
      for (const object of this.all()) addTo(buckets, index(object), object);
      this.#indexes.set(index, buckets);
    }
    return buckets;
  }
}

function addTo<T extends KubeObject>(buckets: Buckets<T>, values: readonly string[], object: T): void {
  for (const value of values) {
    const bucket = buckets.get(value);
    if (bucket) bucket.put(object);
    else buckets.set(value, new SortedList([object]));
  }
}

function removeFrom<T extends KubeObject>(buckets: Buckets<T>, values: readonly string[], object: T): void {
  for (const value of values) {
    const bucket = buckets.get(value);
    bucket?.remove(object.metadata);
    if (bucket?.size === 0) buckets.delete(value);
  }
}
