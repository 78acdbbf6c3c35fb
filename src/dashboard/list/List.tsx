import type { ComponentChildren, JSX } from 'preact';
import { useClient } from '../api/connection.ts';
import type { Live } from '../api/useLive.ts';
import { Caveats } from '../ui/Notice.tsx';
import type { Scope } from '../view/scope.ts';
import { type Count, Counts } from './Counts.tsx';
import { MissingClusters, type Skipped } from './MissingClusters.tsx';
import { type Page, Pager } from './Pager.tsx';
import { Search } from './Search.tsx';
import { type Column, Table } from './Table.tsx';
import type { View } from './useView.ts';

interface Props<Item> {
  title: string;
  /** What to say when there are none at all. */
  empty: string;
  scope: Scope;
  columns: Column<Item, unknown>[];
  counts: Count[];
  view: View;
  answer: Live<{ list: (Page<Item> & { skipped: Skipped[] }) | null }>;
  picker?: ComponentChildren;
  action?: ComponentChildren;
}

export const CLUSTER_COLUMN: Column<{ _cluster: string | null }, '_CLUSTER'> = {
  title: 'Cluster',
  sortBy: ['_CLUSTER'],
  cell: ({ _cluster }) => _cluster,
};

/** One kind's section of the page, in each of the states that a live list can be in. */
export function List<Item extends { id: string }>(props: Props<Item>): JSX.Element {
  const { title, empty, scope, counts, view, answer, picker, action } = props;
  const connected = useClient() !== undefined;
  const page = answer.data?.list;
  const skipped = page?.skipped ?? [];
  const staleClusters = scope.stale.filter((name) => !skipped.some(({ cluster }) => cluster === name));
  const columns = props.columns.filter((column) => scope.several || column.title !== CLUSTER_COLUMN.title);
  return (
    <section class="list" aria-label={title} aria-busy={answer.loading} data-current={answer.current}>
      {/* Without a connection the rows cannot follow a change of view, so every control is disabled. */}
      <fieldset disabled={!connected}>
        <header>
          <h2>
            {title} {page && <span class="total">{page.totalCount.toLocaleString()}</span>}
          </h2>
          <Counts counts={counts} view={view} />
          {picker}
          <Search label={`Search ${title}`} view={view} />
          {action}
        </header>
        <MissingClusters skipped={skipped} />
        <Caveats answer={answer} partial={Boolean(page)} staleClusters={staleClusters} />
        {/* A refused order keeps its headers, so that another can be chosen. */}
        {(page?.totalCount || view.sort) && (
          <Table label={title} columns={columns} items={page?.items ?? []} sorting={view} />
        )}
        {!page && !answer.errors && <p class="placeholder">Loading…</p>}
        {page?.totalCount === 0 && <p class="placeholder">{view.search || view.filter ? 'Nothing matches.' : empty}</p>}
        <Pager page={page} view={view} loading={answer.loading} />
      </fieldset>
    </section>
  );
}
