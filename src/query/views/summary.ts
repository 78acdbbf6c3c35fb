import { overdue, type Work } from '../../base/scheduler.ts';
import type { Leaf, Tree } from '../objectTree.ts';
import type { Memo } from './memo.ts';
import type { Stamper } from './stamps.ts';

/** Something that can be worked out for a branch from what it is for the branch's children. */
export interface Summary<T> {
  empty(): T;
  /** Both may change `total` in place, and return it. */
  withLeaf(total: T, leaf: Leaf): Work<T>;
  withPart(total: T, part: T): Work<T>;
  bytes(total: T): number;
}

/**
 * Works a summary out for a node, and keeps it for every node below. After a change, only the nodes on the path to
 * the changed object are new, so that is all that has to be worked out again.
 */
export function* summarise<T>(node: Tree, summary: Summary<T>, memo: Memo<T>, stampOf: Stamper): Work<T> {
  const stamp = stampOf(node);
  const known = memo.get(node, stamp);
  if (known !== undefined) return known;
  let total = summary.empty();
  if (!node.children) total = yield* summary.withLeaf(total, node);
  for (const child of node.children ?? []) {
    let part = memo.get(child, stampOf(child));
    if (part === undefined) part = yield* summarise(child, summary, memo, stampOf);
    total = yield* summary.withPart(total, part);
  }
  return memo.set(node, stamp, total, summary.bytes(total));
}

/** Adds a node to a total, and keeps nothing. */
export function* accumulate<T>(total: T, node: Tree, summary: Summary<T>): Work<T> {
  if (!node.children) return yield* summary.withLeaf(total, node);
  let sum = total;
  for (const child of node.children) sum = yield* accumulate(sum, child, summary);
  return sum;
}

/** Readies the columns that a leaf is about to be read by. */
export type Prepare = (leaf: Leaf) => Work<void>;

/** A summary that is one small value, such as a count or a position. */
export class Fold<T> implements Summary<T> {
  readonly #start: T;
  readonly #prepare: Prepare;
  readonly #ofLeaf: (leaf: Leaf) => T;
  readonly #combine: (a: T, b: T) => T;

  constructor(start: T, prepare: Prepare, ofLeaf: (leaf: Leaf) => T, combine: (a: T, b: T) => T) {
    this.#start = start;
    this.#prepare = prepare;
    this.#ofLeaf = ofLeaf;
    this.#combine = combine;
  }

  empty(): T {
    return this.#start;
  }

  *withLeaf(total: T, leaf: Leaf): Work<T> {
    yield* this.#prepare(leaf);
    return this.#combine(total, this.#ofLeaf(leaf));
  }

  *withPart(total: T, part: T): Work<T> {
    if (overdue()) yield;
    return this.#combine(total, part);
  }

  bytes(total: T): number {
    return typeof total === 'object' ? 200 : 0;
  }
}
