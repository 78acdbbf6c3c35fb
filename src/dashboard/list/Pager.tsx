import { useEffect } from 'preact/hooks';
import { PAGE_SIZE, type View } from './useView.ts';

export interface Page<Item> {
  items: Item[];
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function Pager({
  page,
  view,
  loading,
}: {
  page: Page<unknown>;
  view: View<unknown, unknown>;
  loading: boolean;
}) {
  const { cursors, turnTo } = view;
  const { hasNextPage, endCursor } = page.pageInfo;
  const previous = cursors.length > 0 ? cursors.slice(0, -1) : undefined;
  const next = hasNextPage && endCursor ? [...cursors, endCursor] : undefined;

  // All that was on this page has gone.
  useEffect(() => {
    if (previous && !loading && page.items.length === 0) turnTo(previous);
  });

  // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
  const button = (label: string, to: string[] | undefined) => (
    <button type="button" aria-disabled={!to} onClick={() => to && !loading && turnTo(to)}>
      {label}
    </button>
  );
  if (!previous && !next) return null;
  const number = cursors.length + 1;
  return (
    <footer>
      <span aria-live="polite">
        Page {number} of {Math.max(Math.ceil(page.totalCount / PAGE_SIZE), next ? number + 1 : number)}
      </span>
      {button('Previous', previous)}
      {button('Next', next)}
    </footer>
  );
}
