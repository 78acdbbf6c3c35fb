import { limitExceeded } from '../limits.ts';
import { clusterOf, compareKeys, compareText, type KubeObject } from '../object.ts';
import { firstWhere } from './binarySearch.ts';
import type { Budget } from './budget.ts';
import type { Skipped } from './clusterScope.ts';
import { passes } from './filter.ts';
import type { ListQuery } from './listQuery.ts';
import { encodeCursor, Order } from './order.ts';
import type { Readers } from './values.ts';

export interface PageInfo {
  hasNextPage: boolean;
  endCursor: string | null;
}

interface Page {
  items: readonly KubeObject[];
  hasNextPage: boolean;
}

/** Where a list's objects come from. */
export interface ListOrigin {
  skipped: readonly Skipped[];
  /** Whether cursors name their cluster. */
  namesClusters: boolean;
}

/** Reading a value to sort by, in comparisons. */
const SORT_KEY_COST = 16;

/** A list query over a fixed set of objects. Each part is worked out only when it is asked for. */
export class Listing {
  readonly skipped: readonly Skipped[];
  readonly #namesClusters: boolean;
  readonly #candidates: readonly KubeObject[];
  readonly #query: ListQuery;
  readonly #filter: ((object: KubeObject) => boolean) | undefined;
  readonly #order: Order;
  readonly #budget: Budget;
  #matches: readonly KubeObject[] | undefined;
  #page: Page | undefined;

  /** The candidates are in the default order. */
  constructor(
    candidates: readonly KubeObject[],
    query: ListQuery,
    readers: Readers,
    budget: Budget,
    origin?: ListOrigin,
  ) {
    this.skipped = origin?.skipped ?? [];
    this.#namesClusters = origin?.namesClusters ?? false;
    this.#candidates = candidates;
    this.#query = query;
    const { filter } = query;
    this.#filter = filter && ((object) => passes(filter, object, readers));
    this.#order = new Order(query.order, readers);
    this.#budget = budget;
  }

  /** All that match, on any page, in the default order. */
  matches(): readonly KubeObject[] {
    if (!this.#filter) return this.#candidates;
    if (!this.#matches) this.#budget.scan(this.#candidates.length * this.#query.filterSize);
    this.#matches ??= this.#candidates.filter(this.#filter);
    return this.#matches;
  }

  items(): readonly KubeObject[] {
    return this.#pageOf().items;
  }

  pageInfo(): PageInfo {
    const { items, hasNextPage } = this.#pageOf();
    const last = items.at(-1);
    return { hasNextPage, endCursor: last ? this.cursorOf(last) : null };
  }

  cursorOf(object: KubeObject): string {
    const position = this.#order.positionOf(object);
    return encodeCursor(this.#query.order, this.#namesClusters ? position : { ...position, cluster: '' });
  }

  #pageOf(): Page {
    if (this.#page) return this.#page;
    const { first, order } = this.#query;
    const { limits } = this.#budget;
    const size = first ?? limits.maxItems;
    const items = order.length === 0 ? this.#firstByKey(size + 1) : this.#firstByOrder(size + 1);
    const hasNextPage = items.length > size;
    if (hasNextPage && first === undefined) throw limitExceeded(limits, 'maxItems', 'Page with first and after.');
    this.#page = { items: hasNextPage ? items.slice(0, size) : items, hasNextPage };
    return this.#page;
  }

  /** In the default order a page needs no more of the list than it shows. */
  #firstByKey(count: number): KubeObject[] {
    const { after, filterSize } = this.#query;
    const objects = this.#matches ?? this.#candidates;
    const filter = this.#matches ? undefined : this.#filter;
    const start = after
      ? firstWhere(
          objects,
          (object) => (compareKeys(object.metadata, after.key) || compareText(clusterOf(object), after.cluster)) > 0,
        )
      : 0;
    if (!filter) return objects.slice(start, start + count);
    const items: KubeObject[] = [];
    for (let index = start; index < objects.length && items.length < count; index++) {
      const object = objects[index] as KubeObject;
      this.#budget.scan(filterSize);
      if (filter(object)) items.push(object);
    }
    return items;
  }

  #firstByOrder(count: number): KubeObject[] {
    const { order, after } = this.#query;
    const matches = this.matches();
    this.#budget.scan(matches.length * (order.length * SORT_KEY_COST + Math.log2(Math.min(count, matches.length + 1))));
    return this.#order.first(matches, count, after);
  }
}
