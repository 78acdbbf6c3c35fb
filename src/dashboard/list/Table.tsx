import type { ComponentChildren, JSX } from 'preact';

export interface Column<Item, Field = never> {
  title: string;
  sortBy?: Field[];
  /** It shows an age and sorts by a time, and the smallest age is the latest time. */
  showsAge?: boolean;
  /** The first press sorts downwards. */
  largestFirst?: boolean;
  /** In a list on a wide screen, as a track of a CSS grid. By default it fits its text, up to a limit. */
  width?: string;
  cell(item: Item): ComponentChildren;
}

export interface Sort {
  title: string;
  descending: boolean;
}

export interface Sorting {
  sort?: Sort;
  sortBy(sort: Sort): void;
}

interface Props<Item> {
  label: string;
  columns: Column<Item, unknown>[];
  items: Item[];
  sorting?: Sorting;
  /** The id of the row to mark. */
  selected?: string;
  isStale?(item: Item): boolean;
}

export function Table<Item extends { id: string }>(props: Props<Item>): JSX.Element {
  const { label, columns, items, sorting, selected, isStale } = props;
  const tracks = columns.map(({ width = 'fit-content(190px)' }) => width).join(' ');
  return (
    <table aria-label={label} style={{ '--tracks': tracks }}>
      <thead>
        <tr>
          {columns.map((column) =>
            sorting && column.sortBy ? (
              <SortingHeader key={column.title} column={column} sorting={sorting} />
            ) : (
              <th key={column.title} data-title={column.title}>
                {column.title}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr key={item.id} aria-current={item.id === selected || undefined} data-stale={isStale?.(item) || undefined}>
            {columns.map(({ title, cell }) => (
              <td key={title} data-title={title}>
                {cell(item)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function SortingHeader({ column, sorting }: { column: Column<never, unknown>; sorting: Sorting }): JSX.Element {
  const { title, largestFirst = false } = column;
  const sort = sorting.sort?.title === title ? sorting.sort : undefined;
  return (
    <th data-title={title} aria-sort={sort && (sort.descending ? 'descending' : 'ascending')}>
      <button
        type="button"
        onClick={() => sorting.sortBy({ title, descending: sort ? !sort.descending : largestFirst })}
      >
        {title}
      </button>
    </th>
  );
}
