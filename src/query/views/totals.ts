import type { Account } from '../../base/account.ts';
import { GateError } from '../../base/errors.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import type { ColumnValue } from '../../model/kind.ts';
import type { Leaf } from '../objectTree.ts';
import { ExactSum } from '../quantity.ts';
import type { Comparable } from '../values.ts';
import { bytesOfValues, type CellReader, type Rows } from './cells.ts';
import type { Prepare, Summary } from './summary.ts';

/** The sum for each group. The key of a group within a group is the JSON of their values. */
export type Totals = Map<Comparable, ExactSum>;

/** One entry of a Totals. */
const ENTRY_BYTES = 120;
/** A group at one level, whether or not it is shown: its entries in a branch and in the whole, and its sorted `Group`. */
const GROUP = { values: 4, bytes: 512 };
/** Lists within lists multiply. */
const MAX_GROUPS_OF_ONE_OBJECT = 1000;
/** The price of a list covers one key of this length for each object. */
const ORDINARY_KEY_LENGTH = 256;
const ENTRIES_AT_ONCE = 1024;

export interface TotalsRequest {
  account: Account;
  prepare: Prepare;
  rowsOf(leaf: Leaf): Rows;
  /** With none, every object is in the group `null`. */
  groups: readonly CellReader[];
  /** Without it, each object counts as one. */
  amounts: Pick<CellReader, 'read'> | undefined;
}

/** Amounts that could not be read. A sum that any of them is part of is NaN too, and so never passes for the whole. */
export const UNKNOWN: TotalsRequest['amounts'] = { read: ({ objects }) => objects.map(() => Number.NaN) };

/**
 * Groups are charged for before they are made. A part never has more groups than the whole, so only the growth of the
 * largest Totals is charged, and the price does not depend on which parts were kept from earlier requests.
 */
export class TotalsSummary implements Summary<Totals> {
  readonly #request: TotalsRequest;
  #paidGroups: number;

  /** `paidGroups` is the number that other clusters have given so far. */
  constructor(request: TotalsRequest, paidGroups: number) {
    this.#request = request;
    this.#paidGroups = paidGroups;
  }

  empty(): Totals {
    return new Map();
  }

  *withLeaf(totals: Totals, leaf: Leaf): Work<Totals> {
    const { prepare, rowsOf, groups, amounts } = this.#request;
    yield* prepare(leaf);
    const rows = rowsOf(leaf);
    if (rows.length === 0) return totals;
    const levels = groups.map((cells) => cells.read(leaf, rows));
    const [values, numbers] = [levels[0], amounts?.read(leaf, rows)];
    for (const row of rows) {
      const value = values ? (values[row] as ColumnValue) : null;
      const amount = numbers ? Number(numbers[row]) : 1;
      if (levels.length <= 1 && (typeof value !== 'object' || value === null)) {
        this.#sumIn(totals, value).add(amount);
        continue;
      }
      const keys = levels.length > 1 ? this.#nestedKeys(levels, row) : groupsOf(value);
      for (let at = 1; at <= keys.length; at++) {
        this.#sumIn(totals, keys[at - 1] as Comparable).add(amount);
        if (at % ENTRIES_AT_ONCE === 0 && overdue()) yield;
      }
      if (keys.length > 1 && overdue()) yield;
    }
    return totals;
  }

  *withPart(totals: Totals, part: Totals): Work<Totals> {
    let added = 0;
    for (const [value, sum] of part) {
      if (added++ % ENTRIES_AT_ONCE === 0 && overdue()) yield;
      this.#sumIn(totals, value).addSum(sum);
    }
    return totals;
  }

  bytes(totals: Totals): number {
    return (1 + totals.size) * ENTRY_BYTES + bytesOfValues(totals.keys());
  }

  #sumIn(totals: Totals, key: Comparable): ExactSum {
    let sum = totals.get(key);
    if (sum) return sum;
    if (totals.size === this.#paidGroups) {
      const { account, groups } = this.#request;
      account.work(GROUP.values * groups.length);
      account.hold(GROUP.bytes * groups.length + (typeof key === 'string' ? key.length : 0));
      this.#paidGroups++;
    }
    sum = new ExactSum();
    totals.set(key, sum);
    return sum;
  }

  #nestedKeys(levels: readonly (readonly ColumnValue[])[], row: number): string[] {
    const choices = levels.map((values) => groupsOf(values[row] as ColumnValue));
    let [count, length] = [1, 0];
    for (const groups of choices) {
      count *= groups.length;
      length += bytesOfValues(groups) / groups.length;
    }
    if (count > MAX_GROUPS_OF_ONE_OBJECT)
      throw new GateError('LIMIT_EXCEEDED', `An object may be in ${MAX_GROUPS_OF_ONE_OBJECT} nested groups at most.`);
    if (count * length > ORDINARY_KEY_LENGTH) this.#request.account.scan((count * length - ORDINARY_KEY_LENGTH) / 8);
    let paths: Comparable[][] = [[]];
    for (const groups of choices) paths = paths.flatMap((path) => groups.map((group) => [...path, group]));
    return paths.map((path) => JSON.stringify(path));
  }
}

/** An object with a list of values is in the group of each, once. */
function groupsOf(value: ColumnValue): readonly Comparable[] {
  if (typeof value !== 'object' || value === null) return [value];
  return value.length > 1 ? [...new Set(value)] : [value[0] ?? null];
}
