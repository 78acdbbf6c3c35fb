import type { ComponentChildren, JSX } from 'preact';
import { useClient } from '../api/connection.ts';
import { type Live, useLagReport } from '../api/useLive.ts';
import { Caveats } from '../ui/Caveats.tsx';
import { ClusterName } from '../ui/Names.tsx';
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
  /** The clusters in which the caller may list nothing. With `onlyPermitted`, the answer does not name them. */
  refusing?: string[];
  picker?: ComponentChildren;
  action?: ComponentChildren;
  /** Goes below the rows. */
  note?: ComponentChildren;
}

/** The column that names each row's cluster, or none where there is no choice of them. */
export function clusterColumn({ several }: Scope): Column<{ _cluster: string | null }, '_CLUSTER'>[] {
  if (!several) return [];
  return [
    {
      title: 'Cluster',
      sortBy: ['_CLUSTER'],
      cell: ({ _cluster }) => _cluster && <ClusterName name={_cluster} />,
    },
  ];
}

/** One kind's section of the page, in each of the states that a live list can be in. */
export function List<Item extends { id: string; _cluster: string | null }>(props: Props<Item>): JSX.Element {
  const { title, empty, scope, columns, counts, view, answer, picker, action, note, refusing = [] } = props;
  const connected = useClient() !== undefined;
  const page = answer.data?.list;
  const skipped = page?.skipped ?? [];
  const isListed = (name: string): boolean => !skipped.some(({ cluster }) => cluster === name);
  useLagReport(skipped.some(({ code }) => code === 'UNAVAILABLE') ? 'incomplete' : undefined);
  const refused = refusing.filter(isListed).map((cluster) => ({ cluster, code: 'FORBIDDEN', message: '' }));
  const staleClusters = answer.lag === 'stale' ? scope.stale.filter(isListed) : [];
  // A lag that no cluster can be blamed for is the whole list's.
  const current = connected && (!answer.lag || staleClusters.length > 0);
  return (
    <section class="list" aria-label={title} aria-busy={answer.loading} data-current={current}>
      <header>
        <h2>
          {title} {page && <span class="total">{page.totalCount.toLocaleString()}</span>}
        </h2>
        <Counts counts={counts} view={view} />
        {picker}
        <Search label={`Search ${title}`} view={view} />
        {action}
      </header>
      <MissingClusters skipped={page ? [...skipped, ...refused] : []} />
      <Caveats answer={answer} partial={Boolean(page)} staleClusters={staleClusters} />
      {/* A refused order keeps its headers, so that another can be chosen. */}
      {(page?.totalCount || view.sort) && (
        <Table
          label={title}
          columns={columns}
          items={page?.items ?? []}
          sorting={view}
          isStale={({ _cluster }) => staleClusters.includes(_cluster ?? '')}
        />
      )}
      {!page && !answer.errors && <p class="placeholder">Loading…</p>}
      {page?.totalCount === 0 && <p class="placeholder">{view.search || view.filter ? 'Nothing matches.' : empty}</p>}
      {note}
      <Pager page={page} view={view} loading={answer.loading} />
    </section>
  );
}
