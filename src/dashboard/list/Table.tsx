import type { ComponentChildren } from 'preact';
import type { View } from './useView.ts';

export interface Column<Item, Field> {
  title: string;
  sortBy?: Field;
  cell(item: Item): ComponentChildren;
}

interface Props<Item, Field> {
  columns: Column<Item, Field>[];
  items: Item[];
  view: View<Field, unknown>;
}

export function Table<Item extends { id: string }, Field>({ columns, items, view }: Props<Item, Field>) {
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ title, sortBy }) =>
            sortBy ? (
              <SortingHeader key={title} title={title} field={sortBy} view={view} />
            ) : (
              <th key={title} data-title={title}>
                {title}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr key={item.id}>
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

function SortingHeader<Field>({ title, field, view }: { title: string; field: Field; view: View<Field, unknown> }) {
  const direction = view.order?.field === field ? view.order.direction : undefined;
  return (
    <th data-title={title} aria-sort={direction && (direction === 'ASC' ? 'ascending' : 'descending')}>
      <button
        type="button"
        onClick={() => view.choose({ order: { field, direction: direction === 'ASC' ? 'DESC' : 'ASC' } })}
      >
        {title}
      </button>
    </th>
  );
}
