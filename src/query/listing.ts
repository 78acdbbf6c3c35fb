import type { Account } from '../base/account.ts';
import { limitExceeded } from '../base/limits.ts';
import { andThen, type MaybePromise, type Work } from '../base/scheduler.ts';
import type { KubeObject } from '../kube/object.ts';
import type { Column } from '../model/kind.ts';
import type { Skipped } from './clusterScope.ts';
import { Group, Grouping } from './groups.ts';
import type { ListQuery } from './listQuery.ts';
import type { Leaf } from './objectTree.ts';
import { encodeCursor, Order, type Position } from './order.ts';
import { type Slice, sliceOf, startsByRank } from './paging.ts';
import { affectsMatches, affectsPage, affectsTotals, type ChangeTest, OWN_DATA } from './views/changeTests.ts';
import { type Page, pageOf } from './views/page.ts';
import type { Totals } from './views/totals.ts';
import { type MemoPolicy, type Source, View } from './views/view.ts';

export interface PageInfo {
  hasNextPage: boolean;
  startCursor: string | null;
  endCursor: string | null;
}

export interface Edge {
  cursor: string;
  node: KubeObject;
}

/** What a Listing needs from whoever lists. */
export interface ListingHost<S extends Source> {
  account: Account;
  /** Default: nothing is kept for later requests. */
  memoPolicy?: MemoPolicy | undefined;
  skipped?: readonly Skipped[];
  /** Readies a source for a column from another kind, on the objects in these namespaces. It checks the rights. */
  prepare?(source: S, column: Column, namespaces: () => MaybePromise<(string | undefined)[]>): Promise<void>;
  /** Throws for a column that the objects cannot be grouped or summed by. */
  checkTotals?(columns: readonly Column[]): void;
  /** Is told, for each part of the answer that is worked out, which changes could alter it. */
  dependsOn?: ((test: ChangeTest) => void) | undefined;
}

/**
 * In comparisons, for each object. A list is charged as if nothing were kept from earlier requests, so that whether it
 * passes the work limit does not depend on what others have asked.
 */
const COSTS = { sortKey: 8, group: 2, sum: 4 };

const NAMESPACE: Column = { name: 'namespace', type: 'String', value: ({ metadata }) => metadata.namespace };

/** A list query over a fixed set of objects, of one cluster or several. Each part is worked out when it is asked for. */
export class Listing<S extends Source = Source> {
  readonly skipped: readonly Skipped[];
  readonly #query: ListQuery;
  readonly #host: ListingHost<S>;
  readonly #order: Order;
  readonly #views: readonly View[];
  /** How many objects there are before the filter. */
  readonly #size: number;
  #paidForFilter = false;
  #count: MaybePromise<number> | undefined;
  #page: MaybePromise<Slice> | undefined;

  /** The sources must be ready for the columns of the query's filter and order. */
  constructor(sources: readonly S[], query: ListQuery, host: ListingHost<S>) {
    this.skipped = host.skipped ?? [];
    this.#query = query;
    this.#host = host;
    this.#order = new Order(query.order, OWN_DATA, query.anyKind);
    this.#views = sources.map((source) => new View(source, query, this.#order, host.account, host.memoPolicy));
    let size = 0;
    for (const { trees } of sources) for (const tree of trees) size += tree.size;
    this.#size = size;
  }

  /** Of all matches, on any page. */
  count(): MaybePromise<number> {
    if (this.#count !== undefined) return this.#count;
    this.#payForFilter();
    this.#host.dependsOn?.(affectsTotals(this.#query.filter, []));
    this.#count = this.#query.filter ? this.#host.account.run(this.#countMatches()) : this.#size;
    return this.#count;
  }

  items(): MaybePromise<readonly KubeObject[]> {
    return andThen(this.#pageOf(), ({ objects }) => objects);
  }

  /** Every match, however many there are. */
  all(): MaybePromise<readonly KubeObject[]> {
    this.#payForFilter();
    this.#host.account.scan(this.#size);
    this.#host.dependsOn?.(affectsMatches(this.#query.filter));
    const request = { order: this.#order, after: undefined, count: Number.POSITIVE_INFINITY, scanning() {} };
    return andThen(this.#host.account.run(pageOf(this.#views, request)), ({ objects }) => objects);
  }

  edges(): MaybePromise<Edge[]> {
    return andThen(this.#pageOf(), (page) =>
      page.objects.map((node, at) => ({ cursor: this.#cursorAt(page, at), node })),
    );
  }

  pageInfo(): MaybePromise<PageInfo> {
    return andThen(this.#pageOf(), (page) => ({
      hasNextPage: page.hasNextPage,
      startCursor: page.objects.length > 0 ? this.#cursorAt(page, 0) : null,
      endCursor: page.objects.length > 0 ? this.#cursorAt(page, page.objects.length - 1) : null,
    }));
  }

  /** It is not in `pageInfo`, because after a cursor it takes a look at the start of the list. */
  hasPreviousPage(): MaybePromise<boolean> {
    return andThen(
      this.#pageOf(),
      ({ hasPreviousPage }) => hasPreviousPage ?? this.#startsBy(this.#query.after as Position),
    );
  }

  groupBy(column: Column): MaybePromise<Group[]> {
    return this.#everything().groupBy(column);
  }

  sum(column: Column): MaybePromise<number | null> {
    return this.#everything().sum(column);
  }

  #everything(): Group {
    return new Group(new Grouping(this.#host.account, [], (groups, amounts) => this.#totals(groups, amounts)), [], 0);
  }

  *#countMatches(): Work<number> {
    let count = 0;
    for (const view of this.#views) count = yield* view.addCount(count);
    return count;
  }

  #totals(groups: readonly Column[], amounts: Column | undefined): MaybePromise<Totals> {
    const { account, dependsOn } = this.#host;
    const columns = amounts ? [...groups, amounts] : groups;
    this.#host.checkTotals?.(columns);
    this.#payForFilter();
    account.scan(this.#size * ((amounts ? COSTS.sum : 0) + COSTS.group * groups.length ** 2));
    dependsOn?.(affectsTotals(this.#query.filter, columns));
    const addUp = (): MaybePromise<Totals> => this.#host.account.run(this.#addUp(groups, amounts));
    const related = columns.filter(({ from }) => from);
    return related.length > 0 ? this.#prepare(related).then(addUp) : addUp();
  }

  *#addUp(groups: readonly Column[], amounts: Column | undefined): Work<Totals> {
    const totals: Totals = new Map();
    for (const view of this.#views) yield* view.addTotals(totals, groups, amounts);
    return totals;
  }

  async #prepare(columns: readonly Column[]): Promise<void> {
    const prepared = this.#views.flatMap((view) => {
      const namespaces = (): MaybePromise<(string | undefined)[]> =>
        andThen(this.#host.account.run(view.addTotals(new Map(), [NAMESPACE], undefined)), (totals) =>
          [...totals.keys()].map((namespace) => (namespace as string | null) ?? undefined),
        );
      return columns.map((column) => this.#host.prepare?.(view.source as S, column, namespaces));
    });
    await Promise.all(prepared);
  }

  #pageOf(): MaybePromise<Slice> {
    if (this.#page) return this.#page;
    const { first, last, order, filter } = this.#query;
    const { account, dependsOn } = this.#host;
    const size = first ?? last ?? account.limits.maxItems;
    if (order.length > 0 || startsByRank(this.#query)) this.#payForFilter();
    if (order.length > 0)
      account.scan(this.#size * (order.length * COSTS.sortKey + Math.log2(Math.min(size, this.#size) + 1)));
    const work = sliceOf(this.#views, { paging: this.#query, order: this.#order, account, scanning: this.#scanning });
    this.#page = andThen(account.run(work), (slice) => {
      dependsOn?.(affectsPage(filter, this.#order, slice.from, slice.to));
      if (slice.isTooLong) throw limitExceeded(account.limits, 'maxItems', 'Page with first and after.');
      return slice;
    });
    return this.#page;
  }

  /** Whether the first match is at this position or before it. */
  #startsBy(position: Position): MaybePromise<boolean> {
    const request = { order: this.#order, after: undefined, count: 1, scanning: this.#scanning };
    return andThen(this.#host.account.run(pageOf(this.#views, request)), (page) => {
      const start = page.objects.length > 0 ? this.#positionAt(page, 0) : undefined;
      this.#host.dependsOn?.(affectsPage(this.#query.filter, this.#order, undefined, start));
      return start !== undefined && this.#order.compare(start, position) <= 0;
    });
  }

  readonly #scanning = (leaf: Leaf): void =>
    this.#host.account.scan(this.#paidForFilter ? 0 : leaf.size * this.#query.filterSize);

  #payForFilter(): void {
    if (!this.#paidForFilter) this.#host.account.scan(this.#size * this.#query.filterSize);
    this.#paidForFilter = true;
  }

  #positionAt({ objects, positions }: Page, at: number): Position {
    return positions?.[at] ?? this.#order.positionOf(objects[at] as KubeObject);
  }

  #cursorAt(page: Page, at: number): string {
    return encodeCursor(this.#query.order, this.#positionAt(page, at));
  }
}
