import type { SortDirection } from '../generated/operations.ts';
import { navigate, useAddress } from '../view/address.ts';
import type { Column, Sort } from './Table.tsx';

export const PAGE_SIZE = 20;

/** What the user has chosen to see of a list. It is kept in the address, and the gateway does the work. */
export interface View<Field = unknown> {
  search: string;
  /** The name of the count that is pressed. */
  filter?: string;
  sort?: Sort;
  /** The cursor of each page before this one. */
  cursors: string[];
  /** The list arguments for this order and page. */
  page: { orderBy?: { field: Field; direction: SortDirection }[]; first: number; after?: string };
  searchFor(text: string): void;
  filterBy(name: string | undefined): void;
  sortBy(sort: Sort): void;
  turnTo(cursors: string[], options?: { replace: boolean }): void;
}

/** `list` starts the names of this list's parameters, as in `#nodes.search=gpu&nodes.sort=-Name`. */
export function useView<Item, Field>(list: string, columns: Column<Item, Field>[]): View<Field> {
  const address = useAddress();
  const read = (name: string): string | undefined => address.get(`${list}.${name}`) ?? undefined;
  // A cursor is a position in one order of one list, so any other choice goes back to the first page.
  const choose = (name: string, value: string | undefined, replace = false): void =>
    navigate({ [`${list}.${name}`]: value, [`${list}.after`]: undefined }, { replace });

  const search = read('search') ?? '';
  const cursors = address.getAll(`${list}.after`);
  const descending = read('sort')?.startsWith('-') ?? false;
  const column = columns.find(({ title, sortBy }) => sortBy && title === read('sort')?.replace(/^-/, ''));
  const direction = descending === Boolean(column?.showsAge) ? 'ASC' : 'DESC';
  return {
    search,
    filter: read('filter'),
    sort: column && { title: column.title, descending },
    cursors,
    page: { orderBy: column?.sortBy?.map((field) => ({ field, direction })), first: PAGE_SIZE, after: cursors.at(-1) },
    // One search is one step of the history, however many keys it took.
    searchFor: (text) => choose('search', text, search !== '' && text !== ''),
    filterBy: (name) => choose('filter', name),
    sortBy: (sort) => choose('sort', (sort.descending ? '-' : '') + sort.title),
    turnTo: (to, options) => navigate({ [`${list}.after`]: to }, options),
  };
}
