import { overdue, type Work } from '../../base/scheduler.ts';
import { compareKeys, type KubeObject } from '../../kube/object.ts';
import { firstWhere } from '../binarySearch.ts';
import { firstFrom, type Leaf, type Tree } from '../objectTree.ts';
import { compareOrigins, type Order, type Position } from '../order.ts';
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
  positions?: Position[] | undefined;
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
    yield* view.prepare(node);
    const [rows, all] = [view.rowsOf(node), node.objects];
    const start = objects.length > 0 ? 0 : firstWhere(rows, (row) => isAfter(all[row]));
    for (let index = start; index < rows.length && objects.length < count; index++)
      objects.push(all[rows[index] as number] as KubeObject);
  }
  return { objects };
}

/** A node, or what is left of one that has been opened. */
interface Pending {
  /** Nothing in it comes before this. In an opened leaf it is the position of the next row. */
  position: Position;
  view: View;
  node: Tree;
  /** Once it is opened: the places of a leaf's rows, or of a branch's children, in the order of the list. */
  places: Rows | undefined;
  next: number;
}

/**
 * A k-way merge that starts from the roots. A node is looked at only when its first match is the next of the whole list,
 * so a page of 50 opens at most 50 leaves, whether there are 40 or 4,000 and however many clusters they are in.
 */
function* merge(views: readonly View[], { order, after, count, scanning }: PageRequest): Work<Page> {
  const heap = new Heap<Pending>((a, b) => order.compare(a.position, b.position));
  const byName = order.keys.length === 0;
  const isLeft = (view: View, node: Tree): boolean => isAfterByName(node.last, view, after);
  for (const view of views) {
    for (const node of byName ? view.source.trees.filter((tree) => isLeft(view, tree)) : yield* view.candidates()) {
      const position = byName ? leastName(view, node) : yield* view.firstIn(node);
      if (position) heap.push({ position, view, node, places: undefined, next: 0 });
      if (overdue()) yield;
    }
  }

  const page = { objects: [] as KubeObject[], positions: [] as Position[] };
  for (let top = heap.least; top && page.objects.length < count; top = heap.least) {
    const { view, node, position } = top;
    if (node.children) {
      const { children } = node;
      const places =
        top.places ??
        (byName
          ? [...children.keys()].filter((place) => isLeft(view, children[place] as Tree))
          : yield* view.orderedChildrenOf(node));
      const { next } = top;
      const [child, sibling] = [children[places[next] ?? -1], children[places[next + 1] ?? -1]];
      const following = sibling && (byName ? leastName(view, sibling) : yield* view.firstIn(sibling));
      // The child begins where what was left of the branch did, so it takes that place in the heap.
      if (child) [top.node, top.places, top.next] = [child, undefined, 0];
      else heap.pop();
      if (following) heap.push({ position: following, view, node, places, next: next + 1 });
      continue;
    }
    if (top.places) {
      page.objects.push(node.objects[top.places[top.next++] as number] as KubeObject);
      page.positions.push(position);
      if (overdue()) yield;
    } else {
      if (byName) scanning(node);
      yield* view.prepare(node);
      top.places = view.orderedRowsOf(node);
      if (after) top.next = firstWhere(top.places, (row) => order.compare(view.positionAt(node, row), after) > 0);
    }
    const row = top.places[top.next];
    if (row === undefined) heap.pop();
    else {
      top.position = view.positionAt(node, row);
      heap.replaceLeast(top);
    }
  }
  return page;
}

function leastName(view: View, node: Tree): Position | undefined {
  const first = firstFrom(node, () => true);
  return first && { values: [], key: first.metadata, cluster: view.source.cluster, resource: view.source.resource };
}

function isAfterByName(object: KubeObject | undefined, { source }: View, after: Position | undefined): boolean {
  if (!object || !after) return object !== undefined;
  return (compareKeys(object.metadata, after.key) || compareOrigins(source, after)) > 0;
}
