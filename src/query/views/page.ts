import { compareKeys, compareText, type KubeObject } from '../../object.ts';
import { overdue, type Work } from '../../slices.ts';
import { firstWhere } from '../binarySearch.ts';
import { firstFrom, type Leaf, type Tree } from '../objectTree.ts';
import type { Order, Position } from '../order.ts';
import type { Rows } from './cells.ts';
import { Heap } from './heap.ts';
import type { View } from './view.ts';

export interface PageRequest {
  order: Order;
  after: Position | undefined;
  count: number;
  /** Is told of each leaf that has to be filtered to fill a page in the default order. */
  scanning(leaf: Leaf): void;
}

export interface Page {
  objects: KubeObject[];
  /** Left out where an object's position is nothing but its name. */
  positions?: Position[];
}

/** The first matches after a position, of all the views as one list. It reads little more than it gives. */
export function pageOf(views: readonly View[], request: PageRequest): Work<Page> {
  const [only] = views;
  return only && views.length === 1 && request.order.keys.length === 0 ? walk(only, request) : merge(views, request);
}

/** One cluster in the default order, which is the trees' own. */
function* walk(view: View, { after, count, scanning }: PageRequest): Work<Page> {
  const objects: KubeObject[] = [];
  const isAfter = (object: KubeObject | undefined): boolean => isAfterByName(object, view, after);
  const pending = view.source.trees.toReversed();
  for (let node = pending.pop(); node && objects.length < count; node = pending.pop()) {
    if (!isAfter(node.last)) continue;
    if (node.children) {
      pending.push(...node.children.toReversed());
      continue;
    }
    scanning(node);
    const [rows, all] = [view.rowsOf(node), node.objects];
    const start = objects.length > 0 ? 0 : firstWhere(rows, (row) => isAfter(all[row]));
    for (let index = start; index < rows.length && objects.length < count; index++)
      objects.push(all[rows[index] as number] as KubeObject);
    if (overdue()) yield;
  }
  return { objects };
}

/** A node that has yet to be opened, or what is left of an opened leaf. */
interface Pending {
  /** Nothing in it comes before this. In an opened leaf it is the position of the next row. */
  position: Position;
  view: View;
  node: Tree;
  rows: Rows | undefined;
  next: number;
}

/**
 * A k-way merge that starts from the roots. A node is opened only when its first match is the next of the whole list,
 * so a page of 50 opens at most 50 leaves, whether there are 40 or 4,000 and however many clusters they are in.
 */
function* merge(views: readonly View[], { order, after, count, scanning }: PageRequest): Work<Page> {
  const heap = new Heap<Pending>((a, b) => order.compare(a.position, b.position));
  const byName = order.keys.length === 0;
  function* offer(view: View, nodes: readonly Tree[]): Work<void> {
    for (const node of nodes) {
      const position = byName ? leastName(view, node, after) : yield* view.firstIn(node);
      if (position) heap.push({ position, view, node, rows: undefined, next: 0 });
      if (overdue()) yield;
    }
  }
  for (const view of views) yield* offer(view, byName ? view.source.trees : yield* view.candidates());

  const page: Required<Page> = { objects: [], positions: [] };
  for (let top = heap.pop(); top && page.objects.length < count; top = heap.pop()) {
    const { view, node } = top;
    if (node.children) {
      yield* offer(view, node.children);
      continue;
    }
    if (top.rows) {
      page.objects.push(node.objects[top.rows[top.next++] as number] as KubeObject);
      page.positions.push(top.position);
    } else {
      if (byName) scanning(node);
      top.rows = view.orderedRowsOf(node);
      if (after) top.next = firstWhere(top.rows, (row) => order.compare(view.positionAt(node, row), after) > 0);
    }
    const row = top.rows[top.next];
    if (row !== undefined) {
      top.position = view.positionAt(node, row);
      heap.push(top);
    }
    if (overdue()) yield;
  }
  return page;
}

/** Null for a node that lies wholly before the page. */
function leastName(view: View, node: Tree, after: Position | undefined): Position | null {
  const first = isAfterByName(node.last, view, after) && firstFrom(node, () => true);
  return first ? { values: [], key: first.metadata, cluster: view.source.cluster } : null;
}

function isAfterByName(object: KubeObject | undefined, { source }: View, after: Position | undefined): boolean {
  if (!object || !after) return object !== undefined;
  return (compareKeys(object.metadata, after.key) || compareText(source.cluster, after.cluster)) > 0;
}
