import type { Account } from '../base/account.ts';
import { andThen, type MaybePromise, overdue, type Work } from '../base/scheduler.ts';
import type { Column } from '../model/kind.ts';
import { mergeSort } from './mergeSort.ts';
import { type Comparable, withVersionOrder } from './values.ts';
import type { Totals } from './views/totals.ts';

type TotalsOf = (groups: readonly Column[], amounts: Column | undefined) => MaybePromise<Totals>;

/** Some of a list's matches. It does not hold them: what is asked of it is worked out for all its siblings at once. */
export class Group {
  readonly value: Comparable;
  readonly count: number;
  readonly #grouping: Grouping;
  /** The values of the groups that it is within, and then its own. */
  readonly #path: readonly Comparable[];

  constructor(grouping: Grouping, path: readonly Comparable[], count: number) {
    this.value = path.at(-1) ?? null;
    this.count = count;
    this.#grouping = grouping;
    this.#path = path;
  }

  /** Null if a part of it could not be read. */
  sum(column: Column): MaybePromise<number | null> {
    const key = this.#path.length > 1 ? JSON.stringify(this.#path) : this.value;
    return andThen(this.#grouping.sums(column), (totals) => {
      const sum = totals.get(key)?.value ?? 0;
      return Number.isNaN(sum) ? null : sum;
    });
  }

  /** The largest group comes first. An object with a list of values is in the group of each. */
  groupBy(column: Column): MaybePromise<Group[]> {
    return andThen(this.#grouping.subgroups(column), (byParent) => byParent.get(JSON.stringify(this.#path)) ?? []);
  }
}

/** A list's matches, grouped by each of some columns in turn. */
export class Grouping {
  readonly #account: Account;
  readonly #columns: readonly Column[];
  readonly #totalsOf: TotalsOf;
  readonly #sums = new Map<string, MaybePromise<Totals>>();
  readonly #subgroups = new Map<string, MaybePromise<Map<string, Group[]>>>();

  constructor(account: Account, columns: readonly Column[], totalsOf: TotalsOf) {
    this.#account = account;
    this.#columns = columns;
    this.#totalsOf = totalsOf;
  }

  sums(column: Column): MaybePromise<Totals> {
    const totals = this.#sums.get(column.name) ?? this.#totalsOf(this.#columns, column);
    this.#sums.set(column.name, totals);
    return totals;
  }

  /** By the JSON of their parent's path. */
  subgroups(column: Column): MaybePromise<Map<string, Group[]>> {
    const columns = [...this.#columns, column];
    const groups =
      this.#subgroups.get(column.name) ??
      andThen(this.#totalsOf(columns, undefined), (counts) =>
        this.#account.run(new Grouping(this.#account, columns, this.#totalsOf).#groups(column, counts)),
      );
    this.#subgroups.set(column.name, groups);
    return groups;
  }

  *#groups(column: Column, counts: Totals): Work<Map<string, Group[]>> {
    const byParent = new Map<string, Group[]>();
    for (const [key, count] of counts) {
      const path: Comparable[] = this.#columns.length > 1 ? JSON.parse(key as string) : [key];
      const parent = JSON.stringify(path.slice(0, -1));
      const siblings = byParent.get(parent) ?? [];
      siblings.push(new Group(this, path, count.value));
      byParent.set(parent, siblings);
      if (overdue()) yield;
    }
    for (const [parent, siblings] of byParent) {
      byParent.set(parent, yield* mergeSort(siblings, (a, b) => compareGroups(column, a, b)));
      if (overdue()) yield;
    }
    return byParent;
  }
}

/** Ties go by the value, and the group with no value comes last. A path can give values of several types. */
function compareGroups(column: Column, a: Group, b: Group): number {
  if (a.count !== b.count) return b.count - a.count;
  const keys = [withVersionOrder(column, a.value), withVersionOrder(column, b.value)] as const;
  const [left, right] = keys[0] === keys[1] ? [a.value, b.value] : keys;
  if (left === null || right === null) return left === null ? 1 : -1;
  return (typeof left === typeof right ? left > right : typeof left > typeof right) ? 1 : -1;
}
