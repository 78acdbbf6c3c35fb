import { useState } from 'preact/hooks';
import type { SortDirection } from '../generated/operations.ts';

export const PAGE_SIZE = 20;

interface Choices<Field, Filter> {
  search: string;
  /** The count that is pressed. */
  filter?: Filter;
  order?: { field: Field; direction: SortDirection };
}

/** What the user has chosen to see of a list. The gateway does the work. */
export interface View<Field, Filter> extends Choices<Field, Filter> {
  /** The cursor of each page before this one. */
  cursors: string[];
  /** The list arguments, but for `where`. */
  page: { orderBy: Choices<Field, Filter>['order']; first: number; after: string | undefined };
  choose(choices: Partial<Choices<Field, Filter>>): void;
  turnTo(cursors: string[]): void;
}

export function useView<Field, Filter>(): View<Field, Filter> {
  const [state, setState] = useState<Choices<Field, Filter> & { cursors: string[] }>({ search: '', cursors: [] });
  return {
    ...state,
    page: { orderBy: state.order, first: PAGE_SIZE, after: state.cursors.at(-1) },
    // A cursor is a position in one order of one list.
    choose: (choices) => setState((last) => ({ ...last, ...choices, cursors: [] })),
    turnTo: (cursors) => setState((last) => ({ ...last, cursors })),
  };
}
