import { GateError } from '../../base/errors.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import type { ColumnValue } from '../../model/kind.ts';
import type { Leaf, Tree } from '../objectTree.ts';
import { ExactSum } from '../quantity.ts';
import type { Comparable } from '../values.ts';
import { bytesOfValues, type CellReader, type Rows } from './cells.ts';
import type { Memo } from './memo.ts';
import type { Stamper } from './stamps.ts';

/** Something that can be worked out for a branch from what it is for the branch's children. */
export interface Summary<T> {
  empty(): T;
  /** Both may change `total` in place, and return it. */
  withLeaf(total: T, leaf: Leaf): T;
  withPart(total: T, part: T): T;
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
  if (!node.children) total = summary.withLeaf(total, node);
  for (const child of node.children ?? []) {
    let part = memo.get(child, stampOf(child));
    if (part === undefined) part = yield* summarise(child, summary, memo, stampOf);
    total = summary.withPart(total, part);
    if (overdue()) yield;
  }
  return memo.set(node, stamp, total, summary.bytes(total));
}

/** Adds a node to a total, and keeps nothing. */
export function* accumulate<T>(total: T, node: Tree, summary: Summary<T>): Work<T> {
  if (!node.children) return summary.withLeaf(total, node);
  let sum = total;
  for (const child of node.children) {
    sum = child.children ? yield* accumulate(sum, child, summary) : summary.withLeaf(sum, child);
    if (overdue()) yield;
  }
  return sum;
}

export function countSummary(rowsOf: (leaf: Leaf) => Rows): Summary<number> {
  return {
    empty: () => 0,
    withLeaf: (total, leaf) => total + rowsOf(leaf).length,
    withPart: (total, part) => total + part,
    bytes: () => 0,
  };
}

/** The sum for each group. The key of a group within a group is the JSON of their values. */
export type Totals = Map<Comparable, ExactSum>;

const GROUP_BYTES = 120;
/** Lists within lists multiply. */
const MAX_GROUPS_OF_ONE_OBJECT = 1000;

/** With no `groups`, every object is in the group `null`. Without `amounts`, each counts as one. */
export function totalsSummary(
  rowsOf: (leaf: Leaf) => Rows,
  groups: readonly CellReader[],
  amounts: CellReader | undefined,
): Summary<Totals> {
  return {
    empty: () => new Map(),
    withLeaf(totals, leaf) {
      const rows = rowsOf(leaf);
      if (rows.length === 0) return totals;
      const levels = groups.map((read) => read(leaf, rows));
      const [values, numbers] = [levels[0], amounts?.(leaf, rows)];
      for (const row of rows) {
        const value = values ? (values[row] as ColumnValue) : null;
        const amount = numbers ? Number(numbers[row]) : 1;
        if (levels.length > 1) for (const key of nestedKeys(levels, row)) sumIn(totals, key).add(amount);
        else if (typeof value !== 'object' || value === null) sumIn(totals, value).add(amount);
        else for (const item of groupsOf(value)) sumIn(totals, item).add(amount);
      }
      return totals;
    },
    withPart: addTotals,
    bytes: (totals) => (1 + totals.size) * GROUP_BYTES + bytesOfValues(totals.keys()),
  };
}

/** An object with a list of values is in the group of each, once. */
function groupsOf(value: ColumnValue): readonly Comparable[] {
  if (typeof value !== 'object' || value === null) return [value];
  return value.length > 1 ? [...new Set(value)] : [value[0] ?? null];
}

function nestedKeys(levels: readonly (readonly ColumnValue[])[], row: number): string[] {
  let paths: Comparable[][] = [[]];
  for (const values of levels) {
    const groups = groupsOf(values[row] as ColumnValue);
    if (paths.length * groups.length > MAX_GROUPS_OF_ONE_OBJECT)
      throw new GateError('LIMIT_EXCEEDED', `An object may be in ${MAX_GROUPS_OF_ONE_OBJECT} nested groups at most.`);
    paths = paths.flatMap((path) => groups.map((group) => [...path, group]));
  }
  return paths.map((path) => JSON.stringify(path));
}

function addTotals(totals: Totals, part: Totals): Totals {
  for (const [value, sum] of part) sumIn(totals, value).addSum(sum);
  return totals;
}

function sumIn(totals: Totals, value: Comparable): ExactSum {
  let sum = totals.get(value);
  if (!sum) {
    sum = new ExactSum();
    totals.set(value, sum);
  }
  return sum;
}
