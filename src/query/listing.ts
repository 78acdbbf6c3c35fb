import { limitExceeded } from '../limits.ts';
import type { KubeObject } from '../object.ts';
import type { Budget } from './budget.ts';
import type { Test } from './labelSelector.ts';
import type { ListQuery } from './listQuery.ts';
import { encodeCursor, Order } from './order.ts';
import { firstWhere } from './search.ts';
import type { Readers } from './values.ts';

export interface PageInfo {
  hasNextPage: boolean;
  endCursor: string | null;
}

interface Page {
  items: readonly KubeObject[];
  hasNextPage: boolean;
}

/** A list query over a fixed set of objects. Each part is worked out only when it is asked for. */
export class Listing {
  readonly #candidates: readonly KubeObject[];
  readonly #query: ListQuery;
  readonly #filter: Test | undefined;
  readonly #order: Order;
  readonly #budget: Budget;
  #matches: readonly KubeObject[] | undefined;
  #page: Page | undefined;

  /** The candidates are in the default order. */
  constructor(candidates: readonly KubeObject[], query: ListQuery, readers: Readers, budget: Budget) {
    this.#candidates = candidates;
    this.#query = query;
    this.#filter = query.filter(readers);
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
    return encodeCursor(this.#query.order, this.#order.positionOf(object));
  }

  #pageOf(): Page {
    if (this.#page) return this.#page;
    const { first, after, order } = this.#query;
    const { limits } = this.#budget;
    // In the default order a page needs no more of the list than it shows.
    const lazy = order.length === 0 && !this.#matches;
    const ordered = lazy ? this.#candidates : this.#sortedMatches();
    const filter = lazy ? this.#filter : undefined;
    const size = first ?? limits.maxItems;

    const items: KubeObject[] = [];
    let index = after
      ? firstWhere(ordered, (object) => this.#order.compare(this.#order.positionOf(object), after) > 0)
      : 0;
    for (; index < ordered.length && items.length <= size; index++) {
      const object = ordered[index] as KubeObject;
      if (filter) this.#budget.scan(this.#query.filterSize);
      if (!filter || filter(object)) items.push(object);
    }
    const hasNextPage = items.length > size;
    if (hasNextPage && first === undefined) throw limitExceeded(limits, 'maxItems', 'Page with first and after.');
    this.#page = { items: hasNextPage ? items.slice(0, size) : items, hasNextPage };
    return this.#page;
  }

  #sortedMatches(): readonly KubeObject[] {
    const matches = this.matches();
    if (this.#query.order.length === 0) return matches;
    this.#budget.scan(matches.length * Math.log2(matches.length + 1));
    return this.#order.sort(matches);
  }
}
