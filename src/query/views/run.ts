import type { Work } from '../../base/scheduler.ts';
import { compareKeys, type KubeObject } from '../../kube/object.ts';
import type { Leaf, Tree } from '../objectTree.ts';
import { compareOrigins, type Order, type Position } from '../order.ts';
import type { Matches, View } from './view.ts';

const NO_MATCHES: Matches = { rows: [], keys: [] };

/**
 * The matches of a leaf, or in the default order of any node, each by its place among them. A run is at one leaf at a
 * time, and reads only there: `seek` comes first for a place that it is not at. A search reads tens of thousands of
 * places, which would take several times as long if each read were `Work`.
 */
export class Run {
  readonly size: number;
  readonly #view: View;
  readonly #node: Tree;
  #objects: readonly KubeObject[] = [];
  #matches = NO_MATCHES;
  /** The place of the leaf's first match. */
  #first = 0;

  constructor(view: View, node: Tree, size: number) {
    this.#view = view;
    this.#node = node;
    this.size = size;
  }

  static ofLeaf(view: View, leaf: Leaf, matches: Matches): Run {
    const run = new Run(view, leaf, matches.rows.length);
    run.#objects = leaf.objects;
    run.#matches = matches;
    return run;
  }

  isAt(place: number): boolean {
    return place >= this.#first && place < this.#first + this.#matches.rows.length;
  }

  *seek(place: number): Work<void> {
    const view = this.#view;
    let node = this.#node;
    let first = 0;
    while (node.children) {
      const { children } = node;
      for (node of children) {
        const size = view.isFiltered ? yield* view.countIn(node) : node.size;
        if (place < first + size) break;
        first += size;
      }
    }
    this.#matches = yield* view.matchesOf(node);
    this.#objects = node.objects;
    this.#first = first;
  }

  objectAt(place: number): KubeObject {
    return this.#objects[this.#matches.rows[place - this.#first] as number] as KubeObject;
  }

  /** As `Order.compare`, with no position made, and no look at the object unless the sort keys tie. */
  isBefore(place: number, position: Position, order: Order): boolean {
    const { keys } = this.#matches;
    for (let index = 0; index < keys.length; index++) {
      const byKey = order.compareByKey(index, keys[index]?.[place - this.#first], position.values[index]);
      if (byKey !== 0) return byKey < 0;
    }
    return (
      (compareKeys(this.objectAt(place).metadata, position.key) || compareOrigins(this.#view.source, position)) < 0
    );
  }

  positionAt(place: number): Position {
    const { cluster, resource } = this.#view.source;
    const values = this.#matches.keys.map((keys) => keys[place - this.#first] ?? null);
    return { values, key: this.objectAt(place).metadata, cluster, resource };
  }
}
