import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { PAGE_SIZE, type View } from './useView.ts';

export interface Page<Item> {
  items: Item[];
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

interface Props {
  /** Missing while it loads, or when the gateway refused the cursor. Previous still works then. */
  page?: Page<unknown> | null;
  view: View;
  loading: boolean;
}

export function Pager({ page, view, loading }: Props): JSX.Element | null {
  const { cursors, turnTo } = view;
  const endCursor = page?.pageInfo.hasNextPage && page.pageInfo.endCursor;
  const previous = cursors.length > 0 ? cursors.slice(0, -1) : undefined;
  const next = endCursor ? [...cursors, endCursor] : undefined;

  // Everything that was on this page has been deleted, so the page before takes its place.
  useEffect(() => {
    if (previous && !loading && page?.items.length === 0) turnTo(previous, { replace: true });
  });

  function turn(to: string[] | undefined, button: Element): void {
    if (!to || loading) return;
    turnTo(to);
    const list = button.closest('section');
    if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
  const button = (label: string, to: string[] | undefined): JSX.Element => (
    <button type="button" aria-disabled={!to || loading} onClick={({ currentTarget }) => turn(to, currentTarget)}>
      {label}
    </button>
  );
  if (!previous && !next) return null;
  const number = cursors.length + 1;
  return (
    <footer>
      <span aria-live="polite">
        {page &&
          !loading &&
          `Page ${number} of ${Math.max(Math.ceil(page.totalCount / PAGE_SIZE), next ? number + 1 : number)}`}
      </span>
      {button('Previous', previous)}
      {button('Next', next)}
    </footer>
  );
}
