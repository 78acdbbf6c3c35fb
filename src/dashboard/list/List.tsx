import type { ComponentChildren } from 'preact';
import type { Live } from '../api/useLive.ts';
import { Caveats } from '../ui/Notice.tsx';
import { type Count, Counts } from './Counts.tsx';
import { type Page, Pager } from './Pager.tsx';
import { Search } from './Search.tsx';
import { type Column, Table } from './Table.tsx';
import type { View } from './useView.ts';

interface Props<Item, Field, Where> {
  title: string;
  /** What to say when there are none at all. */
  empty: string;
  columns: Column<Item, Field>[];
  counts: Count<Where>[];
  view: View<Field, Count<Where>>;
  answer: Live<{ list: Page<Item> | null }>;
  actions?: ComponentChildren;
}

/** One kind's section of the page, in each of the states that a live list can be in. */
export function List<Item extends { id: string }, Field, Where>(props: Props<Item, Field, Where>) {
  const { title, empty, columns, counts, view, answer, actions } = props;
  const page = answer.data?.list;
  return (
    <section class="list" aria-label={title} aria-busy={answer.loading}>
      <header>
        <h2>
          {title} {page && <span class="total">{page.totalCount.toLocaleString()}</span>}
        </h2>
        <Counts counts={counts} view={view} />
        <Search label={`Search ${title}`} onSearch={(search) => view.choose({ search })} />
        {actions}
      </header>
      <Caveats answer={answer} partial={Boolean(page)} />
      {/* A refused order keeps its headers, so that another can be chosen. */}
      {(page?.totalCount || view.order) && <Table columns={columns} items={page?.items ?? []} view={view} />}
      {!page && !answer.errors && <p class="placeholder">Loading…</p>}
      {page?.totalCount === 0 && <p class="placeholder">{view.search || view.filter ? 'Nothing matches.' : empty}</p>}
      {page && <Pager page={page} view={view} loading={answer.loading} />}
    </section>
  );
}
