import { atOnce, overdue, run, type Work } from '../../base/scheduler.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import { EMPTY_TREE, leavesOf, type Tree, treeOf, withObject, withoutObject } from '../../query/objectTree.ts';

/** One index of a collection: for each value, the objects that are filed under it. */
export class Buckets {
  /** Undefined once the index is built. */
  built: Promise<void> | undefined;
  readonly #index: Index;
  readonly #trees = new Map<string, Tree>();
  readonly #building: Work<void>;
  /** The changes that have come since the build began; undefined once it has applied them. */
  #backlog: [KubeObject | undefined, KubeObject | undefined][] | undefined = [];

  constructor(index: Index, objects: Tree) {
    this.#index = index;
    this.#building = this.#build(objects);
    this.built = run(this.#building) ?? undefined;
  }

  get(value: string): Tree | undefined {
    if (this.#backlog) atOnce(this.#building);
    return this.#trees.get(value);
  }

  values(): string[] {
    if (this.#backlog) atOnce(this.#building);
    return [...this.#trees.keys()];
  }

  update(before: KubeObject | undefined, after: KubeObject | undefined): void {
    if (this.#backlog) this.#backlog.push([before, after]);
    else this.#apply(before, after);
  }

  *#build(objects: Tree): Work<void> {
    const filed = new Map<string, KubeObject[]>();
    for (const leaf of leavesOf(objects)) {
      for (const object of leaf.objects) {
        for (const value of indexValuesOf(this.#index, object)) {
          const bucket = filed.get(value);
          if (!bucket) filed.set(value, [object]);
          else if (bucket.at(-1) !== object) bucket.push(object);
        }
      }
      if (overdue()) yield;
    }
    for (const [value, bucket] of filed) {
      this.#trees.set(value, treeOf(bucket));
      if (overdue()) yield;
    }
    for (const [before, after] of this.#backlog ?? []) {
      this.#apply(before, after);
      if (overdue()) yield;
    }
    this.#backlog = undefined;
    this.built = undefined;
  }

  #apply(before: KubeObject | undefined, after: KubeObject | undefined): void {
    const values = new Set(indexValuesOf(this.#index, after));
    for (const value of indexValuesOf(this.#index, before)) {
      if (values.has(value)) continue;
      const rest = withoutObject(this.#trees.get(value) ?? EMPTY_TREE, (before as KubeObject).metadata);
      if (rest.size > 0) this.#trees.set(value, rest);
      else this.#trees.delete(value);
    }
    for (const value of values)
      this.#trees.set(value, withObject<KubeObject>(this.#trees.get(value) ?? EMPTY_TREE, after as KubeObject));
  }
}

/** An object that an index cannot read is filed under nothing. Its error would otherwise stop the kind's watch. */
export function indexValuesOf(index: Index, object: KubeObject | undefined): readonly string[] {
  try {
    return object ? index(object) : [];
  } catch {
    return [];
  }
}
