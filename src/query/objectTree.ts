/**
 * Objects in namespace-then-name order, as a B-tree that never changes. Adding or removing an object gives a new tree,
 * which shares every node with the old one but for the few on the path to that object. So a reader can keep a tree for
 * as long as it likes, a change costs about the same at any size, and whatever has been worked out for a node (see
 * views/view.ts) stays true for every tree that has that node.
 */
import { compareKeys, type KubeObject, type ObjectKey } from '../kube/object.ts';
import { firstWhere } from './binarySearch.ts';

export const MAX_LEAF_OBJECTS = 128;
/** No more than the bits of an entry of the tables in views/sieve.ts. */
const MAX_CHILDREN = 16;

/** What a node has in common with the nodes that replace it as its objects change. */
export class Lineage {}

interface Node<T> {
  readonly lineage: Lineage;
  /** Higher in every node that is made later. */
  readonly version: number;
  /** The number of objects in and below it. */
  readonly size: number;
  /** Undefined only in the empty tree. */
  readonly last: T | undefined;
}

export interface Leaf<T extends KubeObject = KubeObject> extends Node<T> {
  readonly children: undefined;
  readonly objects: readonly T[];
  /** A number for each of the objects, which stays the same until that object is replaced. */
  readonly serials: readonly number[];
}

export interface Branch<T extends KubeObject = KubeObject> extends Node<T> {
  readonly children: readonly Tree<T>[];
}

export type Tree<T extends KubeObject = KubeObject> = Leaf<T> | Branch<T>;

let counter = 0;

export const EMPTY_TREE: Tree<never> = leaf(new Lineage(), [], []);

/** The objects must be in order. */
export function treeOf<T extends KubeObject>(objects: readonly T[]): Tree<T> {
  let level: Tree<T>[] = chunks(objects, MAX_LEAF_OBJECTS).map((chunk) =>
    leaf(
      new Lineage(),
      chunk,
      chunk.map(() => ++counter),
    ),
  );
  while (level.length > 1) level = chunks(level, MAX_CHILDREN).map((chunk) => branch(new Lineage(), chunk));
  return level[0] ?? EMPTY_TREE;
}

export function find<T extends KubeObject>(tree: Tree<T>, key: ObjectKey): T | undefined {
  const leaf = leafFor(tree, key);
  return leaf?.objects[rowOf(leaf, key)];
}

/** A number that is another whenever the object of that name is, and 0 while there is none. */
export function serialOf(tree: Tree, key: ObjectKey): number {
  const leaf = leafFor(tree, key);
  return leaf?.serials[rowOf(leaf, key)] ?? 0;
}

function leafFor<T extends KubeObject>(tree: Tree<T>, key: ObjectKey): Leaf<T> | undefined {
  return leafWhere(tree, ({ metadata }) => compareKeys(metadata, key) >= 0);
}

/** The leaf in which to look for the first object that passes a test, given that all after it then pass. */
function leafWhere<T extends KubeObject>(tree: Tree<T>, holds: (object: T) => boolean): Leaf<T> | undefined {
  let node: Tree<T> | undefined = tree;
  while (node?.children) node = node.children[firstWhere(node.children, ({ last }) => holds(last as T))];
  return node;
}

/** Past the last row if the leaf has no such object. Every get passes here, so the search is written out. */
function rowOf({ objects }: Leaf, key: ObjectKey): number {
  for (let low = 0, high = objects.length; low < high; ) {
    const middle = (low + high) >>> 1;
    const order = compareKeys((objects[middle] as KubeObject).metadata, key);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return objects.length;
}

/** The first object that passes a test, given that all after it then pass. */
export function firstFrom<T extends KubeObject>(tree: Tree<T>, holds: (object: T) => boolean): T | undefined {
  const leaf = leafWhere(tree, holds);
  return leaf?.objects[firstWhere(leaf.objects, holds)];
}

/** Each once, in order. It skips from one to the next, without looking at the objects between. */
export function namespacesIn(tree: Tree): (string | undefined)[] {
  const namespaces: (string | undefined)[] = [];
  for (let first = firstFrom(tree, () => true); first; ) {
    const { namespace } = first.metadata;
    namespaces.push(namespace);
    first = firstFrom(tree, ({ metadata }) => (metadata.namespace ?? '') > (namespace ?? ''));
  }
  return namespaces;
}

export function leavesOf<T extends KubeObject>(tree: Tree<T>): Leaf<T>[] {
  return tree.children ? tree.children.flatMap(leavesOf) : [tree];
}

export function objectsOf<T extends KubeObject>(tree: Tree<T>): readonly T[] {
  return tree.children ? ([] as T[]).concat(...tree.children.map(objectsOf)) : tree.objects;
}

/** Adds the object, or replaces the one of its name. */
export function withObject<T extends KubeObject>(tree: Tree<T>, object: T): Tree<T> {
  return tree.size === 0 ? treeOf([object]) : rootOf(edit(tree, object.metadata, object));
}

export function withoutObject<T extends KubeObject>(tree: Tree<T>, key: ObjectKey): Tree<T> {
  return rootOf(edit(tree, key, undefined));
}

function rootOf<T extends KubeObject>(nodes: readonly Tree<T>[]): Tree<T> {
  const [only = EMPTY_TREE] = nodes;
  if (nodes.length > 1) return branch(new Lineage(), nodes);
  return only.children?.length === 1 ? rootOf(only.children) : only;
}

/** The nodes that take this one's place: none if it is left empty, and two if it has grown too large. */
function edit<T extends KubeObject>(node: Tree<T>, key: ObjectKey, object: T | undefined): Tree<T>[] {
  const appends = compareKeys(node.last?.metadata ?? key, key) < 0;
  if (node.children) {
    const at = appends
      ? node.children.length - 1
      : firstWhere(node.children, ({ last }) => compareKeys((last as T).metadata, key) >= 0);
    const children = node.children.toSpliced(at, 1, ...edit(node.children[at] as Tree<T>, key, object));
    if (!object) joinIfSmall(children, Math.max(0, at - 1));
    return split(children, MAX_CHILDREN, appends).map((part, index) =>
      branch(index === 0 ? node.lineage : new Lineage(), part),
    );
  }
  const at = appends ? node.size : firstWhere(node.objects, ({ metadata }) => compareKeys(metadata, key) >= 0);
  const existing = node.objects[at];
  const removed = existing && compareKeys(existing.metadata, key) === 0 ? 1 : 0;
  const objects = object ? node.objects.toSpliced(at, removed, object) : node.objects.toSpliced(at, removed);
  const serials = object ? node.serials.toSpliced(at, removed, ++counter) : node.serials.toSpliced(at, removed);
  const serialParts = split(serials, MAX_LEAF_OBJECTS, appends);
  return split(objects, MAX_LEAF_OBJECTS, appends).map((part, index) =>
    leaf(index === 0 ? node.lineage : new Lineage(), part, serialParts[index] as number[]),
  );
}

/** A list arrives in order, so a node that overflows at its end is left full rather than cut in half. */
function split<Item>(items: Item[], max: number, appends: boolean): Item[][] {
  if (items.length <= max) return items.length > 0 ? [items] : [];
  const at = appends ? max : items.length >> 1;
  return [items.slice(0, at), items.slice(at)];
}

/** Joins a node with the next when the two are half empty, so that removals do not leave a tree of tiny nodes. */
function joinIfSmall<T extends KubeObject>(nodes: Tree<T>[], at: number): void {
  const [left, right] = [nodes[at], nodes[at + 1]];
  if (!left || !right) return;
  if (left.children && right.children && left.children.length + right.children.length <= MAX_CHILDREN / 2) {
    nodes.splice(at, 2, branch(left.lineage, left.children.concat(right.children)));
  } else if (!left.children && !right.children && left.size + right.size <= MAX_LEAF_OBJECTS / 2) {
    nodes.splice(at, 2, leaf(left.lineage, left.objects.concat(right.objects), left.serials.concat(right.serials)));
  }
}

function leaf<T extends KubeObject>(lineage: Lineage, objects: readonly T[], serials: readonly number[]): Leaf<T> {
  const version = ++counter;
  return { children: undefined, lineage, version, size: objects.length, last: objects.at(-1), objects, serials };
}

function branch<T extends KubeObject>(lineage: Lineage, children: readonly Tree<T>[]): Branch<T> {
  const size = children.reduce((total, child) => total + child.size, 0);
  return { children, lineage, version: ++counter, size, last: children.at(-1)?.last };
}

function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  const all: Item[][] = [];
  for (let start = 0; start < items.length; start += size) all.push(items.slice(start, start + size));
  return all;
}
