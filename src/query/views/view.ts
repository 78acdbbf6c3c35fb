/**
 * A view is one cluster's objects under one filter and one order. It holds nothing itself: what it works out goes
 * into memos, by node of the object trees, under keys made of the kind, the filter and the columns. So every request
 * that means the same shares that work, whatever its namespaces, cursor and caller, and after a change the next one
 * repeats it only for the nodes that are new. A memo can be dropped at any moment without making an answer wrong.
 *
 * Rights play no part here. A request is given only the trees that its caller may read, and reads no other nodes.
 * A sampled column's values are one caller's own, so whatever depends on one goes into memos of the request alone.
 */

import type { Account } from '../../base/account.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import type { KubeObject } from '../../kube/object.ts';
import { type Column, type ColumnValue, isSampled } from '../../model/kind.ts';
import { columnsOf } from '../filter.ts';
import type { ListQuery } from '../listQuery.ts';
import type { Branch, Leaf, Tree } from '../objectTree.ts';
import type { Order, Position } from '../order.ts';
import { isPathColumn } from '../pathValues.ts';
import { type Comparable, sortKey } from '../values.ts';
import { allRows, bytesOfValues, CellReader, type Related, type Rows } from './cells.ts';
import { Memo, type Memos } from './memo.ts';
import { type Columns, type Selector, selectorOf } from './select.ts';
import { type Sieve, sieveOf } from './sieve.ts';
import { NO_STAMP, type Stamper, stamperOf } from './stamps.ts';
import { accumulate, Fold, type Summary, summarise } from './summary.ts';
import { type Totals, TotalsSummary, UNKNOWN } from './totals.ts';

/** One cluster's objects of one kind: its share of a list, before the filter. */
export interface Source {
  cluster: string;
  /** Only in a list over several kinds. */
  resource?: string | undefined;
  /** In the default order, with no object in two of them. */
  trees: readonly Tree[];
  /** Whether the trees are the cache's own. What is worked out for any other is of no use to later requests. */
  cached: boolean;
  related: Related;
}

/** Where a view may keep what it works out. */
export interface MemoPolicy {
  memos: Memos;
  /** Identifies the kind in memo keys. It changes when the schema is reloaded, so that old memos are not reused. */
  kindKey: string;
  /** False for a filter that is seen for the first time, as a search box sends with every keystroke. */
  keepsFilter: boolean;
}

/** A leaf's rows in the view's order, and each row's place in that order. */
interface Sorted {
  rows: Rows;
  ranks: readonly number[];
}

/** A leaf's rows that pass the filter, in the view's order, and for each key of that order their values. */
export interface Matches {
  rows: Rows;
  keys: readonly (readonly Comparable[])[];
}

export class View {
  readonly source: Source;
  readonly isFiltered: boolean;
  readonly #query: ListQuery;
  readonly #order: Order;
  readonly #account: Account;
  readonly #policy: MemoPolicy | undefined;
  readonly #memos = new Map<string, Memo<unknown>>();
  readonly #readers = new Map<Column, CellReader>();
  readonly #filterColumns: readonly Column[];
  readonly #keepsFilter: boolean;
  readonly #columns: Columns = {
    cells: (column) => this.#cells(column),
    memo: (what, column) => this.#memo(`${what} ${keyOf(column)}`, [column]),
  };
  #rowsOf: ((leaf: Leaf) => Rows) | undefined;
  #sorting: Sorting | undefined;
  #counting: { summary: Summary<number>; memo: Memo<number>; stampOf: Stamper } | undefined;
  /** The state of `candidates`, which several parts of one answer may be advancing in turns. */
  #scan: { pending: Tree[]; matching: Leaf[]; sieve: Sieve } | undefined;

  constructor(source: Source, query: ListQuery, order: Order, account: Account, policy: MemoPolicy | undefined) {
    this.#account = account;
    this.source = source;
    this.isFiltered = query.filter !== undefined;
    this.#query = query;
    this.#order = order;
    this.#policy = source.cached ? policy : undefined;
    this.#filterColumns = query.filter ? [...new Set(columnsOf(query.filter))] : [];
    this.#keepsFilter = Boolean(this.#policyFor(this.#filterColumns)?.keepsFilter);
  }

  /**
   * Comes before a leaf is read by these columns, which cannot be interrupted. A path can take milliseconds for one
   * object, so paths are computed here. Other columns are left until they are needed, which may be never.
   */
  *prepare(leaf: Leaf, columns: readonly Column[] = this.#query.columns): Work<void> {
    for (const column of columns) if (isPathColumn(column)) yield* this.#cells(column).prepare(leaf);
    if (overdue()) yield;
  }

  /** The rows that pass the filter, in the default order. */
  readonly rowsOf = (leaf: Leaf): Rows => {
    this.#rowsOf ??= this.#startFiltering();
    return this.#rowsOf(leaf);
  };

  /**
   * The nodes that hold all matches. Under a filter that is kept, each node knows its own, so these are the roots.
   * Under any other, one pass finds the leaves that have a match, and whatever follows looks at those alone.
   */
  *candidates(): Work<readonly Tree[]> {
    const { filter } = this.#query;
    if (!filter || this.#keepsFilter) return this.source.trees;
    this.#scan ??= { pending: this.source.trees.toReversed(), matching: [], sieve: sieveOf(filter, this.#columns) };
    const { pending, matching, sieve } = this.#scan;
    for (let node = pending.at(-1); node; node = pending.at(-1)) {
      // A node stays pending until it has been filtered, so a filter that throws does so for every part of the answer.
      if (!node.children) yield* this.prepare(node, this.#filterColumns);
      if (pending.at(-1) !== node) continue;
      if (!node.children && this.rowsOf(node).length > 0) matching.push(node);
      pending.pop();
      if (node.children) pending.push(...sieve(node).toReversed());
    }
    return matching;
  }

  *addCount(count: number): Work<number> {
    if (!this.#query.filter) return this.source.trees.reduce((total, { size }) => total + size, count);
    return yield* this.#add(count, this.#countSummary(), 'count', []);
  }

  /** The number of matches in or below a node. */
  *countIn(node: Tree): Work<number> {
    if (!this.isFiltered) return node.size;
    this.#counting ??= {
      summary: this.#countSummary(),
      memo: this.#filteredMemo('count', []),
      stampOf: this.#stamper(this.#filterColumns),
    };
    const { summary, memo, stampOf } = this.#counting;
    return yield* summarise(node, summary, memo, stampOf);
  }

  addTotals(totals: Totals, groups: readonly Column[], amounts: Column | undefined): Work<Totals> {
    const columns = amounts ? [...groups, amounts] : groups;
    const needed = [...this.#filterColumns, ...columns];
    const request = {
      account: this.#account,
      prepare: (leaf: Leaf) => this.prepare(leaf, needed),
      rowsOf: this.rowsOf,
      groups: groups.map((column) => this.#cells(column)),
      amounts:
        amounts && (amounts.from && this.source.related.isUnknown(amounts.from) ? UNKNOWN : this.#cells(amounts)),
    };
    const what = `totals of ${keyOf(amounts)} by ${groups.map(keyOf).join(' ')}`;
    return this.#add(totals, new TotalsSummary(request, totals.size), what, columns);
  }

  /** The position of the first match in or below a node, or null if there is none. */
  firstIn(node: Tree): Work<Position | null> {
    const { first, firsts, stampOfFirst } = this.#sort();
    return summarise(node, first, firsts, stampOfFirst);
  }

  /** The places of the children that have a match, in the order of their first matches. */
  *orderedChildrenOf(branch: Branch): Work<Rows> {
    const { childOrders, stampOfFirst } = this.#sort();
    const stamp = stampOfFirst(branch);
    const known = childOrders.get(branch, stamp);
    if (known) return known;
    const firsts: { place: number; position: Position }[] = [];
    for (const [place, child] of branch.children.entries()) {
      const position = yield* this.firstIn(child);
      if (position) firsts.push({ place, position });
    }
    const places = firsts.sort((a, b) => this.#order.compare(a.position, b.position)).map(({ place }) => place);
    return childOrders.set(branch, stamp, places, places.length * 8);
  }

  /** The rows that pass the filter, in the view's order. */
  orderedRowsOf(leaf: Leaf): Rows {
    const rows = this.rowsOf(leaf);
    if (rows.length <= 1 || this.#order.keys.length === 0) return rows;
    const sorted = this.#sort().sorted(leaf);
    if (rows.length === leaf.size) return sorted.rows;
    const byRank = Array<number>(leaf.size).fill(-1);
    for (const row of rows) byRank[sorted.ranks[row] as number] = row;
    return byRank.filter((row) => row >= 0);
  }

  /** As `orderedRowsOf`, for a search that looks at many rows of every leaf. */
  *matchesOf(leaf: Leaf): Work<Matches> {
    const sorting = this.#order.keys.length > 0 ? this.#sort() : undefined;
    const stamp = sorting?.stampOfFirst(leaf) ?? '';
    const known = sorting?.matches.get(leaf, stamp);
    if (known) return known;
    yield* this.prepare(leaf);
    const rows = this.orderedRowsOf(leaf);
    const keys = this.#sortKeys(leaf, rows);
    const bytes = keys.reduce((sum, values) => sum + bytesOfValues(values), rows.length * 8);
    return sorting?.matches.set(leaf, stamp, { rows, keys }, bytes) ?? { rows, keys };
  }

  positionAt(leaf: Leaf, row: number): Position {
    const values = this.#order.keys.map(({ column }) =>
      sortKey(column, this.#cells(column).read(leaf, [row])[row] as ColumnValue),
    );
    const { namespace, name } = (leaf.objects[row] as KubeObject).metadata;
    return { values, key: { namespace, name }, cluster: this.source.cluster, resource: this.source.resource };
  }

  #countSummary(): Summary<number> {
    return new Fold(
      0,
      (leaf) => this.prepare(leaf, this.#filterColumns),
      (leaf) => this.rowsOf(leaf).length,
      (a, b) => a + b,
    );
  }

  #startFiltering(): (leaf: Leaf) => Rows {
    const { filter } = this.#query;
    if (!filter) return allRows;
    const select: Selector = selectorOf(filter, this.#columns);
    const memo = this.#filteredMemo<Rows>('rows', []);
    const stampOf = this.#stamper(this.#filterColumns);
    return (leaf) => {
      const stamp = stampOf(leaf);
      const known = memo.get(leaf, stamp);
      if (known) return known;
      const rows = select(leaf, allRows(leaf));
      return memo.set(leaf, stamp, rows, rows.length * 12);
    };
  }

  #sort(): Sorting {
    this.#sorting ??= this.#startSorting();
    return this.#sorting;
  }

  #startSorting(): Sorting {
    const order = this.#order;
    const columns = order.keys.map(({ column }) => column);
    const orderKey = order.keys.map(({ column, descending }) => `${descending ? '-' : '+'}${keyOf(column)}`).join(' ');
    const memo = this.#memo<Sorted>(`sorted ${orderKey}`, columns);
    const stampOf = this.#stamper(columns);
    const sorted = (leaf: Leaf): Sorted => {
      const stamp = stampOf(leaf);
      return memo.get(leaf, stamp) ?? memo.set(leaf, stamp, this.#sortLeaf(leaf), leaf.size * 16);
    };
    const earlier = (a: Position | null, b: Position | null): Position | null =>
      a && (!b || order.compare(a, b) < 0) ? a : b;
    const firstInLeaf = (leaf: Leaf): Position | null => {
      const rows = this.rowsOf(leaf);
      if (rows.length === 0) return null;
      return this.positionAt(leaf, rows.length > 1 ? firstOf(rows, sorted(leaf)) : (rows[0] as number));
    };
    const first = new Fold(null, (leaf) => this.prepare(leaf), firstInLeaf, earlier);
    const stampOfFirst = this.#stamper([...this.#filterColumns, ...columns]);
    // A position names its cluster, but so does a node: no two clusters share one.
    const firsts = this.#filteredMemo<Position | null>(`first ${orderKey}`, columns);
    const childOrders = this.#filteredMemo<Rows>(`children ${orderKey}`, columns);
    const matches: Sorting['matches'] = this.#filteredMemo(`matches ${orderKey}`, columns);
    return { sorted, first, firsts, childOrders, matches, stampOfFirst };
  }

  /** For each key of the order, the values of these rows. */
  #sortKeys(leaf: Leaf, rows: Rows): Comparable[][] {
    return this.#order.keys.map(({ column }) => {
      const cells = rows.length > 0 ? this.#cells(column).read(leaf, rows) : [];
      return rows.map((row) => sortKey(column, cells[row] as ColumnValue));
    });
  }

  #sortLeaf(leaf: Leaf): Sorted {
    const all = allRows(leaf);
    const keys = this.#sortKeys(leaf, all);
    // The rows are in the order of their names, and the sort is stable.
    const rows = all.toSorted((a, b) => {
      for (let index = 0; index < keys.length; index++) {
        const order = this.#order.compareByKey(index, keys[index]?.[a], keys[index]?.[b]);
        if (order !== 0) return order;
      }
      return 0;
    });
    const ranks = [...all];
    for (let rank = 0; rank < rows.length; rank++) ranks[rows[rank] as number] = rank;
    return { rows, ranks };
  }

  *#add<T>(start: T, summary: Summary<T>, what: string, columns: readonly Column[]): Work<T> {
    const memo = this.#filteredMemo<T>(what, columns);
    const stampOf = this.#stamper([...this.#filterColumns, ...columns]);
    let total = start;
    for (const tree of yield* this.candidates()) {
      if (memo.kept) total = yield* summary.withPart(total, yield* summarise(tree, summary, memo, stampOf));
      else total = yield* accumulate(total, tree, summary);
    }
    return total;
  }

  #cells(column: Column): CellReader {
    let reader = this.#readers.get(column);
    if (!reader) {
      reader = new CellReader(column, this.#columns.memo('cells', column), this.source.related, this.#account);
      this.#readers.set(column, reader);
    }
    return reader;
  }

  /** For what depends on the filter, and on these columns. */
  #filteredMemo<T>(what: string, columns: readonly Column[]): Memo<T> {
    return this.#keepsFilter ? this.#memo(`${what} where ${this.#query.filterKey}`, columns) : this.#requestMemo();
  }

  #requestMemo<T>(): Memo<T> {
    return new Memo(false, (bytes) => this.#account.hold(bytes));
  }

  #policyFor(columns: readonly Column[]): MemoPolicy | undefined {
    return columns.some(({ from }) => isSampled(from)) ? undefined : this.#policy;
  }

  /** For what depends on these columns. */
  #memo<T>(what: string, columns: readonly Column[]): Memo<T> {
    let memo = this.#memos.get(what);
    if (!memo) {
      const policy = this.#policyFor(columns);
      memo = policy?.memos.named(`${policy.kindKey} ${what}`) ?? this.#requestMemo();
      this.#memos.set(what, memo);
    }
    return memo as Memo<T>;
  }

  /** For what is worked out from these columns. Samples do not change during a request. */
  #stamper(columns: readonly Column[]): Stamper {
    const stampers = columns.flatMap((column) =>
      column.from && !isSampled(column.from)
        ? stamperOf(column.from, this.#columns.memo('stamps', column), this.source.related)
        : [],
    );
    return stampers.length === 0 ? NO_STAMP : (node) => stampers.map((stampOf) => stampOf(node)).join();
  }
}

interface Sorting {
  sorted(leaf: Leaf): Sorted;
  first: Summary<Position | null>;
  firsts: Memo<Position | null>;
  childOrders: Memo<Rows>;
  matches: Memo<Matches>;
  stampOfFirst: Stamper;
}

/** Of some of a leaf's rows, the one that sorts first. */
function firstOf(rows: Rows, { ranks }: Sorted): number {
  let first = rows[0] as number;
  for (const row of rows) if ((ranks[row] as number) < (ranks[first] as number)) first = row;
  return first;
}

/** A path in a column's name is the caller's own text. Its length keeps it from running into the rest of a key. */
function keyOf(column: Column | undefined): string {
  if (!column) return '';
  return `${typeof column.type === 'string' ? column.type : 'enum'}:${column.name.length}:${column.name}`;
}
